from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rules import Refusal
from rules.specops.field import grid, paths
from rules.specops.field.cover import cover_at
from rules.specops.field.sight import sees
from rules.specops.model import House, State
from rules.specops.turn import dice
from tests.table import Table

SIDE = 7


def random_map(seed):
    random = Random(seed)
    return tuple("".join(random.choices("...,hF#", k=SIDE)) for _ in range(SIDE))


def floor(rows):
    return [(x, y) for x, y in product(range(SIDE), repeat=2) if rows[y][x] in grid.FLOOR]


def turned(tile):
    return SIDE - 1 - tile[1], tile[0]


@pytest.mark.parametrize("seed", range(10))
def test_sight_is_mutual(seed):
    rows = random_map(seed)
    assert all(sees(rows, one, other) == sees(rows, other, one) for one, other in product(floor(rows), repeat=2))


@pytest.mark.parametrize("seed", range(10))
def test_cover_and_sight_turn_with_a_rotated_map(seed):
    rows = random_map(seed)
    rotated = tuple(map("".join, zip(*reversed(rows), strict=True)))
    for one, other in product(floor(rows), repeat=2):
        before, after = cover_at(State(map=rows), one, other), cover_at(State(map=rotated), turned(one), turned(other))
        assert (before.kind, before.flanked) == (after.kind, after.flanked)
        assert sees(rows, one, other) == sees(rotated, turned(one), turned(other))


@pytest.mark.parametrize(
    ("row", "seen"), [("..#..", False), ("..F..", False), (".F...", True), ("...F.", True), ("..h..", True)]
)
def test_walls_block_sight_and_so_does_full_cover_that_nobody_leans_around(row, seen):
    assert sees((row,), (0, 0), (4, 0)) == seen


def test_no_diagonal_step_cuts_a_corner():
    assert paths.flood((".h", ".."), (0, 0), 5)[1, 1][0] == 2
    assert paths.flood(("..", ".."), (0, 0), 5)[1, 1][0] == 1


def test_columns_go_on_past_z():
    assert [grid.name_of((x, 99)) for x in (0, 25, 26, 99)] == ["A100", "Z100", "AA100", "CV100"]
    assert all(grid.tile_of(grid.name_of((x, 3)).lower()) == (x, 3) for x in range(100))


def test_a_map_may_have_crlf_a_bom_trailing_spaces_and_ragged_rows():
    rows = grid.read_map("\ufeff.h#  \r\n,\r\n\r\n")
    assert rows == (".h#", ",..") == grid.read_map(grid.write_map(rows))


@pytest.mark.parametrize(
    ("text", "why"), [("...\n.x.", "'x' at line 2, column 2"), ("." * 101, "101 x 1"), ("", "0 x 0")]
)
def test_a_bad_map_is_refused_with_its_cause(text, why):
    with pytest.raises(Refusal, match=why):
        grid.read_map(text)


def test_the_chances_of_stars_are_exact():
    assert dice.star_chances(2, House()) == [Fraction(1, 4), Fraction(1, 2), Fraction(1, 4)]
    assert dice.star_chances(1, House(die=(1, 2, 0, 0))) == [Fraction(2, 3), Fraction(1, 3)]


@pytest.mark.parametrize(
    ("text", "rows", "is_doubted"),
    [("#.//.#/##", ("#.", "..", ".#", "##"), True), ("/#.//.#//##/", ("#.", ".#", "##"), False)],
)
def test_an_empty_line_is_a_row_unless_the_map_is_double_spaced(text, rows, is_doubted):
    fight = Table("specops").play(f'map "{text}"')
    assert (fight.state.map, "a row of open ground: line 2" in fight.log) == (rows, is_doubted)


def test_a_closed_door_ends_a_pin():
    raid = Table("specops").play('map "......../...#..../...-.h../...#..../........"', "add soldier Hawk at=A3")
    raid.play("add soldier Guard side=enemy at=G3", "add soldier Porter side=enemy at=E3", "start", "turn Hawk")
    raid.play("suppress Guard =1", "next", "turn Porter", "close D3", "next", "turn Guard", "move H4")
    assert (raid["Guard"].at, raid["Hawk"].suppressing, raid.state.dash) == ("H4", "", None)


def test_with_no_map_c4_is_among_the_options():
    raid = Table("specops").play("add heavy Ox", "add soldier Guard side=enemy", "start", "turn Ox")
    for wanted in ("plant", "detonate"):
        (option,) = [each for each in raid.turn("Ox").encounter.options("Ox") if each.id == wanted]
        raid.play(option.line + " =2" * (wanted == "detonate"))
    assert raid["Guard"].life == 2
