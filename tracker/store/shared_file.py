"""A TinyDB file that several processes change: each change reads it afresh, under a lock."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Generic, NamedTuple

import msgspec
from tinydb import TinyDB

from rules.core.state import T
from tracker.store.disk import aside, backup_of, keep_old_format, locked, remove_leftovers, stamp, written_at
from tracker.store.storage import FAULTS, AtomicStorage, Damaged, Newer, Tables, commit, document, is_unknown, tables_of
from tracker.store.upgrades import FORMAT, upgraded


class _Opened(NamedTuple, Generic[T]):
    database: TinyDB
    content: T
    # The format that it is in on the disk.
    version: int
    from_backup: bool = False


class SharedFile(Generic[T]):
    """`parse` reads its tables. A file that it fails on is damaged, and is read from its last good copy.

    `notices` is told whenever that happens. `kind` names it to the upgrader. A file with none has never changed its
    format. With `in_memory`, changes last as long as this object and never reach the disk.
    """

    def __init__(
        self, path: Path, parse: Callable[[TinyDB], T], notices: list[str], kind: str = "", in_memory: bool = False
    ) -> None:
        self.path, self._parse, self._kind = path, parse, kind
        self._format = FORMAT if kind else 1
        self._notices, self._told = notices, ""
        self._in_memory = in_memory
        self._unsaved: bytes | None = None

    def stamp(self) -> object:
        """Changes whenever the content does."""
        return self._unsaved or stamp(self.path)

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

    def _tell(self, notice: str) -> None:
        if notice != self._told:
            self._told = notice
            self._notices.append(notice)

    def _from_backup(self, what: str) -> _Opened[T]:
        backup = backup_of(self.path)
        opened = self._opened(backup)._replace(from_backup=True)
        self._tell(
            f"{self.path.name} is {what}, so {backup.name} is used. "
            f"Whatever was changed after {written_at(backup)} may be missing."
        )
        return opened

    def _best(self) -> _Opened[T]:
        if self._unsaved:
            return self._of_tables(tables_of(self._unsaved), self._format)
        has_backup = backup_of(self.path).exists()
        try:
            return self._opened(self.path)
        except (FileNotFoundError, NotADirectoryError):
            if has_backup:
                with suppress(Damaged):
                    return self._from_backup("missing")
                self._tell(f"{self.path.name} is missing and its backup is damaged, so it begins empty.")
            return self._of_tables({}, self._format)
        except Damaged:
            if not has_backup:
                raise
            return self._from_backup("damaged")

    def read(self) -> T:
        return self._best().content

    @contextmanager
    def change(self) -> Iterator[tuple[TinyDB, T]]:
        if self._in_memory:
            opened = self._best()
            yield opened.database, opened.content
            self._unsaved = msgspec.json.encode(opened.database.storage.read())
            return
        file = self.path.resolve()
        with locked(file.with_name(f".{file.name}.lock")):
            remove_leftovers(file)
            opened = self._best()
            yield opened.database, opened.content
            if opened.from_backup and self.path.exists():
                shutil.copyfile(self.path, aside(self.path))
            elif opened.version < self._format:
                keep_old_format(self.path, opened.version)
            commit(opened.database, self.path, backup=not opened.from_backup)
