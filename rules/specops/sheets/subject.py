"""What sheets bring to the game, and a Spec Ops fight as JSON."""

from rules.core.game import Json, Subject
from rules.core.items import ItemKind
from rules.specops.combat import harm
from rules.specops.field import fog
from rules.specops.model import SLOTS, TRAITS, Soldier, State
from rules.specops.sheets import kits, missions, verbs


def describe(state: State, soldier: Soldier) -> Json:
    known: Json = {
        "conditions": harm.conditions(soldier),
        "kind": soldier.title or soldier.kind,
        "at": soldier.at or None,
    }
    known["seen"] = fog.is_seen(state, soldier)
    if soldier.veiled:
        return known
    numbers = {key: getattr(soldier, key) for key in ("life", "pp", *TRAITS)}
    return known | numbers | {"ammo": {weapon: soldier.ammo(weapon) for weapon in SLOTS}}


def report(state: State) -> Json:
    keys = ("trait", "dice", "stars", "moons", "skulls")
    return {
        "map": list(state.map),
        "smoke": [{"at": smoke.at, "rounds": smoke.rounds} for smoke in state.smoke],
        "reaction_owed": state.dash and state.dash.who,
        "last_roll": state.roll and {key: getattr(state.roll, key) for key in keys},
    }


def hurt(soldier: Soldier) -> tuple[int, int]:
    return max(0, soldier.most_life - soldier.life), soldier.most_life


def aftermath(soldier: Soldier) -> str:
    return "dead" if soldier.state == "dead" else f"Life {soldier.life} of {soldier.most_life}, and {soldier.pp} PP"


SUBJECT = Subject(
    verbs=verbs.verb,
    report=report,
    describe=describe,
    items={
        "map": ItemKind(missions.OPTIONS, missions.mission_from),
        "class": ItemKind(kits.CLASS_OPTIONS, verbs.class_from),
        "weapon": ItemKind(kits.WEAPON_OPTIONS, lambda item: kits.gun_from(item.name, item.options)),
    },
)
