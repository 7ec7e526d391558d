"""The edges of the combat rules: the last tile in reach, the last point of Life, and who is offered what."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from rules.specops.combat import alarm, attack, options, positions
from rules.specops.field.grid import tile_of
from tests.table import Table

OPEN = "........../........../.........."


def mission(rows=OPEN, *more, kind="soldier"):
    """It is Fox's turn, at A2. Guard stands at H2."""
    return Table("specops").play(
        *[f'map "{rows}"'] * bool(rows),
        f"add {kind} Fox side=squad might=3 agility=2 wisdom=4" + " at=A2" * bool(rows),
        "add soldier Guard side=enemy" + " at=H2" * bool(rows),
        *more,
        "start",
        "turn Fox",
    )


def offered(fight, who):
    return {offer.id: offer for offer in options.offers(fight.state, fight[who])}


def test_someone_who_is_out_has_no_life_left():
    guard = mission().play("damage Guard 2", "damage Guard 2")["Guard"]
    assert (guard.state, guard.life) == ("out", 0)


def test_a_miss_does_not_open_the_wound_of_someone_who_was_stabilized():
    fight = mission(OPEN, "house small_hits=lethal", "add soldier Ox side=squad at=A1")
    fight.play("damage Ox 2", "damage Ox 2", "stabilize Ox").turn("Guard").play("attack Ox =0")
    assert (fight["Ox"].state, fight.conditions("Ox")) == ("out", [])


def test_life_that_is_given_does_not_raise_the_dead():
    guard = mission().play("fatal Guard", "life Guard +2")["Guard"]
    assert (guard.state, guard.life) == ("dead", 0)


def test_cover_can_be_fired_at_as_far_as_the_gun_reaches_and_no_further():
    fight = mission("..hhh...../........../..........", "weapon Fox Shotgun slot=primary reach=3")
    assert [fight.rolls(f"attack {tile} =1").stars for tile in ("C1", "D1")] == [1, 1]
    fight.refuses("attack E1", "reaches 3")


def test_stated_full_cover_that_a_blast_has_halved_stops_three_stars():
    fight = mission("", "edit Guard life=9", kind="heavy").play("attack Guard cover=full =0")
    fight.play("force throw frag Guard =1")
    assert [fight.play("force attack Guard =1")["Guard"].cover for _ in range(3)] == ["half", "half", "none"]


def test_the_chances_of_a_shot_count_the_weapons_extra_damage_once():
    fight = mission(OPEN, "weapon Fox Magnum slot=primary damage=+2")
    plan = attack.Attack(who="Fox", target="Guard").plan(fight.state)
    assert attack.damage_chances(fight.state, plan) == [Fraction(1, 4), 0, 0, Fraction(3, 4)]


def test_a_shot_from_another_tile_is_worked_out_from_there():
    fight = mission()
    shots = [positions.shot_from(fight.state, fight["Fox"], tile_of(tile), "Guard") for tile in ("A2", "D2")]
    assert [shot.why for shot in shots] == ["7 tiles", "4 tiles"]


def test_the_best_tile_to_shoot_from_is_one_behind_cover():
    fight = mission("........../...h....../..........")
    best = positions.vantages(fight.state, fight["Fox"], fight["Guard"])[0]
    assert (best.tile, best.covered) == (tile_of("C2"), True)


def test_a_fallen_friend_in_sight_raises_the_alarm_and_a_fallen_enemy_does_not():
    lines = "add soldier Ox side=squad at=A1", "add soldier Cook side=enemy at=J1 unaware=yes"
    fight = mission(OPEN, *lines).play("fatal Ox", "next")
    assert alarm.due(fight.state) == ()
    assert alarm.due(fight.play("fatal Guard").state) == ("Cook",)


def test_the_reaction_shot_is_offered_to_the_suppressor_alone():
    fight = mission("........../......h.../..........").play("suppress Guard =1").turn("Guard").play("move J3")
    assert ["reaction" in offered(fight, who) for who in ("Fox", "Guard")] == [True, False]


def test_first_aid_in_a_fight_is_offered_only_for_a_neighbour():
    fight = mission(OPEN, "add soldier Ox side=squad at=A1", "add soldier Wren side=squad at=E1", kind="support")
    assert offered(fight.play("damage Ox and Wren 1"), "Fox")["aid"].values_of("target") == ["Ox"]


def test_an_enemy_is_offered_a_check_only_in_their_own_turn():
    fight = mission(OPEN, "add soldier Cook side=enemy at=J1").turn("Guard")
    assert ["check" in offered(fight, who) for who in ("Guard", "Cook", "Fox")] == [True, False, True]


