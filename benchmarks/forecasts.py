"""The forecast's speed, beside that of the last release."""

import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from threading import Event, Timer

from benchmarks.earlier import EARLIER, ROOT, command_seconds, earlier_code
from benchmarks.fights import script
from benchmarks.line_ups import WEAPONS_ONLY
from benchmarks.rows import Row
from tracker.data_folder import DataFolder
from tracker.fight.script import run_script
from tracker.forecast import forecast
from tracker.store import Store, examples

# A rate is from so many runs of each length, which the programs make in turns.
TRIES, SHORT, LONG = 6, 100, 900
_WITH_ITS_WHAT_IFS = 1.5


def _rates_of(name: str, *programs: tuple[Path, Path, int]) -> list[float]:
    """For each code, data folder and number of workers: by what the longer forecast and its what-ifs take more."""
    seconds = [0.0] * len(programs)
    for _, plays, (number, (code, saves, workers)) in product(range(TRIES), (SHORT, LONG), enumerate(programs)):
        taken = command_seconds(code, saves, "forecast", name, "--workers", workers, "--plays", plays)
        seconds[number] += taken if plays == LONG else -taken
    return [TRIES * (LONG - SHORT) * _WITH_ITS_WHAT_IFS / each for each in seconds]


def _cancelling(folder: Path, after: float) -> float:
    encounter = run_script(script("genesys", 500, 1003), DataFolder(Store(folder)), seed=1)[0][0]
    asked = Event()
    Timer(after, asked.set).start()
    start = time.perf_counter()
    list(forecast(encounter.game, encounter.state, cancelled=asked.is_set))
    return time.perf_counter() - start - after


def measure(folder: Path) -> Iterator[Row]:
    (folder / "plain.txt").write_text(WEAPONS_ONLY, encoding="utf-8")
    now, then = (ROOT, folder / "now", 1), (earlier_code(folder), folder / "then", 1)
    for code, saves, _ in (now, then):
        command_seconds(code, saves, "run", folder / "plain.txt", "--save")
        command_seconds(code, saves, "run", code / "saves" / "scripts" / "genesys-demo.txt", "--save")
    one, before, two = _rates_of("Plain", now, then, (ROOT, folder / "now", 2))
    rates = f"{one:.0f}, {before:.0f} plays a second"
    yield Row(f"forecast rate with weapons only, against {EARLIER}", one / before, 0.9, rates, True)
    yield Row("forecast rate on two cores, against one", two / one, 1.7, f"{two:.0f}, {one:.0f} plays a second", True)
    one, before = _rates_of(examples.load("genesys-demo").name, now, then)
    rates = f"{one:.0f}, {before:.0f} plays a second"
    yield Row(f"forecast rate of the Genesys example, against {EARLIER}", one / before, 0.9, rates, True)
    slowest = max(_cancelling(folder, after) for after in (0.05, 0.5, 1))
    yield Row("ms to cancel a forecast of 500 combatants, at worst", 1000 * slowest, 300)
