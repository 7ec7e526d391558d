"""The forecast's speed, beside that of commit f8ade7b."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from threading import Event, Timer

from benchmarks.earlier import EARLIER, ROOT, command_seconds, earlier_code
from benchmarks.fights import script
from benchmarks.line_ups import WEAPONS_ONLY
from benchmarks.rows import Row
from tracker.data_folder import DataFolder
from tracker.fight.script import run_script
from tracker.forecast import forecast
from tracker.store import Store, examples
from tracker.store.fights import Save


def _rate(code: Path, saves: Path, name: str, workers: int) -> float:
    """What 1,000 more plays and their what-ifs take, so that starting up is left out."""
    few, many = (
        command_seconds(code, saves, "forecast", name, "--workers", workers, "--plays", n) for n in (200, 1200)
    )
    return 1500 / (many - few)


def _cancelling(folder: Path, after: float) -> float:
    encounter = run_script(script("genesys", 500, 1003), DataFolder(Store(folder)), seed=1)[0][0]
    asked = Event()
    Timer(after, asked.set).start()
    start = time.perf_counter()
    list(forecast(encounter.game, encounter.state, cancelled=asked.is_set))
    return time.perf_counter() - start - after


def measure(folder: Path) -> Iterator[Row]:
    (folder / "plain.txt").write_text(WEAPONS_ONLY, encoding="utf-8")
    codes = {"now": ROOT, "then": earlier_code(folder)}
    for when, code in codes.items():
        command_seconds(code, folder / when, "run", folder / "plain.txt", "--save")
    ways = ("now", 1), ("then", 1), ("now", 2)
    runs = [[_rate(codes[when], folder / when, "Plain", workers) for when, workers in ways] for _ in range(3)]
    now, then, two = (median(column) for column in zip(*runs, strict=True))
    figures = f"{now:.0f}, {then:.0f} plays a second"
    yield Row(f"forecast rate with weapons only, against {EARLIER}", now / then, 2, figures, True)
    yield Row("forecast rate on two cores, against one", two / now, 1.7, f"{two:.0f}, {now:.0f} plays a second", True)

    store, seconds = Store(folder / "examples"), {}
    for game in ("genesys", "specops"):
        encounter = examples.load(f"{game}-demo")
        store.keep(Save(store.fights, encounter))
        seconds[game] = command_seconds(ROOT, store.folder, "forecast", encounter.name)
        tuning = command_seconds(ROOT, store.folder, "forecast", encounter.name, "--target", 60)
        figures = f"{tuning:.1f} s, {seconds[game]:.1f} s"
        yield Row(f"time of tuning, against a plain forecast: {game}", tuning / seconds[game], 4, figures)
    ratio = seconds["specops"] / seconds["genesys"]
    yield Row("time of the Spec Ops example's forecast, against the Genesys one", ratio, 1.5)
    slowest = max(_cancelling(folder, after) for after in (0.05, 0.3, 0.5, 0.7, 1, 3))
    yield Row("ms to cancel a forecast of 500 combatants, at worst", 1000 * slowest, 300)
