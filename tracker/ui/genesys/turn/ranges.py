"""Setting ranges, and seeing them all."""

from collections.abc import Callable
from functools import partial

from rules.core.names import listed
from rules.core.options import Offer
from rules.core.refusal import Refusal
from rules.genesys.model.distances import called
from rules.genesys.model.state import BANDS, Combatant, State
from rules.genesys.model.stats import band_number
from rules.genesys.turn.ranges import SetRanges
from tracker.ui.board.options import option_item
from tracker.ui.board.questions import PickWho
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.lines import Line, Span, cell
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.reader import Reader

_NAME, _COLUMN = 16, 10


def _table(rows: list[Combatant], columns: list[Combatant], width: int) -> list[Line]:
    lines: list[Line] = []
    across = max(1, (width - _NAME) // _COLUMN)
    for part in (columns[at : at + across] for at in range(0, len(columns), across)):
        head = (span for who in part for span in (*cell(who.name, _COLUMN - 1, "party"), Span(" ")))
        lines.append([Span(" " * _NAME), *head])
        for row in rows:
            bands = ("" if who is row else called(row, who) for who in part)
            cells = (Span(name.ljust(_COLUMN), "bold" if name == "engaged" else "") for name in bands)
            lines.append([*cell(row.name, _NAME - 1, "party" if row.side == "pc" else "foe"), Span(" "), *cells])
        lines.append([])
    return lines


def _all_ranges(state: State, width: int) -> list[Line]:
    everyone = sorted((who for who in state.combatants.values() if who.present), key=lambda who: who.side == "pc")
    return _table(everyone, [who for who in everyone if who.side == "pc"] or everyone, width)


def _which_band(controller: Controller, title: str, these: tuple[str, ...], those: tuple[str, ...]) -> None:
    def item(key: str, name: str) -> MenuItem:
        option = controller.option(Offer("range", name, "incidental", SetRanges(these, those, band_number(name))))
        return option_item(controller, key, option, partial(controller.do_for_chosen, option.command))

    has_vehicles = any(each.traits.is_vehicle for each in controller.state.combatants.values())
    keyed = zip("esmlxt" if has_vehicles else "esmlx", BANDS, strict=False)
    close = [("c", "close")] if has_vehicles and controller.state.setting.vehicles.closest == "close" else []
    controller.ask(Menu(title, [item(key, name) for key, name in (*close, *keyed)]))


def menu(controller: Controller) -> None:
    """From those who are marked, or else the one who is selected."""
    everyone, chosen = controller.state.combatants, controller.chosen
    others, them = [name for name in everyone if name not in chosen], listed(chosen, "and", 3)
    if not others:
        raise Refusal("A range is from those who are marked to someone who is not.")

    def to(*names: str) -> Callable[[], None]:
        return partial(_which_band, controller, f"From {them} to {listed(names, 'and', 3)}", chosen, names)

    if len(everyone) == 2:
        to(*others)()
        return
    picker = PickWho(controller, f"Range from {them} to whom?", others, lambda name: to(name)())
    enemies = [name for name in others if everyone[name].side != everyone[chosen[0]].side]
    party, foes = (tuple(name for name, who in everyone.items() if who.side == side) for side in ("pc", "npc"))
    view = Reader("Ranges", partial(_all_ranges, controller.state))
    picker.choices = [
        MenuItem(
            "s",
            "side to side",
            partial(_which_band, controller, "From the party to its enemies", party, foes),
            text="Put the whole party at one range from all its enemies.",
        ),
        *(
            [MenuItem("a", "all their enemies", to(*enemies), text=f"Put {them} at one range from the other side.")]
            if enemies
            else []
        ),
        MenuItem("v", "see all ranges", partial(controller.show, view), text="A table of everyone against everyone."),
        *(each._replace(text=f"Set the range from {them} to {each.label}.") for each in picker.choices),
    ]
    controller.ask(picker)
