"""The TV's page, and the replay that is played on it."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.planted import PLANTED, planted_fight
from tests.table import Table
from tests.tracker.phones.browsers import MARKUP, Phone, chromium, hosting, needs_chromium
from tracker import Encounter
from tracker.phones.replays import replay_page
from tracker.phones.tv import frame_of
from tracker.store import examples
from tracker.store.fights import Save
from tracker.views.players import projection

OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll("main > :not(svg)")]
    .filter((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1)
    .map((part) => part.className || part.tagName)"""


def stored_in(page):
    return json.loads(re.search(r'id="fight">(.*?)</script>', page)[1])


async def opened(browser, path, encounter, size=(1280, 720)):
    path.write_text(replay_page(encounter.name, [projection(encounter)]), encoding="utf-8")
    page = await browser.new_page(viewport={"width": size[0], "height": size[1]})
    screen, asked = Phone(page), []
    page.on("request", lambda request: asked.append(request.url))
    await page.goto(path.as_uri())
    return screen, asked


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["genesys", "specops"])
def test_no_byte_of_a_replay_holds_a_planted_word_unless_it_is_the_gms(game, seed, cli, store):
    encounter = planted_fight(game, seed)
    store.keep(Save(store.fights, encounter))
    theirs, own = (cli("export", encounter.name, "--format", "replay", *more)[1] for more in ((), ("--gm",)))
    assert PLANTED not in theirs.lower() and PLANTED in own.lower()
    assert len(theirs.encode()) < 10**6 and len(stored_in(theirs)["steps"]) > 3


def test_a_replay_of_a_session_has_each_of_its_fights(cli):
    fights = [f"new genesys {name} campaign=Rim\n{{}}add pc Ann\nstart\nend\n" for name in ("First", "Second")]
    cli("run", "-", "--save", stdin=fights[0].format("session begin\n") + fights[1].format(""))
    steps = json.dumps(stored_in(cli("export", "First", "--format", "replay", "--session")[1])["steps"])
    assert steps.index("First") < steps.index("Second")


def test_a_frame_has_each_dies_face_and_what_is_left_to_buy(duel):
    rolled = frame_of(projection(duel.play("attack Baron").encounter))["roll"]
    assert "".join(die for die, _ in rolled["dice"]) == duel.state.roll.pool.rstrip("p") == "ggg"
    assert len(frame_of(duel.encounter)["roll"]["dice"]) == 5
    assert sum(face.count("triumph") for _, face in rolled["dice"]) == duel.state.roll.triumph
    frame = frame_of(projection(duel.play("force attack Baron =ssaaah").encounter))
    assert frame["roll"]["net"] == [["success", 2], ["advantage", 2]] and frame["buys"]
    assert [bool(who["bars"]) for who in frame["people"]] == [True, False]
    theirs = frame_of(projection(duel.turn("Baron").play("force attack Kit =fd").encounter))["roll"]
    assert (theirs["dice"], theirs["net"]) == ([], [["failure", 2], ["despair", 1]])


def test_what_a_hidden_foe_does_stands_under_no_earlier_roll_and_repeats_are_counted(duel):
    def after(*lines):
        return [frame_of(projection(duel.play(line).encounter)) for line in lines][-1]

    frame = after("add rival Spy hide=yes", "strain Kit +5", "attack Baron =saa", "spend strain", "spend strain")
    assert frame["roll"] and any(text.endswith("recovers 1 strain ×2") for text, _ in frame["said"])
    frame = after("next", "force turn Spy", "force attack Kit =9s")
    assert frame["roll"] is None and all("recovers" not in text for text, _ in frame["said"]) and frame["said"]


@pytest.mark.parametrize("takers", [("Spy", "Orc", "Imp"), ("Orc", "Spy", "Imp"), ("Orc", "Imp", "Spy")])
def test_players_see_as_many_slots_as_foes_whoever_takes_the_hidden_ones(fight, takers):
    fight.play("add pc Ann", "add rival Orc", "add rival Imp", "add rival Spy hide=yes")
    fight.play("init Orc =4s", "init Spy =3s", "init Imp =2s", "init Ann =s", "start")
    for name in (*takers, "Ann", *takers[::-1]):
        frame = frame_of(projection(fight.play(f"turn {name}").encounter))
        marks = [row["mark"] for row in frame["order"]]
        assert len(marks) == 3 and marks == sorted(marks, key=["done", "now", ""].index)
        assert frame["banner"].endswith("'s slot") if name == "Spy" else frame["banner"] == f"{name}'s turn"
        fight.play("next")


