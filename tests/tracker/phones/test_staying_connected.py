"""The address and the seats outlast the app, and a page says when it is cut off."""

import asyncio
import os
import stat

from playwright.async_api import expect

from tests.tracker.phones.browsers import chromium, evening, hosting, needs_chromium, new_phone
from tests.tracker.ui.driving import Driver, app_for
from tracker.games import game_named
from tracker.phones.server import Server
from tracker.store import campaigns
from tracker.store.addresses import Address, key_of_campaign


@needs_chromium
async def test_nobody_scans_twice_and_the_address_bar_is_no_seat(store, duel):
    async with chromium() as browser:
        async with hosting(store, duel) as gm:
            address = gm.app.phones.address
            kit = await new_phone(browser, address)
            await kit.tap("Kit")
            await kit.shows("Your turn")
            await gm.press("t")
            friend = await new_phone(browser, kit.page.url)
            await friend.shows("Other phones have Kit. If one of those is you")
        await kit.shows("Not connected")
        assert os.name == "nt" or stat.S_IMODE((store.folder / "phones.json").stat().st_mode) == 0o600

        async with app_for(store, duel).run_test(size=(80, 24)) as pilot:
            gm = Driver(pilot)
            await gm.until("Phones were on last time. P brings them back")
            await gm.press("P")
            await kit.shows("Your turn")
            assert (gm.app.phones.address, kit.page.url) == (address, address) and "Kit goes straight" in gm.text

            await gm.press("r")
            await kit.page.reload()
            await kit.shows("Your turn")
            await friend.shows("the GM has made a new one")
            await expect(friend.page.get_by_text("Trying again")).to_have_count(0)
            await friend.page.goto(address.replace(address.split("/")[3], "wrong"))
            assert await friend.page.locator("meta[name=viewport]").count() == 1
            await gm.press("x")
        assert not store.addresses.get(key_of_campaign("genesys", "")).is_on


@needs_chromium
async def test_a_page_that_hears_nothing_does_not_go_on_saying_your_turn(store, duel, monkeypatch):
    async with evening(store, duel, "Kit") as (_, kit):
        await kit.page.clock.install()
        await kit.page.reload()
        await kit.shows("Your turn")
        monkeypatch.setattr(Server, "_next_screen", lambda *_: asyncio.Event().wait())
        await kit.page.evaluate("dispatchEvent(new Event('online'))")
        await kit.page.clock.fast_forward(10_000)
        await kit.shows("Not connected")


def test_each_campaign_has_its_own_address_which_follows_a_rename(store):
    store.addresses.keep(key_of_campaign("genesys", "Old"), Address("abc"))
    store.parties.keep_house(game_named("genesys"), "old", {})
    campaigns.rename(store, store.parties.all()[0], "New")
    assert [store.addresses.get(key_of_campaign("genesys", name)).token == "abc" for name in ("New", "Old")] == [
        True,
        False,
    ]


def test_a_damaged_file_is_named_and_costs_only_a_scan(store):
    store.folder.mkdir(exist_ok=True)
    (store.folder / "phones.json").write_text("{")
    assert store.addresses.get("genesys:").seats == [] and "scan the code again" in store.take_notices()[0]
