"""Each maneuver, action and critical hit of a vehicle: its effect and its end."""

import pytest

from rules.genesys.model import distances
from tracker.views.players import projection


@pytest.fixture
def road(fight):
    """It is Ann's turn. She pilots the Truck, at speed 3, with Bo aboard. Raider pilots the Buggy, at medium range."""
    return fight.play(
        "add pc Ann wounds=20 strain=20 weapons='Rifle, Ranged, 19, crit 3, long'",
        "add pc Bo wounds=20 strain=20",
        "add vehicle Truck side=pc silhouette=3 speed=5 armor=1 defense=1 hull=10 system=10 skill=Driving",
        "weapon Truck Cannon damage=4 crit=3 range=long",
        "weapon Truck Gun damage=2 crit=4 range=long",
        "add rival Raider wounds=30",
        "add vehicle Buggy silhouette=2 speed=5 armor=2 hull=30 system=6 skill=Driving weapons='Harpoon, 5, crit "
        "2, long'",
        "board Ann Truck pilot",
        "board Bo Truck",
        "board Raider Buggy pilot",
        "edit Truck speed_now=3",
        "init Ann =sss",
        "init Bo =ss",
        "init Raider =s",
        "start",
        "turn Ann",
    )


def hit(road, who, line):
    before = road[who]
    after = road.play(f"force {line}")[who]
    road.encounter.undo()
    return after.wounds - before.wounds, after.strain - before.strain


@pytest.mark.parametrize(
    ("speed", "control", "against", "bands"),
    [(0, "ggppp", "ggppk", 0), (2, "ggppp", "ggppk", 2), (4, "ggrpp", "ggppk", 3), (5, "ggrrp", "ggrpk", 4)],
)
def test_what_speed_does(road, speed, control, against, bands):
    road.play(f"edit Truck speed_now={speed}")
    assert (road.pool("drive"), road.pool("attack Truck by=Raider")) == (control, against)
    road.play("range Ann Raider strategic")
    if not bands:
        road.refuses("travel closer Buggy", "no move left")
        return
    road.play("travel closer Buggy").refuses("travel closer Buggy", "no move left")
    assert (distances.distance(road["Bo"], road["Raider"]), road.state.turn.maneuvers) == ((5 - bands, 0), 0)


def test_a_second_maneuver_costs_system_strain_and_a_large_vehicle_has_none(road):
    road.play("decelerate 3").refuses("move closer Buggy", "takes speed 1")
    road.play("accelerate")
    assert (road["Truck"].craft.speed, road["Truck"].strain, road["Ann"].strain) == (1, 4, 2)
    road.turn("Bo").refuses("accelerate", "not the pilot")
    road.play("edit Truck silhouette=5").turn("Ann").refuses("accelerate 5", "top speed")
    road.play("move away Raider").refuses("brace", "its most")
    assert distances.distance(road["Truck"], road["Buggy"]) == (3, 0)


def test_evading_upgrades_attacks_both_ways_until_the_pilots_next_turn(road):
    def pools():
        return road.pool("attack Buggy with Cannon by=Bo"), road.pool("attack Truck by=Raider")

    road.play("evade").turn("Raider")
    assert pools() == ("ggrp", "ggrpk")
    road.turn("Ann")
    assert pools() == ("ggpp", "ggppk")


def test_bracing_takes_off_a_hit_or_a_critical_until_the_pilots_next_turn(road):
    road.play("brace").turn("Raider").play("attack Truck =saa").refuses("brace 4", "at most 3")
    road.play("brace 3 crit Truck", "spend crit =30")
    assert (road["Truck"].wounds, road["Truck"].strain, road["Truck"].injuries) == (5, 3, ())
    assert road.play("force attack Truck =s", "brace 2")["Truck"].wounds == 8
    road.turn("Ann").play("force attack Truck by=Raider =s").refuses("brace 1", "no braced vehicle")


