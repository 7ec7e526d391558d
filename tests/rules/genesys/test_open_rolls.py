import pytest

from tests.table import KNIFE


@pytest.fixture
def both(duel):
    """Kit's hit and Bo's check are open at once."""
    return duel.play("add pc Bo", "strain Kit and Bo +3", "attack Baron =saaa", "check Cool 1 by=Bo =sa")


def left(fight):
    return {roll.who: roll.left for roll in fight.state.rolls if roll.open}


def test_another_roll_leaves_a_roll_open_while_it_has_symbols(both):
    assert left(both) == {"Kit": "aaa", "Bo": "a"}


def test_a_spend_is_from_the_newest_roll_unless_it_names_an_owner(both):
    both.play("spend strain", "spend crit by=Kit =1")
    assert (left(both), both["Bo"].strain, len(both["Baron"].injuries)) == ({"Kit": "", "Bo": ""}, 2, 1)


def test_a_new_roll_takes_the_place_of_its_owners_last(both):
    assert left(both.play("check Cool 1 free =h")) == {"Bo": "a", "Kit": "h"}


def test_the_end_of_the_turn_closes_them_all(both):
    both.play("next").refuses("spend strain by=Kit", "Kit has no roll")
    assert left(both) == {}


def test_a_hit_can_be_parried_after_someone_else_has_rolled(duel):
    duel.play(KNIFE, "edit Kit talents='Parry 1'", "range Kit Baron engaged").turn("Baron")
    duel.play("attack Kit =ss", "check Cool 1 by=Kit =-", "parry")
    assert (duel["Kit"].wounds, duel["Kit"].strain) == (2, 3)


def test_someone_who_leaves_closes_only_the_rolls_that_they_were_in(both):
    assert left(both.play("remove Baron")) == {"Bo": "a"}
