"""Frames with fewer bytes, for a slow link.

Textual sends whole lines, states both colors for each run of text, and resets them after it. Here a run that the
terminal shows already is left out, and only the colors that change are stated.
"""

import re
import sys
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

_PART = re.compile(
    r"\x1b\[(?P<codes>[0-9;]+)m(?P<text>[^\x1b\n]*)\x1b\[0m|\x1b\[(?P<row>[0-9]+);(?P<column>[0-9]+)H"
    r"|(?P<line>\n)|(?P<plain>[^\x1b\r\n]+)|(?P<harmless>\x1b\[\?2026[hl])|(?P<other>[\x1b\r][^\x1b]*)"
)
# A long gap is a piece of its own, since it is often there already.
_GAP = re.compile(r"( {8,})")
_CODE = re.compile(r"[34]8;2;[0-9]+;[0-9]+;[0-9]+|[34]8;5;[0-9]+|[0-9]+")
_INK, _PAPER = re.compile(r"3[0-9]|9[0-7]"), re.compile(r"4[0-9]|10[0-7]")
# Bold, dim and italic make no difference to a blank.
_NOT_SEEN_ON_A_BLANK = {"1", "2", "3"}


class _Pen(NamedTuple):
    ink: str = "39"
    paper: str = "49"
    attributes: frozenset[str] = frozenset()


_PLAIN = _Pen()


@lru_cache(maxsize=1024)
def _pen_of(codes: str) -> _Pen:
    pen = _PLAIN
    for code in _CODE.findall(codes):
        if _INK.fullmatch(code.partition(";")[0]):
            pen = pen._replace(ink=code)
        elif _PAPER.fullmatch(code.partition(";")[0]):
            pen = pen._replace(paper=code)
        else:
            pen = pen._replace(attributes=pen.attributes | {code})
    return pen


@lru_cache(maxsize=4096)
def _change(held: _Pen, pen: _Pen, is_blank: bool) -> tuple[str, _Pen]:
    """Return the sequence that leads from the pen that is held to one that draws as `pen` does, and that pen."""
    if is_blank and pen.attributes | held.attributes <= _NOT_SEEN_ON_A_BLANK:
        pen = held._replace(paper=pen.paper)
    said: list[str] = []
    if not held.attributes <= pen.attributes:
        # 22 ends both bold and dim. Anything else is ended by starting afresh.
        is_weight = held.attributes <= {"1", "2"}
        said, held = (["22"], held._replace(attributes=frozenset())) if is_weight else (["0"], _PLAIN)
    said += sorted(pen.attributes - held.attributes)
    said += [new for old, new in ((held.ink, pen.ink), (held.paper, pen.paper)) if new != old]
    return (f"\x1b[{';'.join(said)}m" if said else ""), pen


@lru_cache(maxsize=4096)
def _pieces(codes: str, text: str) -> list[tuple[str, list[str] | None]]:
    """Return the pieces of a run with the look of each cell, which is not known for wide or combining letters."""
    pen, found = _pen_of(codes), list[tuple[str, list[str] | None]]()
    blank = pen.paper if pen.attributes <= _NOT_SEEN_ON_A_BLANK else f" {codes}"
    for piece in filter(None, _GAP.split(text)):
        is_plain = piece.isascii() or all(cell_len(letter) == 1 for letter in piece)
        found.append((piece, [blank if letter == " " else letter + codes for letter in piece] if is_plain else None))
    return found


class ShortFrames:
    """It remembers what the terminal shows. Rows and columns count from 1, as the terminal's do."""

    def __init__(self) -> None:
        self._shown: dict[int, list[str]] = defaultdict(list)
        self._said: list[str] = []
        self._pen = _PLAIN
        self._size = (sys.maxsize, sys.maxsize)
        self._has_overflowed = False
        # Where the frame would have the cursor, and where it is. A column of 0 is one that is not known.
        self._wanted = self._cursor = 0, 0

    def forget(self) -> None:
        """For when the terminal may have lost or moved what it showed."""
        self._shown.clear()

    def resize(self, width: int, height: int) -> None:
        self._size = width, height
        self.forget()

    def _catch_up(self) -> None:
        row, column = self._wanted
        if column and self._cursor != self._wanted:
            self._said.append(f"\x1b[{column}G" if row == self._cursor[0] else f"\x1b[{row};{column}H")
            self._cursor = self._wanted

    def _is_shown(self, cells: list[str] | None) -> bool:
        """Return whether these cells are at the cursor already, and note that they will be."""
        row, column = self._wanted
        shown = self._shown[row]
        # A frame that was laid out before the terminal shrank piles up at its edges.
        self._has_overflowed |= column + len(cells or ()) - 1 > self._size[0] or row > self._size[1]
        if cells is None or not column:
            del shown[max(0, column - 1) :]
            return False
        if shown[column : column + len(cells)] == cells:
            return True
        shown += [""] * (column - len(shown))
        shown[column : column + len(cells)] = cells
        return False

    def _draw(self, codes: str, text: str) -> None:
        for piece, cells in _pieces(codes, text):
            row, column = self._wanted
            after = row, (column + len(cells) if cells and column else 0)
            if not self._is_shown(cells):
                self._catch_up()
                sequence, self._pen = _change(self._pen, _pen_of(codes), not piece.strip(" "))
                self._said.append(sequence + piece)
                self._cursor = after
            self._wanted = after

    def _settle(self) -> None:
        """Leave the cursor and the pen as the whole frame would have."""
        self._catch_up()
        if self._pen != _PLAIN:
            self._said.append("\x1b[0m")
            self._pen = _PLAIN

    def shortened(self, frame: str) -> str:
        """Return what leads to the same picture."""
        self._said, self._wanted, self._cursor = [], (0, 0), (0, 0)
        for part in _PART.finditer(frame):
            if part.lastgroup in ("text", "plain"):
                self._draw(part["codes"] or "", part[part.lastgroup])
            elif part["row"]:
                self._wanted = int(part["row"]), int(part["column"])
            elif part["line"] and self._wanted[0]:
                self._wanted = self._wanted[0] + 1, 1
            else:
                self._settle()
                self._said.append(part[0])
                self._wanted = self._cursor = 0, 0
                if not part["harmless"]:
                    self.forget()
        self._settle()
        if self._has_overflowed:
            self._has_overflowed = False
            self.forget()
        return "".join(self._said)
