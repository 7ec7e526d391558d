"""The initiative list and the crit tracker."""

from collections.abc import Hashable
from functools import partial

from rules.genesys import initiative, injuries, stats, turn
from rules.genesys.effects import time_left
from rules.genesys.model import Combatant, State
from rules.names import counted, listed
from tracker.ui.board.desk import View
from tracker.ui.board.panes import ScrollingPane
from tracker.ui.kit.lines import Line, Span, clickable, flow, paragraph, spread, wrap
from tracker.ui.kit.pane import Pane

PRICES = {"free": "free", "bought": "bought", "strain": "2 strain", "action": "for the action"}


def what_is_left(state: State, who: Combatant) -> list[str]:
    price = turn.maneuver_price(state, who)
    return (
        ["action"] * turn.can_act(state, who) + [f"maneuver ({PRICES.get(price)})"] * bool(price)
        if who.fighting
        else []
    )


class OrderPane(Pane):
    title = "Initiative"

    def __init__(self, view: View) -> None:
        super().__init__("order", "framed")
        self.view = view

    def stamp(self) -> Hashable:
        return self.view.moment

    def _slot(self, at: int, width: int) -> Line:
        state: State = self.view.state
        slot, now = state.slots[at], at == state.slot and state.running
        sign = Span("▶ ", "key") if now else Span("✓ " if slot.taken else "  ", "good")
        side = Span(f"{slot.side.upper():4}", ("party" if slot.side == "pc" else "foe") + " bold" * now)
        rolled = [] if self.view.for_players else [Span(f" {slot.success}.{slot.advantage}", "faint")]
        return spread([sign, side, Span(slot.taken or "·", "bold" if now else "muted")], rolled, width)

    def _foot(self, width: int) -> list[Line]:
        state: State = self.view.state
        if state.active and not self.view.for_players:
            left = what_is_left(state, state.combatants[state.active]) or ["nothing"]
            return [[], [Span(f"{state.active} has left", "muted")], *([Span(f" {each}", "good")] for each in left)]
        return []

    def _still_to_act(self, width: int) -> list[Line]:
        ready = [c.name for side in ("pc", "npc") for c in initiative.ready(self.view.state, side)][:30]
        return (
            [[], [Span("Still to act", "muted")], *flow(([self.view.name(name)] for name in ready), width, ", ")]
            if ready
            else []
        )

    def lines(self, width: int, height: int) -> list[Line]:
        state: State = self.view.state
        if not state.slots:
            return paragraph("No order yet." + self.view.tip("start", "roll initiative"), width, "muted")
        first = max(0, min(state.slot - 1, len(state.slots) - height))
        lines = [self._slot(at, width) for at in range(first, min(len(state.slots), first + height))]
        for extra in (self._foot, self._still_to_act) if state.running else ():
            if len(lines) < height - 1 and len(lines) + len(more := extra(width)) <= height + 1:
                lines += more[len(lines) + len(more) > height :]
        return lines


class CritsPane(ScrollingPane):
    title = "Critical injuries"

    def _of(self, who: Combatant, width: int, roomy: bool) -> list[Line]:
        owed = Span(f" {counted(len(who.owed), 'roll')} owed", "bold bad")
        durable = " Durable," * bool(stats.talent(who, "durable") and len(who.name) + 18 <= width)
        head = [owed] if who.owed else [Span(f"{durable} next {injuries.next_modifier(who):+d}", "muted")]
        lines = [spread([self.view.name(who.name, "bold")], head, width)]
        for injury in who.injuries:
            effects = [effect for effect in who.effects if effect.injury == injury.number]
            limb = f" ({injury.limb.replace('ask', 'which limb?')})" * bool(injury.limb)
            left = listed(dict.fromkeys(map(time_left, effects)), "and") if effects else "nothing lasts"
            name = [Span(f"{'♦' * injury.severity or '†'} ", "bad"), Span(injury.name + limb)]
            about = Span(f"{injury.text}; {left}", "effect" if effects else "muted")
            lines += [name, *wrap([Span("  "), about], width, 2)] if roomy else [name]
        return [clickable(line, partial(self.view.point, who.name)) for line in lines]

    def all_lines(self, width: int, height: int) -> list[Line]:
        hurt = [who for who in self.view.state.combatants.values() if who.injuries or who.owed]
        hurt.sort(key=lambda who: not who.owed)
        if not hurt:
            return paragraph("None so far." + self.view.tip("crit", "roll one, or buy it after a hit"), width, "muted")
        roomy = [line for who in hurt for line in self._of(who, width, True)]
        if len(roomy) <= height or height > 10 or self.offset_rows:
            return roomy
        return [line for who in hurt for line in self._of(who, width, False)]
