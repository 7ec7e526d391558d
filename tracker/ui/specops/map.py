"""The map pane. Only the tiles in view are ever looked at."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from rules.core.items import Item
from rules.core.names import counted, split_list
from rules.specops.combat.cover_fire import stars_to_destroy
from rules.specops.field import fog, grid
from rules.specops.field.cover import SMOKE_SPREAD, in_smoke
from rules.specops.field.grid import Tile, tile_of
from rules.specops.model import State
from tracker.ui.kit.lines import Line, Span, flow, paragraph
from tracker.ui.kit.pane import Pane
from tracker.ui.specops import traces
from tracker.ui.specops.cards import token
from tracker.ui.specops.table import View

_GUTTER = 3
_MARGIN = 2
_ROWS_FOR_A_LEGEND = 10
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
_SMOKE = Span("≈", "haze")
_LEGEND = {grid.HALF: "half", grid.FULL: "full cover", grid.WALL: "wall", grid.DOOR: "door"}
# The inks of the cursor, its marks and the soldiers, which stay as they are out of the squad's sight.
_NEVER_DIM = ("key", "tint", "chip", "italic", "alarm", "bold")
# The sizes that a tile may have, in cells.
_SIZES = ((4, 2), (3, 1), (2, 1))


@dataclass(frozen=True, eq=False)
class Overlay:
    """What a prompt draws over the map: a cursor, and a mark on some tiles."""

    cursor: Tile | None = None
    marks: traces.Marks = field(default_factory=dict)


def tile_in_words(state: State, tile: Tile) -> str:
    """Say what a tile is, and what that does."""
    ground, name = grid.terrain(state.map, tile), grid.name_of(tile)
    left = counted(stars_to_destroy(state, name), "more star")
    means = {
        grid.HALF: f"half cover, which stops a star of each shot and can take {left}",
        grid.FULL: "full cover, which only explosives can weaken",
        grid.WALL: "a wall, which blocks sight",
        grid.DOOR: "a closed door, which blocks sight",
        grid.INDOORS: "indoors, where a shot is Might",
    }.get(ground, grid.NOUNS[ground])
    return f"{means}, in smoke that counts as half cover" if ground in grid.FLOOR and in_smoke(state, tile) else means


def _scrolled(first: int, focus: int, room: int, count: int) -> int:
    margin = min(_MARGIN, (room - 1) // 2)
    return max(0, min(max(first, focus + margin - room + 1), focus - margin, count - room))


def picture_of(item: Item, width: int) -> list[Line]:
    """Draw a map of the shelf, with its enemies and its entry."""
    rows = item.options.get("rows", "").replace("/", "\n").split() or [""]
    wide = 2 if 2 * max(map(len, rows)) <= width else 1
    pieces = {name: Span("▸".ljust(wide), "party") for name in split_list(item.options.get("entry", ""))}
    pieces |= {
        name: Span("e".ljust(wide), "chip-foe") for name in re.findall(r"\bat=(\w+)", item.options.get("enemies", ""))
    }

    def cell(x: int, y: int) -> Span:
        glyph, ink, fills = _TERRAIN.get(rows[y][x], _TERRAIN[grid.OUTDOORS])
        return pieces.get(grid.name_of((x, y))) or Span(glyph * wide if fills else glyph.ljust(wide), ink)

    return [_in_runs([cell(x, y) for x in range(min(len(row), width))]) for y, row in enumerate(rows)]


def _in_runs(cells: list[Span]) -> Line:
    return [Span("".join(cell.text for cell in run), ink) for ink, run in groupby(cells, lambda cell: cell.ink)]


class MapPane(Pane):
    title = "Map"

    def __init__(self, view: View) -> None:
        super().__init__()
        self.view = view
        self._left, self._tile, self._followed = 0, _SIZES[-1], (-1, -1)
        self._more = ""
        self._traced: tuple[Hashable, traces.Marks] = None, {}

    def stamp(self) -> Hashable:
        return self.view.moment, self.view.selected, self.view.overlay

    def remark(self) -> Line:
        return [Span(f"more {self._more}")] if self._more else []

    def width_wanted(self) -> int:
        rows = self.view.state.map
        return _GUTTER + 3 * len(rows[0]) if rows else 0

    def rows_wanted(self, width: int) -> int:
        """Return the lines of the whole map at its smallest, with the names of its columns and its legend."""
        return len(self.view.state.map) + 2 if self.view.state.map else 3

    @property
    def _overlay(self) -> Overlay | None:
        return self.view.overlay if isinstance(self.view.overlay, Overlay) else None

    def _focus(self) -> Tile | None:
        view, overlay = self.view, self._overlay
        at = view.selected and view.state.combatants[view.selected].at
        return overlay.cursor if overlay and overlay.cursor else tile_of(at) if at else None

    def _ground_cover(self) -> dict[Tile, Span]:
        """Return what lies on a tile and takes one cell of it, so that a mark still has room beside it."""
        state = self.view.state
        clouds = (tile for each in state.smoke for tile in grid.around(state.map, tile_of(each.at), *SMOKE_SPREAD))
        found = {tile: _SMOKE for tile in clouds if grid.terrain(state.map, tile) in grid.FLOOR}
        return found | {tile_of(name): Span("▸", "party") for name in state.entry if not state.round}

    def _pieces(self) -> dict[Tile, Span]:
        state = self.view.state
        found = {tile_of(name): Span(f"▒{stars_to_destroy(state, name)}"[:2], "light-gray") for name in state.wear}
        found |= {tile_of(charge.at): Span("C4", "alarm") for charge in state.charges if charge.at}
        pointed_at = state.active if self.view.for_players else self.view.selected
        for who in sorted(state.combatants.values(), key=lambda who: (who.fighting, who.state != "dead")):
            if who.at:
                piece, is_chosen = token(self.view, who), who.name == pointed_at or self.view.changed(who.name)
                found[tile_of(who.at)] = Span(piece.text, piece.ink + (" reverse" if is_chosen else ""))
        return found

    def _cell(self, ground: str, lying: Span | None, piece: Span | None, mark: traces.Mark | None) -> Span:
        """A mark takes the cell beside the floor's glyph. Cover, walls and soldiers only take its tint."""
        glyph, ink, fills = _TERRAIN[ground]
        wide, tint = self._tile[0], f" {mark.tint}" if mark else ""
        if piece:
            return Span(
                piece.text.center(wide, "▒" if piece.text[0] == "▒" else " "),
                piece.ink + (" underline" if mark is traces.BLAST else ""),
            )
        if fills:
            return Span(glyph * wide, ink + tint)
        if lying:
            glyph, ink = lying.text, lying.ink
        beside_it = mark.glyph if mark else glyph if lying is _SMOKE else " "
        return Span((glyph + beside_it).center(wide), f"{mark.ink}{tint}" if mark else ink)

    def _legend(self, marks: traces.Marks, width: int) -> Line:
        """It names the marks that are drawn, and then as much of the terrain as fits."""
        state = self.view.state
        parts = [[Span(mark.glyph, mark.ink), Span(f" {mark.name}", "muted")] for mark in dict.fromkeys(marks.values())]
        parts += [[_SMOKE, Span(" smoke", "muted")]] if state.smoke else []
        for ground, name in _LEGEND.items():
            if any(ground in row for row in state.map):
                parts.append([Span(*_TERRAIN[ground][:2]), Span(f" {name}", "muted")])
        return next(iter(flow(parts, width)), [])

    def _changed_tiles(self) -> traces.Marks:
        view, now = self.view, self.view.state.map
        old = view.encounter.state_at(view.encounter.step - 1).map
        if not view.highlights or old == now or len(old) != len(now) or len(old[0]) != len(now[0]):
            return {}
        rows = ((y, a, b) for y, (a, b) in enumerate(zip(old, now, strict=True)) if a != b)
        return {(x, y): traces.CHANGED for y, a, b in rows for x in range(len(a)) if a[x] != b[x]}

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
        fits = (s for s in _SIZES if _GUTTER + s[0] * len(rows[0]) <= width and 2 + s[1] * len(rows) <= height)
        wide, high = self._tile = next(fits, _SIZES[-1])
        has_a_legend = height > min(len(rows) + 1, _ROWS_FOR_A_LEGEND)
        across, down = max(1, (width - _GUTTER) // wide), max(1, (height - 1 - has_a_legend) // high)
        if (focus := self._focus()) and focus != self._followed:
            self._left = _scrolled(self._left, focus[0], across, len(rows[0]))
            self.offset_rows, self._followed = _scrolled(self.offset_rows, focus[1], down, len(rows)), focus
        left = self._left = max(0, min(self._left, len(rows[0]) - across))
        top = self.offset_rows = max(0, min(self.offset_rows, len(rows) - down))
        columns = range(left, min(len(rows[0]), left + across))
        beyond = left, top, top + down < len(rows), columns.stop < len(rows[0])
        self._more = "".join(arrow for arrow, more in zip("←↑↓→", beyond, strict=True) if more)
        lying, pieces = self._ground_cover(), self._pieces()
        overlay = self._overlay or Overlay(None, self._traces() | self._changed_tiles())
        lit = self._lit()
        # Two-letter names would run together on narrow tiles, so every other one is dimmer.
        names = (Span(grid.column_name(x).center(wide), "faint" if x >= 26 and x % 2 else "muted") for x in columns)
        lines = [[Span(" " * _GUTTER), *names]]
        for y in range(top, min(len(rows), top + down)):
            cells = [
                self._cell(rows[y][x], lying.get((x, y)), pieces.get((x, y)), overlay.marks.get((x, y)))
                for x in columns
            ]
            for at, x in enumerate(columns):
                if (x, y) == overlay.cursor:
                    is_bare = rows[y][x] in grid.FLOOR and (x, y) not in pieces and (x, y) not in lying
                    cells[at] = Span("[" + " " * (wide - 2) + "]" if is_bare else cells[at].text, "key reverse")
                elif lit and not lit((x, y)) and not any(word in cells[at].ink for word in _NEVER_DIM):
                    cells[at] = Span(cells[at].text, "faint dim")
            lines.append([Span(f"{y + 1:>2}".ljust(_GUTTER), "muted"), *_in_runs(cells)])
            below = [
                each if _TERRAIN[rows[y][x]][2] else Span(" " * wide, each.ink)
                for x, each in zip(columns, cells, strict=True)
            ]
            lines += [[Span(" " * _GUTTER), *_in_runs(below)]] * (high - 1)
        return [*lines, self._legend(overlay.marks, width)] if has_a_legend else lines

    def click_at(self, x: int, y: int) -> Callable[[], object] | None:
        tile = self._left + (x - _GUTTER) // self._tile[0], self.offset_rows + (y - 1) // self._tile[1]
        rows = self.view.state.map
        if x < _GUTTER or y < 1 or tile[1] >= len(rows) or tile[0] >= len(rows[0]):
            return None
        there = [c for c in self.view.state.combatants.values() if c.at == grid.name_of(tile)]
        if there:
            return partial(self.view.point, max(there, key=lambda c: c.fighting).name)
        return partial(self._point_at_a_tile, tile)

    def _point_at_a_tile(self, tile: Tile) -> None:
        self.view.point(tile)
        self.view.explain(f"{grid.name_of(tile)}: {tile_in_words(self.view.state, tile)}.")