def test_a_frame_has_the_last_move_and_the_last_shot():
    raid = Table("specops")
    raid.play("map 9x3", "add soldier Ox at=A2", "add soldier Gob side=enemy at=H2 life=9", "start", "force turn Ox")
    *_, last = (frame_of(projection(raid.play(line).encounter)) for line in ("note x", "move C2", "attack Gob =1"))
    assert (last["move"], last["shot"]) == (["A2", "C2"], ["C2", "H2"])


@needs_chromium
async def test_a_replay_plays_from_the_disk_with_keys_and_keeps_names_as_text(duel, tmp_path):
    duel.play(
        f"rename Baron '</script>{MARKUP}'", "attack '</script>' =ssaa".replace("'</script>'", f"'</script>{MARKUP}'")
    )
    duel.play("crit Kit =50", "next", "next")
    async with chromium() as browser:
        screen, asked = await opened(browser, tmp_path / "replay.html", duel.encounter)
        await screen.page.keyboard.press("End")
        await screen.shows("✚ Head Ringer")
        await screen.shows(MARKUP)
        await screen.page.keyboard.press("Home")
        await expect(screen.page.get_by_text("✚ Head Ringer")).to_have_count(0)
        await screen.tap("Play")
        await screen.shows("2 successes, 2 advantage")
        await screen.page.get_by_label("Go to a moment").select_option(index=2)
        await screen.shows("✚ Head Ringer")
    assert screen.faults == [] and len(asked) == 1


@needs_chromium
async def test_nothing_is_off_the_screen_with_thirty_combatants_or_a_large_map(tmp_path):
    crowd = examples.load("genesys-demo")
    for number in range(30 - len(crowd.state.combatants)):
        crowd.do(f"add {'pc' if number % 3 == 0 else 'rival'} 'Someone of a long name {number}'")
    field = Table("specops").play("map 100x100", "add soldier Ox at=CV100", "add soldier Gob side=enemy at=A1", "start")
    async with chromium() as browser:
        for encounter, size in ((crowd, (1280, 720)), (field.encounter, (1280, 720))):
            screen, _ = await opened(browser, tmp_path / "replay.html", encounter, size)
            await screen.page.keyboard.press("End")
            assert await screen.page.evaluate(OVERFLOWING) == []
        await screen.page.wait_for_timeout(700)
        token = await screen.page.locator(".token.party").bounding_box()
        assert token["width"] > 24 and 0 < token["x"] < 1280 and 0 < token["y"] < 720


@needs_chromium
async def test_a_tv_follows_the_fight_at_the_phones_address(store, duel):
    async with chromium() as browser, hosting(store, duel) as gm:
        tv = Phone(await browser.new_page())
        await tv.page.goto(gm.app.phones.address + "tv.html")
        await tv.shows("Kit's turn")
        await gm.type("<escape>", ":attack Baron =sst", "<enter>")
        await expect(tv.page.get_by_role("img", name="triumph")).to_be_visible()
    assert tv.faults == []


async def test_a_campaigns_address_shows_no_fight_of_another(store):
    rim, fen = Table("genesys"), Table("genesys")
    for table, campaign in ((rim, "Rim"), (fen, "Fen")):
        table.encounter = Encounter.new("genesys", f"In {campaign}", campaign=campaign)
        table.play("add pc Ann", "start")
    async with hosting(store, rim) as gm:
        store.keep(Save(store.fights, fen.encounter))
        await gm.press("escape")
        phones, first = gm.app.phones, gm.app.phones.address
        gm.app.open_fight(store.fights.find("In Fen"))
        await gm.until("In Fen")
        assert phones.encounter() is None
        await gm.press("P")
        assert phones.encounter().name == "In Fen" and phones.address != first
