"""A pane of a game's own, whose lines are few enough to draw all at once."""

from collections.abc import Hashable
from typing import Generic

from rules.core.state import C, S
from tracker.ui.controller import View
from tracker.ui.kit.lines import Line
from tracker.ui.kit.pane import Pane


class ScrollingPane(Pane, Generic[S, C]):
    def __init__(self, id_: str, view: View[S, C]) -> None:
        super().__init__(id_, "framed")
        self.view = view
        self._below = 0

    def all_lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def has_nothing(self) -> bool:
        """Whether it can be left off the screen for now."""
        return False

    def stamp(self) -> Hashable:
        return self.view.moment

    def subtitle(self) -> str:
        return f"↓{self._below}" if self._below > 0 else ""

    def lines(self, width: int, height: int) -> list[Line]:
        lines = self.all_lines(width, height)
        self.offset_rows = max(0, min(self.offset_rows, len(lines) - height))
        self._below = len(lines) - height - self.offset_rows
        return lines[self.offset_rows :]
