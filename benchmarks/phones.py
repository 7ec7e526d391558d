"""The real program with 8 phones on loopback, and a ninth that has stalled, beside the same with none."""

import asyncio
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from uuid import uuid4

import aiohttp

from benchmarks.fights import script
from benchmarks.keys import ENV, SIZE, drain, p95, saved, timed_key
from benchmarks.rows import Row
from benchmarks.terminal import Terminal

PHONES, KEYS = 8, 200
_Samples = list[tuple[float, int]]


class _Phone:
    def __init__(self, client: aiohttp.ClientSession, address: str) -> None:
        self.client, self.address, self.shown = client, address, ""
        self.headers = {"Origin": address.rsplit("/", 2)[0], "X-Phone": uuid4().hex}

    async def join(self, name: str) -> None:
        await self.client.post(f"{self.address}send", json={"type": "join", "name": name}, headers=self.headers)

    async def next_screen(self) -> None:
        async with self.client.get(f"{self.address}screen?after={self.shown}", headers=self.headers) as answer:
            answer.raise_for_status()
            self.shown = answer.headers["X-Screen"]
            await answer.read()


async def _play(hosting: Terminal, alone: Terminal, address: str) -> tuple[_Samples, _Samples, _Samples]:
    reached: _Samples = []
    with_phones: _Samples = []
    without: _Samples = []
    async with aiohttp.ClientSession() as client:
        *phones, stalled = [_Phone(client, address) for _ in range(PHONES + 1)]
        for number, phone in enumerate([*phones, stalled]):
            await phone.join(f"Hero{2 * number}x")
        await asyncio.gather(*(phone.next_screen() for phone in phones))
        drain(hosting, 0.5)
        for key in "uU" * (KEYS // 2):
            screens = asyncio.gather(*(phone.next_screen() for phone in phones))
            await asyncio.sleep(0.05)
            start = time.perf_counter()
            hosting.send(key)
            hosting.child.read_nonblocking(1 << 16, 30)
            with_phones.append((time.perf_counter() - start, 0))
            await screens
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
