"""A round of each game in Firefox and in WebKit. Playwright drives only its own builds, so this speaks WebDriver."""

import asyncio
import json
import os
import shutil
import signal
import socket
from contextlib import asynccontextmanager, suppress
from itertools import count

import aiohttp
import pytest

from rules.specops.field.grid import tile_of
from tests.table import Table
from tests.tracker.phones.browsers import allow, hosting

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT = shutil.which("Xvfb") and shutil.which("WebKitWebDriver")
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


class Browser:
    async def until(self, script):
        for _ in range(600):
            if value := json.loads(await self.evaluate(f"JSON.stringify({script})")):
                return value
            await asyncio.sleep(0.05)
        raise AssertionError(script)

    async def click(self, script):
        x, y = await self.until(script)
        moves = [{"type": "pointerMove", "x": int(x), "y": int(y)}]
        moves += [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")]
        await self.perform([{"type": "pointer", "id": "thumb", "actions": moves}])

    async def tap(self, *names):
        for name in names:
            await self.click(BUTTON % json.dumps(name))

    async def shows(self, text):
        await self.until(f"document.body.innerText.includes({json.dumps(text)})")


class Firefox(Browser):
    def __init__(self, socket):
        self.socket, self.ids, self.context = socket, count(1), None

    async def call(self, method, **params):
        id_ = next(self.ids)
        await self.socket.send_json({"id": id_, "method": method, "params": params})
        while (answer := await self.socket.receive_json(timeout=60)).get("id") != id_:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    async def evaluate(self, script):
        found = await self.call(
            "script.evaluate", expression=script, target={"context": self.context}, awaitPromise=False
        )
        return found["result"]["value"]

    async def perform(self, actions):
        await self.call("input.performActions", context=self.context, actions=actions)


class WebKit(Browser):
    def __init__(self, client, address):
        self.client, self.address = client, address

    async def call(self, path, **body):
        async with self.client.post(self.address + path, json=body) as response:
            answer = await response.json()
        assert response.ok, answer
        return answer["value"]

    async def evaluate(self, script):
        return await self.call("/execute/sync", script=f"return {script}", args=[])

    async def perform(self, actions):
        await self.call("/actions", actions=actions)


@asynccontextmanager
async def running(*command, **options):
    """It has a process group of its own, so that what it starts ends with it."""
    process = await asyncio.create_subprocess_exec(*command, start_new_session=True, **options)
    try:
        yield process
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        await process.wait()


@asynccontextmanager
async def webkit(profile, address):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    quiet = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.DEVNULL}
    async with running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", **quiet) as screen:
        display = ":" + (await screen.stdout.readline()).decode().strip()
        settings = os.environ | {"DISPLAY": display, "HOME": str(profile), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        async with running(WEBKIT, f"--port={port}", env=settings, **quiet), aiohttp.ClientSession() as client:
            phone = WebKit(client, f"http://127.0.0.1:{port}/session")
            for _ in range(200):
                with suppress(aiohttp.ClientConnectionError):
                    phone.address += "/" + (await phone.call("", capabilities={}))["sessionId"]
                    break
                await asyncio.sleep(0.05)
            await phone.call("/window/rect", width=450, height=700)
            await phone.call("/url", url=address)
            yield phone


@asynccontextmanager
async def firefox(profile, address):
    profile.mkdir()
    options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    async with running(FIREFOX, *options, stdout=asyncio.subprocess.DEVNULL, stderr=asyncio.subprocess.PIPE) as process:
        while b"ws://" not in (line := await asyncio.wait_for(process.stderr.readline(), 60)):
            assert line, "Firefox has ended"
        async with (
            aiohttp.ClientSession() as client,
            client.ws_connect(line.decode().split()[-1] + "/session") as connection,
        ):
            phone = Firefox(connection)
            await phone.call("session.new", capabilities={})
            phone.context = (await phone.call("browsingContext.create", type="tab"))["context"]
            await phone.call(
                "browsingContext.setViewport", context=phone.context, viewport={"width": 360, "height": 640}
            )
            await phone.call("browsingContext.navigate", context=phone.context, url=address, wait="complete")
            yield phone


each_browser = pytest.mark.parametrize(
    "browser",
    [
        pytest.param(firefox, marks=pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")),
        pytest.param(webkit, marks=pytest.mark.skipif(not WEBKIT, reason="WebKit's driver or Xvfb is not installed")),
    ],
)


@each_browser
async def test_a_round_of_genesys(store, duel, tmp_path, browser):
    async with hosting(store, duel) as gm, browser(tmp_path / "profile", gm.app.phones.address) as kit:
        await gm.press("escape")
        await kit.tap("Kit", "Attack", "My dice")
        await allow(gm, "Kit: attack")
        await kit.tap("Success", "Send the result", "End my turn")
        await allow(gm, "Kit: end my turn")
        await gm.press("A", "enter")
        await kit.shows("round 2")
        assert gm["Baron"].wounds == 6


@each_browser
async def test_a_round_of_spec_ops(store, tmp_path, browser):
    raid = Table("specops").play(
        "map 7x3", "add soldier Fox at=A1", "add soldier Guard side=enemy at=G2 life=9", "start"
    )
    async with hosting(store, raid) as gm, browser(tmp_path / "profile", gm.app.phones.address) as fox:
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
