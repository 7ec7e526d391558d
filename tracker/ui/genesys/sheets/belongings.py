"""Attachments, learning a talent, and searching the fallen."""

from functools import partial

from rules.core.items import Item
from rules.core.names import possessive
from rules.core.refusal import Refusal
from rules.core.words import quote
from rules.genesys.model.state import Combatant
from rules.genesys.sheets.attachments import items_of
from rules.genesys.sheets.loot import Loot, carried_by, the_fallen
from tracker.ui.board.options import with_keys
from tracker.ui.board.questions import pick_who
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Ask
from tracker.ui.pages.items import ItemPicker


def _attach(controller: Controller, who: str, item: str) -> None:
    def attach(attachment: Item) -> None:
        controller.enter(f"attach {quote(who)} {quote(item)} {quote(attachment.name)}")

    controller.show(
        ItemPicker(controller.shell, controller.game, f"On {possessive(who)} {item}", ["attachment"], attach)
    )


def attachments(controller: Controller, who: Combatant) -> None:
    items = items_of(who)
    if not items:
        raise Refusal(f"{who.name} has no weapon or armor to put one on.")
    fitted = [(name, each.name) for name, item in items.items() for each in item.attachments]
    keys = iter(with_keys([""] * (len(items) + len(fitted))))
    choices = [MenuItem(next(keys), f"on {name}", partial(_attach, controller, who.name, name)) for name in items]
    for name, attachment in fitted:
        line = f"attach {quote(who.name)} {quote(name)} {quote(attachment)} remove=yes"
        choices.append(MenuItem(next(keys), f"take {attachment} off", partial(controller.enter, line)))
    controller.ask(Menu(f"{who.name}: attachments", choices))


ITS_COST = "How much XP did it cost? Enter alone takes none off."
LEARNING = "Such as Grit, or Dedication (Agility). One that they have gets one more rank."


def learn(controller: Controller, who: Combatant) -> None:
    def ask_for_its_cost(talent: str) -> None:
        line = f"learn {quote(who.name)} {quote(talent)}"
        if (refusal := controller.encounter.why_not(line)) and not refusal.forcible:
            raise refusal
        title = f"{who.name} learns {talent}, and has {who.xp} XP"
        controller.ask(Ask(title, ITS_COST, lambda xp: controller.enter(f"{line} xp={quote(xp)}" if xp else line)))

    controller.ask(Ask(f"{who.name} learns", LEARNING, ask_for_its_cost))


def _search(controller: Controller, taker: str) -> None:
    """The menu comes back for as long as anything is left."""

    def take(loot: Loot) -> None:
        controller.do(loot)
        _search(controller, taker)

    found = [Loot(taker, who.name, item) for who in the_fallen(controller.state) for item in carried_by(who)]
    keyed = zip(with_keys([""] * len(found)), found, strict=True)
    choices = [
        MenuItem(key, each.item.partition(": ")[0][:30], partial(take, each), each.fallen) for key, each in keyed if key
    ]
    if choices:
        controller.ask(Menu(f"{taker} takes", choices))


def loot(controller: Controller) -> None:
    party = [who.name for who in controller.state.combatants.values() if who.side == "pc" and who.holds_the_field]
    pick_who(controller, "Who searches the fallen?", party, partial(_search, controller))
