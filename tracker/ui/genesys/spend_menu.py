"""The spend menu: only what the symbols can pay for, one key each."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from string import ascii_uppercase
from typing import cast

from msgspec.structs import replace

from rules.core.names import possessive
from rules.core.options import Option
from rules.core.refusal import Refusal
from rules.core.words import quote
from rules.genesys.combat import hits, injuries, spend_menu
from rules.genesys.combat.options import spend_offer
from rules.genesys.combat.spend import Spend
from rules.genesys.combat.spend_menu import SpendOffer
from rules.genesys.force import options as force_options
from rules.genesys.magic.cursed_dice import Twist, turnable
from rules.genesys.model.state import Roll
from rules.genesys.turn import rolls
from tracker.ui.board.log import happened
from tracker.ui.board.options import menu_items, take
from tracker.ui.genesys.dice.results import D100, topic
from tracker.ui.genesys.dice.symbols import in_words
from tracker.ui.genesys.features import feature_menus, pending_outcomes
from tracker.ui.genesys.table import Controller
from tracker.ui.genesys.vehicles import vehicle_menus
from tracker.ui.kit.prompt import Ask, Menu, MenuItem

# Undo, end, parry and apply keep their keys while the menu is up.
_RESERVED = "UEP" + pending_outcomes.KEY


def price_tag(offer: SpendOffer, left: str) -> str:
    price = offer.price(left) or ""
    return f"{len(price)}{price[0]}" if price else ""


def _whose(controller: Controller, roll: Roll) -> str:
    """A line needs no name for the newest roll."""
    return "" if roll is rolls.open_roll(controller.state) else f" by={quote(roll.who)}"


def _critical(controller: Controller, offer: SpendOffer, roll: Roll, spend: Spend) -> None:
    hit = spend_menu.critical_hit(roll, spend.subject)
    if hit is None or controller.state.combatants[hit.target].traits.is_group:
        controller.do(spend)
    else:
        state, victim = controller.state, controller.state.combatants[hit.target]
        bonus = hits.critical_bonus(state, state.combatants[roll.who], victim, hit.weapon)
        terms = injuries.modifiers_of(state, victim, bonus)
        most = spend_menu.most_criticals(offer, roll)
        controller.ask(D100(controller, victim.name, terms, lambda times: replace(spend, times=times), most))


def _spend(controller: Controller, offer: SpendOffer, roll: Roll, rare_first: bool) -> None:
    def finish(option: Option) -> None:
        spend = replace(cast(Spend, option.command), rare_first=rare_first)
        _critical(controller, offer, roll, spend) if offer.word == "crit" else controller.do(spend)

    take(controller, controller.option(spend_offer(controller.state, roll, offer)), finish)


def _something_else(controller: Controller, roll: Roll) -> None:
    hint = "The cost, then what it buys, as in: 2a cuts the rope. Costs are in a, t, h and d."
    controller.ask(
        Ask("Something else", hint, lambda text: controller.enter(f"spend other{_whose(controller, roll)} {text}"))
    )


def _rare_first(controller: Controller, roll: Roll) -> None:
    controller.ask(Menu("Pay with the triumph or despair", _offered(controller, roll, rare_first=True)))


def _keys_of_the_table(controller: Controller, roll: Roll) -> set[str]:
    return {
        row.key
        for word in spend_menu.words_on_the_menu(controller.state, roll)
        if (row := spend_menu.row_of(controller.state, roll, word))
    }


def _offered(controller: Controller, roll: Roll, rare_first: bool = False) -> list[MenuItem]:
    """A quality takes the first letter of its name that is free."""
    taken = _keys_of_the_table(controller, roll) | set(_RESERVED)
    choices = []
    for offer in spend_menu.affordable(controller.state, roll):
        letters = [letter for letter in offer.word.upper() + ascii_uppercase if letter in ascii_uppercase]
        key = offer.row.key or next((letter for letter in letters if letter not in taken), "")
        taken.add(key)
        price = "" if rare_first else price_tag(offer, roll.left)
        choices.append(MenuItem(key, offer.row.label, partial(_spend, controller, offer, roll, rare_first), price))
    return choices


def _twist(controller: Controller, faces: dict[str, list[str]]) -> None:
    def ask(title: str, options: Iterable[str], then: Callable[[str], object]) -> None:
        keyed = zip("123456789abcdefg", options, strict=False)
        controller.ask(
            Menu(title, [MenuItem(key, in_words(face) or "blank", partial(then, face)) for key, face in keyed])
        )

    def to(was: str) -> None:
        ask("Turned to", faces[was], lambda now: controller.do(Twist(was, now)))

    ask("The die shows", faces, to)


def _force_points(controller: Controller, roll: Roll) -> list[MenuItem]:
    """Their own side's, and as many of the other's as they could pay for. A power that waits says why not."""
    options = map(controller.option, force_options.spends(controller.state, roll))
    return menu_items(controller, [option for option in options if roll.power or not option.blocked])


def _choices(controller: Controller, roll: Roll) -> list[MenuItem]:
    offered = _offered(controller, roll)
    taken = {choice.key for choice in offered} | _keys_of_the_table(controller, roll)
    free_keys = (key for key in "IJLMNOQZ" + ascii_uppercase if key not in taken and key not in _RESERVED)
    choices = feature_menus.answers(controller, roll, iter(dict.fromkeys(free_keys))) + offered
    choices = [*vehicle_menus.bracing(controller, roll), *_force_points(controller, roll), *choices]
    if faces := turnable(controller.state, roll):
        choices.insert(0, MenuItem("~", "the curse turns a die", partial(_twist, controller, faces)))
    if roll.left:
        choices.append(MenuItem("=", "something else", partial(_something_else, controller, roll)))
    if {"a", "t"} <= set(roll.left) or {"h", "d"} <= set(roll.left):
        choices.append(MenuItem("^", "rare symbol first", partial(_rare_first, controller, roll)))
    return choices


def pending(controller: Controller) -> list[Roll]:
    """The open rolls about which there is something to choose, newest first."""
    return [roll for roll in rolls.open_rolls(controller.state) if roll.left or _choices(controller, roll)]


def menu(controller: Controller, roll: Roll, first: Sequence[MenuItem] = ()) -> Menu:
    choices = [*first, *_choices(controller, roll)]
    waiting = pending(controller)
    if len(waiting) > 1:
        other = waiting[(waiting.index(roll) + 1) % len(waiting)]
        choices.append(
            MenuItem(
                controller.key("spend"),
                f"{possessive(other.who)} roll",
                lambda: controller.ask(menu(controller, other)),
            )
        )
    found = Menu(
        f"{roll.who} has {in_words(roll.left) or 'nothing'} to spend",
        choices,
        [happened(controller), *pending_outcomes.left_to_the_gm(controller)],
    )
    found.topics = tuple(map(topic, waiting))
    return found


def reopen(controller: Controller) -> None:
    waiting = pending(controller)
    controller.put_away -= set(map(topic, waiting))
    if waiting and not controller.state.running:
        controller.ask(menu(controller, waiting[0]))
    if not waiting:
        raise Refusal("There is nothing to spend. Symbols last until the roller's next roll or the end of the turn.")
