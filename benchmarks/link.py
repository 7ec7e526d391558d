"""What a GM feels over SSH and with a big library: the bytes of a frame, and the first `+`.

LIBRARY may name a data folder into which books have been imported. Without it, the starter library stands in.
"""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from benchmarks.fights import script
from benchmarks.keys import ENV, SIZE, drain, saved, timed_key
from benchmarks.rows import Row
from benchmarks.terminal import ROUNDKEEPER, Terminal

_SMALL, _SAVED_FIGHTS, _TRIES = (80, 24), 200, 7
_PAGES = "?", "+", "H", "l", "R", "\x10"
_ESCAPE = "\x1b"


def _suggested_turns(command: Sequence[object]) -> list[int]:
    """Each is shown and then played."""
    with Terminal(command, SIZE, ENV) as terminal:
        drain(terminal.until("saved"), 0.5)
        return [sum(len(drain(terminal.send(key), 0.3)) for key in "A\r") for _ in range(12)]


def _pages(command: Sequence[object]) -> list[int]:
    """Each is opened and closed, and either is a whole page."""
    with Terminal(command, _SMALL, ENV) as terminal:
        drain(terminal.until("saved"), 0.5)
        return [len(drain(terminal.send(key), 0.5)) for page in _PAGES for key in (page, _ESCAPE)]


def _first_key(command: Sequence[object], mark: str, key: str) -> float:
    with Terminal(command, SIZE, ENV) as terminal:
        drain(terminal.until(mark), 1)
        return 1000 * timed_key(terminal, key)[0]


def measure(folder: Path) -> Iterator[Row]:
    if library := os.environ.get("LIBRARY"):
        shutil.copytree(library, folder, dirs_exist_ok=True)
    for number in range(_SAVED_FIGHTS - 1):
        saved(folder, script("genesys", 6, 40).replace("Long", f"Fight {number}"))
    command = saved(folder, script("genesys", 12, 300))
    yield Row("KB for a whole page at 80 x 24, at most", max(_pages(command)) / 1000, 12)
    with Terminal((*ROUNDKEEPER, "replay", "Long", "--saves", folder), _SMALL, ENV) as terminal:
        first = len(terminal.until("Combatants").received + drain(terminal, 0.5))
    yield Row("KB for a replay's first page at 80 x 24", first / 1000, 12)
    bare = (sys.executable, "-m", "benchmarks.bare")
    times = [(_first_key(command, "saved", "+"), _first_key(bare, "ready", "\x1b[B")) for _ in range(_TRIES)]
    ours, theirs = map(median, zip(*times, strict=True))
    yield Row(
        "the first + with a big library, against the bare app's key",
        ours / theirs,
        25,
        f"{ours:.0f} ms, {theirs:.1f} ms",
    )
    sizes = _suggested_turns(command)
    yield Row("KB for a suggested turn at 120 x 36", median(sizes) / 1000, 7, f"the largest {max(sizes) / 1000:.1f}")
