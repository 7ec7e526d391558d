"""Files that are never half written, on any of the systems that GMs carry."""

import errno
import glob
import os
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout

from rules.core.refusal import Refusal

Gate = Callable[[], AbstractContextManager[object]]
Stamp = tuple[int, int, int] | None
# Windows refuses to rename over a file that a reader, an indexer or a virus scanner holds open.
RENAME_WAITS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
LONGEST_WRITE_SECONDS = 600


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def aside(path: Path) -> Path:
    """Where a damaged file is kept."""
    return path.with_name(f"{path.name}.damaged-{uuid4().hex[:6]}")


def stamp(path: Path) -> Stamp:
    """Changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def written_at(path: Path) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))


def rename(source: Path, target: Path) -> Path:
    for wait in RENAME_WAITS:
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(wait)
    return source.replace(target)


def _sync(descriptor: int) -> None:
    """On macOS `fsync` leaves the data in the drive's own cache. Not every file system there knows the full one."""
    with suppress(ImportError, OSError):
        import fcntl

        if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
            fcntl.fcntl(descriptor, full_sync)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """Windows, and some file systems elsewhere, cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _temporary_stem(path: Path) -> str:
    """The name is cut, so that it is never too long where the file's own is not."""
    return f".{path.name[:70].encode()[:120].decode(errors='ignore')}"


def _temporary(path: Path) -> Path:
    return path.with_name(f"{_temporary_stem(path)}.{uuid4().hex[:8]}.tmp")


def remove_leftovers(path: Path) -> None:
    """What a kill left of this file, its backup and its older format. Only whoever holds its lock may call this."""
    for leftover in path.parent.glob(f"{glob.escape(_temporary_stem(path))}*.tmp"):
        with suppress(OSError):
            leftover.unlink()


def remove_old_leftovers(folder: Path) -> None:
    """Without a lock, only a file that nobody can still be writing is removed."""
    for leftover in folder.glob(".*.????????.tmp"):
        with suppress(OSError):
            if time.time() - leftover.stat().st_ctime > LONGEST_WRITE_SECONDS:
                leftover.unlink()


def _back_up(file: Path, backup: Path) -> None:
    temporary = _temporary(backup)
    try:
        try:
            os.link(file, temporary)
        except OSError:
            # FAT and exFAT have no hard links.
            shutil.copyfile(file, temporary)
        rename(temporary, backup)
    finally:
        temporary.unlink(missing_ok=True)


def _mode_to_keep(path: Path) -> int | None:
    """A rename would replace a read-only file as readily as any other."""
    if not path.exists():
        return None
    mode = stat.S_IMODE(path.stat().st_mode)
    if not mode & stat.S_IWUSR or not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))
    return mode


def write_whole(
    path: Path, data: bytes, gate: Gate = nullcontext, backup: bool = True, is_private: bool = False
) -> None:
    """Replace a file, or the one that a link leads to, in one step. The version before it stays as the backup.

    `gate` may refuse the rename. A private file can be read by its owner alone, from its first byte.
    """
    target = path.resolve()
    mode, temporary = _mode_to_keep(target), _temporary(target)
    try:
        if is_private:
            mode = stat.S_IRUSR | stat.S_IWUSR
            temporary.touch(mode)
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
        if mode is not None:
            with suppress(OSError):
                temporary.chmod(mode)
        with gate():
            if backup and mode is not None:
                # With no room for a backup, the new version still matters more.
                with suppress(OSError):
                    _back_up(target, backup_of(path))
            rename(temporary, target)
    finally:
        with suppress(OSError):
            temporary.unlink()
    _sync_folder(target.parent)


def keep_old_format(path: Path, version: int) -> None:
    """Before a file is first written in today's format, it is copied to stand beside the new one for good."""
    if not path.exists():
        return
    data = path.read_bytes()
    for number in count(1):
        old = path.with_name(f"{path.name}.format-{version}" + (f"-{number}" if number > 1 else ""))
        if not old.exists():
            write_whole(old, data, backup=False)
        if old.read_bytes() == data:
            return


@contextmanager
def locked(path: Path) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(path, timeout=10, poll_interval=0.005):
            yield
    except Timeout:
        raise Refusal("Another Roundkeeper has been writing here for ten seconds. Is it suspended?") from None
