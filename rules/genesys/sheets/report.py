"""A Genesys fight as JSON."""

from rules.core.game import Json
from rules.core.names import counted, listed
from rules.genesys.model import distances, stats, totals, tracks
from rules.genesys.model.state import CHARACTERISTICS, Combatant, State
from rules.genesys.sheets import notation
from rules.genesys.turn import rolls


def describe(state: State, combatant: Combatant) -> Json:
    known = {"conditions": stats.conditions(combatant), "members": combatant.members}
    if combatant.veiled:
        return known
    weapons = [
        {
            "name": weapon.name,
            "skill": weapon.skill,
            "damage": None if weapon.damage is None else stats.base_damage(combatant, weapon),
            "crit": weapon.crit,
            "range": notation.write_range(weapon),
            "qualities": weapon.qualities,
        }
        | ({"attachments": [attachment.name for attachment in weapon.attachments]} if weapon.attachments else {})
        for weapon in totals.weapons_of(combatant)
    ]
    return known | {
        "kind": combatant.kind,
        "wounds": combatant.wounds,
        "wound_threshold": stats.wound_threshold(combatant),
        "strain": combatant.strain,
        "strain_threshold": stats.strain_threshold(combatant) if combatant.traits.has_strain else None,
        "soak": stats.soak(combatant),
        "defense": list(stats.defense(state.setting, combatant)),
        "silhouette": combatant.silhouette,
        "characteristics": {stat: stats.characteristic(combatant, stat) for stat in CHARACTERISTICS},
        "skills": {skill: stats.rank(combatant, skill) for skill in combatant.skills},
        "ranges": {
            name: distances.called(combatant, other)
            for name, other in state.combatants.items()
            if name != combatant.name
        },
        "talents": [talent.written for talent in combatant.talents],
        "weapons": weapons,
        "crits": [{"name": injury.name, "total": injury.total} for injury in combatant.injuries],
        "xp": combatant.xp,
        "obligation": combatant.obligation,
        "duty": combatant.duty,
        "morality": combatant.morality,
        "conflict": combatant.conflict,
        "crits_owed": len(combatant.owed),
    }


def report(state: State) -> Json:
    return {
        "slots": [slot.side for slot in state.slots],
        "slot": state.slot,
        "story_points": list(state.story_points),
        "last_roll": state.roll and rolls.reported(state.roll) | {"light": state.roll.light, "dark": state.roll.dark},
    }


def hurt(combatant: Combatant) -> tuple[int, int]:
    return combatant.wounds, stats.wound_threshold(combatant)


def aftermath(combatant: Combatant) -> str:
    if combatant.state == "dead":
        return "dead"
    marks = [counted(combatant.wounds, "wound")] if combatant.wounds else []
    if combatant.traits.is_vehicle and marks:
        marks = [f"{combatant.wounds} hull"]
    if combatant.strain:
        marks.append(f"{combatant.strain} {tracks.track_called(combatant, 'strain')}")
    return listed([*marks, *(injury.name for injury in combatant.injuries)], "and") or "not a scratch"
