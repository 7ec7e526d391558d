"""The turn list and the casualty tracker."""

from functools import partial

from rules.core.names import counted
from rules.specops.combat.harm import BLEEDING
from rules.specops.model import Soldier, State
from rules.specops.turn import order
from tracker.ui.board.panes import ScrollingPane
from tracker.ui.kit.lines import Line, Span, clickable, flow, paragraph, spread


class TurnsPane(ScrollingPane[State, Soldier]):
    title = "Turns"

    def _entry(self, who: Soldier) -> Line:
        state = self.view.state
        line = [Span(f"✓{who.name}", "muted")] if who.name in state.acted else [self.view.name(who.name)]
        if who.name == state.active:
            line = [Span("▶", "key"), self.view.name(who.name, "bold")]
        return clickable(line, partial(self.view.point, who.name))

    def all_lines(self, width: int, height: int) -> list[Line]:
        state = self.view.state
        if not state.round:
            return paragraph("Not started." + self.view.tip("start", "start"), width, "muted")
        groups = [[who for who in group if who.fighting] for group in order.groups(state)]
        groups = groups if state.house.initiative == "sides" else [[who for group in groups for who in group]]
        lines = [line for group in groups for line in flow(map(self._entry, group[:60]), width, " ")]
        if len(lines) <= height:
            return lines
        # Those who are done give up their room.
        left = [who for group in groups for who in group if who.name == state.active or who.name not in state.acted]
        return flow(map(self._entry, sorted(left, key=lambda who: who.name != state.active)[:60]), width, " ")


class CasualtiesPane(ScrollingPane[State, Soldier]):
    title = "Casualties"

    def has_nothing(self) -> bool:
        return all(who.state == "up" and not who.effect(BLEEDING) for who in self.view.state.combatants.values())

    def _line(self, who: Soldier, width: int) -> Line:
        if bleeding := who.effect(BLEEDING):
            out = "out, " if who.state == "out" and width > 26 else ""
            how = Span(f" {out}dies in {counted(bleeding.turns, 'turn')}", "bold bad")
        else:
            how = Span(" dead", "muted") if who.state == "dead" else Span(" out, stable", "warn")
        return clickable(spread([self.view.name(who.name)], [how], width), partial(self.view.point, who.name))

    def all_lines(self, width: int, height: int) -> list[Line]:
        hurt = [who for who in self.view.state.combatants.values() if who.state != "up" or who.effect(BLEEDING)]
        hurt.sort(key=lambda who: (bleeding.turns if (bleeding := who.effect(BLEEDING)) else 9, who.state == "dead"))
        return [self._line(who, width) for who in hurt] or paragraph(
            "None so far." + self.view.tip("aid", "help the hurt"), width, "muted"
        )
