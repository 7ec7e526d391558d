"""The forecast's speed, beside that of the releases; and how well tuning hits its target."""

import os
import time
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from statistics import fmean
from threading import Event, Timer

from benchmarks.earlier import EARLIER, LATER, ROOT, command_seconds, earlier_code
from benchmarks.fights import script
from benchmarks.line_ups import WEAPONS_ONLY, varied
from benchmarks.rows import Row
from tracker.data_folder import DataFolder, StoreLookup
from tracker.fight.script import run_script
from tracker.forecast import forecast
from tracker.forecast.forecasts import changed, growing
from tracker.forecast.search import NEAR
from tracker.forecast.tuning import tune
from tracker.forecast.workers import Job, Workers
from tracker.games import game_named
from tracker.store import Store, examples

# A rate is from so many runs of each length, which the programs make in turns.
TRIES, SHORT, LONG = 6, 100, 900
_WITH_ITS_WHAT_IFS = 1.5
# How long tuning takes depends on its luck, so its time is the mean of so many seeds.
SEEDS = 5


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


def _saved_by_both(folder: Path, lines: Path, commit: str) -> list[tuple[Path, Path, int]]:
    """Today's code and that of a release, each with the fight in a data folder of its own, and one worker."""
    programs = [(ROOT, folder / commit / "now", 1), (earlier_code(folder, commit), folder / commit / "then", 1)]
    for code, saves, _ in programs:
        command_seconds(code, saves, "run", lines, "--save")
    return programs


def _sure_and_tuned(folder: Path, seed: int) -> tuple[float, float]:
    """The seconds to the Genesys example's figure, and then to tune it."""
    example = examples.load("genesys-demo")
    lookup = StoreLookup(Store(folder), example.game)
    with Workers(example.game) as workers:
        start = time.perf_counter()
        found = next(each for each in growing(workers, example.state, 2000, seed, 0.05) if each.wanted < 2000)
        sure = time.perf_counter()
        list(tune(workers, example.state, lookup, found.party_wins, 0.6, 2000, seed))
        return sure - start, time.perf_counter() - sure


def measure(folder: Path) -> Iterator[Row]:
    (folder / "plain.txt").write_text(WEAPONS_ONLY, encoding="utf-8")
    programs = _saved_by_both(folder, folder / "plain.txt", EARLIER)
    now, then, two = _rates_of("Plain", *programs, (ROOT, folder / EARLIER / "now", 2))
    yield Row(
        f"forecast rate with weapons only, against {EARLIER}",
        now / then,
        2,
        f"{now:.0f}, {then:.0f} plays a second",
        True,
    )
    yield Row("forecast rate on two cores, against one", two / now, 1.7, f"{two:.0f}, {now:.0f} plays a second", True)

    example = examples.load("genesys-demo")
    now, then = _rates_of(example.name, *_saved_by_both(folder, ROOT / "saves" / "scripts" / "genesys-demo.txt", LATER))
    yield Row(
        f"forecast rate of the Genesys example, against {LATER}",
        now / then,
        3,
        f"{now:.0f}, {then:.0f} plays a second",
        True,
    )
    then_whole = partial(command_seconds, folder / LATER, folder / LATER / "then", "forecast", example.name)
    times = [(then_whole(), *_sure_and_tuned(folder, seed)) for seed in range(SEEDS)]
    whole, sure, tuning = map(fmean, zip(*times, strict=True))
    yield Row(
        f"time to a figure good to 5 points, against a whole forecast at {LATER}",
        sure / whole,
        0.1,
        f"{sure:.1f} s, {whole:.1f} s",
    )
    yield Row(
        f"time of tuning, against a whole forecast at {LATER}",
        tuning / whole,
        0.5,
        f"{tuning:.1f} s, {whole:.1f} s; the slowest {max(each for *_, each in times):.1f} s",
    )
    slowest = max(_cancelling(folder, after) for after in (0.05, 0.5, 1))
    yield Row("ms to cancel a forecast of 500 combatants, at worst", 1000 * slowest, 300)


def tuned(folder: Path) -> Iterator[Row]:
    """Each line-up that tuning puts first is played again, with other seeds."""
    lookup, hits = StoreLookup(Store(folder), game_named("genesys")), []
    with Workers(game_named("genesys")) as workers:
        for number in range(int(os.environ.get("LINE_UPS", 20))):
            state = run_script(varied(number), DataFolder(Store(folder)))[0][0].state
            *_, found = growing(workers, state, 2000, 0, 0.05)
            for target in (0.5, 0.75, 0.9):
                *_, tuning = tune(workers, state, lookup, found.party_wins, target, 2000, 0)
                after = changed(workers.game, state, tuning.suggestions[0].change.lines, lookup)
                again = sum(
                    counts["result", "wins"] for _, counts in workers.play([Job("", after, "again", range(1000))])
                )
                hits.append(abs(again / 1000 - target) <= NEAR)
    yield Row(
        "tunings in 10 that are within 5 points when played again",
        10 * fmean(hits),
        9,
        f"{sum(hits)} of {len(hits)}",
        True,
    )
