"""The GM's own page, ranges for groups, and looking back on a fight."""

from rules.core import briefing
from rules.core.facts import Amended
from tests.table import Table
from tracker.fight import branches
from tracker.views.players import projection
from tracker.views.recap import FORMATS, markdown


def skirmish(*lines):
    everyone = ("add pc Ann wounds=30", "add pc Bo", "add rival Orc wounds=30", "add rival Imp")
    return Table("genesys").play(*everyone, "init Ann =sss", "init Bo =ss", "init Orc =s", "init Imp =-", *lines)


ROUND = ("turn Ann", "next", "turn Bo", "next", "turn Orc", "next", "turn Imp", "next")


def test_reminders_and_reinforcements_come_up_in_their_round_and_players_see_none_of_it():
    fight = skirmish("page aloud=Xylem treasure=Xenon", "remind 2 Xerox", "add rival Xavier", "hide Xavier round=2")
    fight.play("start")
    assert (briefing.reminders_now(fight.state), briefing.reinforcements_due(fight.state)) == ([], [])
    fight.play(*ROUND)
    assert (briefing.reminders_now(fight.state), briefing.reinforcements_due(fight.state)) == (["Xerox"], ["Xavier"])
    assert "Reminder: Xerox" in fight.log
    seen = projection(fight.encounter)
    told = repr(seen.steps) + "".join(export(seen) for export in FORMATS.values())
    assert not [word for word in ("Xylem", "Xenon", "Xerox", "Xavier") if word in told]
    again = branches.rematch(fight.encounter).state
    assert (again.briefing, again.combatants["Xavier"].due) == (fight.state.briefing, 2)
    assert briefing.reinforcements_due(fight.play("reveal Xavier").state) == []


def test_ranges_are_set_for_sides_and_for_groups():
    fight = skirmish("range Ann Orc engaged", "range sides long", "range Ann and Bo Imp short")
    assert [fight.json(name)["ranges"][foe] for name in ("Ann", "Bo") for foe in ("Orc", "Imp")] == [
        "long",
        "short",
    ] * 2
    fight.refuses("range Ann and Bo Bo long", "nobody in both")


def test_a_recap_gives_the_outcome_and_the_gms_words_and_no_round_that_was_not_played():
    fight = skirmish("start", *ROUND, "end", "recap They talked it out.")
    for version in (fight.encounter, projection(fight.encounter)):
        text = markdown(version)
        assert "They talked it out." in text and "for 1 round. It ended with Orc and Imp still standing." in text
        assert "ound 2" not in text


def test_an_amendment_keeps_the_later_steps_that_can_be_forced():
    fight = skirmish("range sides engaged", "start", "turn Ann", "attack Orc =s")
    number = fight.encounter.step - 3
    plain = branches.amend(fight.encounter, number, "range sides extreme")
    assert plain.can_force and len(plain.broken) == 1
    forced = branches.amend(fight.encounter, number, "range sides extreme", forcing=True)
    assert not forced.broken and forced.state.combatants["Orc"].wounds == fight["Orc"].wounds


def test_the_record_of_an_amendment_follows_its_step():
    fight = skirmish("note first", "wounds Orc +2")
    number = fight.encounter.step
    branches.amend(fight.encounter, number, "wounds Orc +3").make()
    branches.amend(fight.encounter, number - 1, None).make()
    assert branches.amended_steps(fight.encounter) == {number - 1}
    assert fight.encounter.step_at(number - 1).line == "wounds Orc +3"
    records = [fact.words() for _, fact in fight.encounter.log() if isinstance(fact, Amended)]
    assert records == [f"Step {number - 1} is amended", f"The step after step {number - 2} is struck"]
