"""Playing a turn as a game's tactics would. They speak in script lines, so all that they do goes through the rules."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from heapq import merge
from typing import Generic, NamedTuple, cast

from rules.core.dice import Dice
from rules.core.draft import Command, Ruleset, play
from rules.core.facts import Fact, Harmed
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.state import C, S
from rules.core.verbs import Verb
from rules.core.words import BareShelf, Words, quote

# In a crowd, the tactics weigh only so many of those who could act, and so many of their nearest enemies.
MOST_WEIGHED = 6
# No roll leads to more answers than this.
_MOST_ANSWERS = 60


class PlannedStep(NamedTuple):
    """A line, and the same in the words of the table, such as "shoot Mira"."""

    line: str
    deed: str


class Plan(NamedTuple):
    """What someone would do with their turn."""

    worth: float
    who: str
    steps: tuple[PlannedStep, ...]
    reason: str
    # The line whose chance matters, and whom it attacks.
    rolled: str = ""
    target: str = ""


class Response(NamedTuple):
    """What someone may do about a roll, such as spending its symbols or parrying its hit."""

    who: str
    line: str
    deed: str = ""
    # Whether the tactics would. If not, it is still offered to a player.
    wanted: bool = True
    # Whether it costs strain or a PP. The tactics pay that only on a roll of their own making.
    paid: bool = False


class Consequences(NamedTuple):
    """All that playing a plan would do beside its own steps, in the words of the table."""

    first: list[str]
    price: str
    afterwards: list[str]


class LineUpChange(NamedTuple):
    """A change to the enemy's line-up. Those of one `series` differ only in degree."""

    label: str
    lines: tuple[str, ...]
    # How much of the line-up it changes: 1 for one member of a group.
    size: float
    series: str


class Tactics(Generic[S, C]):
    """One fight's tactics. What they work out about its sheets they keep, so one serves many plays.

    With `lasting`, they are to serve for the rest of the fight, and so leave passing effects out of their sums.
    """

    def __init__(self, game: Ruleset[S, C], verbs: Mapping[str, Verb[S, C]], state: S, lasting: bool) -> None:
        self.game, self._verbs = game, verbs

    def read(self, state: S, line: str) -> Command:  # type: ignore[misc]
        word, _, rest = line.partition(" ")
        words = Words(rest, state, BareShelf())
        command = self._verbs[word].read(words)
        words.finish()
        return command

    def ready(self, state: S) -> Sequence[C]:  # type: ignore[misc]
        """Those who could take the next turn."""
        raise NotImplementedError

    def plans(self, state: S, who: C) -> Iterator[Plan]:  # type: ignore[misc]
        """For their turn, or what is left of it: best first, and at least one."""
        raise NotImplementedError

    def chance(self, state: S, line: str) -> float | None:  # type: ignore[misc]
        """That a line which is rolled now does what it is for."""
        raise NotImplementedError

    def defenses(self, state: S, plan: Plan) -> Iterator[Response]:  # type: ignore[misc]
        """What the target may do before the roll."""
        return iter(())

    def answers(self, state: S) -> Iterator[Response]:  # type: ignore[misc]
        """What may follow the last step, in the order in which it is settled."""
        raise NotImplementedError

    def may_follow(self, state: S, plan: Plan) -> list[str]:  # type: ignore[misc]
        """What its roll may lead them to do or to pay."""
        raise NotImplementedError

    def caveats(self, state: S) -> list[str]:  # type: ignore[misc]
        """Whatever a forecast of this fight leaves out or guesses."""
        raise NotImplementedError

    def strength(self, state: S) -> float:  # type: ignore[misc]
        """The enemy's, against the party: the harm that they do in a round, times the rounds that they last."""
        raise NotImplementedError

    def actors(self, state: S) -> Sequence[C]:  # type: ignore[misc]
        """Whoever's turn it is, or else those who could take the next."""
        return cast(list[C], [state.combatants[state.active]]) if state.active else self.ready(state)

    def chance_of(self, state: S, plan: Plan) -> float | None:  # type: ignore[misc]
        """Of its roll, once all that comes before it is done."""
        if not plan.rolled:
            return None
        lines = [step.line for step in plan.steps]
        first = [] if state.active else [f"turn {quote(plan.who)}"]
        try:
            for line in first + lines[: lines.index(plan.rolled)]:
                state = play(self.game, state, self.read(state, line), Dice(0)).state
            return self.chance(state, plan.rolled)
        except Refusal:
            return None

    def consequences(self, state: S, plan: Plan | None) -> Consequences:  # type: ignore[misc]
        """Found by playing it on a copy of the fight."""
        states, facts = [state], list[Fact]()

        def attempt(line: str) -> bool:
            try:
                draft = play(self.game, states[-1], self.read(states[-1], line), Dice(0))
            except Refusal:
                return False
            states.append(draft.state)
            facts.extend(draft.facts)
            return True

        player = Player(self, lambda: states[-1], attempt)
        player.settle_what_is_open()
        first = [f"{answer.who}: {answer.deed}" if answer.who else answer.deed for answer in player.given]
        if plan is None:
            return Consequences(first, "", [])
        facts.clear()
        for line in [*([] if state.active else [f"turn {quote(plan.who)}"]), *(step.line for step in plan.steps)]:
            attempt(line)
        paid: Counter[str] = Counter()
        for fact in facts:
            if isinstance(fact, Harmed) and fact.how == "paid":
                paid[fact.track if fact.who == plan.who else f"{fact.track} of {fact.who}"] += fact.amount
        price = listed((f"{amount} {track}" for track, amount in paid.items()), "and")
        return Consequences(first, price, self.may_follow(state, plan) if plan.rolled else [])

    def suggestions(self, state: S) -> Iterator[Plan]:  # type: ignore[misc]
        """Best first."""
        actors = self.actors(state)[:MOST_WEIGHED]
        return merge(*(self.plans(state, who) for who in actors), key=lambda plan: -plan.worth)


