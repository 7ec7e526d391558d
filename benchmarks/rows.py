"""One measure and its target."""

from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    value: float
    target: float | None
    figures: str = ""
    at_least: bool = False

    def __str__(self) -> str:
        return f"| {self.measure} | {self.value:.1f} | {self._verdict()} | {self.figures} |"

    def _verdict(self) -> str:
        if self.target is None:
            return "none"
        met = self.value >= self.target if self.at_least else self.value <= self.target
        return f"{'≥' if self.at_least else '≤'} {self.target:g}{'' if met else ', **missed**'}"
