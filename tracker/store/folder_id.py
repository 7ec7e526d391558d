"""Telling one data folder from another, and noticing that it has been moved or deleted while it is in use."""

import os
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from tracker.store.disk import locked, write_whole


class FolderId:
    """With `in_memory`, a folder that has no id yet does not get one on the disk."""

    def __init__(self, folder: Path, in_memory: bool = False) -> None:
        self._file = folder / "folder-id"
        self._unsaved = uuid4().hex if in_memory else ""

    def read(self) -> str:
        try:
            return self._file.read_text(encoding="ascii", errors="replace").strip()
        except OSError:
            return self._unsaved

    def made(self) -> str:
        if not self.read():
            with locked(self._file.with_name(".folder-id.lock")):
                if not self.read():
                    write_whole(self._file, uuid4().hex.encode(), backup=False)
        return self.read()


class Whereabouts:
    """Windows opens no folder in this way. Nor does it let one be moved while a file in it is locked."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._descriptor: int | None = None

    def hold(self) -> None:
        if self._descriptor is None:
            with suppress(OSError):
                self._descriptor = os.open(self._folder, os.O_RDONLY)

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def _is_at(self, path: Path) -> bool:
        try:
            return self._descriptor is None or os.path.samestat(os.fstat(self._descriptor), path.stat())
        except OSError:
            return False

    @property
    def is_gone(self) -> bool:
        return not self._is_at(self._folder)

    def new_place(self) -> Path | None:
        """None if it was deleted, or if the system does not say."""
        import fcntl

        with suppress(OSError):
            if get_path := getattr(fcntl, "F_GETPATH", None):
                path = Path(os.fsdecode(fcntl.fcntl(self._descriptor or 0, get_path, bytes(1024)).rstrip(b"\0")))
            else:
                path = Path(f"/proc/self/fd/{self._descriptor}").readlink()
            return path if self._is_at(path) else None
        return None
