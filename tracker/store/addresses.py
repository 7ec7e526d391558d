"""The phones' address and seats for each campaign. Whoever reads them can take a seat, so the file is private."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct, field

from rules.core.names import folded
from tracker.store.disk import locked, write_whole

# None of these is mistaken for another when it is typed in. Twelve of them make 59 bits.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_TOKEN_LETTERS = 12


def new_token() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_TOKEN_LETTERS))


class KeptSeat(Struct):
    names: list[str]
    key: str
    trusted: bool = False
    member_id: str = ""


class Address(Struct):
    token: str = field(default_factory=new_token)
    # Those that the phones which joined earlier still have in their address bar.
    former_tokens: list[str] = []
    network: str = ""
    port: int = 0
    is_on: bool = False
    seats: list[KeptSeat] = []
    # The keys of the phones that the GM has dropped.
    dropped: list[str] = []


def key_of_campaign(game: str, campaign: str) -> str:
    return f"{game}:{folded(campaign)}"


class Addresses:
    def __init__(self, path: Path, notices: list[str]) -> None:
        self._path, self._notices = path, notices

    def _all(self) -> dict[str, Address]:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=dict[str, Address])
        except FileNotFoundError:
            return {}
        except (OSError, msgspec.DecodeError):
            self._notices.append(f"{self._path.name} cannot be read, so the players have to scan the code again.")
            return {}

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Address]]:
        with locked(self._path.with_name(f".{self._path.name}.lock")):
            kept = self._all()
            yield kept
            write_whole(self._path, msgspec.json.encode(kept), backup=False, is_private=True)

    def get(self, key: str) -> Address:
        """A new one, if none is kept."""
        return self._all().get(key) or Address()

    def keep(self, key: str, address: Address) -> None:
        with self._changing() as kept:
            kept[key] = address

    @contextmanager
    def moving(self, old: str, new: str) -> Iterator[None]:
        """While a campaign is renamed its address stands under both keys, so that a kill cannot lose it."""
        is_moved = old != new and old in self._all()
        if is_moved:
            self.keep(new, self.get(old))
        yield
        if is_moved:
            with self._changing() as kept:
                kept.pop(old, None)
