"""All that the phones know about how one game looks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Generic, NamedTuple

from rules.core.draft import Command
from rules.core.facts import Rolled
from rules.core.game import Game, Json
from rules.core.options import Offer
from rules.core.state import C, S
from rules.core.words import Lookup


class Pool(NamedTuple):
    """Dice as letters, in the words of the game; and each source with what it adds."""

    dice: str
    sources: list[tuple[str, str]]
    chance: str
    # What it costs.
    price: str = ""
    # The tiles that it would cover, and a word on whom it would catch.
    area: tuple[str, ...] = ()
    catches: str = ""
    catches_a_friend: bool = False


class Card(NamedTuple):
    # Each has a label, a value and the most that it can be.
    tracks: list[tuple[str, int, int]]
    numbers: list[tuple[str, str]]
    # Under each title, names with what they mean.
    lists: dict[str, list[tuple[str, str]]]
    # The vehicle that they are in: its `name`, its `tracks`, and what else it `says`.
    ship: Json | None = None
    # What is left to spend of their open roll, in words.
    unspent: str = ""


@dataclass(frozen=True)
class PhoneUI(Generic[S, C]):
    """It is given only what players may see."""

    # The order of turns, as rows with a `name`, whether of the `party`, and a `mark` of "now", "done" or "".
    order: Callable[[S], list[Json]]
    banner: Callable[[S], str]
    # A few words on anyone.
    summary: Callable[[S, C], str]
    board: Callable[[S], Json | None]
    card: Callable[[S, C], Card]
    # For the TV: everyone, and what else the game has to show; and the name of each symbol, by its letter.
    for_the_room: Callable[[S], Json]
    symbols: dict[str, str]
    # The seen state as the options need it: with what the whole table knows of the fight, such as its house rules.
    for_options: Callable[[S, S], S]
    # What must be the same for an option to be the same.
    moment: Callable[[S, C], object]
    # Why someone has nothing to do, or what they are waiting for; or "".
    situation: Callable[[S, C], str]
    pool: Callable[[Game[S, C], S, Command], Pool | None]
    # A result as the line takes it, from the pool and what was tapped in. It refuses one that the dice cannot show.
    result: Callable[[str, str], str]
    # An offer as a phone lists it: under which heading, with what explanation, and whether among the first.
    as_listed: Callable[[S, C, Offer, Lookup[C]], Offer] = lambda state, who, offer, lookup: offer
    # The symbols that must be added to the second argument to give the first.
    difference: Callable[[str, str], str] = lambda total, part: ""
    # For a game with ranges: where everyone stands, as the one who is named sees it, or else as a whole.
    ranges: Callable[[S, str], Json | None] = lambda state, viewer: None
    # For a game with a map: the tile of everyone in sight, and the tiles that a roll's blast covers.
    places: Callable[[S], dict[str, str]] = lambda state: {}
    area: Callable[[S, Rolled], list[str]] = lambda state, roll: []


@cache
def phone_ui_of(game: Game) -> PhoneUI:
    phone_ui: PhoneUI = import_module(f"tracker.phones.{game.key}").PHONE_UI
    return phone_ui
