"""One test or more for each line of the sheet, named for it."""

import pytest

from tests.table import Table

OPEN = "............/............/............/............/............"
HALF = "............/........h.../............/............/............"
FULL = HALF.replace("h", "F")


def mission(rows=OPEN, kind="soldier", at="A2", *more):
    """It is Fox's turn. Guard stands at J2, which has the cover to its west."""
    return Table("specops").play(
        *[f'map "{rows}"'] * bool(rows),
        f"add {kind} Fox side=squad might=3 agility=2 wisdom=4" + f" at={at}" * bool(rows),
        "add soldier Guard side=enemy might=4 agility=4" + " at=J2" * bool(rows),
        *more,
        "start",
        "turn Fox",
    )


def life(fight, name="Guard"):
    return fight[name].life


@pytest.mark.parametrize(
    ("rows", "at", "line"), [(OPEN, "D2", ""), (OPEN.replace(".", ","), "A2", ""), (OPEN, "I2", "with melee")]
)
def test_might_is_for_melee_close_range_and_inside_buildings(rows, at, line):
    roll = mission(rows, at=at).rolls(f"attack Guard {line}")
    assert (roll.trait, roll.dice) == ("might", 3)


def test_agility_is_for_medium_and_long_range_shots():
    roll = mission(at="C2").rolls("attack Guard")
    assert (roll.trait, roll.dice) == ("agility", 2)


@pytest.mark.parametrize("line", ["throw frag H2", "throw flashbang H2", "throw smoke H2", "launch J2"])
def test_wisdom_is_for_tactical_weapons(line):
    roll = mission(kind="support").rolls(line)
    assert (roll.trait, roll.dice) == ("wisdom", 4)


@pytest.mark.parametrize(("stars", "tier"), [(1, "limb"), (2, "body")])
def test_one_or_two_damage_is_nonlethal_with_no_status_effect(stars, tier):
    fight = mission().play(f"attack Guard ={stars}")
    assert (life(fight), fight.conditions("Guard")) == (4 - stars, [])
    assert tier in fight.log


def test_three_damage_is_fatal_at_life_0_and_otherwise_bleeds():
    assert mission().play("attack Guard =4")["Guard"].state == "dead"
    assert mission().play("attack Guard =3").conditions("Guard") == ["bleeding"]


def test_three_damage_can_be_made_fatal_or_a_status():
    assert mission().play("attack Guard =3", "fatal Guard")["Guard"].state == "dead"
    assert mission().play("attack Guard =3", "status Guard deafened").conditions("Guard") == ["deafened"]


def test_if_not_stabilized_they_die_in_two_turns():
    fight = mission().play("edit Guard life=6", "attack Guard =3").turn("Guard").play("next")
    assert (life(fight), fight["Guard"].state) == (2, "up")
    assert fight.turn("Guard").play("next")["Guard"].state == "dead"


def test_the_turns_of_someone_who_is_out_still_count():
    fight = (
        mission(OPEN, "soldier", "A2", "add soldier Ox side=squad at=A5", "house small_hits=lethal")
        .turn("Guard")
        .play("damage Ox 2", "damage Ox 2")
    )
    assert (fight["Ox"].state, fight.conditions("Ox")) == ("out", ["bleeding"])
    assert [fight.turn("Guard")["Ox"].state for _ in range(2)] == ["out", "dead"]


def test_bleeding_is_stabilized_by_another_player():
    fight = mission(OPEN, "soldier", "A2", "add soldier Ox side=squad at=A4").play("damage Ox and Fox 3")
    fight.refuses("stabilize Fox", "themselves")
    fight.refuses("stabilize Ox", "next to")
    assert fight.play("move A3", "stabilize Ox").conditions("Ox") == []


@pytest.mark.parametrize(
    ("rule", "hits", "enemy", "squad"),
    [
        ("small_hits=nonlethal", (2, 2, 1), ("out", []), ("out", [])),
        ("small_hits=lethal", (2, 2), ("dead", []), ("out", ["bleeding"])),
        ("grave_hits=bleed", (3,), ("up", ["bleeding"]), ("up", ["bleeding"])),
        ("grave_hits=bleed", (2, 3), ("dead", []), ("dead", [])),
        ("grave_hits=fatal", (3,), ("dead", []), ("dead", [])),
        ("grave_hits=enemies", (3,), ("dead", []), ("up", ["bleeding"])),
    ],
)
def test_small_hits_are_nonlethal_and_grave_ones_bleed_unless_the_house_says(rule, hits, enemy, squad):
    fight = mission(OPEN, "soldier", "A2", f"house {rule}").play(*(f"damage Guard and Fox {hit}" for hit in hits))
    assert [(fight[name].state, fight.conditions(name)) for name in ("Guard", "Fox")] == [enemy, squad]


