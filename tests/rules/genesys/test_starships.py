"""The Star Wars criticals and vehicles, the crew's stations, and the chase."""

import pytest
from msgspec.structs import replace

from rules.genesys.combat.attack import Attack
from rules.genesys.model import stats, zones
from rules.genesys.model.modifier import Effect, on_sheet
from rules.genesys.vehicles import actions
from tests.table import Table


def ships(rules="starwars", size=4, speed=3, defense=2):
    """Ann flies the Ark with Bo aboard. Rex flies the Wasp."""
    return Table("genesys").play(
        *(f"house vehicles={rules}", "add pc Ann", "add pc Bo", "add nemesis Rex"),
        f"add vehicle Ark side=pc silhouette={size} speed=5 hull=21 system=20 armor=3 defense={defense} "
        f"zones='aft {min(1, defense)}' "
        "weapons='Gun, Gunnery, 7, crit 3, long, Battery 3 | Dart, Gunnery, 6, crit 3, close'",
        "add vehicle Wasp silhouette=3 speed=5 hull=30 system=20 armor=2 defense=2 "
        "weapons='Laser, Gunnery, 5, crit 3, long | Missile, Gunnery, 5, crit 3, long, Guided 2'",
        *("board Ann Ark pilot", "board Bo Ark", "board Rex Wasp pilot", f"edit Ark speed_now={speed}"),
        *("edit Wasp speed_now=3", "init Ann =9s", "init Bo =8s", "init Rex =7s", "start", "turn Ann"),
    )


def round_on(table):
    return table.play("next", "turn Bo", "next", "turn Rex", "next", "turn Ann")


def shields(table, name="Ark"):
    return list(zones.defenses(table.state.setting, table[name]).values())


def gap(table, other="Wasp"):
    return table.json("Ark")["ranges"][other]


def test_the_setting_brings_its_rules_and_what_was_set_by_name_stands(fight):
    def rules():
        return [fight.encounter.game.house(fight.state)[key] for key in ("criticals", "vehicles")]

    assert fight.play("house setting=starwars") and rules() == ["starwars", "starwars"]
    assert fight.play("house criticals=standard", "house setting=genesys", "house setting=starwars")
    assert rules() == ["standard", "starwars"]


@pytest.mark.parametrize("total", [46, 51, 56, 61, 66, 71, 81, 86, 121])
def test_an_injury_hinders_until_the_encounter_ends_and_still_adds_its_ten(duel, total):
    duel.play("house criticals=starwars", f"crit Kit +{total - 1} =1")
    assert duel["Kit"].effects and not duel.play("end")["Kit"].effects and len(duel["Kit"].injuries) == 1


def test_the_brink_and_a_lame_leg(duel):
    duel.play("house criticals=starwars", "crit Kit =91", "crit Kit +10 =91", "attack Baron =f", "aim")
    assert duel["Kit"].strain == 1
    duel.refuses("guard", "allows one maneuver")
    assert len(duel.play("end")["Kit"].effects) == 2


@pytest.mark.parametrize(("size", "dice"), [(1, 1), (2, 2), (4, 2), (5, 3), (6, 4), (7, 5), (9, 5)])
def test_silhouettes_set_the_difficulty(size, dice):
    assert ships(size=size, speed=5).pool("attack Wasp").count("p") == dice


@pytest.mark.parametrize(
    ("speed", "start", "way", "bands"),
    [
        (1, "short", "closer", ["short", "close"]),
        (3, "short", "closer", ["close"]),
        (3, "long", "closer", ["long", "medium", "medium", "close"]),
        (5, "long", "closer", ["long", "close"]),
        (3, "close", "away", ["short", "medium", "medium", "long"]),
        (5, "close", "away", ["medium", "long", "long", "extreme"]),
    ],
)
def test_a_move(speed, start, way, bands):
    table = ships(speed=speed).play(f"range Ark Wasp {start}")
    assert [gap(table.play(f"force move {way} Wasp")) for _ in bands] == bands
    table.refuses("travel away Wasp", "no move left")


def test_a_weapon_of_close_range_is_short_by_the_genesys_rules():
    ships().play("range Ark Wasp short").refuses("attack Wasp with Dart", "reaches close range")
    assert ships().play("range Ark Wasp close", "attack Wasp with Dart =s")["Wasp"].wounds == 5
    assert ships("genesys").play("range Ark Wasp short", "attack Wasp with Dart =s")["Wasp"].wounds == 5


