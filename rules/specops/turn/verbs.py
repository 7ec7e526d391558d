"""The script words of the map, turns and moving."""

import re
from functools import partial

from rules.core import limits
from rules.core.draft import Command
from rules.core.refusal import Refusal
from rules.core.verbs import Verbs
from rules.specops.field import grid
from rules.specops.field.grid import Tile
from rules.specops.model import COVERS, Dash, Soldier, State, Words
from rules.specops.turn import movement, order, terrain

verb = Verbs[State, Soldier]()


def read_tile(words: Words, text: str | None = None) -> str:
    return grid.name_of(grid.on_map(words.state.map, words.text("tile") if text is None else text))


def read_extra(words: Words) -> int:
    return words.number("dice", -limits.DICE, limits.DICE) if re.match(r"[+-][0-9]", words.peek()) else 0


@verb('map FILE · map "ROW/ROW/..." · map 20x12', "Load a map, type one in, or set its size.")
def _map(words: Words) -> Command:
    text = words.rest()
    if not text:
        raise Refusal("The map is missing: a file, its rows with / between them, or a size such as 20x12.")
    if size := re.fullmatch(r"(?i)([0-9]{1,9}) ?x ?([0-9]{1,9})", text):
        return terrain.SetMap(grid.resized(words.state.map, int(size[1]), int(size[2])))
    is_rows = 4 * len(re.findall("[.,hF#/+-]", text)) >= 3 * len(text) and not re.search(
        r"[a-z]{2}\b", text.replace("h", ".")
    )
    text = text.replace("/", "\n") if is_rows else words.lookup.read(text)
    return terrain.SetMap(grid.read_map(text), tuple(grid.blank_rows(text)))


def _corners(words: Words) -> tuple[Tile, Tile]:
    corners = [grid.on_map(words.state.map, name) for name in words.text("tile").split(":", 1)]
    return corners[0], corners[-1]


def _ground(words: Words) -> str:
    return grid.TERRAIN[words.choice(grid.TERRAIN, "terrain")]


@verb("paint TILE[:TILE] outdoors|indoors|half|full|wall|door|doorway", "Change a tile or a rectangle, at any time.")
def _paint(words: Words) -> Command:
    corners, ground = _corners(words), _ground(words)
    return terrain.Paint(dict.fromkeys(grid.rectangle(*corners), ground), corners, ground)


@verb("room TILE:TILE", "Walls around a rectangle, and a floor inside.")
def _room(words: Words) -> Command:
    corners = _corners(words)
    return terrain.Paint(terrain.room(*corners), corners, "a room")


@verb("line TILE:TILE TERRAIN", "Paint a straight line.")
def _line(words: Words) -> Command:
    corners, ground = _corners(words), _ground(words)
    return terrain.Paint(terrain.straight(*corners, ground), corners, ground)


@verb("fill TILE TERRAIN", "Paint a tile, and all of its terrain that hangs together with it.")
def _fill(words: Words) -> Command:
    tile, ground = grid.tile_of(read_tile(words)), _ground(words)
    return terrain.Paint(terrain.fill(words.state.map, tile, ground), (tile,), ground)


@verb("copy TILE:TILE TILE", "Copy a rectangle, with its top left at the second tile.")
def _copy(words: Words) -> Command:
    tiles = terrain.copy(words.state.map, *_corners(words), grid.tile_of(read_tile(words)))
    return terrain.Paint(tiles, (min(tiles), max(tiles)), "a copy")


def _door(words: Words, opens: bool) -> Command:
    who = words.by() if words.state.active or "by" in words.options else ""
    return terrain.UseDoor(who, read_tile(words), opens)


verb.add("open TILE", "Open a neighbouring door. It is free, once a turn.", partial(_door, opens=True))
verb.add("close TILE", "Close one.", partial(_door, opens=False))


verb.add(
    "place WHO TILE",
    "Put someone on a tile. It is not a move.",
    lambda words: terrain.Place(words.who(), read_tile(words)),
)


verb.add(
    "init WHO [=N]",
    "With initiative=agility, roll or type a place.",
    lambda words: order.Initiative(words.who(), words.result()),
)
verb.add("start", "Begin round 1, with full magazines.", lambda words: order.Start())
verb.add("turn WHO", "Begin someone's turn.", lambda words: order.TakeTurn(words.who()))
verb.add(
    "next [side]",
    "End the turn; with `side`, all that its side has left in this round.",
    lambda words: order.NextSide() if words.take("side") else order.Next(),
)


@verb(
    "move TILE [stop] · move [cover=none|half|full]",
    "The turn's move. With `stop` it ends where a new enemy is sighted. Off the map, say what cover it ends in.",
)
def _move(words: Words) -> Command:
    who = words.by()
    if words.plain or words.state.combatants[who].at:
        return movement.Move(Dash(who, read_tile(words)), words.take("stop"))
    return movement.Move(Dash(who, cover=words.setting("cover", COVERS) or "none"))
