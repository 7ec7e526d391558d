"""All that the shell knows about how a game looks and is played."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, Generic, NamedTuple

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.game import Game
from rules.core.items import Item
from rules.core.options import Option
from rules.core.state import C, S
from tracker.ui.controller import Action, Controller, View
from tracker.ui.kit.form import Field
from tracker.ui.kit.lines import Line, Span
from tracker.ui.kit.prompt import Prompt
from tracker.ui.shell import Shell


class PartyLine(NamedTuple):
    """Something that is done to a party between fights. The GM answers one question, and that makes a script line."""

    key: str
    label: str
    # From the party as a fight would have it.
    hint: Callable[[Any], str]
    # From the selected member's name, and the answer.
    line: Callable[[str, str], str]
    usual_answer: str = ""
    # A second question, whose answer is added to the line as an option: its name, and the question.
    then: tuple[str, str] | None = None
    is_for_a_member: bool = False
    is_offered_as_a_session_ends: bool = False
    is_asked_as_a_session_begins: bool = False
    # Whether this party has a use for it.
    is_wanted: Callable[[Any], object] = lambda state: True


class Card(NamedTuple):
    """What the list of combatants shows of someone, beside their number and their name."""

    # One for each heading; and the same on as little room as they can take.
    figures: list[Line]
    brief: Line
    states: list[Line]
    # What is shown where there is room, such as each weapon.
    details: Callable[[], list[Line]]
    # What stands for them on a map.
    token: Line = []


@dataclass(frozen=True)
class GameUI(Generic[S, C]):
    # Its panes and where they go: a `Layout` of `board/panes.py`.
    layout: Callable[[View[S, C]], Any]
    actions: Sequence[Action[S, C]]
    # The game's own commands behind the keys that every game has.
    take_turn: Callable[[str], Command]
    end_turn: Command
    rest: Command
    # What the strip shows while nothing is being asked.
    resting: Callable[[Controller[S, C]], Prompt]
    status: Callable[[S], str]

    # A combatant's card for a pane of this width, and the headings of its figures.
    card: Callable[[View[S, C], C, int], Card]
    headings: Callable[[View[S, C], int], list[str]]
    # Opens the strip on which an option is played, or plays it at once.
    begin: Callable[[Controller[S, C], Option], object]
    # What a command would do that its facts do not say, from the states before and after it and whose it is.
    consequences: Callable[[S, S, str], list[str]]
    # What the GM should know before a command ends one or more turns, such as that someone will bleed to death.
    warning_before: Callable[[Controller[S, C], Command], str]
    # The key with which a player's answer to an attack is given, such as a parry.
    key_of_an_answer: Callable[[Command], str]
    stat_block: Callable[[S, C, int], list[Line]]
    dice: Callable[[str], Line]

    kinds: Sequence[str]
    # The editor's fields for a combatant; with True, their wounds and the like too.
    fields: Callable[[C, bool], list[Field]]
    # The fields that a row of numbers after the name fills, and what to say under a sheet while a field is typed in.
    row_of_numbers: Sequence[str]
    remarks: Callable[[S, C, str], list[Span]]
    house_hints: dict[str, str]
    # For the house rules that are one of a few words.
    house_values: dict[str, tuple[str, ...]]
    # Opens the strip that a command came from, filled in. False if it has none.
    reopen: Callable[[Controller[S, C], Command], bool]
    # The strip on which the dice of a command are rolled or typed, under a title; or None if it rolls none.
    dice_strip: Callable[[Controller[S, C], str, Command], Prompt | None]
    # What a game's own panes draw for some steps, each given as the state before it and its facts.
    traced: Callable[[list[tuple[S, list[Fact]]]], object] | None
    # For the help: what GMs ask, and the keys for it, each as its action's name in braces.
    how_to: Sequence[tuple[str, str]]
    # The kinds of thing in the library that someone can be given; and those that open in an editor of the game's own.
    gear: Sequence[str]
    editors: dict[str, Callable[[Shell, Item], object]]
    # How those of some kinds are drawn in the library, at a width.
    pictures: dict[str, Callable[[Item, int], list[Line]]]
    # A member's health on the party's page.
    health: Callable[[C], Line]
    between_fights: Sequence[PartyLine]
    # How the damage of a hit is corrected in its line.
    amend_hint: str
    # More ways for someone to arrive, each with its words on an `add` line.
    arrivals: dict[str, str]
    # For the script words that refusals name: the action that does the same, and the key in its menu.
    keys_for: dict[str, tuple[str, str]]
    # What to ask once someone has joined a fight, such as where they stand.
    joined: Callable[[Controller[S, C], list[str]], object]
    # A pasted stat block as a combatant, and the doubts about its fields.
    pasted: Callable[[str], tuple[C, list[tuple[str, str]]]] | None

    # For the players' view: whose turn it is, in a word or two, and the strip.
    banner: Callable[[S], str]
    for_players: Callable[[View[S, C], int], list[Line]]


@cache
def game_ui_of(game: Game) -> GameUI:
    game_ui: GameUI = import_module(f"tracker.ui.{game.key}").GAME_UI
    return game_ui
