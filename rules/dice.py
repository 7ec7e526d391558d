"""Where dice come from, and plain numbered dice."""

import re
from collections.abc import Callable
from random import Random

from rules import limits
from rules.names import whole

Throw = Callable[[Random], str]


class Dice:
    """A source of rolls. `kind` tells a check from a d100, for sources that give back recorded results."""

    def __init__(self, seed: int | str | None = None) -> None:
        self.random = Random(seed)

    def roll(self, kind: str, throw: Throw) -> str:
        return throw(self.random)


def roll_plain(text: str, random: Random) -> str | None:
    """Roll `d100` or `2d10+3`, and spell out the sum. None if the text is not dice of that sort."""
    squeezed = text.lower().replace(" ", "").replace("d%", "d100")
    if not re.fullmatch(r"[0-9]*d[0-9]+([+-]([0-9]*d)?[0-9]+)*", squeezed):
        return None
    numbers: list[int] = []
    for sign, count, die, size in re.findall(r"([+-]?)(?:([0-9]*)(d))?([0-9]+)", squeezed):
        if die:
            sides = whole(size, "a die's sides", 2, 1000)
            rolled = [random.randint(1, sides) for _ in range(whole(count or "1", "a count of dice", 1, limits.DICE))]
        else:
            rolled = [whole(size, "a bonus")]
        numbers += [-number if sign == "-" else number for number in rolled]
    terms = " + ".join(map(str, numbers)).replace("+ -", "- ")
    return f"{terms} = {sum(numbers)}" if len(numbers) > 1 else terms
