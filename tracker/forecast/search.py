"""The search for a line-up that the party beats with a given chance.

It halves a ladder of ever more or ever fewer enemies, and then makes those of the nearest rung a little tougher or
weaker. Where that does not get there, it begins again from the next nearest line-up.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import log
from statistics import fmean
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.core.state import Fight, Fighter
from rules.core.tactics import LineUpChange
from rules.core.words import Lookup
from tracker.forecast.forecasts import changed
from tracker.forecast.plays import Cancelled
from tracker.forecast.workers import Job, Workers

# A line-up is on target if its chance is no further from it than this. The search itself aims nearer.
NEAR, NEAR_ENOUGH = 0.05, 0.02
# If all rungs are so far off, single changes are tried beside them.
_FAR = 0.2
# What stays so far off when it is made tougher or weaker is given up for the next beginning.
_TOO_FAR = 0.12
# A line-up whose figure is so far off is not played again.
_MISSED = 0.035
_RUNGS, _MOST_POINTS, _MOST_BEGINNINGS = 40, 60, 3
# The share of a forecast's plays for a trial of a rung, of a line-up near the target, and of one to be shown.
_TRIAL_SHARE, _NEAR_SHARE, _CONFIRMING_SHARE = 50, 16, 4
_FEWEST_PLAYS, _NEAR_TRIALS, _MOST_CONFIRMATIONS = 20, 2, 4
# How steeply the odds fall with the enemy's strength, and how much that counts beside the trials.
_USUAL_SLOPE, _TRUST = -4.0, 1.0
# Of two single changes, the larger must be this much nearer in strength.
_PRICE_OF_SIZE = 0.01
NO_CHANGE = LineUpChange("no change", (), 0, "")


class Trial(NamedTuple):
    # The logarithm of the line-up's strength.
    strength: float
    wins: float
    plays: int
    # Whether it had enough plays for its figure to be shown.
    is_a_confirmation: bool = False


def _odds(chance: float) -> float:
    """Their logarithm."""
    chance = min(0.99, max(0.01, chance))
    return log(chance / (1 - chance))


def _strength_for(target: float, trials: Sequence[Trial]) -> float:
    """By a line through the trials' odds, in which each counts for as much as it tells."""
    weights = [each.plays * max(0.02, each.wins * (1 - each.wins)) for each in trials]
    xs, ys = [each.strength for each in trials], [_odds(each.wins) for each in trials]
    x, y = fmean(xs, weights), fmean(ys, weights)
    spread = sum(w * (each - x) ** 2 for w, each in zip(weights, xs, strict=True))
    together = sum(w * (one - x) * (other - y) for w, one, other in zip(weights, xs, ys, strict=True))
    slope = min(_USUAL_SLOPE / 2, (together + _TRUST * _USUAL_SLOPE) / (spread + _TRUST))
    return x + (_odds(target) - y) / slope


def _together(first: LineUpChange, then: LineUpChange | None) -> LineUpChange:
    if then is None or not first.lines:
        return then or first
    return LineUpChange(f"{first.label}; {then.label}", first.lines + then.lines, first.size + then.size, "")


