"""What the TV shows of a Spec Ops fight."""

from rules.core.game import Json
from rules.specops.combat import harm
from rules.specops.field import fog
from rules.specops.model import Soldier, State

SYMBOLS = {"s": "star", "m": "moon", "k": "skull"}


def _person(state: State, who: Soldier) -> Json:
    health = who.veiled or ("" if who.state == "up" else who.state)
    marks = [health, "" if fog.is_seen(state, who) else "out of sight", *harm.conditions(who)]
    return {
        "name": who.name,
        "party": who.side == "squad",
        "down": who.state != "up",
        "has_acted": who.name in state.acted and who.name != state.active,
        "bars": [] if who.veiled else [["Life", who.life, who.most_life], ["PP", who.pp, who.most_pp]],
        "says": ", ".join(filter(None, marks)),
        "injuries": [],
    }


def for_the_room(state: State) -> Json:
    return {"people": [_person(state, who) for who in state.combatants.values() if not who.waiting]}
