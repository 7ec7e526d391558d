"""A menu: entries with keys, one of which is highlighted and explained."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from rules.core.options import Option
from tracker.ui.kit.lines import (
    Line,
    Span,
    clickable,
    fit,
    flow,
    inked,
    key_name,
    paragraph,
    width_of,
    window,
    with_scrollbar,
    wrap,
)
from tracker.ui.kit.prompt import Keys, Prompt

_CURSOR = Span("›", "key")


class MenuItem(NamedTuple):
    # It may be empty. The entry is then reached with the arrows, the mouse or the palette.
    key: str
    label: str
    run: Callable[[], object]
    # A few words beside the label, such as a price.
    note: str = ""
    # What it will do. A function is called only once the entry is highlighted.
    text: str | Callable[[], str] = ""
    # The option of the rules that it stands for, if there is one.
    option: Option | None = None
    # The name of the action that it stands for, if it only draws attention to one of the screen's own keys.
    action: str = ""

    def explanation(self) -> str:
        return self.text if isinstance(self.text, str) else self.text()


def rebound(choices: Sequence[MenuItem], keys: Mapping[str, str]) -> list[MenuItem]:
    """Give them the user's keys, by label. An entry whose key is taken that way gets the one that was given up."""
    found = list(choices)
    for at, choice in enumerate(choices):
        if wanted := keys.get(choice.label.lower()):
            given_up = found[at].key
            found = [other._replace(key=given_up) if other.key == wanted else other for other in found]
            found[at] = found[at]._replace(key=wanted)
    return found


