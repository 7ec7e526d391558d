"""The combatant cards. They take as many lines as there is room for."""

from collections.abc import Hashable
from functools import partial

from rules.core.state import Fighter
from rules.core.stock import Stock
from tracker.ui.controller import View
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Line, Span, beside, clickable, fit, inked, paragraph, window
from tracker.ui.kit.pane import Pane

_NARROWEST = 38
# Lines that are worth keeping for the selected stat block.
_SHEET = 7
_HEIGHTS = (6, 5, 3)


class CardsPane(Pane):
    title = "Combatants"

    def __init__(self, view: View) -> None:
        super().__init__("cards", "framed")
        self.view = view
        self._followed = ""
        # How many one-line cards lie above and below those shown; None while the cards are larger.
        self._out_of_view: tuple[int, int] | None = None

    def stamp(self) -> Hashable:
        return (
            self.view.moment,
            self.view.selected,
            self.view.marked,
            self.view.edit_link(self.view.selected, "") is None,
        )

    def subtitle(self) -> str:
        if self._out_of_view is None:
            return ""
        beyond = (f"{arrow}{count}" for arrow, count in zip("↑↓", self._out_of_view, strict=True) if count)
        return " ".join([game_ui_of(self.view.game).legend, *beyond])

    def _card(self, number: int, combatant: Fighter, width: int, height: int) -> list[Line]:
        view, name = self.view, combatant.name
        selected = name == view.selected and not view.for_players
        sign = "▶" if name == view.state.active else "+" if name in view.marked else " "
        digits = 0 if view.for_players else len(str(len(view.state.combatants)))
        tag = Span(
            f"{number:{digits}}" if digits else "",
            "key reverse" if selected else "key" if name in view.marked else "muted",
        )
        lines = game_ui_of(view.game).card(view, combatant, width - digits - 1, height)
        ink = "changed" if view.changed(name) else "selected" if selected or name in view.marked else ""
        margins = [[tag, Span(sign, "key")], *[[Span(" " * (digits + 1))]] * (height - 1)]
        rows = (fit(margin + line, width) for margin, line in zip(margins, lines + [[]] * height, strict=False))
        return [clickable(inked(row, ink) if ink else row, partial(view.point, name)) for row in rows]

    def lines(self, width: int, height: int) -> list[Line]:
        view, everyone = self.view, list(self.view.state.combatants.values())
        self._out_of_view = None
        if not everyone:
            return paragraph("Nobody is here yet." + view.tip("add", "add someone"), width, "muted")
        columns = max(1, min(len(everyone), (width + 3) // (_NARROWEST + 3)))
        rows = -(-len(everyone) // columns)
        size = next((size for size in _HEIGHTS if rows * (size + 1) + _SHEET <= height), 0)
        size = size or (_HEIGHTS[-1] if rows * _HEIGHTS[-1] <= height else 1)
        rule = [[Span("─" * width, "faint")]]
        between = rule if rows * (size + 1) - 1 <= height else []
        if size == 1:
            return self._list(everyone, width, height)
        each = (width - 3 * (columns - 1)) // columns
        lines: list[Line] = []
        for row in range(rows):
            numbered = list(enumerate(everyone, 1))[row * columns : (row + 1) * columns]
            cards = [(self._card(number, combatant, each, size), each) for number, combatant in numbered]
            lines += beside(cards) + (rule if row == rows - 1 else between)
        return self._with_sheet(lines, width, height)

    def _list(self, everyone: list[Fighter], width: int, height: int) -> list[Line]:
        selected = self.view.selected
        if selected != self._followed:
            self.offset_rows = window(
                len(everyone), height, list(self.view.state.combatants).index(selected), self.offset_rows
            )
        self._followed, top = selected, max(0, min(self.offset_rows, len(everyone) - height))
        self.offset_rows, self._out_of_view = top, (top, max(0, len(everyone) - top - height))
        lines = [self._card(at + 1, everyone[at], width, 1)[0] for at in range(top, min(len(everyone), top + height))]
        return self._with_sheet([*lines, [Span("─" * width, "faint")]], width, height)

    def _with_sheet(self, lines: list[Line], width: int, height: int) -> list[Line]:
        """Room that is left over goes to the selected combatant's stat block."""
        if height - len(lines) < 4 or self.view.for_players:
            return lines[:-1]
        combatant = self.view.state.combatants[self.view.selected]
        return (
            lines[:-1]
            if combatant.veiled
            else lines + game_ui_of(self.view.game).stat_block(self.view.state, combatant, width)
        )


_HEALTH = {"unhurt": "good", "hurt": "warn", "badly hurt": "bad", "down": "muted"}


def name_tag(view: View, who: Fighter, ink: str = "") -> Span:
    if who.fighting:
        return view.name(who.name, ink)
    return Span(who.name, "muted" if who.state == "up" else "muted strike")


def health_tag(who: Fighter) -> Span:
    return Span(f"{who.veiled:10}", f"bold {_HEALTH.get(who.veiled, '')}")


def standing_tags(who: Fighter) -> list[Line]:
    tags = []
    if who.state != "up" and not who.veiled:
        tags.append([Span(who.state.upper(), "bold bad")])
    if who.alias:
        tags.append([Span(f"“{who.alias}”", "warn")])
    if who.hidden:
        tags.append([Span("waiting" if who.waiting else "hidden", "warn")])
    return tags


def stock_tags(stock: Stock) -> list[Line]:
    return [[Span(f"{name} ×{count}", "muted" if count else "warn")] for name, count in stock.items()]
