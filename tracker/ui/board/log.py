"""The dice log. Only the facts in view are ever drawn."""

from collections.abc import Hashable

from rules.core.facts import Fact, Harmed, Rolled
from tracker.ui.controller import View
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Line, Span, inked, joined, text_of, width_of, wrap
from tracker.ui.kit.pane import Pane

_INKS = {
    "turn": "bold",
    "critical": "bad",
    "fall": "bold warn",
    "death": "bold bad",
    "note": "italic effect",
    "warning": "warn",
    "forced": "warn",
    "amendment": "effect",
}


def _in_parts(first: Line, second: Line, width: int, indent: int) -> list[Line]:
    """On one line if both fit, and otherwise each from a line of its own."""
    if not text_of(second) or width_of(first) + width_of(second) < width:
        return wrap([*first, Span(" "), *second] if text_of(second) else first, width, indent)
    return wrap(first, width, indent) + wrap([Span(" " * indent), *second], width, indent)


def _roll_lines(view: View, roll: Rolled, width: int, roomy: bool) -> list[Line]:
    result = [*game_ui_of(view.game).dice(roll.pool), Span(" ")] if roll.pool else []
    result.append(Span(roll.summary(), "bold"))
    if roll.audience == "gm":
        result.append(Span(" secret", "muted"))
    lines = _in_parts([Span(roll.what())], result, width, 2)
    if roomy and (sources := roll.detail()):
        lines += wrap([Span("  "), Span(sources, "muted")], width, 2)
    return lines


def fact_lines(view: View, fact: Fact, width: int, roomy: bool = True) -> list[Line]:
    if isinstance(fact, Rolled):
        return _roll_lines(view, fact, width, roomy)
    words, detail = fact.words(), fact.detail()
    aside = [Span(f"· {detail}", "muted")] if detail else []
    if isinstance(fact, Harmed):
        return _in_parts([Span(f"  {words}", "foe" if fact.amount > 0 else "")], aside, width, 4)
    if fact.tone() == "round":
        return [[Span(f"── {words} ", "bold key"), Span("─" * (width - len(words) - 4), "faint")]]
    return _in_parts([Span(words, _INKS.get(fact.tone(), ""))], aside, width, 2)


class LogPane(Pane):
    title = "Dice log"

    def __init__(self, view: View) -> None:
        super().__init__("log", "framed")
        self.view = view
        self._moment: Hashable = None

    def stamp(self) -> Hashable:
        return self.view.moment

    def subtitle(self) -> str:
        return " · ".join(
            filter(None, [self.view.only and f"only {self.view.only}", "↓ newer" if self.offset_rows else ""])
        )

    def scroll_by(self, rows: int) -> None:
        """It is counted from the newest line."""
        super().scroll_by(-rows)

    def lines(self, width: int, height: int) -> list[Line]:
        view, found = self.view, []
        if self._moment != view.moment:
            self._moment, self.offset_rows = view.moment, 0
        for number in range(view.encounter.step, 0, -1):
            for fact in reversed(view.encounter.step_at(number).facts):
                if not view.only or view.only in fact.names():
                    lines = fact_lines(view, fact, width, roomy=height > 8)
                    current = view.highlights and number == view.encounter.step
                    found += [inked(line, "changed") if current else line for line in reversed(lines)]
            if len(found) >= height + self.offset_rows:
                break
        self.offset_rows = max(0, min(self.offset_rows, len(found) - height))
        return found[self.offset_rows : self.offset_rows + height][::-1]


def happened(view: View) -> Line:
    """What the last step came to, in one line."""
    told = []
    for fact in view.last_facts():
        if isinstance(fact, Rolled):
            if fact.kind == "check":
                told.append([Span(fact.summary(), "bold")])
        elif isinstance(fact, Harmed) or fact.tone() in ("critical", "fall", "death"):
            told.append([Span(fact.words(), "foe")])
        elif not fact.tone():
            told.append([Span(fact.words())])
    return joined(told, " · ")
