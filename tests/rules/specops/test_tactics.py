from hypothesis import given
from hypothesis import strategies as st

from rules.specops.field import grid, paths
from rules.specops.field.cover import cover_at
from rules.specops.field.sight import sees
from rules.specops.tactics.places import Footing
from tests.table import Table


def begun(rows, *soldiers):
    return Table("specops").play(f'map "{rows}"', *(f"add {each}" for each in soldiers), "start", "turn Fox")


def lines(fight):
    return [
        step.command.line(fight.state)
        for step in next(fight.encounter.game.tactics(fight.state).suggestions(fight.state)).steps
    ]


@given(st.lists(st.text("....,,hF#+-", min_size=9, max_size=9), min_size=7, max_size=7), st.booleans())
def test_the_sets_of_tiles_agree_with_the_rules_tile_for_tile(rows, corners):
    rows = grid.painted(tuple(rows), {(4, 3): ".", (6, 2): "."})
    fight = begun("/".join(rows), "soldier Fox at=E4", "soldier Guard side=enemy at=G3")
    state = fight.play(f"house corners={str(corners).lower()}").state
    footing = Footing(state, fight["Fox"], [fight["Guard"]])
    ground, floor = footing.ground, [t for t in grid.rectangle((0, 0), (8, 6)) if grid.terrain(rows, t) in grid.FLOOR]
    around = ground.around((6, 2))
    assert {tile for tile in floor if ground.one(tile) & footing.reach} == {(4, 3), *paths.reach(state, fight["Fox"])}
    for tile in floor:
        one, cover = ground.one(tile), cover_at(state, tile, (6, 2))
        assert bool(one & around.sees) == sees(rows, (6, 2), tile)
        assert (bool(one & around.sheltered), bool(one & around.outflanked)) == (cover.kind != "none", cover.flanked)
        assert bool(one & around.open_to) == (cover_at(state, (6, 2), tile).kind == "none")


def test_a_soldier_flanks_if_they_can():
    fight = begun("......./...h.../.......", "soldier Fox at=A2", "soldier Guard side=enemy at=E2")
    move, shot = lines(fight)
    assert shot == "attack Guard" and fight.play(move).rolls(shot).dice == 4


def test_someone_who_cannot_be_flanked_is_suppressed():
    fight = begun(".h" + "." * 12 + "F.", "soldier Fox at=A1 agility=1 might=1", "soldier Guard side=enemy at=P1")
    assert lines(fight) == ["suppress Guard"]


def test_a_support_gives_first_aid_and_throws_smoke():
    rows = "/".join(["." * 24 + "F."] * 3)
    fight = begun(rows, "support Fox at=A1 wisdom=4 agility=1", "heavy Ox at=C2", "soldier Guard side=enemy at=Z2")
    fight.play("edit Fox launcher=0", "add soldier Kim at=B3", "edit Fox primary=1")
    assert lines(fight) == ["throw smoke A1"]
    assert lines(fight.play("damage Ox 3"))[-1] == "aid Ox"


def test_a_door_on_the_way_is_opened_and_whoever_is_behind_it_shot():
    fight = begun("...#,,,/...+,,,/...#,,,", "soldier Fox at=A2", "soldier Guard side=enemy at=G2")
    assert lines(fight) == ["move C2", "open D2", "attack Guard"]
    assert fight.play("auto").state.map[1][3] == "-"


def test_no_blast_catches_a_friend():
    fight = begun("." * 12, "heavy Fox at=A1 wisdom=5", "soldier Guard side=enemy at=G1")
    assert lines(fight)[0] == "throw frag G1"
    assert "attack Guard" in lines(fight.play("add soldier Kim at=H1"))


def test_the_unaware_are_passed_over():
    fight = begun("..#..", "soldier Fox at=A1", "soldier Guard side=enemy at=E1 unaware=yes")
    assert fight.play("auto", "auto").state.round == 2 and "Guard's turn" not in fight.log


def test_a_twin_stands_apart_and_is_as_unaware():
    fight = begun("." * 9, "soldier Fox at=A1", "soldier Guard side=enemy at=E1 unaware=yes").play("twin Guard")
    assert (fight["Guard 2"].at, fight.conditions("Guard 2")) == ("H1", ["unaware"])


def test_a_suggested_turn_pays_nothing_on_a_roll_that_the_gm_made():
    fight = Table("specops").play("map 9x3", "add heavy Ox at=A1 life=9", "add soldier Guard side=enemy at=H2 life=1")
    fight.play("start", "turn Ox", "throw frag H2 =0", "auto")
    assert (fight["Ox"].pp, fight["Guard"].life) == (2, 1)
