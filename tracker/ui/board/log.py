"""The dice log. Only the entries in view are ever drawn."""

from collections.abc import Hashable

from rules.events import Entry, Harmed, Rolled, entries, headline, involved
from tracker.ui.board.desk import View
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


def entry_lines(view: View, entry: Entry, width: int, roomy: bool = True) -> list[Line]:
    detail = [Span(f"· {entry.detail}" if entry.detail and not isinstance(entry, Rolled) else entry.detail, "muted")]
    if isinstance(entry, Rolled):
        dice = [*view.look.dice(entry.pool), Span(" ")] if entry.pool else []
        result = [*dice, Span(entry.summary, "bold"), Span(" secret" * entry.secret, "muted")]
        sources = wrap([Span("  "), *detail], width, 2) if roomy and entry.detail else []
        return _in_parts([Span(entry.what)], result, width, 2) + sources
    if isinstance(entry, Harmed):
        return _in_parts([Span(f"  {headline(entry)}", "foe" if entry.amount > 0 else "")], detail, width, 4)
    if entry.kind == "round":
        return [[Span(f"── {entry.text} ", "bold key"), Span("─" * (width - len(entry.text) - 4), "faint")]]
    return _in_parts([Span(entry.text, _INKS.get(entry.kind, ""))], detail, width, 2)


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
            filter(None, [self.view.only and f"only {self.view.only}", "↓ newer" * bool(self.offset_rows)])
        )

    def scroll_by(self, rows: int) -> None:
        """It is counted from the newest line."""
        super().scroll_by(-rows)

    def lines(self, width: int, height: int) -> list[Line]:
        view, found = self.view, []
        if self._moment != view.moment:
            self._moment, self.offset_rows = view.moment, 0
        for number in range(view.encounter.step, 0, -1):
            for entry in reversed(entries(view.encounter.step_at(number).events)):
                if not view.only or view.only in involved(entry):
                    lines = entry_lines(view, entry, width, roomy=height > 8)
                    current = view.highlights and number == view.encounter.step
                    found += [inked(line, "changed") if current else line for line in reversed(lines)]
            if len(found) >= height + self.offset_rows:
                break
        self.offset_rows = max(0, min(self.offset_rows, len(found) - height))
        return found[self.offset_rows : self.offset_rows + height][::-1]


def happened(view: View) -> Line:
    """What the last step came to, in one line."""
    told = []
    for entry in view.last_entries():
        if isinstance(entry, Rolled):
            told += [[Span(entry.summary, "bold")]] * (entry.kind == "check")
        elif isinstance(entry, Harmed) or entry.kind in ("critical", "fall", "death"):
            told.append([Span(headline(entry), "foe")])
        elif not entry.kind:
            told.append([Span(entry.text)])
    return joined(told, " · ")
