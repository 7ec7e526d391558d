"""Prompts: plain objects that draw lines and take keys. One may fill the strip, a dialog or a whole screen.

They do not wait for any widget, so keys that are typed ahead over a slow link always reach the right one.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tracker.ui.kit.lines import (
    Line,
    Span,
    clickable,
    cut_to,
    fit,
    flow,
    inked,
    key_hint,
    paragraph,
    width_of,
    window,
    wrap,
)
from tracker.ui.kit.textbox import TextBox

Keys = Sequence[tuple[str, str]]
# What a click points at: a combatant by name, or a tile.
Pointed = str | tuple[int, int]


class Prompt:
    title = ""
    # "small", "dialog" or "page", when it has a screen of its own.
    frame = "dialog"
    # What a game's own panes should show for it, such as a cursor on the map.
    overlay: object = None
    # What it is about, if it comes up by itself. Esc puts that away until it is asked for: see `Controller.put_away`.
    topics: tuple[str, ...] = ()
    # Whether a key that means nothing to it closes it, and then does what it would have done without it.
    gives_way = False
    # Whether ? is a key of its own, such as a letter of a text. Otherwise it lists the keys.
    takes_question_mark = False
    # Whether it shows a phone's request itself, and takes the keys that answer one.
    answers_phones = False
    # Keys that the list has, beside its hints.
    other_keys: Keys = ()
    closed = False
    # For a strip of dice: what goes on once they are rolled.
    then: Callable[[], object] = staticmethod(lambda: None)

    @property
    def declared(self) -> tuple[str, str] | None:
        """Who attacks whom, if it is about to roll an attack. The target's phone can then ask for a defense."""
        return None

    def lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def hints(self) -> Keys:
        """Those that work now, most used first."""
        return ()

    def press(self, key: str) -> bool:
        """False if the key means nothing here. A Refusal is shown, and the prompt stays."""
        return False

    def paste(self, text: str) -> None:
        """Pasted text is never taken as keys: a prompt with no place for it ignores it."""

    def point(self, at: Pointed) -> None:
        """A click on a card gives a name, and one on a game's own pane whatever that pane points at."""

    def close(self) -> None:
        self.closed = True

    def is_outdated(self) -> bool:
        """Whether what it asks about has been settled in another way."""
        return False

    def shown_again(self) -> None:
        """A screen that covered this one has gone."""


class MenuItem(NamedTuple):
    key: str
    label: str
    run: Callable[[], object]
    note: str = ""

    def line(self, noted: bool) -> Line:
        hint = key_hint(self.key, self.label)
        return [*hint, Span(f" {self.note}", "muted", self.key)] if noted and self.note else hint


def _by_note(choices: Sequence[MenuItem]) -> list[Line]:
    """Each note once, in front of all the choices that have it."""
    groups: dict[str, list[Line]] = {}
    for choice in choices:
        groups.setdefault(choice.note, []).append(choice.line(noted=False))
    parts = groups.pop("", [])
    for note, (first, *others) in groups.items():
        parts += [[Span(f"{note}: ", "bold muted"), *first], *others]
    return parts


def choice_lines(choices: Sequence[MenuItem], width: int, height: int) -> list[Line]:
    """A note, such as a price, is never left out. The last line says if some choices are."""
    if len(lines := flow((choice.line(noted=True) for choice in choices), width)) <= height:
        return lines
    if len(lines := flow(_by_note(choices), width)) <= height:
        return lines
    more = [Span("  "), *key_hint("?", "all")]
    return [*lines[: height - 1], fit(lines[height - 1], width - width_of(more)) + more] if height > 0 else []


def rebound(choices: Sequence[MenuItem], keys: Mapping[str, str]) -> list[MenuItem]:
    """With the user's keys, by label. A choice whose key is taken that way gets the one that was given up."""
    found = list(choices)
    for at, choice in enumerate(choices):
        if wanted := keys.get(choice.label.lower()):
            given_up = found[at].key
            found = [other._replace(key=given_up) if other.key == wanted else other for other in found]
            found[at] = found[at]._replace(key=wanted)
    return found


class Menu(Prompt):
    """One key for each choice."""

    def __init__(self, title: str, choices: Sequence[MenuItem], head: Sequence[Line] = ()) -> None:
        self.title, self.choices, self.head = title, choices, head

    def lines(self, width: int, height: int) -> list[Line]:
        choices = choice_lines(self.choices, width, height)
        head = [part for line in self.head for part in wrap(line, width, 2)]
        return [*cut_to(head, height - len(choices), width), *choices]

    def hints(self) -> Keys:
        return [(choice.key, f"{choice.label} {choice.note}".strip()) for choice in self.choices]

    def press(self, key: str) -> bool:
        chosen = next((choice for choice in self.choices if choice.key == key), None)
        if chosen:
            self.close()
            chosen.run()
        return chosen is not None


