"""The screen that playing, replaying and watching share: a header, the game's panes, a strip and the keys."""

from collections.abc import Callable
from typing import cast

from textual.app import ComposeResult
from textual.containers import Container

from tracker.ui.board.cards import CardsPane
from tracker.ui.board.log import LogPane
from tracker.ui.board.panes import ScrollingPane
from tracker.ui.controller import View
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Line, Span, joined, spread
from tracker.ui.kit.pane import Drawn, Pane
from tracker.ui.kit.screens import KeyScreen
from tracker.ui.shell import Shell
from tracker.views.plain_text import progress

SMALLEST = 80, 24
ROOMY = 110, 32


class Board(KeyScreen):
    def __init__(self, view: View) -> None:
        super().__init__(classes=f"board {view.game.key}")
        self.view = view
        self.log_pane = LogPane(view)
        by_id = {pane.id: pane for pane in (CardsPane(view), self.log_pane, *game_ui_of(view.game).panes(view))}
        self.grid = [by_id[id_] for id_ in game_ui_of(view.game).layout]
        self.strip = Drawn("strip", self.strip_lines, "framed")
        self.above: list[Pane] = [Drawn("top", self._top)]
        self.below: list[Pane] = [self.strip, Drawn("keys", lambda width, height: [self.key_line(width)])]
        # The one pane that is shown, when zoomed or in a small terminal.
        self.alone: Pane | None = None
        self._empty: list[Pane] = []
        self._digits = self._last_digits = ""

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    def compose(self) -> ComposeResult:
        self.panes = [*self.above, *self.grid, *self.below]
        # Before they are mounted, so that their styles are worked out once.
        self.arrange_panes()
        yield from self.above
        yield Container(*self.grid, id="grid")
        yield from self.below

    def strip_lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def key_line(self, width: int) -> Line:
        raise NotImplementedError

    def corner(self) -> Line:
        """The right end of the header."""
        return []

    def _top(self, width: int, height: int) -> list[Line]:
        view, state = self.view, self.view.state
        stage, status = progress(state.round, state.outcome).capitalize(), game_ui_of(view.game).status(state)
        facts = [[Span(view.game.title_of(state), "muted")]] if width >= 100 else []
        facts.append([Span(stage, "bold")])
        if status:
            facts.append([Span(status)])
        right = [Span(" · ", "muted"), *joined(facts, " · ")]
        name = spread(
            [Span(f" {view.encounter.name}", "bold key")], [], min(len(view.encounter.name) + 1, max(14, width - 56))
        )
        return [spread(name + right, [Span(" "), *self.corner(), Span(" ")], width)]

    @property
    def cramped(self) -> bool:
        return self.app.size.width < SMALLEST[0] or self.app.size.height < SMALLEST[1]

    def on_resize(self) -> None:
        self.arrange_panes()

    def arrange_panes(self) -> None:
        width, height = self.app.size
        alone = self.alone or (self.grid[0] if self.cramped else None)
        self.set_class(width >= ROOMY[0] and height >= ROOMY[1], "roomy")
        self.set_class(alone is not None, "alone")
        self._empty = self._empty_panes()
        self.set_class(bool(self._empty), "unhurt")
        for pane in self.grid:
            pane.display = pane is alone or (alone is None and pane not in self._empty)

    def _empty_panes(self) -> list[Pane]:
        """They give their room to the others."""
        return [pane for pane in self.grid if isinstance(pane, ScrollingPane) and pane.has_nothing()]

    def repaint(self) -> None:
        if self.is_mounted and self._empty != self._empty_panes():
            self.arrange_panes()
        super().repaint()

    def zoom(self) -> None:
        """Each pane by itself in turn, then all of them again."""
        shown = self.alone or (self.grid[0] if self.cramped else None)
        self.alone = [*self.grid, None][self.grid.index(shown) + 1] if shown else self.grid[0]
        self.arrange_panes()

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
            pane = self.alone or self.log_pane
            pane.scroll_by(max(1, pane.size.height - 1) * (1 if key == "pagedown" else -1))
        else:
            return False
        return True
