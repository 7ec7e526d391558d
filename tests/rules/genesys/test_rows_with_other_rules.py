"""Where a feature meets another subject: a chase, a group check, a fall or a new name."""

import pytest

from rules.genesys.model import distances, stats
from tests.rules.genesys.own_rows import given, using


def test_each_in_a_group_check_uses_their_own_feature(duel):
    using(duel, "Baron", 'at = "check"\nstrain = 1\nmodifiers = [{ dice = "+b" }]')
    duel.play("group Cool 1 Kit and Baron using=Trick =s/s")
    assert [roll.pool.count("b") for roll in duel.state.group] == [0, 1]
    assert (duel["Kit"].strain, duel["Baron"].strain) == (0, 1)
    duel.refuses("group Cool 1 Kit using=Trick =s", "Nobody can use")


def test_shortcut_counts_by_itself_in_a_chase_and_its_improvement_is_used_on_it(duel):
    duel.play("feature Kit Shortcut rank=2", 'feature Kit "Improved Shortcut"')
    duel.play('chase Kit Baron using="Improved Shortcut" =s/s')
    assert [(roll.pool.count("b"), roll.success) for roll in duel.state.group] == [(2, 3), (0, 1)]
    assert "b" not in duel.pool("check Athletics 2")


def test_a_shield_takes_the_hits_of_a_roll_against_its_owner_while_it_is_engaged(duel):
    shield = '{ effect = { modifiers = [{ at = "stand-in", stat = "hit", when = ["range engaged"] }] } }'
    duel.play("add nemesis Imp soak=0 defense=0/3 wounds=40", "range Baron Imp engaged", "feature Baron Adversary")
    using(duel, "Baron", f'at = "any time"\non = "allies"\noutcomes = [{shield}]').play("use Trick Imp by=Baron")
    duel.play("attack Baron =s")
    assert (duel.state.roll.pool, duel["Imp"].wounds, duel["Baron"].wounds) == ("gggrp", 8, 0)
    duel.play("range Baron Imp short", "force attack Baron =s")
    assert (duel["Imp"].wounds, duel["Baron"].wounds) == (8, 6)


def test_a_swarm_halves_the_damage_of_a_fall(duel):
    assert duel.play("feature Baron Swarm", "fall Baron short =-")["Baron"].wounds == 3


def test_bestial_rage_outlasts_the_wounds(duel):
    duel.play('feature Kit "Bestial Rage"', "wounds Kit +2", "wounds Kit -2", "attack Baron =sa")
    assert duel.state.roll.weapons[0].crit == 1


def test_the_best_of_several_resists_with_their_talents_counted(duel):
    duel.play("add rival Imp presence=3 brawn=5", "edit Baron presence=4")
    given(duel, "Imp", 'modifiers = [{ at = "characteristic", when = ["opposing"], stat = "brawn" }]', "Burly")
    using(duel, "Kit", 'at = "action"\non = "enemies"\nmost = "all"\nskill = "Charm"\nopposed = "Cool"')
    assert duel.play("use Trick Baron and Imp =s").state.roll.pool == "ggppppp"


def test_a_feature_that_is_used_on_initiative_counts_for_that_roll_alone(duel):
    using(duel, "Kit", 'at = "check"\nprovided = "in a forest"\nmodifiers = [{ dice = "+b" }]')
    assert duel.play("init Kit using=Trick =s").state.roll.pool == "ggb"
    assert "b" not in duel.pool("check Stealth 2")


def test_an_aura_against_damage_counts_for_what_is_no_attack(duel):
    aura = '{ at = "damage", against = true, for_allies = true, when = ["range engaged"], amount = -2 }'
    given(duel.play("add rival Imp soak=0", "range Baron Imp engaged"), "Baron", f"modifiers = [{aura}]")
    assert duel.play("damage Imp 5")["Imp"].wounds == 3
    assert duel.play("range Baron Imp long", "damage Imp 5")["Imp"].wounds == 8