@pytest.mark.parametrize(("maneuver", "pools"), [("evade", ("ggrpkk", "ggrpkk")), ("stay", ("ygppkk", "ygppkk"))])
def test_evading_and_staying_on_target_last_to_the_end_of_the_next_turn(maneuver, pools):
    table = round_on(ships().play(maneuver))
    assert (table.pool("attack Wasp"), table.pool("attack Ark by=Rex")) == pools
    assert table.play("next").pool("attack Ark by=Rex") == "ggppkk"


def test_the_maneuvers_of_star_wars_are_not_those_of_genesys():
    for line in ("punch", "stay", "angle fore aft"):
        ships("genesys").refuses(line, "vehicles=starwars")
    ships(size=5).refuses("punch", "too large")


def test_the_defender_picks_the_zone_and_whoever_has_outflown_them_does_until_the_next_round_ends():
    table = ships().play("evade", "next", "turn Bo", "angle aft fore", "next", "turn Rex", "edit Wasp speed_now=4")
    assert (shields(table), table.pool("attack Ark")) == ([3, 0], "ggrpkkk")
    assert table.play("outfly Ark =s", "next", "turn Ann").pool("attack Ark by=Rex") == "ggpp"
    assert round_on(table).pool("attack Ark by=Rex") == "ggppkkk"


@pytest.mark.parametrize(
    ("total", "left", "strain", "unshielded"),
    [
        (1, [2, 1], 1, 1),
        (19, [1, 1], 0, 1),
        (55, [1, 0], 0, 2),
        (82, [0, 0], 0, 4),
        (100, [0, 0], 2, 0),
        (139, [2, 1], 2, 2),
    ],
)
def test_critical_hits_on_shields_and_systems(total, left, strain, unshielded):
    table, bare = (ships(defense=defense).play(f"crit Ark +{total - 1} =1") for defense in (2, 0))
    assert (shields(table), table["Ark"].strain, bare["Ark"].strain) == (left, strain, unshielded)
    assert shields(table.play("heal Ark 1")) == [2, 1]


def test_an_overload_costs_armor_where_there_is_no_shield_and_waits_for_the_encounters_end():
    table = ships(defense=0).play("crit Ark =100")
    table.refuses("repair Ark 'Shield Overload'", "in this encounter")
    assert stats.soak(table["Ark"]) == 2
    assert stats.soak(table.play("end", "repair Ark 'Shield Overload' by=Bo =s")["Ark"]) == 3


def test_critical_hits_on_the_crew_pass():
    table = ships().play("next", "turn Bo", "crit Ark =10")
    assert (table["Ann"].strain, table.conditions("Ann")) == (1, ["disoriented"])
    table.play("crit Ark =18", "resist =s")
    assert table.state.roll.pool.startswith("ggr") and "immobilized" in table.conditions("Ann")
    assert table.play("next", "turn Rex", "next", "turn Ann", "next").conditions("Ann") == []
    table.play("turn Bo", "crit Ark =17")
    assert table.play("clear Bo disoriented").pool("attack Wasp") == "ggppkkkk" and "immobilized" in table.conditions(
        "Bo"
    )
    table.play("next", "turn Rex", "next", "turn Ann", "next", "turn Bo")
    assert table.pool("attack Wasp") == "ggppkk" and not table.conditions("Bo")


def test_a_component_is_out_for_two_rounds_or_until_it_is_repaired():
    table = ships().play("crit Ark =46", "limb Ark Gun")
    round_on(table).refuses("attack Wasp with Gun", "out of action")
    round_on(table).play(
        "attack Wasp with Gun =f", "crit Ark +10 =100", "limb Ark engines", "crit Ark =100", "limb Ark shields"
    )
    assert (round_on(round_on(table)).json("Ark")["max_speed"], shields(table)) == (4, [1, 0])
    assert (table.play("heal Ark 3", "heal Ark 2").json("Ark")["max_speed"], shields(table)) == (5, [2, 1])


