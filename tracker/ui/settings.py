"""The user's keys, which they write, and what the app remembers by itself."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.json import decode
from textual.keys import Keys
from tinydb import TinyDB
from tinydb.table import Document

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


def read_keys(path: Path) -> dict[str, str]:
    """The `[keys]` of config.toml: an action's name, and its key."""
    config = read_toml(read_text(path), path.name) if path.is_file() else {}
    for unknown in config.keys() - {"keys"}:
        raise Refusal(f'{path.name} has "{unknown[:30]}", which means nothing there. Keys go under [keys].')
    keys = config.get("keys", {})
    if not isinstance(keys, dict) or not all(isinstance(key, str) and key for key in keys.values()):
        raise Refusal(f'In {path.name}, each line under [keys] is an action and its key, as in attack = "A".')
    return {name.lower(): _key(name, key) for name, key in keys.items()}


def _remembered(database: TinyDB) -> tuple[str, list[str]]:
    row: dict[str, Any] = next(iter(database.table("memory")), {})
    return decode(row.get("theme", b'""'), type=str), decode(row.get("history", b"[]"), type=list[str])


class Memory:
    """The theme and the command history. Losing these is no harm, so a fault here is passed over."""

    def __init__(self, path: Path, notices: list[str]) -> None:
        self._file = SharedFile(path, _remembered, notices)
        self.theme = ""
        self.history: list[str] = []
        with suppress(Refusal, OSError):
            self.theme, self.history = self._file.read()

    def keep(self, **values: object) -> None:
        with suppress(Refusal, OSError), self._file.change() as (database, _):
            database.table("memory").upsert(Document(document(**values), 1))
