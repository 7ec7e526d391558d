"""The turn list, the casualty tracker, and where the panes go."""

from collections.abc import Iterator
from functools import partial

from rules.core.names import counted
from rules.specops.combat.harm import BLEEDING
from rules.specops.model import Soldier, State
from rules.specops.turn import order
from tracker.ui.board.panes import Layout, ScrollingPane
from tracker.ui.controller import View
from tracker.ui.kit.lines import Line, Span, clickable, first_that_fits, flow, joined, paragraph, width_of
from tracker.ui.kit.pane import BOX, DIVIDED, RULED, Area, Pane, Placed
from tracker.ui.specops.cards import token
from tracker.ui.specops.map import MapPane
from tracker.views.short_names import short_names

# In a small terminal: the width of the map, with the line beside it; and the rows that the log is never given fewer of.
_MAP_WIDTH, _LEAST_LOG_ROWS = 43, 5
_LEAST_MAP_ROWS, _MOST_NAMED = 4, 24


class TurnsPane(ScrollingPane[State, Soldier]):
    """One line under the header. Shown by itself, it names everyone."""

    title = "Turns"

    def _entry(self, who: Soldier, label: str) -> Line:
        state, ink = self.view.state, self.view.name(who.name).ink
        line = [Span(f"✓{label}", "muted")] if who.name in state.acted else [Span(label, ink)]
        if who.name == state.active:
            line = [Span("▶", "key"), Span(label, f"{ink} bold")]
        return clickable(line, partial(self.view.point, who.name))

    def _ways(self, groups: list[list[Soldier]]) -> Iterator[Line]:
        """Yield everyone by name, then only those who are still to act, and then those by their letters."""
        state, names = self.view.state, short_names(tuple(self.view.state.combatants), 12)
        left = [[who for who in group if who.name == state.active or who.name not in state.acted] for group in groups]
        letters = {who.name: token(self.view, who).text for group in left for who in group[:_MOST_NAMED]}
        for shown, labels in ((groups, names), (left, names)):
            yield joined((joined((self._entry(who, labels[who.name]) for who in group), " ") for group in shown), " · ")
        waiting = [who for group in left for who in group]
        for count in range(min(len(waiting), _MOST_NAMED), 0, -1):
            more = [Span(f"and {len(waiting) - count} more", "muted")] if count < len(waiting) else []
            yield joined([*(self._entry(who, letters[who.name]) for who in waiting[:count]), more], " ")

    def all_lines(self, width: int, height: int) -> list[Line]:
        state, title = self.view.state, [Span(" Turns ", "bold")]
        if not state.round:
            return [[*title, Span("Not started." + self.view.tip("start", "start"), "muted")]]
        groups = [[who for who in group if who.fighting] for group in order.groups(state)]
        groups = groups if state.house.initiative == "sides" else [[who for group in groups for who in group]]
        if height == 1:
            return [title + first_that_fits(self._ways(groups), width - width_of(title))]
        return [line for group in groups for line in flow((self._entry(who, who.name) for who in group), width, " ")]


class CasualtiesPane(ScrollingPane[State, Soldier]):
    title = "Casualties"

    def has_nothing(self) -> bool:
        return all(who.state == "up" and not who.effect(BLEEDING) for who in self.view.state.combatants.values())

    def _line(self, who: Soldier) -> Line:
        if bleeding := who.effect(BLEEDING):
            how = Span(f" dies in {counted(bleeding.turns, 'turn')}", "bold bad")
        elif who.state == "dead":
            how = Span(" dying" if self.view.game.undecided_death(self.view.state, who.name) else " dead", "muted")
        else:
            how = Span(" out, stable", "warn")
        name = short_names(tuple(self.view.state.combatants), 14)[who.name]
        return clickable([Span(name, self.view.name(who.name).ink), how], partial(self.view.point, who.name))

    def all_lines(self, width: int, height: int) -> list[Line]:
        hurt = [who for who in self.view.state.combatants.values() if who.state != "up" or who.effect(BLEEDING)]
        hurt.sort(key=lambda who: (bleeding.turns if (bleeding := who.effect(BLEEDING)) else 9, who.state == "dead"))
        return flow(map(self._line, hurt), width, " · ") or paragraph(
            "None so far." + self.view.tip("aid", "help the hurt"), width, "muted"
        )


class SpecOpsLayout(Layout[State, Soldier]):
    """The map is on the left and the combatants on the right. The log goes under whichever leaves it more room."""

    strip_rows = 4

    def __init__(self, view: View[State, Soldier]) -> None:
        super().__init__(view)
        self.map, self.turns, self.casualties = MapPane(view), TurnsPane(view), CasualtiesPane(view)

    def panes(self) -> list[Pane]:
        return [self.map, self.cards, self.log, self.casualties, self.turns]

    def bands(self) -> list[Pane]:
        return [self.turns]

    def rows_needed(self, width: int, most: int, is_roomy: bool) -> tuple[int, int]:
        left, edges = self._left_width(width, is_roomy), 1 + is_roomy
        for_cards = self.cards.rows_needed(width - left - 1 - 3 * is_roomy, most - edges) + edges
        return min(most, for_cards), self.log.rows_needed(left - 1 - 3 * is_roomy) + _LEAST_MAP_ROWS + 2 * edges

    def _left_width(self, width: int, is_roomy: bool) -> int:
        """A small map leaves its room to the cards."""
        if not is_roomy:
            return max(_MAP_WIDTH, width - 46)
        rows = self.view.state.map
        return max(
            _MAP_WIDTH + 4, min(width - 44, max(width - 62, self.map.width_wanted() + 4) if rows else width // 2)
        )

    def place(self, area: Area, is_roomy: bool) -> list[Placed]:
        left, right = area.cut_columns(self._left_width(area.width, is_roomy))
        on_the_left, on_the_right = (BOX, BOX) if is_roomy else (DIVIDED, RULED._replace(right=""))
        edges, (wide, high) = 1 + is_roomy, on_the_right.inside(right.width, right.height)
        for_cards = min(high, self.cards.rows_needed(wide, high))
        for_casualties = self.casualties.rows_wanted(wide, min(2, high - for_cards - edges))
        under_cards = high - for_cards - edges - (for_casualties and for_casualties + edges)
        under_the_map = high - self.map.rows_wanted(on_the_left.inside(left.width, 0)[0]) - edges
        placed = []
        if for_casualties:
            right, below = right.cut_rows(-edges - for_casualties)
            placed.append(Placed(self.casualties, below, on_the_right))
        if under_cards > under_the_map and under_cards >= max(_LEAST_LOG_ROWS, self.log.rows_needed(wide)):
            right, below = right.cut_rows(-edges - under_cards)
            placed.append(Placed(self.log, below, on_the_right))
        else:
            # While a move, a shot or a suggestion is drawn on the map, the map matters more than the last action.
            needed = 0 if self.view.overlay else self.log.rows_needed(on_the_left.inside(left.width, 0)[0])
            rows = max(under_the_map, _LEAST_LOG_ROWS - 1, min(needed, high - _LEAST_MAP_ROWS - edges))
            left, below = left.cut_rows(-edges - rows)
            placed.append(Placed(self.log, below, on_the_left if is_roomy else DIVIDED._replace(top="─┤")))
        return [Placed(self.map, left, on_the_left), Placed(self.cards, right, on_the_right), *placed]
