"""Dice and their symbols on screen.

A die has its shape and its colour. Those that help are solid and those that hinder are hollow, so colour is never the
only sign. With `--ascii`, each becomes the letter that adds it.
"""

from itertools import groupby

from rules.genesys.dice import pools
from rules.genesys.dice.faces import POINTS, SYMBOLS
from rules.genesys.dice.pools import Part
from tracker.ui.kit.lines import Line, Span

_DICE = {"y": "⬢", "g": "◆", "b": "■", "r": "⬡", "p": "◇", "k": "□", "w": "◯"}
_SYMBOLS = {"s": "✶", "a": "⋀", "t": "⊛", "f": "⨯", "h": "⋁", "d": "⊗", "l": "○", "n": "●"}
_INKS = {"y": "yellow", "g": "green", "b": "blue", "r": "red", "p": "purple", "k": "black", "w": "white"}
_INKS |= dict.fromkeys("sat", "good") | dict.fromkeys("fhd", "bad")
_SIGNS = {"+": "", "-": "−", "^": "↑", "~": "↓", "<": "−", "_": "−"}


def chips(pool: str) -> Line:
    """Draw dice and symbols, each given by its letter."""
    runs = ((letter, len(list(run))) for letter, run in groupby(pool))
    return [Span((_DICE | _SYMBOLS).get(each, each) * count, f"bold {_INKS.get(each, '')}") for each, count in runs]


def dice_keys() -> Line:
    """Show each die beside the key that adds it."""
    return [span for die in "ygbrpk" for span in (Span(die, "key", die), *chips(die), Span(" "))]


def change_chips(changes: str) -> Line:
    line: Line = []
    for change in changes.split():
        sign, dice = (_SIGNS[change[0]], change[1:]) if pools.shown(change) == change else ("no ", change[-1])
        line += [Span(sign, "bold"), *chips(dice)]
    return line


def explained(parts: list[Part]) -> list[Line]:
    """Return each part of a pool, with its source."""
    return [[*change_chips(part.change), Span(f" {part.source}", "muted")] for part in parts if len(part.change) > 1]


def in_words(symbols: str) -> str:
    return ", ".join(
        f"{symbols.count(letter)} {name}" for letter, name in (SYMBOLS | POINTS).items() if letter in symbols
    )
