"""Those who are shown a fight. In this plain room they only watch."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from rules.core.game import Json
from rules.core.refusal import Refusal
from tracker.fight.encounter import Encounter
from tracker.phones.messages import Message
from tracker.phones.page_json import WAITING, view_of
from tracker.phones.tv import BLANK, frame_of

WRONG_ADDRESS = "This address is wrong, or the GM has made a new one. Scan the code on their screen."


def is_same(token: str, given: str) -> bool:
    return secrets.compare_digest(token.encode(), given.encode(errors="replace"))


class Phone(NamedTuple):
    """Who is asking: the token in their address, and the key that their browser made up and keeps."""

    token: str
    key: str = ""


class Room:
    front_page = "tv.html"

    def __init__(
        self, token: str, follow: Callable[[], Encounter | None] = lambda: None, seconds: float = 0.015
    ) -> None:
        """`follow` gives the players' projection whenever it has changed. It is asked every so many seconds."""
        self.token, self._follow, self.seconds = token, follow, seconds
        self.view = WAITING
        # The players' projection, and the last one that was drawn for a TV.
        self.seen: Encounter | None = None
        self._drawn: tuple[Encounter | None, Json] = None, BLANK

    def serves_the_page_at(self, token: str) -> bool:
        """The page's own files say nothing of any fight."""
        return is_same(self.token, token)

    def why_shut_out(self, phone: Phone) -> str:
        return "" if is_same(self.token, phone.token) else WRONG_ADDRESS

    def poll(self) -> bool:
        """Whether any screen may have changed since the last call."""
        if seen := self._follow():
            self.seen, self.view = seen, view_of(seen)
        return seen is not None

    def is_up_to_date(self) -> bool:
        """If not, `poll` will soon have news."""
        return True

    def screen(self, phone: Phone) -> Json:
        return {"view": self.view, "me": None, "free": None}

    def for_a_tv(self) -> Json:
        if self.seen is not self._drawn[0]:
            self._drawn = self.seen, frame_of(self.seen) if self.seen else BLANK
        return self._drawn[1]

    def receive(self, phone: Phone, message: Message) -> Json | None:
        """An answer for this phone alone, if there is one. A Refusal is told to it."""
        raise Refusal("This page only shows the fight.")

    def failed(self, error: Exception) -> None:
        """A fault of our own. With no fight to protect, it ends the server."""
        raise error
