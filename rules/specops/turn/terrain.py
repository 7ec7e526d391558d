"""The GM's hand on the map: laying it, painting it, and placing soldiers."""

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.state import Who
from rules.specops.field import grid
from rules.specops.field.grid import FLOOR, Rows, Tile, terrain, tile_of
from rules.specops.field.paths import require_room
from rules.specops.model import Draft
from rules.specops.turn import dice


class Placed(Fact, frozen=True):
    SAYS = "{who} is placed at {tile}"
    who: Who
    tile: str


class MapLaid(Fact, frozen=True):
    SAYS = "The map is {width} x {height}"
    width: int
    height: int


class Painted(Fact, frozen=True):
    corners: tuple[str, ...]
    ground: str

    def words(self) -> str:
        return f"{' to '.join(self.corners)} is now {grid.NOUNS[self.ground]}"


class Place(Command, frozen=True):
    """The GM's hand: no move is used, and no shot is drawn."""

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
        smoke=tuple(smoke for smoke in state.smoke if fits(smoke.at)),
        charges=tuple(charge for charge in state.charges if not charge.at or fits(charge.at)),
        dash=state.dash if state.dash and (not state.dash.to or fits(state.dash.to)) else None,
    )
    dice.close_all(draft)


class SetMap(Command, frozen=True):
    rows: Rows

    def resolve(self, draft: Draft) -> None:
        _lay(draft, self.rows)
        draft.announce(MapLaid(len(self.rows[0]), len(self.rows)))


class Paint(Command, frozen=True):
    corner: Tile
    opposite: Tile
    ground: str

    def resolve(self, draft: Draft) -> None:
        _lay(
            draft, grid.painted(draft.state.map, dict.fromkeys(grid.rectangle(self.corner, self.opposite), self.ground))
        )
        corners = dict.fromkeys(map(grid.name_of, (self.corner, self.opposite)))
        draft.announce(Painted(tuple(corners), self.ground))
