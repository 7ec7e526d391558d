"""Tuning: the fewest changes to a line-up after which the party wins as often as the GM wants."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.game import Game, Json
from rules.core.line_ups import MOST_CHANGED, standing_in
from rules.core.names import folded
from rules.core.roster import stem_and_number
from rules.core.state import Fight, Fighter
from rules.core.tactics import LineUpChange
from rules.core.words import Lookup
from tracker.forecast.estimates import Trial
from tracker.forecast.figures import Forecast
from tracker.forecast.search import NEAR, Search
from tracker.forecast.workers import Workers
from tracker.store.library import Library

_MOST_STAND_INS, _MOST_SHOWN = 10, 3


class Goal(NamedTuple):
    party_wins: float
    # Whether the GM allows published wound thresholds, hull thresholds and Life to change.
    changes_thresholds: bool = False


class Suggestion(NamedTuple):
    change: LineUpChange
    party_wins: float


@dataclass
class Tuning:
    target: float
    progress: float = 0
    suggestions: list[Suggestion] = field(default_factory=list)

    @property
    def is_reached(self) -> bool:
        return any(abs(each.party_wins - self.target) <= NEAR for each in self.suggestions)

    def verdict(self) -> str:
        wanted = f"within {100 * NEAR:.0f} points of {self.target:.0%}"
        if not self.is_reached:
            return f"No line-up that was tried comes {wanted}. The nearest:"
        return f"Line-ups {wanted}, the best first:"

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


def _stand_ins(library: Library, game: Game, enemy: Fighter) -> list[LineUpChange]:
    """Return others of the enemy's own book, kind and side. Those who share the most tags with them are taken."""
    entries = [entry for entry in library.entries() if entry.ruleset == game.key]
    names = folded(enemy.name), folded(stem_and_number(enemy.name)[0])
    own = next((entry for entry in entries if folded(entry.name) in names), None)
    if own is None:
        return []
    kind = game.stand_in_kind(enemy)
    others = [entry.combatant() for entry in entries if entry.source == own.source and entry is not own]
    others = [other for other in others if game.stand_in_kind(other) == kind]
    others.sort(key=lambda other: len(set(other.tags) ^ set(enemy.tags)))
    return [standing_in(enemy, other, own.source) for other in others[:_MOST_STAND_INS]]


class Tuner(NamedTuple):
    workers: Workers
    library: Library
    lookup: Lookup
    # The plays and the seed of a whole forecast.
    plays: int
    seed: int

    def tune(self, state: Fight, as_it_stands: Forecast, goal: Goal) -> Iterator[Tuning]:
        """Yield how far the search has got; and at last, with a progress of 1, what it found."""
        game, found = self.workers.game, Tuning(goal.party_wins)
        yield found
        search = Search(self.workers, state, self.lookup, goal.party_wins, self.plays, self.seed)
        search.consider(game.changes(state))
        enemies = [who for who in state.combatants.values() if who.takes_part and who.side != game.party]
        for enemy in enemies[:MOST_CHANGED]:
            search.consider(_stand_ins(self.library, game, enemy))
        if goal.changes_thresholds:
            search.consider(game.thresholds(state))
        for spent in search.run(Trial(round(as_it_stands.party_wins * as_it_stands.plays), as_it_stands.plays)):
            found.progress = min(0.95, spent)
            yield found
        # A figure from few plays may have been luck, so the nearest is played on until it stays the nearest.
        while not search.can_be_shown(nearest := search.nearest_first()[0]):
            search.play(nearest)
        others = [each for each in search.nearest_first()[1:] if search.can_be_shown(each) and search.off(each) <= NEAR]
        found.suggestions = [
            Suggestion(search.as_one_change(each), search.trials[each].share)
            for each in [nearest, *others][:_MOST_SHOWN]
        ]
        found.progress = 1
        yield found
