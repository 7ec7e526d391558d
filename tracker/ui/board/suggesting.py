"""The suggested turn, as the strip and the map show it."""

from collections import Counter
from functools import partial
from itertools import islice

from rules.core.briefing import reinforcements_due
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.roster import End
from rules.core.tactics import Plan
from tracker.ui.board.asking import command_item
from tracker.ui.board.briefing import bring_in
from tracker.ui.board.playing_turns import is_an_enemys, play_turn, play_whole_side
from tracker.ui.controller import Controller
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Line, Span, paragraph, percent, wrap
from tracker.ui.kit.prompt import Keys, Menu, MenuItem, Prompt

# The key goes round so many of the best.
_MOST_OFFERED = 9
_WHOLE_SIDE = "S"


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
        traced = game_ui_of(self.controller.game).traced
        self.overlay = traced(tactics.rehearsed(self.state, self.plan)) if traced and self.plan else None

    def _next_best(self) -> None:
        self._plans += islice((plan for plan in self._more if plan.steps), 1)
        self._show((self._at + 1) % max(1, len(self._plans)))

    def _play(self, whole_side: bool) -> None:
        self.controller.screen.require_ours()
        if self.controller.state is not self.state and self.controller.state != self.state:
            self.controller.ask(Suggesting(self.controller))
            raise Refusal("The fight has changed, and so has the suggestion.")
        before = self.controller.encounter.head
        if whole_side and self.plan:
            play_whole_side(self.controller, self.player, self.plan)
        else:
            play_turn(self.controller, self.player, self.plan)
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
        side = [(_WHOLE_SIDE, "play the whole enemy side")] if is_an_enemys(self.controller, self.plan) else []
        return [("enter", "play it"), (self.key, "next best"), *side]

    def press(self, key: str) -> bool:
        if key == _WHOLE_SIDE and self.plan and key not in dict(self.hints()):
            raise Refusal(f"{self.plan.who} is of the party, and {key} plays only the enemy. Enter plays this turn.")
        if key not in dict(self.hints()):
            return False
        if key == self.key:
            self._next_best()
        else:
            self.close()
            self._play(whole_side=key == _WHOLE_SIDE)
        return True


def suggest(controller: Controller) -> None:
    """With no enemy standing and nothing to do, it is to bring in who is due, or to end the fight."""
    suggesting, state = Suggesting(controller), controller.state
    is_idle = not (suggesting.plan and suggesting.plan.steps) and not controller.game.standing(state)[1]
    if is_idle and (due := reinforcements_due(state)):
        step = MenuItem("enter", f"bring in {listed(due, 'and', 3)}", partial(bring_in, controller))
    elif is_idle and not controller.game.sides_left(state)[1]:
        step = command_item(controller, "enter", "end the fight", End())
    else:
        controller.ask(suggesting)
        return
    controller.ask(Menu("No enemy fights on", [step]))
