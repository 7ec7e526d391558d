"""The tactics with the public stat blocks, where those lie beside the clone; and with the newer rules."""

from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from rules import Refusal
from rules.core.dice import Dice
from rules.core.draft import play
from rules.genesys.force.powers import Power
from rules.genesys.game import GAME
from tests.rules.genesys.test_force_powers import adept
from tests.rules.genesys.test_starships import ships
from tracker.forecast import plays
from tracker.importers import import_files
from tracker.store import examples

SHARED = Path(__file__).parents[4] / "shared"


def refusals_in_a_play(state, seeds=(0,)):
    refused, tactics = [], GAME.tactics(state, lasting=True)

    def noting(game, state, command, dice):
        try:
            return play(game, state, command, dice)
        except Refusal as refusal:
            refused.append(refusal.why)
            raise

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plays, "play", noting)
        for seed in seeds:
            plays.play_out(GAME.for_plays_of(state), tactics, state, Dice(seed))
    return refused


def first_plan(state):
    return next(GAME.tactics(state).plans(state, state.combatants[state.active]))


@pytest.mark.skipif(not SHARED.is_dir(), reason="there are no public files")
def test_no_stat_block_passes_its_turn_and_no_plan_is_refused(store, fight):
    fight.play(
        "add pc Ann soak=0 wounds=20", "add rival Foe", "range Ann Foe short", "init Foe =9s", "start", "turn Foe"
    )
    report = import_files([SHARED / "samples", SHARED / "sourcebooks"], store.library)
    blocks, placed = [each.combatant() for each in report.imported if each.ruleset == "genesys"], fight["Foe"]
    for block in blocks:
        foe = replace(block, name="Foe", side="npc", place=placed.place, initiative=placed.initiative, state="up")
        state = replace(fight.state, combatants=fight.state.combatants | {"Foe": foe})
        plan = first_plan(state)
        assert plan.steps, block.name
        for step in plan.steps:
            state = play(GAME, state, step.command, Dice(0)).state
    assert len(blocks) > 300


@pytest.mark.skipif(not SHARED.is_dir(), reason="there are no public files")
def test_nothing_is_refused_in_whole_fights_among_all_the_stat_blocks(store, fight):
    report = import_files([SHARED / "samples", SHARED / "sourcebooks"], store.library)
    blocks = [each.combatant() for each in report.imported if each.ruleset == "genesys"]
    Random(1).shuffle(blocks)
    for first in range(0, len(blocks) - 1, 6):
        six = [
            replace(each, name=f"N{n}", side=("pc", "npc")[n % 2]) for n, each in enumerate(blocks[first : first + 6])
        ]
        assert refusals_in_a_play(replace(fight.state, combatants={each.name: each for each in six})) == []


@pytest.mark.parametrize("example", ["genesys-demo", "magic-demo", "chase-demo", "freighter-demo"])
def test_nothing_is_refused_in_plays_of_the_examples(example):
    assert refusals_in_a_play(examples.load(example).state, seeds=range(4)) == []


@pytest.mark.parametrize(("power", "upgrades"), [("Move", "hurl, strength"), ("Unleash", ""), ("Bind", "strength")])
def test_someone_with_no_weapon_uses_the_force(power, upgrades):
    table = adept(power, upgrades).play("edit Orc soak=9 agility=5 skills='Ranged 3'")
    assert isinstance(first_plan(table.state).rolled, Power)
    assert table.play("auto").state.active != "Ann"


def test_two_light_weapons_are_used_together_by_someone_who_is_good_enough(duel):
    duel.play(
        "edit Kit agility=6 skills='Ranged (Light) 5' "
        "weapons='A, Ranged (Light), 9, crit 6, medium | B, Ranged (Light), 9, crit 6, medium'"
    )
    assert first_plan(duel.play("range Kit Baron short").state).rolled.weapons == ("A", "B")


def test_a_fighter_that_stands_still_goes_to_top_speed_to_close_in():
    table = ships(speed=0).play("range Ark Wasp extreme")
    assert first_plan(table.state).steps[0].label == "punch it"


def test_a_caster_weighs_dispelling_what_the_enemy_has_cast(duel):
    duel.play("edit Kit skills='Arcana 4'", "edit Baron skills='Arcana 1'", "range Kit Baron short")
    duel.play("force cast barrier Baron by=Baron =s")
    plans = GAME.tactics(duel.state).plans(duel.state, duel["Kit"])
    assert "cast dispel on Baron" in [plan.steps[-1].label for plan in plans if plan.steps]


def test_a_despair_is_spent(duel):
    assert duel.play("edit Kit weapons='Axe, +3, crit 3'", "force attack Baron =d", "auto")["Kit"].wear == {"Axe": 1}
