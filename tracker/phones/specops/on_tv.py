"""What the TV shows of a Spec Ops fight."""

from rules.core.facts import Rolled
from rules.core.game import Json
from rules.core.names import counted
from rules.specops.combat import explosives, harm
from rules.specops.field import fog, grid
from rules.specops.model import Soldier, State

SYMBOLS = {"s": "star", "m": "moon", "k": "skull"}


def _person(state: State, who: Soldier) -> Json:
    health = who.veiled or ("" if who.state == "up" else who.state)
    marks = [health, "" if fog.is_seen(state, who) else "out of sight", *harm.conditions(who)]
    if bleeding := None if who.veiled else who.effect(harm.BLEEDING):
        marks.append(f"{counted(bleeding.turns, 'turn')} to live")
    return {
        "name": who.name,
        "party": who.side == "squad",
        "down": who.state != "up",
        "has_acted": who.name in state.acted and who.name != state.active,
        "bars": [] if who.veiled else [["Life", who.life, who.most_life], ["PP", who.pp, who.most_pp]],
        "says": ", ".join(filter(None, marks)),
        "injuries": [],
    }


def places(state: State) -> dict[str, str]:
    return {name: who.at for name, who in state.combatants.items() if who.at and fog.is_seen(state, who)}


def area(state: State, roll: Rolled) -> list[str]:
    if not (state.map and roll.place and roll.thing in explosives.RADII and roll.who in state.combatants):
        return []
    return list(map(grid.name_of, explosives.Use(who=roll.who, what=roll.thing, tile=roll.place).area(state).tiles))


def for_the_room(state: State) -> Json:
    return {"people": [_person(state, who) for who in state.combatants.values() if not who.waiting]}
