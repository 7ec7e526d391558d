"""The list of steps, from which one is amended, and steps that were played over are got back."""

from contextlib import suppress
from functools import partial

from rules.core.facts import Rolled
from rules.core.refusal import Refusal
from tracker.fight import branches
from tracker.fight.language.parser import first_word
from tracker.ui.board.log import fact_lines
from tracker.ui.controller import Controller
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Line, Span, cell, paragraph
from tracker.ui.kit.prompt import Ask, Cursor, Keys, MenuItem, Prompt, Reader


def _preview(amendment: branches.Amendment, width: int) -> list[Line]:
    sections = (
        ("What changes", amendment.differences() or ["Nothing, as the fight now stands."], ""),
        ("Steps that no longer hold, and are left out", amendment.broken, "bad"),
        ("Pools that would differ; their dice are kept", amendment.repooled, "warn"),
    )
    lines: list[Line] = []
    for title, items, ink in sections:
        if items:
            lines += [
                [Span(title, "bold")],
                *(line for item in items for line in paragraph(f"  {item}", width, ink, 4)),
                [],
            ]
    return lines


class History(Prompt):
    title = "Steps"

    def __init__(self, controller: Controller) -> None:
        self.controller, self.encounter = controller, controller.encounter
        self.cursor = Cursor(len(self.encounter.path) - 1)

    def _row(self, width: int, at: int) -> Line:
        step = self.encounter.step_at(at + 1)
        told = "; ".join(fact.words() for fact in step.facts)
        return [Span(f"{at + 1:4} ", "muted"), *cell(step.line, width * 2 // 5), Span(f" {told}", "muted")]

    def lines(self, width: int, height: int) -> list[Line]:
        room = max(1, height - 7)
        rows = self.cursor.rows(len(self.encounter.path), partial(self._row, width), width, room)
        facts = self.encounter.step_at(self.cursor.at + 1).facts
        detail = [line for fact in facts for line in fact_lines(self.controller, fact, width)]
        return [*rows, *[[]] * (room - len(rows)), [Span("─" * width, "faint")], *detail]

    def hints(self) -> Keys:
        return [
            ("enter", "correct"),
            ("←→", "roll"),
            ("e", "as text"),
            ("x", "strike"),
            ("f", "fork"),
            ("b", "played over"),
        ]

    def _propose(self, number: int, line: str | None) -> None:
        amendment = branches.amend(self.encounter, number, line)

        def make() -> None:
            self.controller.change_history(amendment.make)
            self.controller.select_actor()
            self.close()

        title = f"Step {number}: {line}" if line else f"Strike step {number}"
        self.controller.show(Reader(title, partial(_preview, amendment), [MenuItem("enter", "amend", make)]))

    def _reopen(self) -> bool:
        """The step's own strip, over the fight as it was then. False if it has none."""
        controller, number = self.controller, self.cursor.at + 1
        word, rest = first_word(self.encounter.step_at(number).line)
        was_forced = word == "force"

        def propose(line: str) -> None:
            refusal = self.encounter.why_not(line)
            self._propose(number, f"force {line}" if was_forced and refusal and refusal.forcible else line)

        if number == 1:
            return False
        self.encounter.seek(number - 1)
        controller.amending = propose
        with suppress(Refusal):
            command = self.encounter.parse(rest if was_forced else f"{word} {rest}")
            if game_ui_of(controller.game).reopen(controller, command):
                self.close()
                return True
        controller.drop_closed_prompt()
        return False

    def _to_a_roll(self, by: int) -> None:
        steps = range(self.cursor.at + 1 + by, 0 if by < 0 else len(self.encounter.path) + 1, by)
        for number in steps:
            if any(isinstance(fact, Rolled) and fact.kind == "check" for fact in self.encounter.step_at(number).facts):
                self.cursor.at = number - 1
                return

    def _correct(self) -> None:
        step = self.encounter.step_at(self.cursor.at + 1)
        rolled = next((event for event in step.events if isinstance(event, Rolled) and not event.typed), None)
        shown = f" They showed ={rolled.result.replace(' ', '').replace('-', '') or '-'}." if rolled else ""
        hint = (
            f"Its dice are kept, unless the line ends in a result.{shown} {game_ui_of(self.controller.game).amend_hint}"
        )
        ask = Ask(
            f"Correct step {self.cursor.at + 1}",
            hint,
            lambda text: self._propose(self.cursor.at + 1, text or " "),
            step.line,
        )
        ask.box.replace = False
        self.controller.show(ask, "small")

    def press(self, key: str) -> bool:
        match key:
            case "enter":
                if not self._reopen():
                    self._correct()
            case "e":
                self._correct()
            case "left" | "right":
                self._to_a_roll(-1 if key == "left" else 1)
            case "x":
                self._propose(self.cursor.at + 1, None)
            case "f":
                self.controller.shell.play_new(branches.fork(self.encounter, self.cursor.at + 1))
            case "b":
                self.controller.show(_PlayedOver(self))
            case _:
                return self.cursor.press(key, len(self.encounter.path))
        return True


class _PlayedOver(Prompt):
    title = "Steps that were undone or amended, and played over"

    def __init__(self, history: History) -> None:
        self.history, self.cursor = history, Cursor()
        self.branches = branches.played_over(history.encounter)
        if not self.branches:
            raise Refusal("No steps have been played over in this fight.")

    def lines(self, width: int, height: int) -> list[Line]:
        return self.cursor.rows(len(self.branches), lambda at: [Span(str(self.branches[at]))], width, height)

    def hints(self) -> Keys:
        return [("enter", "get them back"), ("↑↓", "choose")]

    def press(self, key: str) -> bool:
        if key != "enter":
            return self.cursor.press(key, len(self.branches))
        branch = self.branches[self.cursor.at]
        self.history.controller.change_history(partial(branches.get_back, self.history.encounter, branch))
        self.close()
        self.history.close()
        return True
