"""The dice log: a block for each action, in order. Only the turns that are in view are ever read."""

from collections.abc import Hashable, Sequence
from enum import IntEnum
from itertools import islice

from rules.core.facts import Fact, Harmed, Rolled
from tracker.ui.controller import Controller, View
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Line, Span, inked, joined, key_hint, text_of, width_of, with_scrollbar, wrap
from tracker.ui.kit.pane import Pane
from tracker.ui.kit.reader import Reader
from tracker.views.log_blocks import Block, result_of, since_the_last_action, turns_backward, words_of
from tracker.views.short_names import with_short_names

_INKS = {
    "turn": "muted",
    "critical": "bad",
    "fall": "bold bad",
    "death": "bold bad",
    "note": "italic effect",
    "warning": "warn",
    "forced": "warn",
    "amendment": "effect",
}
_TURNS_TO_READ = 3
_WIDE = 48
# A longer text, such as that of a talent, is left for the page that reads the log in full.
_LONGEST_ASIDE = 60


class Detail(IntEnum):
    """How much a block says. Each level has all that the ones below it have."""

    CHANGES = 0
    SUMS = 1
    DICE = 2
    SOURCES = 3
    TEXTS = 4


def as_on_the_cards(view: View, text: str, width: int) -> str:
    """A narrow log calls everyone what a narrow card does."""
    return with_short_names(text, tuple(view.state.combatants), 12) if width < _WIDE else text


def _in_parts(first: Line, second: Line, width: int, indent: int) -> list[Line]:
    """Put both on one line if they fit, and otherwise begin the second on a line of its own."""
    if not second or width_of(first) + width_of(second) < width:
        return wrap([*first, Span(" "), *second] if second else first, width, indent)
    return wrap(first, width, indent) + wrap([Span(" " * indent), *second], width, indent)


def _sources(view: View, roll: Rolled, sources: str) -> Line:
    """Each part begins with the letters of its dice, which are drawn as the pool is."""
    parts = []
    for part in sources.split(" · "):
        first, _, rest = part.partition(" ")
        is_dice = rest and first.isalpha() and set(first) <= set(roll.pool)
        parts.append(
            [*game_ui_of(view.game).dice(first), Span(f" {rest}", "muted")] if is_dice else [Span(part, "muted")]
        )
    return joined(parts, " · ")


def _roll_lines(view: View, roll: Rolled, width: int, detail: Detail) -> list[Line]:
    head, dice = (
        [Span(as_on_the_cards(view, roll.what(), width), "bold")],
        game_ui_of(view.game).dice(roll.pool) if roll.pool else [],
    )
    has_room = detail >= Detail.DICE or width_of(head) + width_of(dice) < width
    lines = _in_parts(head, dice if has_room else [], width, 2)
    if detail >= Detail.SOURCES and (sources := roll.detail()):
        lines += wrap([Span("  "), *_sources(view, roll, sources)], width, 2)
    secret = [Span(" (secret)", "muted")] if roll.audience == "gm" else []
    return lines + wrap([Span("  "), Span(result_of(roll), "good" if roll.margin() > 0 else ""), *secret], width, 4)


def _fact_lines(view: View, block: Block, fact: Fact, width: int, detail: Detail) -> list[Line]:
    words, indent = as_on_the_cards(view, words_of(view.encounter, block, fact), width), 2 if block.roll else 0
    if fact.tone() == "round":
        return [[Span(f"── {words} ", "key"), Span("─" * (width - len(words) - 4), "faint")]]
    aside = "" if isinstance(fact, Rolled) and detail < Detail.SOURCES else fact.detail()
    is_shown = not aside.isdecimal() and detail >= (Detail.SUMS if len(aside) <= _LONGEST_ASIDE else Detail.TEXTS)
    ink = "foe" if isinstance(fact, Harmed) and fact.amount > 0 and fact.how != "paid" else _INKS.get(fact.tone(), "")
    second = [Span(aside, "muted")] if aside and is_shown else []
    if second and width_of(second) + len(words) + indent + 3 <= width:
        second.insert(0, Span("· ", "muted"))
    return _in_parts([Span(" " * indent), Span(words, ink)], second, width, indent + 2)


def block_lines(view: View, block: Block, width: int, detail: Detail) -> list[Line]:
    lines = _roll_lines(view, block.roll, width, detail) if block.roll else []
    for fact in block.facts:
        lines += _fact_lines(view, block, fact, width, detail)
    return lines


