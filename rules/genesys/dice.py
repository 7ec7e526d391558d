"""The six narrative dice. A pool is a string of their letters, in the order ygbrpk."""

import re
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from rules import limits
from rules.names import closest, counted
from rules.refusal import Refusal

NAMES = {"y": "proficiency", "g": "ability", "b": "boost", "r": "challenge", "p": "difficulty", "k": "setback"}
SYMBOLS = {"s": "success", "a": "advantage", "t": "triumph", "f": "failure", "h": "threat", "d": "despair"}
FACES = {
    "y": ("-", "s", "s", "ss", "ss", "a", "sa", "sa", "sa", "aa", "aa", "t"),
    "g": ("-", "s", "s", "ss", "a", "a", "sa", "aa"),
    "b": ("-", "-", "s", "sa", "aa", "a"),
    "r": ("-", "f", "f", "ff", "ff", "h", "h", "fh", "fh", "hh", "hh", "d"),
    "p": ("-", "f", "ff", "h", "h", "h", "hh", "fh"),
    "k": ("-", "-", "f", "f", "h", "h"),
}
_COLOURS = {"yellow": "y", "green": "g", "blue": "b", "red": "r", "purple": "p", "black": "k"}
_WORDS = {name: letter for letter, name in NAMES.items()} | _COLOURS
_FOUNDRY = str.maketrans("pabcds", "ygbrpk")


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


def cancel(symbols: str) -> Result:
    count = symbols.count
    triumph, despair = count("t"), count("d")
    return Result(count("s") + triumph - count("f") - despair, count("a") - count("h"), triumph, despair)


def throw(pool: str, random: Random) -> str:
    """The face of each die, with spaces between."""
    draw = random.random
    return " ".join([(faces := FACES[die])[int(draw() * len(faces))] for die in pool]) or "-"


_MEAN = {die: sum(cancel(face).success for face in faces) / len(faces) for die, faces in FACES.items()}


def mean_successes(pool: str) -> float:
    return round(sum(_MEAN[die] for die in pool), 4)


def _spelled_out(text: str) -> str:
    return "".join(letter * int(count or 1) for count, letter in re.findall(r"([0-9]*)([a-z])", text))


def read_symbols(text: str) -> str:
    """`ssah`, `2s1a` or `-`, as one letter for each symbol."""
    squeezed = text.lower().replace(" ", "").replace("_", "")
    if len(squeezed) > 200 or not re.fullmatch(r"(-|[0-9]{0,2}[satfhd])+", squeezed):
        raise Refusal(
            f'"{text[:20]}" is not a result. Type s success, a advantage, t triumph, f failure, h threat, d despair, '
            "as in ssah or 2s1a; - is nothing."
        )
    return _spelled_out(squeezed)


def _checked(counts: dict[str, int]) -> str:
    if (total := sum(counts.values())) > limits.DICE:
        raise Refusal(f"A pool holds at most {limits.DICE} dice; this one has {total}.")
    return "".join(die * counts[die] for die in NAMES)


def _our_letters(letters: str) -> str:
    """Foundry's P is proficiency and ours is difficulty, so the other letters must tell which is meant."""
    small = letters.lower()
    ours, foundry = set(small) & set("ygrk"), set(small) & set("acds")
    if foundry and "p" in letters:
        raise Refusal(
            f'"{letters}" can be read two ways: p is difficulty here (ygbrpk), but proficiency in Foundry (PABCDS). '
            f"For Foundry's reading, type it in capitals: {letters.upper()}."
        )
    if foundry and ours:
        raise Refusal(f'"{letters}" mixes our letters (ygbrpk) with those of Foundry (PABCDS). Use one set.')
    return small.translate(_FOUNDRY) if foundry or (not ours and "P" in letters and "p" not in letters) else small


def read_pool(text: str) -> str:
    """`yygpp`, `2y 1g 2p`, `2 ability 1 setback` or Foundry's `PAADD`."""
    if not re.fullmatch(r"([\s,+]*+[0-9]{0,6}\s*+[A-Za-z]++)+[\s,]*", text[:500]) or len(text) > 500:
        raise Refusal(f'"{text[:30]}" is not a pool. Type yygpp, 2y 1g 2p, or 2 ability 2 difficulty.')
    counts = dict.fromkeys(NAMES, 0)
    runs: list[tuple[int, str]] = []
    for count, word in re.findall(r"([0-9]*)\s*([A-Za-z]+)", text):
        small = word.lower()
        if die := _WORDS.get(small) or _WORDS.get(re.sub("ies$", "y", small)) or _WORDS.get(small.removesuffix("s")):
            counts[die] += int(count or 1)
        elif set(small) <= set("ygbrpkacds"):
            runs += [(int(count or 1) if not at else 1, letter) for at, letter in enumerate(word)]
        elif small not in ("die", "dice", "and"):
            near = closest(small, _WORDS)
            hint = f"Did you mean {near}?" if near else "The letters are y g b r p k."
            raise Refusal(f'"{word[:20]}" is not a die. {hint}')
    for (count, _), die in zip(runs, _our_letters("".join(letter for _, letter in runs)), strict=True):
        counts[die] += count
    return _checked(counts)


def skill_dice(rank: int, characteristic: int) -> str:
    upgraded = min(rank, characteristic)
    return "y" * upgraded + "g" * (max(rank, characteristic) - upgraded)


def read_changes(text: str) -> str:
    """Changes to a pool, tidied: `+bb` adds, `-k` removes, `+a` is an automatic symbol, `^g` and `^p` upgrade,
    `~g` and `~p` downgrade, and `<p` lowers the difficulty before any upgrade."""
    changes = []
    for change in re.findall(r"[-+^~<][^-+^~<\s,]*|[^-+^~<\s,]+", text.lower()):
        letters = {"+": "ygbrpksatfhd", "-": "ygbrpk", "^": "gp", "~": "gp", "<": "p"}.get(change[0])
        if not letters or not re.fullmatch(f"([0-9]{{0,2}}[{letters}]){{1,40}}", change[1:]):
            raise Refusal(
                f'"{change[:20]}" is not a change of dice. +b adds, -k removes, ^g and ^p upgrade, ~g and ~p downgrade.'
            )
        changes.append(change[0] + _spelled_out(change[1:]))
    return " ".join(changes)


def assemble(changes: Iterable[str]) -> tuple[str, str]:
    """The pool and its automatic symbols: add dice, upgrade, downgrade, remove."""
    return _assembled(" ".join(changes))


@lru_cache(maxsize=4096)
def _assembled(changes: str) -> tuple[str, str]:
    by_sign = dict.fromkeys("+<^~-", "")
    for change in changes.split():
        by_sign[change[0]] += _spelled_out(change[1:])
    counts = {die: by_sign["+"].count(die) for die in NAMES}
    counts["p"] = max(0, counts["p"] - len(by_sign["<"]))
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
    return _checked(counts), "".join(symbol for symbol in by_sign["+"] if symbol in SYMBOLS)