@pytest.mark.parametrize(("what", "tile"), [("smoke", "A2"), ("frag", "H2")])
def test_smoke_is_offered_first_at_friends_and_a_frag_at_enemies(what, tile):
    assert offered(mission(kind="support"), "Fox")[what].values_of("tile")[0] == tile


def test_a_throw_from_the_menu_rolls_all_of_wisdom():
    fight = mission(kind="heavy")
    throw = offered(fight, "Fox")["frag"].made({"tile": ["H2"]})
    assert sum(part[0] for part in options.parts_of(fight.state, throw)) == 4


def test_a_throw_on_a_map_needs_a_tile():
    mission(kind="heavy").refuses("throw frag", "The tile is missing")


def test_a_launched_grenade_catches_the_neighbours_of_its_tile_and_nobody_further():
    lines = "add soldier Cook side=enemy at=I2", "add soldier Clerk side=enemy at=J2"
    fight = mission(OPEN, *lines, kind="support").play("launch H2 =1")
    assert [fight[name].life for name in ("Guard", "Cook", "Clerk")] == [3, 3, 4]


def test_a_launcher_is_offered_every_tile_in_sight():
    assert len(offered(mission(kind="heavy"), "Fox")["rocket"].values_of("tile")) == 10 * 3


def test_with_lethal_small_hits_only_the_last_one_bleeds():
    fight = mission(OPEN, "house small_hits=lethal")
    assert [fight.play("damage Fox 2").conditions("Fox") for _ in range(2)] == [[], ["bleeding"]]


def test_a_bought_star_counts_on_a_check():
    assert mission().play("check wisdom =2", "pp star").state.roll.stars == 3


def test_a_star_is_offered_to_whoever_has_rolled():
    fight = mission().play("attack Guard =1")
    assert ["star" in offered(fight, who) for who in ("Fox", "Guard")] == [True, False]


def test_a_kevlar_save_is_offered_to_whoever_was_hit():
    fight = mission().play("attack Guard =1")
    assert ["kevlar" in offered(fight, who) for who in ("Fox", "Guard")] == [False, True]


def test_a_run_is_offered_the_tiles_of_two_moves():
    assert "J1" in offered(mission(), "Fox")["run"].values_of("tile")


def test_suppression_is_offered_only_against_someone_in_cover():
    fight = mission("........../......h.../..........", "add soldier Cook side=enemy at=C1")
    assert offered(fight, "Fox")["suppress"].values_of("target") == ["Guard"]


def test_suppression_is_offered_against_someone_in_smoke():
    fight = mission(kind="support").play("throw smoke H2 =1")
    assert offered(fight, "Fox")["suppress"].values_of("target") == ["Guard"]


def test_only_half_cover_is_offered_to_be_fired_at():
    fight = mission("...F....../........../....h.....")
    assert offered(fight, "Fox")["fire at cover"].values_of("tile") == ["E3"]


def test_cover_takes_a_star_off_the_chances_of_a_shot():
    fight = mission("........../......h.../..........")
    plan = attack.Attack(who="Fox", target="Guard").plan(fight.state)
    assert attack.damage_chances(fight.state, plan) == [Fraction(3, 4), Fraction(1, 4), 0, 0]


@pytest.mark.parametrize("reach", [5, 6])
def test_a_tile_to_shoot_from_may_be_as_far_as_the_gun_reaches(reach):
    fight = mission("........../...h....../..........", f"weapon Fox Shotgun slot=primary reach={reach}")
    assert positions.vantages(fight.state, fight["Fox"], fight["Guard"])[0].tile == tile_of("C2")


def test_a_pinned_soldier_moves_on_when_the_suppressor_falls_before_the_shot():
    fight = mission("........../......h.../..........").play("suppress Guard =1").turn("Guard").play("move J3")
    assert fight.play("fatal Fox")["Guard"].at == "J3"


def test_a_shot_at_someone_who_is_off_the_map_is_at_long_range():
    fight = mission()
    guard = replace(fight["Guard"], at="")
    assert attack.trait_for(fight.state, fight["Fox"], guard) == ("agility", "long range")


def test_the_log_tells_how_much_life_first_aid_gave():
    assert "Fox regains 1 Life" in mission(kind="support").play("damage Fox 2", "aid Fox =1").log


def test_someone_who_is_out_is_restored_between_missions():
    fight = Table("specops").play("add soldier Fox", "damage Fox 2", "damage Fox 2", "restore Fox")
    assert (fight["Fox"].state, fight["Fox"].life) == ("up", 4)
