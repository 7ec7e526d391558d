"""Stock, attachments, a sheet that grows, and rest."""

import pytest

from rules.core.items import Item
from rules.genesys.game import GAME
from rules.genesys.model.stock import count_in, stock_of
from tests.table import Table
from tracker.data_folder import StoreLookup


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("2 stimpacks", ("stimpacks", 2)),
        ("Frag Grenade x3", ("Frag Grenade", 3)),
        ("Healing potion (2 doses)", ("Healing potion", 2)),
        ("two smoke grenades (Blast 4)", ("smoke grenades", 2)),
        *(
            (text, None)
            for text in ("Healing potion, worth 25 silver", "25 silver", "50 feet of rope", "Mail (+2 soak)")
        ),
    ],
)
def test_a_count_is_read_and_a_price_is_none(text, found):
    assert count_in(text) == found


def test_gear_gives_the_count_of_a_weapon_and_a_group_shows_one_members(fight):
    fight.play(
        'add minion Troopers count=3 gear="2 grenades"', "add pc Ann wounds=40", "init Troopers =s", "init Ann =-"
    )
    fight.play(
        "weapon Troopers 'Frag grenade' damage=8 range=long qualities='Limited Ammo 1'", "start", "turn Troopers"
    )
    assert stock_of(fight.play("attack Ann =-")["Troopers"]) == {"Frag grenade": 1}
    assert stock_of(GAME.fresh(fight.state).combatants["Troopers"]) == {"Frag grenade": 2}
    assert stock_of(fight.play('edit Troopers gear="5 grenades"')["Troopers"]) == {"Frag grenade": 5}


def test_a_dose_comes_from_the_givers_stock_under_its_own_name(duel):
    duel.play('edit Kit gear="1 stimpack"', "add pc Bo", "wounds Bo +9", "painkiller Bo")
    assert (duel["Bo"].wounds, stock_of(duel["Kit"])) == (4, {"stimpack": 0}) and "Kit gives Bo a stimpack" in duel.log
    duel.refuses("painkiller Bo", "no stimpack left")


def test_a_droid_takes_five_patches_a_day_and_mechanics_and_no_stimpack(fight):
    fight.play("house setting=starwars", "add pc Bolt abilities=Droid wounds=30", "add pc Ann skills='Mechanics 2'")
    fight.play("wounds Bolt +25").refuses("stimpack Bolt", "nothing for a droid")
    assert fight.play(*["patch Bolt"] * 6)["Bolt"].wounds == 10
    fight.refuses("patch Ann", "is none")
    assert fight.play("medicine Bolt by=Ann =s").state.roll.skill == "Mechanics"


def test_an_item_with_a_row_is_used_like_a_talent_and_runs_out(duel):
    duel.play(
        "feature Kit Tonic kind=ability as=maneuver rule='As a maneuver, they heal 3 strain.'", "stock Kit tonic 1"
    )
    assert duel.play("strain Kit +5", "use Tonic")["Kit"].stock == {"tonic": 0}
    duel.refuses("use Tonic", "no tonic left")


def test_the_tactics_take_no_dose_that_is_not_there(duel):
    duel.play("edit Baron gear='Healing potion, worth 25 silver'", "wounds Baron +38").turn("Baron")
    duel.play(*["auto"] * 6)
    assert duel["Baron"].painkillers <= 1


def test_stock_that_two_fights_use_adds_up():
    base = GAME.created("Ann", {"kind": "pc", "gear": "5 stimpacks"})
    ours, theirs = (GAME.edited(base, {"stock": f"stimpacks {left}"}) for left in (3, 4))
    assert GAME.merged(base, ours, theirs, ()) == (GAME.edited(base, {"stock": "stimpacks 2"}), [])


def test_a_vehicle_keeps_its_fired_torpedoes_fired(fight):
    fight.play("add pc Ann", "add vehicle Dart side=pc silhouette=3 speed=3", "add rival Orc", "board Ann Dart pilot")
    fight.play(
        "weapon Dart Torpedo damage=8 range=long qualities='Limited Ammo 6'", "init Ann =9s", "start", "turn Ann"
    )
    assert GAME.carried(fight.play("attack Orc with Torpedo =-")["Dart"]).weapons[0].fired == 1


