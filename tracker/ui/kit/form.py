"""A form: labelled fields, of which Enter takes all at once."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from rules.core.refusal import Refusal
from tracker.ui.kit.lines import Line, Span, cell, clickable, fit, inked, key_hint, paragraph, window, wrap
from tracker.ui.kit.prompt import Keys, Prompt, cycled
from tracker.ui.kit.textbox import TextBox

_SHORT = 25
# However long its label is, a field keeps this many cells for its value.
_LEAST_ROOM = 6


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
    # The fields that a row of numbers at the end of this one is meant for.
    spills: Sequence[str] = ()
    # The kinds of thing that it names, for `Form.known` to complete.
    names: Sequence[str] = ()

    @property
    def is_added_to(self) -> bool:
        """A list or a note is typed on from its end. In any other field, typing replaces what is there."""
        return self.wide and self.key != "name" and not self.choices


class Form(Prompt):
    """Fields with the same key are given to `submit` as one text, with bars between them."""

    takes_question_mark = True
    # Lines to show under the fields, for the values so far and the key of the field that is being typed in.
    remarks: Callable[[dict[str, str], str], list[Span]] | None = None
    # The key of the field that is wrong, after a refusal.
    blame: Callable[[dict[str, str]], str] | None = None
    # The names of all things of some kinds.
    known: Callable[..., Sequence[str]] | None = None
    # Given the key of a field that has changed, and the values: new ones for other fields.
    follows: Callable[[str, dict[str, str]], Mapping[str, str]] | None = None
    # Given the values, if the form is left with Esc after something was typed.
    abandoned: Callable[[dict[str, str]], object] | None = None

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
        self.boxes[self.at].replace = not self.fields[self.at].is_added_to and bool(self.boxes[self.at].text)

    def values(self) -> dict[str, str]:
        texts: dict[str, list[str]] = {}
        for field, box in zip(self.fields, self.boxes, strict=True):
            texts.setdefault(field.key, []).extend(filter(None, [box.text.strip()]))
        return {key: " | ".join(parts) for key, parts in texts.items()}

    def _field(self, at: int, width: int) -> Line:
        label_width = min(self._label, width - _LEAST_ROOM)
        field, box, room = self.fields[at], self.boxes[at], width - label_width - 1
        doubted = field.doubt and box.text == field.value
        ink = "bold warn" if doubted else "key" if at == self.at else "muted"
        value = box.line(room) if at == self.at else cell(box.text.replace("\n", " "), room)
        label = [*cell(f"{'? ' if doubted else ''}{field.label}", label_width - 1, ink), Span(" ")]
        return clickable([*label, *inked(value, "field"), Span(" ")], partial(self._focus, at))

    def lines(self, width: int, height: int) -> list[Line]:
        columns = max(1, min(3, width // max(_SHORT - 1, self._label + _LEAST_ROOM)))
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
        if completions := self._completions():
            foot = [
                [*key_hint("right", completions[0]), Span("".join(f" · {name}" for name in completions[1:]), "muted")]
            ]
        said = self.remarks(self.values(), field.key) if self.remarks else []
        foot = [*(line for span in said for line in wrap([span], width)), *foot]
        spare = height - 1 - len(self._rows)
        kept = max(2, min(len(foot), spare))
        room = max(1, height - 1 - kept)
        self._top = window(len(self._rows), room, self._row(), self._top)
        rows = [
            [span for at in row for span in self._field(at, width if self.fields[at].wide else width // columns)]
            for row in self._rows[self._top : self._top + room]
        ]
        more = cell("↓ more", width, "muted") if self._top + room < len(self._rows) else []
        return [*rows, more, *(fit(line, width) for line in [*foot, [], []][:kept])]

    def _begun(self) -> str:
        """The item of a list that is being typed."""
        return re.split("[,|]", self.boxes[self.at].text)[-1].lstrip()

    def _completions(self) -> list[str]:
        field, begun = self.fields[self.at], self._begun().casefold()
        if not (self.known and field.names and len(begun) > 1):
            return []
        found = [name for name in self.known(*field.names) if name.casefold().startswith(begun)]
        return [name for name in found if len(name) > len(begun)][:5]

    def _row(self) -> int:
        return next((y for y, row in enumerate(self._rows) if self.at in row), 0)

    def hints(self) -> Keys:
        return [("enter", "done"), ("tab", "next field"), ("↑↓", "row")]

    def press(self, key: str) -> bool:
        field, box = self.fields[self.at], self.boxes[self.at]
        typed = box.text
        if key == "enter":
            self._submit()
        elif key == "escape":
            if self.abandoned and any(
                box.text != field.value for field, box in zip(self.fields, self.boxes, strict=True)
            ):
                self.abandoned(self.values())
            return False
        elif key == " " and not field.wide and box.text.isdecimal():
            self._focus(self.at + 1)
        elif key in ("up", "down") and self._rows:
            row = self._rows[(self._row() + (1 if key == "down" else -1)) % len(self._rows)]
            self._focus(row[min(len(row) - 1, self._rows[self._row()].index(self.at))])
        elif key in ("tab", "shift+tab", "up", "down"):
            self._focus(self.at + (1 if key in ("tab", "down") else -1))
        elif key in ("left", "right") and field.choices:
            box.set(cycled(field.choices, box.text, 1 if key == "right" else -1))
            box.replace = True
        elif key == "right" and box.at == len(box.text) and (completions := self._completions()):
            box.set(box.text.removesuffix(self._begun()) + completions[0])
        elif box.press(key):
            self._spill()
        else:
            return False
        if self.follows and box.text != typed:
            self._set(self.follows(field.key, self.values()))
        return True

    def _set(self, values: Mapping[str, str]) -> None:
        left = dict(values)
        for field, box in zip(self.fields, self.boxes, strict=True):
            if field.key in values:
                box.set(left.pop(field.key, ""))

    def fill(self, values: Mapping[str, str]) -> None:
        self._set(values)
        self._focus(self.at)

    def _spill(self) -> None:
        field, box = self.fields[self.at], self.boxes[self.at]
        words = box.text.replace(",", " ").split()
        numbers = words[-len(field.spills) :]
        if not set(field.spills) <= {other.key for other in self.fields}:
            return
        if not field.spills or len(numbers) < len(field.spills) or not all(map(str.isdecimal, numbers)):
            return
        rest = " ".join(words[: -len(field.spills)]) or field.value
        self.fill({field.key: rest, **dict(zip(field.spills, numbers, strict=True))})
        self._focus(self._at_key(field.spills[-1]))

    def _at_key(self, key: str) -> int:
        return next(at for at, field in enumerate(self.fields) if field.key == key)

    def _at_fault(self, why: str) -> int | None:
        """The field that `blame` names; or else the one whose text the refusal quotes, or whose key it begins with."""
        key, quoted = self.blame(self.values()) if self.blame else "", re.findall('"([^"]+)"', why)
        ours = [at for at, field in enumerate(self.fields) if field.key == key]
        for at in ours or range(len(self.fields)):
            text = self.boxes[at].text.strip()
            if any(part == text or (len(part) > 2 and part in text) for part in quoted):
                return at
        named = (at for at, field in enumerate(self.fields) if why.lower().startswith(f"{field.key} "))
        return ours[0] if ours else next(named, None)

    def _submit(self) -> None:
        try:
            self.submit(self.values())
        except Refusal as refusal:
            at = self._at_fault(refusal.why)
            if at is None:
                raise
            self._focus(at)
            raise Refusal(f"{self.fields[at].label}: {refusal.why}") from None
        self.close()

    def paste(self, text: str) -> None:
        self.boxes[self.at].insert(text.strip())
        self._spill()
