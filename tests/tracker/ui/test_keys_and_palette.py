"""A key means one thing, every entry explains itself, and the palette has all that can be done."""

import re
from contextlib import suppress
from random import Random

import pytest
from textual.events import MouseMove

from rules import Refusal
from rules.genesys.model.setting import STANDARD
from tests.random_fights import random_line
from tests.rules.genesys.test_starships import ships
from tests.table import Table
from tracker.games import game_named
from tracker.ui.board import palette
from tracker.ui.board.actions import before_the_start
from tracker.ui.board.fight import action_table
from tracker.ui.board.questions import PickWho
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.menu import Menu

EXAMPLES = ["genesys", "magic", "chase", "freighter", "specops", "raid"]
# These select a card, scroll, or overrule a refusal.
OF_THE_BOARD = {*"0123456789!", "up", "down", "tab", "pageup", "pagedown", "escape"}


def moments(app, count):
    random, encounter = Random(1), app.encounter
    last = encounter.step + count
    while (before := encounter.step) < last:
        with suppress(Refusal):
            encounter.do("auto" if random.random() < 0.15 else random_line(encounter, random))
        for step in range(before + 1, encounter.step + 1):
            encounter.seek(step)
            yield app.app.fight.controller
        encounter.seek(None)
        if encounter.state.outcome:
            return


@pytest.mark.parametrize("example", EXAMPLES)
async def test_a_menu_that_opens_by_itself_takes_no_key_that_works_without_it(screen, example):
    async with screen(example) as app:
        keys, seen = {each.key: each.name for each in app.app.fight.actions.values() if each.key}, 0
        assert len(keys) == len([each for each in app.app.fight.actions.values() if each.key])
        for controller in moments(app, 70):
            menu = before_the_start(controller) or game_ui_of(controller.game).resting(controller)
            choices = [each for each in menu.choices if each.key] if isinstance(menu, Menu) else []
            assert len({each.key for each in choices}) == len(choices), choices
            for each in choices:
                # Between turns, a card's number still means that card: it takes the turn.
                is_a_cards_number = isinstance(menu, PickWho) and controller.card(each.key) == each.label
                assert keys.get(each.key, "") == each.action and (each.key not in OF_THE_BOARD or is_a_cards_number), (
                    each
                )
                seen += 1
        assert seen > 20


def test_no_row_of_a_spend_table_has_a_key_of_the_screen_or_of_another_row():
    actions = {each.key for each in action_table(game_ui_of(game_named("genesys")), {}).values()}
    tables = [
        [row for row in STANDARD.spends.values() if row.scene in scenes] for scenes in (("",), ("talk",), ("spell",))
    ]
    for rows in (*tables, ships().state.setting.vehicles.spends.values()):
        keys = [row.key for row in rows if row.key and row.label != "critical"]
        assert len(set(keys)) == len(keys) and not actions & set(keys)


@pytest.mark.parametrize("example", EXAMPLES)
async def test_the_palette_has_every_option_and_every_action_and_explains_each(screen, example):
    async with screen(example) as app:
        for number, controller in enumerate(moments(app, 30)):
            if number % 6:
                continue
            state, entries = controller.state, palette.entries(controller)
            listed = {each.item.option.id for each in entries if each.item.option}
            for who in filter(None, [state.active, controller.selected]):
                assert {option.id for option in controller.options(who)} <= listed
            assert {each.item.label for each in entries} >= controller.screen.actions.keys() - {"palette"}
            assert [each.item.label for each in entries if not each.item.explanation()] == []
            assert controller.state is state and controller.prompt is None


@pytest.mark.parametrize("example", EXAMPLES)
async def test_each_option_can_be_begun_from_the_palette(screen, example):
    async with screen(example) as app:
        fight, head = app.app.fight, app.encounter.head
        for entry in [each for each in palette.entries(fight.controller) if each.item.option]:
            fight.attempt(entry.item.run)
            fight.repaint()
            assert fight.controller.prompt or app.encounter.head != head or fight.message or app.app.screen is not fight
            while app.app.screen is not fight:
                app.app.pop_screen()
            fight.controller.prompt = None
            app.encounter.go(head)


async def test_evade_stabilize_and_second_wind_are_found_by_name(screen, duel):
    async with screen(ships()) as app:
        await app.type("<ctrl+p>", "evade")
        assert re.search(r"› evasive maneuvers .* m v", app.text)
        await app.type("<enter>")
        assert app.last_line == "evade"
    async with screen(duel.play("edit Kit talents='Second Wind 2'", "strain Kit +5", "rename Kit Kim")) as app:
        await app.type("<ctrl+p>", "second wind", "<enter>")
        assert app["Kim"].strain == 3


