"""Dice and results on screen. A die is its letter on its colour, so never its colour alone."""

from itertools import groupby

from rules.genesys.dice import pools
from rules.genesys.dice.faces import POINTS, SYMBOLS
from rules.genesys.dice.pools import Part
from tracker.ui.kit.lines import Line, Span

_CHIPS = {"y": "yellow", "g": "green", "b": "blue", "r": "red", "p": "purple", "k": "black", "w": "white"}
_SIGNS = {"+": "", "-": "−", "^": "↑", "~": "↓", "<": "−", "_": "−"}


def chips(pool: str) -> Line:
    runs = ((die, len(list(run))) for die, run in groupby(pool))
    return [Span(die * count, f"chip-{_CHIPS[die]}" if die in _CHIPS else "bold effect") for die, count in runs]


def change_chips(changes: str) -> Line:
    line: Line = []
    for change in changes.split():
        sign, dice = (_SIGNS[change[0]], change[1:]) if pools.shown(change) == change else ("no ", change[-1])
        line += [Span(sign, "bold"), *chips(dice)]
    return line


def explained(parts: list[Part]) -> list[Line]:
    """Each part of a pool, with its source."""
    return [[*change_chips(part.change), Span(f" {part.source}", "muted")] for part in parts if len(part.change) > 1]


def in_words(symbols: str) -> str:
    return ", ".join(
        f"{symbols.count(letter)} {name}" for letter, name in (SYMBOLS | POINTS).items() if letter in symbols
    )
