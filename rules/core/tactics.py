"""Playing a turn as a game's tactics would. They plan commands, so all that they do goes through the rules."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from heapq import merge
from typing import Generic, Literal, NamedTuple, cast

from msgspec import Struct

from rules.core.dice import Dice
from rules.core.draft import Command, play
from rules.core.facts import Fact
from rules.core.names import pick
from rules.core.options import RulesWithOptions
from rules.core.price import Price
from rules.core.refusal import Refusal
from rules.core.state import C, S

# In a crowd, the tactics weigh only so many of those who could act, and so many of their nearest enemies.
MOST_WEIGHED = 6
# No roll leads to more answers than this.
_MOST_ANSWERS = 60


class PlannedStep(Struct, frozen=True, gc=False):
    """A command, and the same in the words of the table, such as "shoot Mira"."""

    command: Command
    label: str


class Plan(Struct, frozen=True, gc=False):
    """What someone would do with their turn."""

    worth: float
    who: str
    steps: tuple[PlannedStep, ...]
    reason: str
    # The command whose chance matters, and whom it attacks.
    rolled: Command | None = None
    target: str = ""


class Response(Struct, frozen=True, gc=False):
    """What someone may do about a roll, such as spending its symbols or parrying its hit."""

    who: str
    command: Command
    label: str
    # Whether the tactics would. If not, it is still offered to a player.
    wanted: bool = True
    # Whether it costs strain or a PP. The tactics pay that only on a roll of their own making.
    paid: bool = False

    @property
    def question(self) -> tuple[str, str, bool]:
        """The same for a response that is offered again."""
        return self.who, self.label, self.wanted


class Consequences(NamedTuple):
    """All that playing a plan would do beside its own steps, in the words of the table."""

    first: list[str]
    price: str
    afterwards: list[str]


class LineUpChange(NamedTuple):
    """A change to the enemy's line-up."""

    label: str
    lines: tuple[str, ...]
    # How much of the line-up it changes: 1 for one member of a group.
    size: float
    # Two changes can be made together only if these have nothing in common. They are mostly the names of enemies.
    concerns: frozenset[str]


class Strength(NamedTuple):
    """The enemy's strength against the party. Each of the two is a sum over the enemies."""

    # The harm that they do in a round, and the rounds that they last.
    harm: float
    rounds: float


class Tactics(Generic[S, C]):
    """One fight's tactics. What they work out about its sheets they keep, so one serves many plays.

    With `lasting`, they are to serve for the rest of the fight, and so leave passing effects out of their sums.
    """

    def __init__(self, game: RulesWithOptions[S, C], state: S, lasting: bool) -> None:
        self.game = game

    def start(self) -> Command:
        raise NotImplementedError

    def take_turn(self, who: str) -> Command:
        raise NotImplementedError

    def end_turn(self) -> Command:
        raise NotImplementedError

    def with_no_story_points(self, state: S) -> S:  # type: ignore[misc]
        """Return the fight to plan from where nobody is asked, so that no plan spends what is the GM's to spend."""
        return state

    def ready(self, state: S) -> Sequence[C]:  # type: ignore[misc]
        """Those who could take the next turn."""
        raise NotImplementedError

    def plans(self, state: S, who: C) -> Iterator[Plan]:  # type: ignore[misc]
        """For their turn, or what is left of it: best first, and at least one."""
        raise NotImplementedError

    def chance(self, state: S, command: Command) -> float | None:  # type: ignore[misc]
        """That a command which is rolled now does what it is for."""
        raise NotImplementedError

    def has_defenses(self, who: str) -> bool:
        """Whether `defenses` could ever have something for them."""
        return False

    def is_anything_open(self, state: S) -> bool:  # type: ignore[misc]
        """False only where `answers` has nothing."""
        return True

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

    def strength(self, state: S) -> Strength:  # type: ignore[misc]
        raise NotImplementedError

    def actors(self, state: S) -> Sequence[C]:  # type: ignore[misc]
        """Whoever's turn it is, or else those who could take the next."""
        return cast(list[C], [state.combatants[state.active]]) if state.active else self.ready(state)

    def _commands_of(self, state: S, plan: Plan) -> list[Command]:  # type: ignore[misc]
        return [*([] if state.active else [self.take_turn(plan.who)]), *(step.command for step in plan.steps)]

    def chance_of(self, state: S, plan: Plan) -> float | None:  # type: ignore[misc]
        """Of its roll, once all that comes before it is done."""
        if plan.rolled is None:
            return None
        commands = self._commands_of(state, plan)
        try:
            for command in commands[: commands.index(plan.rolled)]:
                state = play(self.game, state, command, Dice(0)).state
            return self.chance(state, plan.rolled)
        except Refusal:
            return None

    def rehearsed(self, state: S, plan: Plan) -> list[tuple[S, list[Fact]]]:  # type: ignore[misc]
        """Each of its steps on a copy of the fight: the state before it, and its facts."""
        steps = []
        for command in self._commands_of(state, plan):
            with suppress(Refusal):
                draft = play(self.game, state, command, Dice(0))
                steps.append((state, draft.facts))
                state = draft.state
        return steps

    def still_possible(self, state: S, plan: Plan) -> Plan | None:  # type: ignore[misc]
        """The plan; or a new one, if what has been settled since stands in its way, as a round of a chase may."""
        if len(self.rehearsed(state, plan)) == len(self._commands_of(state, plan)):
            return plan
        actors = sorted(self.actors(state), key=lambda each: each.name != plan.who)
        return next(self.plans(state, actors[0])) if actors else None

    def consequences(self, state: S, plan: Plan | None) -> Consequences:  # type: ignore[misc]
        """Found by playing it on a copy of the fight."""
        states, prices = [state], list[Price]()

        def attempt(command: Command) -> bool:
            try:
                draft = play(self.game, states[-1], command, Dice(0))
            except Refusal:
                return False
            states.append(draft.state)
            prices.append(draft.price)
            return True

        player = Player(self, lambda: states[-1], attempt)
        player.settle_what_is_open()
        first = [f"{answer.who}: {answer.label}" if answer.who else answer.label for answer in player.given]
        if plan is None:
            return Consequences(first, "", [])
        prices.clear()
        for command in self._commands_of(state, plan):
            attempt(command)
        # The steps themselves say what else they take.
        strain = Price(strain=sum(p.strain for p in prices), system_strain=sum(p.system_strain for p in prices))
        return Consequences(first, strain.words(), self.may_follow(state, plan) if plan.rolled else [])

    def suggestions(self, state: S) -> Iterator[Plan]:  # type: ignore[misc]
        """Best first."""
        actors = self.actors(state)[:MOST_WEIGHED]
        return merge(*(self.plans(state, who) for who in actors), key=lambda plan: -plan.worth)


