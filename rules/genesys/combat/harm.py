"""Harm that the GM deals out directly."""

from rules.core.draft import Command
from rules.core.facts import Harmed
from rules.genesys.model import effects, stats, tracks
from rules.genesys.model.state import Draft


class Damage(Command, frozen=True):
    who: tuple[str, ...]
    amount: int
    track: str = "wounds"

    def resolve(self, draft: Draft) -> None:
        for name in self.who:
            tracks.hurt(draft, Harmed(name, self.amount, self.track, "hit"), stats.soak(draft[name]))


class Adjust(Command, frozen=True):
    """Wounds or strain, up or down, with no soak."""

    who: tuple[str, ...]
    track: str
    amount: int

    def resolve(self, draft: Draft) -> None:
        for name in self.who:
            if self.amount <= 0:
                tracks.recover(draft, name, -self.amount, self.track)
                continue
            tracks.take(draft, Harmed(name, self.amount, self.track))
            if self.track == "wounds":
                effects.trigger(draft, name, "damage")
