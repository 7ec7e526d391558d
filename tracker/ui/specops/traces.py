"""What a turn leaves on the map: its paths, lines of fire and blasts."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from rules.core.facts import Fact, Rolled
from rules.core.refusal import Refusal
from rules.specops.combat import explosives
from rules.specops.combat.blows import Reached
from rules.specops.field import sight
from rules.specops.field.grid import Tile, tile_of
from rules.specops.model import State
from rules.specops.turn.movement import Moved, way_to
from tracker.ui.specops.table import View
from tracker.views.log_blocks import begins_a_turn


class Mark(NamedTuple):
    """Each has a glyph of its own, so that it can be told from the others without colour."""

    glyph: str
    name: str
    ink: str

    @property
    def tint(self) -> str:
        return f"tint-{self.ink}"


Marks = dict[Tile, Mark]
REACH, PATH = Mark("+", "in reach", "good"), Mark("o", "path", "warn")
FIRE, BLOCKED, BLAST = Mark("×", "shot", "warn"), Mark("×", "no shot", "bad"), Mark("*", "blast", "bad")
SMOKE_TO_COME, CHOSEN, CHANGED = (
    Mark("~", "its smoke", "good"),
    Mark("+", "chosen", "warn"),
    Mark("!", "changed", "warn"),
)
_MOST_STEPS = 40


def _path(state: State, name: str, to: str) -> Marks:
    who = state.combatants[name]
    if not (who.at and to):
        return {}
    return dict.fromkeys([tile_of(who.at), *way_to(state, who, tile_of(to), 2)], PATH)


def _attack(state: State, roll: Rolled) -> Marks:
    start = state.combatants[roll.who].at
    ends = [roll.place] if roll.place else [state.combatants[name].at for name in roll.targets]
    marks: Marks = {}
    for end in filter(None, ends) if start and roll.thing != "C4" else ():
        marks |= dict.fromkeys(sight.line(tile_of(start), tile_of(end)), FIRE)
    if roll.place and roll.thing in explosives.RADII:
        marks |= dict.fromkeys(explosives.Use(who=roll.who, what=roll.thing, tile=roll.place).area(state).tiles, BLAST)
    return marks


def of_steps(steps: Iterable[tuple[State, list[Fact]]]) -> Marks:
    """Each step is given as the state before it, and its facts."""
    marks: Marks = {}
    for state, facts in steps:
        for fact in facts if state.map else ():
            with suppress(Refusal):
                if isinstance(fact, Moved | Reached):
                    marks |= _path(state, fact.who, fact.to if isinstance(fact, Moved) else fact.tile)
                elif isinstance(fact, Rolled) and fact.purpose == "attack":
                    marks |= _attack(state, fact)
    return marks


def _ends_a_turn(before: State, after: State) -> bool:
    return after.active is None and (
        before.active is not None or (before.round, before.acted) != (after.round, after.acted)
    )


def of_the_last_turn(view: View) -> Marks:
    """Return those of this turn, or else those of the one before it. A replay draws its own step alone."""
    encounter, marks, turns = view.encounter, Marks(), 0
    for number in range(encounter.step, max(1, encounter.step - (1 if view.highlights else _MOST_STEPS)), -1):
        facts = encounter.step_at(number).facts
        marks = of_steps([(encounter.state_at(number - 1), facts)]) | marks
        turns += _ends_a_turn(encounter.state_at(number - 1), encounter.state_at(number))
        if (marks and begins_a_turn(facts)) or turns > 1:
            break
    return marks
