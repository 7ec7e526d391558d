import json

import pytest
from msgspec.structs import replace

from rules import Refusal
from rules.core.tactics import Plan, PlannedStep
from rules.genesys.dice.odds import odds
from rules.genesys.turn.maneuvers import Aim
from tracker.data_folder import StoreLookup
from tracker.store import examples

BOW = 'agility=3 skills="Ranged 2" weapons="Bow, 7, crit 3, long"'
AXE = 'brawn=3 skills="Melee 2" weapons="Axe, +3, crit 3"'


def begun(fight, *lines, first="Orc"):
    fight.play(*lines, f"init {first} =9s")
    return fight.play("start", f"turn {first}")


def best(fight):
    return next(fight.encounter.game.tactics(fight.state).suggestions(fight.state))


def lines(fight):
    return [step.command.line(fight.state) for step in best(fight).steps]


def test_auto_writes_ordinary_steps_that_one_undo_takes_back():
    encounter = examples.load("genesys-demo")
    before, first = encounter.state, encounter.step
    assert encounter.do("auto")
    after, played = encounter.state, [encounter.step_at(at + 1).line for at in range(first, encounter.step)]
    assert played[:2] == ["cover", 'attack Marksman with "Yew bow"'] and played[-1] == "next"
    encounter.undo()
    assert encounter.state == before
    encounter.redo()
    assert encounter.state == after


def test_auto_takes_the_next_slot_for_either_side(duel):
    duel.play("auto", "auto", "auto")
    assert (duel.state.round, duel.state.acted, duel.state.active) == (2, ("Kit",), None)


def test_auto_needs_a_fight_that_is_running_and_stands_alone(fight):
    fight.play("add pc Ann").refuses("auto", "`start` it first")
    fight.play("start").refuses("auto Ann", "stands alone")
    assert fight.play("auto").state.round == 2


def test_whoever_is_nearly_down_is_shot_and_a_story_point_goes_on_it(fight):
    begun(fight, f"add rival Orc {BOW}", f"add pc Ann {BOW}", f"add pc Bo {BOW}", "wounds Bo +8")
    assert (lines(fight), best(fight).reason) == (["cover", "attack Bo with Bow story=own"], "Bo is nearly down")
    assert lines(fight.play("story 3 0"))[-1] == "attack Bo with Bow"


def test_the_chance_is_that_of_the_roll_after_its_maneuvers(duel):
    tactics = duel.encounter.game.tactics(duel.state)
    assert lines(duel) == ["aim", "attack Baron with Bow"]
    assert tactics.chance_of(duel.state, best(duel)) == pytest.approx(float(odds("gggbpp").success))


@pytest.mark.parametrize(
    ("temper", "does"),
    [
        ("brute", ["move closer Near", "attack Near with Axe"]),
        ("marksman", ["cover", "attack Frail with Bow"]),
        ("leader", ["cover", "attack Deadly with Bow"]),
    ],
)
def test_a_temper_steers_the_turn(fight, temper, does):
    arms = 'skills="Ranged 2, Melee 1" weapons="Bow, 7, crit 3, long | Axe, +3, crit 3"'
    begun(
        fight,
        f"add rival Orc temper={temper} agility=3 {arms}",
        f"add pc Near wounds=20 {BOW}",
        f"add pc Frail wounds=15 {BOW}",
        'add pc Deadly wounds=20 agility=3 skills="Ranged 2" weapons="Bow, 9, crit 3, long"',
        "range Orc Frail and Deadly medium",
        "range Orc Near short",
    )
    assert lines(fight) == does and temper in best(fight).reason


def test_a_coward_who_is_badly_hurt_backs_off(fight):
    begun(fight, f"add rival Orc temper=coward {BOW}", f"add pc Ann {AXE}", "wounds Orc +6")
    assert lines(fight) == ["move away Ann", "move away Ann pay=action"]
    assert lines(fight.play("edit Orc temper=none"))[-1].startswith("attack Ann")


def test_features_are_used_on_an_attack(fight):
    begun(fight, f'add nemesis Orc strain=12 {AXE} talents="Berserk, Frenzied Attack 2"', "add pc Ann wounds=40")
    assert lines(fight.play("range Orc Ann engaged")) == [
        "use Berserk by=Orc",
        'use "Frenzied Attack" x2 by=Orc',
        "attack Ann with Axe",
    ]


def test_a_target_dodges_and_parries(fight):
    begun(
        fight,
        f"add rival Orc {AXE}",
        'edit Orc brawn=6 skills="Melee 5"',
        'add pc Ann wounds=40 strain=20 talents="Dodge 1, Parry 1"',
    )
    fight.play("range Orc Ann engaged", "auto")
    assert "Ann uses Dodge" in fight.log and "Ann uses Parry" in fight.log


def test_a_caster_adds_what_the_range_needs_and_revives_a_friend(fight):
    begun(fight, 'add nemesis Orc willpower=4 skills="Divine 3"', "implement Orc wand", "add pc Ann wounds=9")
    assert lines(fight)[-1].startswith("cast attack Ann with Range")
    fight.play("edit Ann wounds=90", 'add nemesis Ogre brawn=5 skills="Melee 4" weapons="Club, +9, crit 2"')
    fight.play("range Orc Ogre engaged", "wounds Ogre +11", "crit Ogre =1")
    assert (lines(fight)[-1], best(fight).reason) == ("cast heal Ogre with Revive", "Ogre is down")


