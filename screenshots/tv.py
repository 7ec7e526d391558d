"""A picture of the TV's page, from a replay."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright

from rules.core.dice import Dice
from tracker.phones.replays import replay_page
from tracker.store import examples
from tracker.views.players import projection


async def picture() -> bytes:
    encounter = examples.load("genesys-demo")
    encounter.dice = Dice(3)
    encounter.do("attack Captain")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "replay.html"
        path.write_text(replay_page(encounter.name, [projection(encounter)]), encoding="utf-8")
        async with async_playwright() as driver:
            browser = await driver.chromium.launch(executable_path=shutil.which("chromium"))
            page = await browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
            await page.goto(path.as_uri())
            await page.keyboard.press("End")
            return await page.screenshot()