class Search:
    def __init__(self, workers: Workers, state: Fight, lookup: Lookup, target: float, plays: int, seed: int) -> None:
        self.workers, self.game, self.state, self.lookup = workers, workers.game, state, lookup
        self.target, self.plays, self.seed = target, plays, seed
        self._states: dict[tuple[str, ...], Fight] = {}
        self._strengths: dict[tuple[str, ...], float] = {}

    def after(self, change: LineUpChange) -> Fight:
        if self.workers.cancelled():
            raise Cancelled
        if change.lines not in self._states:
            self._states[change.lines] = changed(self.game, self.state, change.lines, self.lookup)
        return self._states[change.lines]

    def strength(self, change: LineUpChange) -> float:
        if change.lines not in self._strengths:
            state = self.after(change)
            self._strengths[change.lines] = log(max(1e-6, self.game.tactics(state, lasting=True).strength(state)))
        return self._strengths[change.lines]

    def tried(self, change: LineUpChange, share: int, seeds: str) -> Trial:
        """Line-ups that are tried with the same `seeds` meet the same dice."""
        plays = max(_FEWEST_PLAYS, self.plays // share)
        job = Job("", self.after(change), f"{self.seed} {seeds}", range(plays))
        wins = sum(counts["result", "wins"] for _, counts in self.workers.play([job]))
        return Trial(self.strength(change), wins / plays, plays, share == _CONFIRMING_SHARE)

    def _allowed(self, changes: Iterable[LineUpChange]) -> list[LineUpChange]:
        found = []
        for change in changes:
            with suppress(Refusal):
                self.after(change)
                found.append(change)
        return found

    def _off(self, trial: Trial) -> float:
        return abs(trial.wins - self.target)

    def nearest_rungs(self, base: LineUpChange, first: Trial) -> list[tuple[LineUpChange, Trial]]:
        """Of ever more enemies, or ever fewer. It doubles the step until the target is passed, and then halves it."""
        is_too_easy = first.wins > self.target
        ladder = islice(self.game.ladder(self.after(base), is_too_easy), _RUNGS)
        rungs, trials = [base, *self._allowed(_together(base, each) for each in ladder)], {0: first}
        low, high = 0, len(rungs)
        while high - low > 1 and self._off(trials[low]) > NEAR:
            at = min(2 * low + 2, (low + high) // 2)
            trials[at] = self.tried(rungs[at], _TRIAL_SHARE, "trial")
            low, high = (at, high) if (trials[at].wins > self.target) == is_too_easy else (low, at)
        return [(rungs[at], trials[at]) for at in (low, high) if at in trials]

    def toughened(self, base: LineUpChange, points: int) -> LineUpChange:
        return _together(base, self.game.toughened(self.after(base), points))

    def points_for(self, base: LineUpChange, trials: list[Trial]) -> int:
        """So many more or fewer as bring it nearest to the strength that the trials point to."""
        wanted, points = _strength_for(self.target, trials), range(-_MOST_POINTS, _MOST_POINTS + 1)
        at = bisect_left(points, wanted, key=lambda each: self.strength(self.toughened(base, each)))
        return min(
            points[max(0, at - 1) : at + 1], key=lambda each: abs(self.strength(self.toughened(base, each)) - wanted)
        )

    def single_changes(self, strength: float, entries: list[Fighter]) -> list[LineUpChange]:
        """The nearest to that strength first, and one of each series."""
        changes = self._allowed(self.game.changes(self.state, entries))
        changes.sort(key=lambda each: abs(self.strength(each) - strength) + _PRICE_OF_SIZE * each.size)
        firsts: dict[str, LineUpChange] = {}
        for change in changes:
            firsts.setdefault(change.series, change)
        return list(firsts.values())

    def beginnings(self, as_it_stands: float) -> list[tuple[LineUpChange, Trial]]:
        """The line-ups to make tougher or weaker, the nearest first. One strong enemy can leave a gap in the ladder."""
        found = self.nearest_rungs(NO_CHANGE, Trial(self.strength(NO_CHANGE), as_it_stands, self.plays // _TRIAL_SHARE))
        if all(self._off(trial) > _FAR for _, trial in found):
            strength, known = (
                _strength_for(self.target, [trial for _, trial in found]),
                [each.lines for each, _ in found],
            )
            singles = [each for each in self.single_changes(strength, []) if each.lines not in known]
            found += [(each, self.tried(each, _TRIAL_SHARE, "trial")) for each in singles[:_MOST_BEGINNINGS]]
        past = [each for each in found if (each[1].wins > self.target) != (as_it_stands > self.target)]
        if past and all(self._off(trial) > _FAR for _, trial in found):
            # It comes back from the smallest change that goes too far.
            found = self.nearest_rungs(*min(past, key=lambda each: each[0].size)) + found
        different = {change.lines: (change, trial) for change, trial in found}.values()
        return sorted(different, key=lambda each: abs(_odds(each[1].wins) - _odds(self.target)))[:_MOST_BEGINNINGS]

    def _adjusted(self, base: LineUpChange, change: LineUpChange, trials: list[Trial]) -> LineUpChange:
        if self._off(trials[-1]) <= NEAR_ENOUGH:
            return change
        return self.toughened(base, self.points_for(base, trials))

    def ever_nearer(self, as_it_stands: float, entries: list[Fighter]) -> Iterator[tuple[LineUpChange, Trial]]:
        """Each line-up that is tried. One single change is given its chance before those that combine several."""
        searches = []
        for base, first in self.beginnings(as_it_stands):
            trials, change = [first], base
            for number in range(_NEAR_TRIALS):
                change = self._adjusted(base, change, trials)
                trials.append(self.tried(change, _NEAR_SHARE, f"near {number}"))
                yield change, trials[-1]
            searches.append((base, change, trials))
            if self._off(trials[-1]) <= _TOO_FAR:
                break
        base, change, trials = min(searches, key=lambda each: self._off(each[2][-1]))
        singles = self.single_changes(_strength_for(self.target, trials), entries) if len(change.lines) > 1 else []
        for single in singles[:1]:
            if self._off(self.tried(single, _NEAR_SHARE, "trial")) <= NEAR:
                yield single, self.tried(single, _CONFIRMING_SHARE, "single")
        missed: dict[int, float] = {}
        for number in range(_MOST_CONFIRMATIONS):
            points = self.points_for(base, trials)
            if points in missed:
                # A point can count for more or for less than the strength says.
                points += 1 if missed[points] > self.target else -1
            change = self.toughened(base, points)
            trials.append(self.tried(change, _CONFIRMING_SHARE, f"check {number}"))
            if self._off(trials[-1]) > _MISSED:
                missed[points] = trials[-1].wins
            yield change, trials[-1]
