"""A choice that someone is owed is never passed over, and never bought twice."""

import pytest

from rules import Refusal
from tests.table import Table
from tests.tracker.phones.hosts import Host
from tracker.phones.calls import Declared


@pytest.fixture
def raid():
    lines = (
        "add heavy Ox life=2",
        "add soldier Guard side=enemy life=9",
        "start",
        "force move cover=half by=Guard",
        "turn Ox",
    )
    return Table("specops").play(*lines)


def test_the_next_turn_waits_for_a_kevlar_save_that_is_being_rolled(raid):
    host = Host(raid.play("next", "turn Guard", "attack Ox =2").encounter)
    ox = host.phone("Ox")
    ox.ask("kevlar", "table")
    raid.refuses("next", "Ox has asked for kevlar save")
    host.allow()
    raid.refuses("next", "Ox is rolling their kevlar save")
    raid.play("note The GM may go on with other things.")
    ox.ask("kevlar", "result", "ss")
    host.room.poll()
    assert raid.play("next")["Ox"].life == 2


def test_a_reaction_shot_waits_for_a_request_to_hold_fire(raid):
    host = Host(raid.play("suppress Guard =1", "next", "turn Guard", "move cover=none").encounter)
    host.phone("Ox").ask("hold")
    raid.refuses("reaction =2", "Ox has asked for hold fire")
    host.allow()
    assert (raid["Guard"].life, raid.state.dash) == (9, None)


def test_a_request_that_is_turned_down_holds_nothing_up(raid):
    host = Host(raid.play("next", "turn Guard", "attack Ox =1").encounter)
    host.phone("Ox").ask("kevlar")
    host.room.turn_down(host.room.seats[0])
    assert raid.play("next").state.active is None


def test_a_trusted_end_of_turn_waits_for_an_enemys_parry(duel):
    duel.play("edit Baron talents='Parry 1'", "weapon Kit Axe skill=Melee damage=9 crit=3", "range Kit Baron engaged")
    host = Host(duel.play("attack Baron with Axe =s").encounter)
    kit = host.phone("Kit")
    host.room.trust(host.room.seats[0])
    kit.ask("next")
    host.room.poll()
    assert duel.state.active == "Kit" and "Parry" in host.room.passed_over(host.room.seats[0])[0]


def test_dodge_is_bought_once_for_an_attack(duel):
    duel.play("edit Kit talents='Dodge 2'", "range Kit Baron engaged", "next", "turn Baron")
    host = Host(duel.encounter)
    host.attack = Declared("Baron", "Kit")
    kit = host.phone("Kit")
    (dodge,) = [key for key in kit.options if "dodge" in key.lower()]
    duel.play("use Dodge x2 by=Kit")
    assert dodge not in kit.options
    duel.refuses("use Dodge by=Kit", "already")
    duel.refuses("attack Kit dodge=1", "at most 0")
    assert duel.pool("attack Kit").count("r") == 2


def test_the_dead_are_offered_nothing(raid):
    raid.play("attack Guard =0", "edit Ox state=dead")
    with pytest.raises(Refusal, match="dead"):
        raid.play("pp reload by=Ox")
    assert [each.id for each in raid.encounter.options("Ox")] == ["next"]
