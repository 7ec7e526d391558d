"""Preparing an encounter, seeing what happens in it, and looking back, all at 80 x 24."""

import pytest

from rules.core.facts import Harmed
from rules.core.items import Item
from tests.table import Table
from tracker.games import game_named
from tracker.ui.kit.lines import text_of


def in_the_log(app):
    """What the pane has on the screen, as one line."""
    rows = [text_of(line).strip() for line in app.app.fight.layout_of_panes.log.shown]
    assert all(row.rstrip("… ")[:20] in app.text for row in rows)
    return " ".join(" ".join(rows).split())


async def test_a_hit_stays_in_sight_under_its_spends_and_through_the_next_slot(screen, duel):
    duel.play("attack Baron =ssaaaaaa", *["spend strain"] * 6, "next")
    [harm] = [fact.words() for _, fact in duel.encounter.log() if isinstance(fact, Harmed) and fact.how == "hit"]
    async with screen(duel) as app:
        assert "Kit → Baron" in in_the_log(app) and harm.removesuffix(" (Bow)") in in_the_log(app)
        assert "Critical injuries" not in app.text
        await app.type(":crit Baron =10", "<enter>")
        assert "Critical injuries" in app.text


async def test_the_page_is_written_and_its_reinforcements_come_on_one_key(screen, duel):
    async with screen(duel.play("add rival Wolf")) as app:
        await app.type("bMist rises.", "<tab>", "<tab>", "<tab>", "1 the rope burns", "<enter>", "3.w1", "<enter>")
        assert "& brings in Wolf · the rope burns" in app.text
        await app.type("&b")
        assert not app["Wolf"].hidden and "Mist rises." in app.text


async def test_the_alarm_is_one_key_and_the_shot_is_drawn(screen):
    camp = Table("specops").play("map 8x3", "add soldier Fox side=squad at=A1")
    camp.play(*(f"add soldier {name} side=enemy at={at} unaware=yes" for name, at in (("Al", "G1"), ("Bo", "G3"))))
    async with screen(camp.play("start", "turn Fox", "move B2", "attack Al =0", "next")) as app:
        assert "wake Bo" in app.text and "× shot" in app.text
        await app.press("enter")
        assert app.last_line == "wake Bo"


async def test_the_party_page_equips_from_the_library(screen, store):
    game = game_named("genesys")
    store.library.keep_item("genesys", Item(kind="armor", name="Ring coat", options={"soak": "2"}))
    store.library.keep_item("genesys", Item(kind="implement", name="Oak rod", options={"damage": "3"}))
    store.parties.add(game, "Fens", game.created("Ann", {"kind": "pc"}))
    async with screen() as app:
        await app.type("p", "<down>", "gRing coat", "<enter>", "gOak rod", "<enter>", "?")
        assert "scroll the sheet" in app.text
    [ann] = store.parties.of(game, "Fens").combatants()
    assert (game.sheet(ann)["soak"], ann.armor[0].worn, ann.implement.name, ann.gear) == ("4", True, "Oak rod", ())


async def test_a_replay_lists_its_steps_and_knows_the_cards_words(screen, duel):
    async with screen(duel.play("note calm", "edit Baron state=dead", "note after")) as app:
        await app.type("R/dead", "<enter>")
        assert '"dead": 1 of 1' in app.text
        await app.type("l")
        assert "note after" in app.text
        await app.type("<escape>", "2v")
        assert "Brawn" in app.text


@pytest.mark.parametrize("words", ["reinforcements", "recap", "darkness", "healing potion"])
@pytest.mark.parametrize("game", ["genesys", "specops"])
async def test_the_help_knows_the_words_that_gms_use(screen, game, words):
    async with screen(Table(game)) as app:
        await app.type("?", words)
        assert "How to" in app.text


async def test_a_kind_of_foe_is_found_before_the_new_rows_and_added_with_its_round(screen, store, fight):
    for name in ("Husk", "Shade", "Wight"):
        store.library.add("genesys", game_named("genesys").created(name, {"kind": "rival", "tags": "Undead"}))
    async with screen(fight) as app:
        await app.type("+undead", "<enter>", "<tab>", "<tab>", "<tab>", "3", "<enter>")
        assert (app["Husk"].waiting, app["Husk"].due) == (True, 3)


async def test_a_turn_with_no_roll_is_told_in_the_log(screen, duel):
    async with screen(duel.play("attack Baron =s", "next", "turn Baron", "guard", "next")) as app:
        assert "guarded stance" in in_the_log(app) and "Kit → Baron" in in_the_log(app)
