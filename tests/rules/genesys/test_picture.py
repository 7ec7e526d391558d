"""Where everyone stands, as it is drawn."""

import pytest

from rules.genesys.model.picture import picture
from tracker.views.players import projection


@pytest.fixture
def road(fight):
    fight.play("add pc Ann", "add pc Bo", "add rival Wolf", "add rival Archer")
    return fight.play("range sides medium", "range Wolf Bo engaged")


def test_groups_along_a_line_have_the_band_between_neighbors(road):
    assert picture(road.state) == ((("", (("Bo", "Wolf"), ("Ann",))), ("medium", (("Archer",),))), "")


def test_a_triangle_is_drawn_as_whoever_acts_sees_it(road):
    road.play("range Wolf Bo medium", "range Wolf Archer medium", "init Ann =9s", "start", "turn Ann")
    assert picture(road.state) == (
        (("", (("Ann",),)), ("short", (("Bo",),)), ("medium", (("Wolf",), ("Archer",)))),
        "Ann",
    )


def test_the_players_picture_is_the_same_with_and_without_a_hidden_foe(road):
    road.play("start")
    before = picture(projection(road.encounter).state)
    road.play("add rival Lurker hide=yes", "range Lurker Ann engaged")
    assert picture(projection(road.encounter).state) == before
