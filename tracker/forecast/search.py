"""The search for the fewest changes after which the party wins with a given chance.

Each change is first weighed by a rough sum of the enemy's strength. The search then plays whichever line-up is most
likely to be on target for its number of changes, corrects its estimates by the result, and picks again.
"""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from math import log, sqrt

from rules.core.refusal import Refusal
from rules.core.state import Fight
from rules.core.tactics import LineUpChange, Strength
from rules.core.words import Lookup
from tracker.forecast.estimates import LEVEL, STRENGTH, Estimates, Features, Trial, log_odds
from tracker.forecast.forecasts import changed
from tracker.forecast.plays import Cancelled
from tracker.forecast.workers import Job, Workers

# A line-up is some of the search's changes, by their numbers.
LineUp = frozenset[int]
AS_IT_STANDS: LineUp = frozenset()

# A line-up is on target if its chance is no further from it than this. The search itself aims nearer.
NEAR, NEAR_ENOUGH = 0.05, 0.025
MOST_LINES = 5
# A line-up is played in stages, up to these shares of a forecast's plays, for as long as it may be on target.
_STAGES = (0.015, 0.04, 0.1, 0.25, 0.4, 0.6)
# Its figure may be shown once it has had this share.
_SHARE_TO_BE_SHOWN = 0.25
_FEWEST_PLAYS = 20
# The whole search takes at most so many times a forecast's plays, and tries so many line-ups.
_MOST_FORECASTS, _MOST_LINE_UPS = 3, 40
# A line-up with one line more is tried first only if it is about twice as likely to be on target.
_PRICE_OF_A_LINE, _PRICE_OF_SIZE = 0.6, 0.06
# How wrong the sum of strength may be about a change: for the enemy whom it concerns, and for that change alone.
_ERROR_FOR_AN_ENEMY, _ERROR_FOR_A_CHANGE, _LEAST_ERROR = 1.5, 1.0, 0.15


