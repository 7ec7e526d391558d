"""What tells one data folder from another, wherever it is moved."""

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
