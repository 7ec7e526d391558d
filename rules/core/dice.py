"""Where dice come from."""

from collections.abc import Callable
from random import Random

Throw = Callable[[Random], str]


class Dice:
    """A source of rolls. `kind` tells a check from a d100, for sources that give back recorded results."""

    def __init__(self, seed: int | str | None = None) -> None:
        self.random = Random(seed)

    def roll(self, kind: str, throw: Throw) -> str:
        return throw(self.random)
