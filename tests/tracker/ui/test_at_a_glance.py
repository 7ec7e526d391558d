"""In random fights of twelve with real stat blocks, the screen has everyone and all of the last action."""

import os
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from rules import Refusal
from rules.genesys.model import stats
from rules.genesys.model.picture import on_the_field
from rules.specops.combat import harm
from tests.table import Table
from tracker.data_folder import StoreLookup
from tracker.importers import import_files
from tracker.ui.board.log import as_on_the_cards
from tracker.ui.kit.lines import text_of
from tracker.views.log_blocks import result_of, since_the_last_action, words_of
from tracker.views.short_names import short_names

SHARED = Path(__file__).parents[4] / "shared"
SIZES = [(80, 24), (100, 30), (140, 40)]
SEEDS = range(int(os.environ.get("FIGHTS", 1)))


def line_up(game, store, random, count=12):
    """The starter library's stat blocks, and the published ones where those lie beside the clone."""
    if SHARED.is_dir() and game == "genesys":
        import_files([SHARED / "sourcebooks"], store.library)
    table = Table(game)
    table.encounter.lookup = StoreLookup(store, table.encounter.game)
    entries = [each for each in store.library.entries() if each.ruleset == game and each.kind != "vehicle"]
    if game == "specops":
        table.play("map 19x9", "paint F3:F6 half", "paint M2:M5 half")
    while (at := len(table.state.combatants)) < count:
        entry, is_ours = random.choice(entries), at < count // 3
        side = f"side={table.encounter.game.party}" if is_ours else ""
        tile = f"at={'ABCD'[at // 9] if is_ours else 'RQPO'[at // 9]}{at % 9 + 1}" if game == "specops" else ""
        with suppress(Refusal):
            table.play(f'add "{entry.name}" from="{entry.source}" {side} {tile}')
    return table.play("start")


def moments(app, turns):
    """Play automatic turns, and stop after each of their steps."""
    encounter = app.encounter
    for _ in range(turns):
        first = encounter.step + 1
        with suppress(Refusal):
            encounter.do("auto")
        for step in range(first, encounter.step + 1):
            encounter.seek(step)
            app.app.fight.repaint()
            yield
        encounter.seek(None)
        if not all(encounter.game.standing(encounter.state)):
            return


def words_in(pane):
    return " ".join(" ".join(map(text_of, pane.shown)).split())


def has_in_order(text, parts):
    for part in parts:
        _, found, text = text.partition(" ".join(part.split()))
        if not found:
            return False
    return True


def card_of(game, who):
    if game == "specops":
        words = {"suppressed": "pinned"}
        conditions = [words.get(name, name) for name in harm.conditions(who)] if who.state != "dead" else []
        return [f"{who.life}/{who.most_life}", *conditions]
    conditions = [each.condition for each in who.effects if each.condition] if who.fighting else []
    return [f"{who.wounds}/{stats.wound_threshold(who)}", *dict.fromkeys(conditions)]


def numbers_in(text):
    runs = re.findall(r"(\d+)(?:–(\d+))?", text)
    return {number for first, last in runs for number in range(int(first), int(last or first) + 1)}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("game", ["genesys", "specops"])
async def test_everyone_and_each_change_of_the_last_action_are_in_sight(screen, store, game, size, seed):
    async with screen(line_up(game, store, Random(f"{seed}{size}")), size=size) as app:
        panes, checked = app.app.fight.layout_of_panes, 0
        for _ in moments(app, 24):
            everyone, text, cards = list(app.state.combatants.values()), app.text, words_in(panes.cards)
            # One talent's own name begins with an ellipsis.
            assert not re.search("…(?!And)", text), text
            names = short_names(tuple(app.state.combatants), max(12, panes.cards.room[0] // 4))
            rows = [part for who in everyone for part in (names[who.name], *card_of(game, who))]
            assert has_in_order(cards, rows), text
            if game == "genesys":
                ranges, short = words_in(panes.positions), short_names(tuple(app.state.combatants), 12)
                for who in on_the_field(app.state):
                    assert short[who.name] in ranges or everyone.index(who) + 1 in numbers_in(ranges), text
            action = since_the_last_action(app.encounter)[0]
            if action.roll and action.last_step == app.encounter.step:
                said = [action.roll.what(), result_of(action.roll)]
                said += [words_of(app.encounter, action, fact) for fact in action.facts]
                said = [as_on_the_cards(app.app.fight.controller, each, panes.log.room[0]) for each in said]
                # Only something like a fear check of the whole table is too long, and then a key reads it all.
                is_too_long = len(action.facts) > 8 and "read it all" in text
                assert has_in_order(words_in(panes.log), said) or is_too_long, text
                checked += 1
        assert checked > 1


@pytest.mark.parametrize("game", ["genesys", "specops"])
async def test_of_thirty_those_who_act_or_are_hit_are_in_sight_and_the_fallen_go_first(screen, store, game):
    async with screen(line_up(game, store, Random(2), 30)) as app:
        panes = app.app.fight.layout_of_panes
        for _ in moments(app, 12):
            cards, order = words_in(panes.cards), list(app.state.combatants)
            action = since_the_last_action(app.encounter)[0]
            named = {app.state.active, *(action.roll.targets if action.roll else ())} - {None}
            assert all(re.search(rf"\b{order.index(name) + 1}[▶✓ ]", cards) for name in named), app.text
            assert "…" not in app.text and len(re.findall("/", cards)) >= 11, app.text


async def test_a_ship_shows_its_speed_hull_system_strain_and_shields(screen):
    async with screen("freighter") as app:
        assert has_in_order(
            words_in(app.app.fight.layout_of_panes.cards), ["Marigold", "0/22", "0/15", "speed 3", "shields 1"]
        )


async def test_a_large_terminal_has_each_weapon_whole(screen):
    async with screen("genesys", size=(140, 40)) as app:
        assert "Windlass crossbow damage 8, crit 3, long, Prepare 1, Pierce 1" in app.text


def test_a_long_name_keeps_the_words_that_tell_it_apart():
    names = ("Imperial Army Trooper 1", "Imperial Army Trooper 2", "Imperial Army Officer", "Imperial Navy Officer")
    assert list(short_names((*names, "Captain of the Guard", "Guard"), 12).values()) == [
        *("Guard", "Trooper 1", "Trooper 2", "Army Officer", "Navy Officer", "Captain")
    ]


def test_a_title_after_a_comma_is_dropped_before_the_name():
    assert short_names(("Pim, Queen Of All Rats", "Rat"), 12)["Pim, Queen Of All Rats"] == "Pim"
