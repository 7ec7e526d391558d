"""Fog of war: what the squad sees, and that nothing else reaches the players."""

from contextlib import suppress
from itertools import product
from random import Random

import msgspec
import pytest

from rules import Refusal
from rules.specops.field import grid, sight, view
from tests.table import Table
from tracker.views.players import projection
from tracker.views.recap import FORMATS

HOUSE = 'map "...#,,,#,,/...+,,,+,,/...#,,,#,,"'


@pytest.fixture
def raid():
    return Table("specops").play(
        "house fog=true", HOUSE, "add soldier Fox at=C2", "add soldier Guard side=enemy at=G1", "start", "turn Fox"
    )


def seen(table):
    return projection(table.encounter).state


@pytest.mark.parametrize("seed", range(12))
def test_shadows_agree_with_single_lines_of_sight(seed):
    random = Random(seed)
    width, height = random.randrange(1, 24), random.randrange(1, 24)
    ground = "." * random.choice([6, 20]) + "hF#+-"
    rows = tuple("".join(random.choices(ground, k=width)) for _ in range(height))
    floor = [(x, y) for x, y in product(range(width), range(height)) if rows[y][x] in grid.FLOOR]
    for origin in random.sample(floor, min(8, len(floor))):
        found = view.view_from(rows, frozenset([origin]))
        assert [tile for tile in floor if found.holds(tile) != sight.sees(rows, origin, tile)] == []


def test_players_know_the_map_as_far_as_the_squad_has_seen_it(raid):
    assert (seen(raid).map, list(seen(raid).combatants)) == (("...#", "...+", "...#"), ["Fox"])
    raid.play("open D2")
    assert (seen(raid).map[1], list(seen(raid).combatants)) == ("...-,,,+", ["Fox", "Guard"])
    assert "Guard is sighted at G1." in raid.log


def test_an_enemy_out_of_sight_stays_where_it_was_last_seen(raid):
    raid.play("open D2", "next", "turn Guard", "open H2", "move I1")
    assert (raid.json("Guard")["seen"], seen(raid).combatants["Guard"].at) == (False, "G1")


def test_an_enemy_who_attacks_is_seen_until_its_next_turn(raid):
    raid.play("next", "turn Guard", "force attack Fox =1", "next")
    assert raid.json("Guard")["seen"]
    assert not raid.turn("Guard").json("Guard")["seen"]


def test_a_move_can_stop_where_someone_new_is_sighted():
    table = Table("specops").play("house fog=true", 'map "......./.#####./.#,,,,./.#####."')
    table.play("add soldier Fox at=E1", "add soldier Guard side=enemy at=C3", "start", "turn Fox", "move G4 stop")
    assert (table["Fox"].at, table.json("Guard")["seen"]) == ("G3", True)


def _beyond_the_wall(random):
    """A vault that nothing opens, of any size and with anyone in it."""
    width = random.randrange(3, 9)
    vault = ["".join(random.choices(",,,,h", k=width - 1)) + "," for _ in range(4)]
    yard = ["......##", "..h...##", "....F.##", "......##"]
    names = random.sample(["Ash", "Birch", "Cedar", "Elm"], random.randrange(1, 4))
    column = grid.name_of((7 + width, 0))[:-1]
    adding = [f"add heavy {name} side=enemy at={column}{row} life={row + 5}" for row, name in enumerate(names, 1)]
    return [f'map "{"/".join(map("".join, zip(yard, vault, strict=True)))}"', *adding], names


def _with_a_vault(seed, vault_seed):
    shared, own = Random(seed), Random(vault_seed)
    laying, names = _beyond_the_wall(own)
    table = Table("specops").play(*laying, "add soldier Fox at=A1 life=30", "add heavy Ox at=A4 life=30")
    table.play("add soldier Guard side=enemy at=F2 life=30", "house fog=true", "start")

    def try_to(line):
        with suppress(Refusal):
            table.play(line)

    for _ in range(4):
        for who, foe in (("Fox", "Guard"), ("Ox", "Guard"), ("Guard", "Fox")):
            if who == "Guard":
                for name in own.sample(names, own.randrange(len(names) + 1)):
                    table.play(f"turn {name}")
                    tile = f"{own.choice('IJK')}{own.randrange(1, 5)}"
                    try_to(own.choice([f"move {tile}", "check might =2", f"life {name} -1", f"paint {tile} half"]))
                    table.play("next")
            table.play(f"turn {who}")
            try_to(f"move {shared.choice('ABCDEF')}{shared.randrange(1, 5)}")
            try_to("reaction =0")
            try_to(f"{shared.choice(['attack', 'suppress'])} {foe} ={shared.randrange(2)}")
            table.play("next side" if who == "Guard" else "next")
    return table


def everything_for_players(table):
    shown = projection(table.encounter)
    shown.id = ""
    steps = [(shown.step_at(number).events, shown.state_at(number)) for number in range(1, len(shown.path) + 1)]
    return msgspec.json.encode([steps, shown.report()]).decode(), [write(shown) for write in FORMATS.values()]


@pytest.mark.parametrize("seed", range(12))
def test_two_fights_that_differ_only_in_the_unseen_look_the_same_to_players(seed):
    one, other = _with_a_vault(seed, seed + 100), _with_a_vault(seed, seed + 200)
    assert one.log != other.log
    assert everything_for_players(one) == everything_for_players(other)


def test_a_move_that_a_sighting_has_stopped_can_go_on_until_the_soldier_acts():
    table = Table("specops").play("house fog=true", 'map "......./.#####./.#,,,,./.#####."', "add soldier Fox at=E1")
    table.play("add soldier Guard side=enemy at=C3", "start", "turn Fox", "move G4 stop")
    assert "go on" in [option.id for option in table.encounter.game.options(table.state, "Fox") if not option.blocked]
    table.refuses("move G2", "no move left")
    assert table.play("move G4")["Fox"].at == "G4"
    table.encounter.undo()
    table.play("attack Guard =0").refuses("move G4", "no move left")
