"""A widget that shows lines, and sends only those that changed."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from rules.core.refusal import Refusal
from tracker.ui.kit import ink
from tracker.ui.kit.lines import Line, fit, paragraph

_MOST_KEPT = 400


class _Frame(NamedTuple):
    """A pane with nothing in it, and the lines that have been drawn in that."""

    look: tuple[Size, tuple[str, str], str]
    rows: list[Strip]
    content: Region
    left: list[Segment]
    right: list[Segment]
    palette: int
    paper: Style
    drawn: dict[Hashable, Strip]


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
        self._frame: _Frame | None = None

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

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._frame = None

    def render_line(self, y: int) -> Strip:
        """Textual draws only the frame, around nothing."""
        return Strip.blank(self.size.width)

    def _framed(self) -> _Frame:
        """It is drawn again when the pane's size, its titles or its styles have changed."""
        size, theme = self.outer_size, self.app.current_theme
        look = size, self._titles, theme.name
        if self._frame is None or self._frame.look != look:
            gutter, rows = self.styles.gutter, super().render_lines(size.region)
            inside = rows[gutter.top] if gutter.top < len(rows) else Strip([])
            left, right = inside.crop(0, gutter.left), inside.crop(size.width - gutter.right, size.width)
            palette = ink.ANSI if theme.ansi else ink.DARK if theme.dark else ink.LIGHT
            content = Region(gutter.left, gutter.top, *self.size)
            self._frame = _Frame(look, rows, content, list(left), list(right), palette, self.rich_style, {})
        return self._frame

    def _strip(self, line: Line, frame: _Frame) -> Strip:
        """A line that has only moved, as in a log that scrolls, is not drawn again."""
        key = tuple([(span.text, span.ink) for span in line])
        if key not in frame.drawn:
            if len(frame.drawn) > _MOST_KEPT:
                frame.drawn.clear()
            spans = fit(line, frame.content.width)
            styled = [
                Segment(span.text, ink.style(span.ink, frame.palette, frame.paper)) for span in spans if span.text
            ]
            segments, background = list(Segment.simplify(styled)), self.background_colors[1]
            for each in self.get_line_filters():
                segments = each.apply(segments, background)
            frame.drawn[key] = Strip([*frame.left, *segments, *frame.right], frame.look[0].width)
        return frame.drawn[key]

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual would work out the border and the padding anew for each line, which is most of a key's time."""
        frame = self._framed()
        if not self._shown:
            # The first frame may be drawn before the Resize that syncs it.
            self._shown = self._lines_or_why(*self.size)
        strips = []
        for y in crop.line_range:
            row = y - frame.content.y
            if 0 <= row < frame.content.height and frame.content.width:
                strips.append(self._strip(self._shown[row] if row < len(self._shown) else [], frame))
            else:
                strips.append(frame.rows[y] if y < len(frame.rows) else Strip.blank(crop.width))
        return strips if crop.width == frame.look[0].width else [each.crop(*crop.column_span) for each in strips]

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
    cells = 0
    for one, other in zip(old, new, strict=False):
        if one.text != other.text or one.ink != other.ink:
            break
        cells += cell_len(one.text)
    return cells


def _changed_stretch(old: Line | None, new: Line, width: int) -> tuple[int, int]:
    """From where to where a line looks different."""
    if old is None:
        return 0, width
    if old == new:
        return 0, 0
    old, new = fit(old, width), fit(new, width)
    start = _same_cells(old, new)
    return (start, width - _same_cells(old[::-1], new[::-1])) if start < width else (0, 0)


class Drawn(Pane):
    """A pane whose lines come from a function."""

    def __init__(self, id_: str, draw: Callable[[int, int], list[Line]], classes: str = "") -> None:
        super().__init__(id_, classes)
        self._draw = draw

    def lines(self, width: int, height: int) -> list[Line]:
        return self._draw(width, height)
