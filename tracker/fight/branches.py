"""Other ways that a fight could have gone: amendments, steps that were played over, forks and rematches."""

from collections import defaultdict, deque
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.core.dice import Dice, Throw
from rules.core.events import Event, Set, applied, changes
from rules.core.facts import Amended, Fact, GotBack, Rematched, Rolled
from rules.core.names import counted, folded
from rules.core.refusal import Refusal
from rules.core.state import Fight
from rules.core.words import quote, tokens
from tracker.fight.amended_names import Meanings
from tracker.fight.encounter import Encounter
from tracker.fight.history import Step
from tracker.fight.language import first_word
from tracker.fight.lookups import RecordingLookup


class _RecordedDice(Dice):
    """Gives back what a step rolled. Only a roll that it never made is new."""

    def __init__(self, step: Step, seed: str) -> None:
        super().__init__(seed)
        self._results: defaultdict[str, deque[str]] = defaultdict(deque)
        for event in step.events:
            if isinstance(event, Rolled) and not event.typed:
                self._results[event.kind].append(event.result)

    def roll(self, kind: str, throw: Throw) -> str:
        return self._results[kind].popleft() if self._results[kind] else super().roll(kind, throw)


def _pools(step: Step) -> str:
    return ", ".join(event.pool or event.kind for event in step.events if isinstance(event, Rolled)) or "no roll"