def test_burning_is_damage_to_a_feature_against_all_damage(duel):
    given(duel, "Baron", 'modifiers = [{ at = "damage", against = true, how = "halve" }]')
    duel.play('weapon Kit Torch skill=Ranged damage=8 crit=3 range=long qualities="Burn 1"')
    duel.play("attack Baron with Torch =saa", "spend Burn", "wounds Baron -9")
    assert duel.turn("Baron")["Baron"].wounds == 2


def test_a_swarm_burns_in_full(duel):
    assert duel.play("feature Baron Swarm", "hazard Baron fire 4").turn("Baron")["Baron"].wounds == 4


def test_a_move_to_a_range_ends_there_from_either_side(duel):
    using(duel, "Kit", 'at = "turn"\non = "enemies"\noutcomes = [{ on = "self", does = "move to", thing = "long" }]')
    for start in ("engaged", "extreme"):
        duel.play(f"range Kit Baron {start}", "use Trick Baron")
        assert distances.called(duel["Kit"], duel["Baron"]) == "long"


def test_the_threat_of_a_killing_blow_can_still_be_spent_on_its_attacker(duel):
    spurs = 'at = "their roll"\nwhen = ["aimed"]\nsymbols = ["h"]\noutcomes = [{ does = "wounds", amount = "2" }]'
    using(duel, "Baron", spurs).play("wounds Baron +39", "attack Baron =sh", "use Trick by=Baron")
    assert duel["Kit"].wounds == 2
    duel.play("force attack Baron =sh").refuses("use Trick by=Baron", "they are out")


def test_what_is_held_against_a_kind_of_check_counts_once_at_a_set_difficulty(duel):
    using(duel, "Baron", 'at = "against"\nwhen = ["computers"]\nmodifiers = [{ dice = "+kk" }]')
    duel.play("use Trick by=Baron", "check Cool 2 free =s", "check Computers 2 free =s")
    assert duel.state.roll.pool == "ggppkk"
    assert duel.pool("check Computers 2") == "ggpp"


def test_an_escape_is_offered_after_a_critical_that_kills(duel):
    escape = '{ on = "self", does = "shrugs off the critical" }, { on = "self", does = "leaves the fight" }'
    using(duel, "Baron", f'at = "falling"\noutcomes = [{escape}]').play("crit Baron +100 =60")
    assert "Trick" in [option.label for option in duel.encounter.options("Baron")]
    assert duel.play("use Trick by=Baron")["Baron"].state == "up"


def test_whoever_flees_neither_closes_in_nor_holds_their_ground(duel):
    duel.play("condition Kit fleeing")
    for line in ("move closer Baron", "aim", "guard", "cover"):
        duel.refuses(line, "they are fleeing")
    assert duel.play("move away Baron").state.turn.moves == 1


def test_a_lasting_shield_counts_against_typed_damage_and_not_against_a_fall(duel):
    shield = '{ on = "self", effect = { modifiers = [{ at = "damage", against = true, amount = -3 }] } }'
    using(duel, "Baron", f'at = "any time"\noutcomes = [{shield}]').play("use Trick by=Baron", "damage Baron 7")
    assert duel["Baron"].wounds == 2
    assert duel.play("fall Baron short =-")["Baron"].wounds == 10


def test_the_critical_for_passing_the_threshold_is_one_that_the_attacker_inflicts(duel):
    using(duel, "Kit", 'at = "inflicts a critical"\noutcomes = [{ on = "self", does = "strain", amount = "1" }]')
    using(duel, "Kit", 'at = "critical"\noutcomes = [{ does = "changes the injury", thing = "Winded" }]', "Gut")
    duel.play("wounds Baron +39", "attack Baron =s", "crit Baron =5", "use Gut")
    assert (duel["Kit"].strain, [injury.name for injury in duel["Baron"].injuries]) == (1, ["Winded"])


