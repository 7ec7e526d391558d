"""The observable model of one fight: a tree of steps, of which one path is the fight as it stands."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self
from uuid import uuid4

from msgspec import Struct

from rules import limits
from rules.dice import Dice
from rules.draft import Command, decide, play
from rules.events import Entry, Event, Set, Told, applied, entries
from rules.game import AnyGame
from rules.names import safe_text, valid_name
from rules.refusal import Refusal
from rules.words import Shelf, quote
from tracker.games import game_named
from tracker.language import parse
from tracker.shelves import BareShelf, RecordingShelf


class Step(Struct, frozen=True):
    """One line and what came of it. Steps are only ever added, and a step's id is its place among them, from 1."""

    parent: int
    line: str
    events: tuple[Event, ...]
    given: dict[str, Any] = {}
    # Where undo goes from here, if not to the parent: an amendment is undone whole.
    undo_to: int = 0


class Encounter:
    def __init__(self, game: AnyGame, name: str, *, seed: int | None = None, shelf: Shelf | None = None) -> None:
        self.game = game
        self.name = valid_name(name)
        self.id = uuid4().hex
        # Whether the end of this fight changes the campaign's party.
        self.carries = True
        self.dice = Dice(seed)
        self.shelf: Shelf = shelf or BareShelf()
        self.steps: list[Step] = []
        # The state after each step, by id. They share all that a step leaves alone, and make any seek one look-up.
        self.states: list[Any] = [game.state()]
        self.path: list[int] = []
        self.undone: list[int] = []
        self._seen: int | None = None
        self._subscribers: list[Callable[[], None]] = []

    @classmethod
    def new(
        cls, game: str, name: str, *, campaign: str = "", seed: int | None = None, shelf: Shelf | None = None
    ) -> Self:
        encounter = cls(game_named(game), name, seed=seed, shelf=shelf)
        events = (Told(f"A new fight of {encounter.game.title}"), Set({"campaign": campaign}))
        encounter.go(encounter.record(Step(0, f"new {encounter.game.key} {quote(encounter.name)}", events)))
        return encounter

    @property
    def head(self) -> int:
        return self.path[-1] if self.path else 0

    @property
    def step(self) -> int:
        """The number of the step that is shown: the last, unless `seek` chose another."""
        return self._seen or len(self.path)

    @property
    def state(self) -> Any:
        return self.state_at(self.step)

    def state_at(self, number: int) -> Any:
        return self.states[self.path[number - 1] if number else 0]

    def step_at(self, number: int) -> Step:
        if not 1 <= number <= len(self.path):
            raise Refusal(f"{self.name} has steps 1 to {len(self.path)}, and no step {number}.")
        return self.steps[self.path[number - 1] - 1]

    def log(self) -> Iterator[tuple[int, Entry]]:
        """Every entry of the log with the number of its step, oldest first."""
        for number, id_ in enumerate(self.path, 1):
            for entry in entries(self.steps[id_ - 1].events):
                yield number, entry

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Have a function called after every change. Returns the function that ends this."""
        self._subscribers.append(changed)
        return lambda: self._subscribers.remove(changed)

    def notify(self) -> None:
        for changed in tuple(self._subscribers):
            changed()

    def parse(self, line: str) -> Command:
        return parse(line, self.game, self.state, self.shelf)

    def why_not(self, line: str) -> Refusal | None:
        """What `do` would answer, with no change to the fight or its dice."""
        try:
            play(self.game, self.state, self.parse(line), Dice(0))
        except Refusal as refusal:
            return refusal
        return None

    def decided(self, line: str, state: Any, dice: Dice, given: dict[str, Any]) -> Step:
        """The step that a line leads to from a state. It has no place in the history yet."""
        line, shelf = safe_text(line).strip(), RecordingShelf(self.shelf, self.game.combatant, given)
        events = decide(self.game, state, parse(line, self.game, state, shelf), dice)
        return Step(self.head, line, tuple(events), shelf.given)

    def do(self, line: str) -> list[Entry]:
        """Play one line, and return what it put in the log. A Refusal leaves everything as it was."""
        self.require_room(1)
        step = self.decided(line, self.states[self.head], self.dice, {})
        self.undone = []
        self.go(self.record(step))
        return entries(step.events)

    def require_room(self, count: int) -> None:
        if len(self.steps) + count > limits.STEPS:
            raise Refusal(f"A fight holds at most {limits.STEPS:,} steps. Carry on in a new one.")

    def undo(self) -> None:
        step = self.steps[self.head - 1]
        if not step.parent:
            raise Refusal("There is nothing to undo.")
        self.undone = [*self.undone, self.head]
        self.go(step.undo_to or step.parent)

    def redo(self) -> None:
        if not self.undone:
            raise Refusal("There is nothing to redo.")
        *self.undone, target = self.undone
        self.go(target)

    def seek(self, number: int | None) -> None:
        """Show the fight as it was after a step, or with None as it is. The history is not changed."""
        if number is not None:
            self.step_at(number)
        self._seen = number
        self.notify()

    def record(self, step: Step) -> int:
        self.states.append(applied(self.states[step.parent], step.events))
        self.steps.append(step)
        return len(self.steps)

    def record_chain(self, parent: int, steps: Iterable[Step]) -> int:
        for step in steps:
            parent = self.record(Step(parent, step.line, step.events, step.given))
        return parent

    def path_to(self, id_: int) -> list[int]:
        path = []
        while id_:
            path.append(id_)
            id_ = self.steps[id_ - 1].parent
        return path[::-1]

    def go(self, id_: int) -> None:
        """Make a recorded step the last one of the fight."""
        if self.steps[id_ - 1].parent == self.head:
            self.path.append(id_)
        elif self.path[-2:-1] == [id_]:
            self.path.pop()
        else:
            self.path = self.path_to(id_)
        self._seen = None
        self.notify()

    def report(self) -> dict[str, Any]:
        """The state that is shown, as `--json` prints it."""
        state = self.state
        return {
            "name": self.name,
            "ruleset": self.game.key,
            "campaign": state.campaign,
            "step": self.step,
            "round": state.round,
            "active": state.active,
            "outcome": state.outcome or None,
            "combatants": {name: described(self.game, combatant) for name, combatant in state.combatants.items()},
            **self.game.report(state),
        }


def described(game: AnyGame, combatant: Any) -> dict[str, Any]:
    shared = {"name": combatant.name, "side": combatant.side, "state": combatant.state}
    return shared | ({"health": combatant.veiled} if combatant.veiled else {}) | game.describe(combatant)
