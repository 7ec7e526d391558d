"""What a command costs whoever plays it."""

from msgspec import Struct
from msgspec.structs import astuple

from rules.core.names import counted

_SYMBOLS = {"a": "advantage", "t": "triumph", "h": "threat", "d": "despair", "l": "light", "n": "dark"}


class Price(Struct, frozen=True, gc=False):
    """The rules add each payment to `Draft.paid` as they take it, so no price is worked out anywhere else."""

    actions: int = 0
    maneuvers: int = 0
    moves: int = 0
    strain: int = 0
    system_strain: int = 0
    story_points: int = 0
    pp: int = 0
    # Those of an open roll, as letters.
    symbols: str = ""
    # "round", "encounter" or "session", for what can be used once in that.
    limit: str = ""
    # The name of what it takes one of.
    stock: str = ""

    def plus(self, other: "Price") -> "Price":
        return Price(*(ours + theirs for ours, theirs in zip(astuple(self), astuple(other), strict=True)))

    def words(self, story_point: str = "story point") -> str:
        symbols = ", ".join(f"{self.symbols.count(each)} {_SYMBOLS[each]}" for each in dict.fromkeys(self.symbols))
        parts = [
            "action" if self.actions else "",
            counted(self.maneuvers, "maneuver") if self.maneuvers > 1 else "maneuver" * self.maneuvers,
            counted(self.moves, "move") if self.moves > 1 else "move" * self.moves,
            f"{self.strain} strain" if self.strain else "",
            f"{self.system_strain} system strain" if self.system_strain else "",
            story_point if self.story_points else "",
            f"{self.pp} PP" if self.pp else "",
            symbols,
            f"1 {self.stock}" if self.stock else "",
            f"once per {self.limit}" if self.limit else "",
        ]
        return ", ".join(filter(None, parts))
