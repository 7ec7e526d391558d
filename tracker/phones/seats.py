"""A player's seat: their character, what they are offered, and what they have asked for."""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.game import Json
from tracker.phones.messages import Intent
from tracker.phones.phone_ui import Pool
from tracker.phones.requests import Listing, Picked

_REMEMBERED_IDS = 100


class Asked(NamedTuple):
    """An intent that has been checked, and the line that it comes to."""

    intent: Intent
    listing: Listing
    picks: Picked
    line: str
    # The whole pool, once the GM has allowed it for the player's own dice. It holds for as long as these do.
    dice: str = ""
    # Whom a blast would catch.
    catches: str = ""

    @property
    def is_a_reaction(self) -> bool:
        return self.listing.option.offer.group == "reaction"

    def price(self) -> str:
        return "" if self.dice else self.listing.chosen(self.picks).price_in_words()

    def in_words(self) -> str:
        own_dice = ", with their own dice" if self.intent.dice == "table" else ""
        return self.listing.in_words(self.picks) + own_dice + (f". {self.catches.rstrip('.')}" if self.catches else "")


@dataclass(eq=False)
class Seat:
    # Every name that the character has had, the latest last.
    names: list[str]
    key: str
    # Whether what they ask for goes straight through.
    trusted: bool = False
    # Which member of the party the character is, once that is known.
    member_id: str = ""
    # It goes up whenever what they are offered changes, so an intent from an earlier screen is known as stale.
    stamp: int = 0
    offered: object = None
    options: dict[str, Listing] = field(default_factory=dict)
    # What they cannot do now, each with its reason; and why there is nothing to do, if so.
    barred: list[tuple[str, str]] = field(default_factory=list)
    situation: str = ""
    # Who is attacking them, or has just hit them, for as long as they can do something about it.
    alert: str = ""
    ranges: Json | None = None
    card: Json | None = None
    shown_as: str = ""
    waiting: Asked | None = None
    # A roll that the GM has allowed, which waits for the result of the player's own dice.
    rolling: tuple[Asked, Pool] | None = None
    # The GM's call that they have answered, and the dice that they sent, if any.
    answered: tuple[object, str] | None = None
    # When their phone last asked for its screen, by the monotonic clock.
    heard_at: float | None = None
    notice: tuple[int, str] = (0, "")
    ids: deque[str] = field(default_factory=lambda: deque(maxlen=_REMEMBERED_IDS))

    @property
    def name(self) -> str:
        return self.names[-1]

    @property
    def asked(self) -> Asked | None:
        """What they wait for, or are rolling."""
        return self.rolling[0] if self.rolling else self.waiting

    @property
    def goes_straight_through(self) -> bool:
        """Words that a player has typed are read by the GM first."""
        asked = self.waiting
        if asked and asked.intent.dice == "result":
            return True
        return self.trusted and not (asked and any(choice.takes == "text" for choice in asked.listing.choices))

    def tell(self, text: str) -> None:
        self.notice = self.notice[0] + 1, text

    def described(self) -> Json:
        rolling = None
        if self.rolling:
            asked, pool = self.rolling
            rolling = {
                "doing": asked.listing.in_words(asked.picks),
                "option": asked.listing.option.id,
                "pool": pool._asdict(),
            }
        return {
            "name": self.shown_as or self.name,
            "stamp": self.stamp,
            "card": self.card,
            "options": [listing.described() for listing in self.options.values()],
            "barred": self.barred,
            "situation": self.situation,
            "alert": self.alert,
            "ranges": self.ranges,
            "waiting": self.waiting and self.waiting.in_words(),
            "rolling": rolling,
            "answered": self.answered and ("The GM has your dice." if self.answered[1] else "It will be rolled."),
            "notice": list(self.notice),
        }
