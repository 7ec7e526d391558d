"""The Force, a chase and a session's rolls from the screen."""

import pytest

from rules import Refusal
from tests.rules.genesys.test_force_powers import adept
from tests.rules.genesys.test_starships import ships
from tests.table import Table
from tracker.games import game_named
from tracker.store import examples
from tracker.ui.pages.new_fight import game_called


async def test_a_power_takes_three_keys_and_one_for_each_upgrade(screen):
    async with screen(adept("Unleash", "strength, burn"), size=(80, 24)) as app:
        await app.type("Cu", "c")
        assert "3 points" in app.text and "with the other side" in app.text and "✓strength (1)" in app.text
        await app.type("sslnn", "<enter>")
        assert app["Orc"].wounds == 0 and "make Unleash work" in app.text
        await app.type("<enter>")
        assert (app["Orc"].wounds, app["Ann"].strain, app["Ann"].conflict) == (3, 2, 3)


async def test_a_committed_die_is_on_the_card_and_can_be_taken_back(screen):
    async with screen(adept("Enhance", "brawn"), size=(80, 24)) as app:
        await app.type("Ce", "<enter>")
        assert app["Ann"].committed == 1 and "Enhance (brawn)" in app.text
        await app.type("C-")
        assert (app["Ann"].committed, app["Ann"].effects) == (0, ())


async def test_a_round_of_a_chase_takes_two_keys(screen):
    table = Table("genesys")
    table.encounter = examples.load("freighter-demo")
    async with screen(table.play(*["next"] * 6), size=(80, 24)) as app:
        assert "the chase's round" in app.text and "── medium ──" in app.text
        await app.type("Zr")
        assert [roll.who for roll in app.state.group] == [
            "Oren",
            "Lancer",
            "Harrier",
            "Ace",
        ] and "chase's round" not in app.text


async def test_a_hack_and_what_it_buys(screen):
    async with screen(ships(), size=(80, 24)) as app:
        await app.type("Vh", "saa", "<enter>", "Q")
        assert app["Wasp"].strain == 1


async def test_a_ship_is_asked_for_its_speed_as_the_fight_begins(screen):
    table = Table("genesys").play(
        "house vehicles=starwars", "add pc Ann", "add vehicle Ark speed=4", "board Ann Ark pilot"
    )
    async with screen(table) as app:
        await app.type("i", "3", "<enter>")
        assert app["Ark"].craft.speed == 3 and "Initiative" in app.text


async def test_a_star_wars_fight_goes_by_that_name_in_its_header_and_in_the_lists(screen, fight, cli):
    async with screen(fight.play("house setting=starwars", "add pc Kit"), size=(120, 36)) as app:
        assert "Test · Star Wars" in app.text
    assert "Star Wars" in cli("list")[1] and "Test · Star Wars" in cli("show", "Test")[1]


async def test_a_new_fights_game_follows_the_campaign_that_is_chosen(screen, store):
    store.parties.keep_house(game_named("genesys"), "Rim", {"setting": "starwars"})
    store.parties.keep_house(game_named("specops"), "Zulu", {"fog": "true"})
    async with screen() as app:
        await app.type("nRaid", "<tab>", "<tab>", "zulu")
        assert "Spec Ops" in app.text.split("Game")[1][:20]
        await app.type(*["<backspace>"] * 4, "Rim", "<enter>")
        assert (app.encounter.game.key, app.state.house.world) == ("genesys", "starwars")


async def test_a_campaign_that_has_only_fights_is_known_by_them_and_keeps_its_setting(screen, store, cli):
    for first in (
        "genesys A campaign=Vale",
        "specops B campaign=Zulu",
        "genesys C campaign=Rim\nhouse setting=starwars",
    ):
        assert cli("run", "-", "--save", stdin=f"new {first}")[0] == 0
    async with screen() as app:
        await app.type("nRaid", "<tab>", "<tab>")
        for game in ("Star Wars", "Spec Ops", "Genesys"):
            assert game in app.text.split("Game")[1][:20]
            await app.type("<right>")
        await app.type("<left>", "<shift+tab>", "starwars", "<enter>")
        assert (app.state.campaign, app.state.house.world) == ("Vale", "starwars")
    assert not store.parties.of(game_named("genesys"), "Vale").house


async def test_a_game_that_the_campaigns_house_rules_would_overrule_is_refused(screen, store):
    store.parties.keep_house(game_named("genesys"), "Rim", {"setting": "starwars"})
    async with screen() as app:
        await app.type("nRaid", "<tab>", "Genesys", "<enter>")
        assert "The house rules of Rim say Star Wars" in app.text


async def test_a_campaign_keeps_its_spelling_and_a_new_name_is_said_to_be_new(screen, store):
    store.parties.keep_house(game_named("genesys"), "Rebels", {"setting": "starwars"})
    async with screen() as app:
        await app.type("nRaid", "<tab>", "<tab>", "reb")
        assert "reb would be a new campaign" in app.text
        await app.type("els", "<enter>")
        assert app.state.campaign == "Rebels"


def test_a_game_is_named_by_any_beginning_with_or_without_its_space():
    assert [game_called(typed)[1] for typed in ("starw", "Star W", "starwars")] == [{"setting": "starwars"}] * 3
    with pytest.raises(Refusal, match="Genesys, Spec Ops or Star Wars"):
        game_called("qqq")