class Player(Generic[S, C]):
    """Carries plans out. `attempt` plays a command, and is false if the rules refuse it.

    Where one of those who are `asked` has a choice, `turn` yields it, and goes on once it is made.
    """

    def __init__(
        self,
        tactics: Tactics[S, C],
        now: Callable[[], S],
        attempt: Callable[[Command], bool],
        asked: Collection[str] = (),
    ) -> None:
        self.tactics, self.now, self.attempt, self.asked = tactics, now, attempt, asked
        self.given: list[Response] = []
        # Whom the attack is declared on, while their defenses are settled.
        self.attacked = ""

    def _settle(self, offered: Callable[[S], Iterator[Response]]) -> Iterator[list[Response]]:
        passed: set[tuple[str, str, bool]] = set()
        for _ in range(_MOST_ANSWERS):
            for answer in offered(self.now()):
                if passed and answer.question in passed:
                    continue
                if answer.who in self.asked:
                    theirs = [each for each in offered(self.now()) if each.who == answer.who]
                    theirs = [each for each in theirs if each.question not in passed]
                    passed.update(each.question for each in theirs)
                    yield theirs
                    break
                if answer.wanted and self.attempt(answer.command):
                    self.given.append(answer)
                    break
                passed.add(answer.question)
            else:
                return

    def _already_open(self, state: S) -> Iterator[Response]:  # type: ignore[misc]
        return (answer for answer in self.tactics.answers(state) if not answer.paid)

    def turn(self, plan: Plan | None) -> Iterator[list[Response]]:
        """With no plan, as when nobody can take the slot, the fight only moves on."""
        tactics, state = self.tactics, self.now()
        if tactics.is_anything_open(state):
            yield from self._settle(self._already_open)
            if plan and self.now() is not state:
                plan = tactics.still_possible(self.now(), plan)
            state = self.now()
        if plan is None:
            self.attempt(tactics.end_turn())
            return
        if state.active is None:
            self.attempt(tactics.take_turn(plan.who))
            state = self.now()
        for step in plan.steps:
            if state.active != plan.who or state.combatants[plan.who].state != "up":
                break
            if plan.target and step.command is plan.rolled:
                if plan.target not in state.combatants or state.combatants[plan.target].state != "up":
                    # What came before it has felled them.
                    yield from self.turn(next(tactics.suggestions(state)))
                    return
                if tactics.has_defenses(plan.target):
                    self.attacked = plan.target
                    yield from self._settle(lambda state: tactics.defenses(state, plan))
                    self.attacked = ""
            is_played = self.attempt(step.command)
            state = self.now()
            if is_played and tactics.is_anything_open(state):
                yield from self._settle(tactics.answers)
                state = self.now()
        if state.active == plan.who:
            self.attempt(tactics.end_turn())

    def play_through(self, plan: Plan | None) -> None:
        """With nobody to ask."""
        for _ in self.turn(plan):
            pass

    def settle_what_is_open(self) -> None:
        for _ in self._settle(self._already_open):
            pass


class Temper(NamedTuple):
    # Whom they go for, where the choice is close.
    prefers: Literal["", "nearest", "weakest", "strongest"] = ""
    # What each of these is worth to them, against 1 for anyone else.
    close: float = 1
    far: float = 1
    helping: float = 1
    shelter: float = 1
    backs_off_when_hurt: bool = False


TEMPERS = {
    "": Temper(),
    "brute": Temper(prefers="nearest", close=2, far=0.3, helping=0.3, shelter=0),
    "marksman": Temper(prefers="weakest", far=3),
    "leader": Temper(prefers="strongest", helping=3),
    "coward": Temper(far=2, shelter=4, backs_off_when_hurt=True),
}
# For a form, and for a line.
TEMPER_CHOICES = ("none", *filter(None, TEMPERS))
TEMPER_HINT = "←→ It steers the suggested turn and the forecast."
# What the target whom a temper prefers is worth, against 1 for any other.
PREFERRED = 2.5


def temper_named(text: str) -> str:
    return pick(text or "none", TEMPER_CHOICES, "temper").removeprefix("none")
