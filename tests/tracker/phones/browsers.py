"""Phones in a real browser, and the GM at the real app."""

import shutil
from contextlib import asynccontextmanager
from itertools import cycle

import pytest
from playwright.async_api import async_playwright, expect

from rules.specops.field.grid import tile_of
from tests.tracker.ui.driving import Driver, app_for

CHROMIUM = shutil.which("chromium")
needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
expect.set_options(timeout=15_000)
MARKUP = "<img src=x onerror=alert(1)>"


class Phone:
    def __init__(self, page):
        self.page, self.faults = page, []
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda message: "Policy" in message.text and self.faults.append(message.text))

    async def tap(self, *names):
        for name in names:
            await self.page.get_by_role("button", name=name).first.click()

    async def tap_twice(self, name, apart):
        """At one place on the screen, so many milliseconds apart."""
        button = self.page.get_by_role("button", name=name).first
        await button.click(trial=True)
        box = await button.bounding_box()
        for wait in (apart, 700):
            await self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            await self.page.wait_for_timeout(wait)

    async def tile(self, name):
        """Where its middle is on the screen, and how wide it is there."""
        to_the_screen = """(svg, [x, y]) => {
            const { a, e, f } = svg.getScreenCTM();
            return [e + a * (x + 0.5), f + a * (y + 0.5), a];
        }"""
        return await self.page.get_by_role("img", name="Map").evaluate(to_the_screen, list(tile_of(name)))

    async def tap_tile(self, name):
        await expect(self.page.locator(".shield")).to_have_count(0)
        await self.page.touchscreen.tap(*(await self.tile(name))[:2])

    async def shows(self, text):
        await expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    async def assert_that_it_suits_a_thumb(self):
        assert await self.page.evaluate("document.querySelector('main').scrollWidth") <= 360
        for control in await self.page.locator("button:visible, label:visible").all():
            assert (await control.bounding_box())["height"] >= 44 and (await control.inner_text()).strip()


def listen_on_loopback(store):
    store.folder.mkdir(exist_ok=True)
    (store.folder / "config.toml").write_text('[phones]\nhost = "127.0.0.1"\nport = 0\n')


async def new_phone(browser, address, scheme="light"):
    page = await browser.new_page(viewport={"width": 360, "height": 640}, color_scheme=scheme, has_touch=True)
    page.set_default_timeout(15_000)
    phone = Phone(page)
    await page.goto(address)
    return phone


@asynccontextmanager
async def chromium():
    async with async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=CHROMIUM)
        yield browser
        await browser.close()


@asynccontextmanager
async def hosting(store, what):
    """The GM, on the page where players join."""
    listen_on_loopback(store)
    async with app_for(store, what).run_test(size=(80, 24)) as pilot:
        gm = Driver(pilot)
        await gm.press("P")
        yield gm


@asynccontextmanager
async def evening(store, what, *names):
    async with chromium() as browser, hosting(store, what) as gm:
        phones = []
        for name, scheme in zip(names, cycle(("light", "dark"))):
            phones.append(await new_phone(browser, gm.app.phones.address, scheme))
            await phones[-1].tap(name)
            await gm.until(f"{name} waits for you")
        yield gm, *phones
        assert [fault for phone in phones for fault in phone.faults] == []


async def allow(gm, what):
    await gm.until(what)
    await gm.press(",")
