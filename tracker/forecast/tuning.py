"""Looking for line-ups that the party beats as often as the GM wants.

Each change gets a strength from the tactics' own sums. A few short trials show how the chance follows the strength,
and so which changes are worth a trial next. The best are then played again, with seeds that no trial has used.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import exp, log
from typing import NamedTuple

from rules.core.game import Json
from rules.core.refusal import Refusal
from rules.core.state import Fight, Fighter
from rules.core.tactics import LineUpChange
from rules.core.words import Lookup
from tracker.forecast.forecasts import changed
from tracker.forecast.plays import Cancelled
from tracker.forecast.workers import Job, Workers

# A line-up is on target if its chance is no further from it than this.
NEAR = 0.05
MOST_SHOWN = 3
# Of a large library, only so many entries are tried as stand-ins.
MOST_ENTRIES = 60
# The trials and the confirmations: how many at most, and the share of a forecast's plays that each gets.
_TRIALS, _TRIAL_SHARE, _CONFIRMATIONS, _CONFIRMING_SHARE = 20, 16, 7, 4
_TRIALS_AT_ONCE = 4
_FEWEST_PLAYS = 20
# How steeply the odds fall with the enemy's strength, until the trials show better.
_USUAL_SLOPE = -4.0
# A change that is one larger is tried first only if it promises to be this much nearer.
_PRICE_OF_SIZE = 0.012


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
            said = f"Line-ups {wanted}, smallest change first:"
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


class _Candidate(NamedTuple):
    change: LineUpChange
    state: Fight
    # The logarithm of its strength, against that of the fight as it stands.
    strength: float


def _odds(chance: float) -> float:
    """Their logarithm."""
    chance = min(0.99, max(0.01, chance))
    return log(chance / (1 - chance))


class _Search:
    def __init__(self, workers: Workers, candidates: list[_Candidate], as_it_stands: float, target: float) -> None:
        self.workers, self.candidates, self.target = workers, candidates, target
        self.as_it_stands = as_it_stands
        self.tried: dict[int, float] = {}
        self.confirmed: dict[int, float] = {}

    def play(self, which: Sequence[int], seed: str, plays: int) -> dict[int, float]:
        wins: Counter[int] = Counter()
        jobs = [Job(str(at), self.candidates[at].state, seed, range(max(_FEWEST_PLAYS, plays))) for at in which]
        for label, counts in self.workers.play(jobs):
            wins[int(label)] += counts["result", "wins"]
        return {at: wins[at] / max(_FEWEST_PLAYS, plays) for at in which}

    def expected(self, candidate: _Candidate, but: int = -1) -> float:
        """From the nearest known line-up that is not a foregone conclusion, one of its own series if there is one."""
        known = [(0.0, self.as_it_stands, "")]
        known += [
            (self.candidates[at].strength, wins, self.candidates[at].change.series)
            for at, wins in self.tried.items()
            if at != but
        ]

        def distance(each: tuple[float, float, str]) -> float:
            strength, wins, series = each
            is_foregone = not 0.02 < wins < 0.98
            return abs(strength - candidate.strength) + 0.3 * (series != candidate.change.series) + 0.5 * is_foregone

        strength, wins, _ = min(known, key=distance)
        odds = _odds(wins) + _USUAL_SLOPE * (candidate.strength - strength)
        return 1 / (1 + exp(-max(-20, min(20, odds))))

    def promising(self) -> list[int]:
        """Those to try next, each of another series."""

        def cost(at: int) -> float:
            candidate = self.candidates[at]
            return abs(self.expected(candidate) - self.target) + _PRICE_OF_SIZE * candidate.change.size

        by_series: dict[str, int] = {}
        for at in sorted(set(range(len(self.candidates))) - self.tried.keys(), key=lambda at: (cost(at), at)):
            by_series.setdefault(self.candidates[at].change.series, at)
        return list(by_series.values())[:_TRIALS_AT_ONCE]

    def finalist(self) -> int | None:
        """The next to confirm, if any is worth it. A trial is short, so its neighbours have a say too."""

        def miss(at: int) -> float:
            expected = self.expected(self.candidates[at], but=at)
            return abs((expected + self.tried.get(at, expected)) / 2 - self.target)

        def cost(at: int) -> float:
            return miss(at) + _PRICE_OF_SIZE * self.candidates[at].change.size + (0 if at in self.tried else NEAR)

        best = min((at for at in range(len(self.candidates)) if at not in self.confirmed), key=cost, default=None)
        return None if best is None or (self.confirmed and miss(best) > 3 * NEAR) else best


def _stand_ins(lookup: Lookup) -> tuple[list[Fighter], int]:
    """Entries from all over the library, and how many it has if that is more."""
    names = list(dict.fromkeys(lookup.names()))
    found: list[Fighter] = []
    for name in names[:: -(-len(names) // MOST_ENTRIES) or 1]:
        with suppress(Refusal):
            found.append(lookup.entry(name, ""))
    return found, len(names) if len(names) > MOST_ENTRIES else 0


def _candidates(workers: Workers, state: Fight, lookup: Lookup, entries: list[Fighter]) -> Iterator[_Candidate]:
    game = workers.game

    def strength(fight: Fight) -> float:
        return log(max(1e-6, game.tactics(fight, lasting=True).strength(fight)))

    usual = strength(state)
    for change in game.changes(state, entries):
        if workers.cancelled():
            raise Cancelled
        with suppress(Refusal):
            other = changed(game, state, change.lines, lookup)
            yield _Candidate(change, other, strength(other) - usual)


def tune(
    workers: Workers, state: Fight, lookup: Lookup, as_it_stands: float, target: float, plays: int, seed: int
) -> Iterator[Tuning]:
    """How far the search has got; and at last, with a progress of 1, what it found."""
    entries, in_the_library = _stand_ins(lookup)
    found = Tuning(target, entries=in_the_library)
    yield found
    candidates = list(_candidates(workers, workers.game.bare(state), lookup, entries))
    search = _Search(workers, candidates, as_it_stands, target)
    while len(search.tried) < _TRIALS and (next_ones := search.promising()):
        search.tried |= search.play(next_ones, f"{seed} trial", plays // _TRIAL_SHARE)
        found.progress = 0.5 * min(1, len(search.tried) / _TRIALS)
        yield found
    while len(search.confirmed) < _CONFIRMATIONS and (at := search.finalist()) is not None:
        search.confirmed |= search.play([at], f"{seed} confirmation", plays // _CONFIRMING_SHARE)
        search.tried |= search.confirmed
        if sum(abs(wins - target) <= NEAR for wins in search.confirmed.values()) == MOST_SHOWN:
            break
        found.progress = 0.5 + 0.49 * len(search.confirmed) / _CONFIRMATIONS
        yield found
    confirmed = [Suggestion(LineUpChange("no change", (), 0, ""), as_it_stands)]
    confirmed += [Suggestion(candidates[at].change, wins) for at, wins in search.confirmed.items()]
    confirmed.sort(key=lambda each: abs(each.party_wins - target))
    on_target = [each for each in confirmed if abs(each.party_wins - target) <= NEAR]
    found.suggestions = sorted(on_target, key=lambda each: each.change.size)[:MOST_SHOWN] or confirmed[:1]
    found.progress = 1
    yield found