class Search:
    def __init__(self, workers: Workers, state: Fight, lookup: Lookup, target: float, plays: int, seed: int) -> None:
        self.workers, self.game, self.state, self.lookup = workers, workers.game, state, lookup
        self.target, self.plays, self.seed = target, plays, seed
        self.trials: dict[LineUp, Trial] = {}
        self._changes: list[LineUpChange] = []
        self._strength = self._strength_of(state)
        # What each change adds to that strength.
        self._gains: list[Strength] = []
        self._refused: set[LineUp] = set()

    def _strength_of(self, state: Fight) -> Strength:
        return self.game.tactics(state, lasting=True).strength(state)

    def _after(self, change: LineUpChange) -> Fight:
        if self.workers.cancelled():
            raise Cancelled
        state = changed(self.game, self.state, change.lines, self.lookup)
        if not any(who.fighting for who in state.combatants.values() if who.side != self.game.party):
            raise Refusal("No enemy would be there at the start.")
        return state

    def consider(self, changes: Iterable[LineUpChange]) -> None:
        """Weigh each change that the rules allow. Those of a line-up are played in this order."""
        for change in changes:
            with suppress(Refusal):
                harm, rounds = self._strength_of(self._after(change))
                self._changes.append(change)
                self._gains.append(Strength(harm - self._strength.harm, rounds - self._strength.rounds))

    def as_one_change(self, line_up: LineUp) -> LineUpChange:
        changes = [self._changes[number] for number in sorted(line_up)]
        return LineUpChange(
            "; ".join(change.label for change in changes) or "no change",
            tuple(line for change in changes for line in change.lines),
            sum(change.size for change in changes),
            frozenset().union(*(change.concerns for change in changes)),
        )

    def _growth(self, line_up: Iterable[int]) -> float:
        """Return the logarithm of how many times as strong the changes make the enemy."""
        gains = [self._gains[number] for number in line_up]
        harm = 1 + sum(gain.harm for gain in gains) / (self._strength.harm or 1)
        rounds = 1 + sum(gain.rounds for gain in gains) / (self._strength.rounds or 1)
        return log(max(0.01, harm) * max(0.01, rounds))

    def _features(self, line_up: LineUp) -> Features:
        features: dict[Hashable, float] = {LEVEL: 1, STRENGTH: self._growth(line_up)}
        for number in line_up:
            growth = self._growth([number])
            features[self._changes[number].concerns] = _ERROR_FOR_AN_ENEMY * growth
            features[number] = _LEAST_ERROR + _ERROR_FOR_A_CHANGE * abs(growth)
        return features

    def _neighbours(self, line_up: LineUp) -> Iterator[LineUp]:
        """Yield those with one change fewer, and with one more. That one replaces any other to the same enemy."""
        yield from (line_up - {number} for number in line_up)
        for number, change in enumerate(self._changes):
            kept = [each for each in line_up if self._changes[each].concerns.isdisjoint(change.concerns)]
            if not kept or sum(len(self._changes[each].lines) for each in (*kept, number)) <= MOST_LINES:
                yield frozenset((*kept, number))

    def _price(self, line_up: LineUp, estimates: Estimates) -> float:
        """It is lowest for a line-up that is likely to be on target, and that changes little."""
        mean, variance = estimates.of(self._features(line_up))
        variance += (NEAR_ENOUGH / (self.target * (1 - self.target))) ** 2
        changes = [self._changes[number] for number in line_up]
        effort = sum(_PRICE_OF_A_LINE * min(2, len(each.lines)) + _PRICE_OF_SIZE * each.size for each in changes)
        return (mean - log_odds(self.target)) ** 2 / (2 * variance) + log(variance) / 2 + effort

    def _most_promising(self) -> LineUp | None:
        """Go downhill in price, from the fight as it stands and from the nearest line-up so far."""
        estimates = Estimates((self._features(line_up), trial) for line_up, trial in self.trials.items())
        prices: dict[LineUp, float] = {}
        for line_up in {AS_IT_STANDS, self.nearest_first()[0]}:
            prices[line_up] = self._price(line_up, estimates)
            for _ in range(2 * MOST_LINES):
                neighbours = [line_up, *self._neighbours(line_up)]
                prices |= {each: self._price(each, estimates) for each in neighbours if each not in prices}
                best = min(neighbours, key=prices.__getitem__)
                if best == line_up:
                    break
                line_up = best
        untried = [each for each in prices if each not in self.trials and each not in self._refused]
        return min(untried, key=prices.__getitem__, default=None)

    def off(self, line_up: LineUp) -> float:
        return abs(self.trials[line_up].share - self.target)

    def _error(self, line_up: LineUp) -> float:
        trial = self.trials[line_up]
        return sqrt(trial.chance * (1 - trial.chance) / trial.plays)

    def nearest_first(self) -> list[LineUp]:
        return sorted(self.trials, key=lambda each: self.off(each) + self._error(each))

    def can_be_shown(self, line_up: LineUp) -> bool:
        return self.trials[line_up].plays >= int(self.plays * _SHARE_TO_BE_SHOWN)

    def is_on_target(self, line_up: LineUp) -> bool:
        """Whether it is near, with room for the error of its figure."""
        return self.can_be_shown(line_up) and self.off(line_up) + 1.8 * self._error(line_up) <= NEAR

    def play(self, line_up: LineUp, share: float = _SHARE_TO_BE_SHOWN) -> None:
        """Play it until it has had that share of a forecast's plays."""
        change, (wins, plays) = self.as_one_change(line_up), self.trials.get(line_up, Trial())
        wanted = max(_FEWEST_PLAYS, plays, int(self.plays * share))
        job = Job("", self._after(change), f"{self.seed} {change.label}", range(plays, wanted))
        wins += sum(counts["result", "wins"] for _, counts in self.workers.play([job]))
        self.trials[line_up] = Trial(wins, wanted)

    def _try(self, line_up: LineUp) -> None:
        for share in _STAGES:
            self.play(line_up, share)
            if self.is_on_target(line_up) or self.off(line_up) > NEAR_ENOUGH + self._error(line_up):
                return

    def run(self, as_it_stands: Trial) -> Iterator[float]:
        """Try line-ups until one is on target, and yield after each how much of the most effort has been spent."""
        self.trials[AS_IT_STANDS], spent = as_it_stands, 0.0
        line_up: LineUp | None = AS_IT_STANDS
        while line_up is not None and spent < 1:
            try:
                self._try(line_up)
            except Refusal:
                self._refused.add(line_up)
            else:
                if self.is_on_target(line_up):
                    return
            plays = sum(trial.plays for trial in self.trials.values()) - as_it_stands.plays
            tried = len(self.trials) + len(self._refused)
            spent = max(plays / (_MOST_FORECASTS * self.plays), tried / _MOST_LINE_UPS)
            yield spent
            line_up = self._most_promising()
