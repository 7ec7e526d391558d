"""A Genesys fight as JSON, and as the players may see it."""

from typing import Any

from msgspec.structs import replace

from rules.genesys import stats
from rules.genesys.effects import PLAIN_TO_SEE
from rules.genesys.model import CHARACTERISTICS, Combatant, Effect, Roll, State
from rules.roster import health_word, visible


def describe(combatant: Combatant) -> dict[str, Any]:
    known = {"conditions": stats.conditions(combatant), "members": combatant.members}
    if combatant.veiled:
        return known
    weapons = [
        {
            "name": weapon.name,
            "skill": weapon.skill,
            "damage": None if weapon.damage is None else stats.base_damage(combatant, weapon),
            "crit": weapon.crit,
            "range": weapon.range,
            "qualities": weapon.qualities,
        }
        for weapon in combatant.weapons
    ]
    return known | {
        "kind": combatant.kind,
        "wounds": combatant.wounds,
        "wound_threshold": stats.wound_threshold(combatant),
        "strain": combatant.strain,
        "strain_threshold": combatant.strain_threshold if stats.tracks_strain(combatant) else None,
        "soak": combatant.soak,
        "defense": list(stats.defense(combatant)),
        "silhouette": combatant.silhouette,
        "characteristics": {stat: stats.characteristic(combatant, stat) for stat in CHARACTERISTICS},
        "skills": {skill: stats.rank(combatant, skill) for skill in combatant.skills},
        "talents": list(combatant.talents),
        "weapons": weapons,
        "crits": [{"name": injury.name, "total": injury.total} for injury in combatant.injuries],
        "crits_owed": len(combatant.owed),
    }


def report(state: State) -> dict[str, Any]:
    keys = ("pool", "success", "advantage", "triumph", "despair")
    return {
        "slots": [slot.side for slot in state.slots],
        "slot": state.slot,
        "story_points": list(state.story_points),
        "last_roll": state.roll and {key: getattr(state.roll, key) for key in keys},
    }


def hurt(combatant: Combatant) -> tuple[int, int]:
    return combatant.wounds, stats.wound_threshold(combatant)


def _seen(combatant: Combatant, shown: dict[str, Combatant]) -> Combatant:
    ranges = {name: apart for name, apart in combatant.ranges.items() if name in shown}
    if combatant.side == "pc":
        effects = tuple(replace(effect, by="") for effect in combatant.effects)
        return replace(combatant, notes="", description="", last_target="", ranges=ranges, effects=effects)
    # Built up from nothing, so that a field that is added later stays private.
    return Combatant(
        name=combatant.name,
        side=combatant.side,
        state=combatant.state,
        kind="minion" if combatant.kind == "minion" else "rival",
        members=combatant.members,
        count=combatant.members or 1,
        veiled=health_word(combatant.state, *hurt(combatant)),
        effects=tuple(
            Effect(name=name, condition=name) for name in stats.conditions(combatant) if name in PLAIN_TO_SEE
        ),
        initiative=((0, 0),) * len(combatant.initiative),
        engagement=combatant.engagement,
        ranges=ranges,
    )


def _seen_roll(roll: Roll | None, shown: dict[str, Combatant]) -> Roll | None:
    if roll is None or roll.secret or any(name not in shown for name in (roll.who, *(hit.target for hit in roll.hits))):
        return None
    targets = tuple(name for name in roll.targets if name in shown)
    if shown[roll.who].side != "pc":
        return replace(roll, pool="", automatic="", weapons=(), hits=(), spent=(), targets=targets)
    # A hit keeps only whether it got through.
    hits = tuple(
        replace(hit, damage=min(1, hit.dealt), soak=0, before=0, owed_before=0, interrupted=()) for hit in roll.hits
    )
    return replace(roll, pool="", targets=targets, hits=hits)


def redact(state: State) -> State:
    shown = visible(state)
    unseen = state.combatants.keys() - shown.keys()
    kept = [at for at, slot in enumerate(state.slots) if slot.roller not in unseen]
    slots = tuple(
        replace(slot, success=0, advantage=0, roller="", taken=slot.taken if slot.taken in shown else "")
        for slot in map(state.slots.__getitem__, kept)
    )
    return State(
        round=state.round,
        outcome=state.outcome,
        active=state.active if state.active in shown else None,
        acted=tuple(name for name in state.acted if name in shown),
        combatants={name: _seen(combatant, shown) for name, combatant in shown.items()},
        slots=slots,
        slot=max(0, min(len(slots) - 1, sum(at < state.slot for at in kept))),
        turn=state.turn if state.active in shown else State().turn,
        roll=_seen_roll(state.roll, shown),
        story_points=state.story_points,
    )
