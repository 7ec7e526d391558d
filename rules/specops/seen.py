"""A Spec Ops fight as the players may see it."""

from msgspec.structs import replace

from rules.core.roster import health_word, visible
from rules.specops.model import Soldier, State
from rules.specops.sheets import report

_PLAIN_TO_SEE = ("bleeding", "flashed", "in smoke")


def _seen(state: State, soldier: Soldier, shown: dict[str, Soldier], place: int) -> Soldier:
    soldier = replace(
        soldier,
        suppressing=soldier.suppressing if soldier.suppressing in shown else "",
        pinned_by=tuple(name for name in soldier.pinned_by if name in shown),
        # The order of turns is plain to see, but the roll behind it is not.
        initiative=-place,
    )
    if soldier.side == "squad":
        return replace(soldier, notes="", description="", last_target="", close_to=())
    # Built up from nothing, so that a field that is added later stays private.
    return Soldier(
        name=soldier.name,
        side=soldier.side,
        state=soldier.state,
        kind=soldier.kind,
        at=soldier.at,
        cover=soldier.cover,
        veiled=health_word(state, soldier, *report.hurt(soldier)),
        effects=tuple(effect for effect in soldier.effects if effect.name in _PLAIN_TO_SEE),
        suppressing=soldier.suppressing,
        pinned_by=soldier.pinned_by,
        initiative=soldier.initiative,
    )


def redact(state: State) -> State:
    shown = visible(state)
    rolled = sorted({soldier.initiative or 0 for soldier in shown.values()}, reverse=True)
    rolls = [roll for roll in state.rolls if roll.who in shown]
    return State(
        round=state.round,
        outcome=state.outcome,
        active=state.active if state.active in shown else None,
        acted=tuple(name for name in state.acted if name in shown),
        combatants={name: _seen(state, s, shown, rolled.index(s.initiative or 0)) for name, s in shown.items()},
        house=state.house,
        map=state.map,
        wear=state.wear,
        smoke=state.smoke,
        charges=tuple(charge for charge in state.charges if charge.by in shown and shown[charge.by].side == "squad"),
        turn=state.turn if state.active in shown else State().turn,
        rolls=tuple(roll if shown[roll.who].side == "squad" else replace(roll, dice=0, open="") for roll in rolls),
    )
