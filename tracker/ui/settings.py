"""The user's keys, which they write, and what the app remembers by itself."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.json import decode
from textual.keys import Keys
from tinydb import TinyDB
from tinydb.table import Document

from rules.core.game import Json
from rules.core.names import did_you_mean
from rules.core.refusal import Refusal
from tracker.files import read_text, read_toml
from tracker.store.shared_file import SharedFile
from tracker.store.storage import document

_MODIFIERS = ("ctrl", "shift", "alt", "meta", "super")


def _key(action: str, written: str) -> str:
    key = written if len(written) == 1 else written.lower()
    *modifiers, last = [key] if len(key) == 1 else key.split("+")
    known = [name.value for name in Keys if "+" not in name.value]
    if set(modifiers) - set(_MODIFIERS) or (len(last) != 1 and last not in known):
        hint = did_you_mean(key, [name.value for name in Keys])
        raise Refusal(f'In config.toml, {action} is on "{written[:30]}", which is no key.{hint}')
    return " " if key == "space" else key


class Listening(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the phones' server listens, and the address that players are shown if that is another."""

    host: str = ""
    port: Annotated[int, Meta(ge=0, le=65535)] | None = None
    address: str = ""


class Config(NamedTuple):
    # An action's name, and its key; a menu choice's label, and its key.
    keys: dict[str, str] = {}
    menus: dict[str, str] = {}
    phones: Listening = Listening()


def _keys_under(config: Json, table: str) -> dict[str, str]:
    keys = config.get(table, {})
    if not isinstance(keys, dict) or not all(isinstance(key, str) and key for key in keys.values()):
        raise Refusal(f'In config.toml, each line under [{table}] is a name and its key, as in attack = "A".')
    return {name.lower(): _key(name, key) for name, key in keys.items()}


def read_config(path: Path) -> Config:
    config = read_toml(read_text(path), path.name) if path.is_file() else {}
    for unknown in config.keys() - set(Config._fields):
        raise Refusal(f'{path.name} has "{unknown[:30]}", which means nothing there. Keys go under [keys] or [menus].')
    try:
        phones = msgspec.convert(config.get("phones", {}), Listening)
    except msgspec.ValidationError as error:
        raise Refusal(f"In {path.name}, [phones] has host, port and address: {error}.") from None
    return Config(_keys_under(config, "keys"), _keys_under(config, "menus"), phones)


class _Remembered(Struct):
    theme: str = ""
    history: list[str] = []
    # Sheets that were left with Esc: for each game, their fields by name.
    drafts: dict[str, dict[str, dict[str, str]]] = {}


def _remembered(database: TinyDB) -> _Remembered:
    return decode(msgspec.json.encode(dict(next(iter(database.table("memory")), {}))), type=_Remembered)


class Memory:
    """The theme, the command history and drafts. Losing these is no harm, so a fault here is passed over."""

    def __init__(self, path: Path, notices: list[str]) -> None:
        self._file = SharedFile(path, _remembered, notices)
        found = _Remembered()
        with suppress(Refusal, OSError):
            found = self._file.read()
        self.theme, self.history, self.drafts = found.theme, found.history, found.drafts

    def keep_draft(self, game: str, name: str, values: dict[str, str] | None) -> None:
        """With None, the draft is done with."""
        drafts = self.drafts.setdefault(game, {})
        if values is not None:
            drafts[name] = values
        elif drafts.pop(name, None) is None:
            return
        self.keep(drafts=self.drafts)

    def keep(self, **values: object) -> None:
        with suppress(Refusal, OSError), self._file.change() as (database, _):
            database.table("memory").upsert(Document(document(**values), 1))
