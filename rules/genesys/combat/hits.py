"""A hit: its damage, the soak against it, and what it leaves on the target. And harm that the GM deals out directly."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Harmed, Term
from rules.genesys.model import effects, moments, stats, tracks
from rules.genesys.model.applied_modifiers import Applied, applying
from rules.genesys.model.features import is_marked_as
from rules.genesys.model.modifier import Effect, Modifier
from rules.genesys.model.setting import Setting
from rules.genesys.model.situation import Situation, striking
from rules.genesys.model.state import Combatant, Draft, Hit, Pending, Roll, State, Weapon, changed_strain
from rules.genesys.turn import outcomes, rolls, traces

# What the attacker's talents add to an aimed hit, they add to neither a blast nor one for the base damage.
HitKind = Literal["aimed", "blast", "base"]


class Reckoning(Struct, frozen=True, gc=False):
    """What a hit with one weapon on one target comes to, for any number of successes."""

    base: int
    changes: list[Applied]
    soak: int
    track: str
    strain_change: int = 0
    # What the attacker's side of the sum is multiplied by and why, and how much past soak makes a point.
    times: tuple[int, str] = (1, "")
    per_point: int = 1

    def _in_order(self, successes: int) -> list[Term]:
        """What the attacker adds, the scale, what the target takes off, and last what halves or doubles it."""
        if not (self.changes or self.times[1]):
            return []
        changes = [replace(each, times=successes) if each.modifier.per == "success" else each for each in self.changes]
        sums = [each for each in changes if each.modifier.how not in ("halve", "double") and not each.is_immunity]
        halving = [each.term for each in changes if each not in sums]
        scale = [("×", *self.times)] if self.times[1] else []
        own, theirs = ([each.term for each in sums if each.modifier.against == against] for against in (False, True))
        return [*own, *scale, *theirs, *halving]

    def damage(self, successes: int) -> int:
        damage = self.base + successes
        for sign, amount, _ in self._in_order(successes):
            if sign == "×":
                damage *= amount
            elif sign == "÷":
                damage = -(-damage // amount)
            else:
                damage += amount if sign == "+" else -amount
        return max(0, damage)

    def dealt(self, successes: int) -> int:
        return changed_strain((self.damage(successes) - self.soak) // self.per_point, self.strain_change)

    def terms(self, successes: int) -> tuple[Term, ...]:
        return ("", self.base, ""), ("+", successes, ""), *self._in_order(successes)


def is_vehicle_scale(setting: Setting, weapon: Weapon) -> bool:
    return bool(weapon.mount) and not stats.quality_that(setting, weapon, "is personal")


def _on_a_vehicle(situation: Situation, reckoning: Reckoning, vehicle: Combatant, weapon: Weapon) -> Reckoning:
    """Only what takes a whole point of armor off counts against it: Breach does, and Pierce does not."""
    setting = situation.state.setting
    scale = setting.vehicles.scale
    breach = [each for each in moments.asked(situation, "soak") if each.modifier.amount % scale == 0]
    armor = max(0, stats.soak(vehicle) + moments.total(breach) // scale)
    if reckoning.track == "strain" and not stats.quality_that(setting, weapon, "ionizes"):
        reckoning = replace(reckoning, times=(0, "it cannot be stunned"))
    if is_vehicle_scale(setting, weapon):
        return replace(reckoning, soak=armor)
    return replace(reckoning, soak=armor * scale, per_point=scale)


def reckon(
    state: State, who: Combatant, target: Combatant, weapon: Weapon, stun: bool = False, kind: HitKind = "aimed"
) -> Reckoning:
    is_a_stun = stun or stats.quality_that(state.setting, weapon, "deals strain")
    situation = striking(state, who, target, weapon, kind, *["stun"] * bool(is_a_stun))
    soak = max(0, stats.soak(target) + moments.total(moments.asked(situation, "soak")))
    changes = moments.asked(situation, "damage")
    if kind != "aimed":
        changes = [each for each in changes if each.modifier.against or kind in each.modifier.when]
    base = (
        stats.rating_that(state.setting, weapon, "hits around") if kind == "blast" else stats.base_damage(who, weapon)
    )
    for attachment in weapon.attachments if kind != "blast" else ():
        if attachment.damage:
            base -= attachment.damage
            changes = [Applied(Modifier(at="damage", amount=attachment.damage), attachment.name), *changes]
    reckoning = Reckoning(base, changes, soak, "wounds")
    is_ion = stats.quality_that(state.setting, weapon, "ionizes")
    if is_a_stun or is_ion:
        reckoning = Reckoning(base, changes, soak, "strain", moments.total(tracks.strain_changes(state, target)))
    if target.traits.is_vehicle:
        return _on_a_vehicle(situation, reckoning, target, weapon)
    if is_ion and not any(is_marked_as(state, target, flag) for flag in ("droid", "hurt by ion")):
        return replace(reckoning, times=(0, "it is no droid"))
    if is_vehicle_scale(state.setting, weapon):
        return replace(reckoning, times=(state.setting.vehicles.scale, "scale"))
    return reckoning


def in_the_targets_scale(setting: Setting, amount: int, weapon: Weapon, target: Combatant) -> int:
    scale = setting.vehicles.scale
    personal = amount * scale if is_vehicle_scale(setting, weapon) else amount
    return personal // scale if target.traits.is_vehicle else personal


def critical_bonus(state: State, who: Combatant, target: Combatant, weapon: Weapon) -> list[Applied]:
    """What the attacker and their weapon add to a critical roll. To a vehicle's they add only what names vehicles."""
    asked = moments.asked(striking(state, who, target, weapon), "critical")
    if target.traits.is_vehicle:
        asked = [each for each in asked if any("target vehicle" in either for either in each.modifier.when)]
    return [each for each in asked if not each.modifier.against and each.modifier.how == "add"]


