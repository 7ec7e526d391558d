"""The spend menu: only what the symbols can pay for, one key each."""

from functools import partial
from string import ascii_uppercase

from rules.genesys import gear, hits, offers
from rules.genesys.model import Roll, State
from rules.genesys.offers import Offer
from rules.genesys.tables import SPENDS
from rules.refusal import Refusal
from rules.words import quote
from tracker.ui.board.asking import line_choice, pick_who
from tracker.ui.board.desk import Desk
from tracker.ui.genesys.rolling import D100
from tracker.ui.kit.prompt import Ask, Choice, Menu

# A quality takes the first letter of its name that is not one of these: the table's keys, undo, end and parry.
_TAKEN = {row.key for row in SPENDS.values()} | set("UEP")


def price_tag(offer: Offer, left: str) -> str:
    price = offer.price(left) or ""
    return f"{len(price)}{price[0]}" if price else ""


def _critical(desk: Desk, offer: Offer, roll: Roll, pay: str) -> None:
    hit = offers.critical_hit(roll)
    if hit is None or desk.state.combatants[hit.target].kind == "minion":
        desk.do(f"spend crit{pay}")
        return
    most = roll.left.count("t") + (roll.left.count("a") // offer.row.cost if offer.row.cost else 0)
    desk.ask(
        D100(desk, f"A critical on {hit.target}", lambda times: "spend crit" + f" x{times}" * (times > 1) + pay, most)
    )


def _spend(desk: Desk, offer: Offer, roll: Roll, pay: str) -> None:
    state: State = desk.state
    line, side = f"spend {quote(offer.word)}", state.combatants[roll.who].side

    def on(subject: str) -> None:
        desk.do(f"{line} {quote(subject)}{pay}")

    match offer.row.asks:
        case _ if offer.word == "crit":
            _critical(desk, offer, roll, pay)
        case "ally" | "enemy":
            names = (
                c.name
                for c in state.combatants.values()
                if c.fighting and (c.side == side) == (offer.row.asks == "ally")
            )
            pick_who(desk, f"{offer.row.label.capitalize()}: who?", names, on)
        case "defense":
            desk.ask(Menu("+1 defense", [Choice(kind[0], kind, partial(on, kind)) for kind in ("melee", "ranged")]))
        case "item":
            items = gear.items(state.combatants[roll.hits[0].target if roll.hits else roll.targets[0]])[:9]
            other = Choice("o", "something else", lambda: desk.ask(Ask("Which item?", "", on)))
            desk.ask(
                Menu(
                    "Which item?",
                    [*(Choice(str(n), item, partial(on, item)) for n, item in enumerate(items, 1)), other],
                )
            )
        case "note":
            desk.ask(
                Ask(
                    "What edge does the enemy gain?",
                    "It goes in the log.",
                    lambda text: desk.do(f"{line}{pay} {quote(text)}"),
                )
            )
        case _ if offer.word == "Auto-fire":
            pick_who(desk, "Who takes the next hit?", dict.fromkeys(roll.targets), on)
        case _:
            desk.do(line + pay)


def _something_else(desk: Desk) -> None:
    hint = "The cost, then what it buys, as in: 2a cuts the rope. Costs are in a, t, h and d."
    desk.ask(Ask("Something else", hint, lambda text: desk.do(f"spend other {text}")))


def _rare_first(desk: Desk) -> None:
    desk.ask(Menu("Pay with the triumph or despair", _offered(desk, " pay=triumph")))


def _offered(desk: Desk, pay: str = "") -> list[Choice]:
    roll, found = desk.state.roll, list[Choice]()
    for offer in offers.affordable(desk.state):
        taken = _TAKEN | {choice.key for choice in found}
        free = (
            letter
            for letter in offer.word.upper() + ascii_uppercase
            if letter in ascii_uppercase and letter not in taken
        )
        price = "" if pay else price_tag(offer, roll.left)
        found.append(
            Choice(offer.row.key or next(free, ""), offer.row.label, partial(_spend, desk, offer, roll, pay), price)
        )
    return found


def choices(desk: Desk) -> list[Choice]:
    roll, hit = offers.open_roll(desk.state), hits.parriable(desk.state)
    parry = [line_choice(desk, "P", f"{hit.target} parries", "parry", "3 strain")] if hit else []
    if roll is None:
        return []
    either = {"a", "t"} <= set(roll.left) or {"h", "d"} <= set(roll.left)
    last = [
        Choice("=", "something else", partial(_something_else, desk)),
        *[Choice("^", "rare symbol first", partial(_rare_first, desk))] * either,
    ]
    return parry + _offered(desk) + last * bool(roll.left)


def reopen(desk: Desk) -> None:
    desk.dismissed = 0
    if not choices(desk):
        raise Refusal("There is nothing to spend. Symbols last until the next roll or the end of the turn.")
