"""A chase's round on one screen."""

from collections.abc import Sequence
from functools import partial

from rules.core.draft import Command
from rules.core.refusal import Refusal
from rules.genesys.turn.checks import Check
from rules.genesys.vehicles import chase
from rules.genesys.vehicles.moves import enemies_in_the_open
from tracker.phones.calls import Call
from tracker.ui.board.questions import pick_who
from tracker.ui.genesys.scenes.group_check import GroupPrompt
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.menu import MenuItem


class ChasePrompt(GroupPrompt):
    """The quarry comes first. Space leaves a pursuer out."""

    def __init__(self, controller: Controller, quarry: str, pursuers: Sequence[str], difficulty: int = 0) -> None:
        super().__init__(controller, "", difficulty)
        state, self.quarry = controller.state, quarry
        others = [each.name for each in enemies_in_the_open(state, state.combatants[quarry]) if each.fighting]
        runners = [name for name in dict.fromkeys([*pursuers, *others]) if chase.roller_of(state, name)]
        if not runners:
            raise Refusal(f"There is nobody who could chase {quarry}.")
        self.choose([quarry, *runners], [quarry, *(pursuers or runners)])

    def call(self) -> Call:
        """A vehicle's check is put to its pilot."""
        state, for_the_runners = self.controller.state, super().call()
        runners = {chase.roller_of(state, name): name for name in for_the_runners.names}

        def command(name: str, _: str) -> Command:
            return self.check_of(runners.get(name, self.quarry))

        return Call(
            "The chase",
            list(runners),
            command,
            lambda name, choice: for_the_runners.dice(runners[name], choice),
            lambda name, choice, result: for_the_runners.enter(runners[name], choice, result),
        )

    def head(self, names: Sequence[str]) -> chase.ChaseRound:
        pursuers = tuple(name for name in names if name != self.quarry)
        return chase.ChaseRound(quarry=self.quarry, pursuers=pursuers, difficulty=self.difficulty, extras=self.extras())

    def check_of(self, name: str) -> Check:
        return self.head(self.names).check_of(self.controller.state, name)

    def heading(self) -> str:
        return f"{self.quarry} is chased{super().heading()}"

    def done(self) -> None:
        """The log says what came of it."""

    def press(self, key: str) -> bool:
        taken = super().press(key)
        self.taking_part.add(self.quarry)
        return taken


def begin(controller: Controller) -> None:
    state = controller.state
    if state.chase:
        controller.show(ChasePrompt(controller, state.chase.quarry, state.chase.pursuers, state.chase.difficulty))
        return
    runners = [
        name
        for name, who in state.combatants.items()
        if who.fighting and not who.aboard and chase.roller_of(state, name)
    ]
    marked = [state.combatants[name].aboard or name for name in controller.marked]

    def flees(name: str) -> None:
        controller.show(ChasePrompt(controller, name, [each for each in marked if each != name]))

    pick_who(controller, "Who flees?", runners, flees, state.carrier(state.combatants[controller.who]).name)


def due(controller: Controller) -> list[MenuItem]:
    return (
        [
            MenuItem(
                "Z",
                "the chase's round",
                partial(begin, controller),
                text="Each pilot makes a check, and the gaps change.",
            )
        ]
        if chase.is_due(controller.state)
        else []
    )
