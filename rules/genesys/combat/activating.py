"""What an active weapon quality does once it is paid for."""

from msgspec.structs import replace

from rules.core.facts import Harmed
from rules.genesys.combat import hits, offers
from rules.genesys.combat.hits import HitKind
from rules.genesys.dice.pools import Part
from rules.genesys.model import distances, effects, items, moments, stats, totals, tracks
from rules.genesys.model.modifier import Modifier
from rules.genesys.model.situation import Situation
from rules.genesys.model.state import Combatant, Draft, Guided, Roll, State, Weapon
from rules.genesys.turn import rolls
from rules.genesys.turn.rolls import PoolRolled


def add_hit(draft: Draft, roll: Roll, target: str, weapon: Weapon, kind: HitKind = "aimed") -> None:
    hit = hits.land(draft, roll.who, target, weapon, 0 if kind == "base" else max(0, roll.success), roll.stun, kind)
    now = rolls.open_roll(draft.state, roll.who) or roll
    rolls.update(draft, roll.who, hits=(*now.hits, hit))


def _damage_item(draft: Draft, owner: str, item: str) -> None:
    weapon = items.weapon_named(draft[owner], item)
    if weapon and (sturdy := stats.quality_that(draft.state.setting, totals.fitted(weapon), "cannot be damaged")):
        draft.forbid(f"{item} is {sturdy}, and cannot be sundered.")
    items.Wear(owner, item).resolve(draft)


def _around(state: State, who: Combatant, target: Combatant, weapon: Weapon) -> list[str]:
    near = distances.engaged_with(state, target)
    if any("wide blast" in boon.flags for boon in weapon.boons):
        others = (other for other in state.combatants.values() if other.name not in (who.name, target.name))
        near = [other for other in others if distances.band(target, other) <= distances.SHORT]
    return [other.name for other in near if other.in_the_open]


def caught_in_the_blast(state: State, roll: Roll, target: str, weapon: Weapon) -> list[str]:
    """Return a name for each hit. Every member of a group is hit, but not the one whom the attack itself has hit."""
    centre, struck = state.combatants[target], [hit for hit in roll.hits if hit.target == target]
    members = centre.members if centre.traits.is_group else 1
    if struck and (
        not centre.traits.is_group or members == tracks.standing(replace(centre, wounds=struck[0].before))[0]
    ):
        members -= 1
    near = [state.combatants[name] for name in _around(state, state.combatants[roll.who], centre, weapon)]
    return [target] * members + [each.name for each in near for _ in range(each.members if each.traits.is_group else 1)]


def _more_base(weapon: Weapon) -> int:
    """What is named in a hit's sum, and yet is a part of the base damage: that of an implement."""
    return sum(modifier.amount for boon in weapon.boons for modifier in boon.modifiers if modifier.stat == "base")


def activate(draft: Draft, roll: Roll, weapon: Weapon, name: str, subject: str) -> None:
    """`subject` is the item that it damages, or a declared target other than the first."""
    setting, who, rating = draft.state.setting, roll.who, weapon.qualities[name]
    quality = offers.quality_of(setting, name)
    if quality.does == "damages an item":
        _damage_item(draft, roll.target, subject)
        return
    if subject and subject not in roll.targets:
        draft.forbid(f"{subject} was not declared as a target before the roll.")
    target = subject or roll.target
    match quality.does:
        case "hits again":
            add_hit(draft, roll, target, weapon)
        case "hits around":
            for victim in caught_in_the_blast(draft.state, roll, target, weapon):
                add_hit(draft, roll, victim, weapon, "blast")
        case "burns":
            base = stats.base_damage(draft[who], weapon) + _more_base(weapon)
            flames = Modifier(
                at="turn start", stat="wounds", amount=hits.in_the_targets_scale(setting, base, weapon, draft[target])
            )
            fire = setting.condition(quality.condition, name, rating)
            effects.put(draft, target, replace(fire, text="", modifiers=(flames,), by=who))
        case "strains":
            tracks.suffer(
                draft,
                Harmed(
                    target,
                    hits.in_the_targets_scale(setting, rating, weapon, draft[target]),
                    "strain",
                    "hit",
                    who,
                    name,
                ),
            )
        case "hits later":
            draft.set(guided=(*draft.state.guided, Guided(who, target, weapon)))
        case _ if quality.condition:
            effect = setting.condition(quality.condition, name, rating)
            effects.afflict(draft, target, replace(effect, ends=quality.ends or effect.ends))


def strike_guided(draft: Draft, _: str) -> None:
    """As the round ends. The first shot takes what was typed."""
    for shot in draft.state.guided:
        name = stats.quality_that(draft.state.setting, shot.weapon, "hits later")
        parts = [Part("+" + "g" * shot.weapon.qualities[name], name), Part("+pp", "average")]
        guided = Situation(draft.state, draft[shot.who], target=draft[shot.target], weapon=shot.weapon)
        spoofed = moments.of_effects(guided, "pool", against=True)
        parts += moments.parts_of(each for each in spoofed if f"quality {name}" in each.modifier.when)
        about = PoolRolled(who=shot.who, purpose="attack", targets=(shot.target,), thing=f"guided {shot.weapon.name}")
        roll = rolls.throw(draft, about, parts, draft.typed)
        draft.typed = None
        rolls.keep(draft, roll)
        if roll.success > 0:
            hits.land(draft, shot.who, shot.target, shot.weapon, roll.success, stun=False)
    draft.set(guided=())