def test_outside_a_fight_what_is_not_paid_off_lands_at_the_next_roll(fight):
    use = 'at = "rolled"\nsymbols = ["a"]\notherwise = [{ on = "self", does = "strain", amount = "2" }]'
    using(fight.play("add pc Kit", "add pc Bo"), "Kit", use).play("check Cool 1 by=Kit =sa")
    assert fight["Kit"].strain == 0
    assert fight.play("check Cool 1 by=Bo =s")["Kit"].strain == 2


@pytest.fixture
def gunboat(duel):
    duel.play("add vehicle Boat side=pc", "add vehicle Barge", "force board Kit Boat pilot")
    return duel.play("weapon Boat Cannon skill=Gunnery damage=12 crit=3 range=long")


def test_immunity_holds_against_a_vehicles_weapon(gunboat):
    given(gunboat, "Baron", 'modifiers = [{ at = "damage", against = true, amount = -99 }]')
    assert gunboat.play("attack Baron with Cannon =sss")["Baron"].wounds == 0


def test_what_rules_out_checks_against_a_ship_rules_out_a_scan(gunboat):
    given(gunboat, "Barge", 'modifiers = [{ at = "ban", against = true, when = ["perception"] }]')
    gunboat.refuses("scan Barge =s", "Trick rules that out")


def test_a_vehicle_takes_no_fall_meant_for_a_person(gunboat):
    barge = gunboat.play("fall Barge short")["Barge"]
    assert (barge.wounds, barge.strain) == (0, 0)


def test_a_ban_covers_every_target_of_auto_fire(duel):
    duel.play("add rival Imp", "weapon Kit Gun skill=Ranged damage=5 crit=3 range=long qualities=Auto-fire")
    given(duel, "Imp", 'modifiers = [{ at = "ban", against = true, when = ["attack"] }]')
    duel.refuses("attack Baron with Gun autofire and Imp =s", "Trick rules that out")


def test_healing_brings_back_no_fallen_minion(duel):
    duel.play("add minion Mob count=3 wounds=5", "wounds Mob +8")
    using(duel, "Mob", 'at = "any time"\noutcomes = [{ on = "self", does = "heal wounds", amount = "9" }]')
    assert (duel.play("use Trick by=Mob")["Mob"].wounds, duel["Mob"].members) == (6, 2)


def test_a_move_that_is_granted_out_of_turn_sets_off_what_follows_a_move(duel):
    using(duel, "Baron", 'at = "moves"\noutcomes = [{ on = "self", does = "strain", amount = "1" }]')
    granted = '{ effect = { flags = ["extra maneuver"] }, until = "this turn ends" }'
    using(duel, "Kit", f'at = "turn"\non = "anyone"\noutcomes = [{granted}]', "Order")
    assert duel.play("use Order Baron", "move away Kit by=Baron")["Baron"].strain == 1


def test_a_ward_against_spells_counts_for_a_friends_spell_too(duel):
    duel.play('edit Kit skills="Divine 1"', "add pc Bo", "range Kit Bo engaged")
    plain = duel.pool("cast augment Bo")
    given(duel, "Bo", 'modifiers = [{ against = true, when = ["magic"], dice = "+pp" }]')
    assert duel.pool("cast augment Bo") == plain + "pp"


def test_a_feature_answers_any_roll_of_a_group_check(duel):
    spoil = 'at = "their roll"\noutcomes = [{ on = "self", does = "adds symbols", thing = "ff" }]'
    using(duel.play("add pc Bo"), "Baron", spoil).play("group Perception 2 Kit and Bo =s/s", "use Trick Kit by=Baron")
    assert {roll.who: roll.success for roll in duel.state.rolls} == {"Kit": -1, "Bo": 1}


def test_what_goes_off_on_a_roll_goes_off_for_the_first_in_a_chase(duel):
    using(duel, "Kit", 'at = "rolls"\noutcomes = [{ on = "self", does = "strain", amount = "1" }]')
    assert duel.play("chase Kit Baron =s/s")["Kit"].strain == 1


