"""A form: labelled fields, of which Enter takes all at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from tracker.ui.kit.lines import Line, Span, cell, clickable, fit, inked, paragraph, window
from tracker.ui.kit.prompt import Keys, Prompt, cycled
from tracker.ui.kit.textbox import TextBox

_SHORT = 25


@dataclass
class Field:
    key: str
    label: str
    value: str = ""
    hint: str = ""
    wide: bool = False
    choices: Sequence[str] = ()
    # Why the value may be wrong, in a stat block that was pasted.
    doubt: str = ""


class Form(Prompt):
    """Fields with the same key are given to `submit` as one text, with bars between them."""

    def __init__(
        self,
        title: str,
        fields: list[Field],
        submit: Callable[[dict[str, str]], object],
        focus: str = "",
        skip_name: bool = False,
    ) -> None:
        self.title, self.fields, self.submit = title, fields, submit
        self.boxes = [TextBox(field.value) for field in fields]
        self.at = self._top = 0
        self._label = max(len(f"? {field.label} " if field.doubt else f"{field.label} ") for field in fields)
        self._rows: list[list[int]] = []
        self._focus(next((at for at, field in enumerate(fields) if field.key == focus or field.doubt), int(skip_name)))

    def _focus(self, at: int) -> None:
        self.at = at % len(self.fields)
        self.boxes[self.at].replace = not self.fields[self.at].wide and bool(self.boxes[self.at].text)

    def values(self) -> dict[str, str]:
        texts: dict[str, list[str]] = {}
        for field, box in zip(self.fields, self.boxes, strict=True):
            texts.setdefault(field.key, []).extend(filter(None, [box.text.strip()]))
        return {key: " | ".join(parts) for key, parts in texts.items()}

    def _field(self, at: int, width: int) -> Line:
        field, box, room = self.fields[at], self.boxes[at], width - self._label - 1
        doubted = field.doubt and box.text == field.value
        ink = "bold warn" if doubted else "key" if at == self.at else "muted"
        value = box.line(room) if at == self.at else cell(box.text.replace("\n", " "), room)
        label = cell(f"{'? ' if doubted else ''}{field.label}", self._label, ink)
        return clickable([*label, *inked(value, "field"), Span(" ")], partial(self._focus, at))

    def lines(self, width: int, height: int) -> list[Line]:
        columns = max(1, min(3, width // (_SHORT - 1)))
        self._rows = []
        for at, field in enumerate(self.fields):
            row = self._rows[-1] if self._rows else []
            if field.wide or not row or len(row) == columns or self.fields[row[0]].wide:
                self._rows.append([at])
            else:
                row.append(at)
        field = self.fields[self.at]
        hint = field.hint or ("←→ " + ", ".join(field.choices) if field.choices else "")
        foot = paragraph(field.doubt, width, "warn") if field.doubt else paragraph(hint, width, "muted")
        room = max(1, height - 3)
        self._top = window(len(self._rows), room, self._row(), self._top)
        rows = [
            [span for at in row for span in self._field(at, width if self.fields[at].wide else width // columns)]
            for row in self._rows[self._top : self._top + room]
        ]
        more = cell("↓ more", width, "muted") if self._top + room < len(self._rows) else []
        return [*rows, more, *(fit(line, width) for line in [*foot, [], []][:2])]

    def _row(self) -> int:
        return next((y for y, row in enumerate(self._rows) if self.at in row), 0)

    def hints(self) -> Keys:
        return [("enter", "done"), ("tab", "next field"), ("↑↓", "row")]

    def press(self, key: str) -> bool:
        field, box = self.fields[self.at], self.boxes[self.at]
        if key == "enter":
            self.submit(self.values())
            self.close()
        elif key in ("up", "down") and self._rows:
            row = self._rows[(self._row() + (1 if key == "down" else -1)) % len(self._rows)]
            self._focus(row[min(len(row) - 1, self._rows[self._row()].index(self.at))])
        elif key in ("tab", "shift+tab", "up", "down"):
            self._focus(self.at + (1 if key in ("tab", "down") else -1))
        elif key in ("left", "right") and field.choices:
            box.set(cycled(field.choices, box.text, 1 if key == "right" else -1))
            box.replace = True
        else:
            return box.press(key)
        return True

    def paste(self, text: str) -> None:
        self.boxes[self.at].insert(text.strip())
