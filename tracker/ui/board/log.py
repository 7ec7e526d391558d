"""The dice log. Only the facts in view are ever drawn."""

from collections.abc import Hashable
from itertools import dropwhile, islice

from rules.core.facts import Fact, Harmed, Rolled
from tracker.ui.controller import Controller, View
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Line, Span, cut_to, fit, inked, joined, text_of, width_of, wrap
from tracker.ui.kit.pane import Pane
from tracker.ui.kit.prompt import Reader
from tracker.views.last_action import begins_a_turn, last_action

_MOST_STEPS_OF_A_TURN = 60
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


def _told(fact: Fact) -> Line:
    if isinstance(fact, Rolled):
        return [Span(fact.summary(), "bold")] if fact.kind == "check" else []
    if isinstance(fact, Harmed) or fact.tone() in ("critical", "fall", "death"):
        return [Span(fact.words(), "foe")]
    return [] if fact.tone() else [Span(fact.words())]


def happened(view: View) -> Line:
    """What the last step came to, in one line."""
    return joined(map(_told, view.last_facts()), " · ")


def _is_weighty(fact: Fact) -> bool:
    return bool(fact.tone()) or isinstance(fact, Rolled) or (isinstance(fact, Harmed) and fact.how != "paid")


def _told_with_who_rolled(fact: Fact) -> Line:
    line = _told(fact)
    if line and isinstance(fact, Rolled):
        return [Span(f"{fact.what()}: "), *line, Span(" (typed)" if fact.typed else "", "muted")]
    return line


def _in_order_of_weight(facts: list[Fact]) -> Line:
    """Rolls and harm come first, since the end may be cut off. Of the rest, what is said twice stands once."""
    weighty = [_told_with_who_rolled(fact) for fact in facts if _is_weighty(fact)]
    others = {fact.words(): _told(fact) for fact in facts if not _is_weighty(fact)}
    return joined([*weighty, *others.values()], " · ")


def last_turn(view: View) -> Line:
    """All that has happened since the last turn began."""
    facts: list[Fact] = []
    for number in range(view.encounter.step, max(0, view.encounter.step - _MOST_STEPS_OF_A_TURN), -1):
        step = view.encounter.step_at(number).facts
        facts = step + facts
        if any(fact.tone() == "turn" for fact in step):
            return _in_order_of_weight([fact for fact in facts if fact.still_holds(view.state)])
    return happened(view)


class LogPane(Pane):
    """The last action stays at its top, once later lines would push it out."""

    title = "Dice log"

    def __init__(self, view: View) -> None:
        super().__init__("log", "framed")
        self.view = view
        self._moment: Hashable = None
        self._is_cut = False

    def stamp(self) -> Hashable:
        return self.view.moment

    def subtitle(self) -> str:
        notes = [
            self.view.only and f"only {self.view.only}",
            self.view.tip("read", "read it all").strip(" .") if self._is_cut else "",
            "↓ newer" if self.offset_rows else "",
        ]
        return " · ".join(filter(None, notes))

    def scroll_by(self, rows: int) -> None:
        """It is counted from the newest line."""
        super().scroll_by(-rows)

    def _lines_of(self, fact: Fact, width: int, height: int) -> list[Line]:
        """A long text takes one line, except where no key opens it."""
        lines = fact_lines(self.view, fact, width, roomy=height > 8)
        if len(lines) > 2 and fact.detail() and not isinstance(fact, Rolled | Harmed) and not self.view.highlights:
            self._is_cut = True
            return [fit(fact_lines(self.view, fact, len(fact.sentence()) * 2 + 9)[0], width)]
        return lines

    def lines(self, width: int, height: int) -> list[Line]:
        view, found = self.view, list[Line]()
        if self._moment != view.moment:
            self._moment, self.offset_rows = view.moment, 0
        action = None if view.only or self.offset_rows else last_action(view.encounter)
        self._is_cut = False
        for number in range(view.encounter.step, 0, -1):
            for fact in reversed(view.encounter.step_at(number).facts):
                if not view.only or view.only in fact.names():
                    lines = self._lines_of(fact, width, height)
                    current = view.highlights and number == view.encounter.step
                    found += [inked(line, "changed") if current else line for line in reversed(lines)]
                    if action and fact is action.roll and len(found) <= height:
                        action = None
            if len(found) >= height + self.offset_rows:
                break
        self.offset_rows = max(0, min(self.offset_rows, len(found) - height))
        shown = found[self.offset_rows : self.offset_rows + height][::-1]
        if action is None:
            return shown
        self._is_cut = True
        brief = wrap(_in_order_of_weight([action.roll, *action.then]), width, 2)
        # Below it come the newest lines, from the first that does not go on from an earlier one.
        newest = list(dropwhile(lambda line: text_of(line).startswith("  "), shown[min(len(brief), 4, height - 1) :]))
        if not newest and height > 1 and (facts := view.last_facts()) and facts[-1] not in (action.roll, *action.then):
            newest = [fit(fact_lines(view, facts[-1], len(facts[-1].sentence()) * 2 + 9, roomy=False)[0], width)]
        kept = cut_to(brief, max(1, height - len(newest)), width)
        return [*(inked(fit(line, width), "selected") for line in kept), *newest][:height]


def read_in_full(controller: Controller) -> None:
    """From the turn before that of the last action."""
    encounter, action = controller.encounter, last_action(controller.encounter)
    earlier = range(action.step if action else encounter.step, 1, -1)
    turns = (number for number in earlier if begins_a_turn(encounter.step_at(number).facts))
    first = next(islice(turns, 1, None), max(1, earlier.start - 20))
    facts = [fact for number in range(first, encounter.step + 1) for fact in encounter.step_at(number).facts]
    reader = Reader(
        "What has just happened", lambda width: [line for fact in facts for line in fact_lines(controller, fact, width)]
    )
    reader.show_the_end()
    controller.show(reader)
