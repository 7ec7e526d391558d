"""Timing keys in a pseudo-terminal of 120 x 36."""

import os
import time
from pathlib import Path
from statistics import quantiles

import pexpect

from benchmarks.terminal import ROUNDKEEPER, Terminal
from tracker.data_folder import DataFolder
from tracker.fight.script import run_script
from tracker.store import Store
from tracker.store.fights import Save

SIZE = 120, 36


QUIET = 0.06


ENV = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}


def saved(folder: Path, text: str) -> tuple[object, ...]:
    store = Store(folder)
    store.keep(Save(store.fights, run_script(text, DataFolder(store), seed=1)[0][0]))
    return (*ROUNDKEEPER, "open", "Long", "--saves", folder)


def drain(terminal: Terminal, seconds: float = QUIET) -> bytes:
    data = b""
    try:
        while True:
            data += terminal.child.read_nonblocking(1 << 16, seconds)
    except pexpect.TIMEOUT:
        return data


def timed_key(terminal: Terminal, key: str) -> tuple[float, int]:
    """A frame is written whole, so its first byte marks the time. The bytes are all that the key leads to."""
    start = time.perf_counter()
    terminal.send(key)
    first = terminal.child.read_nonblocking(1 << 16, 30)
    return time.perf_counter() - start, len(first + drain(terminal))


def p95(samples: list[tuple[float, int]]) -> float:
    return quantiles((seconds for seconds, _ in samples), n=20)[-1] * 1000
