"""The observable model of one fight: a tree of steps, of which one path is the fight as it stands."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic
from uuid import uuid4

from msgspec.structs import replace

from rules.core import limits
from rules.core.dice import Dice
from rules.core.draft import Command, Draft, decide, play
from rules.core.events import Set
from rules.core.facts import Began, Fact
from rules.core.game import Game, Json
from rules.core.names import pick, safe_text, valid_name
from rules.core.options import Option
from rules.core.refusal import Refusal
from rules.core.roster import require_running
from rules.core.state import C, Fight, S
from rules.core.tactics import Player
from rules.core.words import Lookup, NoLookup, quote
from tracker.fight.history import States, Step
from tracker.fight.language import parse
from tracker.fight.language.parser import first_word
from tracker.fight.lookups import RecordingLookup
from tracker.fight.published import Published, published
from tracker.games import game_named

# More than the tactics ever take for one.
_STEPS_OF_A_TURN = 200
# What a fight is told to do: a command, or a line that someone has typed.
Order = Command | str


class Encounter(Generic[S, C]):
    def __init__(
        self, game: Game[S, C], name: str, *, seed: int | None = None, lookup: Lookup[C] | None = None
    ) -> None:
        self.game = game
        self.name = valid_name(name)
        self.id = uuid4().hex
        # Whether the end of this fight changes the campaign's party.
        self.carries = True
        self.dice = Dice(seed)
        self.lookup: Lookup[C] = lookup or NoLookup()
        self.states = States(game.state())
        self.path: list[int] = []
        self.undone: list[int] = []
        self._seen: int | None = None
        self._refused_to_the_tactics = ""
        # It is given each line before that is played, and may refuse it. The phones keep a player's choice this way.
        self.guard: Callable[[str], None] = lambda line: None
        self._subscribers: list[Callable[[], None]] = []

    @staticmethod
    def new(
        game: str, name: str, *, campaign: str = "", seed: int | None = None, lookup: Lookup | None = None
    ) -> "Encounter":
        encounter = Encounter(game_named(game), name, seed=seed, lookup=lookup)
        events = (Began(encounter.game.title, audience="table"), Set({"campaign": campaign}))
        encounter.go(encounter.record(Step(0, f"new {encounter.game.key} {quote(encounter.name)}", events)))
        return encounter

    def blank(self) -> "Encounter[S, C]":
        """The same fight, with no step yet."""
        twin = Encounter(self.game, "Blank", lookup=self.lookup)
        twin.name, twin.id, twin.carries = self.name, self.id, self.carries
        return twin

    @property
    def steps(self) -> list[Step]:
        return self.states.steps

    @property
    def head(self) -> int:
        return self.path[-1] if self.path else 0

    @property
    def step(self) -> int:
        """The number of the step that is shown: the last, unless `seek` chose another."""
        return self._seen or len(self.path)

    @property
    def state(self) -> S:
        return self.state_at(self.step)

    def state_at(self, number: int) -> S:
        return self.states[self.path[number - 1] if number else 0]

    def step_at(self, number: int) -> Step:
        if not 1 <= number <= len(self.path):
            raise Refusal(f"{self.name} has steps 1 to {len(self.path)}, and no step {number}.")
        return self.steps[self.path[number - 1] - 1]

    def log(self) -> Iterator[tuple[int, Fact]]:
        """Every fact of the log with the number of its step, oldest first."""
        for number, id_ in enumerate(self.path, 1):
            for fact in self.steps[id_ - 1].facts:
                yield number, fact

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Have a function called after every change. Returns the function that ends this."""
        self._subscribers.append(changed)
        return lambda: self._subscribers.remove(changed)

    def notify(self) -> None:
        for changed in tuple(self._subscribers):
            changed()

    def parse(self, line: str) -> Command:
        return parse(line, self.game, self.state, self.lookup)

    def why_not(self, order: Order) -> Refusal | None:
        """Return the refusal that `play` would raise, with no change to the fight or its dice."""
        try:
            play(self.game, self.state, self.parse(order) if isinstance(order, str) else order, Dice(0))
        except Refusal as refusal:
            return refusal
        return None

    def options(self, who: str) -> list[Option]:
        """What someone can do now. Each has a `label`, and a `line` that `do` accepts."""
        state = self.states[self.head]
        found = self.game.options(state, pick(who, state.combatants, "combatant"))
        return [option for option in found if not option.blocked]

    def decided(self, line: str, state: Fight, dice: Dice, given: dict[str, object]) -> Step:
        """The step that a line leads to from a state. It has no place in the history yet."""
        line, lookup = safe_text(line).strip(), RecordingLookup(self.lookup, self.game.combatant, given)
        game: Game = self.game
        events = decide(game, state, parse(line, game, state, lookup), dice)
        return Step(self.head, line, tuple(events), lookup.given)

    def do(self, line: str) -> list[Published]:
        """Play one line, and return what it put in the log. A Refusal leaves everything as it was."""
        return [published(fact) for fact in self.play(line)]

    def play(self, order: Order, undo_to: int = 0) -> list[Fact]:
        """A command is decided as it is. Its line is written only for the save and for the GM to amend."""
        state = self.states[self.head]
        line = safe_text(order if isinstance(order, str) else order.line(state)).strip()
        word, rest = first_word(line)
        if word == "auto":
            return self._play_a_turn(rest)
        self.require_room(1)
        self.guard(line)
        if isinstance(order, str):
            step = self.decided(line, state, self.dice, {})
        else:
            step = Step(self.head, line, tuple(decide(self.game, state, order, self.dice)))
        self.undone = []
        self.go(self.record(replace(step, undo_to=undo_to) if undo_to != step.parent else step))
        return step.facts

    def player(self) -> Player[S, C]:
        """Plays a turn by the tactics, in ordinary steps that one undo takes back."""
        before, state = self.head, self.states[self.head]
        require_running(Draft(self.game, state, self.dice))
        self.require_room(_STEPS_OF_A_TURN)

        def attempt(command: Command) -> bool:
            try:
                self.play(command, undo_to=before)
            except Refusal as refusal:
                self._refused_to_the_tactics = f"`{command.line(self.states[self.head])}` is refused: {refusal.why}"
                return False
            return True

        return Player(self.game.tactics(state), lambda: self.states[self.head], attempt)

    def require_played_since(self, head: int) -> None:
        if self.head == head:
            raise Refusal(f"The tactics cannot play this turn. {self._refused_to_the_tactics}".strip())

    def _play_a_turn(self, rest: str) -> list[Fact]:
        if rest:
            raise Refusal("`auto` stands alone. `turn WHO` before it says whose turn it plays.")
        player, first, head = self.player(), len(self.path), self.head
        player.play_through(next(player.tactics.suggestions(player.now()), None))
        self.require_played_since(head)
        return [fact for id_ in self.path[first:] for fact in self.steps[id_ - 1].facts]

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
        return self.states.add(step)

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

    def report(self) -> Json:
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
            "combatants": {name: self.game.describe(state, combatant) for name, combatant in state.combatants.items()},
            **self.game.report(state),
        }
