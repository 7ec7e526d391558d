"""What the library holds beside stat blocks: talents, gear, classes and the like."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rules.core.facts import Fact
from rules.core.names import key_of
from rules.core.state import Value

OWN = "My own"


class Item(Value, frozen=True, kw_only=True):
    """Its `options` are those of the script word that makes such a thing."""

    kind: str
    name: str
    source: str = OWN
    text: str = ""
    options: dict[str, str] = {}
    # The one stat block whose version of it this is, if its book says so.
    owner: str = ""

    @property
    def key(self) -> tuple[str, str, str, str]:
        return self.kind, key_of(self.name), self.source, self.owner


class ItemKind(NamedTuple):
    # Each option, with a hint for the form; and a reading of an item that raises a Refusal if it is wrong.
    options: Mapping[str, str]
    read: Callable[[Item], object]
    # The names of those that the rules have a row for.
    standard: Callable[[], Sequence[str]] = list


class Defined(Fact, frozen=True, tag="defined"):
    """Something of the table's own. Whoever plays the line keeps it in the library."""

    item: Item

    def words(self) -> str:
        return f"The {self.item.kind} {self.item.name} is kept in the library"


def written_options(options: Mapping[str, str]) -> str:
    return ", ".join(f"{key} {text}" for key, text in options.items() if text)
