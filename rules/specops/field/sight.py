"""Lines of sight, from the centre of one tile to the centre of another."""

from collections.abc import Iterator
from functools import lru_cache

from rules.specops.field.grid import DOOR, DOORWAY, FULL, SOLID, Rows, Tile, around, distance, terrain


def crossings(start: Tile, end: Tile) -> Iterator[tuple[Tile, ...]]:
    """The tiles that the line passes through, between its ends. Where it runs exactly through a corner, the two
    tiles that meet there come as a pair, and block it only together. So the line is the same from either end."""
    (x, y), wide, high = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    step_x, step_y = (1 if end[0] > x else -1), (1 if end[1] > y else -1)
    across = down = 0
    while (x, y) != end:
        lean = (1 + 2 * across) * high - (1 + 2 * down) * wide
        if not lean:
            yield (x + step_x, y), (x, y + step_y)
        if lean <= 0:
            x, across = x + step_x, across + 1
        if lean >= 0:
            y, down = y + step_y, down + 1
        if (x, y) != end:
            yield ((x, y),)


def line(start: Tile, end: Tile) -> list[Tile]:
    return [tiles[0] for tiles in crossings(start, end) if len(tiles) == 1]


def is_clear(rows: Rows, one: Tile, other: Tile) -> bool:
    def blocks(tile: Tile) -> bool:
        ground = rows[tile[1]][tile[0]]
        return ground in SOLID or (ground == FULL and distance(tile, one) > 1 and distance(tile, other) > 1)

    return not any(all(map(blocks, tiles)) for tiles in crossings(one, other))


@lru_cache(maxsize=65536)
def sees(rows: Rows, one: Tile, other: Tile) -> bool:
    return is_clear(rows, one, other)


def walled_off(rows: Rows, one: Tile, other: Tile) -> bool:
    return any(all(terrain(rows, tile) in SOLID for tile in tiles) for tiles in crossings(one, other))


@lru_cache(maxsize=4096)
def blast_area(rows: Rows, centre: Tile, radius: int) -> list[Tile]:
    near = around(rows, centre, radius, radius)
    return [tile for tile in near if terrain(rows, tile) not in SOLID and not walled_off(rows, centre, tile)]


def doors_in_a_blast(rows: Rows, centre: Tile, radius: int) -> list[Tile]:
    near = around(rows, centre, radius, radius)
    return [tile for tile in near if terrain(rows, tile) in DOOR + DOORWAY and not walled_off(rows, centre, tile)]
