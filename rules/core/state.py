"""What every game's state has in common.

Saves leave out fields that hold their default, so the field names and the defaults of every `Value` are part of the
save format: add fields freely, but change neither. tests/fixtures/schema holds each released format to that.
"""

from functools import cache
from typing import Annotated, Any, Generic, get_args, get_type_hints

from msgspec import Meta, Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

_A_NAME = "a combatant's name"
Who = Annotated[str, _A_NAME]


def one_of(*words: str) -> Meta:
    """For `Annotated`: a file that holds any other word in this field is damaged."""
    return Meta(pattern=f"^({'|'.join(words)})$")


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Frozen values form no cycles, so the garbage collector need not track them."""


class Fighter(Value, frozen=True, kw_only=True):
    name: Who
    side: str = ""
    state: Annotated[str, one_of("up", "out", "dead")] = "up"
    hidden: bool = False
    # A reinforcement: hidden, and with no part in the fight until revealed.
    waiting: bool = False
    # The round from which a reinforcement is offered; 0 for none.
    due: int = 0
    # Which member of the campaign's party they are, if they came from it. No rename changes it.
    member_id: str = ""
    # What the players know them as, if not by their name.
    alias: str = ""
    temper: Annotated[str, one_of("", "brute", "marksman", "leader", "coward")] = ""
    notes: str = ""
    description: str = ""
    # What its source files it under, such as Undead or Combat 5.
    tags: tuple[str, ...] = ()
    # The name in the library that they were added from. No rename changes it.
    stat_block: str = ""
    # How many they have of each thing that is counted, and how many of each they have used in this fight.
    stock: dict[str, int] = {}
    stock_used: dict[str, int] = {}
    # Only in the players' view of an enemy, where it stands for all the numbers: "unhurt", "hurt"...
    veiled: str = ""

    @property
    def fighting(self) -> bool:
        return self.state == "up" and not self.waiting

    @property
    def is_to_come(self) -> bool:
        """A reinforcement who has a round."""
        return self.state == "up" and self.waiting and self.due > 0

    @property
    def takes_part(self) -> bool:
        return self.fighting or self.is_to_come

    @property
    def holds_the_field(self) -> bool:
        """Whether their side is still in the fight for as long as they are."""
        return self.fighting

    @property
    def is_plural(self) -> bool:
        """Whether their name takes a plural verb, as "Bandits" does."""
        return False

    @property
    def is_a_person(self) -> bool:
        """Whether a player could be them."""
        return True

    @property
    def in_the_open(self) -> bool:
        """Whether they are someone whom an attack would pick."""
        return self.fighting

    @property
    def present(self) -> bool:
        """Up or out: they can be hit, and they take up room."""
        return self.state != "dead" and not self.waiting


# Code that names no game leaves these out, and sees only what all games share.
C = TypeVar("C", bound=Fighter, default=Fighter, covariant=True)
# For a function that gives back the kind of combatant that it was given.
F = TypeVar("F", bound=Fighter)


class Reminder(Value, frozen=True):
    round: int
    text: str


class Briefing(Value, frozen=True, kw_only=True):
    """The GM's own page."""

    aloud: str = ""
    objectives: str = ""
    treasure: str = ""
    reminders: tuple[Reminder, ...] = ()


class Fight(Value, Generic[C], frozen=True, kw_only=True):
    campaign: str = ""
    round: int = 0
    active: Who | None = None
    acted: tuple[Who, ...] = ()
    outcome: str = ""
    combatants: dict[Who, C] = {}
    # Of those who have left or been renamed. Their numbers are not given out again.
    former_names: tuple[str, ...] = ()
    # Whether players are kept from knowing how hurt their enemies are.
    health_hidden: bool = False
    briefing: Briefing = Briefing()
    # The GM's own paragraph, which players read in the recap.
    recap: str = ""
    # The campaign's party, and what its session carries over, as they were when this fight last took them.
    party_taken: tuple[C, ...] = ()
    shared_taken: dict[str, tuple[int, ...]] = {}
    # The members who have been taken out of this fight, as they were then. The party gets what it did to them.
    departed: tuple[C, ...] = ()

    @property
    def running(self) -> bool:
        return self.round > 0 and not self.outcome


S = TypeVar("S", bound=Fight, default=Fight, covariant=True)
FightT = TypeVar("FightT", bound=Fight)
T = TypeVar("T")


@cache
def field_types(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


def is_marked(hint: object, mark: str) -> bool:
    """Whether a type, or any type inside it, is annotated with this mark."""
    return hint == mark or any(is_marked(part, mark) for part in get_args(hint))


def holds_names(hint: object) -> bool:
    return is_marked(hint, _A_NAME)


def renamed(value: T, old: str, new: str, is_name: bool = False) -> T:
    """The value with one combatant's name changed in every field that is declared as `Who`."""
    result: Any = value
    if isinstance(value, Value):
        hints = field_types(type(value))
        fields = value.__struct_fields__
        result = replace(value, **{f: renamed(getattr(value, f), old, new, holds_names(hints[f])) for f in fields})
    elif isinstance(value, tuple):
        result = tuple(renamed(item, old, new, is_name) for item in value)
    elif isinstance(value, dict):
        result = {renamed(key, old, new, is_name): renamed(item, old, new) for key, item in value.items()}
    elif is_name and value == old:
        result = new
    return result  # type: ignore[no-any-return]
