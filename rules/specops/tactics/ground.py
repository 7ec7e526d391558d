"""The map as sets of tiles, so that all the places in reach are weighed at once.

A set is an integer, laid out as in `field/view.py`: a byte for each tile, and a spare one at the end of each row.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.specops.field import grid
from rules.specops.field.cover import sides_covered
from rules.specops.field.grid import Rows, Tile
from rules.specops.field.view import seen_from
from rules.specops.model import CLOSE_RANGE

# What is known of each tile is a few sets of all tiles, so a large map cannot keep it for every one.
_MOST_TILES_KEPT = 3_000_000
_WAYS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_SAME_TO_THE_EYE = str.maketrans({grid.HALF: grid.OUTDOORS, grid.INDOORS: grid.OUTDOORS, grid.DOORWAY: grid.OUTDOORS})


class Around(NamedTuple):
    """What the other tiles are to someone who stands on one."""

    sees: int
    # Those that have cover from them; and those that have cover, but none from them.
    sheltered: int
    outflanked: int
    # Those from which they have no cover; and whether they have any, and so would be flanked from there.
    open_to: int
    has_cover: bool
    close: int


class Ground:
    def __init__(self, rows: Rows, corners: bool) -> None:
        self.rows, self.corners = rows, corners
        self.width, self.height = len(rows[0]), len(rows)
        self._down = 8 * (self.width + 1)
        self._text = "".join(f"{row}\n" for row in rows).encode()
        self._for_the_eye = tuple(row.translate(_SAME_TO_THE_EYE) for row in rows)
        self.floor, self.doors = self._of(grid.FLOOR), self._of(grid.DOOR)
        self.walls = self._of(grid.WALL)
        self.indoors = self._of(grid.INDOORS + grid.DOORWAY)
        self._half = self._of(grid.HALF)
        cover = self._half | self._of(grid.FULL + (grid.SOLID if corners else ""))
        self._cover_to = [self._shifted(cover, -x, -y) & self.floor for x, y in _WAYS]
        self._around: dict[Tile, Around] = {}
        self._boxes: dict[tuple[int, int, int, int], int] = {}

    def _of(self, letters: str) -> int:
        return int.from_bytes(self._text.translate(_picking(letters)), "little")

    def _shifted(self, tiles: int, x: int, y: int) -> int:
        by = 8 * x + self._down * y
        return tiles << by if by >= 0 else tiles >> -by

    def one(self, tile: Tile) -> int:
        return 255 << 8 * tile[0] + self._down * tile[1]

    def first(self, tiles: int) -> Tile:
        y, x = divmod(((tiles & -tiles).bit_length() - 1) // 8, self.width + 1)
        return x, y

    def box(self, left: int, top: int, right: int, bottom: int) -> int:
        key = max(0, left), max(0, top), min(self.width - 1, right), min(self.height - 1, bottom)
        if key not in self._boxes:
            left, top, right, bottom = key
            row = (bytes(left) + b"\xff" * (right - left + 1)).ljust(self.width + 1, b"\0")
            self._boxes[key] = int.from_bytes(row * (bottom - top + 1), "little") << self._down * top
        return self._boxes[key]

    def within(self, tile: Tile, tiles: int) -> int:
        return self.box(tile[0] - tiles, tile[1] - tiles, tile[0] + tiles, tile[1] + tiles)

    def beside(self, tiles: int) -> int:
        """Those that share a side with one of them."""
        return tiles << 8 | tiles >> 8 | tiles << self._down | tiles >> self._down

    def each(self, tiles: int) -> Iterator[Tile]:
        while tiles:
            yield (tile := self.first(tiles))
            tiles &= ~self.one(tile)

    def spreading(self, tiles: int) -> Iterator[int]:
        """They, then all within one step of them, and so on for as long as that grows. Doors do not stop it."""
        step, before = self.stepping(through_doors=True), None
        while tiles != before:
            yield tiles
            before, tiles = tiles, step(tiles)

    def joined_to(self, tiles: int) -> int:
        """All that can be walked to from them."""
        return max(self.spreading(tiles))

    def _beyond(self, tile: Tile, way: Tile) -> int:
        """All that lies further in one direction."""
        (x, y), (across, down) = tile, way
        left, top = x + 1 if across > 0 else 0, y + 1 if down > 0 else 0
        return self.box(left, top, x - 1 if across < 0 else self.width, y - 1 if down < 0 else self.height)

    def around(self, tile: Tile) -> Around:
        if tile not in self._around:
            if len(self._around) * len(self._text) > _MOST_TILES_KEPT:
                self._around, self._boxes = {}, {}
            sheltered = beside_cover = shielded = 0
            for (x, y), covered in zip(_WAYS, self._cover_to, strict=True):
                sheltered |= covered & self._beyond(tile, (-x, -y))
                beside_cover |= covered
            own = sides_covered(self.rows, tile, self.corners)
            for way in own:
                shielded |= self._beyond(tile, way)
            self._around[tile] = Around(
                sees=seen_from(self._for_the_eye, tile),
                sheltered=sheltered,
                outflanked=beside_cover & ~sheltered,
                open_to=self.floor & ~shielded,
                has_cover=bool(own),
                close=self.within(tile, CLOSE_RANGE),
            )
        return self._around[tile]

    def stepping(self, barred: int = 0, through_doors: bool = False) -> Callable[[int], int]:
        """The function that adds to a set every tile that is one step from it, as `paths.flood` steps."""
        floor, down = self.floor | (self.doors if through_doors else 0), self._down
        passable = (floor | self._half) & ~barred

        def step(tiles: int) -> int:
            east, west, south, north = tiles << 8, tiles >> 8, tiles << down, tiles >> down
            sideways, upright = (east | west) & floor, (south | north) & floor
            # A slanting step needs floor on both of the tiles that it passes between.
            slanting = 0
            if sideways and upright:
                east_on, west_on, south_on, north_on = east & floor, west & floor, south & floor, north & floor
                slanting = (east_on << down & south_on << 8) | (east_on >> down & north_on << 8)
                slanting |= (west_on << down & south_on >> 8) | (west_on >> down & north_on >> 8)
            return tiles | (east | west | south | north | slanting) & passable

        return step


@lru_cache(maxsize=8)
def _picking(letters: str) -> bytes:
    return bytes(255 if chr(code) in letters else 0 for code in range(256))


_small = lru_cache(maxsize=512)(Ground)
_large = lru_cache(maxsize=4)(Ground)


def ground_of(rows: Rows, corners: bool) -> Ground:
    """Every broken piece of cover makes a new map, so many are kept if they are small."""
    return (_small if len(rows) * len(rows[0]) <= 1000 else _large)(rows, corners)
