"""The shapes that a map is drawn with, each as the terrain of its tiles."""

from collections import deque

from rules.specops.field import sight
from rules.specops.field.grid import INDOORS, WALL, Rows, Tile, rectangle, terrain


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
