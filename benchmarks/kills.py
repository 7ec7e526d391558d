"""`kill -9` at random moments of a busy fight: `uv run python -m benchmarks.kills [COUNT]`."""

import re
import signal
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.terminal import ROUNDKEEPER, Terminal
from tracker.store import Store

# Each makes a step or more, whatever the state of the fight.
_BUSY = (":force attack Tor by=Captain\r", ":wounds Tor -9\r", "n\r", ":roll 2d6\r", ":note a few words\r")


def kill_at_random(folder: Path, seed: int) -> tuple[int, int]:
    """The last step that the header showed as saved, and the last step in the file. Raises if it does not open."""
    random, shown = Random(seed), 0
    with Terminal([*ROUNDKEEPER, "demo", "--saves", folder, "--seed", seed]) as terminal:
        terminal.until("step 48 saved").send(":note first\r").until("step 49 saved")
        deadline = time.monotonic() + random.uniform(0.02, 0.8)
        next_key, alive = 0.0, True
        while alive:
            if saved := re.search(r"step ([0-9]+) saved", terminal.screen.display[0]):
                shown = max(shown, int(saved[1]))
            if time.monotonic() > deadline and terminal.child.isalive():
                terminal.child.kill(signal.SIGKILL)
            elif next_key < time.monotonic() < deadline:
                # Some keys come in the middle of a write, and some after the header has said "saved".
                terminal.send(random.choice(_BUSY))
                next_key = time.monotonic() + random.uniform(0, 0.25)
            alive = terminal.read(0.002)
    store = Store(folder)
    (fight,) = store.fights.list()
    with store.fights.open(fight) as save:
        return shown, save.encounter.step


def main(count: int) -> int:
    lost = 0
    for seed in range(count):
        with TemporaryDirectory() as folder:
            shown, kept = kill_at_random(Path(folder), seed)
        lost += kept < shown
        print(f"kill {seed + 1}: shown as saved {shown}, in the file {kept}")
    print(f"{count} kills: every file opened, and {lost} lacked a step that had been shown as saved.")
    return bool(lost)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 200))
