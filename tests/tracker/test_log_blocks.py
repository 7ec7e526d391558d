"""The log as blocks: one for each action, in the order of events."""

from tests.table import Table
from tracker.views.log_blocks import blocks_of, last_action, result_of, words_of


def told(table, first=None):
    encounter = table.encounter
    blocks = blocks_of(encounter, first, encounter.step) if first else [last_action(encounter)]
    return [
        [
            *([block.roll.what(), result_of(block.roll)] if block.roll else []),
            *(words_of(encounter, block, fact) for fact in block.facts),
        ]
        for block in blocks
    ]


def test_an_attack_is_who_at_whom_whether_it_hit_and_then_each_change(duel):
    duel.play("strain Kit +4", "attack Baron =saa", "spend strain", "spend strain")
    assert told(duel) == [
        [
            "Kit → Baron, Bow",
            "hit: 1 success, 2 advantage",
            "Baron takes 6 wounds",
            "2 advantage: recover strain",
            "Kit recovers 2 strain",
        ]
    ]


def test_two_moves_are_one_line_and_come_before_the_shot(duel):
    first = duel.encounter.step + 1
    duel.play("move closer Baron", "move closer Baron", "attack Baron =f")
    moves, shot = told(duel, first)
    assert moves == ["Kit moves toward Baron: engaged", "Kit takes 2 strain (a maneuver)"]
    assert shot[1] == "miss: 1 failure"


def test_the_sum_names_pierce(duel):
    duel.play("weapon Kit Bow qualities='Pierce 1'", "attack Baron =s")
    assert last_action(duel.encounter).facts[0].detail() == "7 + 1 − 2 soak + 1 Pierce"


def test_a_verb_agrees_with_a_group_whose_name_is_plural(duel):
    duel.play("add minion Bandits count=3", "add minion Mob count=3", "add rival Silas")
    first = duel.encounter.step + 1
    duel.play("wounds Bandits and Mob and Silas +1", "condition Bandits prone")
    assert told(duel, first) == [
        ["Bandits take 1 wound", "Mob takes 1 wound", "Silas takes 1 wound", "Bandits are prone"]
    ]


def test_a_death_waits_for_its_kevlar_save():
    table = Table("specops").play("add soldier Fox", "add soldier Bull side=enemy life=3 pp=1", "start", "turn Fox")
    assert told(table.play("attack Bull =3"))[0][-1] == "Bull will die unless a kevlar save holds"
    assert "Bull dies" in told(table.play("kevlar Bull =0"))[0]
    table.encounter.undo()
    assert not any("die" in line for line in told(table.play("kevlar Bull =2"))[0])
