"""Questions about combatants that every game asks."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from rules.core.draft import Command
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.roster import End
from tracker.ui.board.explanations import what_it_does
from tracker.ui.controller import Controller
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Ask, Keys, Pointed
from tracker.ui.kit.textbox import TextBox


def name_items(controller: Controller, names: Iterable[str], run: Callable[[str], object]) -> list[MenuItem]:
    """Each has the number on their card as its key."""
    numbers = {name: n for n, name in enumerate(controller.state.combatants, 1)}
    return [MenuItem(str(numbers[name]), name, partial(run, name)) for name in names]


class PickWho(Menu):
    """A name by its key, by a click on its card, or by the arrows and Enter."""

    def __init__(
        self, controller: Controller, title: str, names: Iterable[str], run: Callable[[str], object], default: str = ""
    ) -> None:
        self.controller, self.names, self.run, self.default = controller, list(names), run, default
        if not self.names:
            raise Refusal(f"{title}: there is nobody to choose.")
        super().__init__(title, name_items(controller, self.names, run))
        self._digits = ""

    def usual(self) -> int | None:
        if any(each.key == "enter" for each in self.choices):
            return super().usual()
        name = self.default or (self.controller.selected if self.controller.selected in self.names else self.names[0])
        return next((at for at, each in enumerate(self.choices) if each.label == name), 0)

    def move_to(self, at: int) -> None:
        super().move_to(at)
        if self.was_asked_for and self.choices[at].label in self.names:
            self.controller.select(self.choices[at].label)

    def press(self, key: str) -> bool:
        """A digit that begins a longer number too only highlights its card, and waits for Enter or the next digit."""
        typed, self._digits = self._digits + key, ""
        beginning = [at for at, each in enumerate(self.choices) if typed.isdecimal() and each.key.startswith(typed)]
        if [self.choices[at].key for at in beginning] == [typed]:
            return super().press(typed)
        if beginning:
            self._digits = typed
            self.move_to(beginning[0])
            return True
        return super().press({"up": "left", "down": "right"}.get(key, key) if self.was_asked_for else key)

    def point(self, at: Pointed) -> None:
        if at in self.names:
            self.close()
            self.run(at)


def pick_who(
    controller: Controller, title: str, names: Iterable[str], run: Callable[[str], object], default: str = ""
) -> None:
    """Nothing is asked if there is only one."""
    found = list(names)
    if len(found) == 1:
        run(found[0])
    else:
        controller.ask(PickWho(controller, title, found, run, default))


def turn_picker(controller: Controller, title: str, names: Iterable[str]) -> Menu:
    def take_the_turn(name: str) -> None:
        controller.do(game_ui_of(controller.game).take_turn(name))

    picker = PickWho(controller, title, names, take_the_turn)
    picker.choices = [each._replace(text=f"The turn goes to {each.label}.") for each in picker.choices]
    return picker


class AskAboutChosen(Ask):
    """An amount for those who are marked or selected. The arrows still move the selection."""

    def __init__(self, controller: Controller, title: str, hint: str, verb: str, signed: bool = False) -> None:
        def answer(text: str) -> None:
            controller.enter_for_chosen(verb, f"+{text}" if signed and text[:1].isdigit() else text)

        super().__init__("", hint, answer)
        self.controller, self._title = controller, title
        self._name_them()

    def filled(self, who: Sequence[str], text: str) -> "AskAboutChosen":
        self.controller.select(who[0])
        self.controller.marked = tuple(who) if len(who) > 1 else ()
        self.box = TextBox(text, replace=True)
        self._name_them()
        return self

    def point(self, at: Pointed) -> None:
        self._name_them()

    def _name_them(self) -> None:
        self.title = f"{self._title} {listed(self.controller.chosen, 'and')}"

    def hints(self) -> Keys:
        return [("enter", "apply"), ("↑↓", "someone else")]

    def press(self, key: str) -> bool:
        if key not in ("up", "down"):
            return super().press(key)
        self.controller.select_by(1 if key == "down" else -1)
        self._name_them()
        return True


def command_item(controller: Controller, key: str, label: str, command: Command, note: str = "") -> MenuItem:
    return MenuItem(key, label, partial(controller.do, command), note, partial(what_it_does, controller, command))


def item_for_chosen(controller: Controller, key: str, label: str, *commands: Command) -> MenuItem:
    """Its commands are about those who are marked, or else the one who is selected."""
    run = partial(controller.do_for_chosen, *commands)
    return MenuItem(key, label, run, text=partial(what_it_does, controller, commands[0]))


def action_item(controller: Controller, name: str, label: str, note: str = "", text: str = "") -> MenuItem:
    """An entry that draws attention to one of the screen's own keys. The footer shows that key first."""
    action = controller.screen.actions[name]
    return MenuItem(action.key, label, partial(action.run, controller), note, text or f"{action.help}.", action=name)


def clearing(
    controller: Controller, bearers: dict[str, list[str]], clear: Callable[[str, str], Command]
) -> list[MenuItem]:
    """A choice for each condition, which takes it off all those who are marked and have it."""
    choices = []
    for number, (condition, names) in enumerate(list(bearers.items())[:9], 1):
        commands = [clear(name, condition) for name in dict.fromkeys(names)]
        choices.append(item_for_chosen(controller, str(number), f"clear {condition}", *commands))
    return choices


def targets_for(controller: Controller, who: str) -> list[str]:
    """The enemies who are still fighting; if there is none, anyone else who is alive."""
    others = [c for c in controller.state.combatants.values() if c.name != who and c.present]
    enemies = [c for c in others if c.in_the_open and c.side != controller.state.combatants[who].side]
    return [c.name for c in enemies or others]


def verdict(controller: Controller) -> list[MenuItem]:
    """The offer to end the fight, once a side has nobody standing or to come."""
    game, state = controller.game, controller.state
    party, enemies = game.sides_left(state)
    if party and enemies:
        escaped = [action_item(controller, "end", "end the fight", "(the party has got away)", "It ends as an escape.")]
        return escaped if game.has_got_away(state) else []
    if any(who.holds_the_field and (who.side == game.party) != party for who in state.combatants.values()):
        note = "(no enemy can fight on)" if party else "(the party cannot fight on)"
    else:
        note = "(no enemy stands)" if party else "(the party is down)"
    return [action_item(controller, "end", "end the fight", note, what_it_does(controller, End()))]
