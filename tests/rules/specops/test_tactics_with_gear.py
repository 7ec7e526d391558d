"""The Spec Ops tactics with C4, flashbangs, melee and fog."""

from tests.table import Table


def labels(table):
    state = table.state
    plans = table.encounter.game.tactics(state).plans(state, state.combatants[state.active])
    return [[step.label for step in plan.steps] for plan in plans]


def raid(*lines):
    table = Table("specops").play("map 20x5", "add heavy Ox at=A3 pp=0", "add soldier Gob side=enemy at=D3")
    return table.play(*lines, "start", "force turn Ox")


def test_a_charge_that_would_catch_an_enemy_is_set_off_and_one_that_would_catch_a_friend_is_not():
    table = raid().play("force plant T3", "place Gob S3", "next", "force turn Ox")
    assert any("set off the C4 at T3" in steps for steps in labels(table))
    assert not any("set off the C4 at T3" in steps for steps in labels(table.play("add soldier Fox at=T2")))


def test_with_no_ammunition_or_frag_they_weigh_a_blow_and_a_flashbang():
    table = raid("place Gob E3").play("edit Ox primary=0 sidearm=0 launcher=0 pp_now=0 stock='frag 0'")
    weighed = {label for steps in labels(table) for label in steps}
    assert {"strike Gob", "throw a flashbang at Gob"} <= weighed


def test_under_fog_nobody_attacks_whom_their_side_does_not_see():
    def attacks(*lines):
        table = raid("paint C2:C4 wall", *lines)
        return any("shoot Gob" in steps for steps in labels(table))

    assert attacks() and not attacks("house fog=true")
