"""Plain stand-ins for a terminal that is not UTF-8. Each is as wide as what it stands for."""

import locale
import os
import unicodedata
from functools import cache

_GROUPS = {
    "-": "─━═–—−÷╌▔▁",
    "|": "│┃║▏▕▎▊▌▐▍▋▉",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛╔╗╚╝•╬",
    "#": "█▇▆▅▄▀♥▬",
    "%": "▓",
    ":": "▒▃▂",
    ".": "░·…",
    ">": "▶►▸→›",
    "<": "◀◄←‹",
    "^": "▲↑△",
    "v": "▼↓▽✓",
    "=": "≡",
    "*": "★✦●♦",
    "o": "○☆∙",
    "x": "✗×✕†",
    "'": "‘’",
    '"': "“”",
    "~": "≈",
    # A die becomes the letter that adds it, and a symbol the letter that types it.
    **dict(zip("ygbrpkw", "⬢◆■⬡◇□◯", strict=True)),
    **dict(zip("satfhd", "✶⋀⊛⨯⋁⊗", strict=True)),
}
_PLAIN = {glyph: plain for plain, glyphs in _GROUPS.items() for glyph in glyphs}


@cache
def _stand_in(letter: str) -> str:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return ""
    if unicodedata.east_asian_width(letter) in "WF":
        return "??"
    bare = unicodedata.normalize("NFD", letter)[0]
    return _PLAIN.get(letter) or (bare if bare.isascii() else "?")


def in_ascii(text: str) -> str:
    return text if text.isascii() else "".join(letter if letter.isascii() else _stand_in(letter) for letter in text)


def locale_is_utf8() -> bool:
    """Python quietly turns the C locale into a UTF-8 one, so what the user set is asked first."""
    chosen = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG")
    if chosen == "C.UTF-8" and not os.environ.get("LC_ALL"):
        chosen = os.environ.get("LANG") or chosen
    return "utf" in (chosen or locale.getencoding()).lower() or os.name == "nt"


def stand_in_for(error: UnicodeError) -> tuple[str, int]:
    """An error handler for `codecs`."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return in_ascii(error.object[error.start : error.end]), error.end