def _shown(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(str(item["name"] if isinstance(item, dict) else item) for item in value) or "none"
    if isinstance(value, dict):
        return ", ".join(f"{key} {item}" for key, item in value.items()) or "none"
    return str(value)


@dataclass
class Amendment:
    """A correction that has been worked out and not yet made."""

    encounter: Encounter
    number: int
    line: str | None
    # The fight as it would then stand.
    state: Fight
    steps: list[Step] = field(default_factory=list)
    # Later steps that no longer hold, and those whose pool would now differ.
    broken: list[str] = field(default_factory=list)
    repooled: list[str] = field(default_factory=list)
    # The same as `broken`, for the record: those steps have no number once they are left out.
    left_out: list[str] = field(default_factory=list)
    # Whether a rule that the GM could force is what breaks one of them.
    can_force: bool = False

    def differences(self) -> list[str]:
        """How the fight as it stands would change."""
        game, old = self.encounter.game, self.encounter.states[self.encounter.head]
        found = [
            f"{key}: {getattr(old, key) or 'none'} → {getattr(self.state, key) or 'none'}"
            for key in ("round", "active", "outcome")
            if getattr(old, key) != getattr(self.state, key)
        ]
        for name in {**old.combatants, **self.state.combatants}:
            if name not in old.combatants or name not in self.state.combatants:
                found.append(f"{name} is {'no longer' if name in old.combatants else 'now'} in the fight")
                continue
            was, now = game.describe(old, old.combatants[name]), game.describe(self.state, self.state.combatants[name])
            was["hidden"], now["hidden"] = old.combatants[name].hidden, self.state.combatants[name].hidden
            changed = [key for key in was if was[key] != now.get(key)]
            found += [f"{name}: {key.replace('_', ' ')} {_shown(was[key])} → {_shown(now.get(key))}" for key in changed]
        return found

    def make(self) -> None:
        encounter = self.encounter
        encounter.require_room(len(self.steps) + 1)
        was = encounter.step_at(self.number).line
        last = encounter.record_chain(encounter.path[self.number - 2], self.steps)
        _switch(encounter, last, Amended(self.number, was, struck=not self.line, broken=tuple(self.left_out)))


def _switch(encounter: Encounter, parent: int, mark: Fact) -> None:
    encounter.undone = []
    encounter.go(encounter.record(Step(parent, "", (mark,), undo_to=encounter.head)))


def _line_again(amendment: Amendment, meanings: Meanings, at: int) -> str:
    encounter, now = amendment.encounter, amendment.state
    old, then = encounter.step_at(at), encounter.state_at(at - 1)
    if first_word(old.line)[0] == "next" and then.active and (now.active is None or meanings.is_gone(then.active)):
        raise Refusal(f"{then.active} no longer has this turn.")
    return meanings.line(old, then, now, RecordingLookup(encounter.lookup, encounter.game.combatant, old.given))


def _decided(amendment: Amendment, at: int, line: str, forcing: bool) -> Step:
    encounter, old = amendment.encounter, amendment.encounter.step_at(at)
    try:
        return encounter.decided(line, amendment.state, _RecordedDice(old, f"{encounter.id} {at}"), old.given)
    except Refusal as refusal:
        if forcing and refusal.forcible:
            return _decided(amendment, at, f"force {line}", forcing=False)
        raise


def _renumbered(step: Step, gone: list[int]) -> Step:
    """The record of an earlier amendment, once these steps before it are gone."""
    events = list(step.events)
    for at, event in enumerate(events):
        if isinstance(event, Amended | GotBack):
            events[at] = replace(event, step=event.step - sum(number < event.step for number in gone))
        if isinstance(event, Amended) and event.step in gone:
            events[at] = replace(events[at], struck=True)
    return replace(step, events=tuple(events))


def amended_steps(encounter: Encounter) -> set[int]:
    return {fact.step for _, fact in encounter.log() if isinstance(fact, Amended) and not fact.struck}


def amend(encounter: Encounter, number: int, line: str | None, forcing: bool = False) -> Amendment:
    """Decide the fight again with one step corrected, or struck if `line` is None, and the dice that it had.

    With `forcing`, later steps that a rule now forbids are kept, as if the GM had forced them.
    """
    if not encounter.step_at(number).line or number == 1:
        raise Refusal(f"Step {number} is not a move of the fight, and cannot be amended.")
    amendment = Amendment(encounter, number, line, state=encounter.state_at(number - 1))
    meanings, gone = Meanings(encounter.game, amendment.state), list[int]()
    for at in range(number, len(encounter.path) + 1):
        old = new = encounter.step_at(at)
        if at == number and line is None:
            meanings.follow(old, None)
            gone.append(at)
            continue
        try:
            if old.line:
                again = line if line and at == number else _line_again(amendment, meanings, at)
                new = _decided(amendment, at, again, forcing and at > number)
            else:
                new = _renumbered(old, gone)
        except Refusal as refusal:
            if at == number:
                raise
            amendment.broken.append(f"Step {at}, `{old.line}`, no longer holds: {refusal.why}")
            amendment.left_out.append(f"`{old.line}` no longer holds: {refusal.why}")
            amendment.can_force |= refusal.forcible
            gone.append(at)
            meanings.follow(old, None)
            continue
        meanings.follow(old, new)
        if _pools(old) != _pools(new):
            amendment.repooled.append(f"Step {at}, `{new.line}`, had {_pools(old)} and would have {_pools(new)}.")
        amendment.steps.append(new)
        amendment.state = applied(amendment.state, new.events)
    return amendment


@dataclass(frozen=True)
class Branch:
    """Steps that were undone or amended, and then played over."""

    last: int
    after: int
    lines: tuple[str, ...]

    def __str__(self) -> str:
        return f"After step {self.after}, {counted(len(self.lines), 'step')}: {'; '.join(self.lines[:6])}"


def played_over(encounter: Encounter) -> list[Branch]:
    """Newest first."""
    parents = {step.parent for step in encounter.steps} | {encounter.head, *encounter.undone}
    number = {id_: at for at, id_ in enumerate(encounter.path, 1)}
    branches = []
    for last in (id_ for id_ in range(len(encounter.steps), 0, -1) if id_ not in parents):
        id_, lines = last, []
        while id_ not in number:
            lines.append(encounter.steps[id_ - 1].line)
            id_ = encounter.steps[id_ - 1].parent
        branches.append(Branch(last, number[id_], tuple(filter(None, reversed(lines)))))
    return [branch for branch in branches if branch.lines]


def get_back(encounter: Encounter, branch: Branch) -> None:
    encounter.require_room(1)
    _switch(encounter, branch.last, GotBack(branch.after))


def _offshoot(encounter: Encounter, name: str, steps: list[Step]) -> Encounter:
    new = Encounter(encounter.game, name, lookup=encounter.lookup)
    new.carries = False
    new.go(new.record_chain(0, steps))
    return new


def duplicate(encounter: Encounter) -> Encounter:
    """The same fight with all its history, which can be looked at or saved apart from the first."""
    new = encounter.blank()
    new.states, new.undone = encounter.states.copy(), encounter.undone
    new.go(encounter.head)
    return new


def fork(encounter: Encounter, number: int, name: str = "") -> Encounter:
    encounter.step_at(number)
    steps = [encounter.step_at(at) for at in range(1, number + 1)]
    return _offshoot(encounter, name or f"{encounter.name[:60]} from step {number}", steps)


def rematch(encounter: Encounter, name: str = "") -> Encounter:
    """The line-up as it was just before the start, unhurt."""
    before = next(state for state in map(encounter.states.__getitem__, reversed(encounter.path)) if not state.round)
    fresh = replace(encounter.game.fresh(before), briefing=before.briefing)
    events = (Rematched(audience="table"), *changes(encounter.states[0], fresh))
    return _offshoot(encounter, name or f"{encounter.name[:60]} rematch", [Step(0, encounter.step_at(1).line, events)])


def _renamed_event(event: Event, old: str, new: str) -> Event:
    if isinstance(event, Set) and "campaign" in event.values and folded(event.values["campaign"]) == folded(old):
        return Set(event.values | {"campaign": new})
    return event


def _renamed_step(step: Step, old: str, new: str) -> Step:
    """The line and what it was given follow too, so that the step can still be amended."""
    given, line = {}, step.line
    for question, answer in step.given.items():
        kind, _, campaign = question.partition(":")
        is_ours = kind in ("party", "shared") and folded(campaign) == folded(old)
        given[f"{kind}:{new}" if is_ours else question] = answer
    if given.keys() != step.given.keys():
        options = [line[token.start : token.end] for token in tokens(line) if token.key]
        line = " ".join(["party", quote(new), *options])
    events = tuple(_renamed_event(event, old, new) for event in step.events)
    return replace(step, line=line, events=events, given=given)


def in_campaign(encounter: Encounter, new: str) -> Encounter:
    """Return the same fight, with the new name of its campaign in every step."""
    moved, old = encounter.blank(), encounter.states[encounter.head].campaign
    for step in encounter.steps:
        moved.record(_renamed_step(step, old, new))
    moved.undone = encounter.undone
    moved.go(encounter.head)
    return moved
