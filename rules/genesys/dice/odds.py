"""Exact odds of a pool, by multiplying polynomials that are packed into one integer."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from rules.genesys.dice.faces import FACES, FACES_FOR_THE_ODDS, SUPER_DIE, Result, cancel
from rules.genesys.dice.pools import Part, for_the_odds

Counts = dict[tuple[int, int], int]


def ways(pool: str) -> int:
    return prod(len(FACES_FOR_THE_ODDS[die]) for die in pool)


def count_outcomes(pool: str, without: str = "") -> Counts:
    """In how many ways each (net success, net advantage) comes up, leaving out the faces in `without`.

    Each cell of the table is a fixed-width field of a big integer, so that adding a die is a few shifts and sums.
    """
    size = (ways(pool).bit_length() + 7) // 8
    # Bad dice are counted up from their worst face, so that no shift is negative.
    lowest = -2 * sum(die in "rpk" for die in pool)
    side = 2 * (len(pool) + pool.count(SUPER_DIE)) + 1
    packed = 1
    for die in pool:
        lift = 2 if die in "rpk" else 0
        faces = Counter(cancel(face)[:2] for face in FACES_FOR_THE_ODDS[die] if not set(face) & set(without))
        packed = sum(n * packed << 8 * size * ((s + lift) * side + a + lift) for (s, a), n in faces.items())
    cells = packed.to_bytes(side * side * size, "little")
    found = ((cell, int.from_bytes(cells[cell * size : (cell + 1) * size], "little")) for cell in range(side * side))
    return {(cell // side + lowest, cell % side + lowest): count for cell, count in found if count}


_outcomes = lru_cache(maxsize=128)(count_outcomes)


@lru_cache(maxsize=64)
def distribution(pool: str, automatic: str = "") -> dict[Result, int]:
    """The ways to each result. Triumph and despair are 1 for "at least one"."""
    bonus, force_ways, pool = cancel(automatic), ways("w" * pool.count("w")), pool.replace("w", "")
    anything, no_triumph = _outcomes(pool), _outcomes(pool, "t" if "y" in pool.lower() else "")
    no_despair = _outcomes(pool, "d" if "r" in pool else "")
    neither = _outcomes(pool, ("t" if "y" in pool.lower() else "") + ("d" if "r" in pool else ""))
    found: Counter[Result] = Counter()
    for key, total in anything.items():
        plain = neither.get(key, 0)
        triumph, despair = no_despair.get(key, 0) - plain, no_triumph.get(key, 0) - plain
        for t, d, count in ((0, 0, plain), (1, 0, triumph), (0, 1, despair), (1, 1, total - plain - triumph - despair)):
            if count:
                t, d = min(1, t + bonus.triumph), min(1, d + bonus.despair)
                found[Result(key[0] + bonus.success, key[1] + bonus.advantage, t, d)] += count * force_ways
    return found


def can_show(pool: str, result: Result) -> bool:
    if result.triumph > pool.count("y") or result.despair > pool.count("r"):
        return False
    return result._replace(triumph=min(1, result.triumph), despair=min(1, result.despair)) in distribution(pool)


class Odds(NamedTuple):
    success: Fraction
    triumph: Fraction
    despair: Fraction
    successes: dict[int, Fraction]
    advantages: dict[int, Fraction]


def odds(pool: str, automatic: str = "") -> Odds:
    total, results = ways(pool), distribution(pool, automatic)
    successes: Counter[int] = Counter()
    advantages: Counter[int] = Counter()
    for result, count in results.items():
        successes[result.success] += count
        advantages[result.advantage] += count
    return Odds(
        Fraction(sum(count for net, count in successes.items() if net > 0), total),
        Fraction(sum(count for result, count in results.items() if result.triumph), total),
        Fraction(sum(count for result, count in results.items() if result.despair), total),
        {net: Fraction(successes[net], total) for net in sorted(successes)},
        {net: Fraction(advantages[net], total) for net in sorted(advantages)},
    )


def odds_of(parts: Sequence[Part]) -> Odds:
    return odds(*for_the_odds(parts))


@lru_cache(maxsize=32)
def force_points(dice: int) -> dict[tuple[int, int], Fraction]:
    """The chance of each (light, dark) from so many Force dice."""
    found = {(0, 0): Fraction(1)}
    for _ in range(dice):
        more: dict[tuple[int, int], Fraction] = {}
        for (light, dark), chance in found.items():
            for face in FACES["w"]:
                points = light + face.count("l"), dark + face.count("n")
                more[points] = more.get(points, Fraction(0)) + chance / len(FACES["w"])
        found = more
    return found


def could_lie_there(pool: str, symbols: str) -> bool:
    """Whether a pool can show what was typed."""
    light, dark, dice = symbols.count("l"), symbols.count("n"), pool.count("w")
    # Each die shows one or two points of one side.
    fits = -(-light // 2) - (-dark // 2) <= dice <= light + dark
    return fits and can_show(pool, cancel(symbols))
