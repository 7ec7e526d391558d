"""How well tuning hits its target, and with how few changes.

Genesys enemies are drawn from the books that are imported into the data folder which LIBRARY names, or else from the
starter library. Spec Ops enemies are those of the starter library, on the example's map.
"""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.earlier import ROOT
from benchmarks.rows import Row
from rules.core.words import quote
from tracker.data_folder import DataFolder, StoreLookup
from tracker.fight.script import run_script
from tracker.forecast.forecasts import PLAYS, SURE_WITHIN, changed, growing
from tracker.forecast.search import MOST_LINES, NEAR
from tracker.forecast.tuning import Goal, Tuner
from tracker.forecast.workers import Job, Workers
from tracker.store import Store

_TARGETS, _PLAYS_AGAIN = (0.5, 0.75, 0.9), 1000
_HEROES = (
    'brawn=4 wounds=15 soak=5 skills="Melee 2, Cool 1" weapons="Axe, +3, crit 3"',
    'agility=4 wounds=12 soak=3 skills="Ranged 2, Cool 1" weapons="Bow, 7, crit 3, long"',
    'brawn=3 wounds=13 soak=4 skills="Melee 2, Cool 2" weapons="Sword, +3, crit 2"',
    'agility=3 wounds=12 soak=4 skills="Ranged 2, Cool 1" weapons="Crossbow, 8, crit 2, medium"',
)
_POSTS = ("I6", "O3", "N9", "R8", "P5", "M4")


class Result(NamedTuple):
    lines: int
    is_near: bool
    seconds: float


def _genesys(store: Store, random: Random) -> str:
    """Three or four heroes, against one or two groups and one or two others, all from one book."""
    entries = [entry for entry in store.library.entries() if entry.ruleset == "genesys"]
    entries = [entry for entry in entries if entry.kind in ("minion", "rival", "nemesis")]
    book = random.choice(sorted({entry.source for entry in entries if entry.kind == "minion"}))
    lines = [f"add pc Hero{number} {sheet}" for number, sheet in enumerate(_HEROES[: random.randint(3, 4)])]
    for are_groups in (True, False):
        found = [entry for entry in entries if entry.source == book and (entry.kind == "minion") == are_groups]
        for entry in random.sample(found, min(len(found), random.randint(1, 2))):
            count = f" count={random.randint(2, 4)}" if are_groups else ""
            lines.append(f"add {quote(entry.name)} from={quote(book)}{count}")
    return "\n".join(["new genesys Tuned", *lines])


def _specops(store: Store, random: Random) -> str:
    example = (ROOT / "saves" / "scripts" / "specops-demo.txt").read_text(encoding="utf-8").splitlines()
    kinds = ("Sentry", "Sentry", "Gunner", "Marksman", "Sergeant")
    enemies = [f"add {random.choice(kinds)} at={post}" for post in _POSTS[: random.randint(3, len(_POSTS))]]
    return "\n".join([*example[:5], *enemies])


def _tuned(store: Store, script: str, target: float) -> Result:
    """The line-up that tuning puts first is played again, with other seeds."""
    encounter = run_script(script, DataFolder(store, ROOT / "saves" / "scripts"))[0][0]
    game, state, lookup = encounter.game, encounter.state, StoreLookup(store, encounter.game)
    with Workers(game) as workers:
        *_, found = growing(workers, state, PLAYS, 0, SURE_WITHIN)
        start = time.perf_counter()
        *_, tuning = Tuner(workers, store.library, lookup, PLAYS, 0).tune(state, found, Goal(target))
        seconds, (change, _) = time.perf_counter() - start, tuning.suggestions[0]
        again = Job("", changed(game, state, change.lines, lookup), "again", range(_PLAYS_AGAIN))
        wins = sum(counts["result", "wins"] for _, counts in workers.play([again])) / _PLAYS_AGAIN
    print(f"  from {found.party_wins:.0%} toward {target:.0%}: {wins:.0%} in {seconds:.0f} s, by {change.label}")
    return Result(len(change.lines), abs(wins - target) <= NEAR, seconds)


def measure(folder: Path) -> Iterator[Row]:
    store, first = Store(Path(os.environ.get("LIBRARY", folder))), int(os.environ.get("SEED", 0))
    results = [
        _tuned(store, line_up(store, Random(number)), _TARGETS[number % len(_TARGETS)])
        for number in range(first, first + int(os.environ.get("LINE_UPS", 10)))
        for line_up in (_genesys, _specops)
    ]
    for what, found in (
        ("that are within 5 points when played again", [each.is_near for each in results]),
        (f"of at most {MOST_LINES} lines", [each.lines <= MOST_LINES for each in results]),
    ):
        yield Row(f"tunings in 10 {what}", 10 * fmean(found), 9, f"{sum(found)} of {len(found)}", True)
    seconds = median(each.seconds for each in results)
    yield Row(
        "lines of a tuning, in the mean", fmean(each.lines for each in results), 5, f"median time {seconds:.0f} s"
    )