def test_what_is_added_to_a_vehicles_hit_on_a_person_is_in_the_vehicles_scale(gunboat):
    gunboat.play("weapon Boat Cannon damage=1", "edit Baron wounds=90")
    using(gunboat, "Kit", 'at = "hit"\nmodifiers = [{ at = "damage", amount = 2 }]')
    assert gunboat.play("attack Baron with Cannon =s", "use Trick")["Baron"].wounds == 38


def test_hold_together_answers_damage_that_is_no_attack(gunboat):
    boat = gunboat.play("story 2 2", 'feature Kit "Hold Together"', "wounds Boat +4", 'use "Hold Together"')["Boat"]
    assert (boat.wounds, boat.strain) == (0, 4)


def test_whoever_has_sheltered_an_ally_may_hit_back_and_the_ally_may_not(duel):
    duel.play("add nemesis Imp", "range Baron Imp engaged", 'feature Imp "Improved Reflect"')
    duel.play('feature Baron "Improved Reflect"', 'feature Baron "Circle of Shelter"', "attack Imp =shhh")
    duel.play('use "Circle of Shelter" way=reflect by=Baron').refuses('use "Improved Reflect" Kit by=Imp', "no roll")
    assert duel.play('use "Improved Reflect" Kit by=Baron')["Kit"].wounds > 0


def test_what_is_against_force_powers_counts_for_one_that_is_an_attack(duel):
    duel.play('feature Kit "Force Rating"', 'feature Kit "Force Power: Unleash"', "range Kit Baron short")
    given(duel, "Baron", 'modifiers = [{ against = true, when = ["force power"], dice = "+k" }]')
    assert "k" in duel.pool("power Unleash Baron")


def test_a_medic_undoes_the_critical_that_felled_a_minion(duel):
    duel.play("add minion Mob count=3 wounds=6 soak=2", """feature Baron "It's Not That Bad\"""")
    duel.play("attack Mob =saaa", "spend crit", """use "It's Not That Bad" Mob by=Baron way=minion =s""")
    assert (duel["Mob"].wounds, duel["Mob"].members) == (6, 3)


def test_whoever_takes_a_hit_for_another_may_still_turn_it_aside(duel):
    duel.play("add nemesis Imp", "range Baron Imp engaged", "feature Baron Reflect")
    using(duel, "Baron", 'at = "ally struck"\noutcomes = [{ on = "self", does = "takes the hit" }]')
    duel.play("attack Imp =s", "use Trick by=Baron", "parry")
    assert (duel["Imp"].wounds, duel["Baron"].wounds) == (0, 3)


def test_a_condition_that_is_kept_up_by_a_die_ends_out_of_its_reach(duel):
    driven = '{ does = "condition", condition = "driven", effect = { reach = 2 }, until = "the die is released" }'
    using(duel, "Kit", f'at = "turn"\non = "anyone"\noutcomes = [{{ on = "self", does = "commits a die" }}, {driven}]')
    assert stats.has(duel.play('feature Kit "Force Rating"', "use Trick Baron")["Baron"], "driven")
    assert not stats.has(duel.play("range Kit Baron long")["Baron"], "driven")


def test_a_hull_keeps_off_a_blast_and_a_touch(gunboat):
    using(gunboat, "Baron", 'at = "any time"\noutcomes = [{ on = "enemies", does = "wounds", amount = "3" }]')
    using(gunboat, "Baron", 'at = "any time"\non = "enemies"\nreach = 0\noutcomes = [{ does = "strain" }]', "Touch")
    gunboat.play("add pc Bo", "force range Baron Boat engaged", "use Trick by=Baron")
    assert (gunboat["Kit"].wounds, gunboat["Bo"].wounds) == (0, 3)
    gunboat.refuses("use Touch Kit by=Baron", "does not reach")


def test_whoever_ends_their_own_doing_leaves_anothers(duel):
    daze = '{ does = "condition", condition = "disoriented", until = "owner falls" }'
    end = 'way = "end"\nat = "turn"\non = "enemies"\noutcomes = [{ does = "clear", condition = "disoriented" }]'
    using(duel, "Kit", f'way = "daze"\nat = "turn"\non = "enemies"\noutcomes = [{daze}]\n[[row.uses]]\n{end}')
    duel.play("fear Baron 2 =f", "use Trick Baron way=daze", "use Trick Baron way=end")
    assert [effect.name for effect in duel["Baron"].effects] == ["fear"]


