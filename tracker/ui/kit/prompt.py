"""Prompts: plain objects that draw lines and take keys. One may fill the strip, a dialog or a whole screen.

They do not wait for any widget, so keys that are typed ahead over a slow link always reach the right one.
"""

from collections.abc import Callable, Sequence
from functools import partial

from tracker.ui.kit.lines import (
    Line,
    Span,
    clickable,
    fit,
    inked,
    paragraph,
    window,
    with_scrollbar,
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
    def declared(self) -> tuple[str, ...] | None:
        """Who attacks whom, and perhaps with what, if it is about to roll an attack. The target's phone is told."""
        return None

    def lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def rows_wanted(self, width: int) -> int:
        """Return how many lines it could use. The strip grows for it, as far as the combatants leave room."""
        return 0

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
            row = fit([Span("› " if at == self.at else "  ", "key"), *draw(at)], width - (count > height))
            here = clickable(inked(row, "selected bold"), "enter")
            rows.append(here if at == self.at else clickable(row, partial(setattr, self, "at", at)))
        return with_scrollbar(rows, width, self._top, count)
