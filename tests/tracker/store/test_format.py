import json
from random import Random

import msgspec
import pytest

from benchmarks.fights import script
from rules.core.events import applied
from tests.schema import SNAPSHOT, schema
from tracker.data_folder import DataFolder
from tracker.fight.script import run_script
from tracker.games import GAMES, game_named
from tracker.store.layout import step_document


def test_the_stored_types_are_those_of_the_snapshot():
    """If this fails, read tests/schema.py: saves that are out there depend on these."""
    assert schema() == json.loads(SNAPSHOT.read_text(encoding="utf-8"))


def long_fight(store, combatants, steps):
    return run_script(script("genesys", combatants, steps), DataFolder(store), seed=1)[0][0]


def test_a_step_takes_no_more_room_among_many_than_among_few(store):
    def sizes(combatants):
        setting_up = 2 * combatants + 2
        steps = long_fight(store, combatants, setting_up + 520).steps[setting_up:]
        return [len(msgspec.json.encode(step_document(step))) for step in steps]

    few, many = sizes(12), sizes(120)
    assert sum(many) / len(many) <= 1.3 * sum(few) / len(few)
    assert max(many) <= 1.3 * max(few)


def test_a_large_fight_keeps_only_some_states_and_gives_back_each(store):
    encounter = long_fight(store, 260, 900)
    expected, state = [], encounter.game.state()
    for step in encounter.steps:
        expected.append(state := applied(state, step.events))
    numbers = Random(1).sample(encounter.path, len(encounter.path))
    assert all(encounter.state_at(number) == expected[number - 1] for number in numbers)


@pytest.mark.parametrize("game", GAMES)
def test_each_kind_of_fact_has_a_tag_of_its_own(game):
    tags = [kind.__struct_config__.tag for kind in game_named(game).facts]
    assert len(set(tags)) == len(tags) and "fact" not in tags