def test_a_further_target_of_auto_fire_is_targeted_too(duel):
    duel.play("add rival Imp", "weapon Kit Gun skill=Ranged damage=5 crit=3 range=long qualities=Auto-fire")
    using(duel, "Imp", 'at = "is targeted"\noutcomes = [{ does = "strain", amount = "3" }]')
    assert duel.play("attack Baron with Gun autofire and Imp =s")["Kit"].strain == 3


def test_of_two_like_checks_that_wait_a_typed_result_settles_one(duel):
    check = 'at = "suffers wounds"\nskill = "Cool"\ndifficulty = "1"'
    using(duel, "Baron", check + '\noutcomes = [{ on = "self", result = "failure", does = "strain" }]')
    duel.play("wounds Baron +1", "wounds Baron +1", "apply =f")
    assert (duel["Baron"].strain, len(duel.state.pending)) == (1, 1)


def test_a_boost_for_the_next_check_of_a_skill_counts_for_initiative_with_it(duel):
    boon = '{ on = "self", effect = { dice = { vigilance = "+b" } }, until = "next check" }'
    using(duel, "Kit", f'at = "any time"\noutcomes = [{boon}]').play("use Trick", "init Kit vigilance =s")
    assert (duel.state.roll.pool, duel.pool("check Vigilance 1")) == ("ggb", "ggp")


def test_a_result_that_is_changed_to_a_success_escapes(duel):
    using(duel, "Kit", 'at = "rolled"\noutcomes = [{ on = "self", does = "succeeds" }]')
    duel.play('weapon Baron Net skill=Ranged damage=1 range=long qualities="Ensnare 3"')
    duel.turn("Baron").play("attack Kit with Net =saa", "spend Ensnare").turn("Kit").play("check Athletics 3 =f")
    assert stats.has(duel["Kit"], "immobilized")
    assert not stats.has(duel.play("use Trick")["Kit"], "immobilized")


def test_a_talent_against_a_skill_counts_for_a_features_check_at_a_set_difficulty(duel):
    duel.play('feature Kit "Scathing Tirade"', """feature Baron "Nobody's Fool" rank=2""", "range Kit Baron short")
    assert duel.play('use "Scathing Tirade" Baron =s').state.roll.pool == "ggrr"


def test_a_parry_takes_back_what_the_fall_had_set_off(duel):
    using(duel, "Baron", 'at = "falls"\noutcomes = [{ on = "enemies", does = "strain", amount = "5" }]')
    assert duel.play("feature Baron Reflect", "wounds Baron +35", "attack Baron =s")["Kit"].strain == 5
    assert (duel.play("parry")["Baron"].state, duel["Kit"].strain) == ("up", 0)


def test_a_fall_that_fells_someone_can_be_rolled_again(duel):
    using(duel, "Kit", 'at = "rolled"\noutcomes = [{ on = "self", does = "rolls again" }]')
    assert duel.play("strain Kit +4", "fall Kit short =f")["Kit"].state == "out"
    assert duel.play("use Trick =saaaa")["Kit"].state == "up"


def test_a_weapon_is_dropped_and_picked_up_in_all_its_modes(duel):
    duel.play('weapon Baron "Sword (two hands)" skill=Melee damage=+4 crit=3')
    using(duel, "Kit", 'at = "turn"\non = "enemies"\noutcomes = [{ does = "disarm" }]').play("use Trick Baron")
    assert [weapon.dropped for weapon in duel["Baron"].weapons] == [True, True]
    assert not any(weapon.dropped for weapon in duel.turn("Baron").play("interact Sword")["Baron"].weapons)


