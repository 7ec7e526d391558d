import pytest

from rules.genesys.turn.order import candidates


@pytest.fixture
def four(fight):
    joins = ("add pc Ann", "add pc Bo", "add rival Xan wounds=5", "add nemesis Zed")
    return fight.play(*joins, "init Ann =sa", "init Xan =sa", "init Zed =saa", "init Bo cool =-", "start")


def sides(fight):
    return " ".join(slot.side for slot in fight.state.slots)


def test_advantage_breaks_ties_and_then_the_pcs_go_first(four):
    assert sides(four) == "npc pc npc pc"


def test_a_slot_belongs_to_a_side_and_not_to_whoever_rolled_it(four):
    four.refuses("turn Ann", "belongs to the NPCs")
    four.play("turn Xan", "next", "turn Bo", "next").refuses("turn Xan", "already acted")


def test_start_rolls_vigilance_for_anyone_left(fight):
    fight.play("add pc Ann willpower=3 skills='Vigilance 1'", "start")
    assert (sides(fight), fight.state.roll.pool) == ("pc", "ygg")


def test_it_is_a_sides_last_slot_that_goes_unused(four):
    four.play("wounds Xan +6", "turn Zed", "next", "turn Ann", "next")
    assert (four.state.slot, len(four.state.slots)) == (3, 4)


def test_a_latecomer_adds_a_slot_and_the_current_turn_stays_current(four):
    four.play("turn Zed", "add pc Cy", "init Cy =ssss")
    assert (sides(four), four.state.slot, four.state.active) == ("pc npc pc npc pc", 1, "Zed")


def test_removing_whoever_is_acting_ends_their_turn(four):
    four.play("turn Zed", "remove Zed", "turn Ann")
    assert (four.state.active, four.state.slot) == ("Ann", 1)


def test_a_nemesis_may_have_a_second_slot_and_a_second_turn(four):
    four.refuses("slot Xan", "Only a nemesis")
    four.play("slot Zed =-", "turn Zed", "next", "turn Ann", "next", "turn Zed")
    assert four.state.acted.count("Zed") == 2


def test_a_reinforcement_has_no_slot_until_revealed(fight):
    fight.play("add pc Ann", "add rival Xan hide=waiting", "start")
    assert sides(fight) == "pc"
    assert "npc" in sides(fight.play("reveal Xan"))


def turns_of_a_round(fight):
    sides, round_ = [], fight.state.round
    while fight.state.round == round_:
        if not fight.state.active:
            fight.play(f"turn {candidates(fight.state)[0].name}")
        sides.append(fight.state.active)
        fight.play("next")
    return sides


@pytest.mark.parametrize("turns_before", range(4))
@pytest.mark.parametrize("who", ["Ann", "Orc", "Bo", "Imp"])
@pytest.mark.parametrize("result", ["-", "ssa", "sssss"])
def test_initiative_typed_again_takes_no_turn_from_anyone(fight, turns_before, who, result):
    fight.play("add pc Ann", "add rival Orc", "add pc Bo", "add rival Imp")
    fight.play("init Ann =ssss", "init Orc =sss", "init Bo =ss", "init Imp =s", "start")
    done = ["Ann", "Orc", "Bo"][:turns_before]
    for name in done:
        fight.play(f"turn {name}", "next")
    waiting = fight.state.slots[fight.state.slot]
    fight.play(f"init {who} ={result}")
    if turns_before and waiting.roller != who:
        assert fight.state.slots[fight.state.slot] == waiting
    assert sorted(done + turns_of_a_round(fight)) == ["Ann", "Bo", "Imp", "Orc"]
    ranks = [(slot.success, slot.advantage) for slot in fight.state.slots]
    assert ranks == sorted(ranks, reverse=True)


def test_a_better_result_for_the_first_slot_leaves_it_first(fight):
    fight.play("add pc Ann", "add rival Orc", "init Ann =ss", "init Orc =s", "start", "init Ann =sss", "turn Ann")
    assert fight.state.active == "Ann"


@pytest.mark.parametrize("lines", [("channel 2 as=success by=Ann", "start"), ("start", "channel 2 as=success by=Ann")])
def test_force_points_buy_successes_at_initiative(fight, lines):
    fight.play("add pc Ann talents='Force Rating 2'", "add rival Thug", "init Thug =ss", "init Ann +ww =sll", *lines)
    assert [(slot.side, slot.success) for slot in fight.state.slots] == [("pc", 3), ("npc", 2)]
