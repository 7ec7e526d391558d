"""A phone in the middle of a spell, and another with the map, drawn by a real browser."""

import shutil
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import Browser, async_playwright

from tracker.store import Store
from tracker.ui.app import Roundkeeper

_SIZE = 360, 640
# For each phone: the example, whether it is dark, the GM's keys, the buttons that it taps, and what it then shows.
_PHONES = (
    ("magic", False, "", ("Wren", "Cast Frost dart"), "to succeed"),
    ("genesys", True, "", ("Tor", "Card"), "Critical injuries"),
    ("raid", False, "D", ("Fox", "Move"), "Tap a marked tile"),
)


async def _picture(
    browser: Browser, example: str, is_dark: bool, keys: str, taps: tuple[str, ...], shown: str
) -> bytes:
    with TemporaryDirectory() as folder:
        Path(folder, "config.toml").write_text('[phones]\nhost = "127.0.0.1"\nport = 0\n', encoding="utf-8")
        app = Roundkeeper(Store(Path(folder)), "demo", [example], seed=1)
        async with app.run_test() as pilot:
            await pilot.press(*keys, "P")
            assert app.phones
            page = await browser.new_page(
                viewport={"width": _SIZE[0], "height": _SIZE[1]}, color_scheme="dark" if is_dark else "light"
            )
            await page.goto(app.phones.address)
            for name in taps:
                await page.get_by_role("button", name=name).first.click()
            await page.get_by_text(shown).first.wait_for(state="attached")
            return await page.screenshot()


async def pictures() -> bytes:
    """Side by side, as one PNG."""
    async with async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=shutil.which("chromium"), args=["--no-sandbox"])
        drawn = [b64encode(await _picture(browser, *phone)).decode() for phone in _PHONES]
        page = await browser.new_page(viewport={"width": len(drawn) * (_SIZE[0] + 20), "height": _SIZE[1] + 20})
        images = "".join(f'<img style="margin: 10px" src="data:image/png;base64,{each}">' for each in drawn)
        await page.set_content(f'<body style="display: flex; margin: 0; background: #50555e">{images}')
        return await page.screenshot()