def test_a_feature_that_is_used_ahead_of_initiative_counts_for_it_alone(duel):
    using(duel, "Kit", 'at = "check"\nmodifiers = [{ dice = "+b" }]').play("use Trick", "init Kit =s")
    assert (duel.state.roll.pool, duel.pool("check Cool 1")) == ("ggb", "ggp")


def test_fire_control_makes_a_target_one_larger_however_many_use_it(gunboat):
    gunboat.play("edit Boat silhouette=2", "edit Barge silhouette=0", "add pc Bo", "force board Bo Boat")
    gunboat.play('feature Kit "Fire Control"', 'feature Bo "Fire Control"')
    small = gunboat.pool("attack Barge with Cannon")
    gunboat.play('use "Fire Control" by=Kit', 'force use "Fire Control" by=Bo')
    assert gunboat.pool("attack Barge with Cannon") + "p" == small
    assert gunboat.play("edit Barge silhouette=2").pool("attack Barge with Cannon") + "p" == small


def test_command_reaches_everyone_whom_a_talents_check_has_led(duel):
    duel.play("add pc Bo", "add pc Cy", "feature Kit Command", 'feature Kit "Field Commander"')
    duel.play('use "Field Commander" Bo and Cy =s')
    assert ["b" in duel.pool(f"check Discipline 1 by={name}") for name in ("Bo", "Cy")] == [True, True]


@pytest.mark.parametrize("ahead", [True, False])
def test_one_of_a_tirades_targets_may_answer_it(duel, ahead):
    duel.play('feature Kit "Scathing Tirade"', "feature Baron Intimidating", "range Kit Baron short")
    lines = ["use Intimidating way=against by=Baron", 'use "Scathing Tirade" Baron =s']
    duel.play(*(lines if ahead else ['use "Scathing Tirade" Baron using=Intimidating =s']))
    assert (duel.state.roll.pool, duel["Baron"].strain) == ("ggrp", 2)


def test_someone_aboard_guards_the_ship_against_a_hack(gunboat):
    guard = 'at = "against"\nwhen = ["computers"]\nprovided = "on their system"\nmodifiers = [{ dice = "+k" }]'
    using(gunboat, "Baron", guard).play("force board Baron Barge", "hack Barge using=Trick =s")
    assert gunboat.state.roll.pool == "ggpppk"


def test_a_rider_rolls_riding_in_a_chase(duel):
    duel.play("add rival Elk side=pc", 'edit Kit skills="Riding 3"', "force mount Elk", "chase Kit Baron =s/s")
    assert duel.state.group[0].pool == "yyy"


def test_a_power_that_is_made_of_uses_can_be_a_maneuver_too(duel):
    duel.play('feature Kit "Force Rating"', 'feature Kit "The Force Is My Ally"')
    using(duel, "Kit", 'at = "action"\nforce = true', '"Force Power: Hum"')
    turn = duel.play('use "The Force Is My Ally"', 'use "Force Power: Hum" =l').state.turn
    assert (turn.action, turn.maneuvers) == (False, 1)


def test_two_who_ensnare_one_victim_both_hold_them(duel):
    duel.play("add pc Bo")
    for name in ("Kit", "Bo"):
        duel.play(f'weapon {name} Net skill=Ranged damage=1 range=long qualities="Ensnare 2"')
        duel.play(f"force attack Baron with Net by={name} =saa", "spend Ensnare")
    assert [(effect.by, effect.turns) for effect in duel["Baron"].effects] == [("Kit", 2), ("Bo", 2)]


def test_the_vehicle_that_rams_can_still_change_its_critical(gunboat):
    shrug = 'when = ["self just injured"]\noutcomes = [{ on = "self", does = "shrugs off the critical" }]'
    using(gunboat, "Boat", f'at = "any time"\n{shrug}').play(
        "collide Boat and Barge head-on =30/30", "use Trick by=Boat"
    )
    assert (len(gunboat["Boat"].injuries), len(gunboat["Barge"].injuries)) == (0, 1)


