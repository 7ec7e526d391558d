"""Text to scroll through, such as a stat block or a list of keys."""

import sys
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from tracker.ui.kit.lines import Line, fit, key_hint, width_of, with_scrollbar, wrap
from tracker.ui.kit.menu import MenuItem
from tracker.ui.kit.prompt import Keys, Prompt, moved


class Reader(Prompt):
    def __init__(self, title: str, draw: Callable[[int], list[Line]], choices: Sequence[MenuItem] = ()) -> None:
        self.title, self._draw, self._entries = title, draw, choices
        self._top = self._last = self._page = 0

    def offer(self, choices: Sequence[MenuItem]) -> None:
        self._entries = choices

    def show_the_end(self) -> None:
        self._top = sys.maxsize

    def lines(self, width: int, height: int) -> list[Line]:
        # The last columns are kept for the scrollbar.
        lines = self._draw(width - 2)
        self._last, self._page = max(0, len(lines) - height), height
        self._top = min(self._top, self._last)
        return with_scrollbar(lines[self._top : self._top + height], width, self._top, len(lines))

    def hints(self) -> Keys:
        own = [(choice.key, f"{choice.label} {choice.note}".strip()) for choice in self._entries]
        return [*own, *([("↑↓", "scroll")] if self._last else [])]

    def press(self, key: str) -> bool:
        chosen = next((choice for choice in self._entries if choice.key == key), None)
        if (top := moved(self._top, "pagedown" if key == " " else key, self._last + 1, self._page - 1)) is not None:
            self._top = top
        elif chosen or key in ("enter", "q", "?"):
            self.close()
            if chosen:
                chosen.run()
        return top is not None or self.closed


def key_table(keys: Keys, width: int) -> list[Line]:
    """Return keys and what they do, in as many columns as fit."""
    hints = [[replace(span, click=None) for span in key_hint(key, label)] for key, label in keys]
    pad = max((width_of(hint[:1]) for hint in hints), default=0)
    cells = [[*fit(hint[:1], pad), *hint[1:]] for hint in hints]
    size = max(map(width_of, cells), default=0) + 3
    if size * 2 > width:
        return [line for cell in cells for line in wrap(cell, width, pad + 1)]
    rows = -(-len(cells) // (width // size))
    return [[span for cell in cells[y::rows] for span in fit(cell, size)] for y in range(rows)]


class KeyHelp(Reader):
    takes_question_mark = True

    def __init__(self, title: str, keys: Keys) -> None:
        super().__init__(title, partial(key_table, keys))