def least_critical(state: State, who: Combatant, target: Combatant, weapon: Weapon) -> int:
    """Return the total below which a critical with this weapon does not fall."""
    return (
        0
        if target.traits.is_vehicle
        else moments.at_least(moments.asked(striking(state, who, target, weapon), "critical"))
    )


def _leave_conditions(draft: Draft, by: str, target: str, weapon: Weapon, kind: HitKind) -> None:
    setting = draft.state.setting
    for name, rating in weapon.qualities.items():
        quality = setting.qualities.get(name)
        if quality and quality.outcomes and quality.cost is None and quality.miss_cost is None:
            held = Pending(
                who=by, source=name, rank=rating, origin="rule", outcomes=quality.outcomes, targets=(target,)
            )
            outcomes.apply(draft, held)
    for boon in weapon.boons if kind != "blast" else ():
        situation = striking(draft.state, draft[by], draft[target], weapon)
        for each in applying(situation, "hit", boon.modifiers, boon.name, boon.rank):
            effects.afflict(draft, target, setting.condition(each.modifier.stat, turns=each.amount))


def _keep_the_least_critical(draft: Draft, who: Combatant, victim: Combatant, weapon: Weapon) -> None:
    """The critical that is owed for passing the threshold is rolled later, and the weapon's floor holds for it."""
    if least := least_critical(draft.state, who, victim, weapon):
        floor = Modifier(at="critical", against=True, amount=least, how="at least")
        effects.put(draft, victim.name, Effect(name="a grievous hit", modifiers=(floor,), ends=("critical",)))


