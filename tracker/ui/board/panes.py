"""What each game's arrangement of panes is built from."""

from collections.abc import Hashable
from typing import Generic

from rules.core.state import C, S
from tracker.ui.board.cards import CardsPane
from tracker.ui.board.log import LogPane
from tracker.ui.controller import View
from tracker.ui.kit.lines import Line, with_scrollbar
from tracker.ui.kit.pane import Area, Pane, Placed


class ScrollingPane(Pane, Generic[S, C]):
    """A pane of a game's own, whose lines are few enough to draw all at once."""

    def __init__(self, view: View[S, C]) -> None:
        super().__init__()
        self.view = view

    def all_lines(self, width: int, height: int) -> list[Line]:
        """Return fewer than `height` if it has a shorter form that fits."""
        raise NotImplementedError

    def has_nothing(self) -> bool:
        """Whether it can be left off the screen for now."""
        return False

    def rows_wanted(self, width: int, most: int) -> int:
        return 0 if most < 1 or self.has_nothing() else min(most, len(self.all_lines(width, most)))

    def stamp(self) -> Hashable:
        return self.view.moment

    def lines(self, width: int, height: int) -> list[Line]:
        lines = self.all_lines(width, height)
        lines = self.all_lines(width - 1, height) if len(lines) > height else lines
        self.offset_rows = max(0, min(self.offset_rows, len(lines) - height))
        return with_scrollbar(lines[self.offset_rows :][:height], width, self.offset_rows, len(lines))


class Layout(Generic[S, C]):
    """A game's panes, and where they go between the header and the strip."""

    # The lines of the strip in a small terminal, without its frame.
    strip_rows = 6

    def __init__(self, view: View[S, C]) -> None:
        self.view, self.cards, self.log = view, CardsPane(view), LogPane(view)

    def panes(self) -> list[Pane]:
        """Return them in the order in which they are shown one at a time."""
        raise NotImplementedError

    def bands(self) -> list[Pane]:
        """Return those that take one line each, under the header."""
        raise NotImplementedError

    def rows_needed(self, width: int, most: int, is_roomy: bool) -> tuple[int, int]:
        """Return the rows that the combatants need, and those that the last action needs, with their frames."""
        raise NotImplementedError

    def place(self, area: Area, is_roomy: bool) -> list[Placed]:
        raise NotImplementedError