def test_a_vehicle_is_sped_up_no_further_than_its_top_speed(gunboat):
    using(gunboat, "Kit", 'at = "turn"\noutcomes = [{ on = "self", does = "speeds up", amount = "9" }]')
    assert gunboat.play("edit Boat speed=3", "use Trick")["Boat"].craft.speed == 3


def test_nobody_reflects_a_shot_with_their_blade_on_the_ground(duel):
    using(duel, "Kit", 'at = "turn"\non = "enemies"\noutcomes = [{ does = "disarm" }]').play("feature Baron Reflect")
    duel.play("use Trick Baron", "attack Baron =s").refuses("use Reflect by=Baron", "no roll")


def test_force_dice_are_added_once_however_many_talents_add_them(duel):
    duel.play('feature Kit "Force Rating" rank=2', 'feature Kit "Enhanced Leader"')
    assert duel.pool('check Leadership 1 using="Enhanced Leader, Force Rating"').count("w") == 2


def test_what_two_targets_hold_against_a_check_counts_once_and_a_bystanders_not_at_all(duel):
    duel.play("add nemesis Imp", "add nemesis Bat")
    using(duel, "Kit", 'at = "turn"\non = "enemies"\nmost = "all"\nskill = "Charm"\ndifficulty = "1"', "Call")
    for name, dice in (("Baron", "+k"), ("Imp", "+k"), ("Bat", "+b")):
        against = f'at = "against"\nwhen = ["charm"]\nmodifiers = [{{ dice = "{dice}" }}]'
        using(duel, name, against, "Deaf" if name == "Bat" else "Sulk")
    duel.play("use Sulk by=Baron", "use Sulk by=Imp", "use Deaf by=Bat", "use Call Baron and Imp =s")
    assert duel.state.roll.pool == "ggpk"


def test_a_blast_lames_nobody(duel):
    duel.play('feature Kit "Crippling Blow"', 'weapon Kit Bomb skill=Ranged damage=7 range=long qualities="Blast 6"')
    duel.play('attack Baron with Bomb using="Crippling Blow" =faaa', "spend Blast")
    assert (duel["Baron"].wounds, duel["Baron"].effects) == (4, ())


def test_adversary_does_nothing_for_a_player(duel):
    assert "r" not in duel.play("add pc Bo", "feature Bo Adversary").pool("attack Bo")


@pytest.mark.parametrize("lines", [["crit Boat +100 =99"], ["crit Boat =82", "limb Boat Cannon"]])
def test_a_vehicles_critical_is_wholly_undone(gunboat, lines):
    shrug = 'when = ["self just injured"]\noutcomes = [{ on = "self", does = "shrugs off the critical" }]'
    using(gunboat, "Boat", f'at = "any time"\n{shrug}').play(*lines, "use Trick by=Boat")
    assert (gunboat["Boat"].injuries, gunboat["Kit"].aboard, gunboat["Kit"].state) == ((), "Boat", "up")


def test_damage_that_is_added_after_the_hit_is_halved_too(duel):
    using(duel, "Kit", 'at = "hit"\nmodifiers = [{ at = "damage", amount = 4 }]').play("feature Baron Swarm")
    assert duel.play("attack Baron =s", "use Trick")["Baron"].wounds == 4


def test_with_no_free_maneuver_haste_still_spares_the_second(duel):
    given(duel, "Kit", 'flags = ["hasted", "no free maneuver"]')
    assert duel.play("aim", "aim")["Kit"].strain == 2


def test_an_action_is_not_granted_to_someone_who_can_take_none(duel):
    action = 'effect = { flags = ["extra action"] }, until = "this turn ends"'
    using(duel, "Kit", f'at = "turn"\noutcomes = [{{ on = "self", {action} }}]').play("condition Kit staggered")
    duel.refuses("use Trick", "can take none")


def test_a_battery_can_be_typed_among_a_weapons_qualities(gunboat):
    cannon = gunboat.play('weapon Boat Cannon qualities="Linked 1, Battery 4"')["Boat"].weapons[0]
    assert (cannon.battery, cannon.qualities) == (4, {"Linked": 1})
