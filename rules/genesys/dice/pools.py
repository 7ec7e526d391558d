"""Putting a pool together out of parts, each of which names its source."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from rules.core import limits
from rules.genesys.dice.faces import NAMES, SUPER_DIE, SYMBOLS
from rules.genesys.dice.notation import pool_of, spelled_out


class Part(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    change: str
    source: str
    # Whether these are the dice of a super-characteristic, with which each triumph adds a proficiency die.
    is_super: bool = False


def skill_dice(rank: int, characteristic: int) -> str:
    upgraded = min(rank, characteristic)
    return "y" * upgraded + "g" * (max(rank, characteristic) - upgraded)


def assemble(parts: Iterable[Part]) -> tuple[str, str]:
    """The pool and its automatic symbols: add dice, upgrade, downgrade, remove."""
    return _assembled(" ".join([part.change for part in parts]))


def for_the_odds(parts: Sequence[Part]) -> tuple[str, str]:
    """Assemble a pool in which the proficiency dice of a super-characteristic stand for all that they can add."""
    pool, automatic = assemble(parts)
    for part in parts:
        if part.is_super:
            return pool.replace("y", SUPER_DIE), automatic
    return pool, automatic


def repeated(changes: str, times: int) -> str:
    """`+b ^p` twice is `+bb ^pp`."""
    return " ".join([change[0] + change[1:] * times for change in changes.split()])


def opposing(dice: str) -> str:
    """Someone's own dice as the difficulty of a check against them."""
    return dice.translate(str.maketrans("yg", "rp"))


@lru_cache(maxsize=4096)
def _assembled(changes: str) -> tuple[str, str]:
    by_sign = dict.fromkeys("+<_^~-", "")
    for change in changes.split():
        by_sign[change[0]] += spelled_out(change[1:])
    counts = {die: by_sign["+"].count(die) for die in NAMES}
    counts["p"] = max(0, counts["p"] - len(by_sign["<"]))
    counts["p"] -= max(0, min(len(by_sign["_"]), counts["p"], counts["p"] + counts["r"] - 1))
    better = {"g": "y", "p": "r"}
    for die in by_sign["^"]:
        if counts[die]:
            counts[die] -= 1
            counts[better[die]] += 1
        else:
            counts[die] += 1
    for die in by_sign["~"]:
        if counts[better[die]]:
            counts[better[die]] -= 1
            counts[die] += 1
    for die in by_sign["-"]:
        counts[die] = max(0, counts[die] - 1)
    return pool_of(counts), "".join(symbol for symbol in by_sign["+"] if symbol in SYMBOLS)


def shown(changes: str) -> str:
    """Changes as they are read out. Removing as many dice as a pool can hold means all of them."""
    return re.sub(rf"-{limits.DICE}([a-z])|-([a-z])\2{{{limits.DICE - 1},}}", r"no \1\2", changes)