class Ask(Prompt):
    """A line of text. It closes once `answer` has taken it without a Refusal."""

    takes_question_mark = True

    def __init__(self, title: str, hint: str, answer: Callable[[str], object], text: str = "") -> None:
        self.title, self.hint, self.answer, self.box = title, hint, answer, TextBox(text, replace=bool(text))

    def lines(self, width: int, height: int) -> list[Line]:
        return [[Span("› ", "key"), *self.box.line(width - 2)], *paragraph(self.hint, width, "muted")]

    def hints(self) -> Keys:
        return [("enter", "done")]

    def press(self, key: str) -> bool:
        if key != "enter":
            return self.box.press(key)
        self.answer(self.box.text.strip())
        self.close()
        return True

    def paste(self, text: str) -> None:
        self.box.insert(text.strip())


def moved(at: int, key: str, count: int, page: int = 10) -> int | None:
    """Where a key takes a cursor in a list, or None if it is not that kind of key."""
    by = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -count, "end": count}.get(key)
    return None if by is None else max(0, min(count - 1, at + by))


def cycled(options: Sequence[str], current: str, by: int = 1) -> str:
    """The option so many after this one, going round. One that is not among them counts as the last."""
    at = options.index(current) if current in options else -1
    return options[(at + by) % len(options)]


class Cursor:
    """A place in a list, and the part of the list that is in view."""

    def __init__(self, at: int = 0) -> None:
        self.at, self._top = at, 0

    def press(self, key: str, count: int) -> bool:
        at = moved(self.at, key, count)
        self.at = self.at if at is None else at
        return at is not None

    def rows(self, count: int, draw: Callable[[int], Line], width: int, height: int) -> list[Line]:
        """A click moves the cursor to a row, and a click on that row is Enter."""
        self.at = max(0, min(self.at, count - 1))
        self._top = window(count, height, self.at, self._top)
        rows = []
        for at in range(self._top, min(count, self._top + height)):
            row = fit([Span("› " if at == self.at else "  ", "key"), *draw(at)], width)
            here = clickable(inked(row, "selected bold"), "enter")
            rows.append(here if at == self.at else clickable(row, partial(setattr, self, "at", at)))
        return rows


class Reader(Prompt):
    """Text to scroll through."""

    def __init__(self, title: str, draw: Callable[[int], list[Line]], choices: Sequence[MenuItem] = ()) -> None:
        self.title, self._draw, self._menu = title, draw, Menu(title, choices)
        self._top = self._last = self._page = 0

    def offer(self, choices: Sequence[MenuItem]) -> None:
        self._menu = Menu(self.title, choices)

    def show_the_end(self) -> None:
        self._top = sys.maxsize

    def lines(self, width: int, height: int) -> list[Line]:
        lines = self._draw(width)
        self._last, self._page = max(0, len(lines) - height), height
        self._top = min(self._top, self._last)
        return lines[self._top : self._top + height]

    def hints(self) -> Keys:
        return [*self._menu.hints(), *([("↑↓", "scroll")] if self._last else [])]

    def press(self, key: str) -> bool:
        if (top := moved(self._top, "pagedown" if key == " " else key, self._last + 1, self._page - 1)) is not None:
            self._top = top
        elif self._menu.press(key) or key in ("enter", "q", "?"):
            self.close()
        return top is not None or self.closed


def key_table(keys: Keys, width: int) -> list[Line]:
    """Keys and what they do, in as many columns as fit."""
    hints = [key_hint(key, label) for key, label in keys]
    pad = max((width_of(hint[:1]) for hint in hints), default=0)
    size = min(width, max((width_of(hint[1:]) for hint in hints), default=0) + pad + 3)
    columns = max(1, width // max(1, size))
    rows = -(-len(hints) // columns)
    cells = [fit([*fit(hint[:1], pad), *hint[1:]], size) for hint in hints]
    return [[replace(span, click=None) for cell in cells[y::rows] for span in cell] for y in range(rows)]


class KeyHelp(Reader):
    takes_question_mark = True

    def __init__(self, title: str, keys: Keys) -> None:
        super().__init__(title, partial(key_table, keys))