def test_critical_hits_on_power_and_engines():
    table = ships().play("crit Ark =73")
    table.refuses("punch", "cannot choose to take system strain")
    assert table.play("heal Ark 1", "crit Ark +10 =100").json("Ark")["speed"] == 0
    table.refuses("accelerate", "top speed")
    assert table.play("heal Ark 1", "edit Ark speed=1", "crit Ark =91").json("Ark")["max_speed"] == 1


def test_a_breach_takes_the_air_or_in_an_atmosphere_halves_the_thresholds():
    table = ships(size=2).play("crit Ark +27 =100")
    assert not round_on(table).conditions("Bo") and round_on(table).conditions("Bo") == ["suffocating"]
    assert not round_on(table.play("heal Ark 1")).conditions("Bo")
    for total in (127, 134):
        table = ships().play("edit Ark skill='Piloting (Planetary)'", f"crit Ark +{total - 1} =1")
        assert (stats.wound_threshold(table["Ark"]), stats.strain_threshold(table["Ark"])) == (11, 10)


def test_a_ship_breaks_up_or_is_vaporized():
    table = round_on(ships().play("crit Wasp +45 =100"))
    assert table["Wasp"].state == "up" and round_on(table)["Wasp"].state == "dead"
    assert ships().play("crit Wasp +60 =100")["Rex"].state == "dead"


@pytest.mark.parametrize(("rules", "hacked"), [("starwars", 1), ("genesys", 0)])
def test_a_hack_lasts_a_round_for_each_success(rules, hacked):
    table = ships(rules).play("hack Wasp zone=fore =aat", "hack strain", "hack weapon Laser")
    assert (shields(table, "Wasp")[0], table["Wasp"].strain) == (hacked, 1)
    table.refuses("hack strain", "2 advantage")
    table.play("next", "turn Bo", "next", "turn Rex").refuses("attack Ark with Laser", "out of action")
    assert shields(table.play("next", "turn Ann", "next"), "Wasp")[0] == 2


def test_a_scan_and_jamming():
    table = ships().play("wounds Wasp +4")
    said = " ".join(
        fact.sentence() for line in ("scan Wasp =saa", "scan damage") for fact in table.encounter.play(line)
    )
    assert "hull 30, system 20; Laser" in said and "4 hull" in said
    table.play("add vehicle Gnat", "add vehicle Fly", "next", "turn Bo", "jam Wasp and Gnat and Fly =sssa")
    assert [table.conditions(name) for name in ("Wasp", "Gnat", "Fly")] == [["jammed"], ["jammed"], []]
    assert "hard" in table["Wasp"].effects[0].text.lower()


@pytest.mark.parametrize(("rules", "result"), [("starwars", "saa"), ("genesys", "sss")])
def test_spoofing_hinders_guided_attacks_until_the_next_turn(rules, result):
    table = ships(rules).play(f"spoof ={result}")
    assert [table.pool(f"attack Ark with {weapon} by=Rex").count("r") for weapon in ("Missile", "Laser")] == [2, 0]
    assert "r" not in round_on(table).pool("attack Ark with Missile by=Rex")


def test_a_blanket_barrage_hinders_small_craft_and_hits_them():
    ships().refuses("barrage with Gun", "too small")
    table = ships(size=5).play("barrage with Gun =saa", "next", "turn Bo")
    table.refuses("attack Wasp with Gun", "has been fired")
    table.play("next", "turn Rex", "attack Ark =hhd", "barrage grazes", "barrage hits")
    assert (table.state.roll.pool.count("r"), table["Wasp"].wounds) == (1, 2 + 5)
    assert "r" not in table.play("next", "turn Ann", "next").pool("attack Ark by=Rex")


def test_a_concentrated_barrage_adds_its_number_once():
    table = ships(size=5)
    table.refuses("barrage Wasp with Gun", "too small")
    assert table.play("edit Wasp silhouette=5", "barrage Wasp with Gun =saa", "barrage adds")["Wasp"].wounds == 9
    table.refuses("barrage adds", "1 advantage")


def test_manual_repairs_are_the_one_hull_repair():
    table = ships().play("wounds Ark +9", "repair Ark hull manual =ssss")
    assert (table.state.roll.pool, table["Ark"].wounds) == ("ggppp", 7)
    table.play("next", "turn Bo").refuses("repair Ark hull", "has been repaired")


