"""Fear checks, falls and hazards on screen."""

from collections.abc import Sequence
from functools import partial

from rules.core.names import listed
from rules.genesys.scenes.fear import FearCheck, PickOutcome
from rules.genesys.scenes.hazards import Falling, Hazard
from tracker.ui.board.explanations import what_it_does
from tracker.ui.board.questions import item_for_chosen, name_items
from tracker.ui.genesys.dice.roll_strip import PlainCheck
from tracker.ui.genesys.scenes.group_check import GroupPrompt
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Ask


def _other_outcome(controller: Controller, who: str) -> None:
    def pick(word: str) -> None:
        controller.do(PickOutcome(who, word))
        show_outcomes(controller)

    rows = controller.state.setting.scenes.fears
    controller.ask(
        Menu(
            f"{who} instead",
            [
                MenuItem(
                    str(n), word, partial(pick, word), text=partial(what_it_does, controller, PickOutcome(who, word))
                )
                for n, word in enumerate(rows, 1)
            ],
        )
    )


def show_outcomes(controller: Controller) -> None:
    """One key picks another for each."""
    state = controller.state
    latest = {fear.who: fear.outcome for fear in state.fears if any(roll.who == fear.who for roll in state.group)}
    keyed = name_items(controller, latest, partial(_other_outcome, controller))
    choices = [choice._replace(note=latest[choice.label]) for choice in keyed]
    controller.say("")
    controller.ask(Menu("Fear: a number picks another outcome", [*choices, MenuItem("enter", "done", lambda: None)]))


class FearPrompt(GroupPrompt):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Discipline")

    def head(self, names: Sequence[str]) -> FearCheck:
        return FearCheck(who=tuple(names), difficulty=self.difficulty, extras=self.extras())

    def heading(self) -> str:
        return f"Fear · {super().heading()}"

    def done(self) -> None:
        show_outcomes(self.controller)


class _Fall(PlainCheck):
    """Those who are marked roll one after another."""

    def __init__(self, controller: Controller, names: tuple[str, ...], height: str) -> None:
        super().__init__(controller, f"{names[0]} falls · {height}", Falling(who=names[0], height=height))
        self.others, self.height = names[1:], height

    def submit(self) -> None:
        super().submit()
        self.controller.marked = ()
        if self.others:
            self.controller.ask(_Fall(self.controller, self.others, self.height))


def _fall(controller: Controller) -> None:
    def strip(height: str) -> None:
        controller.ask(_Fall(controller, controller.chosen, height))

    choices = [
        MenuItem("x" if h == "extreme" else h[0], h, partial(strip, h)) for h in controller.state.setting.scenes.falls
    ]
    controller.ask(Menu(f"{listed(controller.chosen, 'and')}: a fall from how far?", choices))


def _rated(controller: Controller, hazard: str) -> None:
    hint = "Its rating: that many wounds as each of their turns starts. 0 ends it."
    title = f"{hazard.capitalize()} on {listed(controller.chosen, 'and')}"
    controller.ask(Ask(title, hint, lambda text: controller.enter_for_chosen("hazard", f"{hazard} {text}")))


def menu(controller: Controller) -> None:
    chosen, rated = controller.chosen, "You give its rating: that many wounds as each of their turns starts."
    choices = [
        MenuItem("f", "fear check", lambda: controller.show(FearPrompt(controller)), text="Each rolls Discipline."),
        MenuItem(
            "l", "fall", partial(_fall, controller), text="Wounds and strain by its height, less a check of Athletics."
        ),
        MenuItem("i", "fire", partial(_rated, controller, "fire"), text=rated),
        MenuItem("a", "acid", partial(_rated, controller, "acid"), text=rated),
        MenuItem("b", "bad air", partial(_rated, controller, "air"), text=rated),
        item_for_chosen(controller, "s", "suffocation", Hazard(chosen, "suffocation", 1)),
        item_for_chosen(controller, "v", "vacuum", Hazard(chosen, "vacuum", 1)),
    ]
    controller.ask(Menu(f"Fear and hazards: {listed(chosen, 'and')}", choices))
