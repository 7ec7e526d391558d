import json
from pathlib import Path

import pytest

from rules.core.words import NoLookup
from rules.specops.field.cover import cover_from
from rules.specops.field.grid import distance, tile_of
from tests.table import Table
from tracker.forecast.estimates import LEVEL, STRENGTH, Estimates, Trial, log_odds
from tracker.forecast.forecasts import caveats, changed, growing
from tracker.forecast.tuning import Goal, Tuner, _stand_ins
from tracker.forecast.workers import Workers
from tracker.store import Store, examples

LINE_UP = """new genesys Ford
add pc Ann agility=3 wounds=12 skills="Ranged 2" weapons="Bow, 7, crit 3, long"
add pc Bo agility=3 wounds=12 skills="Ranged 2" weapons="Bow, 7, crit 3, long"
add minion Imps count=2 wounds=4 skills=Ranged weapons="Dart, 4, crit 4, long"
"""


def tuned(fight, folder, goal, plays):
    with Workers(fight.encounter.game, 2) as workers:
        *_, found = growing(workers, fight.state, 20, 0)
        *_, tuning = Tuner(workers, Store(Path(folder)).library, NoLookup(), plays, 0).tune(fight.state, found, goal)
    return tuning


def labels(table, kind="changes"):
    return [change.label for change in getattr(table.encounter.game, kind)(table.state)]


def test_tuning_gives_a_few_lines_that_lead_to_the_chance_that_it_states(cli):
    cli("run", "-", "--save", stdin=LINE_UP)
    code, out, _ = cli("forecast", "Ford", "--target", 60, "--plays", 500, "--json")
    report = json.loads(out)
    assert code == 0 and report["party_wins"] > 0.85 and report["target_reached"]
    assert 1 <= len(report["suggestions"]) <= 3
    for suggestion in report["suggestions"]:
        assert suggestion["party_wins"] == pytest.approx(0.6, abs=0.05)
        assert len(suggestion["lines"]) <= 5 and "wounds=" not in " ".join(suggestion["lines"])
    lines = report["suggestions"][0]["lines"]
    cli("run", "-", "--save", stdin=LINE_UP.replace("Ford", "Tuned") + "\n".join(lines))
    again = json.loads(cli("forecast", "Tuned", "--plays", 200, "--seed", 9, "--json")[1])
    assert again["party_wins"] == pytest.approx(0.6, abs=0.15)


def test_a_chance_that_is_out_of_reach_is_said_to_be_and_the_nearest_is_given(fight, tmp_path):
    fight.play(
        'add pc Ann soak=99 wounds=99 agility=5 skills="Ranged 5" weapons="Bow, 30, crit 1, long"', "add rival Imp"
    )
    found = tuned(fight, tmp_path, Goal(0.5), 20)
    assert found.verdict() == "No line-up that was tried comes within 5 points of 50%. The nearest:"
    assert [wins for _, wins in found.suggestions] == [1.0]


def test_the_one_enemy_who_is_far_too_strong_is_left_out(fight, tmp_path):
    fight.play(*LINE_UP.splitlines()[1:], 'add nemesis Wyrm wounds=90 soak=9 brawn=6 weapons="Jaws, +30, crit 1, long"')
    assert "remove Wyrm" in tuned(fight, tmp_path, Goal(0.9), 60).suggestions[0].change.lines


@pytest.mark.parametrize("example", ["genesys-demo", "chase-demo", "freighter-demo", "specops-demo"])
def test_a_copy_makes_the_enemy_stronger_and_a_removal_weaker(example):
    encounter = examples.load(example)
    game, state = encounter.game, encounter.game.fresh(encounter.state)

    def strength(lines):
        after = changed(game, state, lines)
        harm, rounds = game.tactics(after, lasting=True).strength(after)
        return harm * rounds

    firsts = {change.lines[0].split()[0]: change.lines for change in reversed(list(game.changes(state)))}
    assert strength(firsts["remove"]) < strength(()) < strength(firsts["twin"])


def test_no_group_is_left_with_one_member_and_no_published_number_changes_unasked(fight):
    fight.play("add pc Ann", "add minion Thugs count=3", "add rival Orc wounds=10")
    assert [label for label in labels(fight) if "fewer" in label] == ["one fewer in Thugs"]
    assert not [label for label in labels(fight) if "threshold" in label]
    assert "wound threshold of Orc from 10 to 8" in labels(fight, "thresholds")


def test_a_later_round_and_a_longer_range_are_tried_only_before_the_start(fight):
    fight.play("add pc Ann", "add rival Orc", "add rival Imp")
    before = {"Orc not until round 2", "the sides begin at long range"}
    assert before <= set(labels(fight))
    assert not before & set(labels(fight.play("start")))


def test_an_ambush_keeps_its_ranges(fight):
    fight.play("add pc Ann", "add rival Orc", "add rival Imp", "range Ann Imp short")
    assert not [label for label in labels(fight) if "range" in label]


def test_a_stand_in_is_of_the_same_book_and_kind(fight, tmp_path):
    library = Store(tmp_path).library
    kinds = {entry.name: entry.kind for entry in library.entries() if entry.ruleset == "genesys"}
    rival = next(name for name, kind in kinds.items() if kind == "rival")
    fight.play(f'add rival "{rival} 2"', "add rival Nobody")
    found = _stand_ins(library, fight.encounter.game, fight[f"{rival} 2"])
    assert found and {kinds[change.label.partition(" in place of ")[0]] for change in found} == {"rival"}
    assert _stand_ins(library, fight.encounter.game, fight["Nobody"]) == []


@pytest.mark.parametrize(("game", "late"), [("genesys", "rival Late"), ("specops", "soldier Late side=enemy")])
def test_a_reinforcement_is_changed_too_and_its_copy_keeps_its_round(game, late):
    table = Table(game).play(f"add {late}", "hide Late round=2")
    assert {"one more like Late", "Late not until round 3"} <= set(labels(table))
    assert (table.play("twin Late")["Late 2"].waiting, table["Late 2"].due) == (True, 2)


def test_a_copy_on_a_map_stands_in_cover_near_its_original():
    table = Table("specops").play(
        'map "............/............/............/.......h..../............"',
        "add soldier Ann at=A4",
        "add soldier Guard side=enemy at=J2",
        "twin Guard",
    )
    copy = table["Guard 2"]
    assert cover_from(table.state, copy, "A4").kind == "half"
    assert distance(tile_of(copy.at), tile_of("J2")) <= 3


def test_estimates_follow_the_trials_and_grow_surer():
    harder = {LEVEL: 1, STRENGTH: 0.5, "twin": 0.5}
    first = Estimates([({LEVEL: 1}, Trial(450, 500))])
    then = Estimates([({LEVEL: 1}, Trial(450, 500)), (harder, Trial(100, 500))])
    assert first.of(harder)[0] == pytest.approx(log_odds(0.9) - 2, abs=0.05)
    assert then.of(harder)[0] == pytest.approx(log_odds(0.2), abs=0.05)
    assert then.of(harder)[1] < first.of(harder)[1] / 10


def test_what_holds_for_copies_is_said_once_and_after_the_answer(fight, cli):
    fight.play(*LINE_UP.splitlines()[1:], "add rival Orc", "twin Orc 2")
    assert sum("no weapon" in each for each in caveats(fight.encounter.game, fight.state)) == 1
    cli("run", "-", "--save", stdin=LINE_UP)
    lines = cli("forecast", "Ford", "--plays", 10)[1].splitlines()
    assert lines[0].startswith("The party wins") and lines[-1].startswith("! No range is set")
