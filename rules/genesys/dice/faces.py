"""The six narrative dice and the Force die. A pool is a string of their letters, in the order ygbrpkw."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from rules.core.names import counted, listed

NAMES = {
    "y": "proficiency",
    "g": "ability",
    "b": "boost",
    "r": "challenge",
    "p": "difficulty",
    "k": "setback",
    "w": "force",
}
SYMBOLS = {"s": "success", "a": "advantage", "t": "triumph", "f": "failure", "h": "threat", "d": "despair"}
# What a Force die shows. Nothing cancels these.
POINTS = {"l": "light", "n": "dark"}
FACES = {
    "y": ("-", "s", "s", "ss", "ss", "a", "sa", "sa", "sa", "aa", "aa", "t"),
    "g": ("-", "s", "s", "ss", "a", "a", "sa", "aa"),
    "b": ("-", "-", "s", "sa", "aa", "a"),
    "r": ("-", "f", "f", "ff", "ff", "h", "h", "fh", "fh", "hh", "hh", "d"),
    "p": ("-", "f", "ff", "h", "h", "h", "hh", "fh"),
    "k": ("-", "-", "f", "f", "h", "h"),
    "w": ("n", "n", "n", "n", "n", "n", "nn", "l", "l", "ll", "ll", "ll"),
}


class Result(NamedTuple):
    """A roll after cancelling. Success and advantage are net, so they may be negative."""

    success: int
    advantage: int
    triumph: int
    despair: int

    def __str__(self) -> str:
        parts = [counted(self.success, "success", "successes")] if self.success > 0 else ["failure"]
        if self.success < 0:
            parts = [counted(-self.success, "failure")]
        if self.advantage:
            parts.append(f"{abs(self.advantage)} {'advantage' if self.advantage > 0 else 'threat'}")
        parts += [counted(n, name) for n, name in ((self.triumph, "triumph"), (self.despair, "despair")) if n]
        return ", ".join(parts)


_result = lru_cache(maxsize=4096)(Result)


def cancel(symbols: str) -> Result:
    count = symbols.count
    triumph, despair = count("t"), count("d")
    return _result(count("s") + triumph - count("f") - despair, count("a") - count("h"), triumph, despair)


@lru_cache(maxsize=1024)
def _dice_of(pool: str) -> list[tuple[tuple[str, ...], int]]:
    return [(FACES[die], len(FACES[die])) for die in pool]


def throw(pool: str, random: Random) -> str:
    """The face of each die, with spaces between."""
    draw = random.random
    return " ".join([faces[int(draw() * sides)] for faces, sides in _dice_of(pool)]) or "-"


def throw_super(pool: str, random: Random) -> str:
    """With one more proficiency die for each triumph, which can show one again."""
    shown = [throw(pool, random)]
    while triumphs := shown[-1].count("t"):
        shown.append(throw("y" * triumphs, random))
    return " ".join(shown)


def _with_the_dice_it_adds(depth: int) -> tuple[str, ...]:
    """Return equally likely results of a proficiency die whose triumph adds another, up to so many times over."""
    if not depth:
        return FACES["y"]
    added = _with_the_dice_it_adds(depth - 1)
    return tuple(face + more if face == "t" else face for face in FACES["y"] for more in added)


# The odds follow a chain of triumphs for two added dice. A longer one comes once in 1,728 throws of a die.
SUPER_DIE = "Y"
FACES_FOR_THE_ODDS = FACES | {SUPER_DIE: _with_the_dice_it_adds(2)}
_MEAN = {die: sum(cancel(face).success for face in faces) / len(faces) for die, faces in FACES.items()}


def mean_successes(pool: str) -> float:
    return round(sum(_MEAN[die] for die in pool), 4)


@lru_cache(maxsize=256)
def symbols_in_words(symbols: str) -> str:
    return listed(
        [f"{symbols.count(letter)} {name}" for letter, name in (SYMBOLS | POINTS).items() if letter in symbols], "and"
    )


def result_in_words(symbols: str, pool: str = "") -> str:
    """After cancelling, with the Force points. Force dice alone neither succeed nor fail."""
    points = [f"{symbols.count(letter)} {name}" for letter, name in POINTS.items() if letter in symbols]
    return ", ".join(points if points and set(pool) == {"w"} else [str(cancel(symbols)), *points])
