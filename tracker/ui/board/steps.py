"""The list of a fight's steps, with what came of the one under the cursor."""

from collections.abc import Callable
from functools import partial

from rules.core.facts import Rolled
from tracker.fight import branches
from tracker.ui.board.log import Detail, block_lines
from tracker.ui.controller import View
from tracker.ui.kit.lines import Line, Span, cell
from tracker.ui.kit.prompt import Cursor, Keys, Prompt
from tracker.views.log_blocks import blocks_of


class StepList(Prompt):
    title = "Steps"

    def __init__(self, view: View, amended: set[int] | None = None) -> None:
        self.view, self.encounter = view, view.encounter
        self.cursor = Cursor(self.encounter.step - 1)
        self._amended = branches.amended_steps(self.encounter) if amended is None else amended

    def _row(self, width: int, at: int) -> Line:
        step = self.encounter.step_at(at + 1)
        told = "; ".join(fact.words() for fact in step.facts)
        mark = Span("amended " if at + 1 in self._amended else "", "effect")
        return [Span(f"{at + 1:4} ", "muted"), *cell(step.line, width * 2 // 5), Span(" "), mark, Span(told, "muted")]

    def lines(self, width: int, height: int) -> list[Line]:
        room = max(1, height - 7)
        rows = self.cursor.rows(len(self.encounter.path), partial(self._row, width), width, room)
        blocks = blocks_of(self.encounter, self.cursor.at + 1, self.cursor.at + 1)
        detail = [line for block in blocks for line in block_lines(self.view, block, width, Detail.SOURCES)]
        return [*rows, *[[]] * (room - len(rows)), [Span("─" * width, "faint")], *detail]

    def _to_a_roll(self, by: int) -> None:
        steps = range(self.cursor.at + 1 + by, 0 if by < 0 else len(self.encounter.path) + 1, by)
        for number in steps:
            if any(isinstance(fact, Rolled) and fact.kind == "check" for fact in self.encounter.step_at(number).facts):
                self.cursor.at = number - 1
                return

    def press(self, key: str) -> bool:
        if key in ("left", "right"):
            self._to_a_roll(-1 if key == "left" else 1)
            return True
        return self.cursor.press(key, len(self.encounter.path))


class StepPicker(StepList):
    def __init__(self, view: View, amended: set[int], go: Callable[[int], object]) -> None:
        super().__init__(view, amended)
        self._go = go

    def hints(self) -> Keys:
        return [("enter", "go there"), ("←→", "roll by roll"), ("↑↓", "step by step")]

    def press(self, key: str) -> bool:
        if key != "enter":
            return super().press(key)
        self._go(self.cursor.at + 1)
        self.close()
        return True
