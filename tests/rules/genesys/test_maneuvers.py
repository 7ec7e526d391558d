import pytest


def test_the_second_maneuver_costs_two_strain_and_there_is_no_third(duel):
    assert duel.play("guard", "prone")["Kit"].strain == 2
    duel.refuses("stand", "two maneuvers")


def test_the_second_maneuver_can_take_the_place_of_the_action(duel):
    assert duel.play("guard", "prone pay=action")["Kit"].strain == 0
    duel.refuses("attack Baron", "action is used")


def test_the_second_maneuver_can_be_bought_with_advantage(duel):
    assert duel.play("guard", "attack Baron =aa", "spend maneuver", "prone")["Kit"].strain == 0


def test_force_does_what_a_rule_forbids_and_marks_the_log(duel):
    assert "Forced: Kit cannot stand" in duel.play("guard", "prone", "force stand").log


@pytest.mark.parametrize(
    ("aims", "pool"),
    [(["aim"], "gggbpp"), (["aim"] * 2, "gggbbpp"), (["aim limb"], "gggppkk"), (["aim limb"] * 2, "gggppk")],
)
def test_aiming(duel, aims, pool):
    assert duel.play(*aims).pool("attack Baron") == pool


@pytest.mark.parametrize("spoiler", ["interact", "check Cool 1", "damage Kit 3", "attack Baron"])
def test_an_aim_is_lost_by_anything_else_or_by_damage_past_soak(duel, spoiler):
    assert duel.play("aim", spoiler).pool("attack Baron") == "gggpp"


def test_an_aim_outlasts_the_turn_and_damage_that_is_soaked(duel):
    assert duel.play("aim", "damage Kit 2").turn("Kit").pool("attack Baron") == "gggbpp"


def test_assistance_needs_an_engaged_ally_stacks_and_lapses_after_their_turn(duel):
    duel.play("add pc Ally").refuses("assist Ally", "not engaged")
    duel.play("range Kit Ally engaged", "assist Ally", "assist Ally").turn("Ally")
    assert duel.pool("check Cool 0") == "ggbb"
    assert duel.play("next").pool("check Cool 0 by=Ally") == "gg"


def test_a_guarded_stance_lasts_to_the_end_of_the_next_turn(duel):
    duel.play("guard").turn("Kit")
    assert (duel.json("Kit")["defense"], duel.pool("attack Baron")) == ([1, 0], "gggppk")
    assert duel.play("next").json("Kit")["defense"] == [0, 0]


def test_cover_is_ranged_defense_until_one_moves(duel):
    assert duel.play("cover 2").json("Kit")["defense"] == [0, 2]
    assert duel.play("move away Baron").json("Kit")["defense"] == [0, 0]


def test_the_prone_are_easier_to_strike_and_harder_to_shoot(duel):
    duel.play("condition Baron prone")
    assert duel.pool("attack Baron") == "gggppk"
    duel.play("range Kit Baron engaged")
    assert (duel.pool("attack Baron with Unarmed"), duel.pool("attack Kit by=Baron")) == ("ggbpp", "ggppk")


def test_mounting_and_dismounting(duel):
    assert duel.play("mount").conditions("Kit") == ["mounted"]
    assert duel.play("dismount").conditions("Kit") == []


def test_medium_to_long_takes_two_maneuvers_which_may_be_split_over_turns(duel):
    assert duel.play("move away Baron").pool("attack Baron") == "gggpp"
    assert duel.turn("Kit").play("move away Baron").pool("attack Baron") == "gggppp"


def test_someone_engaged_must_disengage_before_going_elsewhere(duel):
    duel.play("add rival Far", "range Kit Baron engaged").refuses("move closer Far", "engaged with Baron")


def test_those_engaged_with_the_same_enemy_are_engaged_with_each_other(duel):
    duel.play("add pc Ally", "range Kit Baron engaged", "range Ally Baron engaged", "assist Ally")
    assert "Kit assists Ally" in duel.log


def test_an_ability_takes_the_action(duel):
    duel.play("ability Howl").refuses("check Cool 1", "action is used")


def test_a_hindered_maneuver_says_what_why_and_for_how_long(duel):
    duel.play("condition Kit immobilized turns=2").refuses("aim", "Kit cannot aim: they are immobilized (2 turns)")
