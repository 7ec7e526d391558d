"""Ctrl+P: anything by its name, with its price, its keys, and why it is blocked if it is."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rules.core.names import folded
from rules.core.options import Option
from rules.core.refusal import Refusal
from tracker.fight.language.parser import usages
from tracker.ui.board.command_line import CommandLine
from tracker.ui.board.options import option_item
from tracker.ui.controller import Action, Controller
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Line, Span, fit, key_name, paragraph, spread, width_of
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Cursor, Keys, Prompt
from tracker.ui.kit.textbox import TextBox

_LINES_OF_EXPLANATION = 3


class Entry(NamedTuple):
    item: MenuItem
    # Whose it is, or where it is found; and all the keys that lead to it.
    where: str = ""
    keys: str = ""


def _menu_behind(controller: Controller, action: Action) -> Menu | None:
    """Open the action's menu, and take it off the strip again."""
    if action.menu is None:
        return None
    with suppress(Refusal):
        action.menu(controller)
    opened, controller.prompt = controller.prompt, None
    return opened if isinstance(opened, Menu) else None


def _of_the_menus(controller: Controller) -> Iterator[Entry]:
    resting = controller.screen.prompt
    for item in resting.choices if isinstance(resting, Menu) else ():
        yield Entry(item, "now", key_name(item.key))
    for action in controller.screen.actions.values():
        menu = _menu_behind(controller, action)
        for item in menu.choices if menu else ():
            keys = f"{key_name(action.key)} {key_name(item.key)}" if item.key and action.key else ""
            yield Entry(item, action.name, keys)


def _is_the_same(one: Option, other: Option) -> bool:
    return one.id == other.id and getattr(one.command, "who", "") == getattr(other.command, "who", "")


def _of_the_options(controller: Controller, in_menus: Sequence[Option]) -> Iterator[Entry]:
    """Yield those of whoever acts or is selected that no menu has shown."""
    begin, actions = game_ui_of(controller.game).begin, controller.screen.actions.values()
    for who in dict.fromkeys(filter(None, [controller.state.active, controller.selected])):
        for option in controller.options(who):
            if not any(_is_the_same(option, other) for other in in_menus):
                item = option_item(controller, "", option, partial(begin, controller, option))
                keys = (each.key for each in actions if each.leads_to and not each.menu and each.leads_to(option))
                yield Entry(item, who, key_name(next(keys, "")) if who == controller.state.active else "")


def _of_the_commands(controller: Controller) -> Iterator[Entry]:
    def type_it(word: str) -> None:
        controller.ask(CommandLine(controller, f"{word} "))

    for word, (usage, help_) in (usages(None) | usages(controller.game)).items():
        item = MenuItem("", usage.partition(" · ")[0], partial(type_it, word), text=help_.replace("`", ""))
        yield Entry(item, "command", controller.key("command"))


def entries(controller: Controller) -> list[Entry]:
    shell, in_menus = controller.shell, list(_of_the_menus(controller))
    options = list(_of_the_options(controller, [each.item.option for each in in_menus if each.item.option]))
    actions = [
        Entry(
            MenuItem(each.key, each.name, partial(each.run, controller), text=f"{each.help}."), "", key_name(each.key)
        )
        for each in controller.screen.actions.values()
        if each.name != "palette"
    ]
    themes = [
        Entry(MenuItem("", f"theme: {name}", partial(shell.use_theme, name), text="It is remembered."))
        for name in shell.themes()
    ]
    now = [each for each in in_menus if each.where == "now"]
    return [*now, *options, *in_menus[len(now) :], *actions, *themes, *_of_the_commands(controller)]


def _rank(entry: Entry, typed: str) -> int | None:
    """Return how well an entry matches, best first, or None if it does not. A command is the last resort."""
    words, label = typed.split(), folded(entry.item.label)
    option, text = entry.item.option, entry.item.text if isinstance(entry.item.text, str) else ""
    names = f"{label} {folded(entry.where)} {option.id if option else ''}"
    if all(word in names for word in words):
        rank = 0 if label == typed else 1 if f" {typed}" in f" {label}" else 2
    elif all(word in f"{names} {folded(text)} {folded(option.offer.text) if option else ''}" for word in words):
        rank = 4
    else:
        return None
    return max(rank, 3) if entry.where == "command" else rank


class Palette(Prompt):
    title = "Anything, by its name"
    takes_question_mark = True

    def __init__(self, controller: Controller) -> None:
        self.controller, self.box, self.cursor = controller, TextBox(), Cursor()
        self._entries = self._found = entries(controller)

    def _search(self) -> None:
        typed = folded(self.box.text).strip()
        ranked = [(rank, each) for each in self._entries if (rank := _rank(each, typed) if typed else 0) is not None]
        self._found, self.cursor.at = [each for _, each in sorted(ranked, key=lambda pair: pair[0])], 0

    def _row(self, width: int, at: int) -> Line:
        item, where, keys = self._found[at]
        is_blocked = item.option is not None and item.option.blocked is not None
        price = item.option.price.words(self.controller.game.story_point(self.controller.state)) if item.option else ""
        said = ", ".join(filter(None, [price or item.note, "blocked" if is_blocked else ""]))
        right = [Span(f" {where} ", "muted"), *fit([Span(keys, "key")], 7)]
        left = [Span(item.label, "muted" if is_blocked else ""), Span(f"  {said}", "warn" if is_blocked else "muted")]
        return spread(left, right if width_of(left + right) <= width else right[1:], width)

    def lines(self, width: int, height: int) -> list[Line]:
        room = max(1, height - _LINES_OF_EXPLANATION - 2)
        rows = self.cursor.rows(len(self._found), partial(self._row, width - 3), width, room)
        said = self._found[self.cursor.at].item.explanation() if self._found else "Nothing has those words in it."
        return [
            [Span("› ", "key"), *self.box.line(width - 2, "type a few letters of what you want")],
            *rows,
            *[[]] * (room - len(rows)),
            [Span("─" * width, "faint")],
            *paragraph(said, width, "italic"),
        ]

    def hints(self) -> Keys:
        return [("enter", "do it"), ("↑↓", "choose")]

    def press(self, key: str) -> bool:
        if key == "enter" and self._found:
            self.close()
            self.controller.screen.attempt(self._found[self.cursor.at].item.run)
        elif key == self.controller.key("palette") and len(key) > 1:
            self.close()
        elif key not in ("home", "end") and self.cursor.press(key, len(self._found)):
            pass
        elif self.box.press(key):
            self._search()
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        self.box.insert(text.strip())
        self._search()
