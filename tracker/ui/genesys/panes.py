"""The initiative list, the crit tracker, and where the panes go."""

from collections.abc import Hashable, Iterator
from functools import partial
from itertools import groupby

from rules.core.names import counted, listed
from rules.genesys.combat import injuries
from rules.genesys.model.effects import time_left, with_its_time
from rules.genesys.model.modifier import Effect
from rules.genesys.model.state import Combatant, Injury, State
from rules.genesys.turn import economy
from tracker.ui.board.panes import Layout, ScrollingPane
from tracker.ui.genesys.positions import PositionsPane
from tracker.ui.genesys.table import View
from tracker.ui.kit.lines import (
    Line,
    Span,
    clickable,
    first_that_fits,
    joined,
    paragraph,
    spread,
    text_of,
    width_of,
    with_scrollbar,
    wrap,
)
from tracker.ui.kit.pane import BOX, DIVIDED, RULED, Area, Pane, Placed
from tracker.views.short_names import short_names

_MOST_SLOTS = 20
# In a small terminal: the usual width of the combatants with the line beside them, and the least.
_CARDS_WIDTH, _LEAST_CARDS_WIDTH = 47, 31
PRICES = {"free": "free", "bought": "bought", "strain": "2 strain", "action": "for the action"}


def what_is_left(state: State, who: Combatant) -> list[str]:
    left = []
    if who.fighting and economy.can_act(state, who):
        left.append("action")
    if who.fighting and (price := economy.maneuver_price(state, who)):
        left.append(f"maneuver ({PRICES[price]})")
    return left


class OrderPane(Pane):
    """One line under the header. Shown by itself, it has a line for each slot."""

    title = "Initiative"

    def __init__(self, view: View) -> None:
        super().__init__()
        self.view = view

    def stamp(self) -> Hashable:
        return self.view.moment

    def _slot(self, at: int, names: dict[str, str]) -> Line:
        """A slot shows who has taken it, if `names` has them, and otherwise its side."""
        state = self.view.state
        slot, taker, now = state.slots[at], state.taker(at), at == state.slot and state.running
        owner = taker or (slot.roller if state.house.initiative == "fixed" else "")
        side, label = "party" if slot.side == "pc" else "foe", names.get(owner or "", slot.side.upper())
        if now:
            return [Span("▶", "key"), Span(label, f"{side} bold")]
        return [Span(f"✓{label}", "muted")] if taker or (at < state.slot and state.running) else [Span(label, side)]

    def _ways(self) -> Iterator[Line]:
        state = self.view.state
        names, count = short_names(tuple(state.combatants), 12), len(state.slots)
        yield joined((self._slot(at, names) for at in range(count)), " ")
        done = [[Span(f"✓{state.slot} done", "muted")]] if state.slot else []
        rest = [self._slot(at, names) for at in range(state.slot, count)]
        yield joined([*done, *rest], " ")
        runs = [(run[0], len(run)) for _, slots in groupby(rest, text_of) if (run := list(slots))]
        parts = [[*slot, Span(f"×{times}", "muted")] if times > 1 else slot for slot, times in runs]
        for shown in range(min(len(parts), _MOST_SLOTS), 0, -1):
            more = sum(times for _, times in runs[shown:])
            yield joined([*done, *parts[:shown], [Span(f"and {more} more", "muted")] if more else []], " ")

    def lines(self, width: int, height: int) -> list[Line]:
        state, title = self.view.state, [Span(" Initiative ", "bold")]
        if not state.slots:
            return [[*title, Span("No order yet." + self.view.tip("start", "roll for it"), "muted")]]
        if height == 1:
            return [title + first_that_fits(self._ways(), width - width_of(title))]
        names, first = {name: name for name in state.combatants}, max(0, min(state.slot - 1, len(state.slots) - height))
        rolled = [
            ""
            if self.view.for_players
            else f"{counted(each.success, 'success', 'successes')}, {each.advantage} advantage"
            for each in state.slots
        ]
        shown = range(first, min(len(state.slots), first + height))
        rows = [spread(self._slot(at, names), [Span(rolled[at], "muted")], min(60, width - 1)) for at in shown]
        return with_scrollbar(rows, width, first, len(state.slots))


def _how_long(who: Combatant, injury: Injury, effects: list[Effect]) -> str:
    if effects:
        return listed(dict.fromkeys(map(time_left, effects)), "and")
    if who.traits.is_vehicle:
        return "until repaired"
    return "until healed" if injury.limb else "nothing lasts"