@pytest.fixture
def bleeding():
    table = Table("specops", "Bleeding").play("map 9x3", "add soldier Bull at=A1", "add soldier Fox at=B1")
    table.play("add soldier Guard side=enemy at=I3", "start", "damage Bull 3", "next side", "next side")
    return table.play("turn Fox")


async def test_the_footer_offers_the_rescue_first_and_no_attack_once_the_action_is_used(screen, bleeding):
    async with screen(bleeding) as app:
        assert app.text.split("\n")[-1].split("  ")[1].startswith("h stabilize Bull")
        await app.type("<ctrl+p>", "stabilize", "<enter>")
        assert not app["Bull"].effects and "a attack" not in app.text


async def test_ending_the_sides_turns_warns_of_someone_who_would_bleed_to_death(screen, bleeding):
    async with screen(bleeding) as app:
        await app.type("N")
        assert app["Bull"].state != "dead" and "Bull will bleed to death" in app.text
        await app.type("!")
        assert app["Bull"].state == "dead" and "Bull bleeds to death" in app.text and "Bull dies" not in app.text


async def test_a_blocked_option_says_why(screen, duel):
    async with screen(duel.play("attack Baron =f")) as app:
        await app.type("<ctrl+p>", "attack")
        assert "action, blocked" in app.text and "action is used" in app.text


async def test_a_spend_is_picked_with_the_arrows_and_says_what_it_will_do(screen, duel):
    async with screen(duel.play("strain Kit +3", "attack Baron =saaa")) as app:
        assert "Baron rolls d100 on the critical table" in app.text
        await app.type("v")
        assert "Brawn" in app.text
        await app.type("<escape>", "<left>", "<left>", "<left>", "<left>", "<left>")
        assert "Kit recovers 1 strain." in app.text
        await app.type("<enter>", "j")
        assert (
            app["Kit"].strain == 1 and "2 advantage: recover strain" in app.text and "Kit recovers 2 strain" in app.text
        )


async def test_a_spell_effect_is_explained_with_the_casters_numbers(screen, duel):
    async with screen(duel.play("edit Kit skills='Arcana 2, Knowledge 3'")) as app:
        await app.type("Ca", "i")
        assert "Ensnare 3, for 2 advantage: the target is immobilized for 3 rounds" in app.text


async def test_a_move_shows_whom_it_brings_nearer_and_whom_it_leaves(screen, duel):
    async with screen(duel.play("add pc Ann")) as app:
        await app.type("m", "<right>", "<right>")
        said = " ".join(app.text.split())
        assert "leaves Ann at medium range" in said and "comes to short range of Baron" in said
        assert re.search(r"After it +(Ann ── medium ── Kit, Baron|Kit, Baron ── medium ── Ann)", app.text)


async def test_the_whole_enemy_side_spends_no_story_point(screen, duel):
    async with screen(duel.play("wounds Kit +18", "range Kit Baron engaged", "next")) as app:
        await app.type("A")
        assert "story point" in app.text
        await app.type("S")
        assert app.state.story_points == duel.state.story_points and "Baron → Kit" in app.text


@pytest.mark.parametrize(
    ("example", "foreign"),
    [
        ("raid", "advantage|story point|talent|minion|strain|wounds|maneuver|Genesys"),
        ("freighter", "[Ss]tory point|Genesys"),
    ],
)
async def test_a_table_sees_only_the_words_of_its_own_game(screen, example, foreign):
    async with screen(example, size=(140, 40)) as app:
        entries = palette.entries(app.app.fight.controller)
        said = [
            app.text,
            *(f"{each.item.label}: {each.item.explanation()}" for each in entries if each.where != "command"),
        ]
        await app.type("?")
        help_ = app.app.screen.prompt
        said += [
            f"{name}: {text}" for page in help_.pages[: 3 if example == "freighter" else 4] for name, text in page.rows
        ]
        assert [text for text in said if re.search(rf"\b({foreign})", text)] == []


async def test_dragging_over_the_log_copies_it(screen, duel):
    async with screen(duel.play("attack Baron =s")) as app:
        y, row = next((y, row) for y, row in enumerate(app.text.split("\n")) if "Kit → Baron" in row)
        x = row.index("Kit → Baron")
        await app.pilot.mouse_down(offset=(x, y))
        app.app.fight.canvases[0].post_message(MouseMove(None, x + 15, y + 1, 0, 0, 1, False, False, False))
        await app.pilot.mouse_up(offset=(x + 15, y + 1))
        await app.pilot.pause()
        assert app.app.clipboard.startswith("Kit → Baron, Bow") and app.app.clipboard.endswith("hit: 1 success")
