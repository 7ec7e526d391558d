"""What the plays so far add up to."""

from dataclasses import dataclass, field
from math import sqrt

from rich.cells import set_cell_size

from rules.core import limits
from rules.core.game import Json
from tracker.forecast.plays import ROUND_LIMIT, Counts
from tracker.views.plain_text import table

FATES = ("down", "critical", "dies")


def _plays(counts: Counts) -> int:
    return sum(count for (kind, _), count in counts.items() if kind == "result")


@dataclass
class Forecast:
    party: list[str]
    wanted: int
    # The counts so far for the fight itself, under "", and for each what-if.
    counts: dict[str, Counts] = field(default_factory=dict)
    # Whatever was left out or guessed.
    caveats: list[str] = field(default_factory=list)
    # What the game calls that fate.
    critical: str = "critical"

    @property
    def plays(self) -> int:
        return _plays(self.counts[""])

    def plays_of(self, variant: str) -> int:
        return _plays(self.counts[variant])

    @property
    def progress(self) -> float:
        return sum(map(_plays, self.counts.values())) / self.wanted

    def share(self, kind: str, what: str | int, variant: str = "") -> float:
        return self.counts[variant][kind, what] / max(1, _plays(self.counts[variant]))

    @property
    def party_wins(self) -> float:
        return self.share("result", "wins")

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        plays, share, z = max(1, self.plays), self.party_wins, 1.96
        centre, spread = share + z * z / (2 * plays), z * sqrt(share * (1 - share) / plays + (z / (2 * plays)) ** 2)
        return max(0.0, (centre - spread) / (1 + z * z / plays)), min(1.0, (centre + spread) / (1 + z * z / plays))

    def rounds(self) -> dict[int, float]:
        seen = [int(length) for kind, length in self.counts[""] if kind == "rounds"]
        return {length: self.share("rounds", length) for length in sorted(seen)}

    def report(self) -> Json:
        return {
            "caveats": self.caveats,
            "plays": self.plays,
            "party_wins": self.party_wins,
            "interval": list(self.interval),
            "party_loses": self.share("result", "loses"),
            "stalemate": self.share("result", "stalemate"),
            "round_limit": ROUND_LIMIT,
            "rounds": {str(length): share for length, share in self.rounds().items()},
            "pcs": {name: {fate: self.share(fate, name) for fate in FATES} for name in self.party},
            "what_if": {label: self.share("result", "wins", label) for label in self.counts if label},
        }

    def verdict(self) -> list[str]:
        low, high = self.interval
        lines = [
            f"The party wins {self.party_wins:.0%} of {self.plays:,} plays (95% interval {low:.0%} to {high:.0%})."
        ]
        if stuck := self.share("result", "stalemate"):
            lines.append(f"In {stuck:.1%} nobody had won after {ROUND_LIMIT} rounds.")
        for label in self.counts:
            if label and (plays := self.plays_of(label)):
                lines.append(f"With {label.replace(': ', ' ')}: {self.share('result', 'wins', label):.0%} of {plays:,}")
        return lines

    def histogram(self, most_rows: int = ROUND_LIMIT) -> list[str]:
        shares = self.rounds()
        last = min(shares, default=0) + most_rows - 1
        rows = {str(length): share for length, share in shares.items() if length < last}
        if longer := sum(share for length, share in shares.items() if length >= last):
            rows[f"{last}+"] = longer
        return [
            f"{label:>3} {share:4.0%} {'█' * round(20 * share / max(rows.values()))}" for label, share in rows.items()
        ]

    def fates(self, most_cells: int = 2 * limits.NAME) -> list[str]:
        rows = [
            (set_cell_size(name, most_cells).rstrip(), *(f"{self.share(fate, name):4.0%}" for fate in FATES))
            for name in self.party
        ]
        return table([("", "down", self.critical, "dies"), *rows]).split("\n")

    def lines(self) -> list[str]:
        return [*self.verdict(), "", "Rounds", *self.histogram(), "", *self.fates()]

    def caveat_lines(self) -> list[str]:
        return ["", *(f"! {caveat}" for caveat in self.caveats)] if self.caveats else []
