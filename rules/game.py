"""All that the application knows about a game's rules."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from rules.draft import Command, Draft
from rules.state import C, S
from rules.words import Verb


@dataclass(frozen=True)
class Page:
    """One table of the rules reference: a title, and rows of a name and what it means."""

    title: str
    rows: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Game(Generic[S, C]):
    key: str
    title: str
    state: type[S]
    combatant: type[C]
    verbs: Mapping[str, Verb]
    # The side that the players are on, and what `hurt` measures.
    party: str
    track: str

    # The game's part in commands that all games share. `settle` follows every command.
    join: Callable[[Draft[S, C], C], None]
    arrive: Callable[[Draft[S, C], str], None]
    leave: Callable[[Draft[S, C], str], None]
    finish: Callable[[Draft[S, C]], None]
    settle: Callable[[Draft[S, C]], None]

    # The house rules as text, and the state with some of them changed.
    house: Callable[[S], dict[str, str]]
    with_house: Callable[[S, Mapping[str, Any]], S]

    # The game's own JSON keys, for the fight and for a combatant.
    report: Callable[[S], dict[str, Any]]
    describe: Callable[[C], dict[str, Any]]
    # A combatant's kind, and (damage taken, the most that can be taken).
    kind: Callable[[C], str]
    hurt: Callable[[C], tuple[int, int]]
    # A combatant as the text of `edit` options, and back: a new one from its name, or a changed one.
    created: Callable[[str, Mapping[str, str]], C]
    sheet: Callable[[C], dict[str, str]]
    edited: Callable[[C, Mapping[str, str]], C]
    # The state with nothing in it that players may not see.
    redact: Callable[[S], S]
    reference: Callable[[S], list[Page]]

    # Between fights: whether one belongs to the party, what they keep, and what a night's rest does.
    lasts: Callable[[C], bool]
    carried: Callable[[C], C]
    rested: Callable[[C], C]
    # A member as the party has them now, in the place that their older self has in a prepared fight.
    rejoined: Callable[[C, C], C]
    # The same line-up, unhurt, before the fight starts.
    fresh: Callable[[S], S]

    # For forecasts: commands to try next, best first; and the fight with one enemy more or fewer, by label.
    tactics: Callable[[S], Iterator[Command]]
    what_ifs: Callable[[S], dict[str, S]]


AnyGame = Game[Any, Any]
