"""A pane is a titled part of a screen. It makes lines, and the screen decides where they go and what frames them."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from rich.cells import cell_len

from rules.core.refusal import Refusal
from tracker.ui.kit.lines import Line, Span, fit, inked, paragraph, width_of

Click = str | Callable[[], object]


class Frame(NamedTuple):
    """What is drawn around a pane. `top` and `bottom` hold the two corners of a rule, and are empty for no rule."""

    top: str = ""
    left: str = ""
    right: str = ""
    bottom: str = ""
    ink: str = "faint"

    def inside(self, width: int, height: int) -> tuple[int, int]:
        return max(0, width - len(self.left + self.right)), max(0, height - bool(self.top) - bool(self.bottom))


BARE = Frame()
BOX = Frame("╭╮", "│ ", " │", "╰╯")
# A small terminal has no room for boxes. There a pane has a rule above it, and one beside it if a pane follows.
RULED = Frame("──", " ", " ")
DIVIDED = Frame("─┬", "", "│")


class Pane:
    title = ""

    def __init__(self) -> None:
        # How far the pane is scrolled, in whatever it counts in.
        self.offset_rows = 0
        # The width and height that its lines were last given.
        self.room = 0, 0
        self.shown: list[Line] = []
        self._drawn: tuple[Hashable, list[Line]] = None, []

    def lines(self, width: int, height: int) -> list[Line]:
        """Return what is in view, and no more."""
        raise NotImplementedError

    def stamp(self) -> Hashable:
        """While this stays the same, so do the lines. With None they are drawn anew each time."""
        return None

    def remark(self) -> Line:
        """Return what stands at the right end of the title's rule."""
        return []

    def headings(self) -> tuple[int, Line]:
        """Return the headings of its columns, and the column of the pane at which they begin."""
        return 0, []

    def _rule(self, width: int, frame: Frame) -> Line:
        title_ink = "bold" if frame.ink == "faint" else f"bold {frame.ink}"
        line = [Span(f"{frame.top[0]}─", frame.ink), *([Span(f" {self.title} ", title_ink)] if self.title else [])]
        start, headings = self.headings()
        if headings and max(len(frame.left) + start, width_of(line)) + width_of(headings) < width:
            line += [Span("─" * (len(frame.left) + start - width_of(line)), frame.ink), *inked(headings, "muted")]
        remark = [Span(" "), *inked(said, "muted"), Span(" ")] if (said := self.remark()) else []
        if width_of(line) + width_of(remark) + 1 > width:
            remark = []
        rest = width - 1 - width_of(line) - width_of(remark)
        line = [*line, Span("─" * rest, frame.ink), *remark] if rest >= 0 else fit(line, width - 1)
        return [*line, Span(frame.top[1], frame.ink)]

    def framed(self, width: int, height: int, frame: Frame) -> list[Line]:
        """Return exactly so many lines of that width."""
        stamp = self.stamp()
        if stamp is not None and self._drawn[0] == (stamp, width, height, frame, self.offset_rows):
            return self._drawn[1]
        wide, high = self.room = frame.inside(width, height)
        try:
            lines = self.lines(wide, high)[:high] if wide and high else []
        except Refusal as refusal:
            # Drawing may ask the rules, and no refusal of theirs may end the app.
            lines = paragraph(refusal.why, wide, "bad")[:high]
        self.shown = lines + [[]] * (high - len(lines))
        left, right = ([Span(side, frame.ink)] if side else [] for side in (frame.left, frame.right))
        rows = [[*left, *fit(line, wide), *right] for line in self.shown]
        if frame.top:
            rows.insert(0, self._rule(width, frame))
        if frame.bottom:
            rows.append([Span(frame.bottom[0] + "─" * (width - 2) + frame.bottom[1], frame.ink)])
        self._drawn = (stamp, width, height, frame, self.offset_rows), rows[:height]
        return self._drawn[1]

    def click_at(self, x: int, y: int) -> Click | None:
        for span in self.shown[y] if 0 <= y < len(self.shown) and x >= 0 else ():
            x -= cell_len(span.text)
            if x < 0:
                return span.click
        return None

    def scroll_by(self, rows: int) -> None:
        self.offset_rows = max(0, self.offset_rows + rows)

    def wheel(self, rows: int) -> Click:
        """Return what a turn of the mouse wheel does."""
        return lambda: self.scroll_by(rows)


class Drawn(Pane):
    """A pane whose lines come from a function."""

    def __init__(self, draw: Callable[[int, int], list[Line]]) -> None:
        super().__init__()
        self._draw = draw

    def lines(self, width: int, height: int) -> list[Line]:
        return self._draw(width, height)


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def cut_rows(self, rows: int) -> tuple["Area", "Area"]:
        """Return its first rows, and the rest. A negative number counts the rows of the rest."""
        rows = max(0, min(self.height, rows if rows >= 0 else self.height + rows))
        return self._replace(height=rows), self._replace(y=self.y + rows, height=self.height - rows)

    def cut_columns(self, columns: int) -> tuple["Area", "Area"]:
        columns = max(0, min(self.width, columns))
        return self._replace(width=columns), self._replace(x=self.x + columns, width=self.width - columns)

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


class Placed(NamedTuple):
    pane: Pane
    area: Area
    frame: Frame = BARE
