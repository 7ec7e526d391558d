"""All that a phone may send. Anything else is refused whole."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.json import Decoder

_Word = Annotated[str, Meta(max_length=200)]


class _Message(Struct, frozen=True, tag_field="type", tag=str.lower, forbid_unknown_fields=True):
    pass


class Join(_Message, frozen=True):
    """As this character, in place of any other."""

    name: _Word


class Look(_Message, frozen=True):
    """Asks for the pool of an option."""

    option: _Word
    picks: dict[_Word, list[_Word]] = {}


class Intent(_Message, frozen=True):
    """`id` tells one that is sent twice. `stamp` is that of the screen on which it was chosen."""

    id: Annotated[str, Meta(min_length=1, max_length=40)]
    stamp: int
    option: _Word
    picks: dict[_Word, list[_Word]] = {}
    # "table" asks for the whole pool, to roll it with real dice; "result" then says what they show.
    dice: Literal["app", "table", "result"] = "app"
    result: Annotated[str, Meta(pattern="^[a-z0-9]{0,80}$")] = ""


class Withdraw(_Message, frozen=True):
    pass


Message = Join | Look | Intent | Withdraw
DECODER: Decoder[Message] = Decoder(Message)
