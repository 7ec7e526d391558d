"""The Force die, its points, and destiny."""

import json
from fractions import Fraction

import pytest

from rules.genesys.dice.notation import read_pool
from rules.genesys.dice.odds import could_lie_there, force_points, odds


def test_the_die_changes_no_other_odds_and_has_its_own(cli):
    assert odds("ygppww") == odds("ygpp")
    assert force_points(1) == {
        (0, 1): Fraction(1, 2),
        (0, 2): Fraction(1, 12),
        (1, 0): Fraction(1, 6),
        (2, 0): Fraction(1, 4),
    }
    assert json.loads(cli("odds", "gw", "--json")[1])["light"]["2"] == 0.25
    rolled = json.loads(cli("roll", "3w", "--json")[1])
    assert 3 <= rolled["light"] + rolled["dark"] <= 6


@pytest.mark.parametrize("text", ["gww", "1 ability 2 force", "1eA 2eF", "AFF", "1 green 2 white"])
def test_it_is_typed_in_every_notation(text):
    assert read_pool(text) == "gww"


@pytest.mark.parametrize(
    ("pool", "symbols", "fits"), [("ww", "lln", True), ("w", "ln", False), ("ww", "l", False), ("g", "sl", False)]
)
def test_what_the_dice_can_show(pool, symbols, fits):
    assert could_lie_there(pool, symbols) == fits


def test_force_rating_adds_the_dice_that_are_not_committed(duel):
    duel.play("edit Kit talents='Force Rating 3'").refuses("commit Kit 4", "Force Rating of 3")
    assert duel.play("commit Kit 1").pool("attack Baron using=force") == "gggppww"


@pytest.mark.parametrize(("side", "strain"), [("", 2), ("Darkside Force User", 1)])
def test_points_of_the_other_side_cost_strain_and_one_story_point(duel, side, strain):
    duel.play(f"edit Kit talents='Force Rating 2' abilities='Force Power: Shove: Moves things. | {side}'", "story 2 0")
    duel.play("use 'Force Power: Shove' =lnn", "channel 2", "channel 1 the crate").refuses("channel 1", "No open roll")
    assert (duel.state.roll.pool, duel["Kit"].strain, duel.state.story_points) == ("ww", strain, (1, 1))
    assert duel.json("Kit")["features"][1]["how"] == "prompted"


def test_destiny_is_rolled_once_in_a_session_and_only_in_star_wars(fight):
    fight.play("add pc Ann").refuses("destiny Ann", "setting=starwars")
    fight.play("house setting='Star Wars'", "destiny Ann =nn").refuses("destiny Ann", "once in a session")
    assert (fight.state.story_points, "destiny point passes" in fight.play("story gm").log) == ((0, 2), True)


def test_a_setting_decides_which_skills_are_offered_and_any_still_works(duel):
    assert "Lightsaber" not in duel.state.house.offered_skills()
    assert duel.pool("check Lightsaber 1") == "ggp"
    assert {"Lightsaber", "Arcana"} & set(duel.play("house setting=starwars").state.house.offered_skills()) == {
        "Lightsaber"
    }