def test_handling_terrain_a_copilot_and_a_plotted_course_are_on_control_checks(road):
    road.play("edit Truck handling=2", "terrain Truck 3")
    assert (road.pool("check Driving 1"), road.pool("check Cool 1")) == ("ggbbrkkk", "ggp")
    road.refuses("copilot", "someone else")
    road.play("plot =ss").turn("Bo").play("copilot =ss").turn("Ann").play("check Cool 0 free =s")
    assert [road.play("force drive =s").state.roll.pool for _ in range(2)] == ["ggbbpppk", "ggbbrppk"]


def test_outflying_lasts_until_it_is_taken_back(road):
    road.refuses("outfly Buggy", "takes speed 4")
    pools = [
        road.play("edit Truck speed_now=4", f"edit Buggy speed_now={speed}").pool("outfly Buggy")
        for speed in (3, 4, 5, 9)
    ]
    assert pools == ["ggr", "ggrp", "ggrpp", "ggrppp"]
    road.play("edit Buggy speed_now=4", "outfly Buggy =s")
    assert (road.pool("attack Buggy with Gun"), road.pool("attack Truck by=Raider")) == ("yypp", "ggrrk")
    assert road.turn("Raider").play("outfly Truck =s").state.roll.pool == "ggrpp"
    assert (road.pool("attack Buggy with Gun by=Ann"), road["Buggy"].craft.outflown_by) == ("ggrr", "")


def test_boosted_defenses_last_a_round_for_each_success(road):
    road.play("boost =ss").turn("Ann").turn("Ann")
    assert (road.json("Truck")["defense"], road["Truck"].strain) == ([2, 2], 1)
    assert road.play("next").json("Truck")["defense"] == [1, 1]


def test_directed_fire_helps_so_many_gunners_and_each_weapon_fires_once(road):
    road.play("direct =sss").turn("Bo").play("attack Buggy with Cannon =f")
    assert "has been fired in this round" in road.play("force attack Buggy with Cannon =f").log
    assert (road.state.roll.pool, road.turn("Bo").rolls("attack Buggy with Cannon").pool) == ("ggbpp", "ggpp")


@pytest.mark.parametrize(("taken", "pool"), [(4, "ggp"), (5, "ggpp"), (11, "ggppp")])
def test_repairs(road, taken, pool):
    road.play(f"edit Truck wounds_now={taken} strain_now={taken}", "edit Ann talents='Fine Tuning 2, Solid Repairs 1'")
    assert (road.pool("repair Truck system"), road.play("repair Truck hull =ssaa").state.roll.pool) == (pool, pool)
    road.play("spend strain").turn("Ann").refuses("repair Truck hull", "has been repaired")
    road.play("repair Truck system =s").refuses("medicine Truck", "is a vehicle")
    assert (road["Truck"].wounds, road["Truck"].strain, road["Truck"].state) == (taken - 3, taken - 3, "up")


def test_scale(road):
    road.play("add rival Walker wounds=99 soak=4")
    assert hit(road, "Walker", "attack Walker with Gun =s") == (26, 0)
    assert [hit(road, "Buggy", f"attack Buggy with Rifle ={'s' * n}")[0] for n in (10, 11)] == [0, 1]
    road.play("weapon Ann Rifle qualities='Pierce 15'", "weapon Truck Gun qualities='Breach 1, Pierce 9'")
    assert [hit(road, "Buggy", f"attack Buggy with {weapon} =s")[0] for weapon in ("Rifle", "Gun")] == [0, 2]
    road.play("weapon Ann Rifle qualities='Breach 2'", "weapon Truck Gun qualities='Personal Scale' damage=9")
    assert (hit(road, "Buggy", "attack Buggy with Rifle =s"), hit(road, "Walker", "attack Walker with Gun =s")) == (
        (2, 0),
        (6, 0),
    )
    assert "(4 + 1) × 10 scale − 4 soak" in road.play("attack Walker with Cannon =s").log


def test_ion_strains_vehicles_and_droids_and_nobody_else(road):
    road.play("weapon Truck Cannon qualities=Ion", "add nemesis Bot abilities=Droid strain=99", "add nemesis Man")
    assert [hit(road, who, f"attack {who} with Cannon =s") for who in ("Buggy", "Bot", "Man")] == [
        (0, 3),
        (0, 48),
        (0, 0),
    ]