def _wound(draft: Draft, by: str, hit: Hit, cause: str = "", terms: tuple[Term, ...] = ()) -> Hit:
    """Deal a hit's damage, and return the hit with whether it has felled a member of a group."""
    victim = draft.combatants[hit.target]
    # Only a hit that takes them past the threshold makes a critical owed.
    crosses = victim.traits.has_strain and hit.damage > stats.room(victim, "wounds")
    critical = moments.total(critical_bonus(draft.state, draft[by], victim, hit.weapon)) if crosses else 0
    harm = Harmed(hit.target, hit.damage, "strain" if hit.strain_change else hit.track, "hit", by, cause, terms)
    piercing = next((name for name in ("Breach", "Pierce") if name in hit.weapon.qualities), "")
    piercing = "" if piercing and is_marked_as(draft.state, victim, "reinforced") else piercing
    tracks.hurt(draft, harm, hit.soak, critical, hit.per_point, piercing)
    if crosses and len(draft[hit.target].owed) > len(victim.owed):
        _keep_the_least_critical(draft, draft[by], victim, hit.weapon)
    return replace(hit, felled=True) if draft[hit.target].members < victim.members else hit


def _wound_in_a_roll(draft: Draft, by: str, hit: Hit, cause: str = "", terms: tuple[Term, ...] = ()) -> None:
    """Add a hit to the attacker's open roll. Its damage, and all that follows from that, is one part of the result."""
    roll = rolls.open_roll(draft.state, by)
    assert roll
    with traces.Tracing(draft, by, f"hit {len(roll.hits)}"):
        rolls.update(draft, by, hits=(*roll.hits, _wound(draft, by, hit, cause, terms)))
        draft.happen("hit wounds", by)


def land(
    draft: Draft,
    by: str,
    target: str,
    weapon: Weapon,
    successes: int,
    kind: HitKind = "aimed",
    roll: Roll | None = None,
) -> None:
    """Land one hit. Soak counts once for each. One that belongs to a `roll` can be parried, and taken back with it."""
    state, victim = draft.state, draft.combatants[target]
    if victim.features and kind != "blast":
        victim = moments.stand_in(striking(state, draft[by], victim, weapon), "hit") or victim
        target = victim.name
    reckoning = reckon(state, draft.combatants[by], victim, weapon, bool(roll and roll.stun), kind)
    hit = Hit(
        target=target,
        weapon=weapon,
        damage=reckoning.damage(successes),
        soak=reckoning.soak,
        strain_change=reckoning.strain_change,
        per_point=reckoning.per_point,
        track=tracks.track_for(victim, reckoning.track),
        melee=kind != "blast" and stats.is_melee(weapon),
    )
    cause = stats.quality_that(state.setting, weapon, "hits around") if kind == "blast" else weapon.name
    (_wound_in_a_roll if roll else _wound)(draft, by, hit, cause, reckoning.terms(successes))
    with traces.Tracing(draft, by if roll else ""):
        _leave_conditions(draft, by, target, weapon, kind)
        used = [each.source for each in reckoning.changes]
        effects.drop(draft, target, lambda effect: "hit" in effect.ends and effect.name in used)
        if roll:
            draft.happen("hit lands", by)


def added_by_the_attacker(state: State, who: Combatant, target: Combatant, weapon: Weapon, stun: bool = False) -> int:
    """Return what their talents and effects add to a hit. Attachments are left out, as the weapon's damage has them."""
    changes = reckon(state, who, target, weapon, stun).changes
    added = moments.total(each for each in changes if not each.modifier.against)
    return added - sum(attachment.damage for attachment in weapon.attachments)


def add_to(draft: Draft, roll: Roll, target: str, weapon: Weapon, kind: HitKind = "aimed") -> None:
    """Land one more hit of an open roll."""
    land(draft, roll.who, target, weapon, 0 if kind == "base" else max(0, roll.success), kind, roll)


def change_damage(draft: Draft, roll: Roll, hit: Hit, change: int, cause: str, by: str = "") -> None:
    """Resolve a hit again with so much more or less damage before soak. The hits after it land again too."""
    at, before, told = roll.hits.index(hit), traces.snapshot(draft), len(draft.facts)
    changed = replace(hit, damage=max(0, hit.damage + change))
    if change < 0:
        changed = replace(changed, parried=True, parried_by=by)
    traces.take_back(draft, roll.who, *(f"hit {number}" for number in range(at, len(roll.hits))))
    rolls.update(draft, roll.who, hits=roll.hits[:at])
    for each in (changed, *roll.hits[at + 1 :]):
        _wound_in_a_roll(draft, roll.who, each)
    del draft.facts[told:]
    term = ("+", change, cause) if change > 0 else ("−", -change, cause.lower())
    track, terms = (
        tracks.track_called(draft[hit.target], hit.track),
        (("", hit.damage, ""), term, ("−", hit.soak, "soak")),
    )
    cause = hit.weapon.name if change > 0 else cause
    draft.announce(Harmed(hit.target, changed.dealt - hit.dealt, track, "hit", roll.who, cause, terms))
    traces.tell_the_difference(draft, before, [hit.target])


