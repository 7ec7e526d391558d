import pytest

from rules.genesys.dice.odds import odds, odds_of
from tests.table import KNIFE


@pytest.mark.parametrize(
    ("band", "difficulty"), [("short", 1), ("medium", 2), ("long", 3), ("extreme", 4), ("engaged", 3)]
)
def test_the_difficulty_of_a_shot_comes_from_the_range(duel, band, difficulty):
    assert duel.play(f"range Kit Baron {band}").pool("attack Baron with Bow") == "ggg" + "p" * difficulty


def test_a_weapon_does_not_reach_past_its_range(duel):
    duel.play("range Kit Baron extreme").refuses("attack Baron with Bow", "reaches long range")


def test_gunnery_is_impossible_while_engaged(duel):
    duel.play("weapon Kit Bow skill=Gunnery", "range Kit Baron engaged").refuses("attack Baron with Bow", "Gunnery")


def test_damage_is_the_weapons_plus_successes_less_soak_and_shows_its_sum(duel):
    assert duel.play("attack Baron =ssfs")["Baron"].wounds == 7
    assert "7 + 2 − 2 soak" in duel.log


def test_a_miss_does_no_damage(duel):
    assert duel.play("attack Baron =sfaa")["Baron"].wounds == 0


def test_the_damage_of_a_hit_can_be_stated(duel):
    assert duel.play("attack Baron damage=5 =sss")["Baron"].wounds == 3


def test_a_plus_weapon_adds_brawn(duel):
    assert duel.play("range Kit Baron engaged").turn("Baron").play("attack Kit =s")["Kit"].wounds == 2 + 3 + 1 - 2


def test_unarmed_is_brawl_for_brawn_and_may_deal_strain(duel):
    duel.play("range Kit Baron engaged", "attack Baron with Unarmed stun =ssaa", "spend Knockdown")
    assert (duel["Baron"].wounds, duel["Baron"].strain, duel.conditions("Baron")) == (0, 2, ["prone"])


def test_defense_adds_setback_up_to_the_cap(duel):
    assert duel.play("edit Baron defense=0/6").pool("attack Baron") == "gggppkkkk"
    assert duel.play("house defense_cap=5").pool("attack Baron") == "gggppkkkkk"


@pytest.mark.parametrize(("ours", "theirs", "pool"), [(1, 3, "gggp"), (1, 2, "gggpp"), (2, 0, "gggppp")])
def test_two_silhouettes_of_difference_change_the_difficulty(duel, ours, theirs, pool):
    assert duel.play(f"edit Kit silhouette={ours}", f"edit Baron silhouette={theirs}").pool("attack Baron") == pool


def test_two_weapons_use_the_lower_rank_and_characteristic_and_the_second_hit_is_bought(duel):
    duel.play("edit Kit skills='Ranged 2, Melee 1'", "weapon Kit Knife damage=+1 crit=3", "range Kit Baron engaged")
    assert duel.play("attack Baron with Bow and Knife =saa", "spend second").state.roll.pool == "ygpppp"
    assert duel["Baron"].wounds == 6 + 2


def test_a_shot_into_a_melee_is_upgraded_and_a_despair_hits_the_ally(duel):
    duel.play("add pc Ally", "range Ally Baron engaged", "attack Baron =ssd")
    assert (duel.state.roll.pool, duel["Baron"].wounds, duel["Ally"].wounds) == ("gggr", 0, 6)


def test_shooting_while_engaged_gives_the_next_melee_attack_a_boost(duel):
    duel.play("range Kit Baron engaged", "attack Baron with Bow =-").turn("Baron")
    assert duel.play("attack Kit =-").state.roll.pool == "ggbpp"
    assert duel.pool("attack Kit") == "ggpp"


def test_a_result_that_the_pool_cannot_show_is_taken_with_a_warning(duel):
    assert "gggpp cannot show t; taken as typed" in duel.play("attack Baron =t").log


def test_a_weapon_with_no_numbers_asks_for_them(duel):
    duel.play("edit Kit weapons=Spear").refuses("attack Baron with Spear", "has no numbers yet")


def test_adversary_upgrades_and_dodge_upgrades_for_strain(duel):
    duel.play("edit Baron talents='Adversary 1, Side Step 1'").refuses("attack Baron dodge=2", "at most 1")
    assert (duel.play("attack Baron dodge=1").state.roll.pool, duel["Baron"].strain) == ("gggrr", 1)


def test_defensive_stance_is_no_help_against_a_shot(duel):
    duel.play("edit Baron talents='Defensive Stance 1'").refuses("attack Baron dodge=1", "at most 0")


def test_a_parry_takes_back_part_of_a_melee_hit_and_the_critical_that_it_owed(duel):
    duel.play(KNIFE, "edit Kit talents='Parry 1' wounds=4", "range Kit Baron engaged").turn("Baron").play(
        "attack Kit =sss"
    )
    assert (duel["Kit"].state, len(duel["Kit"].owed)) == ("out", 1)
    duel.play("parry")
    assert (duel["Kit"].wounds, duel["Kit"].strain, duel["Kit"].state, duel["Kit"].owed) == (3, 3, "up", ())
    duel.refuses("parry", "no hit to parry")


