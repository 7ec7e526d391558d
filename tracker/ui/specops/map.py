"""The map pane. Only the tiles in view are ever looked at."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from rules.specops.field import fog, grid
from rules.specops.field.cover import SMOKE_SPREAD
from rules.specops.field.grid import Tile, tile_of
from tracker.ui.kit.lines import Line, Span, paragraph
from tracker.ui.kit.pane import Pane
from tracker.ui.specops import traces
from tracker.ui.specops.cards import token
from tracker.ui.specops.table import View

_GUTTER = 3
_MARGIN = 2
# Each terrain's glyph and ink, and whether the glyph fills the tile.
_TERRAIN = {
    grid.OUTDOORS: ("·", "faint", False),
    grid.INDOORS: (",", "floor", False),
    grid.HALF: ("▒", "light-gray", True),
    grid.FULL: ("▓", "dark-gray", True),
    grid.WALL: ("█", "masonry", True),
    grid.DOOR: ("╬", "warn", True),
    grid.DOORWAY: ("╌", "warn", True),
    grid.UNSEEN: (" ", "", True),
}
# The inks of the cursor, its marks and the soldiers, which stay as they are out of the squad's sight.
_NEVER_DIM = ("key", "tint", "chip", "italic", "alarm", "bold")
# The sizes that a tile may have, in cells.
_SIZES = ((4, 2), (3, 1), (2, 1))


@dataclass(frozen=True, eq=False)
class Overlay:
    """What a prompt draws over the map: a cursor, and a glyph and an ink for some tiles."""

    cursor: Tile | None = None
    marks: dict[Tile, tuple[str, str]] = field(default_factory=dict)


def _scrolled(first: int, focus: int, room: int, count: int) -> int:
    margin = min(_MARGIN, (room - 1) // 2)
    return max(0, min(max(first, focus + margin - room + 1), focus - margin, count - room))


class MapPane(Pane):
    title = "Map"

    def __init__(self, view: View) -> None:
        super().__init__("map", "framed")
        self.view = view
        self._left, self._tile, self._followed = 0, _SIZES[-1], (-1, -1)
        self._more = ""
        self._traced: tuple[Hashable, traces.Marks] = None, {}

    def stamp(self) -> Hashable:
        return self.view.moment, self.view.selected, self.view.overlay

    def subtitle(self) -> str:
        return self._more

    @property
    def _overlay(self) -> Overlay | None:
        return self.view.overlay if isinstance(self.view.overlay, Overlay) else None

    def _focus(self) -> Tile | None:
        view, overlay = self.view, self._overlay
        at = view.selected and view.state.combatants[view.selected].at
        return overlay.cursor if overlay and overlay.cursor else tile_of(at) if at else None

    def _things(self) -> dict[Tile, Span]:
        state = self.view.state
        smoke = {
            tile: Span("≈≈", "haze")
            for s in state.smoke
            for tile in grid.around(state.map, tile_of(s.at), *SMOKE_SPREAD)
        }
        found = {tile: span for tile, span in smoke.items() if grid.terrain(state.map, tile) in grid.FLOOR}
        found |= {
            tile_of(name): Span(f"▒{state.house.cover_hits - n}"[:2], "light-gray") for name, n in state.wear.items()
        }
        found |= {tile_of(charge.at): Span("C4", "alarm") for charge in state.charges if charge.at}
        found |= {tile_of(name): Span("▸", "party") for name in state.entry if not state.round}
        for who in sorted(state.combatants.values(), key=lambda who: (who.fighting, who.state != "dead")):
            if who.at:
                chosen = who.name == (
                    state.active if self.view.for_players else self.view.selected
                ) or self.view.changed(who.name)
                piece = token(self.view, who)
                found[tile_of(who.at)] = Span(piece.text, piece.ink + (" reverse" if chosen else ""))
        return found

    def _cell(self, tile: Tile, ground: str, thing: Span | None, overlay: Overlay, top_row: bool) -> tuple[str, str]:
        glyph, ink, fills = _TERRAIN[ground]
        wide, mark = self._tile[0], overlay.marks.get(tile)
        text = glyph * wide if fills else (glyph if top_row else "").center(wide)
        if thing:
            plain = thing.text[0] if thing.text[0] in "≈▒" else " "
            text, ink = (thing.text if top_row else "").center(wide, plain), thing.ink
        if mark and not (thing and thing.text[0] not in "≈▒"):
            text, ink = text if fills else (mark[0] if top_row else "").center(wide), mark[1]
        elif mark and mark[1] == "tint-bad":
            ink += " underline"
        if tile == overlay.cursor:
            return (text if thing or fills else "[" + " " * (wide - 2) + "]"), "key reverse"
        return text, ink

    def _changed_tiles(self) -> dict[Tile, tuple[str, str]]:
        view, now = self.view, self.view.state.map
        old = view.encounter.state_at(view.encounter.step - 1).map
        if not view.highlights or old == now or len(old) != len(now) or len(old[0]) != len(now[0]):
            return {}
        rows = ((y, a, b) for y, (a, b) in enumerate(zip(old, now, strict=True)) if a != b)
        return {(x, y): ("*", "tint-warn") for y, a, b in rows for x in range(len(a)) if a[x] != b[x]}

    def _traces(self) -> traces.Marks:
        if self._traced[0] != self.view.moment:
            self._traced = self.view.moment, {} if self.view.for_players else traces.of_the_last_turn(self.view)
        return self._traced[1]

    def _lit(self) -> Callable[[Tile], bool] | None:
        """Under fog, whether the squad sees a tile now."""
        state = self.view.state
        return fog.squads_view(state).holds if fog.is_foggy(state) and state.round else None

    def lines(self, width: int, height: int) -> list[Line]:
        rows = self.view.state.map
        if not rows:
            self._more = ""
            tip = self.view.tip("map", "draw or load one; without it, you state cover and range on each attack")
            return paragraph("This fight has no map." + tip, width, "muted")
        fits = (s for s in _SIZES if _GUTTER + s[0] * len(rows[0]) <= width and 1 + s[1] * len(rows) <= height)
        wide, high = self._tile = next(fits, _SIZES[-1])
        across, down = max(1, (width - _GUTTER) // wide), max(1, (height - 1) // high)
        if (focus := self._focus()) and focus != self._followed:
            self._left = _scrolled(self._left, focus[0], across, len(rows[0]))
            self.offset_rows, self._followed = _scrolled(self.offset_rows, focus[1], down, len(rows)), focus
        left = self._left = max(0, min(self._left, len(rows[0]) - across))
        top = self.offset_rows = max(0, min(self.offset_rows, len(rows) - down))
        columns = range(left, min(len(rows[0]), left + across))
        beyond = left, top, top + down < len(rows), columns.stop < len(rows[0])
        self._more = "".join(arrow for arrow, more in zip("←↑↓→", beyond, strict=True) if more)
        things, overlay = self._things(), self._overlay or Overlay(None, self._traces() | self._changed_tiles())
        lit = self._lit()
        # Two-letter names would run together on narrow tiles, so every other one is dimmer.
        names = (Span(grid.column_name(x).center(wide), "faint" if x >= 26 and x % 2 else "muted") for x in columns)
        lines = [[Span(" " * _GUTTER), *names]]
        for y in range(top, min(len(rows), top + down)):
            for part in range(high):
                cells = [self._cell((x, y), rows[y][x], things.get((x, y)), overlay, not part) for x in columns]
                if lit:
                    cells = [
                        (text, ink if lit((x, y)) or ink.startswith(_NEVER_DIM) else "faint dim")
                        for x, (text, ink) in zip(columns, cells, strict=True)
                    ]
                runs = (
                    Span("".join(text for text, _ in run), ink) for ink, run in groupby(cells, lambda cell: cell[1])
                )
                lines.append([Span(f"{'' if part else y + 1:>2}".ljust(_GUTTER), "muted"), *runs])
        return lines

    def click_at(self, x: int, y: int) -> Callable[[], object] | None:
        tile = self._left + (x - _GUTTER) // self._tile[0], self.offset_rows + (y - 1) // self._tile[1]
        rows = self.view.state.map
        if x < _GUTTER or y < 1 or tile[1] >= len(rows) or tile[0] >= len(rows[0]):
            return None
        there = [c for c in self.view.state.combatants.values() if c.at == grid.name_of(tile)]
        return partial(self.view.point, max(there, key=lambda c: c.fighting).name if there else tile)
