"""The colours behind each word of ink: for dark themes, for light ones, and for a terminal with 16 colours."""

from functools import lru_cache

from rich.style import Style

DARK, LIGHT, ANSI = range(3)
_INKS = {
    "muted": ("#9a9fa8", "#60646c", "dim"),
    "faint": ("#50555e", "#b4b8c0", "dim"),
    "key": ("bold #ffb454", "bold #a85400", "bold magenta"),
    "party": ("#6cb6ff", "#0b5cad", "cyan"),
    "foe": ("#ff9580", "#b3261e", "red"),
    "good": ("#7ec97e", "#1d7a32", "green"),
    "warn": ("#f0c85a", "#8a6400", "yellow"),
    "bad": ("#ff6b6b", "#c4161c", "red"),
    "effect": ("#d2a8ff", "#7030b0", "magenta"),
    "selected": ("on #26313f", "on #d5e2f2", ""),
    "changed": ("on #3d3520", "on #fbeeb8", "underline"),
    "field": ("on #2c313a", "on #ffffff", "underline"),
    "alarm": ("bold #ffffff on #c4161c", "bold #ffffff on #c4161c", "bold reverse red"),
    "chip-yellow": ("bold #000000 on #f5d442",) * 2 + ("black on bright_yellow",),
    "chip-green": ("bold #000000 on #62c462",) * 2 + ("black on green",),
    "chip-blue": ("bold #000000 on #8fd3f4",) * 2 + ("black on bright_cyan",),
    "chip-red": ("bold #ffffff on #d03030",) * 2 + ("bright_white on red",),
    "chip-purple": ("bold #ffffff on #8850c8",) * 2 + ("bright_white on magenta",),
    "chip-black": ("bold #ffffff on #484848", "bold #ffffff on #202020", "bright_white on bright_black"),
    "chip-white": ("bold #000000 on #f0f0f0", "bold #000000 on #d0d0d0", "black on bright_white"),
    "chip-party": ("bold #ffffff on #1f6fc4",) * 2 + ("bright_white on blue",),
    "light-gray": ("#d0d0d0 on #8c8c8c", "#8c8c8c on #d0d0d0", "white"),
    "dark-gray": ("#666666 on #3c3c3c", "#303030 on #666666", "bright_black"),
    "code": ("#000000 on #ffffff",) * 2 + ("black on bright_white",),
    "code-dark": ("#ffffff on #000000",) * 2 + ("bright_white on black",),
    "masonry": ("#9c7a56", "#6e4e2e", "yellow"),
    "floor": ("#80745e on #26221c", "#8a7a5c on #efe4cc", "yellow"),
    "haze": ("#b8c4d0 on #37424d", "#44505c on #c4ced8", "cyan"),
    "tint-good": ("#7ec97e on #1e3a28", "#1d7a32 on #c6e8cc", "green"),
    "tint-warn": ("#f0c85a on #54451a", "#6a4c00 on #f6dd8a", "bold yellow"),
    "tint-bad": ("#ff9580 on #5c2222", "#b3261e on #f6c4c0", "bold red"),
}


@lru_cache(maxsize=2048)
def style(ink: str, palette: int, base: Style) -> Style:
    """A word that is not listed here is one of Rich's, such as bold."""
    words = (_INKS[word][palette] if word in _INKS else word for word in ink.split())
    return Style.chain(base, *(Style.parse(word) for word in words if word))