BARRICADE = "........h.../........h.../........h.../............/............"


@pytest.mark.parametrize(("to", "shot"), [("J1", False), ("J3", False), ("K2", True), ("J4", True)])
def test_moving_along_a_barricade_draws_no_shot_and_stays_pinned(to, shot):
    fight = mission(BARRICADE, "heavy").play("suppress Guard =1").turn("Guard").play(f"move {to}")
    assert (bool(fight.state.dash), fight.conditions("Guard")) == (shot, ["suppressed"])


def test_crossing_a_gap_between_two_covers_draws_a_shot():
    gap = "............/........h.../............/........h.../............"
    assert mission(gap, "heavy").play("suppress Guard =1").turn("Guard").play("move J4").state.dash


@pytest.mark.parametrize("rows", [OPEN, ""])
@pytest.mark.parametrize(("weapon", "left"), [("melee", 2), ("primary", 3)])
def test_smoke_does_nothing_in_melee(rows, weapon, left):
    fight = mission(rows, "support", "I2").play("throw smoke Guard =1", f"force attack Guard with {weapon} =2")
    assert life(fight) == left


@pytest.mark.parametrize(
    ("lines", "woken"),
    [
        (["throw frag J3 =1"], True),
        (["throw flashbang J3 =1"], True),
        (["throw frag J3 =0"], False),
        (["throw frag J3 =0", "pp star"], True),
        (["force attack Fox by=Guard =0"], True),
        (["force throw flashbang E2 by=Guard =0"], True),
    ],
)
def test_blasts_and_their_own_attacks_wake_the_unaware(lines, woken):
    fight = mission(OPEN, "heavy", "E2", "unaware Guard").play(*lines)
    assert ("unaware" not in fight.conditions("Guard")) == woken


def test_the_tile_of_a_waiting_reinforcement_is_free_until_they_come():
    fight = mission(OPEN, "soldier", "A2", "add soldier Late side=enemy at=C2 hide=waiting").play("move C2")
    assert fight["Fox"].at == "C2"
    assert fight.play("reveal Late")["Late"].at not in ("C2", "")


def test_a_fight_does_not_start_with_a_map_and_nobody_on_it():
    fight = Table("specops").play("map 5x5", "add soldier Fox", "add soldier Guard side=enemy")
    fight.refuses("start", "Nobody is on the map")
    assert "Not on the map: Guard" in fight.play("place Fox A1", "start").log


def test_a_starting_character_has_life_4_and_pp_2():
    assert (mission()["Fox"].life, mission()["Fox"].pp) == (4, 2)


def test_pp_buys_a_kevlar_save_before_the_tier_is_read():
    fight = mission().play("attack Guard =4", "kevlar Guard =2")
    assert (fight["Guard"].state, life(fight), fight.conditions("Guard"), fight["Guard"].pp) == ("up", 2, [], 1)
    fight.refuses("kevlar Guard", "once")


def test_pp_skips_the_reload_wait():
    fight = mission().play("attack Guard =0", "pp reload", "move B2")
    assert (fight["Fox"].ammo("primary"), fight["Fox"].pp) == (4, 1)


def test_pp_runs_to_farther_cover():
    fight = mission().play("move F2")
    fight.refuses("move K1", "pp run")
    assert fight.play("pp run", "move K1")["Fox"].at == "K1"


def test_pp_adds_a_star_and_the_tier_is_read_again():
    fight = mission().play("attack Guard =2", "pp star")
    assert (life(fight), fight.conditions("Guard")) == (1, ["bleeding"])


def test_pp_buys_other_things_until_there_is_none():
    fight = mission().play("pp other kicks the door", "pp other again")
    fight.refuses("pp run", "no PP")
    assert fight.play("pp restore")["Fox"].pp == 2


def test_pp_is_used_for_supports_first_aid():
    fight = mission(OPEN, "support", "A2", "add soldier Ox side=squad at=A3").play("damage Ox 3", "aid Ox =2")
    assert (life(fight, "Ox"), fight.conditions("Ox"), fight["Fox"].pp) == (3, [], 1)
    mission().refuses("aid Fox", "Only a Support")


def test_no_cover_takes_full_damage_and_cannot_be_suppressed():
    mission().refuses("suppress Guard", "cannot be suppressed")
    assert life(mission().play("attack Guard =2")) == 2


@pytest.mark.parametrize("rows", [HALF, FULL], ids=["half", "full"])
def test_cover_negates_one_star(rows):
    assert life(mission(rows).play("attack Guard =2")) == 3


