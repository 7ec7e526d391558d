"""The initiative list and the crit tracker."""

from collections.abc import Hashable
from functools import partial

from rules.core.names import counted, listed
from rules.genesys.combat import injuries
from rules.genesys.model.effects import time_left, with_its_time
from rules.genesys.model.modifier import Effect
from rules.genesys.model.state import Combatant, Injury, State
from rules.genesys.sheets import notation
from rules.genesys.turn import economy, order
from tracker.ui.board.panes import ScrollingPane
from tracker.ui.genesys.table import View
from tracker.ui.genesys.vehicles import vehicle_cards
from tracker.ui.kit.lines import Line, Span, clickable, flow, paragraph, spread, wrap
from tracker.ui.kit.pane import Pane

PRICES = {"free": "free", "bought": "bought", "strain": "2 strain", "action": "for the action"}


def what_is_left(state: State, who: Combatant) -> list[str]:
    left = []
    if who.fighting and economy.can_act(state, who):
        left.append("action")
    if who.fighting and (price := economy.maneuver_price(state, who)):
        left.append(f"maneuver ({PRICES[price]})")
    return left


class OrderPane(Pane):
    title = "Initiative"

    def __init__(self, view: View) -> None:
        super().__init__("order", "framed")
        self.view = view

    def stamp(self) -> Hashable:
        return self.view.moment

    def _slot(self, at: int, width: int) -> Line:
        state = self.view.state
        slot, taker, now = state.slots[at], state.taker(at), at == state.slot and state.running
        owner = slot.roller if state.house.initiative == "fixed" else ""
        sign = Span("▶ ", "key") if now else Span("✓ " if taker else "  ", "good")
        side = Span(f"{slot.side.upper():4}", ("party" if slot.side == "pc" else "foe") + (" bold" if now else ""))
        rolled = [] if self.view.for_players else [Span(f" {slot.success}.{slot.advantage}", "faint")]
        return spread([sign, side, Span(taker or owner or "·", "bold" if now else "muted")], rolled, width)

    def _foot(self, width: int) -> list[Line]:
        state = self.view.state
        if state.active and not self.view.for_players:
            left = what_is_left(state, state.combatants[state.active]) or ["nothing"]
            return [[], [Span(f"{state.active} has left", "muted")], *([Span(f" {each}", "good")] for each in left)]
        return []

    def _still_to_act(self, width: int) -> list[Line]:
        ready = [c.name for side in ("pc", "npc") for c in order.ready(self.view.state, side)][:30]
        return (
            [[], [Span("Still to act", "muted")], *flow(([self.view.name(name)] for name in ready), width, ", ")]
            if ready
            else []
        )

    def lines(self, width: int, height: int) -> list[Line]:
        state = self.view.state
        if not state.slots:
            return paragraph("No order yet." + self.view.tip("start", "roll initiative"), width, "muted")
        chase = vehicle_cards.track(state, width)
        room = max(1, height - len(chase))
        first = max(0, min(state.slot - 1, len(state.slots) - room))
        lines = [*(self._slot(at, width) for at in range(first, min(len(state.slots), first + room))), *chase]
        for extra in (self._foot, self._still_to_act) if state.running else ():
            if len(lines) < height - 1 and len(lines) + len(more := extra(width)) <= height + 1:
                # Where it only just fits, it gives up the empty line above it.
                lines += more[1:] if len(lines) + len(more) > height else more
        return lines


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

    def _of(self, who: Combatant, width: int, roomy: bool) -> list[Line]:
        owed = Span(f" {counted(len(who.owed), 'roll')} owed", "bold bad")
        coming = f" next {injuries.next_modifier(self.view.state, who):+d}"
        sources = "".join(
            f" {notation.rated(each.source)[0]}," for each in injuries.own_modifiers(self.view.state, who)
        )
        if len(who.name + sources + coming) <= width:
            coming = sources + coming
        head = [owed] if who.owed else [Span(coming, "muted")]
        lines = [spread([self.view.name(who.name, "bold")], head, width)]
        for injury in who.injuries:
            effects = [effect for effect in who.effects if effect.injury == injury.number]
            limb = (
                f" ({('which?' if who.traits.is_vehicle else 'which limb?') if injury.limb == 'ask' else injury.limb})"
                if injury.limb
                else ""
            )
            left = _how_long(who, injury, effects)
            name = [Span(f"{'♦' * injury.severity or '†'} ", "bad"), Span(injury.name + limb)]
            about = Span(with_its_time(injury.text, left, "; "), "effect" if effects else "muted")
            lines += [name, *wrap([Span("  "), about], width, 2)] if roomy else [name]
        if who.traits.is_vehicle and who.injuries and roomy and (tip := self.view.tip("heal", "repair it")):
            lines += wrap([Span(f"  Select it.{tip}", "faint")], width, 2)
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