@pytest.mark.parametrize("rules", ["starwars", "genesys"])
def test_a_move_away_leaves_every_enemy_vehicle_behind(rules):
    table = ships(rules).play("add vehicle Gnat", "range Ark Wasp close", "range Ark Gnat close", "move away")
    assert (gap(table), gap(table, "Gnat")) == ("short", "short")


def test_a_chase_on_foot_runs_until_each_has_caught_up_or_lost_the_quarry(fight):
    fight.play("add pc Ann", "add rival Cur", "add rival Dog", "range Ann Cur short", "range Ann Dog extreme")
    fight.play("init Ann =9s", "start", "chase Ann Cur and Dog hard =ss/ss/f")
    assert (fight.state.roll.pool, fight.state.chase.pursuers) == ("ggppp", ("Cur",))
    fight.refuses("chase Ann Cur", "has been rolled")
    assert fight.play("rename Cur Fox", "force chase Ann Fox =f/s").json("Ann")["ranges"]["Fox"] == "engaged"
    assert fight.state.chase is None


def test_on_foot_a_move_away_can_name_several(fight):
    fight.play("add pc Ann", "add rival Cur", "add rival Dog", "range sides short", "init Ann =9s", "start", "turn Ann")
    assert fight.play("move away Cur and Dog").json("Ann")["ranges"] == {"Cur": "medium", "Dog": "medium"}


@pytest.mark.parametrize("zone", ["fore", "aft"])
@pytest.mark.parametrize("change", [-2, 1])
def test_a_shot_meets_the_defense_that_the_card_shows_for_its_zone(zone, change):
    """Whatever takes all of its defense down is summed with what is angled into one zone, and then stops at 0."""
    table = ships()
    modifiers = on_sheet("ranged defense", -2), on_sheet(zones.stat_of(zone), change)
    ark = replace(table["Ark"], effects=(Effect(name="shields", modifiers=modifiers),))
    state = replace(table.state, combatants=table.state.combatants | {"Ark": ark})
    parts = Attack(who="Rex", target="Ark", weapons=("Laser",), zone=zone).parts(state)
    setback = sum(part.change.count("k") for part in parts if part.source == zones.stat_of(zone))
    assert setback == zones.defense(state.setting, ark, zone) == (zone == "fore" and change == 1)


def test_a_shot_from_a_ship_spends_from_the_table_for_starships():
    table = ships().play("range Ark Wasp short", "strain Ann +2", "attack Wasp with Gun +aaaa =ss")
    table.refuses("spend strain", "not on the table for starships")
    table.refuses("spend drop", "not on the table for starships")
    table.play("spend component engines")
    assert table["Wasp"].wounds == 0
    table.play("next", "turn Bo", "next", "turn Rex").refuses("accelerate", "Wasp")


def test_threat_on_a_shot_costs_the_ship_and_not_the_gunner():
    table = ships().play("range Ark Wasp short", "attack Wasp with Gun =hhh", "spend suffer x2", "spend slow")
    assert (table["Ark"].strain, table["Ark"].craft.speed, table["Ann"].strain) == (2, 2, 0)


def test_a_weapon_that_a_despair_puts_out_stays_out_until_it_is_repaired():
    table = ships().play("range Ark Wasp short", "attack Wasp with Gun +d =f", "spend jam")
    round_on(table).refuses("attack Wasp with Gun", "Gun")
    (part,) = actions.broken_parts(table["Ark"])
    table.play("next", "turn Bo", f"repair Ark '{part}' =s", "next", "turn Rex", "next", "turn Ann")
    table.play("attack Wasp with Gun")


def test_emergency_repairs_bring_a_disabled_hull_back_with_its_weapons_out():
    table = ships("genesys").play("wounds Ark +25 ", "next", "turn Bo", "repair Ark emergency =s")
    assert (table.state.roll.pool, table["Ark"].state, table["Ark"].wounds) == ("ggppp", "up", 20)
    assert stats.flagged(table["Ark"], "weapons")


def test_crew_actions_go_by_the_settings_names():
    def labels(rules):
        table = ships(rules)
        return {option.id: option.label for option in table.encounter.game.options(table.state, "Ann")}

    assert (labels("genesys")["boost"], labels("starwars")["boost"]) == ("boost defenses", "boost shields")


def test_a_fight_can_end_as_an_escape():
    assert "The party escapes" in ships().play("end escaped").log
