"""The colours behind each word of ink. They come from the theme, and each keeps its meaning on every screen.

party is the party, and foe its enemies. key is something to press. good and bad are results, and warn needs a look.
effect is a state that lasts. The dice keep their own colours, whatever the theme.
"""

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

THEMES = (
    Theme(
        "roundkeeper-dark",
        primary="#6cb6ff",
        secondary="#c9a7ff",
        accent="#ffb454",
        warning="#e9c46a",
        error="#ff7b6b",
        success="#7ec97e",
        foreground="#dcdfe4",
        background="#14171c",
        panel="#20252d",
    ),
    Theme(
        "roundkeeper-light",
        primary="#0b5cad",
        secondary="#7030b0",
        accent="#a85400",
        warning="#806000",
        error="#b3261e",
        success="#1d7a32",
        foreground="#23262b",
        background="#faf7f0",
        panel="#e9e3d5",
        dark=False,
    ),
)
# For a terminal with 16 colours.
_ANSI = {
    **{"muted": "dim", "faint": "dim", "key": "bold magenta", "party": "cyan", "foe": "red", "good": "green"},
    **{"warn": "yellow", "bad": "bold red", "effect": "magenta", "selected": "", "changed": "underline"},
    **{"field": "underline", "panel": "", "alarm": "bold reverse red", "edge": "magenta"},
    **{"yellow": "bright_yellow", "green": "green", "blue": "bright_cyan", "red": "red", "purple": "magenta"},
    **{"black": "", "white": "bold", "chip-party": "bright_white on blue", "chip-foe": "bright_white on red"},
    **{"light-gray": "white", "dark-gray": "bright_black", "masonry": "yellow", "floor": "yellow", "haze": "cyan"},
    **{"code": "black on bright_white", "code-dark": "bright_white on black"},
    **{"tint-good": "green underline", "tint-warn": "yellow underline", "tint-bad": "red underline"},
}
# On a dark ground, and on a light one.
_DICE = {
    "yellow": ("#f5d442", "#a88400"),
    "green": ("#62c462", "#1d7a32"),
    "blue": ("#8fd3f4", "#1683b8"),
    "red": ("#f25555", "#c4161c"),
    "purple": ("#b07cf0", "#7030b0"),
}
# Text must differ from the ground by this much in brightness, which goes from 0 to 1.
_LEAST_CONTRAST = 0.42


def _readable(colour: Color, paper: Color) -> Color:
    toward = Color(0, 0, 0) if paper.brightness > 0.5 else Color(255, 255, 255)
    steps = (colour.blend(toward, tenths / 10) for tenths in range(10))
    return next((each for each in steps if abs(each.brightness - paper.brightness) >= _LEAST_CONTRAST), toward)


def _inks_of(theme: Theme) -> dict[str, str]:
    colours = theme.to_color_system().generate()
    paper, text = Color.parse(colours["background"]), Color.parse(colours["foreground"])
    roles = {"party": "primary", "foe": "error", "bad": "error", "good": "success", "warn": "warning"}
    roles |= {"effect": "secondary", "edge": "accent"}
    plain = {ink: _readable(Color.parse(colours[role]), paper) for ink, role in roles.items()}

    def toward(colour: Color, share: float) -> str:
        return paper.blend(colour, share).hex

    return {
        **{ink: colour.hex for ink, colour in plain.items()},
        **{ink: shades[not theme.dark] for ink, shades in _DICE.items()},
        **{f"tint-{ink}": f"on {toward(plain[ink], 0.27)}" for ink in ("good", "warn", "bad")},
        **{f"chip-{ink}": f"bold {paper.hex} on {plain[ink].hex}" for ink in ("party", "foe")},
        "": f"{text.hex} on {paper.hex}",
        "key": f"bold {plain['edge'].hex}",
        "muted": toward(text, 0.68),
        "faint": toward(text, 0.3),
        "black": toward(text, 0.68),
        "white": f"bold {text.hex}",
        "panel": f"on {Color.parse(colours['panel']).hex6}",
        "selected": f"on {toward(plain['party'], 0.17)}",
        "changed": f"on {toward(plain['warn'], 0.17)}",
        "field": f"on {toward(text, 0.12)}",
        "alarm": f"bold {paper.hex} on {plain['bad'].hex}",
        "light-gray": toward(text, 0.8),
        "dark-gray": toward(text, 0.55),
        "masonry": paper.blend(plain["warn"].blend(text, 0.4), 0.55).hex,
        "floor": f"{toward(text, 0.35)} on {toward(plain['warn'], 0.07)}",
        "haze": toward(text, 0.8),
        "code": "#000000 on #ffffff",
        "code-dark": "#ffffff on #000000",
    }


class Palette:
    def __init__(self, theme: Theme) -> None:
        self._inks = _ANSI if theme.ansi else _inks_of(theme)
        self._styles: dict[str, Style] = {}

    def style(self, ink: str) -> Style:
        """A word that is not listed here is one of Rich's, such as bold."""
        if ink not in self._styles:
            words = [self._inks.get(word, word) for word in ("", *ink.split())]
            self._styles[ink] = Style.chain(Style(), *(Style.parse(word) for word in words if word))
        return self._styles[ink]


_PALETTES: dict[str, Palette] = {}


def palette_of(theme: Theme) -> Palette:
    if theme.name not in _PALETTES:
        _PALETTES[theme.name] = Palette(theme)
    return _PALETTES[theme.name]
