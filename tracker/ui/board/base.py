"""The screen that playing, replaying and watching share: a header, the game's panes, a strip and the keys."""

from collections.abc import Callable
from typing import cast

from tracker.ui.board.panes import Layout
from tracker.ui.controller import View
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.canvas import Canvas
from tracker.ui.kit.lines import Line, Span, first_that_fits, fit, inked, joined, spread, width_of
from tracker.ui.kit.pane import BOX, RULED, Area, Drawn, Frame, Pane, Placed
from tracker.ui.kit.screens import KeyScreen
from tracker.ui.shell import Shell
from tracker.views.plain_text import progress
from tracker.views.short_names import short_names

SMALLEST = 80, 24
ROOMY = 100, 30
_LEAST_ROWS, _LEAST_LINES_OF_THE_STRIP = 7, 3


class Board(KeyScreen):
    # With None, the game says how many lines the strip has.
    strip_rows: int | None = None
    has_a_footer = True

    def __init__(self, view: View) -> None:
        super().__init__()
        self.view = view
        self.layout_of_panes: Layout = game_ui_of(view.game).layout(view)
        self.header, self.strip = Drawn(self._top), Drawn(self.strip_lines)
        self.footer = Drawn(lambda width, height: [inked(fit(self.key_line(width), width), "panel")])
        self.canvases = [Canvas("board", self.arrange_panes)]
        # The one pane that is shown, when the GM has zoomed in on it.
        self.alone: Pane | None = None
        self._digits = self._last_digits = ""

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    def strip_lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def key_line(self, width: int) -> Line:
        raise NotImplementedError

    def corner(self) -> Line:
        """The right end of the header."""
        return []

    def _top(self, width: int, height: int) -> list[Line]:
        """The fight's name gives way to the rest."""
        view, state = self.view, self.view.state
        stage, status = progress(state.round, state.outcome).capitalize(), game_ui_of(view.game).status(state)
        facts = [[Span(stage, "bold")], *([[Span(status)]] if status else [])]
        name, game = [Span(view.encounter.name, "key")], [Span(view.game.title_of(state), "muted")]
        corner = [Span(" "), *self.corner(), Span(" ")]
        room = width - width_of(corner) - 1
        spare = room - width_of(joined(facts, " · ")) - 3
        short = [Span(short_names((view.encounter.name,), spare)[view.encounter.name], "key")]
        ways = ([name, game, *facts] if width >= ROOMY[0] else [name, *facts], [short, *facts], facts)
        left = first_that_fits((joined(parts, " · ") for parts in ways), room)
        return [inked(spread([Span(" "), *left], corner, width), "panel")]

    @property
    def cramped(self) -> bool:
        return self.app.size.width < SMALLEST[0] or self.app.size.height < SMALLEST[1]

    def above_the_panes(self, is_roomy: bool) -> list[tuple[Pane, int]]:
        """Return what stands under the header, each with its rows."""
        return []

    def strip_wants(self, width: int) -> tuple[int, bool]:
        """Return how many lines the strip could use, and whether it could do with fewer than usual."""
        return 0, False

    def _rows_of_the_strip(self, area: Area, frame: Frame) -> int:
        """It keeps its height, unless something would be out of sight: a change sends much of the screen again."""
        layout, is_roomy = self.layout_of_panes, bool(frame.bottom)
        edges = 1 + is_roomy
        usual = (self.strip_rows or max(layout.strip_rows, 6 * is_roomy)) + edges
        wanted, can_shrink = self.strip_wants(frame.inside(area.width, 0)[0])
        if self.cramped or self.alone:
            return min(max(usual, wanted + edges), max(3, area.height // 2))
        for_cards, for_log = layout.rows_needed(area.width, area.height - usual, is_roomy)
        if wanted + edges > usual:
            return max(usual, min(wanted + edges, area.height - max(for_cards, _LEAST_ROWS)))
        least = max(_LEAST_LINES_OF_THE_STRIP, wanted) + edges if can_shrink else usual
        return max(least, min(usual, area.height - max(for_cards, for_log)))

    def arrange_panes(self, area: Area) -> list[Placed]:
        layout, is_roomy = self.layout_of_panes, area.width >= ROOMY[0] and area.height >= ROOMY[1]
        alone = self.alone or (layout.panes()[0] if self.cramped else None)
        bands = [(pane, 1) for pane in layout.bands() if pane is not alone and area.height >= SMALLEST[1] - 6]
        placed = []
        for pane, rows in [(self.header, 1), *self.above_the_panes(is_roomy), *bands]:
            top, area = area.cut_rows(rows)
            placed.append(Placed(pane, top))
        if self.has_a_footer:
            area, footer = area.cut_rows(-1)
            placed.append(Placed(self.footer, footer))
        frame = BOX if is_roomy else RULED
        area, strip = area.cut_rows(-self._rows_of_the_strip(area, frame))
        panes = [Placed(alone, area, frame)] if alone else layout.place(area, is_roomy)
        return [*placed, *panes, Placed(self.strip, strip, frame._replace(ink="edge"))]

    def zoom(self) -> None:
        """Show each pane by itself in turn, and then all of them again."""
        panes = self.layout_of_panes.panes()
        shown = self.alone or (panes[0] if self.cramped else None)
        self.alone = [*panes, None][panes.index(shown) + 1] if shown else panes[0]

    def attempt(self, act: Callable[[], object]) -> None:
        self._last_digits, self._digits = self._digits, ""
        super().attempt(act)

    def look_around(self, key: str) -> bool:
        """The keys that only move the selection or scroll. Two digits in a row are one number."""
        names = list(self.view.state.combatants)
        if key in tuple("0123456789"):
            self._digits = next((n for n in (self._last_digits + key, key) if 1 <= int(n) <= len(names)), "")
            if self._digits:
                self.view.select(names[int(self._digits) - 1])
        elif key in ("up", "down", "tab", "shift+tab"):
            self.view.select_by(1 if key in ("down", "tab") else -1)
        elif key in ("pageup", "pagedown"):
            pane = self.alone or self.layout_of_panes.log
            pane.scroll_by(max(1, pane.room[1] - 1) * (1 if key == "pagedown" else -1))
        else:
            return False
        return True
