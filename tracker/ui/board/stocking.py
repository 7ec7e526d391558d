"""The menu of what someone has a count of."""

from functools import partial

from rules.core.names import possessive
from rules.core.stock import read_stock
from rules.core.words import quote
from tracker.ui.board.options import with_keys
from tracker.ui.controller import Controller
from tracker.ui.kit.prompt import Ask, Menu, MenuItem


def _count(controller: Controller, who: str, item: str) -> None:
    hint = "How many there are, or +1 or -1. none ends the counting."
    controller.ask(
        Ask(
            f"{possessive(who)} {item}",
            hint,
            lambda text: controller.enter(f"stock {quote(who)} {quote(item)} {text}"),
            "-1",
        )
    )


def _new(controller: Controller, who: str) -> None:
    def count(text: str) -> None:
        controller.do_together(f"stock {quote(who)} {quote(item)} {n}" for item, n in read_stock(text).items())

    controller.ask(Ask(f"{who} carries", "Each thing and its count, as in: grenade 2, potion 1.", count))


def menu(controller: Controller) -> None:
    who = controller.who
    stock = controller.game.stock(controller.state.combatants[who])
    if not stock:
        _new(controller, who)
        return
    keyed = zip(with_keys([""] * len(stock)), stock.items(), strict=True)
    choices = [MenuItem(key, item, partial(_count, controller, who, item), f"×{count}") for key, (item, count) in keyed]
    controller.ask(
        Menu(f"{possessive(who)} stock", [*choices, MenuItem("n", "something else", partial(_new, controller, who))])
    )
