"""A step in the making, and the commands that make one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice
from rules.events import Entry, Event, Told, changes
from rules.refusal import Refusal
from rules.state import C, S

if TYPE_CHECKING:
    from rules.game import Game


class Draft(Generic[S, C]):
    """The state as one command changes it. The state that it was made from is never touched."""

    def __init__(self, game: Game[S, C], state: S, dice: Dice) -> None:
        self.game = game
        self.combatants: dict[str, C] = dict(state.combatants)
        self.state: S = replace(state, combatants=self.combatants)
        self.dice = dice
        self.forced = False
        self.log: list[Entry] = []

    def __getitem__(self, name: str) -> C:
        return self.combatants[name]

    def change(self, who: str, /, **values: Any) -> C:
        changed = self.combatants[who] = replace(self.combatants[who], **values)
        return changed

    def set(self, **values: Any) -> None:
        self.state = replace(self.state, **values)

    def tell(self, text: str, *who: str, kind: str = "", detail: str = "", secret: bool = False) -> None:
        self.log.append(Told(text, who, kind, detail, secret))

    def warn(self, text: str) -> None:
        self.tell(text, kind="warning", secret=True)

    def forbid(self, why: str) -> None:
        """Refuse by a rule, unless the GM has forced the command: then only mark it in the log."""
        if not self.forced:
            raise Refusal(why, forcible=True)
        self.tell(f"Forced: {why}", kind="forced", secret=True)


class Command(Struct, frozen=True):
    def resolve(self, draft: Any) -> None:
        raise NotImplementedError


class Force(Command, frozen=True):
    command: Command

    def resolve(self, draft: Draft[Any, Any]) -> None:
        draft.forced = True
        self.command.resolve(draft)


def play(game: Game[S, C], state: S, command: Command, dice: Dice) -> Draft[S, C]:
    """Carry out a command. The draft holds the new state and the log."""
    draft = Draft(game, state, dice)
    command.resolve(draft)
    game.settle(draft)
    return draft


def decide(game: Game[S, C], state: S, command: Command, dice: Dice) -> list[Event]:
    """The events that a command leads to. Raises a Refusal if it leads to none."""
    draft = play(game, state, command, dice)
    return [*draft.log, *changes(state, draft.state)]