@pytest.mark.parametrize(("rows", "dice"), [(HALF, 2), (FULL, 3)], ids=["half", "full"])
def test_the_suppressed_lose_two_dice_in_half_cover_and_one_in_full(rows, dice):
    fight = mission(rows).play("suppress Guard =1").turn("Guard")
    assert (fight.rolls("attack Fox").dice, life(fight)) == (dice, 4)


@pytest.mark.parametrize("line", ["stop", "move A1", "attack Guard =0", "damage Fox 4"])
def test_suppression_lasts_until_the_suppressor_stops_or_is_killed(line):
    fight = mission(HALF).play("suppress Guard =1").turn("Fox")
    assert fight.conditions("Guard") == ["suppressed"]
    assert fight.play(line).conditions("Guard") == []


def test_half_cover_is_destroyed_by_continued_fire():
    fight = mission(HALF)
    rows = [fight.play("attack Guard =1").turn("Fox").state.map[1] for _ in range(3)]
    assert rows == ["........h...", "........h...", "............"]


def test_half_cover_is_destroyed_by_explosives_and_frees_the_pinned():
    fight = mission(HALF, "heavy", "A2", "add heavy Ox side=squad at=A3").play(
        "suppress Guard =1", "next", "turn Ox", "throw frag H2 =1"
    )
    assert (fight.state.map[1], life(fight), fight.conditions("Guard")) == ("............", 4, [])


def test_half_cover_can_be_vaulted_and_full_cover_cannot():
    assert mission("..h........./" * 2 + "..h").play("move D2")["Fox"].at == "D2"
    mission("..F........./" * 2 + "..F").refuses("move D2", "cannot be reached")
    mission(HALF, at="H2").refuses("move I2", "nobody stands")


def test_full_cover_stands_up_to_gunfire_and_is_weakened_by_explosives():
    fight = mission(FULL, "heavy")
    for _ in range(4):
        fight.play("attack Guard =1").turn("Fox")
    assert (fight.state.map[1], fight.play("launch H2 =1").state.map[1]) == ("........F...", "........h...")


