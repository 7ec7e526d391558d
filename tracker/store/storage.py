"""TinyDB files that are never half written.

TinyDB's own storage rewrites a file in place, so a full disk or a kill leaves it unreadable. This one writes a
temporary file, syncs it and renames it. The files are plain ASCII JSON, which `TinyDB(path)` opens in any locale.
"""

import json
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, Generic, TypeVar
from uuid import uuid4

import msgspec
from filelock import FileLock, Timeout
from tinydb import TinyDB
from tinydb.storages import Storage

from rules.names import safe_text
from rules.refusal import Refusal

T = TypeVar("T")
Tables = dict[str, dict[str, Any]]
Gate = Callable[[], AbstractContextManager[Any]]
# A document's values stay undecoded until they are wanted, so a large file costs little to open and to write again.
_TABLES = msgspec.json.Decoder(dict[str, dict[str, dict[str, msgspec.Raw]]])
_SUSPECT = re.compile(rb"\\(?:u00[0189]|u007[fF]|u202[89a-eA-E]|u206[6-9]|[bfr])")


class Damaged(Refusal):
    pass


def encoded(value: Any) -> msgspec.Raw:
    data = msgspec.json.encode(value)
    if not data.isascii():
        data = re.sub("[^\0-\x7f]+", lambda found: json.dumps(found[0])[1:-1], data.decode()).encode()
    return msgspec.Raw(data)


def document(**values: Any) -> dict[str, msgspec.Raw]:
    return {key: encoded(value) for key, value in values.items()}


def _cleaned(value: Any) -> Any:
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


class SharedFile(Generic[T]):
    """A TinyDB file that several processes change: each change reads it afresh, under a lock.

    `parse` reads its tables. A file that it fails on is damaged, and is read from its last good copy.
    """

    FORMAT = 1

    def __init__(self, path: Path, parse: Callable[[TinyDB], T]) -> None:
        self.path, self._parse = path, parse

    def stamp(self) -> tuple[int, int, int] | None:
        return stamp(self.path)

    def _opened(self, path: Path) -> tuple[TinyDB, T]:
        try:
            tables = tables_of(path.read_bytes())
            version = msgspec.json.decode(tables["about"]["1"]["format"], type=int)
            if version > self.FORMAT:
                raise Refusal(f"{path} is from a newer Roundkeeper (format {version}). Upgrade to use it.")
            database = TinyDB(tables, storage=AtomicStorage)
            return database, self._parse(database)
        except (ValueError, LookupError, RecursionError):
            raise Damaged(f"{self.path} is damaged, and has no good copy. Move it away to start anew.") from None

    def _best(self) -> tuple[TinyDB, T, bool]:
        """The last is true if the file itself is damaged."""
        try:
            return *self._opened(self.path), False
        except (FileNotFoundError, NotADirectoryError):
            database = TinyDB({"about": {"1": document(format=self.FORMAT)}}, storage=AtomicStorage)
            return database, self._parse(database), False
        except Damaged:
            if not backup_of(self.path).exists():
                raise
            return *self._opened(backup_of(self.path)), True

    def read(self) -> T:
        return self._best()[1]

    @contextmanager
    def change(self) -> Iterator[tuple[TinyDB, T]]:
        with locked(self.path.with_name(f".{self.path.name}.lock")):
            database, content, damaged = self._best()
            yield database, content
            if damaged:
                # A copy: if the write fails, the file must not be missing, which would mean an empty one.
                shutil.copyfile(self.path, aside(self.path))
            commit(database, self.path, backup=not damaged)


def stamp(path: Path) -> tuple[int, int, int] | None:
    """Changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
