"""The edges of the combat rules: sums with several parts, the last that fits, and who is left out."""

import pytest
from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.draft import Draft
from rules.genesys.combat import attack_preview, injuries, options, recovery, spend_menu
from rules.genesys.combat.attack import Attack
from rules.genesys.model.distances import ENGAGED, SHORT
from tests.table import KNIFE


def offered(fight, who):
    return {offer.id: offer for offer in options.offers(fight.state, fight[who])}


def test_vicious_and_a_second_payment_both_add_to_the_critical(duel):
    duel.play("weapon Kit Bow qualities='Vicious 1'", "attack Baron =saaat", "spend crit x2 =5")
    assert duel["Baron"].injuries[0].total == 5 + 10 + 10


def test_vicious_adds_to_the_critical_for_crossing_the_threshold(duel):
    duel.play("weapon Kit Bow qualities='Vicious 2'", "wounds Baron +39", "attack Baron =s", "crit Baron =5")
    assert duel["Baron"].injuries[0].total == 5 + 20


@pytest.mark.parametrize(("result", "most"), [("saaa", 1), ("saaaaa", 1), ("saaaaaa", 2), ("saaat", 2)])
def test_a_critical_can_be_paid_for_once_for_each_full_rating_and_each_triumph(duel, result, most):
    roll = duel.play(f"attack Baron ={result}").state.roll
    assert spend_menu.most_criticals(spend_menu.offer(duel.state, roll, "crit"), roll) == most


@pytest.mark.parametrize(("track", "pool"), [("wounds", "gggpp"), ("strain", "gggbpp")])
def test_aim_is_lost_to_wounds_and_not_to_strain(duel, track, pool):
    assert duel.play("aim", f"{track} Kit +1").pool("attack Baron") == pool


def test_two_weapons_take_the_higher_difficulty_when_it_is_the_second_ones(duel):
    duel.play(KNIFE, "range Kit Baron engaged")
    assert duel.pool("attack Baron with Knife and Bow") == "gg" + "p" * (3 + 1)


def test_the_usual_weapon_is_a_melee_one_only_when_engaged(duel):
    duel.play("weapon Kit Whip skill=Melee damage=+1 range=short")
    for band, weapon in (("short", "Bow"), ("engaged", "Whip")):
        assert duel.play(f"range Kit Baron {band}").rolls("attack Baron =-").weapons[0].name == weapon


def test_the_usual_target_is_the_last_one_attacked(duel):
    duel.play("add rival Abbot", "attack Baron =-", "force attack Abbot =-")
    assert attack_preview.usual_target(duel["Kit"], [duel["Baron"], duel["Abbot"]]).name == "Abbot"


def test_auto_fire_uses_up_what_was_on_the_target_that_it_is_rolled_against(duel):
    duel.play("weapon Kit Bow qualities=Auto-fire", "add rival Abbot", "range Kit Abbot short", "range Kit Baron long")
    assert duel.play("attack Abbot autofire and Baron =-")["Kit"].last_target == "Baron"


@pytest.mark.parametrize(("band", "closes_in"), [("short", True), ("engaged", False)])
def test_a_melee_attack_from_the_menu_closes_in_first(duel, band, closes_in):
    attack = offered(duel.play(KNIFE, f"range Kit Baron {band}"), "Kit")["attack"]
    assert attack.made({"target": ["Baron"], "weapon": ["Knife"]}).engage == closes_in


def test_two_weapons_are_enough_to_be_offered_a_second(duel):
    assert "Bow" in offered(duel, "Kit")["attack"].values_of("second")


@pytest.mark.parametrize(
    ("damage", "band", "reach"), [("7", ENGAGED, "engaged"), ("7", SHORT, "extreme"), ("+2", SHORT, "engaged")]
)
def test_a_weapon_with_no_stated_range_is_for_melee_if_it_adds_brawn_or_is_used_engaged(damage, band, reach):
    assert attack_preview.guessed_range(damage, band) == reach


def test_the_chance_of_a_despair_is_one_in_twelve_for_a_challenge_die(duel):
    duel.play("edit Baron talents='Adversary 1'")
    attack = Attack(who="Kit", target="Baron")
    assert attack_preview.chances(duel.state, attack, attack.plan(duel.state)).despair == pytest.approx(1 / 12)


def test_a_spend_of_ones_own_costs_no_more_than_is_left(duel):
    duel.play("attack Baron =aa").refuses("spend other 3a the rope frays", "what is left is 2 advantage")
    assert duel.play("spend other a the rope frays").state.roll.left == "a"


