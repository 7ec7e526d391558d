"""Those who are shown a fight. In this plain room they only watch."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from rules.core.game import Json
from rules.core.refusal import Refusal
from tracker.fight.encounter import Encounter
from tracker.phones.messages import Hello, Message
from tracker.phones.showing import WAITING, view_of

# None of these is mistaken for another when it is typed in. Twelve of them make 59 bits.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_TOKEN_LETTERS = 12


def new_token() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_TOKEN_LETTERS))


def is_same(token: str, given: str) -> bool:
    return secrets.compare_digest(token.encode(), given.encode(errors="replace"))


@dataclass(eq=False)
class Phone:
    """One connection: the token in its address, and the key of its seat once it has one."""

    token: str
    key: str = ""


class Room:
    def __init__(self, follow: Callable[[], Encounter | None] = lambda: None, seconds: float = 0.015) -> None:
        """`follow` gives the players' projection whenever it has changed. It is asked every so many seconds."""
        self._follow, self.seconds = follow, seconds
        self.token = new_token()
        self.view = WAITING
        self.phones: list[Phone] = []

    def admits(self, token: str) -> bool:
        return is_same(self.token, token)

    def arrive(self, phone: Phone) -> None:
        self.phones.append(phone)

    def depart(self, phone: Phone) -> None:
        self.phones.remove(phone)

    def poll(self) -> bool:
        """Whether any screen may have changed since the last call."""
        if seen := self._follow():
            self.view = view_of(seen)
        return seen is not None

    def screen(self, phone: Phone) -> Json:
        return {"type": "screen", "view": self.view, "me": None, "free": None}

    def receive(self, phone: Phone, message: Message) -> Json | None:
        """An answer for this phone alone, if there is one. A Refusal is told to it."""
        if not isinstance(message, Hello):
            raise Refusal("This page only shows the fight.")
        return None

    def failed(self, error: Exception) -> None:
        """A fault of our own. With no fight to protect, it ends the server."""
        raise error
