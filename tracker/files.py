"""Reading a text file as people really save it."""

import codecs
import tomllib
from pathlib import Path

from rules.core import limits
from rules.core.game import Json
from rules.core.refusal import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _encoding(data: bytes) -> str:
    if marked := next((name for mark, name in _MARKS if data.startswith(mark)), None):
        return marked
    start = data[:2000]
    if start.count(0) > len(start) // 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    return "utf-8-sig"


def _legacy(data: bytes, name: str) -> tuple[str, str]:
    """Windows-1252, unless so much is outside ASCII that it is another alphabet."""
    if sum(byte > 127 for byte in data[:50_000]) < min(len(data), 50_000) // 8:
        return data.decode("cp1252", "replace"), "Windows-1252"
    from charset_normalizer import from_bytes

    best = from_bytes(data).best()
    if best is None:
        raise Refusal(f"{name} is not a text file.")
    return str(best), best.encoding


def decoded(data: bytes, name: str) -> tuple[str, str]:
    """The text with plain line ends, and its encoding if that had to be guessed."""
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"{name} is larger than the limit of {limits.FILE_BYTES // 10**6} MB.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal(f"{name} is a workbook or an archive. Save the sheet as CSV, or unpack it.")
    if data.startswith(b"%PDF"):
        raise Refusal(f"{name} is a PDF. Copy a stat block out of it, and paste it into the library.")
    try:
        text, guessed = data.decode(_encoding(data)), ""
    except UnicodeDecodeError:
        text, guessed = _legacy(data.removeprefix(codecs.BOM_UTF8), name)
    if "\0" in text.rstrip("\0"):
        raise Refusal(f"{name} is not a text file.")
    return text.rstrip("\0\x1a").lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), guessed


def read_bytes(path: Path) -> bytes:
    """At most one byte past the limit is read."""
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        from difflib import get_close_matches

        beside = [other.name for other in path.parent.glob("*")] if path.parent.is_dir() else []
        hint = "".join(f" Did you mean {near}?" for near in get_close_matches(path.name, beside, 1))
        raise Refusal(f"There is no file {path}.{hint}") from None
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    except ValueError:
        raise Refusal("That is not a file's name.") from None


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), path.name)[0]


def located(path: str, beside: Path | None = None) -> Path:
    """A path that the user typed. One in a script is looked for beside the script first."""
    try:
        typed = Path(path).expanduser()
        # Asked now, so that a name too long for the system is refused here.
        typed.exists()
        return beside / typed if beside and (beside / typed).exists() else typed
    except (RuntimeError, OSError) as error:
        why = f" {error.strerror}." if isinstance(error, OSError) else ""
        raise Refusal(f'"{path[:60]}" cannot be used as a file\'s name.{why}') from None


def read_toml(text: str, name: str) -> Json:
    try:
        data = tomllib.loads(text)
        # A number too long to print can still be written in hexadecimal.
        repr(data)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refusal(f"{name} is not valid TOML: {error}.") from None
    except ValueError:
        raise Refusal(f"{name} holds a number of thousands of digits.") from None
    return data