def test_a_boost_for_an_ally_is_offered_only_for_ones_own_side(duel):
    duel.turn("Baron").play("range Kit Baron engaged", "attack Kit =aa")
    assert offered(duel, "Baron")["spend boost"].values_of("on") == ["Baron"]


def test_a_triumph_that_lapses_with_a_new_roll_is_pointed_out(duel):
    before = duel.play("check Cool 1 free =t").state
    assert spend_menu.left_unspent(before, duel.play("strain Baron +1").state) == ""
    assert spend_menu.left_unspent(before, duel.play("check Cool 1 free =f").state) == "Kit left 1 triumph unspent."


def test_a_staff_adds_to_the_burn_of_a_fire_spell(duel):
    duel.play("edit Kit skills='Arcana 2, Knowledge 1'", "implement Kit Staff", "range Kit Baron short")
    before = duel.play("cast attack Baron with fire =saa", "spend Burn")["Baron"].wounds
    assert duel.turn("Baron")["Baron"].wounds - before == 2 + 4 - 2


def test_only_the_pilot_can_buy_a_pilots_maneuver(fight):
    fight.play(
        *("house vehicles=starwars", "add pc Ann", "add pc Bo", "add vehicle Wasp hull=30"),
        "add vehicle Ark side=pc hull=20 weapons='Gun, Gunnery, 7, crit 3, long'",
        *("board Ann Ark pilot", "board Bo Ark", "init Bo =9s", "init Ann =8s", "start", "turn Bo"),
    )
    fight.play("attack Wasp =aaa").refuses("spend pilot", "Bo is not the pilot")


@pytest.mark.parametrize(("patient", "pool"), [("Abe", "ggp"), ("Kit", "ggppp"), ("Zoe", "ggp")])
def test_medicine_is_two_harder_only_on_oneself(duel, patient, pool):
    duel.play("add pc Abe", "add pc Zoe", f"wounds {patient} +1")
    assert duel.pool(f"medicine {patient} by=Kit") == pool


def test_the_first_medic_is_an_ally_whose_turn_it_is_and_else_the_best(duel):
    duel.play("add pc Doc intellect=4", "add pc Abe", "wounds Kit and Abe +1")
    assert [recovery.medics(duel.state, duel[patient])[0] for patient in ("Abe", "Kit")] == ["Kit", "Doc"]


def test_a_painkiller_is_offered_for_an_ally_who_is_hurt_and_in_reach(duel):
    duel.play("add pc Near", "add pc Far", "add pc Well", "wounds Near and Far +6")
    duel.play("range Kit Near engaged", "range Kit Well engaged", "range Kit Far long")
    painkiller = offered(duel, "Kit")["painkiller"]
    assert painkiller.values_of("target") == ["Near"]
    assert not painkiller.made({"target": ["Near"]}).is_a_patch


def test_a_week_of_rest_heals_the_mildest_injury_and_leaves_the_worst(fight):
    fight.play("add pc Ann", "crit Ann =60", "crit Ann =1", "rest 7 =s")
    assert [each.severity for each in fight["Ann"].injuries] == [2]


def test_two_triumphs_in_a_week_of_rest_heal_only_one_more_injury(fight):
    fight.play("add pc Ann", "crit Ann =1", "crit Ann =1", "crit Ann =1", "rest 7 =tt")
    assert len(fight["Ann"].injuries) == 1


def test_the_usual_weapon_is_the_last_one_used_on_the_same_target_too(duel):
    duel.play(KNIFE, "range Kit Baron engaged", "attack Baron with Knife =-", "force attack Baron with Bow =-")
    assert duel.rolls("force attack Baron =-").weapons[0].name == "Bow"


def test_the_usual_weapon_is_one_that_has_its_numbers(duel):
    duel.play("weapon Kit Sling skill=Ranged range=long")
    assert duel.rolls("attack Baron =-").weapons[0].name == "Bow"


def test_the_menu_attacks_with_both_weapons_that_are_picked(duel):
    attack = offered(duel.play(KNIFE), "Kit")["attack"]
    assert attack.values_of("weapon")[0] == "Bow"
    assert attack.made({"target": ["Baron"], "weapon": ["Knife"], "second": ["Bow"]}).weapons == ("Knife", "Bow")


def test_an_attack_is_offered_only_in_ones_own_turn(duel):
    assert ["attack" in offered(duel, who) for who in ("Kit", "Baron")] == [True, False]


def test_a_slow_weapon_waits_as_long_when_it_is_fired_in_a_later_round(duel):
    duel.play("weapon Kit Bow qualities='Slow-Firing 1'").turn("Kit").play("attack Baron with Bow =-")
    duel.turn("Kit").refuses("attack Baron with Bow", "until round 4")


