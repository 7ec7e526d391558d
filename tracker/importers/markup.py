"""Other tools' markup as plain text. Dice and symbols are named in brackets: [boost], [2 advantage]."""

import html
import re
from itertools import groupby

from rules.core.names import one_line
from rules.genesys.dice.faces import NAMES, SYMBOLS
from rules.genesys.model.setting import STANDARD

_WORDS = {
    *NAMES.values(),
    *SYMBOLS.values(),
    *STANDARD.sheet.difficulties,
    "force",
    "lightside",
    "darkside",
    "forcepip",
}


def _named(name: str, count: int | str) -> str:
    return f"[{name}]" if str(count) in ("", "1") else f"[{count} {name}]"


def _tag(found: re.Match[str]) -> str:
    kind, parts = found[1], f"{found[2]}|".split("|")
    first, second = parts[:2]
    if kind == "dice":
        return _named(first.lower(), second)
    if kind == "symbols":
        return "".join(_named(SYMBOLS.get(letter, letter), len(list(run))) for letter, run in groupby(first.lower()))
    if kind == "difficulty":
        return " ".join(filter(None, [first.title(), second, second and "check"]))
    return second or first


def _colons(found: re.Match[str]) -> str:
    word = found[1].lower()
    return _named(word, len(found[0]) // (len(word) + 2)) if word.partition("-")[0] in _WORDS else found[0]


def plain(value: object) -> str:
    """Text, or lists and objects of it, as one line."""
    if isinstance(value, dict):
        parts = [value.get(key) for key in ("name", "title", "description", "entry", "entries", "items")]
        return ": ".join(filter(None, map(plain, parts)))
    if isinstance(value, list):
        return " ".join(filter(None, map(plain, value)))
    text = "" if value is None else str(value)[:20_000].replace("\xad", "")
    for _ in range(5):
        text = re.sub(r"\{@(\w+) ?([^{}]*)\}", _tag, text)
    text = re.sub(r":([A-Za-z-]{3,12}[0-9]?):(?::\1:)*", _colons, text)
    text = re.sub(r"@\w+\[[^\]]{0,200}\]\{([^}]*)\}", r"\1", text)
    text = re.sub(r"@(?:symbol|sym|dice)\[(\w{1,20})\]", r"[\1]", text)
    text = re.sub(r"(?i)</?(?:p|br|li|ul|ol|div|h[1-6]|tr|td|table|tbody|hr)\b[^<>]{0,500}>", " ", text)
    text = re.sub(r"(?i)</?(?:b|i|u|em|strong|span|a|img|font)\b[^<>]{0,500}>", "", text)
    return one_line(html.unescape(re.sub(r"\*\*([^*]{1,200})\*\*", r"\1", text)))
