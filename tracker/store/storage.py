"""TinyDB files that are never half written.

TinyDB's own storage rewrites a file in place, so a full disk or a kill leaves it unreadable. This one writes a
temporary file, syncs it and renames it. The files are plain ASCII JSON, which `TinyDB(path)` opens in any locale.
"""

import json
import re
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage

from rules.core.names import safe_text
from rules.core.refusal import Refusal
from tracker.store.disk import Gate, write_whole

Tables = dict[str, dict[str, Any]]
# A document's values stay undecoded until they are wanted, so a large file costs little to open and to write again.
_TABLES = msgspec.json.Decoder(dict[str, dict[str, dict[str, msgspec.Raw]]])
_SUSPECT = re.compile(rb"\\(?:u00[0189]|u007[fF]|u202[89a-eA-E]|u206[6-9]|[bfr])")


class Damaged(Refusal):
    pass


class Newer(Refusal):
    """A later Roundkeeper wrote the file. Nothing is wrong with it, so nothing may set it aside or replace it."""


# All that reading a file which is not what it should be can raise.
FAULTS = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Unknown(ValueError):
    """A file holds a field or a table that this version has never heard of."""


def is_unknown(fault: Exception) -> bool:
    """msgspec tells an unknown field, or an unknown kind of event, only in its message."""
    said = isinstance(fault, msgspec.ValidationError) and re.search(
        r"unknown field|Invalid value .*\.type`", str(fault)
    )
    return isinstance(fault, Unknown) or bool(said)


def encoded(value: object) -> msgspec.Raw:
    data = msgspec.json.encode(value)
    if not data.isascii():
        data = re.sub("[^\0-\x7f]+", lambda found: json.dumps(found[0])[1:-1], data.decode()).encode()
    return msgspec.Raw(data)


def document(**values: object) -> dict[str, msgspec.Raw]:
    return {key: encoded(value) for key, value in values.items()}


def cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {safe_text(key): cleaned(item) for key, item in value.items()}
    if isinstance(value, list):
        return [cleaned(item) for item in value]
    return safe_text(value) if isinstance(value, str) else value


def tables_of(data: bytes) -> Tables:
    """A file may have come by mail, so control codes are taken out of it here."""
    if not data.isascii() or b"\x7f" in data or _SUSPECT.search(data):
        data = bytes(encoded(cleaned(json.loads(data))))
    return _TABLES.decode(data)


class AtomicStorage(Storage):
    """Keeps TinyDB's changes in memory until `commit` writes them all as one."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def read(self) -> Tables:
        return self.tables

    def write(self, data: Tables) -> None:
        self.tables = data


def commit(database: TinyDB, path: Path, gate: Gate = nullcontext, backup: bool = True) -> None:
    write_whole(path, msgspec.json.encode(database.storage.read()), gate, backup)