def _only_names_who_acts(block: Block, following: Block) -> bool:
    if block.roll or block.facts[0].tone() != "turn":
        return False
    first = following.roll or following.facts[0]
    return first.names()[:1] == block.facts[0].names() and first.tone() != "turn"


def lines_of(view: View, blocks: Sequence[Block], width: int, detail: Detail) -> list[Line]:
    """Where room is short, "Kit's turn" is left out if the next line begins with Kit."""
    lines: list[Line] = []
    for at, block in enumerate(blocks):
        if view.only and view.only not in block.names():
            continue
        if detail < Detail.SOURCES and at + 1 < len(blocks) and _only_names_who_acts(block, blocks[at + 1]):
            continue
        drawn = block_lines(view, block, width, detail)
        is_the_step = view.highlights and block.last_step == view.encounter.step
        lines += [inked(line, "changed") for line in drawn] if is_the_step else drawn
    return lines


class LogPane(Pane):
    """It says less about each action, so that the last one is in view from its first line."""

    title = "Dice log"

    def __init__(self, view: View) -> None:
        super().__init__()
        self.view = view
        self._moment: Hashable = None
        self._latest: list[Block] = []
        self._sizes: dict[tuple[int, Detail], int] = {}
        self._leaves_out = False

    def stamp(self) -> Hashable:
        return self.view.moment

    def remark(self) -> Line:
        if self.view.only:
            return [Span(f"only {self.view.only}")]
        key = self.view.key_for("read")
        return key_hint(key, "read it all") if key and self._leaves_out else []

    def scroll_by(self, rows: int) -> None:
        """It is counted from the newest line."""
        super().scroll_by(-rows)

    def _size_of_the_latest(self, width: int, detail: Detail) -> int:
        if self._moment != self.view.moment:
            self._moment, self.offset_rows, self._sizes = self.view.moment, 0, {}
            self._latest = since_the_last_action(self.view.encounter) if self.view.state.round else []
        if (width, detail) not in self._sizes:
            self._sizes[width, detail] = len(lines_of(self.view, self._latest, width, detail))
        return self._sizes[width, detail]

    def rows_needed(self, width: int) -> int:
        """Return the lines that the last action takes, with all that has followed it."""
        return self._size_of_the_latest(width, Detail.CHANGES)

    def lines(self, width: int, height: int) -> list[Line]:
        usual = Detail.SOURCES if height > 15 and width > 38 else Detail.DICE if height > 12 else Detail.SUMS
        levels = (Detail(level) for level in range(usual, -1, -1))
        detail = next((each for each in levels if self._size_of_the_latest(width, each) <= height), Detail.CHANGES)
        found: list[Line] = []
        first_step, room = 1, width - bool(self.offset_rows)
        for blocks in turns_backward(self.view.encounter):
            found = lines_of(self.view, blocks, room, detail) + found
            first_step = blocks[0].first_step if blocks else first_step
            if len(found) > height + self.offset_rows:
                break
        has_a_text = any(len(fact.detail()) > _LONGEST_ASIDE for block in self._latest for fact in block.facts)
        self._leaves_out = has_a_text or detail < usual or self._size_of_the_latest(width, detail) > height
        self.offset_rows = max(0, min(self.offset_rows, len(found) - height))
        end = len(found) - self.offset_rows
        shown = found[max(0, end - height) : end]
        if self.offset_rows:
            # The steps that have not been read are taken to be as long as those that have.
            total = len(found) * self.view.encounter.step // (self.view.encounter.step - first_step + 1)
            return with_scrollbar(shown, width, total - self.offset_rows - height, total)
        # The tail of an older block is dimmed, since its first line is out of view.
        starts = (y for y, line in enumerate(shown) if not text_of(line).startswith(" "))
        tail = next(starts, 0) if self._size_of_the_latest(width, detail) <= height else 0
        return [*([Span(text_of(line), "faint")] for line in shown[:tail]), *shown[tail:]]


def _recent_lines(controller: Controller, width: int) -> list[Line]:
    turns = list(islice(turns_backward(controller.encounter), _TURNS_TO_READ))
    return [line for blocks in reversed(turns) for line in lines_of(controller, blocks, width, Detail.TEXTS)]


def read_in_full(controller: Controller) -> None:
    reader = Reader("What has just happened", lambda width: _recent_lines(controller, width))
    reader.show_the_end()
    controller.show(reader)


def copy_recent_turns(controller: Controller) -> None:
    controller.screen.copy("\n".join(text_of(line).rstrip() for line in _recent_lines(controller, 100)))
