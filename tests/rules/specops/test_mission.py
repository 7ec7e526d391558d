"""What lies beyond the sheet: doors, breaching, other readings, the enemy phase, and the table's own kit."""

import pytest

from rules.specops.game import GAME
from tests.table import Table
from tracker.data_folder import DataFolder, StoreLookup
from tracker.fight.script import run_line


def mission(rows, *lines, **options):
    return Table("specops", **options).play(f'map "{rows}"', *lines, "start")


@pytest.fixture
def door():
    soldiers = ("add heavy Ox at=C2 life=9", "add soldier Guard side=enemy at=F2")
    return mission("...#,,,/...+,,,/...#,,,", *soldiers).play("turn Ox")


def test_a_closed_door_is_a_wall_and_opening_it_is_free_once_a_turn(door):
    door.refuses("move E2", "E2")
    door.play("open D2").refuses("close D2", "in this turn already")
    door.play("move E2", "attack Guard =1")
    assert door["Guard"].life == 3


def test_a_door_is_used_from_beside_it_and_not_on_someone(door):
    door.play("move A2").refuses("open D2", "not next to the door")
    door.play("force open D2", "place Guard D2").refuses("force close D2", "in the doorway")


def test_a_blast_opens_a_door_for_good(door):
    door.play("throw frag C1 =1").turn("Ox")
    assert door.state.map[1][3] == "-"
    door.refuses("close D2", "blown open")


@pytest.mark.parametrize(("stars", "ground", "life"), [(0, "#", 4), (2, ",", 2)])
def test_c4_takes_a_wall_away_with_at_least_one_star(door, stars, ground, life):
    door.play("place Guard E1", "plant D1", "move A3").turn("Ox").play(f"detonate ={stars}")
    assert (door.state.map[0][3] == "#", door["Guard"].life) == (ground == "#", life)


@pytest.mark.parametrize(("corners", "life"), [("false", 1), ("true", 2)])
def test_a_wall_beside_the_target_is_full_cover_by_a_house_rule(corners, life):
    soldiers = ("add soldier Fox at=A1 might=4", "add soldier Guard side=enemy at=C3")
    table = mission(".../.../.#.", f"house corners={corners}", *soldiers)
    assert table.play("turn Fox", "attack Guard =3")["Guard"].life == life


@pytest.mark.parametrize(("reading", "trait"), [("either", "might"), ("both", "agility")])
def test_a_shot_through_a_door_is_might_by_one_reading(door, reading, trait):
    assert (
        door.play(
            f"house indoors={reading}", "map 9x3", "paint H2 indoors", "place Ox A2", "place Guard H2", "force open D2"
        )
        .rolls("attack Guard")
        .trait
        == trait
    )


def test_a_target_in_the_open_gives_the_flanking_dice_by_a_house_rule(door):
    plain = door.play("open D2").rolls("attack Guard").dice
    assert door.play("house flank_open=true").rolls("attack Guard").dice == plain + 2


@pytest.fixture
def camp():
    guards = (f"add soldier {name} side=enemy unaware=yes" for name in ("Ash", "Birch"))
    return Table("specops").play("add soldier Fox", "add soldier Wren", *guards, "start", "turn Fox")


def test_next_side_ends_the_turns_that_the_side_has_left_in_one_step(camp):
    camp.play("next side")
    assert (camp.state.active, camp.state.acted) == (None, ("Fox", "Wren"))
    camp.encounter.undo()
    assert camp.state.active == "Fox"


def test_the_unaware_are_passed_over_unless_one_is_picked(camp):
    assert camp.play("next side", "turn Wren").state.round == 2
    camp.encounter.undo()
    assert camp.play("turn Ash").state.round == 1


def test_a_weapon_of_the_tables_own_has_its_magazine_reach_and_cost_to_suppress():
    table = mission("......h.", "add soldier Fox at=A1", "add soldier Guard side=enemy at=H1 life=9")
    table.play("weapon Fox Shotgun slot=primary magazine=3 reach=5 suppress=no", "turn Fox")
    table.refuses("attack Guard", "reach")
    table.play("move C1").refuses("suppress Guard", "suppress")
    table.play("weapon Fox Shotgun slot=primary suppress=3", "suppress Guard =2")
    assert table["Fox"].ammo("primary") == 0


def test_a_class_of_the_tables_own_is_kept_in_the_library(store):
    lookup = StoreLookup(store, GAME)
    run_line(
        Table("specops").encounter,
        'class Scout agility=4 life=3 kit=smoke weapons="Carbine, magazine 6"',
        DataFolder(store),
    )
    table = Table("specops", lookup=lookup).play("add Scout Kit", "add soldier Guard side=enemy", "start", "turn Kit")
    kit = table.json("Kit")
    assert (kit["kind"], kit["agility"], kit["life"], kit["ammo"]["primary"]) == ("Scout", 4, 3, 6)
    table.refuses("throw frag Guard", "Kit")


def test_a_kept_map_comes_back_with_its_enemies_and_its_entry(store):
    lookup = StoreLookup(store, GAME)
    drawn = Table("specops", lookup=lookup).play("map 8x5", "room C1:H5", "paint C3 door", "house fog=true")
    drawn.play("add soldier Fox at=A3", "add heavy 'Big Al' side=enemy at=F3 life=6 unaware=yes")
    run_line(drawn.encounter, "keep Shed", DataFolder(store))
    again = Table("specops", lookup=lookup).play("add support Wren", "mission Shed")
    assert (again.state.map, again["Big Al"]) == (drawn.state.map, drawn["Big Al"])
    assert (again["Wren"].at, again.state.house.fog) == ("A3", True)


@pytest.mark.parametrize("name", ["Relay station", "Rail yard", "Bunker"])
def test_the_maps_that_ship_can_be_played(store, name):
    table = Table("specops", lookup=StoreLookup(store, GAME)).play(f'mission "{name}"', "add Marksman Kit", "start")
    assert (len(table.state.combatants), all(who.at for who in table.state.combatants.values())) == (5, True)
    assert table["Kit"].gun("primary").damage == 1


def test_lines_fills_and_copies():
    table = Table("specops").play("map 6x3", "line B1:B3 wall", "fill A1 indoors", "copy A1:B2 E2")
    assert table.state.map == (",#....", ",#..,#", ",#..,#")
