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


def test_a_wall_with_enemies_behind_it_is_breached_from_outside_the_blast():
    table = raid("paint C1:C5 wall", "place Ox B3", "edit Ox stock='C4 1'")
    assert labels(table)[0] == ["plant C4 at C2"]
    table.play("auto", "force turn Ox")
    assert labels(table)[0][-1] == "set off the C4 at C2"
    assert table.play("auto")["Ox"].life == table["Ox"].most_life and not table.state.charges


def test_no_charge_is_planted_beside_someone_who_would_walk_away_from_it():
    def plants(*lines):
        return any(label.startswith("plant") for steps in labels(raid(*lines)) for label in steps)

    assert plants("unaware Gob") and not plants()


def test_someone_in_smoke_is_rather_struck_than_shot():
    table = raid("edit Ox might=2 agility=1 stock='frag 0, flashbang 0' launcher=0", "place Gob F3")
    table.play("add support Doc at=H5", "force throw smoke F3 by=Doc")
    actions = [label for steps in labels(table) for label in steps]
    assert actions.index("strike Gob") < actions.index("shoot Gob")


def test_a_heavy_walks_to_the_only_wall_between_them_and_opens_it_though_nobody_is_behind_it():
    table = raid("paint M1:M5 wall", "place Gob T3")
    for _ in range(4):
        table.play("auto", "force turn Ox")
    lines = [step.line.split()[0] for step in table.encounter.steps]
    assert lines.index("move") < lines.index("plant") < lines.index("detonate")


def test_with_only_the_unaware_left_to_act_the_suggestion_is_for_whoever_comes_next():
    table = raid("unaware Gob").play("next")
    assert next(table.encounter.game.tactics(table.state).suggestions(table.state)).who == "Ox"


def test_the_others_move_up_to_a_breach_and_stay_out_of_its_blast():
    table = raid("paint M1:M5 wall", "place Gob T3", "add soldier Fox at=E1")
    for _ in range(3):
        table.play("force turn Fox", "auto")
    assert table["Fox"].at[0] in "IJ"