def test_those_inside_are_hit_only_if_exposed_and_a_zone_has_its_own_defense(road):
    road.refuses("attack Raider with Rifle", "not exposed")
    road.play("force board Ann Truck exposed")
    assert road.play("board Raider Buggy pilot exposed", "attack Raider with Rifle =s")["Raider"].wounds == 18
    assert road.play("edit Buggy defense=2 zones='aft 0'").pool("attack Buggy with Gun zone=aft") == "ggpp"


def test_a_pilots_talents_go_to_the_vehicle_and_none_counts_on_its_critical(road):
    road.play("edit Raider talents='Adversary 3, Starship Adversary 1, Defensive Driving 2, Durable 2'")
    road.play("edit Ann talents='Lethal Blows 3'", "weapon Truck Cannon qualities='Vicious 2'")
    road.play("attack Buggy with Cannon =saaa", "spend crit =40", "crit Buggy =50")
    assert (road.state.roll.pool, [each.total for each in road["Buggy"].injuries]) == ("ggrpkk", [40, 60])
    assert road.pool("check Perception vs Raider Cool") == "ggpp"


@pytest.mark.parametrize(
    ("total", "name", "key", "value"),
    [
        (40, "Hull Damaged", "soak", 0),
        (60, "Navigation Damaged", "handling", -3),
        (75, "Defenses Damaged", "defense", [0, 0]),
    ],
)
def test_a_component_is_compromised_until_it_is_repaired(road, total, name, key, value):
    before = road.json("Truck")
    assert road.play(f"crit Truck ={total}").json("Truck")[key] == value
    assert road.play(f"repair Truck {name} =s").json("Truck") == before


@pytest.mark.parametrize(
    ("line", "refused"),
    [
        ("crit Truck =70", "accelerate"),
        ("crit Truck +20 =90", "decelerate"),
        ("crit Truck +30 =100", "attack Buggy with Gun"),
    ],
)
def test_a_critical_hit_rules_something_out_until_it_is_repaired(road, line, refused):
    road.play(line).refuses(refused, "out of action" if "attack" in refused else "compromised")
    assert road.play("heal Truck 1").encounter.why_not(refused) is None


def test_damaged_propulsion_loses_speed_and_the_attacker_picks_a_damaged_weapon(road):
    road.play("crit Truck =70", "crit Truck =80", "limb Truck Gun").refuses("attack Buggy with Gun", "out of action")
    assert (road.turn("Ann")["Truck"].craft.speed, road.encounter.why_not("attack Buggy with Cannon")) == (2, None)


def test_rattled_and_shrapnel_reach_all_aboard(road):
    road.play("crit Truck =1", "crit Truck =10", "resist Ann =ff", "resist =s")
    assert [(road[name].wounds, road[name].strain) for name in ("Truck", "Ann", "Bo", "Raider")] == [
        (0, 3),
        (3, 3),
        (0, 3),
        (0, 0),
    ]


def test_a_fire_burns_those_aboard_until_it_is_put_out(road):
    road.play("crit Truck +40 =100").turn("Bo").play("bail").turn("Bo")
    road.turn("Ann").play("repair Truck Fire =s")
    assert (road.state.roll.pool, road["Bo"].wounds, road["Ann"].effects) == ("ggppp", 3, ())


def test_breaking_up_gives_a_round_to_get_out_and_vaporized_none(road):
    road.play("crit Truck +50 =100").turn("Bo").play("dismount").turn("Ann")
    assert road["Truck"].state == "up"
    road.turn("Raider").play("next")
    assert [(road[name].state, road[name].aboard) for name in ("Truck", "Ann", "Bo")] == [
        ("dead", ""),
        ("out", ""),
        ("up", ""),
    ]
    assert road.play("crit Buggy +60 =100")["Raider"].state == "dead"


