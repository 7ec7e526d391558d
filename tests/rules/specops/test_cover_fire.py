"""Firing at half cover itself."""

import pytest

from tests.table import Table


@pytest.fixture
def yard():
    table = Table("specops").play('map "...h.../...F.../...#h.."', "add soldier Fox at=A1 might=4")
    return table.play("add soldier Guard side=enemy at=E1", "start", "turn Fox")


def test_every_star_goes_into_the_cover_and_none_into_whoever_is_behind_it(yard):
    yard.play("attack D1 =2")
    assert (yard.state.wear, yard["Guard"].life, yard["Fox"].fired) == ({"D1": 2}, 4, {"primary": 1})
    assert "stops 1 more star" in yard.log


def test_a_star_for_a_power_point_finishes_it(yard):
    assert yard.play("attack D1 =2", "pp star").state.map[0] == "......."


def test_only_half_cover_in_sight_can_be_fired_at(yard):
    yard.refuses("attack D2", "only explosives")
    yard.refuses("attack B1", "no half cover")
    yard.refuses("attack E3", "cannot see")
    yard.refuses("attack D1 with melee", "takes a gun")


def test_a_tile_with_someone_on_it_means_them(yard):
    assert yard.play("attack E1 =3")["Guard"].life == 2