def _in_columns(cells: list[Line], notes: list[Line], count: int, width: int) -> list[Line] | None:
    """Return the entries row by row with their notes aligned, or None if so many columns are too wide."""
    sizes = [
        (max(map(width_of, cells[at::count])), max(map(width_of, notes[at::count])) + 2)
        for at in range(min(count, len(cells)))
    ]
    if sum(map(sum, sizes)) - 2 > width:
        return None
    rows: list[Line] = [[] for _ in range(0, len(cells), count)]
    for at, (cell, note) in enumerate(zip(cells, notes, strict=True)):
        label_width, note_width = sizes[at % count]
        is_last = at % count == len(sizes) - 1
        rows[at // count] += [*fit(cell, label_width), *(note if is_last else fit(note, note_width))]
    return rows


def _headings(choices: Sequence[MenuItem]) -> Iterator[str]:
    """An entry with no note joins the last, but not an option of the rules, which would seem to have that price."""
    last = ""
    for each in choices:
        last = each.note if each.note or each.option else last
        yield last


def _under_their_notes(runs: list[tuple[str, list[Line]]], width: int) -> list[Line]:
    """Return a row for each note, such as a price, with the entries that have it."""
    indent = max(len(note) for note, _ in runs) + 1
    return [
        [Span(("" if y else note).ljust(indent), "muted"), *line]
        for note, cells in runs
        for y, line in enumerate(flow(cells, width - indent, " "))
    ]


class Menu(Prompt):
    """A key does its entry at once. The arrows move the highlight, and Enter does the entry that has it."""

    # False for one that has come up by itself. The up and down arrows then still select a combatant.
    was_asked_for = True
    begins_at = 0

    def __init__(self, title: str, choices: Sequence[MenuItem], head: Sequence[Line] = ()) -> None:
        self.title, self.choices, self.head = title, choices, head
        # Where the GM has moved the highlight to, and how many entries a row had when it was last drawn.
        self._moved_to: int | None = None
        self._across, self._top = 1, 0

    def usual(self) -> int | None:
        """Return the entry that is highlighted at first. With None, Enter does nothing until an arrow is pressed."""
        keys = [each.key for each in self.choices]
        return keys.index("enter") if "enter" in keys else self.begins_at if keys else None

    @property
    def highlighted(self) -> MenuItem | None:
        at = self.usual() if self._moved_to is None else self._moved_to
        return None if at is None else self.choices[at]

    def _cell(self, choice: MenuItem, key_width: int, is_highlighted: bool) -> Line:
        is_blocked = choice.option is not None and choice.option.blocked is not None
        key = key_name(choice.key).ljust(key_width)
        line = [*([Span(f"{key} ", "key")] if key else []), Span(choice.label, "muted" if is_blocked else "")]
        line = [_CURSOR, *inked(line, "selected bold")] if is_highlighted else [Span(" "), *line]
        return clickable(line, partial(self.take, choice))

    def _layouts(self, width: int, height: int) -> Iterator[tuple[list[Line], int]]:
        """Yield the lines, and the number of entries in a row, from the clearest layout to the densest."""
        key_width = min(1, max(len(each.key) for each in self.choices))
        highlighted = self.highlighted
        cells = [self._cell(each, key_width, each is highlighted) for each in self.choices]
        notes = [[Span(f" {each.note}", "muted")] if each.note else [] for each in self.choices]
        plain = [self._cell(each, 0, each is highlighted) for each in self.choices]
        pairs = groupby(zip(_headings(self.choices), plain, strict=True), lambda each: each[0])
        runs = [(note, [cell for _, cell in run]) for note, run in pairs]
        if sum(map(width_of, cells + notes)) + len(cells) > width:
            if 1 < len([note for note, _ in runs if note]) <= len(cells) // 2:
                yield _under_their_notes(runs, width), 1
            least = -(-len(cells) // max(1, height))
            for count in sorted(range(least, max(least, 4) + 1), key=lambda count: abs(count - 3)):
                if rows := _in_columns(cells, notes, count, width):
                    yield rows, count
        yield flow((cell + note for cell, note in zip(plain, notes, strict=True)), width, " "), 1
        parts = [
            [[Span(f" {note}:", "bold muted"), *first] if note else first, *others] for note, (first, *others) in runs
        ]
        yield flow((part for run in parts for part in run), width - 1, " "), 1

    def _entries(self, width: int, height: int) -> list[Line]:
        """A note, such as a price, is never left out. If the entries do not all fit, they scroll."""
        rows: list[Line] = []
        for rows, self._across in self._layouts(width, height) if self.choices else ():  # noqa: B020
            if len(rows) <= height:
                return rows
        cursor = next((y for y, row in enumerate(rows) if any(span.text == _CURSOR.text for span in row)), 0)
        self._top = window(len(rows), height, cursor, self._top)
        return with_scrollbar(rows[self._top : self._top + height], width, self._top, len(rows))

    def lines(self, width: int, height: int) -> list[Line]:
        head = [part for line in self.head for part in wrap(line, width, 2)]
        explained = paragraph(text, width, "italic") if (text := self._explanation()) else []
        kept = (2 if height > 5 and len(self.choices) < 13 else 1) if any(each.text for each in self.choices) else 0
        entries = self._entries(width, max(1, height - kept - min(len(head), height // 3)))
        explained = explained[: max(kept, height - len(entries) - len(head))]
        head = head[: height - len(entries) - len(explained)]
        gap = height - len(head) - len(entries) - len(explained) if explained else 0
        return [*head, *entries, *[[]] * gap, *explained]

    def rows_wanted(self, width: int) -> int:
        """Return the lines of its entries at their densest, and one for the explanation."""
        return min((len(rows) for rows, _ in self._layouts(width, 1)), default=0) + 1 if self.choices else 0

    def _explanation(self) -> str:
        return self.highlighted.explanation() if self.highlighted else ""

    def hints(self) -> Keys:
        return [(choice.key, f"{choice.label} {choice.note}".strip()) for choice in self.choices if choice.key]

    def footer(self) -> Keys:
        """Its entries show their own keys, so the footer has only those that move among them."""
        enter = (
            [("enter", self.highlighted.label if len(self.highlighted.label) < 18 else "do it")]
            if self.highlighted
            else []
        )
        return [*enter, *([("←→", "choose")] if len(self.choices) > len(enter) else [])]

    def take(self, choice: MenuItem) -> None:
        self.close()
        choice.run()

    def move_to(self, at: int) -> None:
        self._moved_to = at

    def press(self, key: str) -> bool:
        steps = {"left": -1, "right": 1}
        if self.was_asked_for:
            steps |= {"up": -self._across, "down": self._across, "tab": 1, "shift+tab": -1}
        if key in steps and self.choices:
            at = self.usual() if self._moved_to is None else self._moved_to
            self.move_to(0 if at is None else (at + steps[key]) % len(self.choices))
            return True
        chosen = self.highlighted if key == "enter" else next((each for each in self.choices if each.key == key), None)
        if chosen:
            self.take(chosen)
        return chosen is not None


class Offers(Menu):
    """A menu in which Enter does nothing until an entry is picked, so that one Enter too many does no harm."""

    def usual(self) -> int | None:
        return super().usual() if any(each.key == "enter" for each in self.choices) else None

    def _explanation(self) -> str:
        first = self.highlighted or (self.choices[0] if len(self.choices) == 1 else None)
        if first is None:
            return ""
        return first.explanation() if self.highlighted else f"With {key_name(first.key)}: {first.explanation()}"
