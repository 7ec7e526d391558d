"""A hit: its damage, the soak against it, and what it leaves on the target."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.core.facts import Harmed, Term
from rules.genesys.model import effects, moments, stats, tracks
from rules.genesys.model.applying import Applied
from rules.genesys.model.features import is_marked_as
from rules.genesys.model.modifier import Modifier
from rules.genesys.model.setting import Setting
from rules.genesys.model.situation import Situation, striking
from rules.genesys.model.state import Combatant, Draft, Hit, Roll, State, Weapon, changed_strain
from rules.genesys.turn import rolls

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
        """What the attacker adds, the scale, what the target takes off, and last what halves it."""
        if not (self.changes or self.times[1]):
            return []
        changes = [replace(each, times=successes) if each.modifier.per == "success" else each for each in self.changes]
        halving = [each.term for each in changes if each.modifier.how == "halve"]
        sums = [each for each in changes if each.modifier.how != "halve"]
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
    situation = striking(state, who, target, weapon, kind)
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
    is_ion = weapon.qualities and stats.quality_that(state.setting, weapon, "ionizes")
    if stun or is_ion or (weapon.qualities and stats.quality_that(state.setting, weapon, "deals strain")):
        reckoning = Reckoning(base, changes, soak, "strain", moments.total(tracks.strain_changes(state, target)))
    if target.traits.is_vehicle:
        return _on_a_vehicle(situation, reckoning, target, weapon)
    if is_ion and not is_marked_as(state, target, "droid"):
        return replace(reckoning, times=(0, "it is no droid"))
    if is_vehicle_scale(state.setting, weapon):
        return replace(reckoning, times=(state.setting.vehicles.scale, "scale"))
    return reckoning


def in_the_targets_scale(setting: Setting, amount: int, weapon: Weapon, target: Combatant) -> int:
    scale = setting.vehicles.scale
    personal = amount * scale if is_vehicle_scale(setting, weapon) else amount
    return personal // scale if target.traits.is_vehicle else personal


def critical_bonus(state: State, who: Combatant, target: Combatant, weapon: Weapon) -> list[Applied]:
    """What the attacker and their weapon add to a critical roll. To a vehicle's they add nothing."""
    if target.traits.is_vehicle:
        return []
    situation = striking(state, who, target, weapon)
    return [each for each in moments.asked(situation, "critical") if not each.modifier.against]


def _leave_conditions(draft: Draft, by: str, target: str, weapon: Weapon) -> None:
    setting = draft.state.setting
    if holds := stats.quality_that(setting, weapon, "holds"):
        held = setting.condition(setting.qualities[holds].condition, holds, turns=0)
        effects.put(draft, target, replace(held, by=by, rank=weapon.qualities[holds], ends=("source down",)))
    if weapon.boons:
        for each in moments.of_weapon(striking(draft.state, draft[by], draft[target], weapon), "hit"):
            effects.afflict(draft, target, setting.condition(each.modifier.stat, turns=each.amount))


def land(
    draft: Draft, by: str, target: str, weapon: Weapon, successes: int, stun: bool, kind: HitKind = "aimed"
) -> Hit:
    """One hit. Soak counts once for each."""
    state, who, victim = draft.state, draft.combatants[by], draft.combatants[target]
    reckoning = reckon(state, who, victim, weapon, stun, kind)
    damage = reckoning.damage(successes)
    cause = stats.quality_that(state.setting, weapon, "hits around") if kind == "blast" else weapon.name
    harm = Harmed(target, damage, reckoning.track, "hit", by, cause, reckoning.terms(successes))
    # Only a hit that takes them past the threshold makes a critical owed.
    crosses = victim.traits.has_strain and damage > stats.room(victim, "wounds")
    critical = moments.total(critical_bonus(state, who, victim, weapon)) if crosses else 0
    interrupted = tracks.hurt(draft, harm, reckoning.soak, critical, reckoning.per_point)
    if weapon.qualities or weapon.boons:
        _leave_conditions(draft, by, target, weapon)
    if victim.effects and reckoning.changes:
        used = [each.source for each in reckoning.changes]
        effects.drop(draft, target, lambda effect: "hit" in effect.ends and effect.name in used)
    track = tracks.track_for(victim, reckoning.track)
    return Hit(
        target=target,
        weapon=weapon,
        damage=damage,
        soak=reckoning.soak,
        strain_change=reckoning.strain_change,
        per_point=reckoning.per_point,
        track=track,
        before=getattr(victim, track),
        owed_before=len(victim.owed),
        interrupted=interrupted,
        melee=kind != "blast" and stats.is_melee(weapon),
    )


def _swap(draft: Draft, roll: Roll, hit: Hit, changed: Hit) -> None:
    now = rolls.open_roll(draft.state, roll.who) or roll
    at = now.hits.index(hit)
    rolls.update(draft, roll.who, hits=(*now.hits[:at], changed, *now.hits[at + 1 :]))


def weaken(draft: Draft, roll: Roll, hit: Hit, blocked: int, cause: str) -> None:
    """Take part of a hit back, as if it had been that much less before soak."""
    who = hit.target
    weaker = replace(hit, damage=max(0, hit.damage - blocked), parried=True)
    most = tracks.most_wounds(draft[who]) if hit.track == "wounds" else hit.before + hit.dealt
    spared = min(most, hit.before + hit.dealt) - min(most, hit.before + weaker.dealt)
    victim = draft.change(who, **{hit.track: max(0, getattr(draft[who], hit.track) - spared)})
    if victim.wounds <= stats.wound_threshold(victim):
        draft.change(who, owed=victim.owed[: hit.owed_before])
    if not weaker.dealt:
        draft.change(who, effects=draft[who].effects + hit.interrupted)
    terms = ("", hit.damage, ""), ("−", blocked, cause.lower()), ("−", hit.soak, "soak")
    draft.announce(
        Harmed(who, weaker.dealt - hit.dealt, tracks.track_called(victim, hit.track), "hit", roll.who, cause, terms)
    )
    _swap(draft, roll, hit, weaker)


def strengthen(draft: Draft, roll: Roll, hit: Hit, more: int, cause: str) -> None:
    """Add to a hit, as if it had been that much more before soak."""
    stronger = replace(hit, damage=hit.damage + more)
    terms = ("", hit.damage, ""), ("+", more, cause), ("−", hit.soak, "soak")
    harm = Harmed(hit.target, stronger.dealt - hit.dealt, hit.track, "hit", roll.who, hit.weapon.name, terms)
    bonus = critical_bonus(draft.state, draft[roll.who], draft[hit.target], hit.weapon)
    tracks.take(draft, harm, moments.total(bonus))
    if stronger.dealt and not hit.dealt:
        stronger = replace(stronger, interrupted=effects.trigger(draft, hit.target, "damage"))
    _swap(draft, roll, hit, stronger)
