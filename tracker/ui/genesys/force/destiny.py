"""Rolling destiny, one player after another."""

from collections.abc import Callable

from rules.genesys.force.points import Destiny, owing_destiny
from tracker.ui.genesys.dice.rolling import FixedRoll
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.prompt import Keys


class DestinyPrompt(FixedRoll):
    def __init__(self, controller: Controller, who: str, then: Callable[[], object]) -> None:
        super().__init__(controller, f"{who} rolls destiny: l is light, n is dark", Destiny(who), "w")
        self.then = then

    def hints(self) -> Keys:
        return [*super().hints(), ("tab", "go on without")]

    def press(self, key: str) -> bool:
        if key == "tab":
            self.close()
            self.then()
            return True
        taken = super().press(key)
        if self.closed:
            roll_destiny(self.controller, self.then)
        return taken


def roll_destiny(controller: Controller, then: Callable[[], object] = lambda: None) -> None:
    """For those who have not rolled it in this session. Tab passes over the rest."""
    if owing := owing_destiny(controller.state):
        controller.ask(DestinyPrompt(controller, owing[0], then))
    else:
        then()
