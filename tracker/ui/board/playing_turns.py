"""Playing suggested turns, with a pause wherever a player has a choice."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.core.dice import Dice
from rules.core.draft import play
from rules.core.facts import Rolled
from rules.core.names import possessive
from rules.core.refusal import Refusal
from rules.core.tactics import Plan, Player, Response
from tracker.ui.board.log import happened, last_turn
from tracker.ui.controller import Controller
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Line, Span, key_hint, wrap
from tracker.ui.kit.prompt import Keys, Menu, MenuItem, Prompt
from tracker.ui.shell import Request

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
        super().__init__(title, choices, [happened(controller)])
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

    offered = [MenuItem(str(number), each.label, partial(take, each)) for number, each in enumerate(choices[:9], 1)]
    offered.append(MenuItem("enter", "no", go_on))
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
    plan = next(player.tactics.suggestions(state), None)
    return (player, plan) if plan and is_an_enemys(controller, plan) else None


def _whole_side(controller: Controller, turn: tuple[Player, Plan] | None) -> Playing:
    round_, told = controller.state.round, list[Line]()
    while turn:
        player, plan = turn
        step_before = controller.encounter.step
        yield from _turn(controller, player, plan)
        if controller.encounter.step == step_before:
            return
        told.append(last_turn(controller) or [Span(f"{plan.who} does nothing")])
        turn = _next_enemy(controller, round_)
    if len(told) > 1:
        controller.ask(_TurnsPlayed(controller, told))


def play_whole_side(controller: Controller, player: Player, plan: Plan) -> None:
    """Turn after turn, until one of the party is next, the round ends, or a side is down. Undo takes one back."""
    _go_on(controller, _whole_side(controller, (player, plan)))


class _TurnsPlayed(Prompt):
    title = "The enemy's turns"
    gives_way = True

    def __init__(self, controller: Controller, told: list[Line]) -> None:
        self.controller, self.told, self._top = controller, told, 0

    def lines(self, width: int, height: int) -> list[Line]:
        lines = [line for told in self.told for line in wrap(told, width, 2)]
        self._top = max(0, min(self._top, len(lines) - height))
        self.title = "The enemy's turns" + (" · ↓ more" if self._top + height < len(lines) else "")
        return lines[self._top :]

    def hints(self) -> Keys:
        return [("↑↓", "scroll"), ("any other key", "goes on")]

    def press(self, key: str) -> bool:
        if key in ("up", "down"):
            self._top += 1 if key == "down" else -1
            return True
        self.close()
        # A question that has waited behind it, such as which limb, is not answered unseen.
        return bool(self.controller.screen.prompt.topics)
