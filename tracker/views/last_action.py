"""The last action of a fight: its roll, and all that came of it in that turn."""

from typing import NamedTuple

from rules.core.facts import Fact, Rolled
from tracker.fight.encounter import Encounter

# So a long stretch with no roll costs no more than a short one.
_MOST_STEPS = 200


class LastAction(NamedTuple):
    step: int
    roll: Rolled
    then: list[Fact]


def _check_in(facts: list[Fact]) -> Rolled | None:
    return next((fact for fact in facts if isinstance(fact, Rolled) and fact.is_a_check_in_play()), None)


def begins_a_turn(facts: list[Fact]) -> bool:
    return any(fact.tone() in ("turn", "round") for fact in facts)


def _its_step(encounter: Encounter) -> tuple[int, Rolled] | None:
    """A check by someone whom an earlier roll of that turn has reached, such as a save, is a part of that action."""
    found: tuple[int, Rolled] | None = None
    for number in range(encounter.step, max(0, encounter.step - _MOST_STEPS), -1):
        facts = encounter.step_at(number).facts
        if roll := _check_in(facts):
            if found and not any(found[1].who in fact.names() for fact in facts):
                break
            found = number, roll
            if roll.purpose != "check" or encounter.state_at(number - 1).active in (None, roll.who):
                break
        if found and begins_a_turn(facts):
            break
    return found


def last_action(encounter: Encounter) -> LastAction | None:
    found = _its_step(encounter)
    if found is None:
        return None
    step, roll = found
    then = [fact for fact in encounter.step_at(step).facts if fact is not roll]
    for number in range(step + 1, encounter.step + 1):
        facts = encounter.step_at(number).facts
        if begins_a_turn(facts):
            break
        then += facts
    return LastAction(step, roll, then)
