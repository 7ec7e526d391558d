"""The outcomes that wait for the GM, as the strip offers them."""

from functools import partial

from rules.core.names import listed
from rules.genesys.dice.pools import assemble
from rules.genesys.features import by_hand, waiting
from rules.genesys.features.waiting import Apply
from rules.genesys.turn.rolls import Extras
from tracker.ui.genesys.dice.results import with_result
from tracker.ui.genesys.dice.roll_strip import FixedRoll
from tracker.ui.genesys.features import text_menu
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.lines import Line, Span
from tracker.ui.kit.menu import MenuItem
from tracker.ui.kit.prompt import Ask

KEY = "Y"
_LONGEST_LABEL = 64


def _apply(controller: Controller, command: Apply) -> None:
    """A check that it calls for is rolled, or typed in."""
    state = controller.state
    check = next((each for each in command.taken(state) if each.skill), None)
    if check is None:
        controller.do(command)
    elif len(check.targets) == 1:
        parts = waiting.resistance(check, check.targets, Extras()).check_of(state, check.targets[0]).parts(state)
        controller.ask(FixedRoll(controller, f"{check.targets[0]} resists {check.source}", command, assemble(parts)[0]))
    else:
        hint = f"Enter rolls; or type the result of each, parted by /: {', '.join(check.targets)}."
        controller.ask(Ask(check.source, hint, lambda text: controller.do(with_result(command, text))))


def _item(controller: Controller, command: Apply) -> list[MenuItem]:
    taken = command.taken(controller.state)
    what = "; ".join(filter(None, (waiting.words(controller.state, each) for each in taken)))
    sources = listed(dict.fromkeys(each.source for each in taken), "and", 2)
    label = what if len(what) <= _LONGEST_LABEL else f"{sources} {taken[0].provided}".strip()
    run = partial(_apply, controller, command)
    return [MenuItem("", f"apply {label}", run, text=f"{sources}: {what}.")] if what else []


def offered(controller: Controller) -> list[MenuItem]:
    """All that is due is one entry, and comes first. Each thing that the GM has to judge is an entry of its own.

    What can be paid off is not offered, since it lands by itself as the turn ends.
    """
    pendings = controller.state.pending
    commands = [Apply()] if any(map(waiting.is_due, pendings)) else []
    commands += [Apply(source=name) for name in dict.fromkeys(each.source for each in pendings[::-1] if each.provided)]
    items = [item for command in commands for item in _item(controller, command)]
    if played := by_hand.in_play(controller.state):
        text = "Pick more of the things that its text names."
        items.append(MenuItem("", f"go on with {played.source}", partial(text_menu.show, controller), text=text))
    return [each._replace(key=KEY) for each in items[:1]] + items[1:]


def left_to_the_gm(controller: Controller) -> list[Line]:
    rests = dict.fromkeys(each.rest for each in controller.state.pending if each.rest)
    return [[Span("Not read: ", "warn"), Span(rest, "muted")] for rest in rests]
