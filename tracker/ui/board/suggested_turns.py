"""The suggested turn as the strip and the map show it, and playing it with a pause wherever a player has a choice."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from rules.core.briefing import reinforcements_due
from rules.core.dice import Dice
from rules.core.draft import play
from rules.core.facts import Rolled
from rules.core.names import listed, possessive
from rules.core.refusal import Refusal
from rules.core.roster import End
from rules.core.tactics import Plan, Player, Response
from tracker.ui.board.briefing import bring_in
from tracker.ui.board.explanations import what_it_does
from tracker.ui.board.log import Detail, lines_of
from tracker.ui.board.options import with_keys
from tracker.ui.board.questions import command_item
from tracker.ui.controller import Controller
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Line, Span, beside, key_hint, paragraph, percent, text_of, with_scrollbar, wrap
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Keys, Prompt
from tracker.ui.shell import Request
from tracker.views.log_blocks import Block, blocks_of

# Play that pauses at each choice of a player's. It yields the choices, and the `Player` that carries one out.
Playing = Iterator[tuple[Player, list[Response]]]


def waiting_reaction(controller: Controller) -> Request | None:
    """A Parry or the like that a phone has asked for, if it is the first in line."""
    waiting = controller.shell.phones.waiting() if controller.shell.phones else []
    return waiting[0] if waiting and waiting[0].is_a_reaction else None


class _PlayersChoice(Menu):
    """What their phone asks for is their answer."""

    answers_phones = True

    def __init__(
        self, controller: Controller, title: str, choices: list[MenuItem], go_on: Callable[[], object], attacked: str
    ) -> None:
        super().__init__(title, choices)
        self.controller, self.go_on, self._attacked = controller, go_on, attacked

    @property
    def declared(self) -> tuple[str, str] | None:
        return (self.controller.actor, self._attacked) if self._attacked else None

    def lines(self, width: int, height: int) -> list[Line]:
        request = waiting_reaction(self.controller)
        if request is None:
            return super().lines(width, height)
        asked = [
            Span(f"{possessive(request.name)} phone asks: {request.words}. ", "bold"),
            *key_hint("enter", "allows it"),
        ]
        return [asked, *super().lines(width, height - 1)]

    def press(self, key: str) -> bool:
        phones = self.controller.shell.phones
        if not (phones and waiting_reaction(self.controller)):
            return super().press(key)
        if key in ("enter", self.controller.key("allow"), self.controller.key("refuse")):
            phones.answer(key != self.controller.key("refuse"))
            self.close()
            if phones.rolling():
                self.controller.say("They roll their own dice first. The rest of the turn is yours.")
            else:
                self.go_on()
            return True
        return super().press(key)


def _rolls_dice(controller: Controller, answer: Response) -> bool:
    try:
        facts = play(controller.game, controller.state, answer.command, Dice(0)).facts
    except Refusal:
        return False
    return any(isinstance(fact, Rolled) for fact in facts)


def _go_on(controller: Controller, playing: Playing) -> None:
    """Up to a player's next choice, or to the end."""
    pause = next(playing, None)
    if pause is None:
        return
    player, choices = pause
    go_on = partial(_go_on, controller, playing)

    def take(answer: Response) -> None:
        title, game_ui = f"{answer.who}: {answer.label}", game_ui_of(controller.game)
        if _rolls_dice(controller, answer) and (strip := game_ui.dice_strip(controller, title, answer.command)):
            strip.then = go_on
            controller.ask(strip)
        else:
            player.attempt(answer.command)
            go_on()

    keys = with_keys([game_ui_of(controller.game).key_of_an_answer(each.command) for each in choices])
    offered = [
        MenuItem(key, each.label, partial(take, each), text=partial(what_it_does, controller, each.command))
        for key, each in zip(keys, choices, strict=True)
    ]
    offered.append(MenuItem("enter", "no", go_on, text="They let it pass, and the turn goes on."))
    title = f"{possessive(choices[0].who)} choice, as {controller.state.active} attacks · Esc leaves the rest to you"
    controller.ask(_PlayersChoice(controller, title, offered, go_on, player.attacked))


def _turn(controller: Controller, player: Player, plan: Plan | None) -> Playing:
    everyone, acting = controller.state.combatants.values(), plan.who if plan else ""
    player.asked = [who.name for who in everyone if who.side == controller.game.party and who.name != acting]
    for choices in player.turn(plan):
        yield player, choices


def play_turn(controller: Controller, player: Player, plan: Plan | None) -> None:
    _go_on(controller, _turn(controller, player, plan))


