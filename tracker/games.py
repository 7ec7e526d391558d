"""The games that Roundkeeper runs."""

from functools import cache
from importlib import import_module

from rules.core.game import Game
from rules.core.names import pick

# Each is a folder in rules/ with `game.GAME`, one in tracker/ui/ with `GAME_UI`, and one in tracker/phones/.
GAMES = ("genesys", "specops")


@cache
def game_named(key: str) -> Game:
    game: Game = import_module(f"rules.{pick(key.replace(' ', ''), GAMES, 'game')}.game").GAME
    return game
