import pytest


def test_a_group_check_costs_no_action_and_rolls_what_is_left_empty(duel):
    duel.play("condition Baron disoriented", "group Cool hard Kit and Baron +b =sa/")
    group = duel.encounter.report()["last_group"]
    assert (group["Kit"]["success"], group["Baron"]["pool"], duel.state.turn.action) == (1, "ggbpppk", False)
    duel.play("spend boost-next by=Kit").refuses("group Cool 2 Kit and Baron =s", "2 names and 1 result")


@pytest.fixture
def fixed(fight):
    fight.play("house initiative=fixed", "add pc Ann", "add pc Bo", "add nemesis Orc")
    return fight.play("init Bo =sss", "init Orc =ss", "init Ann =s", "start")


def turns(fight, count):
    return [fight.state.active, *(fight.play("next").state.active for _ in range(count - 1))]


def test_in_a_fixed_order_each_turn_begins_by_itself(fixed):
    assert turns(fixed.play("slot Orc =-"), 5) == ["Bo", "Orc", "Ann", "Orc", "Bo"]


def test_in_a_fixed_order_the_fallen_and_the_removed_are_passed_over(fixed):
    assert turns(fixed.play("remove Orc", "add rival Imp", "init Imp =-", "wounds Ann +11"), 3) == ["Bo", "Imp", "Bo"]


def test_in_a_fixed_order_someone_slowed_down_acts_last(fixed):
    assert turns(fixed.play("crit Orc =7"), 6) == ["Bo", "Ann", "Orc", "Bo", "Orc", "Ann"]


@pytest.mark.parametrize(
    ("skill", "opposed"),
    [
        ("Coercion", "Discipline"),
        ("Leadership", "Discipline"),
        ("Deception", "Vigilance"),
        ("Charm", "Cool"),
        ("Negotiation", "Negotiation"),
    ],
)
def test_a_talk_is_opposed_by_the_right_skill(duel, skill, opposed):
    assert duel.play(f"edit Baron skills='{opposed} 1'").pool(f"sway Baron with {skill}") == "ggrp"


@pytest.mark.parametrize(("size", "pool"), [(5, "ggpp"), (6, "ggppp"), (50, "ggpppp"), (51, "ggppppp")])
def test_a_crowd_has_a_fixed_difficulty(duel, size, pool):
    assert duel.pool(f"sway crowd with Charm crowd={size}") == pool


def test_a_rival_is_swayed_by_the_wound_threshold_and_nobody_is_wounded(fight):
    fight.play("add pc Ann", "add rival Guard wounds=6", "sway Guard with Charm by=Ann =ss")
    assert fight.conditions("Guard") == []
    assert fight.play("sway Guard with Charm by=Ann =s").conditions("Guard") == ["wavering"]
    fight.play("sway Guard with Charm by=Ann =s", "sway Ann with Coercion by=Guard =f")
    assert (fight.conditions("Guard"), fight["Guard"].wounds, fight["Guard"].state) == (["swayed"], 0, "up")


def test_a_motive_is_kept_from_the_players_until_it_is_learnt(duel):
    def seen():
        return duel.encounter.game.redaction(duel.state).whole().combatants["Baron"].motives

    duel.play("motive Baron flaw vanity", "motive Baron fear the dark", "sway Baron with Charm =saaah")
    assert seen() == ()
    duel.refuses("spend fathom Baron fear", "3 advantage")
    assert [motive.text for motive in duel.play("spend read Baron flaw") and seen()] == ["vanity"]


def test_a_talk_has_its_own_spends(duel):
    duel.play("strain Kit +2", "sway Baron with Charm +bbb =saaaa", "spend breathe", "spend fluster", "spend cue")
    assert (duel["Kit"].strain, duel.pool("check Cool 0 by=Baron"), duel.state.passed_boosts) == (1, "ggk", ("Kit",))
    duel.turn("Kit").play("attack Baron =sh").refuses("spend falter", "in a talk")


def test_a_talk_that_is_rolled_again_counts_once(duel):
    duel.play("edit Kit talents='Natural Charmer'", "sway Baron with Charm =f", "use Natural Charmer =s")
    assert (duel["Kit"].strain, duel["Baron"].strain) == (0, 2)


@pytest.mark.parametrize(
    ("result", "now", "later", "strain"),
    [
        ("d", ["staggered", "immobilized"], [], 0),
        ("hhh", ["staggered", "immobilized"], [], 0),
        ("fh", ["fleeing"], [], 0),
        ("fa", ["disoriented"], ["disoriented"], 0),
        ("sh", [], [], 3),
        ("s", [], [], 0),
    ],
)
def test_what_comes_of_a_fear_check(duel, result, now, later, strain):
    assert duel.play(f"fear Baron 3 ^p ={result}").conditions("Baron") == now
    assert (duel.turn("Kit").conditions("Baron"), duel["Baron"].strain) == (later, strain)


def test_a_triumph_passes_later_checks_and_advantage_helps_allies_against_that_source(duel):
    duel.play("add pc Ann", "add pc Bo talents='Confidence 1'", "fear Kit and Ann 2 source=Baron =t/sa")
    duel.play("fear Kit and Bo 2 source=Baron =f/s")
    assert (duel.conditions("Kit"), [roll.pool for roll in duel.state.group]) == ([], ["ggbp"])
    assert duel.play("fear Kit 2 =f").conditions("Kit") == ["disoriented"]


def test_another_outcome_takes_the_place_of_the_first(duel):
    duel.play("fear Kit 2 =sh", "fear Kit as flees")
    assert (duel["Kit"].strain, [effect.condition for effect in duel["Kit"].effects]) == (0, ["fleeing"])


def test_the_terrifying_frighten_all_and_the_fearsome_those_who_engage(duel):
    duel.play("add pc Ann", "edit Baron abilities='Terrifying 3, Fearsome 1'", "use Terrifying =f/s")
    assert ([roll.pool for roll in duel.state.group], duel.conditions("Kit")) == (["ggppp"] * 2, ["disoriented"])
    duel.refuses("use Fearsome", "nobody")
    assert [roll.who for roll in duel.play("range Ann Baron engaged", "use Fearsome").state.group] == ["Ann"]


@pytest.mark.parametrize(
    ("height", "wounds", "strain", "owed"),
    [("medium", 27, 19, (0,)), ("long", 21, 29, (50,)), ("extreme", 21, 39, (75,))],
)
def test_a_fall(duel, height, wounds, strain, owed):
    duel.play(f"fall Kit {height} =sa")
    assert (duel["Kit"].wounds, duel["Kit"].strain, duel["Kit"].owed, duel.state.roll.pool) == (
        wounds,
        strain,
        owed,
        "gggpp",
    )


@pytest.mark.parametrize("hazard", ["fire", "acid", "air"])
def test_a_hazard_ignores_soak_until_it_is_cleared(duel, hazard):
    duel.play(f"hazard Baron {hazard} 1", f"hazard Baron {hazard} 2").turn("Baron").play(f"clear Baron {hazard}")
    assert duel.turn("Baron")["Baron"].wounds == 2


def test_suffocation_strains_then_owes_criticals_and_spares_a_droid(duel):
    duel.play("add rival Bot abilities=Droid", "hazard Baron and Bot suffocation", "strain Baron +10").turn("Baron")
    assert (duel["Baron"].state, duel["Baron"].owed) == ("out", ())
    duel.turn("Kit").turn("Kit")
    assert (len(duel["Baron"].owed), duel["Bot"].wounds) == (1, 0)
