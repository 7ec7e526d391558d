"""Where everyone stands: one line under the initiative, or the whole picture when it is shown by itself."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import groupby

from rules.core.names import listed
from rules.genesys.model.picture import Picture, changes_of_range, picture
from rules.genesys.model.state import Combatant, State
from tracker.ui.controller import View
from tracker.ui.kit.lines import Line, Span, clickable, first_that_fits, joined, wrap
from tracker.ui.kit.pane import Pane
from tracker.views.short_names import short_names

_SHORTEST_RUN = 4


def consequences_of_a_move(before: State, after: State, who: str) -> list[str]:
    """Say whom it brings nearer, and whom it leaves."""
    if who not in before.combatants or who not in after.combatants:
        return []
    changes = [words.format(listed(names, "and", 5)) for words, names in changes_of_range(before, after, who).items()]
    return [f"{who} {', and '.join(changes)}"] if changes else []


class PositionsPane(Pane):
    title = "Ranges"

    def __init__(self, view: View[State, Combatant]) -> None:
        super().__init__()
        self.view = view

    def stamp(self) -> Hashable:
        return self.view.moment, id(self.view.foreseen), not self.view.state.active and self.view.selected

    def _one(self, name: str, label: str) -> Line:
        is_up = self.view.state.combatants[name].fighting if name in self.view.state.combatants else True
        ink = (self.view.name(name).ink if is_up else "muted") + (" bold" if name == self.view.state.active else "")
        return clickable([Span(label, ink)], partial(self.view.point, name))

    def _several(self, names: Sequence[str], labels: dict[str, str]) -> Line:
        """A run of numbers is given by its first and its last."""
        if not all(labels[name].isdecimal() for name in names):
            return joined((self._one(name, labels[name]) for name in names), ", ")
        parts: list[Line] = []
        for _, pairs in groupby(enumerate(names), lambda pair: int(labels[pair[1]]) - pair[0]):
            run = [self._one(name, labels[name]) for _, name in pairs]
            parts += [[*run[0], Span("–", "muted"), *run[-1]]] if len(run) >= _SHORTEST_RUN else run
        return joined(parts, " ")

    def _group(self, parts: Sequence[Sequence[str]], labels: dict[str, str], says_engaged: bool) -> Line:
        close = Span(" engaged]" if says_engaged else "]", "warn")
        melees = [[Span("[", "warn"), *self._several(part, labels), close] for part in parts if len(part) > 1]
        others = [part[0] for part in parts if len(part) == 1]
        return joined([*melees, self._several(others, labels)], " ")

    def _drawn_as(self, shown: Picture, labels: dict[str, str], says_engaged: bool, dash: str) -> Line:
        line: Line = []
        for band, parts in shown.groups:
            if band and shown.seen_from:
                line += [Span(" · " if len(dash) > 1 else " ", "faint"), Span(f"{band} ", "muted")]
            elif band:
                line += [Span(f" {dash}", "faint"), Span(band, "muted"), Span(f"{dash[::-1]} ", "faint")]
            line += self._group(parts, labels, says_engaged)
        if len(shown.groups) == 1 and len(shown.groups[0].parts) > 1:
            line.append(Span(" · all within short range", "muted"))
        return line

    def _ways(self, shown: Picture, state: State, is_foreseen: bool) -> Iterator[Line]:
        """Yield the line with names, and then ever shorter ones with the cards' numbers."""
        names = short_names(tuple(state.combatants), 12)
        numbers = names if self.view.for_players else {name: str(at) for at, name in enumerate(state.combatants, 1)}
        for labels, says_engaged, dash in (
            (names, True, "── "),
            (names, True, "─"),
            (numbers, True, "── "),
            (numbers, True, "─"),
            (numbers, False, "─"),
        ):
            title = f"From {labels[shown.seen_from]}" if shown.seen_from else "Ranges"
            title = "After it" if is_foreseen else title
            drawn = self._drawn_as(shown, labels, says_engaged, dash)
            yield [Span(f" {title:10} ", "bold warn" if is_foreseen else "bold"), *drawn]
        yield [Span(f" {title} ", "bold"), *drawn]
        yield drawn

    def lines(self, width: int, height: int) -> list[Line]:
        view = self.view
        viewer = "" if view.state.active or view.for_players else view.selected
        now = picture(view.state, viewer)
        state = view.foreseen or view.state
        shown = picture(state, viewer or view.state.active or "") if view.foreseen else now
        if not shown.groups:
            return []
        if height > 1:
            return wrap(next(self._ways(shown, state, shown != now)), width, 12)
        if shown.seen_from or len(shown.groups) < 5:
            return [first_that_fits(self._ways(shown, state, shown != now), width)]
        from_one = picture(state, viewer, along_a_line=False)
        return [
            first_that_fits((way for each in (shown, from_one) for way in self._ways(each, state, shown != now)), width)
        ]
