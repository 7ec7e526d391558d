import pytest


def test_a_group_check_costs_no_action_and_rolls_what_is_left_empty(duel):
    duel.play("condition Baron disoriented", "group Cool hard Kit and Baron +b =sa/")
    group = duel.encounter.report()["last_group"]
    assert (group["Kit"]["success"], group["Baron"]["pool"], duel.state.turn.action) == (1, "ggbpppk", False)
    duel.play("spend boost-next by=Kit").refuses("group Cool 2 Kit and Baron =s", "2 names and 1 result")


@pytest.fixture
def fixed(fight):
    fight.play("house initiative=fixed", "add pc Ann", "add pc Bo", "add nemesis Orc")
    return fight.play("init Bo =sss", "init Orc =ss", "init Ann =s", "start")


def turns(fight, count):
    return [fight.state.active, *(fight.play("next").state.active for _ in range(count - 1))]


def test_in_a_fixed_order_each_turn_begins_by_itself(fixed):
    assert turns(fixed.play("slot Orc =-"), 5) == ["Bo", "Orc", "Ann", "Orc", "Bo"]


def test_in_a_fixed_order_the_fallen_and_the_removed_are_passed_over(fixed):
    assert turns(fixed.play("remove Orc", "add rival Imp", "init Imp =-", "wounds Ann +11"), 3) == ["Bo", "Imp", "Bo"]


def test_in_a_fixed_order_someone_slowed_down_acts_last(fixed):
    assert turns(fixed.play("crit Orc =7"), 6) == ["Bo", "Ann", "Orc", "Bo", "Orc", "Ann"]