def test_a_story_point_upgrades_once_and_passes_to_the_other_pool(duel):
    assert (duel.play("attack Baron story=own").state.roll.pool, duel.state.story_points) == ("yggpp", (0, 2))
    duel.turn("Kit").refuses("attack Baron story=own", "no story point")


def test_concealment_hinders_shots(duel):
    assert duel.play("conceal Baron 2").pool("attack Baron") == "gggppkk"


def test_an_opposed_check_rolls_the_other_sides_skill_as_difficulty(duel):
    assert duel.play("edit Baron willpower=3 skills='Vigilance 1'").pool("check Stealth vs Baron Vigilance") == "gggrpp"


def test_a_damaged_weapon_hinders_and_then_fails(duel):
    assert [duel.play("item Kit Bow").pool("attack Baron") for _ in range(2)] == ["gggppk", "gggppp"]
    duel.play("item Kit Bow").refuses("attack Baron with Bow", "unusable")


def test_a_made_up_condition_has_its_dice_and_its_end(duel):
    assert duel.play("condition Kit shaken dice=+kk on=attack until=attack").pool("attack Baron") == "gggppkk"
    assert duel.play("attack Baron").conditions("Kit") == []


def test_a_second_dose_of_a_condition_adds_to_its_time_and_not_its_effect(duel):
    duel.play("condition Baron disoriented", "condition Baron disoriented")
    assert [duel.turn("Baron").pool("check Cool 0") for _ in range(3)] == ["ggk", "ggk", "gg"]


def test_a_shot_that_borrows_the_melee_skill_is_no_melee_attack(duel):
    duel.play("edit Kit skills='Ranged 2'", "weapon Kit Knife skill=Melee damage=+1", "condition Baron prone")
    assert "b" not in duel.pool("attack Baron with Bow and Knife")


@pytest.mark.parametrize(("band", "maneuvers", "strain"), [("engaged", 0, 0), ("short", 1, 0), ("medium", 2, 2)])
def test_engaging_to_attack_costs_its_maneuvers_and_is_one_step(duel, band, maneuvers, strain):
    before = duel.play(f"range Kit Baron {band}").state
    duel.play("attack Baron with Unarmed engage =s")
    assert (duel.state.turn.maneuvers, duel["Kit"].strain, duel["Baron"].wounds) == (maneuvers, strain, 1)
    duel.encounter.undo()
    assert duel.state == before


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["range Kit Baron long"], "does not have enough maneuvers"),
        (["range Kit Baron short", "guard", "aim"], "does not have enough maneuvers"),
        (["range Kit Baron short", "ability x"], "action is used"),
    ],
)
def test_a_melee_attack_that_is_refused_engages_nobody(duel, lines, why):
    duel.play(*lines).refuses("attack Baron with Unarmed engage", why)


def test_a_weapon_of_the_plain_skill_takes_its_owners_best_kind_of_it(duel):
    duel.play("edit Kit skills='Ranged (Light) 1, Ranged (Heavy) 2'")
    assert duel.pool("attack Baron") == "yygpp"


@pytest.mark.parametrize(
    ("setting", "skill", "harder"), [("genesys", "Light", 2), ("starwars", "Light", 1), ("starwars", "Heavy", 2)]
)
def test_shooting_while_engaged_follows_the_setting(duel, setting, skill, harder):
    duel.play(f"house setting={setting}", f"weapon Kit Bow skill='Ranged ({skill})'", "range Kit Baron engaged")
    assert duel.pool("attack Baron with Bow") == "gggp" + "p" * harder


def test_nobody_shoots_through_a_hull_and_its_guns_are_the_default(duel):
    duel.play(
        "add vehicle Tub side=pc silhouette=3 weapons='Gun (Gunnery; Damage 1; Critical 3; Range Short)'",
        "board Kit Tub",
    )
    duel.refuses("attack Baron with Bow", "only with its weapons")
    duel.refuses("attack Baron", "Gun reaches short range")
    assert duel.play("board Kit Tub exposed", "attack Baron with Bow =s")["Baron"].wounds == 6


def test_the_odds_count_the_dice_that_a_super_characteristic_adds(duel):
    duel.play("edit Kit agility=1 skills='Ranged 1' super=agility", "range Kit Baron short")
    parts = duel.encounter.parse("attack Baron").parts(duel.state)
    assert max(odds_of(parts).successes) == 4 and odds_of(parts).success > odds("yp").success
    assert sum(odds_of(parts).successes.values()) == 1 and odds_of(parts).triumph == odds("yp").triumph
    duel.play("edit Kit willpower=1 skills='Vigilance 1' super=willpower")
    assert "cannot show" not in duel.play("init Kit =tss").log
