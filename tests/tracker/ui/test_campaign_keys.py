"""From the players' files to a fight, and through two sessions."""

import pytest

from rules.genesys.game import GAME
from tests.tracker.importers.generators import character, data_set, written
from tracker.games import game_named


async def test_a_star_wars_party_from_its_files_through_two_sessions(screen, store, tmp_path):
    folder = written(
        tmp_path / "players", data_set() | {f"{name}.xml": character(name) for name in ("Ada", "Bix", "Cor")}
    )

    def ada():
        return store.parties.members(GAME, "Rim")[0]

    async with screen() as app:
        await app.type("pnRim", "<tab>", "<left>", "<enter>", "i", f"{folder}/", "<enter>")
        await app.until("join the party")
        await app.type("<enter>", "@")
        await app.until("Obligation")
        await app.type("99", "<enter>")
        await app.type("<escape>", "nFirst", "<enter>", "p")
        assert app.state.house.world == "starwars" and "Cor" in app.state.combatants
        await app.type(":wounds Ada +9", "<enter>", "1hp", ":end", "<enter>")
        assert app["Ada"].stock["Stimpack"] == 2
        await app.press("@", "X", "9", "enter", "u", "X", "1", "5", "enter", "R", "enter")
        assert "+15 XP" in app.text and (ada().xp, ada().wounds, ada().stock["Stimpack"]) == (45, 0, 2)

    written(folder, {"Ada.xml": character("Ada", grits=2, xp=45, spent=10)})
    async with screen() as app:
        await app.type("pi", str(folder / "Ada.xml"), "<enter>")
        await app.until("strain: 13 → 14")
        assert ada().strain_threshold == 13
        await app.type("<enter>", "@", "99", "<enter>", "<escape>", "nSecond", "<enter>", "p")
        assert (app["Ada"].strain_threshold, app["Ada"].xp, app["Ada"].stock["Stimpack"]) == (14, 35, 2)
        assert app.state.house.world == "starwars"


async def test_a_house_rule_stays_with_the_campaign_until_it_is_undone(screen, store):
    async with screen() as app:
        await app.type("nOne", "<tab>", "<tab>", "Rim", "<enter>", "H", "<right>", "<enter>")
        assert store.parties.of(GAME, "Rim").house_rules() == {"engaged_ranged": "book"}
        await app.press("u")
        assert store.parties.of(GAME, "Rim").house_rules() == {}


async def test_the_fallen_are_searched_with_a_key_for_each_item(screen, duel):
    async with screen(duel.play("edit Baron gear='2 potions'", "wounds Baron +50", "crit Baron =1", "end")) as app:
        await app.press("L", "2", "1")
        assert app["Kit"].stock == {"potions": 2} and app["Kit"].weapons[-1].name == "Sword"


@pytest.mark.parametrize(
    ("copy", "members"),
    [(character("Kal"), ["Kal", "Zed"]), (character("Kal", grits=2), ["Zed"])],
    ids=["same", "other"],
)
async def test_two_files_of_one_character_stop_nobody_else(screen, store, tmp_path, copy, members):
    folder = written(
        tmp_path / "files", {"kal.xml": character("Kal"), "kal (1).xml": copy, "zed.xml": character("Zed")}
    )
    async with screen() as app:
        await app.type("pnRim", "<enter>", "i", f"{folder}/", "<enter>")
        await app.until("the party.")
        assert ("2 files hold Kal" in app.text) == ("Kal" not in members)
    assert [each.name for each in store.parties.members(game_named("genesys"), "Rim")] == members
