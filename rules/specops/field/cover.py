"""What shields a soldier, and from which side."""

from functools import lru_cache

from rules.specops.field.grid import FULL, HALF, SOLID, Rows, Tile, name_of, terrain, tile_of
from rules.specops.model import Cover, House, Soldier, State

SMOKE_SPREAD = _BEFORE, _AFTER = 2, 3
IN_SMOKE = "in smoke"


def in_smoke(state: State, tile: Tile) -> bool:
    centres = (tile_of(smoke.at) for smoke in state.smoke)
    return any(-_BEFORE <= tile[0] - x <= _AFTER and -_BEFORE <= tile[1] - y <= _AFTER for x, y in centres)


@lru_cache(maxsize=32768)
def sides_covered(rows: Rows, tile: Tile, corners: bool = False) -> dict[Tile, str]:
    """The cover to the north, east, south and west, by direction. With `corners`, a wall is full cover."""
    found = {}
    for way in ((0, -1), (1, 0), (0, 1), (-1, 0)):
        x, y = tile[0] + way[0], tile[1] + way[1]
        ground = terrain(rows, (x, y))
        if ground in (HALF, FULL):
            found[way] = ground
        elif corners and ground in SOLID and 0 <= x < len(rows[0]) and 0 <= y < len(rows):
            found[way] = FULL
    return found


def cover_at(state: State, tile: Tile, threat: Tile) -> Cover:
    """Of two equal tiles, the one that faces the threat more squarely takes the fire."""
    beside = sides_covered(state.map, tile, state.house.corners)
    facing = [
        (ground == FULL, toward, way)
        for way, ground in beside.items()
        if (toward := way[0] * (threat[0] - tile[0]) + way[1] * (threat[1] - tile[1])) > 0
    ]
    smoky = bool(state.smoke) and in_smoke(state, tile)
    if facing:
        full, _, way = max(facing)
        if not (smoky and full and not state.house.full_cover_stars):
            return Cover("full" if full else "half", name_of((tile[0] + way[0], tile[1] + way[1])))
    return Cover("smoke") if smoky else Cover(flanked=bool(beside) or state.house.flank_open)


def cover_from(state: State, target: Soldier, threat: str) -> Cover:
    """Against whatever comes from a tile. Off the map, it is what the GM last said."""
    if target.at and threat:
        return cover_at(state, tile_of(target.at), tile_of(threat))
    return Cover("smoke" if target.cover == "none" and target.effect(IN_SMOKE) else target.cover)


def stars_stopped(cover: Cover, house: House) -> int:
    return {"none": 0, "full": house.full_cover_stars}.get(cover.kind, 1)


def in_words(cover: Cover) -> str:
    return "flanked" if cover.flanked else {"none": "no cover", "smoke": "smoke"}.get(cover.kind, f"{cover.kind} cover")
