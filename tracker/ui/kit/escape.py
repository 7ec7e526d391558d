"""Keeping an Esc that reaches the app together with the next key, as it often does over SSH."""

from collections.abc import Iterable

from textual._xterm_parser import XTermParser
from textual.events import Key

_ESC = "\x1b"
# After Esc, these begin the code of another key, such as an arrow.
_BEGINS_A_CODE = "[O"
_keys_of = XTermParser._sequence_to_key_events


def _with_the_escape(parser: XTermParser, sequence: str, alt: bool = False) -> Iterable[Key]:
    is_two_keys = len(sequence) == 2 and sequence[0] == _ESC and sequence[1] not in _BEGINS_A_CODE
    if is_two_keys or alt:
        return [Key("escape", _ESC), *_keys_of(parser, sequence[-1])]
    return _keys_of(parser, sequence)


def keep_escapes() -> None:
    """Textual reads Esc and a key as Alt with that key, and has no setting for it. No key of ours needs Alt."""
    XTermParser._sequence_to_key_events = _with_the_escape  # type: ignore[method-assign, assignment]