class Player(Generic[S, C]):
    """Carries plans out. `attempt` plays a line, and is false if the rules refuse it.

    Where one of those who are `asked` has a choice, `turn` yields it, and goes on once it is made.
    """

    def __init__(
        self,
        tactics: Tactics[S, C],
        now: Callable[[], S],
        attempt: Callable[[str], bool],
        asked: Collection[str] = (),
    ) -> None:
        self.tactics, self.now, self.attempt, self.asked = tactics, now, attempt, asked
        self.given: list[Response] = []

    def _settle(self, offered: Callable[[S], Iterator[Response]]) -> Iterator[list[Response]]:
        passed: set[Response] = set()
        for _ in range(_MOST_ANSWERS):
            for answer in offered(self.now()):
                if answer in passed:
                    continue
                if answer.who in self.asked:
                    theirs = [each for each in offered(self.now()) if each.who == answer.who and each not in passed]
                    passed.update(theirs)
                    yield theirs
                    break
                if answer.wanted and self.attempt(answer.line):
                    self.given.append(answer)
                    break
                passed.add(answer)
            else:
                return

    def _already_open(self, state: S) -> Iterator[Response]:  # type: ignore[misc]
        return (answer for answer in self.tactics.answers(state) if not answer.paid)

    def turn(self, plan: Plan | None) -> Iterator[list[Response]]:
        """With no plan, as when nobody can take the slot, the fight only moves on."""
        yield from self._settle(self._already_open)
        if plan is None:
            self.attempt("next")
            return
        if self.now().active is None:
            self.attempt(f"turn {quote(plan.who)}")
        for line, _ in plan.steps:
            if self.now().active != plan.who:
                return
            if plan.target and line == plan.rolled:
                yield from self._settle(lambda state: self.tactics.defenses(state, plan))
            if self.attempt(line):
                yield from self._settle(self.tactics.answers)
        if self.now().active == plan.who:
            self.attempt("next")

    def play_through(self, plan: Plan | None) -> None:
        """With nobody to ask."""
        for _ in self.turn(plan):
            pass

    def settle_what_is_open(self) -> None:
        for _ in self._settle(self._already_open):
            pass