def test_smoke_is_half_cover_from_every_side_that_cannot_be_destroyed():
    fight = mission(kind="support", at="D2").play("throw smoke D2").turn("Guard").play("attack Fox =2")
    assert life(fight, "Fox") == 3
    assert fight.play("force suppress Fox =1").turn("Fox").rolls("attack Guard").dice == 1
    assert [len(fight.turn("Fox").state.smoke) for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(("tile", "covered"), [("F2", False), ("G2", True), ("L2", True), ("L5", False)])
def test_smoke_spreads_over_six_by_six_tiles(tile, covered):
    fight = mission(kind="support", at="F3").play(f"throw smoke {tile}", "force attack Guard =1")
    assert life(fight) == 3 + covered


def test_smoke_is_for_supports():
    mission(kind="heavy").refuses("throw smoke C2", "Only a Support")


def test_flanking_and_surprise_roll_two_extra_dice_and_do_not_add_up():
    assert mission(HALF, at="J5").rolls("attack Guard").dice == 5
    assert mission(HALF, at="J5").play("unaware Guard").rolls("attack Guard").dice == 5
    assert mission(at="J5").play("unaware Guard").rolls("attack Guard").dice == 5
    assert mission(at="J5").rolls("attack Guard").dice == 3


def test_a_suppressed_target_that_moves_draws_a_free_reaction_shot():
    fight = mission(HALF).play("suppress Guard =1").turn("Guard").play("move K4")
    fight.refuses("attack Fox", "reaction shot is owed")
    fight.play("reaction =2")
    assert (life(fight), fight["Guard"].at, fight.conditions("Guard"), fight["Fox"].ammo("primary")) == (2, "K4", [], 2)


def test_a_reaction_shot_that_kills_stops_the_move_unless_kevlar_saves():
    fight = mission(HALF).play("suppress Guard =1").turn("Guard").play("move K4", "reaction =4")
    assert (fight["Guard"].at, fight.play("kevlar Guard =3")["Guard"].at) == ("J2", "K4")


def test_the_heavys_lmg_adds_a_die_to_all_suppression_and_costs_one_ammo():
    fight = mission(HALF, "heavy").play("suppress Guard =1")
    assert (fight.state.roll.dice, fight["Fox"].ammo("primary")) == (3, 3)
    assert fight.turn("Guard").rolls("attack Fox").dice == 1
    assert fight.play("move K4").rolls("reaction").dice == 3


def test_four_attacks_empty_a_magazine_and_the_sidearm_has_two_more():
    fight = mission()
    for line in ["attack Guard =0"] * 4 + ["attack Guard with sidearm =0"] * 2:
        fight.play(line).turn("Fox")
    fight.refuses("attack Guard", "primary is empty")
    fight.refuses("attack Guard with sidearm", "sidearm is empty")


def test_suppression_costs_two_attacks():
    assert mission(HALF).play("suppress Guard =0")["Fox"].ammo("primary") == 2


def test_launchers_have_one_use_and_reloading_takes_a_turn():
    fight = mission(kind="heavy").play("launch J5 =0").turn("Fox")
    fight.refuses("launch J5", "launcher is empty")
    fight.play("reload").refuses("move B2", "no move left")
    assert fight["Fox"].ammo("launcher") == 1


def test_sidearms_cannot_suppress():
    mission(HALF).refuses("suppress Guard with sidearm", "Only the primary")


def test_reloading_before_and_after_battles_is_permitted():
    assert mission().play("attack Guard =0", "end")["Fox"].ammo("primary") == 4


@pytest.mark.parametrize("line", ["throw frag C2", "launch C2", "plant B2"])
def test_only_heavy_and_support_use_explosives(line):
    mission().refuses(line, "Only a Heavy or a Support")


def test_a_blast_hits_friends_too_but_not_through_a_wall():
    rows = "............/........#.../........#.../............"
    fight = mission(rows, "heavy", "A2", "add soldier Ox side=squad at=F2").play("launch H2 =2")
    assert (life(fight, "Ox"), life(fight)) == (2, 4)


def test_c4_is_placed_and_set_off_by_a_later_action():
    fight = mission(kind="heavy", at="G2").play("plant H2")
    fight.refuses("detonate", "action is used")
    assert life(fight.play("move B2").turn("Fox").play("detonate =2")) == 2
    assert fight.state.charges == ()


def test_a_flashbang_costs_a_die_until_the_end_of_the_next_turn():
    fight = mission(at="D2").play("throw flashbang I2 =1")
    assert [fight.turn("Guard").rolls("attack Fox").dice for _ in range(2)] == [3, 4]


def test_a_throw_reaches_eight_tiles():
    mission().refuses("throw flashbang J2", "9 tiles away")


def test_with_no_map_the_gm_states_cover_and_range_once():
    fight = mission("", "heavy").play("attack Guard cover=half range=close =2").turn("Fox").play("suppress Guard =1")
    assert (life(fight), fight.state.roll.trait, fight.conditions("Guard")) == (3, "might", ["suppressed"])
    fight.turn("Guard").play("move cover=full", "reaction =1").turn("Fox").play("throw frag Guard =2")
    assert (life(fight), fight["Guard"].cover) == (1, "half")


def test_the_squad_acts_and_then_the_enemies():
    fight = mission(OPEN, "soldier", "A2", "add soldier Ox side=squad at=A3").play("next")
    fight.refuses("turn Guard", "Ox can act")


def test_house_rules_change_every_value_that_is_ours():
    fight = mission(FULL, "support", "A2", "house move=2 throw=3 full_cover_stars=2 min_dice=1 smoke_rounds=1 die=d6")
    fight.refuses("move D2", "a move is 2")
    fight.refuses("throw smoke E2", "reaches 3")
    assert fight.rolls("attack Guard -9").dice == 1
    assert life(fight.play("attack Guard =2")) == 4
    assert fight.play("force throw smoke B2").turn("Fox").state.smoke == ()
    assert "h" not in mission(HALF, "soldier", "A2", "house cover_hits=1").play("attack Guard =1").state.map[1]


def test_agility_may_roll_for_the_order():
    fight = Table("specops").play("house initiative=agility", "add soldier Fox", "add soldier Guard side=enemy")
    fight.play("init Fox =1", "init Guard =2", "start").refuses("turn Fox", "Guard can act")


def test_moons_and_skulls_are_logged():
    assert "1 star, 1 moon, 1 skull" in mission(at="D2").play("attack Guard =1mk").log


@pytest.mark.parametrize(("stars", "said"), [(0, "The kevlar does not save Guard"), (3, "Guard is alive after all")])
def test_the_log_says_what_came_of_a_kevlar_save_against_a_fatal_hit(stars, said):
    log = mission().play("attack Guard =4", f"kevlar Guard ={stars}").log
    assert said in log.partition("Guard dies")[2] and "is up again" not in log


def test_a_hit_from_anywhere_can_be_saved_against():
    fight = mission().play("damage Guard 4")
    assert fight["Guard"].state == "dead"
    fight.refuses("pp star", "no roll")
    assert (fight.play("kevlar Guard =2")["Guard"].state, life(fight)) == ("up", 2)
    assert life(fight.play("pp star")) == 3
    fight.play("edit Fox pp_now=0", "damage Fox 1").refuses("kevlar Fox", "no hit")


def test_a_hit_from_anywhere_takes_nobody_elses_save_away():
    assert life(mission().play("attack Guard =2", "damage Fox 1", "kevlar Guard =2")) == 4
