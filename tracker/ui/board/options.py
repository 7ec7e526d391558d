"""The rules' options as menus: a key and a price for each, and a question for each of its choices."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain

from rules.core.options import Choice, Option, Pick
from rules.core.refusal import Refusal
from tracker.ui.board.explanations import explanation
from tracker.ui.board.questions import PickWho
from tracker.ui.controller import Controller
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Ask

# For what has no key of its own. None of these must work while a menu is up.
SPARE_KEYS = "123456789ABDFGHIJKLMNOQRSTVWXYZ"
Finish = Callable[[Option], object]
_LONGEST_LABEL = 46


def with_keys(wanted: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """Each gets the key that it wants if no earlier one has it, and else a spare one."""
    used = set(taken)
    spare = chain((key for key in SPARE_KEYS if key not in wanted and key not in used), iter(str, None))
    keys = []
    for key in wanted:
        keys.append(key if key and key not in used else next(spare))
        used.add(keys[-1])
    return keys


def option_item(
    controller: Controller, key: str, option: Option, run: Callable[[], object], note: str = ""
) -> MenuItem:
    """Of a label that is too long for a menu, the circumstance after its comma moves into the explanation."""
    name, circumstance, *_ = *re.split(r", (?=[a-z])", option.label, maxsplit=1), ""
    if len(option.label) <= _LONGEST_LABEL or not circumstance:
        return MenuItem(key, option.label, run, note, partial(explanation, controller, option), option)
    return MenuItem(key, name, run, note, lambda: f"Only {circumstance}. {explanation(controller, option)}", option)


def _ask(controller: Controller, option: Option, choice: Choice, then: Finish) -> None:
    """Blocked values are offered too, so that the GM can overrule the rules."""

    def chosen(value: str) -> None:
        then(option.choose(choice.name, value))

    def item(key: str, each: Pick) -> MenuItem:
        picked = option.choose(choice.name, each.value).relabelled(each.label or each.value)
        price = picked.price_in_words()
        note = each.note or (price if price not in each.label else "")
        return option_item(controller, key, picked, partial(then, picked.relabelled(option.label)), note)

    names, title = [each.value for each in choice.values], f"{option.label}: {choice.label}"
    if choice.takes == "text":
        controller.ask(Ask(option.label, choice.label, chosen))
    elif len(names) == 1:
        chosen(names[0])
    elif all(name in controller.state.combatants for name in names):
        usual = "" if controller.selected in names else option.picks.one(choice.name)
        picker = PickWho(controller, title, names, chosen, usual)
        picker.choices = [item(each.key, Pick(each.label))._replace(note="") for each in picker.choices]
        controller.ask(picker)
    else:
        keyed = zip(with_keys([each.key for each in choice.values]), choice.values, strict=True)
        controller.ask(Menu(title, [item(key, each) for key, each in keyed]))


def take(controller: Controller, option: Option, finish: Finish | None = None) -> None:
    """Ask for what is still open. Then it is played, or handed to `finish`."""
    still_open = [choice for choice in option.still_open() if choice.asked and not choice.is_optional]
    if not still_open:
        finish(option) if finish else controller.do(option.command)
        return
    if not still_open[0].values and still_open[0].takes != "text":
        raise Refusal(f"Nobody and nothing is in reach for “{option.label}”.")
    _ask(controller, option, still_open[0], lambda chosen: take(controller, chosen, finish))


def menu_items(
    controller: Controller,
    options: Sequence[Option],
    finish: Finish | None = None,
    *,
    usual: str = "",
    taken: Iterable[str] = (),
) -> list[MenuItem]:
    """A price is shown unless it is the `usual` one, which the menu's title says."""
    items = []
    for key, option in zip(with_keys([each.offer.key for each in options], taken), options, strict=True):
        price = option.price_in_words()
        run = partial(take, controller, option, finish)
        items.append(option_item(controller, key, option, run, "" if price == usual else price))
    return items
