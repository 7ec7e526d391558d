"""A widget that shows lines, and sends only those that changed."""

from collections.abc import Callable, Hashable
from itertools import takewhile

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from rules.core.refusal import Refusal
from tracker.ui.kit import ink
from tracker.ui.kit.lines import Line, fit, paragraph


class Pane(Widget):
    title = ""

    class Clicked(Message):
        def __init__(self, click: str | Callable[[], object]) -> None:
            super().__init__()
            self.click = click

    def __init__(self, id_: str, classes: str = "") -> None:
        super().__init__(id=id_, classes=classes)
        # How far the pane is scrolled, in whatever it counts in.
        self.offset_rows = 0
        self._shown: list[Line] = []
        self._drawn_for: Hashable = None
        self._titles = "", ""

    def lines(self, width: int, height: int) -> list[Line]:
        """What is in view, and no more."""
        raise NotImplementedError

    def stamp(self) -> Hashable:
        """While this stays the same, so do the lines. With None they are drawn anew each time."""
        return None

    def subtitle(self) -> str:
        return ""

    def _lines_or_why(self, width: int, height: int) -> list[Line]:
        """Drawing may ask the rules, and no refusal of theirs may end the app."""
        try:
            return self.lines(width, height)
        except Refusal as refusal:
            return paragraph(refusal.why, width, "bad")

    def sync(self) -> None:
        width, height = self.size
        if not (width and height):
            return
        stamp = self.stamp()
        if stamp is not None and self._drawn_for == (stamp, width, height, self.offset_rows):
            return
        old, new = self._shown, self._lines_or_why(width, height)[:height]
        self._shown = new + [[]] * (height - len(new))
        self._drawn_for = stamp, width, height, self.offset_rows
        stretches = (_changed_stretch(old[y] if y < len(old) else None, self._shown[y], width) for y in range(height))
        if changed := [Region(start, y, end - start, 1) for y, (start, end) in enumerate(stretches) if start < end]:
            self.refresh(*changed)
        if self._titles != (titles := (self.title, self.subtitle())):
            self._titles = titles
            self.border_title, self.border_subtitle = Content(titles[0]), Content(titles[1])

    def on_resize(self) -> None:
        self._shown, self._drawn_for = [], None
        self.sync()

    def render_line(self, y: int) -> Strip:
        if not self._shown:
            # The first frame may be drawn before the Resize that syncs it.
            self._shown = self._lines_or_why(*self.size)
        line = fit(self._shown[y] if y < len(self._shown) else [], self._width)
        segments = (Segment(span.text, ink.style(span.ink, *self._paper)) for span in line if span.text)
        return Strip(Segment.simplify(segments), self._width)

    def render_lines(self, crop: Region) -> list[Strip]:
        """These are dear to ask for, so they are asked for once in a frame and not for each line."""
        theme, self._width = self.app.current_theme, self.size.width
        self._paper = ink.ANSI if theme.ansi else ink.DARK if theme.dark else ink.LIGHT, self.rich_style
        return super().render_lines(crop)

    def click_at(self, x: int, y: int) -> str | Callable[[], object] | None:
        for span in self._shown[y] if y < len(self._shown) else ():
            x -= cell_len(span.text)
            if x < 0:
                return span.click
        return None

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) is not None and (click := self.click_at(*at)):
            self.post_message(self.Clicked(click))

    def scroll_by(self, rows: int) -> None:
        self.offset_rows = max(0, self.offset_rows + rows)
        self.sync()

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(2)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-2)


def _same_cells(old: Line, new: Line) -> int:
    return sum(
        [
            cell_len(one.text)
            for one, _ in takewhile(lambda pair: pair[0][:2] == pair[1][:2], zip(old, new, strict=False))
        ]
    )


def _changed_stretch(old: Line | None, new: Line, width: int) -> tuple[int, int]:
    """From where to where a line looks different."""
    if old is None:
        return 0, width
    if len(old) == len(new) and all(one[:2] == other[:2] for one, other in zip(old, new, strict=True)):
        return 0, 0
    old, new = fit(old, width), fit(new, width)
    return _same_cells(old, new), width - _same_cells(old[::-1], new[::-1])


class Drawn(Pane):
    """A pane whose lines come from a function."""

    def __init__(self, id_: str, draw: Callable[[int, int], list[Line]], classes: str = "") -> None:
        super().__init__(id_, classes)
        self._draw = draw

    def lines(self, width: int, height: int) -> list[Line]:
        return self._draw(width, height)
