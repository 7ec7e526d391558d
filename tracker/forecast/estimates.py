"""What the line-ups that have been played say about those that have not.

It is a linear model of the logarithm of the party's odds, with a weight for each feature of a line-up. The weights
begin as guesses, each with a variance, and every trial corrects them as a Kalman filter does.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from math import log
from typing import NamedTuple

Features = Mapping[Hashable, float]

# How hard the fight is as it stands, and how steeply the odds fall with the logarithm of the enemy's strength.
# Any other feature is an error in the sum of that strength, and begins at 0 with a variance of 1.
LEVEL, STRENGTH = ("level",), ("strength",)
_GUESSES: dict[Hashable, tuple[float, float]] = {LEVEL: (0, 100), STRENGTH: (-4, 1.5)}


def log_odds(chance: float) -> float:
    return log(chance / (1 - chance))


class Trial(NamedTuple):
    wins: int = 0
    plays: int = 0

    @property
    def share(self) -> float:
        return self.wins / self.plays

    @property
    def chance(self) -> float:
        """The share of wins, drawn a little toward the middle so that it is never 0 or 1."""
        return (self.wins + 0.5) / (self.plays + 1)

    @property
    def is_one_sided(self) -> bool:
        return self.wins in (0, self.plays)


class Estimates:
    def __init__(self, trials: Iterable[tuple[Features, Trial]]) -> None:
        self._weights: dict[Hashable, float] = {feature: guess for feature, (guess, _) in _GUESSES.items()}
        self._covariance: dict[Hashable, dict[Hashable, float]] = {
            feature: {feature: variance} for feature, (_, variance) in _GUESSES.items()
        }
        for features, trial in sorted(trials, key=lambda each: each[1].is_one_sided):
            self._learn(features, trial)

    def of(self, features: Features) -> tuple[float, float]:
        """Return the expected logarithm of the odds, and its variance."""
        mean = sum(value * self._weights.get(feature, 0) for feature, value in features.items())
        variance = 0.0
        for feature, value in features.items():
            row = self._covariance.get(feature, {feature: 1})
            variance += value * sum(row.get(other, 0) * amount for other, amount in features.items())
        return mean, variance

    def _learn(self, features: Features, trial: Trial) -> None:
        (expected, variance), seen = self.of(features), log_odds(trial.chance)
        if trial.is_one_sided and expected / seen > 1:
            # A trial that was always won or always lost cannot tell by how much.
            return
        variance += 1 / (trial.plays * trial.chance * (1 - trial.chance))
        pull: dict[Hashable, float] = defaultdict(float)
        for feature, value in features.items():
            for other, together in self._covariance.setdefault(feature, {feature: 1}).items():
                pull[other] += value * together
        for feature, one in pull.items():
            self._weights[feature] = self._weights.get(feature, 0) + one * (seen - expected) / variance
            row = self._covariance[feature]
            for other, another in pull.items():
                row[other] = row.get(other, 0) - one * another / variance
