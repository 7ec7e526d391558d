"""A temper steers the tactics of whoever has it. It changes no rule."""

from typing import Literal, NamedTuple

from rules.core.names import pick


class Temper(NamedTuple):
    # Whom they go for, where the choice is close.
    prefers: Literal["", "nearest", "weakest", "strongest"] = ""
    # What each of these is worth to them, against 1 for anyone else.
    close: float = 1
    far: float = 1
    helping: float = 1
    shelter: float = 1
    backs_off_when_hurt: bool = False


TEMPERS = {
    "": Temper(),
    "brute": Temper(prefers="nearest", close=2, far=0.3, helping=0.3, shelter=0),
    "marksman": Temper(prefers="weakest", far=3),
    "leader": Temper(prefers="strongest", helping=3),
    "coward": Temper(far=2, shelter=4, backs_off_when_hurt=True),
}
# For a form, and for a line.
TEMPER_CHOICES = ("none", *filter(None, TEMPERS))
TEMPER_HINT = "←→ It steers the suggested turn and the forecast."
# What the target whom a temper prefers is worth, against 1 for any other.
PREFERRED = 2.5


def temper_named(text: str) -> str:
    return pick(text or "none", TEMPER_CHOICES, "temper").removeprefix("none")
