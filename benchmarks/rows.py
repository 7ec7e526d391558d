"""One measure and its target."""

from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    value: float
    target: float
    figures: str = ""
    at_least: bool = False

    def __str__(self) -> str:
        met = self.value >= self.target if self.at_least else self.value <= self.target
        target = f"{'≥' if self.at_least else '≤'} {self.target:g}"
        return f"| {self.measure} | {self.value:.1f} | {target}{'' if met else ', **missed**'} | {self.figures} |"
