"""Seeded property tests over whole fights. FIGHTS=500 in the environment plays more of them."""

import json
import os
from contextlib import suppress
from itertools import product
from random import Random
from typing import get_args

import pytest
from msgspec.json import encode

from rules import Refusal
from rules.core.dice import Dice
from rules.core.draft import play
from rules.core.events import apply
from rules.core.names import safe_text
from rules.genesys.combat import spend_menu
from rules.genesys.combat.spend import Spend
from rules.genesys.model import moments
from rules.genesys.model.modifier import Moment
from rules.genesys.model.situation import Situation
from rules.genesys.turn import rolls
from tests.random_fights import opened, random_fight, random_line
from tracker.fight import branches
from tracker.games import GAMES
from tracker.store.fights import Save
from tracker.views.players import projection
from tracker.views.recap import FORMATS

pytestmark = [
    pytest.mark.parametrize("seed", range(int(os.environ.get("FIGHTS", 6)))),
    pytest.mark.parametrize("game", GAMES),
]


def assert_that_what_is_offered_can_be_bought(encounter):
    state = encounter.state
    for roll in rolls.open_rolls(state):
        for offer in spend_menu.affordable(state, roll):
            subjects = spend_menu.subjects(state, roll, offer)
            if offer.row.asks in ("", "defense") or (subjects and offer.row.asks != "item"):
                subject = "melee" if offer.row.asks == "defense" else "".join(subjects[:1])
                bought = play(encounter.game, state, Spend(word=offer.word, who=roll.who, subject=subject), Dice(0))
                # A critical that ends a conjuring closes the rolls of whoever then leaves.
                after = rolls.open_roll(bought.state, roll.who)
                assert after is None or len(after.left) == len(roll.left) - len(offer.price(roll.left))
                assert after or len(bought.state.combatants) < len(state.combatants)


def test_a_refusal_changes_nothing_and_undo_restores_the_state_exactly(game, seed):
    encounter, random, played = opened(game, seed), Random(seed), 0
    for _ in range(500):
        # As bytes: the state holds dicts, and one that was changed in place would still equal itself.
        before, line = encode(encounter.state), random_line(encounter, random)
        try:
            encounter.do(line)
        except Refusal as refusal:
            assert "\n" not in refusal.why
            assert encode(encounter.state) == before, line
            continue
        played, after = played + 1, encode(encounter.state)
        encounter.undo()
        assert encode(encounter.state) == before, line
        encounter.redo()
        assert encode(encounter.state) == after
        if game == "genesys":
            assert_that_what_is_offered_can_be_bought(encounter)
        else:
            soldiers = encounter.report()["combatants"].values()
            assert all(min(s["pp"], s["life"], *s["ammo"].values()) >= 0 for s in soldiers), line
    assert played > 40


def test_the_stored_events_rebuild_every_step(game, seed, store, cli):
    encounter, random = opened(game, seed), Random(seed)
    live = {}
    for _ in range(250):
        with suppress(Refusal):
            # `auto` writes several steps, which may take the numbers of some that were undone.
            live = {number: kept for number, kept in live.items() if number <= encounter.step}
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
    assert all(recap(projection(encounter)) for recap in FORMATS.values())
    if game == "specops":
        encounter.do("house fog=false")
    seen = projection(encounter)
    shown = [c.alias or name for name, c in encounter.state.combatants.items() if not c.hidden]
    # Two who share an alias are told apart by a number.
    assert all(name.startswith(known) for name, known in zip(seen.state.combatants, shown, strict=True))
    for recap in FORMATS.values():
        assert recap(encounter) and recap(seen)
    assert branches.rematch(encounter).state.round == 0


def test_the_events_of_a_step_lead_to_the_state_that_was_decided(game, seed):
    encounter, random = opened(game, seed), Random(seed)
    for number in range(300):
        with suppress(Refusal):
            line = safe_text(random_line(encounter, random))
            decided = play(encounter.game, encounter.state, encounter.parse(line), Dice(number)).state
            encounter.dice = Dice(number)
            encounter.do(line)
            assert encounter.state == decided, line
    assert encounter.step > 40


def test_the_quick_looks_miss_nothing_that_the_full_ones_find(game, seed):
    encounter = random_fight(game, seed)
    for number in range(1, encounter.step + 1, 3):
        state = encounter.state_at(number)
        tactics = encounter.game.tactics(state)
        assert tactics.is_anything_open(state) or not any(tactics.answers(state))
        for who, at in product(state.combatants.values() if game == "genesys" else (), get_args(Moment)):
            situation = Situation(state, who, frozenset(["attack", "melee", "ranged"]), target=who)
            found = (
                of(situation, at, against)
                for of in (moments.of_features, moments.of_effects)
                for against in (False, True)
            )
            assert moments.could_ask(state, who, at) or not any(found)
