"""A TinyDB file that several processes change: each change reads it afresh, under a lock."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, NamedTuple

import msgspec
from tinydb import TinyDB

from rules.core.state import T
from tracker.store.storage import (
    FAULTS,
    AtomicStorage,
    Damaged,
    Newer,
    Tables,
    aside,
    backup_of,
    commit,
    document,
    is_unknown,
    keep_old_format,
    locked,
    stamp,
    tables_of,
)
from tracker.store.upgrades import FORMAT, upgraded


class _Opened(NamedTuple, Generic[T]):
    database: TinyDB
    content: T
    # The format that it is in on the disk.
    version: int
    from_backup: bool = False


class SharedFile(Generic[T]):
    """`parse` reads its tables. A file that it fails on is damaged, and is read from its last good copy.

    `kind` names it to the upgrader. A file with none has never changed its format.
    """

    def __init__(self, path: Path, parse: Callable[[TinyDB], T], kind: str = "") -> None:
        self.path, self._parse, self._kind = path, parse, kind
        self._format = FORMAT if kind else 1

    def stamp(self) -> tuple[int, int, int] | None:
        return stamp(self.path)

    def _of_tables(self, tables: Tables, version: int) -> _Opened[T]:
        database = TinyDB(tables | {"about": {"1": document(format=self._format)}}, storage=AtomicStorage)
        return _Opened(database, self._parse(database), version)

    def _opened(self, path: Path) -> _Opened[T]:
        try:
            tables = tables_of(path.read_bytes())
            version = msgspec.json.decode(tables["about"]["1"]["format"], type=int)
            if version > self._format:
                raise Newer(f"{path} is from a newer Roundkeeper (format {version}). Upgrade to use it.")
            return self._of_tables(upgraded(self._kind, tables, version) if self._kind else tables, version)
        except FAULTS as fault:
            if is_unknown(fault):
                raise Newer(f"{path} is from a newer Roundkeeper ({fault}). Upgrade to use it.") from None
            raise Damaged(f"{self.path} is damaged, and has no good copy. Move it away to start anew.") from None

    def _best(self) -> _Opened[T]:
        try:
            return self._opened(self.path)
        except (FileNotFoundError, NotADirectoryError):
            return self._of_tables({}, self._format)
        except Damaged:
            if not backup_of(self.path).exists():
                raise
            return self._opened(backup_of(self.path))._replace(from_backup=True)

    def read(self) -> T:
        return self._best().content

    @contextmanager
    def change(self) -> Iterator[tuple[TinyDB, T]]:
        with locked(self.path.with_name(f".{self.path.name}.lock")):
            opened = self._best()
            yield opened.database, opened.content
            if opened.from_backup:
                # A copy: if the write fails, the file must not be missing, which would mean an empty one.
                shutil.copyfile(self.path, aside(self.path))
            elif opened.version < self._format:
                keep_old_format(self.path, opened.version)
            commit(opened.database, self.path, backup=not opened.from_backup)
