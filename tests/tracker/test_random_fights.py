"""Seeded property tests over whole fights. FIGHTS=500 in the environment plays more of them."""

import json
import os
from contextlib import suppress
from random import Random

import pytest

from rules import Refusal, apply
from rules.genesys import offers
from tests.random_fights import opened, random_fight, random_line
from tracker import branches
from tracker.games import GAMES
from tracker.players import projection
from tracker.recap import FORMATS
from tracker.store.fights import Save

pytestmark = [
    pytest.mark.parametrize("seed", range(int(os.environ.get("FIGHTS", 6)))),
    pytest.mark.parametrize("game", GAMES),
]


def test_a_refusal_changes_nothing_and_undo_restores_the_state_exactly(game, seed):
    encounter, random, played = opened(game, seed), Random(seed), 0
    for _ in range(500):
        before, report, line = encounter.state, encounter.report(), random_line(encounter, random)
        try:
            encounter.do(line)
        except Refusal as refusal:
            assert "\n" not in refusal.why
            assert (encounter.state, encounter.report()) == (before, report), line
            continue
        played, after = played + 1, encounter.state
        encounter.undo()
        assert (encounter.state, encounter.report()) == (before, report), line
        encounter.redo()
        assert encounter.state == after
        if game == "genesys":
            assert all(offer.price(after.roll.left) is not None for offer in offers.affordable(after))
        else:
            soldiers = encounter.report()["combatants"].values()
            assert all(min(s["pp"], s["life"], *s["ammo"].values()) >= 0 for s in soldiers), line
    assert played > 40


def test_the_stored_events_rebuild_every_step(game, seed, store, cli):
    encounter, random = opened(game, seed), Random(seed)
    live = {}
    for _ in range(250):
        with suppress(Refusal):
            encounter.undo() if random.random() < 0.05 and encounter.step > 7 else encounter.do(
                random_line(encounter, random)
            )
            live[encounter.step] = encounter.state, json.loads(json.dumps(encounter.report()))
    store.keep(Save(store.fights, encounter))
    loaded = store.fights.read(store.fights.find(encounter.name))
    state = loaded.game.state()
    for number in range(1, encounter.step + 1):
        for event in loaded.step_at(number).events:
            state = apply(state, event)
        assert state == encounter.state_at(number)
    for number in random.sample(sorted(n for n in live if n <= encounter.step), 8):
        assert json.loads(cli("show", encounter.name, "--at", number, "--json")[1]) == live[number][1]


def test_deciding_a_fight_again_with_its_own_dice_changes_nothing(game, seed):
    encounter = random_fight(game, seed)
    amendment = branches.amend(encounter, 2, encounter.step_at(2).line)
    assert (amendment.broken, amendment.repooled, amendment.state) == ([], [], encounter.state)
    struck = branches.amend(encounter, 12, None)
    before = encounter.state
    struck.differences()
    struck.make()
    encounter.undo()
    assert encounter.state == before


def test_any_fight_has_recaps_and_a_players_view_without_the_hidden(game, seed):
    encounter = random_fight(game, seed)
    seen = projection(encounter)
    assert list(seen.state.combatants) == [name for name, c in encounter.state.combatants.items() if not c.hidden]
    for recap in FORMATS.values():
        assert recap(encounter) and recap(seen)
    assert branches.rematch(encounter).state.round == 0
