"""What a phone may ask for. Each game lists its deeds, and the phone picks from those lists and nothing else."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Generic, NamedTuple

from rules.core.game import Game, Json
from rules.core.refusal import Refusal
from rules.core.state import C, S
from rules.core.words import quote

Picks = Mapping[str, Sequence[str]]


class Option(NamedTuple):
    value: str
    label: str = ""
    note: str = ""


class Field(NamedTuple):
    name: str
    label: str
    options: Sequence[Option]
    # "one", "any" number of them, or one "tile" of the map.
    takes: str = "one"


class Picked:
    """Picks that have been checked against a deed's fields. A combatant in them is named as the players know them."""

    def __init__(self, picks: Picks, real_names: Mapping[str, str]) -> None:
        self._picks, self._real_names = picks, real_names

    def all(self, field: str) -> Sequence[str]:
        return self._picks.get(field, ())

    def one(self, field: str) -> str:
        return "".join(self.all(field)[:1])

    def name(self, name: str) -> str:
        """As a word of the line."""
        return quote(self._real_names.get(name, name))

    def who(self, field: str) -> str:
        return self.name(self.one(field))


class Deed(NamedTuple):
    key: str
    label: str
    line: Callable[[Picked], str] | str
    fields: Sequence[Field] = ()
    note: str = ""
    group: str = ""
    rolls: bool = False
    # What its form says about it.
    text: str = ""

    def checked(self, picks: Picks) -> Picks:
        if picks.keys() - {field.name for field in self.fields}:
            raise Refusal("That is not one of the choices.")
        for field in self.fields:
            picked = picks.get(field.name, ())
            if len(set(picked)) < len(picked) or set(picked) - {option.value for option in field.options}:
                raise Refusal("That is not one of the choices.")
            if field.takes != "any" and len(picked) != 1:
                raise Refusal(f"Pick one: {field.label.lower()}.")
        return picks

    def line_for(self, picks: Picks, real_names: Mapping[str, str]) -> str:
        return self.line if isinstance(self.line, str) else self.line(Picked(picks, real_names))

    def in_words(self, picks: Picks) -> str:
        named = [
            option.label or option.value
            for field in self.fields
            for option in field.options
            if option.value in picks.get(field.name, ())
        ]
        return ", ".join([self.label[:1].lower() + self.label[1:], *named])

    def described(self) -> Json:
        fields = [field._asdict() | {"options": [each._asdict() for each in field.options]} for field in self.fields]
        return {key: getattr(self, key) for key in ("key", "label", "note", "group", "rolls", "text")} | {
            "fields": fields
        }


class Pool(NamedTuple):
    """Dice as letters, in the words of the game; and each source with what it adds."""

    dice: str
    sources: list[tuple[str, str]]
    chance: str
    # What is paid before it is rolled.
    price: str = ""


class Card(NamedTuple):
    # Each has a label, a value and the most that it can be.
    tracks: list[tuple[str, int, int]]
    numbers: list[tuple[str, str]]
    # Under each title, names with what they mean.
    lists: dict[str, list[tuple[str, str]]]


@dataclass(frozen=True)
class Sides(Generic[S, C]):
    """A fight as a player sees it, and as it is. `real` is only for asking what has been done to `who`."""

    seen: S
    who: C
    real: S
    real_name: str


@dataclass(frozen=True)
class Handset(Generic[S, C]):
    """All that the phones know about one game. But for `Sides.real`, it is given only what players may see."""

    # The order of turns, as rows with a `name`, whether of the `party`, and a `mark` of "now", "done" or "".
    order: Callable[[S], list[Json]]
    banner: Callable[[S], str]
    # A few words on anyone.
    summary: Callable[[S, C], str]
    board: Callable[[S], Json | None]
    card: Callable[[S, C], Card]
    # The seen state with what the whole table knows, and its own deeds need.
    with_house_rules: Callable[[S, S], S]
    deeds: Callable[[Sides[S, C]], Iterator[Deed]]
    # What must be the same for a deed to be the same.
    moment: Callable[[S, C], object]
    pool: Callable[[Game[S, C], S, str], Pool | None]
    # A result as the line takes it, from the pool and what was tapped in. It refuses one that the dice cannot show.
    result: Callable[[str, str], str]


@cache
def handset_of(game: Game) -> Handset:
    handset: Handset = import_module(f"tracker.phones.{game.key}").HANDSET
    return handset


def names(everyone: Iterable[C], note: Callable[[C], str] = lambda who: "") -> list[Option]:
    return [Option(who.name, note=note(who)) for who in everyone]


def naming(verb: str) -> Callable[[Picked], str]:
    return lambda picked: f"{verb} {picked.who('target')}"
