"""Two phones in a real browser, and the GM at the real app."""

import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from tests.table import Table
from tests.tracker.ui.driving import Driver, app_for

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
expect.set_options(timeout=30_000)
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

    async def shows(self, text):
        await expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    async def assert_that_it_suits_a_thumb(self):
        assert await self.page.evaluate("document.querySelector('main').scrollWidth") <= 360
        for control in await self.page.locator("button:visible, label:visible").all():
            assert (await control.bounding_box())["height"] >= 44 and (await control.inner_text()).strip()


@pytest.fixture
def evening(store):
    @asynccontextmanager
    async def opened(what, *names):
        store.folder.mkdir(exist_ok=True)
        (store.folder / "config.toml").write_text('[phones]\nhost = "127.0.0.1"\nport = 0\n')
        async with async_playwright() as driver, app_for(store, what).run_test(size=(80, 24)) as pilot:
            browser = await driver.chromium.launch(executable_path=CHROMIUM, args=["--no-sandbox"])
            gm, phones = Driver(pilot), []
            await gm.press("P")
            address = re.search(r"http://\S+", gm.text)[0]
            for name, scheme in zip(names, ("light", "dark"), strict=True):
                page = await browser.new_page(viewport={"width": 360, "height": 640}, color_scheme=scheme)
                phones.append(Phone(page))
                await page.goto(address)
                await phones[-1].tap(name)
                await gm.until(f"{name} waits for you")
            yield gm, *phones
            assert [fault for phone in phones for fault in phone.faults] == []
            await browser.close()

    return opened


async def allow(gm, what):
    await gm.until(what)
    await gm.press(",")


async def test_a_round_of_genesys(evening, fight):
    bow = 'agility=3 wounds=30 weapons="Bow, 7, crit 3, long"'
    fight.play(f"add pc Ann {bow}", f"add pc Bo {bow}", f'add rival "{MARKUP}" {bow}', f'init "{MARKUP}" =-')
    async with evening(fight, "Ann", "Bo") as (gm, ann, bo):
        await gm.press("down", "t", "escape", "i")
        await ann.page.get_by_label("Cool").check()
        for phone, symbols in ((ann, ["Success"] * 2), (bo, ["Success"])):
            await phone.shows("2 ability")
            await phone.tap("My dice", *symbols, "Send the result")
            await phone.shows("The GM has your result")
        await gm.until("=ss · from their phone")
        await gm.press("g")
        assert [step.line for step in gm.encounter.steps[-3:-1]] == ["init Ann cool =ss", "init Bo vigilance =s"]

        await ann.tap("Take the slot")
        await allow(gm, "Ann: take the slot")
        await ann.tap("Attack")
        await ann.shows("Ranged 0, Agility 3: 3 ability")
        await ann.assert_that_it_suits_a_thumb()
        await gm.press("d")
        await ann.tap("My dice")
        await gm.until("1 waiting")
        await gm.press("4")
        assert gm.app.fight.controller.prompt.box.text == "4"
        await gm.press("escape", ",")
        await ann.tap("Success", "Advantage", "Send the result", "Boost next ally")
        await allow(gm, "Ann: boost next ally")
        assert gm[MARKUP].wounds == 6
        await ann.tap("End my turn")
        await allow(gm, "Ann: end my turn")

        await bo.page.reload()
        await bo.tap("Take the slot", "Attack")
        await bo.shows("from Ann: 1 boost")
        await bo.tap("Roll")
        await bo.shows("Bo → ")
        await gm.press("u")
        await bo.shows("The GM has taken that back")
        await bo.tap("End my turn", "End it anyway")
        await gm.until("NPC slot")
        await gm.press("A", "enter")
        await ann.shows("round 2")
        await ann.tap("Order")
        await ann.shows(MARKUP)
        assert await ann.page.locator("img").count() == 0

        await gm.press("G", "v")
        await bo.shows("to succeed")
        await bo.tap("My dice", "Failure", "Send the result")
        await gm.until("from their phone")
        await gm.press("r")
        assert gm.last_line == "group Vigilance 2 Ann and Bo =/f"


async def test_a_round_of_spec_ops(evening):
    raid = Table("specops").play('map "...#,,,/...+,,,/...#,,,"', "house fog=true", "add soldier Fox at=C2")
    raid.play("add heavy Ox at=A1", "add soldier Guard side=enemy at=G2 life=9", "start")
    async with evening(raid, "Fox", "Ox") as (gm, fox, ox):
        await gm.press("t", "down", "t", "escape")
        await ox.tap("Map")
        await expect(ox.page.get_by_role("img", name="Map")).to_have_attribute(
            "aria-label", "Map. Fox at C2, Ox at A1."
        )
        await fox.tap("Take my turn", "Open the door at D2")
        await expect(ox.page.get_by_role("img", name="Guard at G2")).to_be_visible()
        await fox.tap("Move")
        await fox.page.locator("#act [data-tile=E2]").click()
        await fox.assert_that_it_suits_a_thumb()
        await fox.tap("Move", "Attack", "My dice", "Star", "Send the result", "Add a star")
        await fox.shows("Fox spends a PP")
        await fox.tap("End my turn")
        assert (gm["Fox"].at, gm["Guard"].life) == ("E2", 7)

        await ox.page.context.set_offline(True)
        await ox.shows("Trying again")
        await ox.page.context.set_offline(False)
        await expect(ox.page.get_by_text("Trying again")).to_have_count(0)
        await ox.tap("Act", "Take my turn", "End my turn", "End it anyway")
        await gm.until("Enemy: who acts?")
        await gm.press("N")
        await fox.shows("round 2")

        await gm.press("P", "d")
        await fox.shows("Who are you?")


async def test_a_second_tap_lands_on_nothing_and_tapped_dice_are_kept(evening, duel):
    duel.play("add pc Bo", "init Bo =-")
    async with evening(duel, "Kit", "Bo") as (gm, kit, _):
        await gm.press("t", "escape")
        for apart in (100, 400):
            await kit.tap_twice("End my turn", apart)
            await kit.shows("You still have your action")
            await kit.tap("Back")
        assert gm.state.active == "Kit"
        await kit.tap("Attack", "My dice")
        await gm.until("Kit rolling")
        await kit.tap_twice("Send the result", 200)
        await kit.shows("Yes, every die is blank")
        await kit.tap_twice("Success", 100)
        await gm.type(":add rival Thug", "<enter>")
        await kit.shows("2 success")
        await kit.tap("Send the result")
        await gm.until("Kit → Baron")
        assert gm.last_line.endswith("=ss")


async def test_a_parry_from_a_phone_comes_to_the_front_and_outlasts_the_gms_next(evening, fight):
    blade = 'wounds=30 weapons="Sword, Melee, 7, crit 3, engaged"'
    fight.play(f"add pc Ann {blade} talents='Parry 1'", "add pc Bo", f"add rival Orc {blade}", "range Ann Orc engaged")
    fight.play("init Orc =sss", "init Ann =s", "init Bo =-", "start", "turn Orc")
    async with evening(fight, "Ann", "Bo") as (gm, ann, _):
        await ann.tap("Log")
        await gm.type("<escape>", ":attack Ann =s", "<enter>")
        await ann.tap("Parry")
        await gm.until("(3 strain)")
        await gm.press("n")
        assert gm.state.active == "Orc" and "Ann has asked for" in gm.text
        await gm.press(",")
        assert gm["Ann"].strain == 3
