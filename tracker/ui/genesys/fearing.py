"""Fear checks, falls and hazards on screen."""

from collections.abc import Sequence
from functools import partial

from rules.core.names import listed
from rules.core.words import quote
from rules.genesys.scenes.hazards import Falling
from tracker.ui.board.asking import name_items
from tracker.ui.genesys.grouping import GroupPrompt
from tracker.ui.genesys.rolling import PlainCheck
from tracker.ui.genesys.table import Desk
from tracker.ui.kit.prompt import Ask, Menu, MenuItem


def _other_outcome(desk: Desk, who: str) -> None:
    def pick(word: str) -> None:
        desk.do(f"fear {quote(who)} as {word}")
        show_outcomes(desk)

    rows = desk.state.setting.scenes.fears
    desk.ask(Menu(f"{who} instead", [MenuItem(str(n), word, partial(pick, word)) for n, word in enumerate(rows, 1)]))


def show_outcomes(desk: Desk) -> None:
    """One key picks another for each."""
    state = desk.state
    latest = {fear.who: fear.outcome for fear in state.fears if any(roll.who == fear.who for roll in state.group)}
    keyed = name_items(desk, latest, partial(_other_outcome, desk))
    choices = [choice._replace(note=latest[choice.label]) for choice in keyed]
    desk.say("")
    desk.ask(Menu("Fear: a number picks another outcome", [*choices, MenuItem("enter", "done", lambda: None)]))


class FearPrompt(GroupPrompt):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Discipline")

    def head(self, names: Sequence[str]) -> str:
        return f"fear {' and '.join(map(quote, names))} {self.difficulty}"

    def heading(self) -> str:
        return f"Fear · {super().heading()}"

    def done(self) -> None:
        show_outcomes(self.desk)


class _Fall(PlainCheck):
    """Those who are marked roll one after another."""

    def __init__(self, desk: Desk, names: tuple[str, ...], height: str) -> None:
        super().__init__(desk, f"{names[0]} falls · {height}", Falling(who=names[0], height=height))
        self.others, self.height = names[1:], height

    def submit(self) -> None:
        super().submit()
        self.desk.marked = ()
        if self.others:
            self.desk.ask(_Fall(self.desk, self.others, self.height))


def _fall(desk: Desk) -> None:
    def strip(height: str) -> None:
        desk.ask(_Fall(desk, desk.chosen, height))

    choices = [MenuItem("x" if h == "extreme" else h[0], h, partial(strip, h)) for h in desk.state.setting.scenes.falls]
    desk.ask(Menu(f"{listed(desk.chosen, 'and')}: a fall from how far?", choices))


def _rated(desk: Desk, hazard: str) -> None:
    hint = "Its rating: that many wounds as each of their turns starts. 0 ends it."
    title = f"{hazard.capitalize()} on {listed(desk.chosen, 'and')}"
    desk.ask(Ask(title, hint, lambda text: desk.do_for_chosen("hazard", f"{hazard} {text}")))


def menu(desk: Desk) -> None:
    choices = [
        MenuItem("f", "fear check", lambda: desk.show(FearPrompt(desk))),
        MenuItem("l", "fall", partial(_fall, desk)),
        MenuItem("i", "fire", partial(_rated, desk, "fire")),
        MenuItem("a", "acid", partial(_rated, desk, "acid")),
        MenuItem("b", "bad air", partial(_rated, desk, "air")),
        MenuItem("s", "suffocation", partial(desk.do_for_chosen, "hazard", "suffocation")),
    ]
    desk.ask(Menu(f"Fear and hazards: {listed(desk.chosen, 'and')}", choices))
