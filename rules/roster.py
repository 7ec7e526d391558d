"""Commands that are the same in every game: who is in the fight, notes, and the end."""

from collections.abc import Iterable
from typing import Any

from rules import limits
from rules.draft import Command, Draft
from rules.names import folded, listed, one_line, unused
from rules.refusal import Refusal
from rules.state import C, Fight, Fighter, renamed

AnyDraft = Draft[Any, Any]


def _require_free(draft: AnyDraft, name: str, but: str = "") -> None:
    if any(folded(name) == folded(other) for other in draft.combatants if other != but):
        raise Refusal(f"There is already a {name} in this fight. Try {unused(name, draft.combatants)}.")


class Add(Command, frozen=True):
    newcomers: tuple[Fighter, ...]

    def resolve(self, draft: AnyDraft) -> None:
        if len(draft.combatants) + len(self.newcomers) > limits.COMBATANTS:
            raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants.")
        for newcomer in self.newcomers:
            _require_free(draft, newcomer.name)
            draft.tell(f"{newcomer.name} joins", newcomer.name)
            draft.game.join(draft, newcomer)
            if not newcomer.waiting:
                draft.game.arrive(draft, newcomer.name)


class Remove(Command, frozen=True):
    who: tuple[str, ...]

    def resolve(self, draft: AnyDraft) -> None:
        for name in self.who:
            draft.tell(f"{name} leaves the fight", name)
            draft.game.leave(draft, name)
            del draft.combatants[name]
            state = draft.state
            draft.set(
                acted=tuple(other for other in state.acted if other != name),
                active=None if state.active == name else state.active,
            )


class Rename(Command, frozen=True):
    who: str
    name: str

    def resolve(self, draft: AnyDraft) -> None:
        _require_free(draft, self.name, but=self.who)
        draft.state = renamed(draft.state, self.who, self.name)
        draft.combatants = draft.state.combatants
        draft.tell(f"{self.who} is now called {self.name}", self.name, secret=True)


def tell_corrected(draft: AnyDraft, who: str, options: dict[str, str]) -> None:
    changes = ", ".join(f"{key} {one_line(text)[:40]}" for key, text in options.items())
    draft.tell(f"{who} is corrected", who, detail=changes, secret=True)


class Hide(Command, frozen=True):
    who: tuple[str, ...]
    waiting: bool = False

    def resolve(self, draft: AnyDraft) -> None:
        for name in self.who:
            if self.waiting and draft.state.active == name:
                raise Refusal(f"{name} is taking a turn. End it with `next` first.")
            draft.change(name, hidden=True, waiting=self.waiting)
            draft.tell(f"{name} {'waits out of the fight' if self.waiting else 'is hidden'}", name, secret=True)
            if not self.waiting:
                draft.game.arrive(draft, name)


class Reveal(Command, frozen=True):
    who: tuple[str, ...]

    def resolve(self, draft: AnyDraft) -> None:
        for name in self.who:
            if not draft[name].hidden:
                raise Refusal(f"{name} is not hidden.")
            draft.change(name, hidden=False, waiting=False)
            draft.tell(f"{name} appears", name)
            draft.game.arrive(draft, name)


class Note(Command, frozen=True):
    text: str
    who: tuple[str, ...] = ()

    def resolve(self, draft: AnyDraft) -> None:
        if not self.text:
            raise Refusal("The note is empty.")
        for name in self.who:
            draft.change(name, notes="; ".join(filter(None, [draft[name].notes, self.text])))
        about = f"{listed(self.who, 'and')}: " if self.who else ""
        draft.tell(about + self.text, *self.who, kind="note", secret=True)


class SetHouse(Command, frozen=True):
    settings: dict[str, Any]

    def resolve(self, draft: AnyDraft) -> None:
        if not self.settings:
            raise Refusal(f"Say which house rule to set: {listed(draft.game.house(draft.state), most=20)}.")
        draft.state = draft.game.with_house(draft.state, self.settings)
        said = [f"{key}={value}" if isinstance(value, str | int) else key for key, value in self.settings.items()]
        draft.tell("House rules", detail=", ".join(said), secret=True)


class Rest(Command, frozen=True):
    def resolve(self, draft: AnyDraft) -> None:
        if draft.state.running:
            draft.forbid("Nobody rests in the middle of a fight: `end` it first.")
        for name, combatant in draft.combatants.items():
            if draft.game.lasts(combatant):
                draft.combatants[name] = draft.game.rested(combatant)
        draft.tell("The party rests for a night")


def standing_sides(game_party: str, everyone: Iterable[Fighter]) -> tuple[bool, bool]:
    """Whether the party, and whether its enemies, have someone still fighting."""
    sides = {combatant.side == game_party for combatant in everyone if combatant.fighting}
    return True in sides, False in sides


class End(Command, frozen=True):
    def resolve(self, draft: AnyDraft) -> None:
        if draft.state.outcome:
            raise Refusal("This fight has already ended. `undo` takes that back.")
        party, enemies = standing_sides(draft.game.party, draft.combatants.values())
        outcome = "ended" if party == enemies else "won" if party else "lost"
        draft.game.finish(draft)
        draft.set(outcome=outcome, active=None)
        draft.tell(
            {"won": "The party wins", "lost": "The party is beaten"}.get(outcome, "The fight ends"), kind="round"
        )


def require_running(draft: AnyDraft) -> None:
    if draft.state.outcome:
        raise Refusal("This fight has ended. `undo` takes that back.")
    if not draft.state.round:
        raise Refusal("The fight has not begun: `start` it first.")


def require_startable(draft: AnyDraft) -> None:
    if draft.state.round or draft.state.outcome:
        raise Refusal("This fight has already started.")
    if not any(combatant.fighting for combatant in draft.combatants.values()):
        raise Refusal("There is nobody here to fight: `add` someone first.")


def health_word(state: str, taken: int, most: int) -> str:
    """All that players are told about an enemy's wounds."""
    if state != "up":
        return "down"
    return "unhurt" if taken <= 0 else "hurt" if 2 * taken <= most else "badly hurt"


def visible(state: Fight[C]) -> dict[str, C]:
    return {name: combatant for name, combatant in state.combatants.items() if not combatant.hidden}
