"""The widget that shows a screen's panes. It sends only the cells that have changed, and lets text be selected."""

from collections.abc import Callable, Hashable

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tracker.ui.kit.ink import palette_of
from tracker.ui.kit.lines import Line, Span
from tracker.ui.kit.pane import Area, Click, Placed

_MOST_KEPT = 1500
_WHEEL_ROWS = 2
# One row of the screen: each pane's line in it, under the column at which it starts and its width.
Row = dict[tuple[int, int], Line]


def _same_cells(old: Line, new: Line) -> int:
    cells = 0
    for one, other in zip(old, new, strict=False):
        if one.text != other.text or one.ink != other.ink:
            break
        cells += cell_len(one.text)
    return cells


def _changed_regions(y: int, old: Row, new: Row) -> list[Region]:
    found = []
    for (x, width), line in new.items():
        was = old.get((x, width))
        if was is None:
            found.append(Region(x, y, width, 1))
        elif was is not line and (start := _same_cells(was, line)) < width:
            found.append(Region(x + start, y, max(1, width - start - _same_cells(was[::-1], line[::-1])), 1))
    return found


class Canvas(Widget):
    """`arrange` gives panes that together fill the area which it is given."""

    class Clicked(Message):
        def __init__(self, click: Click) -> None:
            super().__init__()
            self.click = click

    class Selected(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(self, id_: str, arrange: Callable[[Area], list[Placed]]) -> None:
        super().__init__(id=id_)
        self._arrange_panes = arrange
        self.placed: list[Placed] = []
        self._rows: list[Row] = []
        self._segments: dict[Hashable, list[Segment]] = {}
        # While the mouse selects text: where it was pressed, and the columns that are selected in each row.
        self._pressed: Offset | None = None
        self._marked: dict[int, tuple[int, int]] = {}

    def _draw(self) -> list[Row]:
        width, height = self.size
        rows: list[Row] = [{} for _ in range(height)]
        placed = self._arrange_panes(Area(0, 0, width, height))
        self.placed = sorted((each for each in placed if each.area.width and each.area.height), key=lambda p: p.area.x)
        for pane, area, frame in self.placed:
            for y, line in enumerate(pane.framed(area.width, area.height, frame), area.y):
                rows[y][area.x, area.width] = line
        return rows

    def sync(self) -> None:
        old, self._rows = self._rows, self._draw()
        if len(old) != len(self._rows):
            self.refresh()
        elif changed := [each for y, row in enumerate(self._rows) for each in _changed_regions(y, old[y], row)]:
            self.refresh(*changed)

    def on_resize(self) -> None:
        self._rows = []
        self.sync()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._segments.clear()

    def _segments_of(self, line: Line) -> list[Segment]:
        """A line that has only moved, as in a log that scrolls, is not styled again."""
        key = tuple([(span.text, span.ink) for span in line])
        if key not in self._segments:
            if len(self._segments) > _MOST_KEPT:
                self._segments.clear()
            palette = palette_of(self.app.current_theme)
            styled = [Segment(span.text, palette.style(span.ink)) for span in line if span.text]
            segments, background = list(Segment.simplify(styled)), self.background_colors[1]
            for each in self.get_line_filters():
                segments = each.apply(segments, background)
            self._segments[key] = segments
        return self._segments[key]

    def _strip(self, y: int) -> Strip:
        width = self.size.width
        lines = list(self._rows[y].values()) if y < len(self._rows) else []
        strip = Strip([each for line in lines or [[Span(" " * width)]] for each in self._segments_of(line)], width)
        if y not in self._marked:
            return strip
        start, end = self._marked[y]
        marked = strip.crop(start, end)
        marked = Strip(Segment.apply_style(marked, post_style=Style(reverse=True)), marked.cell_length)
        return Strip.join([strip.crop(0, start), marked, strip.crop(end, width)])

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual would work out a border and a padding anew for each line, which is most of a key's time."""
        # The first frame may be drawn before the Resize that syncs it.
        self._rows = self._rows or self._draw()
        strips = [self._strip(y) for y in crop.line_range]
        return strips if crop.width == self.size.width else [each.crop(*crop.column_span) for each in strips]

    def _at(self, spot: Offset) -> Placed | None:
        return next((each for each in self.placed if each.area.holds(*spot)), None)

    def _mark(self, marked: dict[int, tuple[int, int]]) -> None:
        changed = [y for y in {*marked, *self._marked} if marked.get(y) != self._marked.get(y)]
        self._marked = marked
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = event.offset
        self._mark({})

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """A selection stays within the pane in which it began."""
        if not (self._pressed and event.button and event.offset != self._pressed and (at := self._at(self._pressed))):
            return
        left, right = at.area.x + len(at.frame.left), at.area.x + at.area.width - len(at.frame.right)
        reached = max(at.area.y, min(at.area.y + at.area.height - 1, event.y)), max(left, min(right - 1, event.x))
        (top, start), (bottom, end) = sorted([(self._pressed.y, self._pressed.x), reached])
        self._mark(
            {y: (start if y == top else left, end + 1 if y == bottom else right) for y in range(top, bottom + 1)}
        )

    def on_mouse_up(self, event: events.MouseUp) -> None:
        pressed, self._pressed = self._pressed, None
        if self._marked:
            text = "\n".join(self._strip(y).crop(*columns).text.rstrip() for y, columns in self._marked.items())
            self._mark({})
            self.post_message(self.Selected(text))
        elif pressed is not None and (at := self._at(event.offset)):
            x, y = event.x - at.area.x - len(at.frame.left), event.y - at.area.y - bool(at.frame.top)
            if click := at.pane.click_at(x, y):
                self.post_message(self.Clicked(click))

    def _wheel(self, event: events.MouseEvent, rows: int) -> None:
        if at := self._at(event.offset):
            self.post_message(self.Clicked(at.pane.wheel(rows)))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, _WHEEL_ROWS)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -_WHEEL_ROWS)
