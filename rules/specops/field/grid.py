"""The map: tiles, their names, and the map as plain text."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise

from rules.core import limits
from rules.core.refusal import Refusal

Tile = tuple[int, int]
Rows = tuple[str, ...]
OUTDOORS, INDOORS, HALF, FULL, WALL, DOOR, DOORWAY = ".,hF#+-"
UNSEEN = " "
TERRAIN = {
    "outdoors": OUTDOORS,
    "indoors": INDOORS,
    "half": HALF,
    "full": FULL,
    "wall": WALL,
    "door": DOOR,
    "doorway": DOORWAY,
}
FLOOR = OUTDOORS + INDOORS + DOORWAY
# What stops sight, a throw and a blast.
SOLID = WALL + DOOR
NOUNS = {
    OUTDOORS: "outdoors",
    INDOORS: "indoors",
    HALF: "half cover",
    FULL: "full cover",
    WALL: "a wall",
    DOOR: "a closed door",
    DOORWAY: "an open door",
}


def column_name(x: int) -> str:
    return (chr(64 + x // 26) if x >= 26 else "") + chr(65 + x % 26)


def name_of(tile: Tile) -> str:
    return f"{column_name(tile[0])}{tile[1] + 1}"


def is_tile(text: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z]{1,2}[1-9][0-9]{0,2}", text))


@lru_cache(maxsize=16384)
def tile_of(name: str) -> Tile:
    if not is_tile(name):
        raise Refusal(f'"{name[:20]}" is not a tile. A tile is a column and a row, such as C4.')
    letters = name.upper().rstrip("0123456789")
    x = ord(letters[-1]) - 65 + (26 * (ord(letters[0]) - 64) if len(letters) > 1 else 0)
    return x, int(name[len(letters) :]) - 1


def holds(rows: Rows, tile: Tile) -> bool:
    return 0 <= tile[1] < len(rows) and 0 <= tile[0] < len(rows[0])


def terrain(rows: Rows, tile: Tile) -> str:
    """Beyond the edge there is wall."""
    x, y = tile
    return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else WALL


def on_map(rows: Rows, name: str) -> Tile:
    if not rows:
        raise Refusal("This fight has no map. `map FILE` gives it one.")
    x, y = tile_of(name)
    if not holds(rows, (x, y)):
        raise Refusal(
            f"{name.upper()} is off the map, which runs from A1 to {name_of((len(rows[0]) - 1, len(rows) - 1))}."
        )
    return x, y


def distance(one: Tile, other: Tile) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def rectangle(corner: Tile, opposite: Tile) -> Iterator[Tile]:
    (left, right), (top, bottom) = sorted((corner[0], opposite[0])), sorted((corner[1], opposite[1]))
    return ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))


def around(rows: Rows, centre: Tile, before: int, after: int) -> Iterator[Tile]:
    """Those that are on the map, which the centre need not be."""
    columns = range(max(0, centre[0] - before), min(len(rows[0]), centre[0] + after + 1))
    return ((x, y) for y in range(max(0, centre[1] - before), min(len(rows), centre[1] + after + 1)) for x in columns)


def painted(rows: Rows, tiles: Mapping[Tile, str]) -> Rows:
    changed = {y: list(rows[y]) for _, y in tiles}
    for (x, y), letter in tiles.items():
        changed[y][x] = letter
    return tuple("".join(changed[y]) if y in changed else row for y, row in enumerate(rows))


def floor_under(rows: Rows, tile: Tile) -> str:
    """What is left where cover is destroyed: the floor that most of its neighbours have."""
    near = [terrain(rows, other) for other in around(rows, tile, 1, 1)]
    return INDOORS if near.count(INDOORS) > near.count(OUTDOORS) else OUTDOORS


def is_indoors(rows: Rows, tile: Tile) -> bool:
    """A doorway is, if a room is next to it."""
    ground = terrain(rows, tile)
    if ground == DOORWAY:
        return any(terrain(rows, other) == INDOORS for other in around(rows, tile, 1, 1))
    return ground == INDOORS


def _require_size(width: int, height: int) -> None:
    if not (1 <= width <= limits.MAP_SIDE and 1 <= height <= limits.MAP_SIDE):
        raise Refusal(f"A map has 1 to {limits.MAP_SIDE} tiles each way; this one is {width} x {height}.")


def resized(rows: Rows, width: int, height: int) -> Rows:
    _require_size(width, height)
    return tuple((rows[y] if y < len(rows) else "")[:width].ljust(width, OUTDOORS) for y in range(height))


def _lines_of(text: str) -> list[str]:
    return [line.rstrip() for line in re.split(r"\r\n|\r|\n", text.lstrip("\ufeff"))]


def blank_rows(text: str) -> list[int]:
    """The numbers of the empty lines that are rows: those between others, unless the whole map is double-spaced."""
    filled = [number for number, line in enumerate(_lines_of(text), 1) if line]
    if len(filled) > 2 and all(later - earlier == 2 for earlier, later in pairwise(filled)):
        return []
    return [number for earlier, later in pairwise(filled) for number in range(earlier + 1, later)]


def read_map(text: str) -> Rows:
    """Short and empty rows are filled with open ground."""
    lines, blank = _lines_of(text), set(blank_rows(text))
    rows = tuple(line.replace("H", HALF).replace("f", FULL) for n, line in enumerate(lines, 1) if line or n in blank)
    _require_size(max(map(len, rows), default=0), len(rows))
    for number, line in enumerate(lines, 1):
        if found := re.search("[^.,hHfF#+-]", line):
            raise Refusal(
                f"The map has {found[0]!r} at line {number}, column {found.start() + 1}. "
                "Use . outdoors, a comma indoors, h half cover, F full cover, # wall, + door and - open door."
            )
    return resized(rows, max(map(len, rows)), len(rows))


def write_map(rows: Rows) -> str:
    return "".join(f"{row}\n" for row in rows)