def test_past_a_threshold_all_is_compromised(road):
    road.play("wounds Buggy +31", "strain Truck +11")
    assert (len(road["Buggy"].owed), len(road.json("Buggy")["compromised"]), road["Truck"].owed) == (1, 6, ())
    assert (road["Truck"].craft.speed, road.turn("Ann")["Truck"].craft.speed) == (3, 0)


def test_with_only_minions_aboard_it_is_destroyed_and_a_squadron_falls_with_its_crew(road):
    road.play(
        "add minion Mob count=3 wounds=4 skills=Gunnery",
        "add vehicle Bikes count=3 hull=4 speed=2 weapons='Gun, 2, crit 3, long'",
    )
    road.refuses("board Raider Bikes", "minion group of 3")
    road.play("board Mob Bikes pilot", "wounds Bikes +5")
    assert (road["Bikes"].members, road["Mob"].members, road.pool("attack Truck by=Mob")) == (2, 2, "ygpk")
    assert road.play("wounds Mob +4")["Bikes"].members == 1
    road.play("add minion Two count=2", "add vehicle Van hull=4", "board Two Van", "wounds Van +5", "crit Bikes")
    assert [road[name].state for name in ("Van", "Two", "Bikes", "Mob")] == ["dead", "out", "dead", "out"]


def test_a_collision(road):
    road.play("edit Buggy defense=3", "collide Truck and Buggy glancing =50/30", "collide Buggy head-on =55")
    assert [[hit.total for hit in road[name].injuries] for name in ("Truck", "Buggy")] == [[60], [40]]


def test_a_pilot_who_falls_leaves_the_controls_to_another(road):
    road.play("wounds Ann +21").turn("Bo").refuses("evade", "not the pilot")
    assert road.play("board Bo Truck pilot", "evade").state.turn.maneuvers == 2


def test_an_empty_vehicle_holds_no_field_and_the_partys_keeps_its_damage(road):
    game = road.encounter.game
    road.play("wounds Truck +4", "crit Truck =40", "wounds Raider +31", "end")
    kept = game.rested(game.carried(road["Truck"]))
    assert (road.state.outcome, game.lasts(kept), kept.wounds, kept.craft.speed, len(kept.effects)) == (
        "won",
        True,
        4,
        0,
        1,
    )


def test_a_sheet_is_read_back_and_a_rename_or_removal_leaves_no_dangling_name(road):
    game = road.encounter.game
    assert game.created("Buggy", game.sheet(road["Buggy"])) == game.carried(road["Buggy"])
    road.play("rename Truck Lorry", "rename Ann Anna")
    assert (road.json("Lorry")["crew"], road.json("Lorry")["pilot"]) == (["Anna", "Bo"], "Anna")
    assert road.play("remove Lorry")["Bo"].aboard == ""
    road.refuses("edit Bo hull=3", "Only a vehicle")


def test_the_players_see_an_enemys_speed_and_crew_and_no_numbers(road):
    seen = projection(road.play("hide Raider").encounter).report()["combatants"]["Buggy"]
    assert seen == {
        "name": "Buggy",
        "side": "npc",
        "state": "up",
        "health": "unhurt",
        "conditions": [],
        "members": 1,
        "speed": 0,
        "crew": [],
    }


def test_a_vehicle_has_acted_once_its_pilot_has(duel):
    duel.play("edit Baron talents='Quick Strike 1'", "weapon Baron Gun skill=Ranged damage=5 crit=3 range=long")
    duel.play("add vehicle Skiff side=pc silhouette=1 speed=3", "force board Kit Skiff pilot").turn("Baron")
    assert "b" not in duel.pool("attack Skiff with Gun")


@pytest.mark.parametrize(("first", "again", "left"), [("f", "ss", 4), ("sss", "f", 6), ("s", "sss", 3)])
def test_a_crews_check_can_be_rolled_again(road, first, again, left):
    road.play("edit Truck wounds_now=6", "edit Ann talents='Natural Tinkerer'", f"repair Truck hull ={first}")
    assert road.play(f"use Natural Tinkerer ={again}")["Truck"].wounds == left
    assert road["Truck"].treated
