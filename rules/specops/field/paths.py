"""Where a soldier can go, and by which way."""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.specops.field import grid
from rules.specops.field.cover import cover_at
from rules.specops.field.grid import FLOOR, HALF, Rows, Tile, distance, terrain, tile_of
from rules.specops.model import Dash, Soldier, State

# Straight steps first, so that a path bends only where it must.
_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))


@lru_cache(maxsize=32768)
def _steps_from(rows: Rows, tile: Tile) -> tuple[Tile, ...]:
    x, y = tile
    return tuple(
        (x + dx, y + dy)
        for dx, dy in _WAYS
        if terrain(rows, (x + dx, y + dy)) in FLOOR + HALF
        and (not (dx and dy) or (terrain(rows, (x + dx, y)) in FLOOR and terrain(rows, (x, y + dy)) in FLOOR))
    )


@lru_cache(maxsize=256)
def flood(rows: Rows, start: Tile, most: int, barred: frozenset[Tile] = frozenset()) -> dict[Tile, tuple[int, Tile]]:
    """Every tile within so many steps: how many, and the tile before it."""
    found, queue = {start: (0, start)}, deque([start])
    while queue and (steps := found[tile := queue.popleft()][0]) < most:
        for other in _steps_from(rows, tile):
            if other not in found and other not in barred:
                found[other] = steps + 1, tile
                queue.append(other)
    return found


def flood_for(
    state: State, who: Soldier, most: int, barred: frozenset[Tile] = frozenset()
) -> dict[Tile, tuple[int, Tile]]:
    """Friends let one pass; enemies who are up do not."""
    enemies = frozenset(tile_of(c.at) for c in state.combatants.values() if c.at and c.side != who.side and c.fighting)
    return flood(state.map, tile_of(who.at), most, enemies | barred)


def occupant(state: State, tile: str) -> Soldier | None:
    return next((c for c in state.combatants.values() if c.at == tile and c.present), None)


def reach(state: State, who: Soldier, moves: int = 1) -> list[Tile]:
    """Where so many moves can end."""
    taken = {tile_of(c.at) for c in state.combatants.values() if c.at and c.present}
    near = flood_for(state, who, moves * state.house.move)
    return [tile for tile in near if tile not in taken and state.map[tile[1]][tile[0]] in FLOOR]


def _traced(near: dict[Tile, tuple[int, Tile]], to: Tile) -> list[Tile]:
    steps = []
    while to in near and near[to][0]:
        steps.append(to)
        to = near[to][1]
    return steps[::-1]


def path(state: State, who: Soldier, to: Tile, moves: int = 1) -> list[Tile]:
    """The steps to a tile in reach, or none."""
    return _traced(flood_for(state, who, moves * state.house.move), to)


def require_room(state: State, who: str, tile: str) -> None:
    ground = terrain(state.map, grid.on_map(state.map, tile))
    if ground not in FLOOR:
        raise Refusal(f"{tile} is {grid.NOUNS[ground]}, and nobody stands on that.")
    if (other := occupant(state, tile)) and other.name != who:
        raise Refusal(f"{other.name} is at {tile}.")


def arrived(state: State, soldier: Soldier, dash: Dash) -> Soldier:
    """The soldier at the end of a move, unless someone has taken that tile since."""
    others = (c for c in state.combatants.values() if c.name != soldier.name and c.present)
    if dash.to and (
        any(c.at == dash.to for c in others) or grid.terrain(state.map, grid.tile_of(dash.to)) not in grid.FLOOR
    ):
        return soldier
    return replace(soldier, at=dash.to, cover=dash.cover, cover_wear=0, suppressing="")


def beside(one: Soldier, other: Soldier) -> bool:
    return not (one.at and other.at) or distance(tile_of(one.at), tile_of(other.at)) <= 1


def sheltered_path(state: State, who: Soldier, to: Tile, threats: Sequence[Tile]) -> list[Tile]:
    """The steps to a tile in reach by a way that has cover from all these on every tile, or none."""

    def is_sheltered(tile: Tile) -> bool:
        on_floor = terrain(state.map, tile) in FLOOR
        return on_floor and all(cover_at(state, tile, threat).kind != "none" for threat in threats)

    in_reach = flood_for(state, who, state.house.move)
    exposed = frozenset(tile for tile in in_reach if not is_sheltered(tile))
    return _traced(flood_for(state, who, state.house.move, exposed), to)
