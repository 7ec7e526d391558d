"""Plain numbered dice, such as `d100` and `2d10+3`."""

import re
from functools import partial
from random import Random

from rules.core import limits
from rules.core.draft import Command, Draft
from rules.core.facts import DieRolled
from rules.core.names import whole
from rules.core.refusal import Refusal


def _squeezed(text: str) -> str:
    return text.lower().replace(" ", "").replace("d%", "d100")


def is_plain(text: str) -> bool:
    return len(text) < 200 and bool(re.fullmatch(r"[0-9]*d[0-9]+([+-]([0-9]*d)?[0-9]+)*", _squeezed(text)))


def roll_plain(text: str, random: Random) -> str:
    """Roll the dice, and spell out the sum."""
    if not is_plain(text):
        raise Refusal(f'"{text[:30]}" is not a roll. Type d100 or 2d10+3.')
    numbers: list[int] = []
    for sign, count, die, size in re.findall(r"([+-]?)(?:([0-9]*)(d))?([0-9]+)", _squeezed(text)):
        if die:
            sides = whole(size, "a die's sides", 2, 1000)
            rolled = [random.randint(1, sides) for _ in range(whole(count or "1", "a count of dice", 1, limits.DICE))]
        else:
            rolled = [whole(size, "a bonus")]
        numbers += [-number if sign == "-" else number for number in rolled]
    terms = " + ".join(map(str, numbers)).replace("+ -", "- ")
    return f"{terms} = {sum(numbers)}" if len(numbers) > 1 else terms


class PlainRoll(Command, frozen=True):
    dice: str
    result: str | None = None

    def resolve(self, draft: Draft) -> None:
        kind, typed = _squeezed(self.dice), self.result is not None
        if self.result is None:
            result = draft.dice.roll(kind, partial(roll_plain, self.dice))
        else:
            result = str(whole(self.result, "the total", -limits.NUMBER, 99_999))
        draft.announce(DieRolled(purpose="loose", thing=kind, kind=kind, result=result, typed=typed))
