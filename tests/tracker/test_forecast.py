from collections import Counter

import pytest

from rules import Refusal
from rules.core.dice import Dice
from tests.table import Table
from tracker.forecast import forecast
from tracker.forecast.forecasts import caveats, changed, growing
from tracker.forecast.plays import ROUND_LIMIT, _Play, play_out
from tracker.forecast.workers import Workers
from tracker.games import GAMES
from tracker.store import examples


def final(encounter, plays, workers):
    *_, last = forecast(encounter.game, encounter.state, plays, seed=5, workers=workers)
    return last.report()


def plays(encounter, count, lines=()):
    game = encounter.game
    state = changed(game, encounter.state, lines)
    tactics = game.tactics(state, lasting=True)
    return sum((play_out(game, tactics, state, Dice(seed)) for seed in range(count)), Counter())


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
    encounter.do("twin Marksman")
    more, fewer = (plays(encounter, 100, change.lines) for change in encounter.game.what_ifs(encounter.state))
    assert more["result", "wins"] < fewer["result", "wins"]


@pytest.mark.parametrize(
    "example", ["genesys-demo", "magic-demo", "chase-demo", "freighter-demo", "specops-demo", "raid-demo"]
)
def test_a_play_ends_as_the_same_lines_do_in_a_fight_that_is_logged_and_saved(example, monkeypatch):
    encounter = examples.load(example)
    game, made, attempt = encounter.game, [], _Play.attempt

    def recording(self, command):
        line, is_taken = command.line(self.state), attempt(self, command)
        made.append((line, is_taken, self.state))
        return is_taken

    monkeypatch.setattr(_Play, "attempt", recording)
    first = encounter.state
    play_out(game.for_plays_of(first), game.tactics(first, lasting=True), first, Dice(4))
    encounter.dice = Dice(4)
    for line, is_taken, state in made:
        assert (encounter.why_not(line) is None) == is_taken
        if is_taken:
            encounter.do(line)
        assert {n: (c.state, game.hurt(c)) for n, c in encounter.state.combatants.items()} == {
            n: (c.state, game.hurt(c)) for n, c in state.combatants.items()
        }
    assert len(made) > 3


def test_no_play_depends_on_those_before_it():
    encounter = examples.load("magic-demo")
    game, state = encounter.game, changed(encounter.game, encounter.state, ['twin "Mire witch" 2'])
    alone = (play_out(game, game.tactics(state, lasting=True), state, Dice(seed)) for seed in range(12))
    assert sum(alone, Counter()) == plays(encounter, 12, ['twin "Mire witch" 2'])


def test_whatever_is_left_out_or_guessed_is_a_caveat_above_the_figure(fight):
    fight.play(
        'add pc Ann skills="Cool 1" talents="Parry 1, Field Commander, Odd Luck"',
        'add pc Wren skills="Arcana 2" weapons=Sling',
        'add rival Orc skills="Melee 1" weapons="Axe, +3, crit 3"',
        "add rival Wolf hide=waiting",
    )
    *_, found = forecast(fight.encounter.game, fight.state, 5, workers=1)
    assert found.report()["caveats"] == [
        "Ann has no weapon, and fights unarmed.",
        "Never used: Ann's Odd Luck and Field Commander.",
        "No numbers, and so left out: Wren's Sling.",
        "Wren has no usual creature, and so conjures none.",
        "No range is set between the sides, so it is taken as medium.",
        "Waiting with no round set, and so left out: Wolf.",
    ]
    assert found.caveat_lines()[1] == "! Ann has no weapon, and fights unarmed."


def test_reinforcements_come_in_their_round_though_nobody_else_is_left(fight):
    fight.play('add pc Ann wounds=9 skills="Ranged 1" weapons="Bow, 9, crit 3, long"', "add minion Rat wounds=1")
    alone = plays(fight.encounter, 20)
    fight.play(
        'add nemesis Ogre wounds=90 agility=5 skills="Ranged 5" weapons="Rock, 20, crit 1, long"', "hide Ogre round=9"
    )
    reinforced = plays(fight.encounter, 20)
    assert (alone["result", "wins"], reinforced["result", "loses"]) == (20, 20)
    assert not any("Ogre" in caveat and "Waiting" in caveat for caveat in caveats(fight.encounter.game, fight.state))


def test_a_figure_stops_at_the_same_play_for_any_number_of_workers_and_can_go_on(duel):
    def grown(count):
        with Workers(duel.encounter.game, count) as workers:
            *_, found = growing(workers, duel.state, 120, 0, within=0.12)
            stopped = found.plays, found.party_wins
            *_, found = growing(workers, duel.state, 120, 0, so_far=found)
            return stopped, found.report()

    (stopped, whole), other = grown(1), grown(2)
    *_, at_once = forecast(duel.encounter.game, duel.state, 120, workers=1)
    assert (stopped, whole) == other and stopped[0] < 120 and whole == at_once.report()


def test_a_weapon_that_cannot_be_rolled_is_named_and_stops_nothing(fight):
    fight.play('add pc Ann talents=Toughened weapons="Zapper (Zorking; Damage 5; Crit 3; Range Long)"', "add rival Orc")
    assert 'Left out: Ann\'s Zapper. There is no skill "Zorking".' in " ".join(
        caveats(fight.encounter.game, fight.state)
    )
    assert plays(fight.encounter, 2)["result", "stalemate"] == 0


def test_a_figure_that_stops_early_leaves_its_what_ifs_enough_plays(duel):
    duel.play("add minion Imps count=2", "edit Baron wounds=1", "edit Kit agility=6 soak=20")
    with Workers(duel.encounter.game, 1) as workers:
        *_, found = growing(workers, duel.state, 2000, 0, 0.05)
    assert found.plays < 100
    assert found.verdict()[-1] == "With one fewer in Imps: 100% of 100"