def test_the_fallen_are_searched_after_the_fight(duel):
    duel.play("add minion Thugs count=3 wounds=1 gear='2 stimpacks | Key | Mail (+2 soak)'", "wounds Thugs +9")
    duel.refuses("loot Thugs Key by=Kit", "after the fight")
    duel.play("end", *(f"loot Thugs {item} by=Kit" for item in ("Key", "stimpacks", "Mail")))
    assert (duel["Kit"].gear, duel["Kit"].stock, duel.json("Kit")["soak"]) == (("Key",), {"stimpacks": 6}, 2)
    assert duel.play("equip Kit Mail").json("Kit")["soak"] == 4
    duel.refuses("loot Thugs Key by=Kit", "Key")


def test_an_attachment_is_named_in_the_pool_and_the_sum_and_comes_off_whole(duel):
    bare = duel["Kit"].weapons
    duel.play("attach Kit Bow Sight damage=+2 crit=-5 range=+1 qualities='Accurate 1' dice=+a")
    (bow,) = duel.json("Kit")["weapons"]
    assert (bow["damage"], bow["crit"], bow["range"]) == (9, 1, "extreme")
    said = " ".join(fact.sentence() for fact in duel.encounter.play("attack Baron =s"))
    assert "Accurate (Sight)" in said and "2 Sight" in said.replace("(", "") and duel["Baron"].wounds == 8
    assert duel.play("attach Kit Bow Sight remove=yes")["Kit"].weapons == bare


def test_an_attachment_on_armor_counts_while_that_is_worn(duel):
    duel.play("equip Kit Coat soak=1", "attach Kit Coat Plates soak=+1 defense=+1 dice=+k on=Stealth")
    assert (duel.json("Kit")["soak"], duel.json("Kit")["defense"], duel.pool("check Stealth 0")) == (4, [1, 1], "gggk")
    assert duel.play("unequip Kit Coat").json("Kit")["soak"] == 2


def test_learning_changes_the_numbers(fight):
    fight.play(
        "add pc Ann", "learn Ann enduring", "learn Ann 'Dedication (Brawn)'", "learn Ann Parry", "learn Ann Parry"
    )
    ann = fight.json("Ann")
    assert (ann["characteristics"]["brawn"], ann["soak"], ann["talents"][-1]) == (3, 4, "Parry 2")
    fight.refuses("learn Ann Gritt", "Did you mean Grit")
    fight.play("learn Ann 'Quick Draw'").refuses("learn Ann 'Quick Draw'", "no ranks")


def test_what_armor_master_and_defensive_training_give_comes_and_goes(fight):
    fight.play("add pc Ann", "learn Ann 'Armor Master'", "learn Ann 'Improved Armor Master'", "equip Ann Mail soak=2")
    assert (fight.json("Ann")["soak"], fight.json("Ann")["defense"]) == (5, [1, 1])
    fight.play("unequip Ann Mail", "learn Ann 'Defensive Training'")
    assert (fight.json("Ann")["soak"], fight.json("Ann")["defense"]) == (2, [0, 0])
    assert fight.play("weapon Ann Axe damage=+3").json("Ann")["defense"] == [1, 0]


def test_a_super_characteristic_rolls_another_die_for_each_triumph(fight):
    fight.play("add pc Ann brawn=5 skills='Athletics 5' super=brawn")
    results = [fight.encounter.play("check Athletics 0 by=Ann")[0].result for _ in range(30)]
    assert all(len(each.split()) == 5 + each.count("t") for each in results) and "t" in "".join(results)


def test_a_week_of_rest_counts_across_rests_and_takes_the_mildest_first(fight):
    fight.play("add pc Ann wounds=20", "wounds Ann +19", "crit Ann =60", "crit Ann =1", "crit Ann =25", "rest 6")
    assert len(fight["Ann"].injuries) == 3
    fight.refuses("rest =f/f", "1 check")
    assert (fight.play("rest =f")["Ann"].wounds, len(fight["Ann"].injuries)) == (11, 3)
    assert [each.severity for each in fight.play("rest 7 =t")["Ann"].injuries] == [2]