def test_a_medic_treats_and_someone_with_painkillers_takes_one(fight):
    begun(
        fight, 'add rival Orc intellect=4 skills="Medicine 3"', f"add nemesis Ogre {AXE}", "add pc Ann wounds=90 soak=5"
    )
    assert lines(fight.play("wounds Ogre +9")) == ["move closer Ogre", "medicine Ogre"]
    assert lines(fight.play("next").turn("Ogre").play('edit Ogre gear="2 painkillers"', "range Ogre Ann engaged"))[
        0
    ] == ("painkiller")


def test_a_pilot_makes_the_move_that_speed_forces_and_a_disabled_vehicle_is_left():
    chase = examples.load("chase-demo")
    plan = next(chase.game.tactics(chase.state).suggestions(chase.state))
    lines = [step.command.line(replace(chase.state, active=plan.who)) for step in plan.steps]
    assert lines == ["travel closer Kites", "aim", 'attack Kites with "Nose guns"']
    chase.do("strain Petrel +11")
    chase.do("auto")
    assert not chase.state.combatants["Ines"].aboard


def test_a_twin_is_unhurt_and_at_the_same_ranges(duel):
    duel.play("range Kit Baron long", "wounds Baron +5", "twin Baron 2")
    assert [(duel[name].wounds, duel.json(name)["ranges"]["Kit"]) for name in ("Baron 2", "Baron 3")] == [
        (0, "long")
    ] * 2


def test_a_stand_in_from_the_library_keeps_a_groups_size(cli):
    script = 'new genesys X\nadd pc Ann\nadd minion Imps count=5\nrange Ann Imps long\nswap Imps "Marsh hounds"'
    everyone = json.loads(cli("run", "-", "--json", stdin=script)[1])["combatants"]
    assert list(everyone) == ["Ann", "Marsh hounds"] and everyone["Marsh hounds"]["members"] == 5


@pytest.mark.parametrize("line", ["remove Kit", "swap Kit Tor"])
def test_the_tactics_go_on_after_whoever_has_the_turn_has_left(duel, store, line):
    duel.encounter.lookup = StoreLookup(store, duel.encounter.game)
    duel.play("add pc Bo wounds=90", line, *["auto"] * 5)
    assert duel.state.round > 1


def test_an_auto_that_cannot_play_says_why(duel, monkeypatch):
    def refuse(command, draft):
        raise Refusal("Not today.")

    monkeypatch.setattr("rules.genesys.turn.order.TakeTurn.resolve", refuse)
    duel.play("next").refuses("auto", "`turn Baron` is refused: Not today.")


def test_a_suggestion_names_what_it_settles_first_and_what_it_pays(duel):
    duel.play("attack Baron =saaah", "crit Kit =1", "force aim")
    tactics = duel.encounter.game.tactics(duel.state)
    plan = Plan(0, "Kit", (PlannedStep(Aim(who="Kit"), "aim"),), "")
    assert tactics.consequences(duel.state, plan)[:2] == (["Kit: recover strain"], "2 strain")


def test_the_strain_of_a_spell_counts_as_wounds_for_a_rival(fight):
    begun(fight, 'add nemesis Orc wounds=10 intellect=4 skills="Arcana 3"', f"add pc Ann wounds=30 {BOW}")
    as_a_nemesis = best(fight)
    as_a_rival = best(fight.play("edit Orc kind=rival"))
    assert as_a_rival.steps[-1].label == as_a_nemesis.steps[-1].label and lines(fight)[-1].startswith("cast")
    assert as_a_rival.worth < 0.9 * as_a_nemesis.worth


def test_a_fighter_goes_to_the_aid_of_a_friend(fight):
    axe = 'skills="Melee 2" weapons="Axe, +3, crit 3"'
    begun(
        fight,
        f"add rival Orc {axe}",
        f"add rival Imp {axe}",
        f"add pc Ann {axe}",
        f"add pc Bo {axe}",
        "range sides short",
        "range Imp Bo engaged",
    )
    assert lines(fight) == ["move closer Bo", "attack Bo with Axe"] and "aid of Imp" in best(fight).reason


def test_a_marksman_backs_away_from_someone_who_could_reach_them(fight):
    begun(fight, f"add rival Orc {BOW}", 'add pc Ann weapons="Axe, +3, crit 3"', "range sides short")
    assert lines(fight) == ["move away Ann", "attack Ann with Bow"]


def test_nobody_throws_a_blast_among_their_own(fight):
    arms = 'weapons="Grenade, 9, crit 3, medium, Blast 7 | Pistol, 5, crit 4, medium"'
    begun(fight, f"add rival Orc {arms}", "add rival Imp", "add pc Ann", "range Orc Ann medium")
    assert lines(fight)[-1] == "attack Ann with Grenade"
    assert lines(fight.play("range Imp Ann engaged"))[-1] == "attack Ann with Pistol"


def test_a_flier_plans_one_move_from_long_range(fight):
    begun(
        fight,
        'add nemesis Orc abilities=Flyer weapons="Beak, +3, crit 3"',
        "add pc Ann",
        "range sides long",
        "condition Orc flying",
    )
    assert lines(fight) == ["move closer Ann", "move closer Ann", "attack Ann with Beak"]
