"""The real program with 8 phones on loopback, and a ninth that has stalled, beside the same with none."""

import asyncio
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median

import aiohttp

from benchmarks.fights import script
from benchmarks.keys import ENV, SIZE, drain, p95, saved, timed_key
from benchmarks.rows import Row
from benchmarks.terminal import Terminal

PHONES, KEYS = 8, 200
_Samples = list[tuple[float, int]]


async def _joined(client: aiohttp.ClientSession, address: str, number: int) -> aiohttp.ClientWebSocketResponse:
    phone = await client.ws_connect(f"{address}socket", origin=address.rsplit("/", 2)[0])
    await phone.send_json({"type": "join", "name": f"Hero{2 * number}x"})
    while not (await phone.receive_json())["me"]:
        pass
    return phone


async def _all_that_waits(phone: aiohttp.ClientWebSocketResponse) -> None:
    with suppress(TimeoutError):
        while await phone.receive(timeout=0.05):
            pass


async def _play(hosting: Terminal, alone: Terminal, address: str) -> tuple[_Samples, _Samples, _Samples]:
    reached: _Samples = []
    with_phones: _Samples = []
    without: _Samples = []
    async with aiohttp.ClientSession() as client:
        *phones, _stalled = [await _joined(client, address, number) for number in range(PHONES + 1)]
        await asyncio.gather(*map(_all_that_waits, phones))
        drain(hosting, 0.5)
        for key in "uU" * (KEYS // 2):
            start = time.perf_counter()
            hosting.send(key)
            hosting.child.read_nonblocking(1 << 16, 30)
            with_phones.append((time.perf_counter() - start, 0))
            await asyncio.gather(*(phone.receive() for phone in phones))
            reached.append((time.perf_counter() - start, 0))
            drain(hosting, 0.1)
            without.append(timed_key(alone, key))
            drain(alone, 0.1)
    return reached, with_phones, without


def measure(folder: Path) -> Iterator[Row]:
    commands = [saved(folder / name, script("genesys", 2 * PHONES + 2, 300)) for name in ("phones", "none")]
    (folder / "phones" / "config.toml").write_text('[phones]\nhost = "127.0.0.1"\nport = 0\n', encoding="utf-8")
    with ExitStack() as stack:
        hosting, alone = (stack.enter_context(Terminal(command, SIZE, ENV)).until("saved") for command in commands)
        address = re.findall(r"http://\S+", hosting.send("P").until("Listening").text)[0]
        drain(hosting.send("\r"), 0.5)
        reached, with_phones, without = asyncio.run(_play(hosting, alone, address))
    yield Row(f"ms from a key to all of {PHONES} phones", p95(reached), 100)
    ours, plain = (1000 * median(seconds for seconds, _ in samples) for samples in (with_phones, without))
    figures = f"{p95(with_phones):.1f} ms, {p95(without):.1f} ms; medians {ours:.1f}, {plain:.1f}"
    yield Row(f"key to screen with {PHONES} phones, against none", p95(with_phones) / p95(without), 1.2, figures)
