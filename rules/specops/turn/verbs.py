"""The script words of the map, turns and moving."""

import re

from rules.core import limits
from rules.core.draft import Command
from rules.core.refusal import Refusal
from rules.core.verbs import Verbs
from rules.specops.field import grid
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
    is_rows = 4 * len(re.findall("[.,hF#/]", text)) >= 3 * len(text) and not re.search(
        r"[a-z]{2}\b", text.replace("h", ".")
    )
    return terrain.SetMap(grid.read_map(text.replace("/", "\n") if is_rows else words.shelf.read(text)))


@verb("paint TILE[:TILE] outdoors|indoors|half|full|wall", "Change a tile or a rectangle, at any time.")
def _paint(words: Words) -> Command:
    corners = [grid.on_map(words.state.map, name) for name in words.text("tile").split(":", 1)]
    return terrain.Paint(corners[0], corners[-1], grid.TERRAIN[words.choice(grid.TERRAIN, "terrain")])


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
verb.add("next", "End the turn.", lambda words: order.Next())


@verb("move TILE · move [cover=none|half|full]", "The turn's move. Off the map, say what cover it ends in.")
def _move(words: Words) -> Command:
    who = words.by()
    if words.plain or words.state.combatants[who].at:
        return movement.Move(Dash(who, read_tile(words)))
    return movement.Move(Dash(who, cover=words.setting("cover", COVERS) or "none"))
