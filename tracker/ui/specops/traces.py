"""What a turn leaves on the map: its paths, lines of fire and blasts."""

from collections.abc import Iterable
from contextlib import suppress

from rules.core.facts import Fact, Rolled
from rules.core.refusal import Refusal
from rules.specops.combat import explosives
from rules.specops.combat.blows import Reached
from rules.specops.field import sight
from rules.specops.field.grid import Tile, tile_of
from rules.specops.model import State
from rules.specops.turn.movement import Moved, way_to
from tracker.ui.specops.table import View
from tracker.views.last_action import begins_a_turn

Marks = dict[Tile, tuple[str, str]]
PATH, FIRE, BLAST = ("∙", "tint-good"), ("•", "tint-warn"), ("*", "tint-bad")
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


def of_the_last_turn(view: View) -> Marks:
    """They stay until someone else moves or attacks. A replay draws its own step alone."""
    encounter, marks = view.encounter, Marks()
    for number in range(encounter.step, max(1, encounter.step - (1 if view.highlights else _MOST_STEPS)), -1):
        facts = encounter.step_at(number).facts
        marks = of_steps([(encounter.state_at(number - 1), facts)]) | marks
        if marks and begins_a_turn(facts):
            break
    return marks
