"""The combatants. Everyone gets a row, and a card where there is room for cards."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len

from rules.core.state import Fighter
from rules.core.stock import Stock
from tracker.ui.controller import View
from tracker.ui.game_ui import Card, game_ui_of
from tracker.ui.kit.lines import (
    Line,
    Span,
    clickable,
    first_that_fits,
    fit,
    flow,
    inked,
    joined,
    key_hint,
    paragraph,
    width_of,
    wrap,
)
from tracker.ui.kit.pane import Pane
from tracker.views.log_blocks import since_the_last_action
from tracker.views.short_names import short_names

# With fewer spare lines than this, the selected combatant gets their card's details and not their stat block.
_LINES_FOR_A_SHEET = 8
_HEALTH = {"unhurt": "good", "hurt": "warn", "badly hurt": "bad", "down": "muted"}


class _Entry(NamedTuple):
    who: Fighter
    # Their number, the sign beside it, and their name.
    margin: Line
    name: Line
    card: Card


def _with_states(head: Line, states: Sequence[Line], width: int, indent: int) -> list[Line]:
    """States that do not fit beside the figures go on below them, each in whole words."""
    lines = [head]
    for at, state in enumerate(states):
        part = [*state, Span(",", "muted")] if at < len(states) - 1 else state
        if width_of(lines[-1]) + 1 + width_of(part) <= width:
            lines[-1] = [*lines[-1], Span(" "), *part]
        else:
            lines += wrap([Span(" " * indent), *part], width, indent)
    return lines


class _Table:
    """Some combatants' rows at one width, in the forms that take ever fewer lines."""

    def __init__(self, view: View, everyone: Sequence[Fighter], width: int) -> None:
        self.view, self.width, game_ui = view, width, game_ui_of(view.game)
        numbers = {name: number for number, name in enumerate(view.state.combatants, 1)}
        self._digits = 0 if view.for_players else len(str(len(numbers)))
        names = short_names(tuple(numbers), max(12, width // 4))
        self.entries = [self._entry(who, numbers[who.name], names[who.name]) for who in everyone]
        self.indent = self._digits + 2
        self._name_width = max(10, *(width_of(each.name) for each in self.entries))
        titles = game_ui.headings(view, width)
        self._sizes = [
            max(cell_len(title), *(width_of(each.card.figures[at]) for each in self.entries))
            for at, title in enumerate(titles)
        ]
        padded = " ".join(title.rjust(size) for title, size in zip(titles, self._sizes, strict=True))
        self.headings = (
            self._digits + 1 + self._name_width + len(padded) - len(padded.lstrip()),
            [Span(f" {padded.lstrip()} ")],
        )

    def _entry(self, who: Fighter, number: int, name: str) -> _Entry:
        view, state = self.view, self.view.state
        is_selected = who.name == view.selected and not view.for_players
        ink = "key reverse" if is_selected else "key" if who.name in view.marked else "muted"
        if who.name in (state.active, *view.marked):
            sign = Span("▶" if who.name == state.active else "+", "key")
        else:
            sign = Span("✓" if state.running and who.fighting and who.name in state.acted else " ", "faint")
        card = game_ui_of(view.game).card(view, who, self.width)
        name_ink = view.name(who.name).ink if who.fighting else "muted"
        tag = Span(name, f"{name_ink} bold" if who.name == state.active else name_ink)
        return _Entry(
            who, [Span(f"{number:{self._digits}}" if self._digits else "", ink), sign], [*card.token, tag], card
        )

    def _dressed(self, entry: _Entry, lines: list[Line], width: int = 0) -> list[Line]:
        view, name = self.view, entry.who.name
        is_chosen = not view.for_players and name in (view.selected, *view.marked)
        ink = "changed" if view.changed(name) else "selected" if is_chosen else ""
        rows = (fit(line, width or self.width) for line in lines)
        return [clickable(inked(row, ink) if ink else row, partial(view.point, name)) for row in rows]

    def _aligned(self, entry: _Entry) -> list[Line]:
        head = [*entry.margin, *fit(entry.name, self._name_width)]
        for figure, size in zip(entry.card.figures, self._sizes, strict=True):
            head += [Span(" " * (1 + size - width_of(figure))), *figure]
        if width_of(head) > self.width:
            return self._squeezed(entry)
        # A column that is empty at the end of a row is room for its states.
        while not head[-1].text.strip() and width_of(head) + 1 + width_of(joined(entry.card.states)) > self.width:
            head.pop()
        return _with_states(head, entry.card.states, self.width, self.indent)

    def _squeezed(self, entry: _Entry) -> list[Line]:
        head = [*entry.margin, *entry.name, Span(" "), *entry.card.brief]
        return _with_states(head, entry.card.states, self.width, self.indent)

    def _two_to_a_line(self, rows: list[list[Line]], height: int) -> list[Line]:
        """Neighbors who fit share a line, the fallen first, until there is room for all."""
        short = [self._squeezed(each) for each in self.entries]
        sizes = [width_of(lines[0]) if len(lines) == 1 else self.width for lines in short]
        shared: set[int] = set()
        extra = sum(map(len, rows)) - height
        pairs = reversed(range(len(rows) - 1))
        for at in sorted(pairs, key=lambda at: self.entries[at].who.fighting + self.entries[at + 1].who.fighting):
            if extra > 0 and sizes[at] + 1 + sizes[at + 1] <= self.width and not {at - 1, at, at + 1} & shared:
                shared.add(at)
                extra -= len(rows[at]) + len(rows[at + 1]) - 1
        lines: list[Line] = []
        for at, entry in enumerate(self.entries):
            if at in shared:
                left = max(sizes[at] + 1, min(self.width // 2, self.width - sizes[at + 1]))
                right = self._dressed(self.entries[at + 1], short[at + 1], self.width - left)[0]
                lines.append(self._dressed(entry, short[at], left)[0] + right)
            elif at - 1 not in shared:
                lines += self._dressed(entry, rows[at])
        return lines

    def rows(self, height: int) -> list[Line]:
        """Return the clearest form that fits, or else the densest."""
        rows = [self._aligned(each) for each in self.entries]
        for at in reversed(range(len(rows))):
            if sum(map(len, rows)) > height and len(rows[at]) > 1:
                rows[at] = min(rows[at], self._squeezed(self.entries[at]), key=len)
        if sum(map(len, rows)) > height:
            return self._two_to_a_line(rows, height)
        return [line for entry, lines in zip(self.entries, rows, strict=True) for line in self._dressed(entry, lines)]

    def details(self, details: list[Line], most: int) -> list[Line]:
        """A detail is shown whole or not at all."""
        room, count = self.width - self.indent, len(details)
        for shown in range(count, -1, -1):
            more = [[Span(f"and {count - shown} more", "muted")]] if 0 < shown < count else []
            lines = [part for line in flow([*details[:shown], *more], room, " · ") for part in wrap(line, room, 2)]
            if len(lines) <= most:
                return [[Span(" " * self.indent), *line] for line in lines]
        return []

    def cards(self, height: int) -> list[Line] | None:
        """Return a card for everyone, each with as many lines as there is room for. None if there is none."""
        heads = [self._aligned(each) for each in self.entries]
        spare = height - sum(map(len, heads))
        if 2 * spare < sum(each.who.fighting for each in self.entries):
            return None
        details = [each.card.details() for each in self.entries]
        for most in range(min(6, max(1, spare)), 0, -1):
            cards = [head + self.details(each, most) for head, each in zip(heads, details, strict=True)]
            if sum(map(len, cards)) <= height:
                break
        else:
            return None
        gap: list[Line] = [[]] if sum(map(len, cards)) + len(cards) - 1 <= height else []
        lines = [
            line for each, card in zip(self.entries, cards, strict=True) for line in gap + self._dressed(each, card)
        ]
        return lines[len(gap) :]


class CardsPane(Pane):
    title = "Combatants"

    def __init__(self, view: View) -> None:
        super().__init__()
        self.view = view
        self._headings: tuple[int, Line] = 0, []
        # The tables of one moment, by their width. A layout asks for more than one width.
        self._made: tuple[Hashable, dict[int, _Table]] = None, {}

    def stamp(self) -> Hashable:
        view = self.view
        return view.moment, view.selected, view.marked, view.edit_link(view.selected, "") is None

    def headings(self) -> tuple[int, Line]:
        return self._headings

    def scroll_by(self, rows: int) -> None:
        """Whoever is selected is always in sight, so the wheel moves the selection."""
        self.view.select_by(1 if rows > 0 else -1)

    def _everyone(self, width: int) -> _Table:
        if self._made[0] != (stamp := self.stamp()):
            self._made = stamp, {}
        tables = self._made[1]
        if width not in tables:
            tables[width] = _Table(self.view, list(self.view.state.combatants.values()), width)
        return tables[width]

    def rows_needed(self, width: int, most: int) -> int:
        """Return the lines of the clearest table that has no more than `most`. If there is none, it is more."""
        count = len(self.view.state.combatants)
        return len(self._everyone(width).rows(most)) if 0 < count <= 2 * most else max(2, count)

    def _by_urgency(self) -> Iterator[str]:
        """Whoever acts, is selected or has just been named; then those who fight on, and last the fallen."""
        view, state = self.view, self.view.state
        yield from (state.active or "", view.selected, *view.marked)
        for block in reversed(since_the_last_action(view.encounter)):
            yield from sorted(block.names())
        yield from (who.name for who in state.combatants.values() if who.present and who.side == view.game.party)
        names = list(state.combatants)
        after = names[names.index(view.selected) :] + names[: names.index(view.selected)][::-1]
        yield from sorted(after, key=lambda name: not state.combatants[name].fighting)

    def _some(self, width: int, height: int) -> list[Line]:
        everyone = self.view.state.combatants
        names = [name for name in dict.fromkeys(self._by_urgency()) if name in everyone]
        table = _Table(self.view, [everyone[name] for name in names[: 2 * height]], width)
        order, entries = {name: at for at, name in enumerate(everyone)}, table.entries
        fighting = sum(everyone[name].fighting for name in names)
        # Two share a line only if that keeps everyone who still fights in sight.
        for count in range(len(entries) if fighting < 2 * height else height, 0, -1):
            table.entries = sorted(entries[:count], key=lambda each: order[each.who.name])
            if len(lines := table.rows(height - 1)) < height:
                break
        self._headings, left = table.headings, [everyone[name] for name in names[len(table.entries) :]]
        standing = sum(who.fighting or who.waiting for who in left)
        said = [
            f"{standing} more" if standing else "",
            f"{len(left) - standing} fallen" if len(left) > standing else "",
        ]
        note = [Span(f"   and {', and '.join(filter(None, said))}  ", "muted")]
        with_keys = note if self.view.for_players else [*note, *key_hint("↑↓", "select")]
        return [*lines, first_that_fits([with_keys, note], width)]

    def lines(self, width: int, height: int) -> list[Line]:
        view, self._headings = self.view, (0, [])
        if not view.state.combatants:
            return paragraph("Nobody is here yet." + view.tip("add", "add someone"), width, "muted")
        if self.rows_needed(width, height) > height:
            return self._some(width, height)
        table = self._everyone(width)
        self._headings, cards = table.headings, table.cards(height)
        lines = cards or table.rows(height)
        selected, spare = view.state.combatants[view.selected], height - len(lines) - 1
        if view.for_players or spare < 2 or (cards and spare < _LINES_FOR_A_SHEET):
            return lines
        if spare >= _LINES_FOR_A_SHEET:
            below = game_ui_of(view.game).stat_block(view.state, selected, width)
        else:
            card = next(each.card for each in table.entries if each.who is selected)
            below = table.details(card.details(), spare)
        rule = [
            Span("─ ", "faint"),
            view.name(selected.name),
            Span(" " + "─" * (width - cell_len(selected.name) - 3), "faint"),
        ]
        return [*lines, rule, *below[spare >= _LINES_FOR_A_SHEET :]] if below else lines


def health_tag(who: Fighter) -> Line:
    return [Span(who.veiled, f"bold {_HEALTH.get(who.veiled, '')}")]


def standing_tags(who: Fighter) -> list[Line]:
    tags = []
    if who.state != "up" and not who.veiled:
        tags.append([Span(who.state, "bold bad")])
    if who.alias:
        tags.append([Span(f"known as {who.alias}", "warn")])
    if who.hidden:
        tags.append([Span("waiting" if who.waiting else "hidden", "warn")])
    return tags


def stock_tags(stock: Stock) -> list[Line]:
    return [[Span(f"{name} ×{count}", "muted" if count else "warn")] for name, count in stock.items()]
