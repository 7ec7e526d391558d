"""The suggested turn: shown in the strip, and played with a pause wherever a player has a choice."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

from rules.core.refusal import Refusal
from rules.core.tactics import Plan, Player, Response
from tracker.ui.board.log import happened
from tracker.ui.controller import Controller
from tracker.ui.kit.lines import Line, Span, paragraph, percent, wrap
from tracker.ui.kit.prompt import Keys, Menu, MenuItem, Prompt

# The key goes round so many of the best.
_MOST_OFFERED = 9


def _go_on(controller: Controller, player: Player, turn: Iterator[list[Response]]) -> None:
    choices = next(turn, None)
    if choices is None:
        return

    def take(answer: Response) -> None:
        player.attempt(answer.command)
        _go_on(controller, player, turn)

    offered = [MenuItem(str(number), each.label, partial(take, each)) for number, each in enumerate(choices[:9], 1)]
    offered.append(MenuItem("enter", "no", partial(_go_on, controller, player, turn)))
    title = f"{choices[0].who}'s choice, as {controller.state.active} attacks · Esc leaves the rest to you"
    controller.ask(Menu(title, offered, [happened(controller)]))


class Suggesting(Prompt):
    gives_way = True

    def __init__(self, controller: Controller) -> None:
        self.controller, self.key, self.state = controller, controller.key("suggest"), controller.state
        self.player = controller.encounter.player()
        self._more = islice(self.player.tactics.suggestions(self.state), _MOST_OFFERED)
        self._plans: list[Plan] = list(islice(self._more, 1))
        self._show(0)

    @property
    def plan(self) -> Plan | None:
        return self._plans[self._at] if self._plans else None

    @property
    def title(self) -> str:  # type: ignore[override]
        return f"Suggested turn, choice {self._at + 1}" if self._at else "Suggested turn"

    def _show(self, at: int) -> None:
        self._at, tactics = at, self.player.tactics
        self._chance = tactics.chance_of(self.state, self.plan) if self.plan else None
        self._consequences = tactics.consequences(self.state, self.plan)

    def _next_best(self) -> None:
        self._plans += islice((plan for plan in self._more if plan.steps), 1)
        self._show((self._at + 1) % max(1, len(self._plans)))

    def _play(self) -> None:
        self.controller.screen.require_ours()
        if self.controller.state is not self.state and self.controller.state != self.state:
            self.controller.ask(Suggesting(self.controller))
            raise Refusal("The fight has changed, and so has the suggestion.")
        acting = self.plan.who if self.plan else ""
        everyone = self.state.combatants.items()
        self.player.asked = [
            name for name, who in everyone if who.side == self.controller.game.party and name != acting
        ]
        before = self.controller.encounter.head
        _go_on(self.controller, self.player, self.player.turn(self.plan))
        if self.controller.prompt in (None, self):
            self.controller.encounter.require_played_since(before)

    def lines(self, width: int, height: int) -> list[Line]:
        plan, (first, price, afterwards) = self.plan, self._consequences
        before = paragraph(f"First: {'; '.join(first)}.", width, "warn", 2) if first else []
        if plan is None:
            return [*before, *paragraph("Nobody here would act, so the fight moves on.", width)]
        counts = Counter(step.label for step in plan.steps)
        labels = [label + (" twice" if count > 1 else "") for label, count in counts.items()]
        said = [self.controller.name(plan.who, "bold"), Span(f": {', '.join(labels) or 'do nothing'}", "bold")]
        if price:
            said.append(Span(f" ({price})", "warn"))
        if self._chance is not None:
            said.append(Span(f", {percent(self._chance)}", "bold key"))
        then = paragraph(f"Then {'; '.join(afterwards)}.", width, "muted", 2) if afterwards else []
        return [*before, *wrap([*said, Span(f": {plan.reason}", "muted")], width, 2), *then]

    def hints(self) -> Keys:
        return [("enter", "play it"), (self.key, "next best")]

    def press(self, key: str) -> bool:
        if key == "enter":
            self.close()
            self._play()
        elif key == self.key:
            self._next_best()
        return key in ("enter", self.key)
