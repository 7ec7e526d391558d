"""Reading a text file as people really save it."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import TYPE_CHECKING

from rules.core import limits
from rules.core.game import Json
from rules.core.refusal import Refusal

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# Left free, the library takes many short Western files for some other code page.
_LIKELY = [
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "cp1252",
    "cp1251",
    "cp1253",
    "cp932",
    "gb18030",
    "cp949",
]
# The library's own limit on mess, 0.2, turns away maps and short rows of numbers. UTF-16 read a byte at a time
# scores 4, and Western text that is full of accents up to 0.6.
_WESTERN_MESS, _MOST_MESS = 0.7, 3.0


def _is_western(match: "CharsetMatch") -> bool:
    return "cp1252" in match.could_be_from_charset and match.chaos < _WESTERN_MESS


def _guessed(data: bytes, name: str) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=_LIKELY, threshold=_MOST_MESS, preemptive_behaviour=False)
    # Of the readings that fit, UTF-8 comes first and then Windows-1252. The library's own order bends both.
    match = max(matches, key=lambda each: (each.encoding == "utf_8", _is_western(each)), default=None)
    if match is None:
        raise Refusal(f"{name} is not a text file in any usual encoding. Save it as UTF-8.")
    return str(match), "cp1252" if _is_western(match) and match.encoding != "utf_8" else match.encoding


def _read_as(data: bytes, name: str, encoding: str) -> str:
    try:
        return data.decode(codecs.lookup(encoding).name)
    except UnicodeError:
        raise Refusal(f"{name} cannot be read as {encoding}. Name another encoding, or save it as UTF-8.") from None
    except (LookupError, ValueError):
        raise Refusal(f'There is no encoding "{encoding[:30]}". Try utf-8, windows-1251 or shift-jis.') from None


def _name_unless_unicode(encoding: str) -> str:
    name = codecs.lookup(encoding).name.upper().replace("_", "-").replace("ISO8859", "ISO-8859")
    return "" if name.startswith("UTF") else re.sub(r"^CP(?=125[0-8]$)", "Windows-", name)


def decoded(data: bytes, name: str, encoding: str = "") -> tuple[str, str]:
    """The text with plain line ends, and the name of its encoding unless that is Unicode.

    The encoding is guessed if none is given.
    """
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"{name} is larger than the limit of {limits.FILE_BYTES // 10**6} MB.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal(f"{name} is a workbook or an archive. Save the sheet as CSV, or unpack it.")
    if data.startswith(b"%PDF"):
        raise Refusal(f"{name} is a PDF. Copy a stat block out of it, and paste it into the library.")
    text, encoding = (_read_as(data, name, encoding), encoding) if encoding else _guessed(data, name)
    if "\0" in text.rstrip("\0"):
        raise Refusal(f"{name} is not a text file.")
    # The second is UTF-8's mark in a file that was then saved as Windows-1252.
    text = text.lstrip("\ufeff").removeprefix("ï»¿")
    return text.rstrip("\0\x1a").replace("\r\n", "\n").replace("\r", "\n"), _name_unless_unicode(encoding)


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
