"""The keys that the footer offers while nothing is being asked: those that work now, the urgent first."""

from tracker.ui.controller import ENDED, IN_A_TURN, PREPARING, RUNNING, Action, Controller
from tracker.ui.kit.menu import Menu
from tracker.ui.kit.prompt import Keys, Prompt

_LONGEST_LABEL = 20


def _holds(controller: Controller, action: Action) -> bool:
    state = controller.state
    stages = {ENDED if state.outcome else RUNNING if state.round else PREPARING, IN_A_TURN if state.active else ""}
    if not stages & set(action.footer):
        return False
    if (leads_to := action.leads_to) is None:
        return True
    return any(leads_to(option) and not option.blocked for option in controller.options_of_the_actor())


def footer_keys(controller: Controller, resting: Prompt) -> Keys:
    """What the strip draws attention to is urgent. Then come the options of whoever acts, and then the rest."""
    urgent = [each for each in resting.choices if each.action] if isinstance(resting, Menu) else []
    keys = {each.key: each.label if len(each.label) <= _LONGEST_LABEL else each.action for each in urgent}
    holding = [action for action in controller.screen.actions.values() if action.key and _holds(controller, action)]
    options = [action for action in holding if action.leads_to]
    ending = [action for action in holding if action.name == "next"]
    # However many options there are, the end of the turn stays in sight.
    for action in (*options[:2], *ending, *options[2:], *sorted(holding, key=lambda each: each.name != "suggest")):
        keys.setdefault(action.key, "end turn" if action.name == "next" else action.name)
    return list(keys.items())
