"""A turn's move."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.specops.field.grid import Tile, tile_of
from rules.specops.field.paths import arrived, flood_for, path, require_room, sheltered_path
from rules.specops.model import Dash, Draft, Soldier, State
from rules.specops.turn import dice, order


class Moved(Fact, frozen=True):
    who: Who
    # The tile, or off the map the cover.
    to: str = ""
    cover: str = "none"

    def words(self) -> str:
        if self.to:
            return f"{self.who} moves to {self.to}"
        return (
            f"{self.who} moves into the open" if self.cover == "none" else f"{self.who} moves into {self.cover} cover"
        )


class BrokeCover(Fact, frozen=True):
    SAYS = "{who} breaks cover, and a reaction shot is owed"
    who: Who


def way_to(state: State, who: Soldier, to: Tile) -> list[Tile]:
    """Someone who is pinned keeps to cover if there is a way that does."""
    threats = [tile_of(at) for name in who.pinned_by if (at := state.combatants[name].at)]
    return (threats and sheltered_path(state, who, to, threats)) or path(state, who, to)


def reacting(state: State, who: Soldier, to: str) -> tuple[str, ...]:
    """Those who pin someone, and would get a shot at this move. Off the map, any move breaks cover."""
    tiles = {name: tile_of(at) for name in who.pinned_by if (at := state.combatants[name].at)}
    if not (who.at and to) or len(tiles) < len(who.pinned_by):
        return who.pinned_by
    if not tiles or sheltered_path(state, who, tile_of(to), list(tiles.values())):
        return ()
    exposed_to = tuple(name for name, tile in tiles.items() if not sheltered_path(state, who, tile_of(to), [tile]))
    return exposed_to or who.pinned_by


def complete(draft: Draft, dash: Dash) -> None:
    soldier = draft.combatants[dash.who] = arrived(draft.state, draft[dash.who], dash)
    draft.announce(Moved(dash.who, soldier.at if dash.to else "", dash.cover))


class Move(Command, frozen=True):
    dash: Dash

    def resolve(self, draft: Draft) -> None:
        who, to, state = self.dash.who, self.dash.to, draft.state
        order.require_able(draft, who, "move")
        if state.dash:
            raise Refusal(f"A reaction shot at {state.dash.who} is owed first. `reaction` rolls it.")
        if state.active == who and not state.turn.moves:
            advice = "" if state.turn.ran else " `pp run` buys a second."
            draft.forbid(f"{who} has no move left this turn.{advice}")
        if to:
            require_room(state, who, to)
            if to == draft[who].at:
                raise Refusal(f"{who} is already at {to}.")
            if draft[who].at and not path(state, draft[who], tile_of(to)):
                far = flood_for(state, draft[who], 10_000).get(tile_of(to))
                how = f"is {far[0]} steps away, and a move is {state.house.move}" if far else "cannot be reached"
                draft.forbid(f"{to} {how}.")
        if state.active == who:
            draft.set(turn=replace(state.turn, moves=max(0, state.turn.moves - 1), moved=True))
        dice.close_all(draft)
        draft.change(who, suppressing="")
        if reacting(draft.state, draft[who], to):
            draft.set(dash=self.dash)
            draft.announce(BrokeCover(who))
        else:
            complete(draft, self.dash)
