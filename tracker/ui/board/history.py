"""The list of steps, from which one is amended, and steps that were played over are got back."""

from contextlib import suppress
from functools import partial

from rules.core.facts import Rolled
from rules.core.refusal import Refusal
from tracker.fight import branches
from tracker.fight.encounter import Order
from tracker.fight.language.parser import first_word
from tracker.ui.board.steps import StepList
from tracker.ui.controller import Controller
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Line, Span, paragraph
from tracker.ui.kit.menu import MenuItem
from tracker.ui.kit.prompt import Ask, Cursor, Keys, Prompt
from tracker.ui.kit.reader import Reader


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


class History(StepList):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.controller = controller

    def hints(self) -> Keys:
        return [
            ("enter", "correct"),
            ("←→", "roll by roll"),
            ("e", "as text"),
            ("x", "strike"),
            ("f", "fork"),
            ("b", "played over"),
        ]

    def _propose(self, number: int, line: str | None, forcing: bool = False) -> None:
        amendment = branches.amend(self.encounter, number, line, forcing)

        def make() -> None:
            self.controller.change_history(amendment.make)
            self.controller.select_actor()
            self.close()

        title = f"Step {number}: {line}" if line else f"Strike step {number}"
        choices = [MenuItem("enter", "amend", make)]
        if amendment.can_force and not forcing:
            choices.append(MenuItem("!", "keep those that can be forced", partial(self._propose, number, line, True)))
        self.controller.show(Reader(title, partial(_preview, amendment), choices))

    def _reopen(self) -> bool:
        """The step's own strip, over the fight as it was then. False if it has none."""
        controller, number = self.controller, self.cursor.at + 1
        word, rest = first_word(self.encounter.step_at(number).line)
        was_forced = word == "force"

        def propose(order: Order) -> None:
            line = order if isinstance(order, str) else order.line(self.encounter.state)
            refusal = self.encounter.why_not(order)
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
            case "x":
                self._propose(self.cursor.at + 1, None)
            case "f":
                self.controller.shell.play_new(branches.fork(self.encounter, self.cursor.at + 1))
            case "b":
                self.controller.show(_PlayedOver(self))
            case _:
                return super().press(key)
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
