"""An outcome that was read from a text, as the strip offers it."""

from functools import partial

from rules.core.names import listed
from rules.genesys.dice.pools import assemble
from rules.genesys.features import by_hand, use
from rules.genesys.features.use import Apply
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


def _apply(controller: Controller) -> None:
    """A check that it calls for is rolled, or typed in."""
    state = controller.state
    check = next((each for each in state.pending if each.skill), None)
    if check is None:
        controller.do(Apply())
    elif len(check.targets) == 1:
        parts = use.resistance(check, check.targets, Extras()).check_of(state, check.targets[0]).parts(state)
        controller.ask(FixedRoll(controller, f"{check.targets[0]} resists {check.source}", Apply(), assemble(parts)[0]))
    else:
        hint = f"Enter rolls; or type the result of each, parted by /: {', '.join(check.targets)}."
        controller.ask(Ask(check.source, hint, lambda text: controller.do(with_result(Apply(), text))))


def offered(controller: Controller) -> list[MenuItem]:
    said = [use.words(controller.state, each) for each in controller.state.pending]
    if not any(said) and (played := by_hand.in_play(controller.state)):
        text = "Pick more of the things that its text names."
        return [MenuItem(KEY, f"go on with {played.source}", partial(text_menu.show, controller), text=text)]
    what, sources = "; ".join(filter(None, said)), listed([each.source for each in controller.state.pending], "and", 2)
    label = f"apply {what if len(what) <= _LONGEST_LABEL else sources}"
    return [MenuItem(KEY, label, partial(_apply, controller), text=f"{sources}: {what}.")] if what else []


def left_to_the_gm(controller: Controller) -> list[Line]:
    rests = dict.fromkeys(each.rest for each in controller.state.pending if each.rest)
    return [[Span("Not read: ", "warn"), Span(rest, "muted")] for rest in rests]
