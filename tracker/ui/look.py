"""All that the shell knows about how a game looks and is played."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from rules.game import AnyGame
from tracker.ui.kit.form import Field
from tracker.ui.kit.lines import Line
from tracker.ui.kit.pane import Pane
from tracker.ui.kit.prompt import Prompt

if TYPE_CHECKING:
    from tracker.ui.board.desk import Desk, View

PREPARING, RUNNING, IN_A_TURN, ENDED = "preparing", "running", "in a turn", "ended"


@dataclass(frozen=True)
class Action:
    """One entry behind a key, the footer, the palette, the help and the manual."""

    name: str
    key: str
    help: str
    run: Callable[[Desk], object]
    # The stages of a fight in which the footer offers it.
    footer: tuple[str, ...] = ()


@dataclass(frozen=True)
class Look:
    # The game's own panes, and the ids of all panes in the order that its stylesheet lays them out.
    panes: Callable[[View], list[Pane]]
    layout: tuple[str, ...]
    actions: Sequence[Action]
    # What the strip shows while nothing is being asked.
    resting: Callable[[Desk], Prompt]
    status: Callable[[Any], str]

    # A card in so many lines (1, 3 or more): the shell puts its number in front. And the whole stat block.
    card: Callable[[View, Any, int, int], list[Line]]
    # What the columns of a one-line card are.
    legend: str
    stat_block: Callable[[Any, int], list[Line]]
    dice: Callable[[str], Line]

    kinds: Sequence[str]
    # The editor's fields for a combatant; with True, their wounds and the like too.
    fields: Callable[[Any, bool], list[Field]]
    house_hints: dict[str, str]
    # How the damage of a hit is corrected in its line.
    amend_hint: str
    # What to ask once someone has joined a fight, such as where they stand.
    joined: Callable[[Desk, list[str]], object]
    # A pasted stat block as a combatant, and the doubts about its fields.
    pasted: Callable[[str], tuple[Any, list[tuple[str, str]]]] | None

    # For the players' view: whose turn it is, in a word or two, and the strip.
    banner: Callable[[Any], str]
    for_players: Callable[[View, int], list[Line]]


def look_of(game: AnyGame) -> Look:
    look: Look = import_module(f"tracker.ui.{game.key}").LOOK
    return look
