"""Questions about combatants that every game asks."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.roster import standing_sides
from rules.core.words import quote
from tracker.ui.desk import Desk
from tracker.ui.kit.prompt import Ask, Keys, Menu, MenuItem, Pointed, cycled
from tracker.ui.kit.textbox import TextBox

# For those past the ninth card. None of these is an action's key.
_SPARE_KEYS = "BJKLOQWXYZ"


def name_items(desk: Desk, names: Iterable[str], run: Callable[[str], object]) -> list[MenuItem]:
    """One key each: the number on the card, where that is one digit."""
    numbers, spare = {name: n for n, name in enumerate(desk.state.combatants, 1)}, iter(_SPARE_KEYS)
    keyed = ((str(numbers[name]) if numbers[name] < 10 else next(spare, ""), name) for name in names)
    return [MenuItem(key, name, partial(run, name)) for key, name in keyed if key]


class PickWho(Menu):
    """A name by its key, by a click on its card, or by the arrows and Enter."""

    def __init__(
        self, desk: Desk, title: str, names: Iterable[str], run: Callable[[str], object], default: str = ""
    ) -> None:
        self.desk, self.names, self.run, self.default = desk, list(names), run, default
        if not self.names:
            raise Refusal(f"{title}: there is nobody to choose.")
        super().__init__(title, [*name_items(desk, self.names, run), MenuItem("enter", self._default(), self._enter)])

    def _default(self) -> str:
        if self.default:
            return self.default
        return self.desk.selected if self.desk.selected in self.names else self.names[0]

    def _enter(self) -> None:
        self.run(self._default())

    def press(self, key: str) -> bool:
        if key in ("up", "down") and self.desk.prompt is self:
            self.desk.select(cycled(self.names, self._default(), 1 if key == "down" else -1))
            self.default = ""
            self.choices = [*self.choices[:-1], self.choices[-1]._replace(label=self._default())]
            return True
        return super().press(key)

    def point(self, at: Pointed) -> None:
        if at in self.names:
            self.close()
            self.run(at)


def pick_who(desk: Desk, title: str, names: Iterable[str], run: Callable[[str], object], default: str = "") -> None:
    """Nothing is asked if there is only one."""
    found = list(names)
    if len(found) == 1:
        run(found[0])
    else:
        desk.ask(PickWho(desk, title, found, run, default))


def turn_picker(desk: Desk, title: str, names: Iterable[str]) -> Menu:
    return PickWho(desk, title, names, lambda name: desk.do(f"turn {quote(name)}"))


class AskAboutChosen(Ask):
    """An amount for those who are marked or selected. The arrows still move the selection."""

    def __init__(self, desk: Desk, title: str, hint: str, verb: str, signed: bool = False) -> None:
        def answer(text: str) -> None:
            desk.do_for_chosen(verb, f"+{text}" if signed and text[:1].isdigit() else text)

        super().__init__("", hint, answer)
        self.desk, self._title = desk, title
        self._name_them()

    def filled(self, who: Sequence[str], text: str) -> "AskAboutChosen":
        self.desk.select(who[0])
        self.desk.marked = tuple(who) if len(who) > 1 else ()
        self.box = TextBox(text, replace=True)
        self._name_them()
        return self

    def point(self, at: Pointed) -> None:
        self._name_them()

    def _name_them(self) -> None:
        self.title = f"{self._title} {listed(self.desk.chosen, 'and')}"

    def hints(self) -> Keys:
        return [("enter", "apply"), ("↑↓", "someone else")]

    def press(self, key: str) -> bool:
        if key not in ("up", "down"):
            return super().press(key)
        self.desk.select_by(1 if key == "down" else -1)
        self._name_them()
        return True


def line_item(desk: Desk, key: str, label: str, line: str, note: str = "") -> MenuItem:
    return MenuItem(key, label, lambda: desk.do(line), note)


def clearing(desk: Desk, bearers: dict[str, list[str]]) -> list[MenuItem]:
    """A choice for each condition, which takes it off all those who are marked and have it."""
    choices = []
    for number, (condition, names) in enumerate(list(bearers.items())[:9], 1):
        lines = [f"clear {quote(name)} {quote(condition)}" for name in dict.fromkeys(names)]
        choices.append(MenuItem(str(number), f"clear {condition}", partial(desk.do_for_each, lines)))
    return choices


def targets_for(desk: Desk, who: str) -> list[str]:
    """The enemies who are still fighting; if there is none, anyone else who is alive."""
    others = [c for c in desk.state.combatants.values() if c.name != who and c.present]
    enemies = [c for c in others if c.in_the_open and c.side != desk.state.combatants[who].side]
    return [c.name for c in enemies or others]


def verdict(desk: Desk) -> list[MenuItem]:
    """The offer to end the fight, once a side has nobody standing."""
    party, enemies = standing_sides(desk.game.party, desk.state.combatants.values())
    note = "(no enemy stands)" if party else "(the party is down)"
    return [] if party and enemies else [line_item(desk, desk.key("end"), "end the fight", "end", note)]
