"""The menu of maneuvers."""

from functools import partial

from rules.core.options import Option
from rules.genesys.model import stats
from rules.genesys.turn import economy
from tracker.ui.board.options import menu_items
from tracker.ui.genesys.features import feature_menus
from tracker.ui.genesys.panes import PRICES
from tracker.ui.genesys.table import Controller
from tracker.ui.genesys.vehicles import vehicle_menus
from tracker.ui.kit.menu import Menu, MenuItem


def _is_listed(option: Option) -> bool:
    """Beside the maneuvers, the actions that have no key on the board."""
    return option.offer.group == "maneuver" or option.id.startswith(("escape", "ability"))


def menu(controller: Controller, for_the_action: bool = False) -> None:
    """For whoever's turn it is; or for the selected one, if threat has given them a maneuver."""
    state = controller.state
    is_granted = stats.flagged(state.combatants[controller.who], "extra maneuver")
    who = state.combatants[controller.who if is_granted else controller.actor]
    options = [each for each in controller.options(who.name) if _is_listed(each)]
    if for_the_action:
        options = [each.choose("pay", "action") for each in options if each.offer.group == "maneuver"]
    # What a vehicle cannot do now, toward anyone, would only crowd the menu.
    options = [each for each in options if not (vehicle_menus.is_piloting(each) and each.blocked)]
    options = [vehicle_menus.at_the_selected(controller, each) for each in options]
    # Features and spells are the rarer ones, and come first so that they are seen.
    options.sort(key=lambda option: option.id not in ("concentrate", "counterspell") and bool(option.offer.key))
    options.sort(key=lambda option: not vehicle_menus.is_piloting(option))
    price = "free" if is_granted else "action" if for_the_action else economy.maneuver_price(state, who)
    usual = next(each.price_in_words() for each in options if each.id == "aim")
    items = menu_items(controller, options, partial(feature_menus.finish, controller), usual=usual)
    if price != "action" and economy.can_act(state, who):
        items.append(
            MenuItem(
                "$",
                "pay with the action",
                partial(menu, controller, True),
                text="Give up the action for a maneuver, which then costs no strain.",
            )
        )
    said = f"granted, {usual or 'free'}" if is_granted else PRICES.get(price, "none left")
    controller.ask(Menu(f"{who.name}: maneuver · {said}", items))
