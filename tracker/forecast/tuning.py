"""Line-ups that the party beats as often as the GM wants. Each figure is from seeds that no trial has used."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from rules.core.game import Json
from rules.core.refusal import Refusal
from rules.core.state import Fight, Fighter
from rules.core.tactics import LineUpChange
from rules.core.words import Lookup
from tracker.forecast.search import NEAR, NEAR_ENOUGH, NO_CHANGE, Search
from tracker.forecast.workers import Workers

# Of a large library, only so many entries are tried as stand-ins.
MOST_ENTRIES = 60
_USUAL_TRIALS, _MOST_SHOWN = 6, 3


class Suggestion(NamedTuple):
    change: LineUpChange
    party_wins: float


@dataclass
class Tuning:
    target: float
    progress: float = 0
    suggestions: list[Suggestion] = field(default_factory=list)
    # How many entries the library has, if not all were tried.
    entries: int = 0

    @property
    def is_reached(self) -> bool:
        return any(abs(each.party_wins - self.target) <= NEAR for each in self.suggestions)

    def verdict(self) -> str:
        wanted = f"within {100 * NEAR:.0f} points of {self.target:.0%}"
        if not self.is_reached:
            said = f"No line-up that was tried comes {wanted}. The nearest:"
        else:
            said = f"Line-ups {wanted}, the nearest first:"
        return f"Of the library's {self.entries:,} entries, {MOST_ENTRIES} were tried. {said}" if self.entries else said

    def report(self) -> Json:
        found = [
            {"lines": list(change.lines), "party_wins": wins, "change": change.label}
            for change, wins in self.suggestions
        ]
        return {"target": self.target, "target_reached": self.is_reached, "suggestions": found}

    def lines(self) -> list[str]:
        shown = [
            f"{wins:5.0%}  {c.label}" + "".join(f"\n       {line}" for line in c.lines) for c, wins in self.suggestions
        ]
        return [self.verdict(), *shown]


def _stand_ins(lookup: Lookup) -> tuple[list[Fighter], int]:
    """Entries from all over the library, and how many it has if that is more."""
    names = list(dict.fromkeys(lookup.names()))
    found: list[Fighter] = []
    for name in names[:: -(-len(names) // MOST_ENTRIES) or 1]:
        with suppress(Refusal):
            found.append(lookup.entry(name, ""))
    return found, len(names) if len(names) > MOST_ENTRIES else 0


def tune(
    workers: Workers, state: Fight, lookup: Lookup, as_it_stands: float, target: float, plays: int, seed: int
) -> Iterator[Tuning]:
    """How far the search has got; and at last, with a progress of 1, what it found."""
    entries, in_the_library = _stand_ins(lookup)
    found, search = Tuning(target, entries=in_the_library), Search(workers, state, lookup, target, plays, seed)
    yield found
    confirmed = {NO_CHANGE.lines: Suggestion(NO_CHANGE, as_it_stands)}
    figures: dict[tuple[str, ...], list[float]] = {}
    tries = search.ever_nearer(as_it_stands, entries) if abs(as_it_stands - target) > NEAR_ENOUGH else iter(())
    for number, (change, trial) in enumerate(tries, 1):
        found.progress = min(0.95, number / _USUAL_TRIALS)
        yield found
        if trial.is_a_confirmation:
            figures.setdefault(change.lines, []).append(trial.wins)
            confirmed[change.lines] = Suggestion(change, fmean(figures[change.lines]))
            # If the search comes back to a line-up, it has none that is nearer.
            if abs(confirmed[change.lines].party_wins - target) <= NEAR_ENOUGH or len(figures[change.lines]) > 2:
                break
    nearest = sorted(confirmed.values(), key=lambda each: abs(each.party_wins - target))
    others = [each for each in nearest[1:] if abs(each.party_wins - target) <= NEAR]
    found.suggestions = [nearest[0], *others][:_MOST_SHOWN]
    found.progress = 1
    yield found