def is_an_enemys(controller: Controller, plan: Plan | None) -> bool:
    who = controller.state.combatants.get(plan.who) if plan else None
    return who is not None and who.side != controller.game.party


def _next_enemy(controller: Controller, round_: int) -> tuple[Player, Plan] | None:
    state = controller.state
    if state.round != round_ or not all(controller.game.standing(state)):
        return None
    player = controller.encounter.player()
    plan = next(player.tactics.suggestions(player.tactics.with_no_story_points(state)), None)
    return (player, plan) if plan and is_an_enemys(controller, plan) else None


def _whole_side(controller: Controller, turn: tuple[Player, Plan] | None) -> Playing:
    round_, first, turns = controller.state.round, controller.encounter.step + 1, 0
    while turn:
        step_before = controller.encounter.step
        yield from _turn(controller, *turn)
        if controller.encounter.step == step_before:
            return
        turn, turns = _next_enemy(controller, round_), turns + 1
    if turns > 1:
        controller.ask(_TurnsPlayed(controller, blocks_of(controller.encounter, first, controller.encounter.step)))


def play_whole_side(controller: Controller) -> None:
    """Play turn after turn, until one of the party is next, the round ends, or a side is down. Undo takes one back."""
    controller.screen.require_ours()
    turn, before = _next_enemy(controller, controller.state.round), controller.encounter.head
    if turn is None or not controller.state.running:
        raise Refusal(f"No enemy is next to act. {controller.key('suggest')} suggests anyone's turn.")
    _go_on(controller, _whole_side(controller, turn))
    if controller.prompt is None:
        controller.encounter.require_played_since(before)


class _TurnsPlayed(Prompt):
    """All that the enemy has done, which is more than the log has room for."""

    title = "The enemy's turns"
    gives_way = True

    def __init__(self, controller: Controller, blocks: list[Block]) -> None:
        self.controller, self.blocks, self._top = controller, blocks, 0

    def _in_two_columns(self, width: int) -> list[Line]:
        each = (width - 4) // 2
        lines = lines_of(self.controller, self.blocks, each, Detail.CHANGES)
        starts = [y for y, line in enumerate(lines) if not text_of(line).startswith(" ")]
        middle = min(starts, key=lambda y: max(y, len(lines) - y), default=0)
        return beside([(lines[:middle], each), (lines[middle:], each)])

    def rows_wanted(self, width: int) -> int:
        return len(self._in_two_columns(width))

    def lines(self, width: int, height: int) -> list[Line]:
        lines = self._in_two_columns(width)
        if len(lines) > height:
            lines = lines_of(self.controller, self.blocks, width - 1, Detail.CHANGES)
        self._top = max(0, min(self._top, len(lines) - height))
        return with_scrollbar(lines[self._top :][:height], width, self._top, len(lines))

    def hints(self) -> Keys:
        return [("↑↓", "scroll"), ("any other key", "goes on")]

    def press(self, key: str) -> bool:
        if key in ("up", "down"):
            self._top += 1 if key == "down" else -1
            return True
        self.close()
        # A question that has waited behind it, such as which limb, is not answered unseen.
        return bool(self.controller.screen.prompt.topics)


# The key goes round so many of the best.
_MOST_OFFERED = 9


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

    def _play(self) -> None:
        self.controller.screen.require_ours()
        if self.controller.state is not self.state and self.controller.state != self.state:
            self.controller.ask(Suggesting(self.controller))
            raise Refusal("The fight has changed, and so has the suggestion.")
        before = self.controller.encounter.head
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
        is_the_enemy = is_an_enemys(self.controller, self.plan)
        side = [(self.controller.key("enemy"), "play the whole enemy side")] if is_the_enemy else []
        return [("enter", "play it"), (self.key, "next best"), *side]

    def press(self, key: str) -> bool:
        if key == self.key:
            self._next_best()
        elif key == "enter":
            self.close()
            self._play()
        return key in (self.key, "enter")


def suggest(controller: Controller) -> None:
    """With no enemy standing and nothing to do, it is to bring in who is due, or to end the fight."""
    suggesting, state = Suggesting(controller), controller.state
    is_idle = not (suggesting.plan and suggesting.plan.steps) and not controller.game.standing(state)[1]
    if is_idle and (due := reinforcements_due(state)):
        step = MenuItem(
            "enter", f"bring in {listed(due, 'and', 3)}", partial(bring_in, controller), text="They are due."
        )
    elif is_idle and not controller.game.sides_left(state)[1]:
        step = command_item(controller, "enter", "end the fight", End())
    else:
        controller.ask(suggesting)
        return
    controller.ask(Menu("No enemy fights on", [step]))
