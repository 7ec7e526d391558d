"""What turns and moving bring to the game."""

from msgspec.structs import replace

from rules.core.game import Subject
from rules.specops.field import grid, paths
from rules.specops.model import Draft
from rules.specops.turn import dice, options, verbs


def _arrives(draft: Draft, who: str) -> None:
    """One of the squad takes a free entry tile. A reinforcement's own may have been taken while they waited."""
    state = draft.state
    if not draft[who].at and draft[who].side == "squad":
        on_floor = (tile for tile in state.entry if grid.terrain(state.map, grid.tile_of(tile)) in grid.FLOOR)
        draft.change(who, at=next((tile for tile in on_floor if not paths.occupant(state, tile)), ""))
    if draft[who].at and draft[who].state != "dead":
        others = replace(draft.state, combatants={n: c for n, c in draft.combatants.items() if n != who})
        if paths.occupant(others, draft[who].at):
            draft.change(who, at=next(map(grid.name_of, paths.reach(others, draft[who])), ""))


def _leaves(draft: Draft, who: str) -> None:
    dice.close_all(draft)
    for name, other in draft.combatants.items():
        close_to = tuple(near for near in other.close_to if near != who)
        draft.change(name, close_to=close_to, last_target="" if other.last_target == who else other.last_target)
    state = draft.state
    draft.set(
        charges=tuple(charge for charge in state.charges if charge.by != who),
        rolls=tuple(roll for roll in state.rolls if roll.who != who),
    )


SUBJECT = Subject(verbs=verbs.verb, offers=options.offers, on={"arrives": _arrives, "leaves": _leaves})
