"""The GM's hand on the map: laying it, painting it, and placing soldiers."""

from collections import deque
from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import Writer
from rules.specops.field import grid, sight
from rules.specops.field.grid import FLOOR, INDOORS, WALL, Rows, Tile, rectangle, terrain, tile_of
from rules.specops.field.paths import occupant, require_room
from rules.specops.model import Draft, Soldier, State
from rules.specops.turn import dice, order


class Placed(Fact, frozen=True, tag="placed"):
    SAYS = "{who} is placed at {tile}"
    who: Who
    tile: str

    def tiles(self) -> tuple[str, ...]:
        return (self.tile,)


class MapLaid(Fact, frozen=True, tag="map laid"):
    SAYS = "The map is {width} x {height}"
    width: int
    height: int

    def tiles(self) -> tuple[str, ...]:
        """One past its corner, which nobody sees."""
        return (grid.name_of((self.width, self.height)),)


class Painted(Fact, frozen=True, tag="painted"):
    corners: tuple[str, ...]
    ground: str

    def words(self) -> str:
        return f"{' to '.join(self.corners)} is now {grid.NOUNS.get(self.ground, self.ground)}"

    def tiles(self) -> tuple[str, ...]:
        return self.corners


class Place(Command, frozen=True):
    """The GM's hand: no move is used, and no shot is drawn."""

    LINE = "place {who} {tile}"
    who: str
    tile: str

    def resolve(self, draft: Draft) -> None:
        require_room(draft.state, self.who, self.tile)
        draft.change(self.who, at=self.tile)
        draft.announce(Placed(self.who, self.tile))


def _lay(draft: Draft, rows: Rows) -> None:
    old = draft.state.map

    def fits(name: str) -> bool:
        x, y = tile_of(name)
        return y < len(rows) and x < len(rows[0])

    for name, soldier in draft.combatants.items():
        if soldier.at and terrain(rows, tile_of(soldier.at)) not in FLOOR:
            if soldier.state != "dead":
                draft.forbid(f"{name} stands at {soldier.at}, which would have no floor. Move them first.")
            draft.change(name, at="")
    state = draft.state
    draft.set(
        map=rows,
        wear={name: n for name, n in state.wear.items() if terrain(rows, tile_of(name)) == terrain(old, tile_of(name))},
        blown=tuple(name for name in state.blown if terrain(rows, tile_of(name)) == grid.DOORWAY),
        entry=tuple(filter(fits, state.entry)),
        smoke=tuple(smoke for smoke in state.smoke if fits(smoke.at)),
        charges=tuple(charge for charge in state.charges if not charge.at or fits(charge.at)),
        dash=state.dash if state.dash and (not state.dash.to or fits(state.dash.to)) else None,
    )
    dice.close_all(draft)


class SetMap(Command, frozen=True):
    rows: Rows
    # The lines of its text that were empty.
    blank: tuple[int, ...] = ()

    def resolve(self, draft: Draft) -> None:
        _lay(draft, self.rows)
        if self.blank:
            draft.warn(f"Empty, and taken as a row of open ground: line {listed(map(str, self.blank), 'and')}.")
        draft.announce(MapLaid(len(self.rows[0]), len(self.rows)))


class Paint(Command, frozen=True):
    """The tiles are given by the shape that was drawn, and the log names its corners."""

    tiles: dict[Tile, str]
    corners: tuple[Tile, ...]
    ground: str

    def resolve(self, draft: Draft) -> None:
        _lay(draft, grid.painted(draft.state.map, self.tiles))
        draft.announce(Painted(tuple(dict.fromkeys(map(grid.name_of, self.corners))), self.ground))


class DoorUsed(Fact, frozen=True, tag="door used"):
    who: Who
    tile: str
    opened: bool

    def words(self) -> str:
        if not self.who:
            return f"The door at {self.tile} is {'opened' if self.opened else 'closed'}"
        return f"{self.who} {'opens' if self.opened else 'closes'} the door at {self.tile}"

    def tiles(self) -> tuple[str, ...]:
        return (self.tile,)