class CritsPane(ScrollingPane[State, Combatant]):
    title = "Critical injuries"

    def has_nothing(self) -> bool:
        return not any(who.injuries or who.owed for who in self.view.state.combatants.values())

    def _next_roll(self, who: Combatant) -> Line:
        if who.owed:
            return [Span(f"{counted(len(who.owed), 'roll')} owed", "bold bad")]
        added = injuries.next_modifier(self.view.state, who)
        return [Span(f"next roll {added:+d}", "muted")] if added else []

    def _injury(self, who: Combatant, injury: Injury, with_its_text: bool) -> Line:
        effects = [effect for effect in who.effects if effect.injury == injury.number]
        limb = "which?" if injury.limb == "ask" else injury.limb
        name = [
            Span(f"{'♦' * injury.severity or '†'} ", "bad"),
            Span(f"{injury.name} ({limb})" if limb else injury.name),
        ]
        text = with_its_time(injury.text, _how_long(who, injury, effects), "; ")
        return [*name, Span(f": {text}", "effect" if effects else "muted")] if with_its_text else name

    def _of(self, who: Combatant, width: int, with_texts: bool) -> list[Line]:
        name = [
            Span(short_names(tuple(self.view.state.combatants), 14)[who.name], self.view.name(who.name, "bold").ink)
        ]
        hurts = [self._injury(who, injury, with_texts) for injury in who.injuries]
        if with_texts and len(hurts) > 1:
            lines = [
                joined([name, self._next_roll(who)], " "),
                *(part for each in hurts for part in wrap([Span(" "), *each], width, 2)),
            ]
        else:
            lines = wrap(joined([joined([name, joined(hurts, ", ")], " "), self._next_roll(who)], " · "), width, 2)
        return [clickable(line, partial(self.view.point, who.name)) for line in lines]

    def stamp(self) -> Hashable:
        return self.view.moment, self.view.selected

    def all_lines(self, width: int, height: int) -> list[Line]:
        """Rolls that are owed come first, and then whoever is selected or still fights."""
        hurt = [who for who in self.view.state.combatants.values() if who.injuries or who.owed]
        hurt.sort(key=lambda who: (not who.owed, who.name != self.view.selected, not who.fighting))
        if not hurt:
            return paragraph("None so far." + self.view.tip("crit", "roll one, or buy it after a hit"), width, "muted")
        in_full = [line for who in hurt for line in self._of(who, width, True)]
        if len(in_full) <= height or height > 10 or self.offset_rows:
            return in_full
        return [line for who in hurt for line in self._of(who, width, False)]


class GenesysLayout(Layout[State, Combatant]):
    """The combatants are on the left and the log on the right. The injuries go under whichever has room."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.order, self.positions, self.crits = OrderPane(view), PositionsPane(view), CritsPane(view)

    def panes(self) -> list[Pane]:
        return [self.cards, self.log, self.crits, self.order, self.positions]

    def bands(self) -> list[Pane]:
        return [self.order, self.positions]

    def _left_width(self, width: int, rows: int, is_roomy: bool) -> int:
        """The combatants give up columns only for an action that the log has no other room for."""
        usual, edges = max(_CARDS_WIDTH, width * 3 // 5 - 1), 4 if is_roomy else 2
        for left in range(usual, _LEAST_CARDS_WIDTH - 1, -4):
            if self.log.rows_needed(width - left - edges) <= rows:
                break
        narrower = range(left, usual, 4)
        return next(
            (each for each in narrower if self.cards.rows_needed(each - edges + 1 - is_roomy, rows) <= rows), usual
        )

    def rows_needed(self, width: int, most: int, is_roomy: bool) -> tuple[int, int]:
        left, edges = max(_CARDS_WIDTH, width * 3 // 5 - 1), 1 + is_roomy
        inside = (BOX if is_roomy else DIVIDED).inside(left, most)
        for_cards = self.cards.rows_needed(*inside) if len(self.view.state.combatants) <= most else inside[1]
        return for_cards + edges, self.log.rows_needed(width - left - 2 * edges) + edges

    def place(self, area: Area, is_roomy: bool) -> list[Placed]:
        left, right = area.cut_columns(self._left_width(area.width, area.height - 1 - is_roomy, is_roomy))
        on_the_left, on_the_right = (BOX, BOX) if is_roomy else (DIVIDED, RULED)
        edges, (wide, high) = 1 + is_roomy, on_the_right.inside(right.width, right.height)
        under_cards = (
            0 if is_roomy or self.crits.has_nothing() else high - self.cards.rows_needed(left.width - 1, high) - 1
        )
        if under_cards >= 2:
            left, below = left.cut_rows(-1 - self.crits.rows_wanted(left.width - 1, under_cards))
            crits = [Placed(self.crits, below, DIVIDED._replace(top="─┤"))]
        elif rows := self.crits.rows_wanted(
            wide, min(max(3, high // 3), high - edges - max(5, self.log.rows_needed(wide)))
        ):
            right, below = right.cut_rows(-edges - rows)
            crits = [Placed(self.crits, below, on_the_right)]
        else:
            crits = []
        return [Placed(self.cards, left, on_the_left), Placed(self.log, right, on_the_right), *crits]
