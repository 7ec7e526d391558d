"""All the tiles that can be seen from one, found at once by casting shadows. It agrees with `sight.sees` tile for tile.

A set of tiles is an integer with a byte for each, row after row, and a spare byte at the end of every row. So sets are
joined, and laid over a map, by a few operations on whole integers.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from rules.specops.field.grid import FULL, SOLID, Rows, Tile
from rules.specops.field.sight import is_clear

_IN = b"\xff"
_NEAR = 1e-9
_SOLID_RUNS = re.compile(f"[{re.escape(SOLID)}]+")
_FULL_RUNS = re.compile(f"{FULL}+")
# The slopes from one to the other, both included.
Beam = tuple[float, float]


class _Ground(NamedTuple):
    stride: int
    size: int
    columns: Rows
    # The map's own letters, and the set of all that one cannot see past.
    letters: int
    blocking: int


@lru_cache(maxsize=8)
def _ground(rows: Rows) -> _Ground:
    text = "".join(f"{row}\n" for row in rows).encode()
    blocking = text.translate(bytes(255 if chr(code) in SOLID + FULL else 0 for code in range(256)))
    columns = tuple(map("".join, zip(*rows, strict=True)))
    return _Ground(
        len(rows[0]) + 1, len(text), columns, int.from_bytes(text, "little"), int.from_bytes(blocking, "little")
    )


def _without(beams: list[Beam], shadows: Iterable[Beam]) -> list[Beam]:
    """A shadow does not include its edges."""
    for low, high in shadows:
        cut = []
        for start, end in beams:
            if end <= low or start >= high:
                cut.append((start, end))
                continue
            if start <= low:
                cut.append((start, low))
            if end >= high:
                cut.append((high, end))
        beams = cut
    return beams


def _shadows(runs: re.Pattern[str], line: str, first: int, last: int, centre: int, depth: int) -> list[Beam]:
    found = []
    for run in runs.finditer(line, max(0, first - 1), last + 2):
        left, right = 2 * (run.start() - centre) - 1, 2 * (run.end() - centre) - 1
        near, far = 2 * depth - 1, 2 * depth + 1
        found.append((left / (far if left > 0 else near), right / (near if right > 0 else far)))
    return found


def _cast(rows: Rows, origin: Tile, sideways: bool, step: int, seen: bytearray) -> None:
    """One quarter: the lines of tiles north or south of the origin, or with `sideways` west or east of it."""
    ground = _ground(rows)
    lines, (centre, at) = (ground.columns, origin[::-1]) if sideways else (rows, origin)
    across, along = (ground.stride, 1) if sideways else (1, ground.stride)
    beams: list[Beam] = [(-1.0, 1.0)]
    # Full cover hides nobody who is next to it, so its shadow begins a line later.
    waiting: list[Beam] = []
    for depth, number in enumerate(range(at + step, len(lines) if step > 0 else -1, step), 1):
        line, still_lit, covers = lines[number], [], []
        for low, high in beams:
            left, right = centre + low * depth, centre + high * depth
            first, last = max(0, ceil(left - _NEAR)), min(len(line) - 1, floor(right + _NEAR))
            if left > len(line) or right < -1:
                continue
            if first <= last:
                before = seen[number * along + first * across], seen[number * along + last * across]
                start = number * along + first * across
                seen[start : start + (last - first) * across + 1 : across] = _IN * (last - first + 1)
                # A line that grazes a corner is judged as any single one is.
                for place, edge, was in ((first, left, before[0]), (last, right, before[1])):
                    if abs(place - edge) < _NEAR and not was:
                        tile = (number, place) if sideways else (place, number)
                        seen[number * along + place * across] = 255 if is_clear(rows, origin, tile) else 0
            still_lit += _without([(low, high)], _shadows(_SOLID_RUNS, line, first, last, centre, depth))
            if depth > 1 and FULL in line:
                covers += _shadows(_FULL_RUNS, line, first, last, centre, depth)
        beams, waiting = _without(still_lit, waiting), covers
        if not beams:
            return


@lru_cache(maxsize=256)
def seen_from(rows: Rows, origin: Tile) -> int:
    ground = _ground(rows)
    seen = bytearray(ground.size)
    seen[origin[1] * ground.stride + origin[0]] = 255
    for sideways in (False, True):
        for step in (-1, 1):
            _cast(rows, origin, sideways, step, seen)
    return int.from_bytes(seen, "little")


def _with_their_neighbours(tiles: int, stride: int) -> int:
    tiles |= tiles << 8 | tiles >> 8
    return tiles | tiles << 8 * stride | tiles >> 8 * stride


class View(NamedTuple):
    """What is seen from several tiles: those on which someone could be seen, and the walls around them."""

    rows: Rows
    tiles: int
    flags: bytes

    def holds(self, tile: Tile) -> bool:
        x, y = tile
        return y < len(self.rows) and x < len(self.rows[0]) and bool(self.flags[y * (len(self.rows[0]) + 1) + x])

    def remembered(self, known: Rows) -> Rows:
        """The map as it is where it is in view, and as it was known elsewhere."""
        ground, width = _ground(self.rows), len(self.rows[0])
        lines = [*known, *[""] * len(self.rows)][: len(self.rows)]
        old = int.from_bytes("".join(f"{line[:width]:{width}}\n" for line in lines).encode(), "little")
        now = (ground.letters & self.tiles) | (old & ~self.tiles)
        return tuple(now.to_bytes(ground.size, "little").decode().splitlines())


@lru_cache(maxsize=16)
def view_from(rows: Rows, origins: frozenset[Tile]) -> View:
    ground, tiles = _ground(rows), 0
    for origin in origins:
        tiles |= seen_from(rows, origin)
    tiles |= _with_their_neighbours(tiles & ~ground.blocking, ground.stride) & ground.blocking
    return View(rows, tiles, tiles.to_bytes(ground.size, "little"))