def doors_beside(state: State, who: Soldier) -> list[str]:
    """Those that they could open or close."""
    near = map(grid.name_of, grid.around(state.map, tile_of(who.at), 1, 1) if who.at else ())
    doors = [name for name in near if terrain(state.map, tile_of(name)) in grid.DOOR + grid.DOORWAY]
    return [name for name in doors if name not in state.blown and not occupant(state, name)]


class UseDoor(Command, frozen=True):
    """With nobody named, it is the GM's hand."""

    who: str
    tile: str
    opens: bool

    def words(self, write: Writer) -> Iterable[str]:
        return "open" if self.opens else "close", self.tile, write.by(self.who)

    def resolve(self, draft: Draft) -> None:
        state, tile = draft.state, tile_of(self.tile)
        if (ground := terrain(state.map, tile)) != (grid.DOOR if self.opens else grid.DOORWAY):
            raise Refusal(
                f"{self.tile} is {grid.NOUNS[ground]}, and not {'a closed' if self.opens else 'an open'} door."
            )
        if standing := occupant(state, self.tile):
            raise Refusal(f"{standing.name} is in the doorway.")
        if self.tile in state.blown:
            draft.forbid(f"The door at {self.tile} has been blown open for good.")
        if self.who:
            self._by_hand(draft)
        dice.close_all(draft)
        for name, who in draft.combatants.items():
            # One who is dead, or not here yet, does not keep it open.
            if who.at == self.tile:
                draft.change(name, at="")
        blown = tuple(name for name in state.blown if name != self.tile)
        draft.set(map=grid.painted(state.map, {tile: grid.DOORWAY if self.opens else grid.DOOR}), blown=blown)
        draft.announce(DoorUsed(self.who, self.tile, self.opens))

    def _by_hand(self, draft: Draft) -> None:
        who = draft[self.who]
        order.require_able(draft, who.name, "use a door")
        if not who.at or grid.distance(tile_of(who.at), tile_of(self.tile)) != 1:
            draft.forbid(f"{who.name} is not next to the door at {self.tile}.")
        if draft.state.turn.door:
            draft.forbid(f"{who.name} has opened or closed a door in this turn already.")
        draft.set(turn=replace(draft.state.turn, door=True))


def room(corner: Tile, opposite: Tile) -> dict[Tile, str]:
    """Walls around the rectangle, and a floor inside."""
    xs, ys = (corner[0], opposite[0]), (corner[1], opposite[1])
    return {(x, y): WALL if x in xs or y in ys else INDOORS for x, y in rectangle(corner, opposite)}


def straight(start: Tile, end: Tile, ground: str) -> dict[Tile, str]:
    return dict.fromkeys([start, *sight.line(start, end), end], ground)


def fill(rows: Rows, start: Tile, ground: str) -> dict[Tile, str]:
    """All the tiles of its terrain that hang together with it, side by side."""
    found, queue = {start: ground}, deque([start])
    while queue:
        x, y = queue.popleft()
        for tile in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            is_on_the_map = 0 <= tile[0] < len(rows[0]) and 0 <= tile[1] < len(rows)
            if is_on_the_map and tile not in found and terrain(rows, tile) == terrain(rows, start):
                found[tile] = ground
                queue.append(tile)
    return found


def copy(rows: Rows, corner: Tile, opposite: Tile, to: Tile) -> dict[Tile, str]:
    """With its top left at `to`. What would lie off the map is left out."""
    left, top = min(corner[0], opposite[0]), min(corner[1], opposite[1])
    moved = {(to[0] + x - left, to[1] + y - top): rows[y][x] for x, y in rectangle(corner, opposite)}
    return {(x, y): ground for (x, y), ground in moved.items() if x < len(rows[0]) and y < len(rows)}
