"""The files to import: those that are named, and those in a folder or a zip. Nothing is unpacked to the disk."""

import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple, NoReturn
from zipfile import BadZipFile, ZipFile, ZipInfo

from rules.core import limits
from rules.core.refusal import Refusal
from tracker.files import read_bytes

SUFFIXES = (".json", ".csv", ".tsv", ".toml", ".txt", ".db", ".xml")


class File(NamedTuple):
    # For one in a zip, the zip's path and then its own.
    path: Path
    read: Callable[[], bytes]


def _is_a_zip(path: PurePosixPath | Path) -> bool:
    return path.suffix.lower() == ".zip"


def _is_wanted(path: PurePosixPath | Path) -> bool:
    is_hidden = any(part.startswith((".", "__MACOSX")) for part in path.parts)
    return (path.suffix.lower() in SUFFIXES or _is_a_zip(path)) and not is_hidden


def _refuse(why: str) -> NoReturn:
    raise Refusal(why)


def _read_member(archive: ZipFile, member: ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(limits.FILE_BYTES + 1)
    except (BadZipFile, RuntimeError, OSError, EOFError, ValueError, zlib.error, lzma.LZMAError) as error:
        why = "it has a password" if member.flag_bits & 1 else str(error)
        raise Refusal(f"It cannot be read from its zip: {why}.") from None


def _opened(path: Path) -> ZipFile:
    """macOS writes names in UTF-8 without saying so. Those that are not UTF-8 are in the format's own encoding."""
    with suppress(UnicodeDecodeError):
        return ZipFile(path, metadata_encoding="utf-8")
    return ZipFile(path)


def _in_zip(path: Path, stack: ExitStack) -> Iterator[File]:
    """Pictures and the like are passed over, and count for no limit."""
    try:
        archive = stack.enter_context(_opened(path))
    except (BadZipFile, OSError, ValueError, NotImplementedError):
        raise Refusal(f"{path.name} is damaged, or is no zip.") from None
    members = {PurePosixPath(each.filename.replace("\\", "/").lstrip("/")): each for each in archive.infolist()}
    wanted = {name: member for name, member in members.items() if _is_wanted(name)}
    if len(wanted) > limits.ENTRIES:
        raise Refusal(f"{path.name} holds more than {limits.ENTRIES:,} files.")
    if sum(member.file_size for name, member in wanted.items() if not _is_a_zip(name)) > limits.FILE_BYTES:
        raise Refusal(
            f"{path.name} holds more than the limit of {limits.FILE_BYTES // 10**6} MB, without its pictures."
        )
    for name in sorted(wanted):
        if _is_a_zip(name):
            yield File(path / name, partial(_refuse, f"It is a zip inside {path.name}. Unpack that, and import it."))
        else:
            yield File(path / name, partial(_read_member, archive, wanted[name]))


def _in_folder(path: Path, stack: ExitStack) -> Iterator[File]:
    for each in sorted(each for each in path.rglob("*") if _is_wanted(each.relative_to(path)) and each.is_file()):
        try:
            yield from files_at(each, stack)
        except Refusal as refusal:
            yield File(each, partial(_refuse, refusal.why))


def files_at(path: Path, stack: ExitStack) -> list[File]:
    """A zip stays open for as long as the stack does."""
    if path.is_dir():
        found = list(_in_folder(path, stack))
    elif _is_a_zip(path) and path.is_file():
        found = list(_in_zip(path, stack))
    else:
        return [File(path, partial(read_bytes, path))]
    if not found:
        raise Refusal(f"{'The folder ' * path.is_dir()}{path} holds no JSON, XML, CSV, TSV or TOML file.")
    return found