def test_the_chance_of_a_critical_is_that_of_a_hit_with_enough_advantage(duel):
    """Of the 64 ways that two ability dice fall, 13 have a success and two advantage or more."""
    duel.play("edit Kit agility=2", "weapon Kit Bow crit=2")
    attack = Attack(who="Kit", target="Baron", difficulty=())
    assert attack_preview.chances(duel.state, attack, attack.plan(duel.state)).critical == pytest.approx(13 / 64)


def test_a_potion_heals_as_a_painkiller_does(duel):
    assert duel.play("wounds Kit +9", "potion")["Kit"].wounds == 4


def test_the_injury_that_is_named_is_the_one_that_is_healed(duel):
    duel.play("crit Baron =1", "crit Baron =26", "heal Baron Stinger")
    assert [each.name for each in duel["Baron"].injuries] == ["Minor Nick"]


def test_each_injury_is_listed_as_ten_more_on_the_next_critical(duel):
    duel.play("crit Baron =1", "crit Baron =1")
    assert injuries.modifiers_of(duel.state, duel["Baron"]) == [("+", 20, "2 injuries")]


def test_whirlwind_hits_every_engaged_enemy_once(duel):
    duel.play(KNIFE, "edit Kit talents=Whirlwind", "add nemesis Cub wounds=20", "range Kit Baron engaged")
    duel.play("range Kit Cub engaged", "use Whirlwind", "attack Baron with Knife =s")
    assert (duel["Baron"].wounds, duel["Cub"].wounds) == (2, 2)


@pytest.mark.parametrize(("result", "spend", "whose"), [("t", "divine", "Baron"), ("d", "expose", "Ally")])
def test_a_talk_tells_the_motives_of_the_side_that_the_spend_names(duel, result, spend, whose):
    duel.play("add pc Ally", f"sway Baron with Charm ={result}")
    assert {each.split()[0] for each in offered(duel, "Kit")[f"spend {spend}"].values_of("on")} == {whose}


@pytest.fixture
def gunner(fight):
    """Bo fires the Ark's gun at the Wasp, which has armor 1."""

    def armed(qualities):
        return fight.play(
            *("add pc Bo", "add nemesis Rex", "add vehicle Wasp hull=30 armor=1", "board Rex Wasp pilot"),
            f"add vehicle Ark side=pc hull=20 weapons='Gun, Gunnery, 7, crit 3, long, {qualities}'",
            *("board Bo Ark pilot", "init Bo =9s", "init Rex =s", "start", "turn Bo"),
        )

    return armed


def test_breach_takes_a_vehicles_armor_no_lower_than_0(gunner):
    assert gunner("Breach 3").play("attack Wasp =s")["Wasp"].wounds == 7 + 1


def test_one_vehicle_burns_another_for_its_base_damage_less_armor(gunner):
    table = gunner("Burn 1").play("attack Wasp =saa", "spend Burn")
    assert table.turn("Rex").turn("Bo")["Wasp"].wounds == (7 + 1 - 1) + (7 - 1)


def test_the_injury_of_someone_dead_is_not_exchanged(duel):
    baron = duel.play("crit Baron =1")["Baron"]
    assert injuries.others_as_severe(duel.state.setting, baron)
    assert injuries.others_as_severe(duel.state.setting, replace(baron, state="dead")) == []


def test_a_spell_spreads_only_to_someone_in_its_reach(duel):
    duel.play("edit Kit skills='Arcana 2'", "add rival Near", "add rival Far")
    duel.play("range Kit Baron short", "range Kit Near short", "range Kit Far long")
    duel.play("cast curse Baron with additional target =saa")
    reached = [spend_menu.is_in_the_spells_reach(duel.state, duel.state.roll, duel[name]) for name in ("Near", "Far")]
    assert reached == [True, False]


def test_a_rolled_die_shows_every_number_from_1_to_its_sides(duel):
    draft = Draft(duel.encounter.game, duel.state, Dice(1))
    assert {injuries.roll_die(draft, "Kit", "injury", 10, None) for _ in range(200)} == set(range(1, 11))


def test_a_vehicles_only_weapon_is_the_one_that_a_critical_hit_damages(gunner):
    assert gunner("Accurate 1").play("crit Ark =90")["Ark"].injuries[0].limb == "Gun"


def test_a_vehicles_first_weapon_is_out_until_the_damaged_one_is_picked(gunner):
    table = gunner("Accurate 1 | Dart, Gunnery, 6, crit 3, long").play("crit Ark =90")
    table.refuses("attack Wasp with Gun", "out of action")
    table.play("limb Ark Dart").refuses("attack Wasp with Dart", "out of action")
