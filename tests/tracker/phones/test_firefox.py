"""A round of each game in Firefox. Playwright drives only its own build, so this speaks WebDriver BiDi."""

import asyncio
import json
import shutil
from contextlib import asynccontextmanager
from itertools import count

import aiohttp
import pytest

from rules.specops.field.grid import tile_of
from tests.table import Table
from tests.tracker.phones.browsers import allow, hosting

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(FIREFOX is None, reason="Firefox is not installed")
BUTTON = """(() => {
    const shown = [...document.querySelectorAll("button")].filter((each) => each.offsetParent);
    const button = shown.find((each) => each.textContent.startsWith(%s));
    if (!button || document.querySelector(".shield")) return null;
    button.scrollIntoView({ block: "center" });
    const { x, y, width, height } = button.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
})()"""
TILE = """(() => {
    const matrix = document.querySelector("#act .board[viewBox][role]")?.getScreenCTM();
    if (!matrix || document.querySelector(".shield")) return null;
    return [matrix.e + matrix.a * (%d + 0.5), matrix.f + matrix.d * (%d + 0.5)];
})()"""


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids, self.context = socket, count(1), None

    async def call(self, method, **params):
        id_ = next(self.ids)
        await self.socket.send_json({"id": id_, "method": method, "params": params})
        while (answer := await self.socket.receive_json(timeout=60)).get("id") != id_:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    async def until(self, script):
        for _ in range(600):
            target = {"context": self.context}
            found = await self.call(
                "script.evaluate", expression=f"JSON.stringify({script})", target=target, awaitPromise=False
            )
            if value := json.loads(found["result"]["value"]):
                return value
            await asyncio.sleep(0.05)
        raise AssertionError(script)

    async def click(self, script):
        x, y = await self.until(script)
        moves = [{"type": "pointerMove", "x": int(x), "y": int(y)}]
        moves += [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")]
        await self.call(
            "input.performActions", context=self.context, actions=[{"type": "pointer", "id": "thumb", "actions": moves}]
        )

    async def tap(self, *names):
        for name in names:
            await self.click(BUTTON % json.dumps(name))

    async def shows(self, text):
        await self.until(f"document.body.innerText.includes({json.dumps(text)})")


@asynccontextmanager
async def firefox(profile, address):
    profile.mkdir()
    options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    process = await asyncio.create_subprocess_exec(
        FIREFOX, *options, stdout=asyncio.subprocess.DEVNULL, stderr=asyncio.subprocess.PIPE
    )
    try:
        while b"ws://" not in (line := await asyncio.wait_for(process.stderr.readline(), 60)):
            assert line, "Firefox has ended"
        async with (
            aiohttp.ClientSession() as client,
            client.ws_connect(line.decode().split()[-1] + "/session") as socket,
        ):
            phone = Firefox(socket)
            await phone.call("session.new", capabilities={})
            phone.context = (await phone.call("browsingContext.create", type="tab"))["context"]
            await phone.call(
                "browsingContext.setViewport", context=phone.context, viewport={"width": 360, "height": 640}
            )
            await phone.call("browsingContext.navigate", context=phone.context, url=address, wait="complete")
            yield phone
    finally:
        process.kill()
        await process.wait()


async def test_a_round_of_genesys(store, duel, tmp_path):
    async with hosting(store, duel) as gm, firefox(tmp_path / "profile", gm.app.phones.address) as kit:
        await gm.press("escape")
        await kit.tap("Kit", "Attack", "My dice")
        await allow(gm, "Kit: attack")
        await kit.tap("Success", "Send the result", "End my turn")
        await allow(gm, "Kit: end my turn")
        await gm.press("A", "enter")
        await kit.shows("round 2")
        assert gm["Baron"].wounds == 6


async def test_a_round_of_spec_ops(store, tmp_path):
    raid = Table("specops").play(
        "map 7x3", "add soldier Fox at=A1", "add soldier Guard side=enemy at=G2 life=9", "start"
    )
    async with hosting(store, raid) as gm, firefox(tmp_path / "profile", gm.app.phones.address) as fox:
        await fox.tap("Fox")
        await gm.until("Fox waits for you")
        await gm.press("t", "escape")
        await fox.tap("Take my turn", "Move")
        await fox.click(TILE % tile_of("C2"))
        await fox.tap("Move", "Attack", "My dice", "Star", "Send the result", "End my turn")
        await gm.until("passes over Guard: kevlar save")
        await gm.press(",")
        await gm.until("Enemy: who acts?")
        await gm.press("N")
        await fox.shows("round 2")
        assert (gm["Fox"].at, gm["Guard"].life) == ("C2", 8)
