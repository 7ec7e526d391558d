"""The games that Roundkeeper runs."""

from functools import cache
from importlib import import_module

from rules.game import AnyGame
from rules.names import pick

# Each is a folder in rules/ with `game.GAME`, and a folder in tracker/ui/ with `LOOK`.
GAMES = ("genesys", "specops")


@cache
def game_named(key: str) -> AnyGame:
    game: AnyGame = import_module(f"rules.{pick(key.replace(' ', ''), GAMES, 'game')}.game").GAME
    return game
