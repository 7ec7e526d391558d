"""A turn's move."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.price import Price
from rules.core.refusal import Advised, Refusal
from rules.core.state import Who
from rules.core.words import Writer
from rules.specops.field import fog
from rules.specops.field.grid import FLOOR, Tile, name_of, terrain, tile_of
from rules.specops.field.paths import arrived, flood_for, occupant, path, require_room, sheltered_path
from rules.specops.model import Dash, Draft, Soldier, State
from rules.specops.turn import dice, order


class Moved(Fact, frozen=True, tag="moved"):
    who: Who
    # The tile, or off the map the cover.
    to: str = ""
    cover: str = "none"

    def tiles(self) -> tuple[str, ...]:
        return (self.to,) if self.to else ()

    def merged_with(self, later: Fact) -> list[Fact] | None:
        return [later] if isinstance(later, Moved) and later.who == self.who else None

    def words(self) -> str:
        if self.to:
            return f"{self.who} moves to {self.to}"
        return (
            f"{self.who} moves into the open" if self.cover == "none" else f"{self.who} moves into {self.cover} cover"
        )


class StoppedShort(Fact, frozen=True, tag="stopped short"):
    SAYS = "{who} stops short of {goal}, on sighting someone"
    TONE = "warning"
    who: Who
    goal: str


class BrokeCover(Fact, frozen=True, tag="broke cover"):
    SAYS = "{who} breaks cover, and a reaction shot is owed"
    who: Who


def way_to(state: State, who: Soldier, to: Tile, moves: int = 1) -> list[Tile]:
    """Someone who is pinned keeps to cover if there is a way that does."""
    threats = [tile_of(at) for name in who.pinned_by if (at := state.combatants[name].at)]
    return (threats and sheltered_path(state, who, to, threats)) or path(state, who, to) or path(state, who, to, moves)


def reacting(state: State, who: Soldier, to: str) -> tuple[str, ...]:
    """Those who pin someone, and would get a shot at this move. Off the map, any move breaks cover."""
    tiles = {name: tile_of(at) for name in who.pinned_by if (at := state.combatants[name].at)}
    if not (who.at and to) or len(tiles) < len(who.pinned_by):
        return who.pinned_by
    if not tiles or sheltered_path(state, who, tile_of(to), list(tiles.values())):
        return ()
    exposed_to = tuple(name for name, tile in tiles.items() if not sheltered_path(state, who, tile_of(to), [tile]))
    return exposed_to or who.pinned_by


def stop_at(state: State, who: Soldier, steps: list[Tile]) -> tuple[Tile, list[str]] | None:
    """Short of a move's end: the first tile to stand on, once someone new has been sighted; and whom."""
    found = fog.first_sighting(state, who, steps[:-1])
    if found is None:
        return None
    rest = steps[steps.index(found[0]) : -1]
    free = (tile for tile in rest if terrain(state.map, tile) in FLOOR and not occupant(state, name_of(tile)))
    return next(((tile, found[1]) for tile in free), None)


def complete(draft: Draft, dash: Dash) -> None:
    if dash.to and draft[dash.who].at and fog.is_foggy(draft.state):
        fog.look_on_the_way(draft, draft[dash.who], way_to(draft.state, draft[dash.who], tile_of(dash.to), 2))
    soldier = arrived(draft.state, draft[dash.who], dash)
    draft.put(dash.who, soldier)
    draft.announce(Moved(dash.who, soldier.at if dash.to else "", dash.cover))


class Move(Command, frozen=True):
    dash: Dash
    stops: bool = False

    def words(self, write: Writer) -> Iterable[str]:
        if not self.dash.to:
            return "move", f"cover={self.dash.cover}", write.by(self.dash.who)
        return "move", self.dash.to, write.flag("stop", self.stops), write.by(self.dash.who)

    def resolve(self, draft: Draft) -> None:
        who, to, state, moves = self.dash.who, self.dash.to, draft.state, 1
        order.require_able(draft, who, "move")
        if state.dash:
            raise Refusal(Advised(f"A reaction shot at {state.dash.who} is owed first.", "`reaction` rolls it."))
        goes_on = state.active == who and bool(to) and to == state.turn.halted_for
        if state.active == who and not (state.turn.moves or goes_on):
            advice = "" if state.turn.ran else "`pp run` buys a second."
            draft.forbid(Advised(f"{who} has no move left this turn.", advice))
        if to:
            require_room(state, who, to)
            if to == draft[who].at:
                raise Refusal(f"{who} is already at {to}.")
            steps = way_to(state, draft[who], tile_of(to), max(1, state.turn.moves) + goes_on) if draft[who].at else []
            whole_way = steps
            if stop := self.stops and stop_at(state, draft[who], steps):
                to, steps = name_of(stop[0]), steps[: steps.index(stop[0]) + 1]
            moves = 0 if goes_on else max(1, -(-len(whole_way) // state.house.move))
            if draft[who].at and not steps:
                far = flood_for(state, draft[who], 10_000).get(tile_of(to))
                how = f"is {far[0]} steps away, and a move is {state.house.move}" if far else "cannot be reached"
                draft.forbid(f"{to} {how}.")
        if state.active == who:
            halted_for = self.dash.to if to != self.dash.to else ""
            draft.set(
                turn=replace(state.turn, moves=max(0, state.turn.moves - moves), moved=True, halted_for=halted_for)
            )
            draft.paid.append(Price(moves=moves))
        dice.close_all(draft)
        draft.change(who, suppressing="")
        if reacting(draft.state, draft[who], to):
            draft.set(dash=replace(self.dash, to=to))
            draft.announce(BrokeCover(who))
        else:
            complete(draft, replace(self.dash, to=to))
        if to != self.dash.to:
            draft.announce(StoppedShort(who, self.dash.to))