def _reckoned_again(state: State, roll: Roll, hit: Hit) -> Hit:
    """Its damage stays, and meets the soak that its target has against its weapon."""
    victim = state.combatants[hit.target]
    reckoning = reckon(state, state.combatants[roll.who], victim, hit.weapon, roll.stun)
    hit = replace(hit, soak=reckoning.soak, strain_change=reckoning.strain_change, per_point=reckoning.per_point)
    return replace(hit, track=tracks.track_for(victim, reckoning.track), felled=False)


def _take_back(draft: Draft, roll: Roll, first: int, told_of: Sequence[Hit]) -> None:
    """Take back the hits from the one with that number on, and tell the table of some of them."""
    before, told = traces.snapshot(draft), len(draft.facts)
    traces.take_back(draft, roll.who, *(f"hit {number}" for number in range(first, len(roll.hits))))
    rolls.update(draft, roll.who, hits=roll.hits[:first])
    del draft.facts[told:]
    for hit in told_of:
        track = tracks.track_called(draft[hit.target], hit.track)
        draft.announce(Harmed(hit.target, -hit.dealt, track, "hit", roll.who, "taken back"))
    traces.tell_the_difference(draft, before, list(dict.fromkeys(hit.target for hit in told_of)))


def move_to(draft: Draft, roll: Roll, hit: Hit, victim: str) -> None:
    """Take a hit back, and land it on someone else, against their soak. The hits after it land again too."""
    at = roll.hits.index(hit)
    _take_back(draft, roll, at, [hit])
    moved = _reckoned_again(draft.state, roll, replace(hit, target=victim, moved=True))
    for each in (moved, *roll.hits[at + 1 :]):
        _wound_in_a_roll(draft, roll.who, each, each.weapon.name)


def add_qualities(draft: Draft, roll: Roll, qualities: dict[str, int]) -> None:
    """Land every hit of a roll again, with qualities that its weapons now have for any further hit too."""

    def with_them(weapon: Weapon) -> Weapon:
        better = {name: max(rating, weapon.qualities.get(name, 0)) for name, rating in qualities.items()}
        return replace(weapon, qualities=weapon.qualities | better)

    _take_back(draft, roll, 0, roll.hits)
    rolls.update(draft, roll.who, weapons=tuple(map(with_them, roll.weapons)))
    for hit in roll.hits:
        again = _reckoned_again(draft.state, roll, replace(hit, weapon=with_them(hit.weapon)))
        _wound_in_a_roll(draft, roll.who, again, hit.weapon.name)


class Damage(Command, frozen=True):
    who: tuple[str, ...]
    amount: int
    track: str = "wounds"

    def resolve(self, draft: Draft) -> None:
        for name in self.who:
            harm = tracks.lessened(draft.state, Harmed(name, self.amount, self.track, "hit"), is_damage=True)
            tracks.hurt(draft, harm, stats.soak(draft[name]))


class Adjust(Command, frozen=True):
    """Wounds or strain, up or down, with no soak."""

    who: tuple[str, ...]
    track: str
    amount: int

    def resolve(self, draft: Draft) -> None:
        for name in self.who:
            if self.amount <= 0:
                tracks.recover(draft, name, -self.amount, self.track)
                continue
            tracks.take(draft, Harmed(name, self.amount, self.track))
            if self.track == "wounds":
                effects.trigger(draft, name, "damage")
