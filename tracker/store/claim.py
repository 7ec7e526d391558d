"""Who may write a fight.

The `.owner` file names the writer, who holds a lock of that name for as long as it lives. Taking over only rewrites
the `.owner` file, so it works while the old process hangs; the old one finds that out before its next rename.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout

from rules.core.refusal import Refusal
from tracker.store.disk import locked, rename


class Busy(Refusal):
    """The fight is open somewhere else."""


class Claim:
    def __init__(self, fight: Path) -> None:
        self._stem = fight.parent / ".locks" / fight.name
        self._owner = self._beside("owner")
        self._token = uuid4().hex
        self._life = FileLock(self._beside(self._token), thread_local=False)
        self.held = False

    def _beside(self, ending: str) -> Path:
        return self._stem.with_name(f"{self._stem.name}.{ending}")

    def _holder(self) -> str:
        try:
            # A link is replaced in one step, and takes no room on a full disk.
            return self._owner.readlink().name if self._owner.is_symlink() else self._owner.read_text()
        except (FileNotFoundError, NotADirectoryError):
            return ""

    def _alive(self, token: str) -> bool:
        try:
            with FileLock(self._beside(token), timeout=0):
                pass
        except Timeout:
            return True
        self._beside(token).unlink(missing_ok=True)
        return False

    def take(self, name: str, by_force: bool = False) -> None:
        with locked(self._beside("gate")):
            holder = self._holder()
            if holder.isalnum() and holder != self._token and self._alive(holder) and not by_force:
                raise Busy(f"{name} is open in another terminal.")
            if not self._beside(self._token).exists():
                self._life.release(force=True)
            if not self._life.is_locked:
                self._life.acquire()
            new = self._beside("new")
            new.unlink(missing_ok=True)
            try:
                new.symlink_to(self._token)
            except OSError:
                new.write_text(self._token)
            rename(new, self._owner)
            self.held = True

    @property
    def lost(self) -> bool:
        """Someone else has taken it. A lock that is only missing is no rival."""
        return self.held and self._holder() not in (self._token, "")

    @property
    def stands(self) -> bool:
        """False before it is taken, and once its files have been deleted."""
        return self.held and bool(self._holder()) and self._beside(self._token).exists()

    @contextmanager
    def gate(self) -> Iterator[None]:
        """Nobody can take over between this check and the end of the block."""
        with locked(self._beside("gate")):
            if self.lost:
                raise Busy("It was taken over in another terminal.")
            yield

    def release(self) -> None:
        self.held = False
        self._life.release(force=True)
        with suppress(OSError):
            self._beside(self._token).unlink()
