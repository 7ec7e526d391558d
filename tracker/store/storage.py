"""TinyDB files that are never half written.

TinyDB's own storage rewrites a file in place, so a full disk or a kill leaves it unreadable. This one writes a
temporary file, syncs it and renames it. The files are plain ASCII JSON, which `TinyDB(path)` opens in any locale.
"""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import Any
from uuid import uuid4

import msgspec
from filelock import FileLock, Timeout
from tinydb import TinyDB
from tinydb.storages import Storage

from rules.core.names import safe_text
from rules.core.refusal import Refusal

Tables = dict[str, dict[str, Any]]
Gate = Callable[[], AbstractContextManager[object]]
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


def _cleaned(value: object) -> object:
    if isinstance(value, dict):
        return {safe_text(key): _cleaned(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    return safe_text(value) if isinstance(value, str) else value


def tables_of(data: bytes) -> Tables:
    """A file may have come by mail, so control codes are taken out of it here."""
    if not data.isascii() or b"\x7f" in data or _SUSPECT.search(data):
        data = bytes(encoded(_cleaned(json.loads(data))))
    return _TABLES.decode(data)


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def aside(path: Path) -> Path:
    """Where a damaged file is kept."""
    return path.with_name(f"{path.name}.damaged-{uuid4().hex[:6]}")


def write_whole(path: Path, data: bytes, gate: Gate = nullcontext, backup: bool = True) -> None:
    """Replace a file in one step. The version before it stays as the backup. `gate` may refuse the rename."""
    temporary = path.with_name(f".{path.name}.{uuid4().hex[:8]}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with gate():
            # Some file systems have no links, and some cannot sync a folder.
            with suppress(OSError):
                if backup:
                    os.link(path, temporary.with_suffix(".old.tmp"))
                    temporary.with_suffix(".old.tmp").replace(backup_of(path))
            temporary.replace(path)
    finally:
        for leftover in (temporary, temporary.with_suffix(".old.tmp")):
            with suppress(OSError):
                leftover.unlink()
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def keep_old_format(path: Path, version: int) -> None:
    """Before a file is first written in today's format, it is copied to stand beside the new one for good."""
    data = path.read_bytes()
    for number in count(1):
        old = path.with_name(f"{path.name}.format-{version}" + (f"-{number}" if number > 1 else ""))
        if not old.exists():
            write_whole(old, data, backup=False)
        if old.read_bytes() == data:
            return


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


@contextmanager
def locked(path: Path) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(path, timeout=10, poll_interval=0.005):
            yield
    except Timeout:
        raise Refusal("Another Roundkeeper has been writing here for ten seconds. Is it suspended?") from None


def stamp(path: Path) -> tuple[int, int, int] | None:
    """Changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
