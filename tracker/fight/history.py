"""The steps of a fight, and the state after each."""

from typing import Generic

from msgspec import Struct

from rules.core.events import Event, applied, facts_in
from rules.core.facts import Fact
from rules.core.state import S

# A state takes room for each combatant, so a fight keeps only one state for every so many of them.
_COMBATANTS_PER_STEP = 128
_RECENT = 256


class Step(Struct, frozen=True):
    """One line and what came of it. Steps are only ever added, and a step's id is its place among them, from 1."""

    parent: int
    line: str
    events: tuple[Event, ...]
    # What the line took from the library or a file, as it is stored.
    given: dict[str, object] = {}
    # Where undo goes from here, if not to the parent: an amendment is undone whole, and so is a turn of `auto`.
    undo_to: int = 0

    @property
    def facts(self) -> list[Fact]:
        return facts_in(self.events)


class States(Generic[S]):
    """The state after each step, by the step's id; 0 is before the first.

    A usual fight keeps them all, and they share whatever a step leaves alone. A large one keeps some, and applies the
    few steps from there.
    """

    def __init__(self, first: S) -> None:
        self.steps: list[Step] = []
        self._kept: dict[int, S] = {0: first}
        # For each id, how many steps lie between it and a state that is kept.
        self._gaps = [0]
        self._recent: dict[int, S] = {}

    def __getitem__(self, id_: int) -> S:
        missing = []
        while (state := self._kept.get(id_) or self._recent.get(id_)) is None:
            missing.append(id_)
            id_ = self.steps[id_ - 1].parent
        for id_ in reversed(missing):
            state = self._recent[id_] = applied(state, self.steps[id_ - 1].events)
        self._forget_the_oldest()
        return state

    def _forget_the_oldest(self) -> None:
        while len(self._recent) > _RECENT:
            del self._recent[next(iter(self._recent))]

    def add(self, step: Step) -> int:
        state = applied(self[step.parent], step.events)
        self.steps.append(step)
        id_, gap = len(self.steps), self._gaps[step.parent] + 1
        if gap > len(state.combatants) // _COMBATANTS_PER_STEP:
            self._kept[id_], gap = state, 0
        else:
            self._recent[id_] = state
        self._gaps.append(gap)
        return id_

    def copy(self) -> "States[S]":
        twin = States(self._kept[0])
        twin.steps, twin._kept, twin._gaps = self.steps[:], dict(self._kept), self._gaps[:]
        return twin
