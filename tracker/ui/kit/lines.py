"""Lines of styled text, measured in terminal cells. Text is never read as markup."""

import re
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import cell_len, chop_cells, set_cell_size


class Span(Struct, frozen=True):
    text: str
    # Words of `ink.py`, such as "bold foe".
    ink: str = ""
    # What a click does: a key to press, or a function to call.
    click: str | Callable[[], object] | None = None


Line = list[Span]


def text_of(line: Line) -> str:
    return "".join([span.text for span in line])


def width_of(line: Line) -> int:
    width = 0
    for span in line:
        width += len(span.text) if span.text.isascii() else cell_len(span.text)
    return width


def fit(line: Line, width: int) -> Line:
    """Exactly this wide: padded, or cut with an ellipsis."""
    room = width - width_of(line)
    if room >= 0:
        return [*line, Span(" " * room)] if room else line
    cut: Line = []
    room = width - 1
    for span in line if width > 0 else ():
        if (size := cell_len(span.text)) > room:
            return [*cut, Span(set_cell_size(span.text, room) + "…", span.ink, span.click)]
        cut.append(span)
        room -= size
    return cut


def cell(text: str, width: int, ink: str = "") -> Line:
    return fit([Span(text, ink)], width)


def spread(left: Line, right: Line, width: int) -> Line:
    """One part at each end. The left one gives way."""
    return fit([*fit(left, max(0, width - width_of(right))), *right], width)


def joined(parts: Iterable[Line], joint: str = "  ") -> Line:
    line: Line = []
    for part in filter(None, parts):
        line += [Span(joint, "muted"), *part] if line else part
    return line


def flow(parts: Iterable[Line], width: int, joint: str = "  ") -> list[Line]:
    """As many whole parts on each line as fit."""
    lines: list[Line] = []
    used = 0
    for part in filter(None, parts):
        size = width_of(part)
        if lines and used + len(joint) + size <= width:
            lines[-1] += [Span(joint, "muted"), *part]
            used += len(joint) + size
        else:
            lines.append(list(part))
            used = size
    return lines


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Broken at spaces; lines after the first are indented."""
    if width_of(line) <= width or width <= indent + 2:
        return [line]
    lines: list[Line] = [[]]
    used = 0
    for span in line:
        for word in re.findall(r"\S+ *| +", span.text):
            for piece in chop_cells(word, width - indent) if cell_len(word.rstrip()) > width - indent else (word,):
                if used + cell_len(piece.rstrip()) > width:
                    lines.append([Span(" " * indent)])
                    used = indent
                piece = piece if used + cell_len(piece) <= width else piece.rstrip()
                last = lines[-1][-1] if lines[-1] else None
                if last and (last.ink, last.click) == (span.ink, span.click):
                    lines[-1][-1] = replace(last, text=last.text + piece)
                else:
                    lines[-1].append(replace(span, text=piece))
                used += cell_len(piece)
    return lines


def paragraph(text: str, width: int, ink: str = "", indent: int = 0) -> list[Line]:
    return [line for part in text.split("\n") for line in wrap([Span(part, ink)], width, indent)]


def inked(line: Line, ink: str) -> Line:
    """With this ink under each span's own."""
    return [Span(span.text, f"{ink} {span.ink}", span.click) for span in line]


def clickable(line: Line, click: str | Callable[[], object]) -> Line:
    return [Span(span.text, span.ink, span.click or click) for span in line]


def beside(columns: Sequence[tuple[list[Line], int]], joint: str = " │ ") -> list[Line]:
    """Columns side by side, each given as its lines and its width."""
    height = max((len(lines) for lines, _ in columns), default=0)
    rows = ((fit(lines[y] if y < len(lines) else [], width) for lines, width in columns) for y in range(height))
    return [joined(row, joint) for row in rows]


def bar(taken: int, most: int, width: int, ink: str = "") -> Line:
    """It fills as harm is taken, and is full only at the limit."""
    filled = width if taken >= most else min(width - 1, -(-taken * width // max(1, most)))
    ink = ink or ("bad" if 4 * taken > 3 * most else "warn" if 2 * taken > most else "good")
    return [Span("▬" * filled, ink), Span("·" * (width - filled), "faint")]


KEY_NAMES = {" ": "Space", "enter": "Enter", "escape": "Esc", "tab": "Tab", "pageup": "PgUp", "pagedown": "PgDn"}


def key_name(key: str) -> str:
    return f"Ctrl+{key[5:].upper()}" if key.startswith("ctrl+") else KEY_NAMES.get(key, key)


def key_hint(key: str, label: str) -> Line:
    """A click on it presses the key."""
    click = key if len(key) == 1 or key in KEY_NAMES or key.startswith("ctrl+") else None
    return [Span(key_name(key), "key", click), Span(f" {label}", "", click)]


def window(count: int, room: int, focus: int, top: int) -> int:
    """The first row to show, moved as little as will keep the focus in view."""
    return max(0, min(max(top, focus - room + 1), focus, count - room))


def with_scrollbar(rows: list[Line], width: int, top: int, total: int) -> list[Line]:
    """Mark, in the last column, which part of a longer list these rows are."""
    if total <= len(rows) or not rows:
        return rows
    size = max(1, len(rows) * len(rows) // total)
    start = -(-top * (len(rows) - size) // (total - len(rows))) if top + len(rows) < total else len(rows) - size
    marks = (Span("┃", "muted") if start <= y < start + size else Span("│", "faint") for y in range(len(rows)))
    return [[*fit(row, width - 1), mark] for row, mark in zip(rows, marks, strict=True)]


def first_that_fits(ways: Iterable[Line], width: int) -> Line:
    """Return the first of these lines that is narrow enough, or else the last."""
    line: Line = []
    for line in ways:
        if width_of(line) <= width:
            break
    return line


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
