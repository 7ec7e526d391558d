from collections import Counter

import pytest

from rules import Dice, Refusal
from tests.table import Table
from tracker.forecast import forecast
from tracker.forecast.plays import ROUND_LIMIT, play_out
from tracker.games import GAMES
from tracker.store import examples


def final(encounter, plays, workers):
    *_, last = forecast(encounter.game, encounter.state, plays, seed=5, workers=workers)
    return last.report()


def plays(encounter, count):
    return sum((play_out(encounter.game, encounter.state, Dice(seed)) for seed in range(count)), Counter())


def test_a_duel_that_can_be_solved_exactly():
    """Each hits half the time and one hit wins, so the first to shoot wins 1/2 + 1/4 x 1/2 + ... = 2/3."""
    duel = Table("specops").play(
        "add soldier Fox life=1 pp=0 agility=1", "add soldier Guard side=enemy life=1 pp=0 agility=1"
    )
    counts = plays(duel.encounter, 1500)
    assert counts["result", "wins"] / 1500 == pytest.approx(2 / 3, abs=0.035)
    assert counts["rounds", 1] / 1500 == pytest.approx(3 / 4, abs=0.035)
    assert counts["down", "Fox"] == counts["result", "loses"]


@pytest.mark.parametrize("game", GAMES)
def test_the_figures_are_the_same_for_any_number_of_workers(game):
    encounter = examples.load(f"{game}-demo")
    report = final(encounter, 30, 1)
    assert report == final(encounter, 30, 2)
    assert (report["plays"], len(report["what_if"]), sum(report["rounds"].values())) == (30, 2, pytest.approx(1))
    assert report["interval"][0] <= report["party_wins"] <= report["interval"][1]


def test_a_fight_that_nobody_can_win_ends_at_the_round_limit(fight):
    fight.play("add rival Ann side=pc soak=99", "add rival Wall soak=99")
    assert plays(fight.encounter, 2) == {("result", "stalemate"): 2, ("rounds", ROUND_LIMIT): 2}


def test_a_forecast_can_be_cancelled(duel):
    seen = []
    for found in forecast(duel.encounter.game, duel.state, 20_000, workers=1, cancelled=lambda: bool(seen)):
        seen.append(found.plays)
    assert 0 < seen[-1] < 20_000


def test_a_forecast_needs_two_sides(fight):
    with pytest.raises(Refusal, match="each side"):
        final(fight.play("add pc Ann").encounter, 1, 1)


@pytest.mark.parametrize("game", GAMES)
def test_one_enemy_more_is_harder_and_one_fewer_easier(game):
    encounter = examples.load(f"{game}-demo")
    more, fewer = encounter.game.what_ifs(encounter.state).values()
    wins = [
        sum(play_out(encounter.game, state, Dice(seed))["result", "wins"] for seed in range(60))
        for state in (more, fewer)
    ]
    assert wins[0] < wins[1]
