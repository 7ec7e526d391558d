"""The user's keys, which they write, and what the app remembers by itself."""

import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.json import decode
from tinydb import TinyDB
from tinydb.table import Document

from rules.core.refusal import Refusal
from tracker.files import read_text
from tracker.store.shared_file import SharedFile
from tracker.store.storage import document


def read_keys(path: Path) -> dict[str, str]:
    """The `[keys]` of config.toml: an action's name, and its key."""
    try:
        keys = tomllib.loads(read_text(path)).get("keys", {}) if path.is_file() else {}
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refusal(f"{path.name} is not valid TOML: {error}.") from None
    if not isinstance(keys, dict) or not all(isinstance(key, str) and key for key in keys.values()):
        raise Refusal(f'In {path.name}, each line under [keys] is an action and its key, as in attack = "A".')
    return {
        name.lower(): " " if key == "space" else key if len(key) == 1 else key.lower() for name, key in keys.items()
    }


def _remembered(database: TinyDB) -> tuple[str, list[str]]:
    row: dict[str, Any] = next(iter(database.table("memory")), {})
    return decode(row.get("theme", b'""'), type=str), decode(row.get("history", b"[]"), type=list[str])


class Memory:
    """The theme and the command history. Losing these is no harm, so a fault here is passed over."""

    def __init__(self, path: Path) -> None:
        self._file = SharedFile(path, _remembered)
        self.theme = ""
        self.history: list[str] = []
        with suppress(Refusal, OSError):
            self.theme, self.history = self._file.read()

    def keep(self, **values: object) -> None:
        with suppress(Refusal, OSError), self._file.change() as (database, _):
            database.table("memory").upsert(Document(document(**values), 1))
