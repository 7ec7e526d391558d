"""The joint odds of a pool by icepool, from faces that are written out here apart from the engine's."""

from collections import Counter
from fractions import Fraction
from typing import Any

import icepool

_FACES = {
    "y": "- s s ss ss a sa sa sa aa aa t",
    "g": "- s s ss a a sa aa",
    "b": "- - s sa aa a",
    "r": "- f f ff ff h h fh fh hh hh d",
    "p": "- f ff h h h hh fh",
    "k": "- - f f h h",
}


def _vector(face: str) -> Any:
    count = face.count
    success = count("s") + count("t") - count("f") - count("d")
    return icepool.Vector((success, count("a") - count("h"), count("t"), count("d")))


def icepool_outcomes(pool: str) -> dict[tuple[int, ...], Fraction]:
    """The chance of each (successes, advantage, any triumph, any despair)."""
    first, *others = (icepool.Die(list(map(_vector, _FACES[die].split()))) for die in pool)
    total: Any = first
    for die in others:
        total += die
    found: Counter[tuple[int, ...]] = Counter()
    for (success, advantage, triumph, despair), ways in total.items():
        found[success, advantage, min(1, triumph), min(1, despair)] += ways
    return {result: Fraction(ways, total.denominator()) for result, ways in found.items()}
