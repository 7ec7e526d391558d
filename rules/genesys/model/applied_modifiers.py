"""Whether a modifier applies, and how many times over. Every source's modifiers go through here."""

from typing import Protocol

from msgspec import Struct

from rules.core.facts import Term
from rules.genesys.dice.pools import Part, repeated
from rules.genesys.model.modifier import ALL, Modifier, Moment


class Circumstances(Protocol):
    """What a modifier asks of the moment at which it might apply."""

    @property
    def tags(self) -> frozenset[str]: ...
    def fits(self, when: tuple[str, ...], unless: tuple[str, ...] = ()) -> bool: ...
    def measure(self, what: str, rank: int, of_the_target: bool) -> int: ...


class Applied(Struct, frozen=True, gc=False):
    """A modifier that applies now, so many times over."""

    modifier: Modifier
    source: str
    times: int = 1

    @property
    def amount(self) -> int:
        return self.modifier.amount * self.times

    @property
    def is_immunity(self) -> bool:
        """It takes away all of the damage, however much that is."""
        return self.modifier.at == "damage" and self.modifier.amount <= -ALL

    @property
    def term(self) -> Term:
        if self.is_immunity:
            return "×", 0, self.source
        if self.modifier.how == "halve":
            return "÷", 2, self.source
        if self.modifier.how == "double":
            return "×", 2, self.source
        return "+" if self.amount > 0 else "−", abs(self.amount), self.source

    @property
    def part(self) -> Part:
        return Part(self.modifier.dice if self.times == 1 else repeated(self.modifier.dice, self.times), self.source)


def applying(
    situation: Circumstances, at: Moment, modifiers: tuple[Modifier, ...], source: str, rank: int, against: bool = False
) -> list[Applied]:
    """Those of one source's modifiers that apply. With `against`, the source is the target's."""
    found, tags = [], situation.tags
    for modifier in modifiers:
        if modifier.at != at or modifier.against != against:
            continue
        if modifier.for_allies != ("for an ally" in tags) or modifier.for_enemies != ("for an enemy" in tags):
            continue
        if situation.fits(modifier.when, modifier.unless):
            times = situation.measure(modifier.per, rank, against) if modifier.per else 1
            if times > 0:
                found.append(Applied(modifier, source, times))
    return found
