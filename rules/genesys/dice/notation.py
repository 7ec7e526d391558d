"""Pools, results and changes of dice as people type them."""

import re

from rules.core import limits
from rules.core.names import closest
from rules.core.refusal import Refusal
from rules.genesys.dice.faces import NAMES

_COLOURS = {"yellow": "y", "green": "g", "blue": "b", "red": "r", "purple": "p", "black": "k", "white": "w"}
_WORDS = {name: letter for letter, name in NAMES.items()} | _COLOURS
_FOUNDRY = str.maketrans("pabcdsf", "ygbrpkw")


def spelled_out(text: str) -> str:
    return "".join(letter * int(count or 1) for count, letter in re.findall(r"([0-9]*)([a-z])", text))


def read_symbols(text: str) -> str:
    """`ssah`, `2s1a` or `-`, as one letter for each symbol."""
    squeezed = text.lower().replace(" ", "").replace("_", "")
    if len(squeezed) > 200 or not re.fullmatch(r"(-|[0-9]{0,2}[satfhdln])+", squeezed):
        raise Refusal(
            f'"{text[:20]}" is not a result. Type s success, a advantage, t triumph, f failure, h threat, d despair, '
            "as in ssah or 2s1a; - is nothing. A Force die shows l light or n dark."
        )
    return spelled_out(squeezed)


def pool_of(counts: dict[str, int]) -> str:
    if (total := sum(counts.values())) > limits.DICE:
        raise Refusal(f"A pool holds at most {limits.DICE} dice; this one has {total}.")
    return "".join(die * counts[die] for die in NAMES)


def _our_letters(letters: str) -> str:
    """Foundry's P is proficiency and ours is difficulty, so the other letters must tell which is meant."""
    small = letters.lower()
    ours, foundry = set(small) & set("ygrkw"), set(small) & set("acdsf")
    if foundry and "p" in letters:
        raise Refusal(
            f'"{letters}" can be read two ways: p is difficulty here (ygbrpk), but proficiency in Foundry (PABCDS). '
            f"For Foundry's reading, type it in capitals: {letters.upper()}."
        )
    if foundry and ours:
        raise Refusal(f'"{letters}" mixes our letters (ygbrpk) with those of Foundry (PABCDS). Use one set.')
    return small.translate(_FOUNDRY) if foundry or (not ours and "P" in letters and "p" not in letters) else small


def read_pool(text: str) -> str:
    """`yygpp`, `2y 1g 2p`, `2 ability 1 setback`, Foundry's `PAADD`, or the `2eA 1eP` of Discord's dice bots."""
    if not re.fullmatch(r"([\s,+]*+[0-9]{0,6}\s*+[A-Za-z]++)+[\s,]*", text[:500]) or len(text) > 500:
        raise Refusal(f'"{text[:30]}" is not a pool. Type yygpp, 2y 1g 2p, or 2 ability 2 difficulty.')
    counts = dict.fromkeys(NAMES, 0)
    runs: list[tuple[int, str]] = []
    for count, word in re.findall(r"([0-9]*)\s*([A-Za-z]+)", text):
        small = word.lower()
        if die := _WORDS.get(small) or _WORDS.get(re.sub("ies$", "y", small)) or _WORDS.get(small.removesuffix("s")):
            counts[die] += int(count or 1)
        elif re.fullmatch("e[pabcdsf]", small):
            counts[small[1].translate(_FOUNDRY)] += int(count or 1)
        elif set(small) <= set("ygbrpkwacdsf"):
            runs += [(int(count or 1) if not at else 1, letter) for at, letter in enumerate(word)]
        elif small not in ("die", "dice", "and"):
            near = closest(small, _WORDS)
            hint = f"Did you mean {near}?" if near else "The letters are y g b r p k w."
            raise Refusal(f'"{word[:20]}" is not a die. {hint}')
    for (count, _), die in zip(runs, _our_letters("".join(letter for _, letter in runs)), strict=True):
        counts[die] += count
    return pool_of(counts)


def read_changes(text: str) -> str:
    """Changes to a pool, tidied: `+bb` adds, `-k` removes, `+a` is an automatic symbol, `^g` and `^p` upgrade,
    `~g` and `~p` downgrade, `<p` lowers the difficulty before any upgrade, and `_p` does so to no less than easy."""
    changes = []
    for change in re.findall(r"[-+^~<_][^-+^~<_\s,]*|[^-+^~<_\s,]+", text.lower()):
        letters = {"+": "ygbrpkwsatfhd", "-": "ygbrpkw", "^": "gp", "~": "gp", "<": "p", "_": "p"}.get(change[0])
        if not letters or not re.fullmatch(f"([0-9]{{0,2}}[{letters}]){{1,40}}", change[1:]):
            raise Refusal(
                f'"{change[:20]}" is not a change of dice. +b adds, -k removes, ^g and ^p upgrade, ~g and ~p downgrade.'
            )
        changes.append(change[0] + spelled_out(change[1:]))
    return " ".join(changes)