def test_a_soldier_runs_out_of_frags_and_the_tactics_know():
    raid = Table("specops").play("map 9x3", "add heavy Ox at=A2 stock='frags 1, rocket 0'")
    raid.play(*(f"add soldier G{n} side=enemy at=F{n} life=9 might=0 agility=0" for n in (1, 2, 3)), "start")
    raid.play(*["auto"] * 12)
    assert sum(step.line.startswith(("throw frag", "launch")) for step in raid.encounter.steps) == 1
    raid.play("force turn Ox").refuses("throw frag H2", "no frags left")


def test_a_number_in_a_pistols_name_is_no_count_and_reload_takes_what_can_be_loaded(duel):
    duel.play("weapon Kit '12 Guardian' damage=5 range=long qualities='Limited Ammo 2'")
    duel.play("weapon Kit Bomb damage=5 range=long qualities='Limited Ammo 1'", "stock Kit Bomb 1")
    duel.play("attack Baron with '12 Guardian' =f", "force attack Baron with Bomb =f", "reload")
    assert (duel.json("Kit")["stock"], duel["Kit"].weapons[-2].fired) == ({"Bomb": 0}, 0)


@pytest.mark.parametrize("typed", ["Ash Bomb x3", "3 ash bombs"])
def test_a_weapon_typed_as_gear_with_a_count_is_given_and_counted(store, typed):
    options = {"skill": "Ranged", "damage": "8", "crit": "4", "range": "short", "qualities": "Limited Ammo 1"}
    store.library.keep_item("genesys", Item(kind="weapon", name="Ash Bomb", options=options))
    before, lookup = GAME.created("Kit", {"kind": "pc"}), StoreLookup(store, GAME)
    kit = GAME.equipped(GAME, before, GAME.edited(before, {"gear": typed}), lookup)
    assert ([(each.name, each.damage) for each in kit.weapons], GAME.stock(kit)) == ([("Ash Bomb", 8)], {"Ash Bomb": 3})


def test_a_typed_number_is_the_total_and_the_gear_still_comes_off(duel):
    duel.play("equip Kit Mail soak=2", "learn Kit Enduring", "attach Kit Bow Sight damage=+1")
    duel.play("edit Kit soak=7", "weapon Kit Bow damage=10")
    assert (duel.json("Kit")["soak"], duel.json("Kit")["weapons"][0]["damage"]) == (7, 10)
    duel.play("unequip Kit Mail", "attach Kit Bow Sight remove=yes")
    assert (duel.json("Kit")["soak"], duel.json("Kit")["weapons"][0]["damage"]) == (5, 9)


def test_a_crystal_takes_the_place_of_the_weapons_own_numbers_whenever_it_was_fitted(duel):
    duel.play("weapon Kit Saber damage=6 crit=2 qualities='Breach 1, Sunder, Inaccurate 2'")
    duel.play("attach Kit Saber Grip damage=+1 removes='Inaccurate 1'")
    duel.play("attach Kit Saber Pearl damage=9 crit=1 sets='Breach 1' removes=Sunder")
    saber = duel.json("Kit")["weapons"][1]
    assert (saber["damage"], saber["crit"], saber["qualities"]) == (10, 1, {"Breach": 1, "Inaccurate": 1})
    assert duel.play("weapon Kit Saber damage=12").json("Kit")["weapons"][1]["damage"] == 12


@pytest.mark.parametrize(
    ("setting", "quality", "damage", "soak", "defense"),
    [("starwars", "Superior", 8, 4, 1), ("starwars", "Inferior", 6, 3, 0), ("genesys", "Superior", 7, 3, 1)],
)
def test_in_star_wars_workmanship_changes_the_numbers(duel, setting, quality, damage, soak, defense):
    duel.play(f"house setting={setting}", "equip Kit Coat soak=1 defense=1")
    kit = duel.play(*(f"attach Kit {item} Work qualities={quality}" for item in ("Bow", "Coat"))).json("Kit")
    assert (kit["weapons"][0]["damage"], kit["soak"], kit["defense"][0]) == (damage, soak, defense)
