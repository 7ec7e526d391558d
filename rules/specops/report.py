"""A Spec Ops fight as JSON, and as the players may see it."""

from typing import Any

from msgspec.structs import replace

from rules.roster import health_word, visible
from rules.specops.model import MAGAZINES, TRAITS, Soldier, State

_PLAIN_TO_SEE = ("bleeding", "flashed", "in smoke")


def conditions(soldier: Soldier) -> list[str]:
    fire = ["suppressed"] * bool(soldier.pinned_by) + ["suppressing"] * bool(soldier.suppressing)
    return [*(effect.name for effect in soldier.effects), *fire]


def describe(soldier: Soldier) -> dict[str, Any]:
    known = {"conditions": conditions(soldier), "kind": soldier.kind, "at": soldier.at or None}
    if soldier.veiled:
        return known
    numbers = {key: getattr(soldier, key) for key in ("life", "pp", *TRAITS)}
    return known | numbers | {"ammo": {weapon: soldier.ammo(weapon) for weapon in MAGAZINES}}


def report(state: State) -> dict[str, Any]:
    keys = ("trait", "dice", "stars", "moons", "skulls")
    return {
        "map": list(state.map),
        "smoke": [{"at": smoke.at, "rounds": smoke.rounds} for smoke in state.smoke],
        "reaction_owed": state.dash and state.dash.who,
        "last_roll": state.roll and {key: getattr(state.roll, key) for key in keys},
    }


def hurt(soldier: Soldier) -> tuple[int, int]:
    return max(0, soldier.most_life - soldier.life), soldier.most_life


def _seen(soldier: Soldier, shown: dict[str, Soldier], place: int) -> Soldier:
    fire: dict[str, Any] = {
        "suppressing": soldier.suppressing if soldier.suppressing in shown else "",
        "pinned_by": tuple(name for name in soldier.pinned_by if name in shown),
        # The order of turns is plain to see, but the roll behind it is not.
        "initiative": -place,
    }
    if soldier.side == "squad":
        return replace(soldier, notes="", description="", last_target="", close_to=(), **fire)
    # Built up from nothing, so that a field that is added later stays private.
    return Soldier(
        name=soldier.name,
        side=soldier.side,
        state=soldier.state,
        kind=soldier.kind,
        at=soldier.at,
        cover=soldier.cover,
        veiled=health_word(soldier.state, *hurt(soldier)),
        effects=tuple(effect for effect in soldier.effects if effect.name in _PLAIN_TO_SEE),
        **fire,
    )


def redact(state: State) -> State:
    shown, roll = visible(state), state.roll
    rolled = sorted({soldier.initiative or 0 for soldier in shown.values()}, reverse=True)
    if roll and roll.who in shown and shown[roll.who].side != "squad":
        roll = replace(roll, dice=0, open="")
    return State(
        round=state.round,
        outcome=state.outcome,
        active=state.active if state.active in shown else None,
        acted=tuple(name for name in state.acted if name in shown),
        combatants={name: _seen(s, shown, rolled.index(s.initiative or 0)) for name, s in shown.items()},
        house=state.house,
        map=state.map,
        wear=state.wear,
        smoke=state.smoke,
        charges=tuple(charge for charge in state.charges if charge.by in shown and shown[charge.by].side == "squad"),
        turn=state.turn if state.active in shown else State().turn,
        roll=roll if roll and roll.who in shown else None,
    )
