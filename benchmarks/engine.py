"""The parts that have no screen: odds, seeking, long fights, the library and forecasts."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import mean

import msgspec
from msgspec.structs import replace

from benchmarks.fights import script
from benchmarks.oracle import icepool_outcomes
from benchmarks.rows import Row
from rules.core import limits
from rules.genesys.dice import odds
from tracker.data_folder import DataFolder
from tracker.fight.branches import amend
from tracker.fight.script import run_script
from tracker.games import GAMES
from tracker.importers import pasted
from tracker.phones.replays import replay_page
from tracker.store import Store
from tracker.store.entries import Entry
from tracker.store.fights import Save
from tracker.store.layout import step_document
from tracker.views.players import projection


def _seconds(work: Callable[[], object], tries: int = 5) -> float:
    times = []
    for _ in range(tries):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def _peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def exact_odds(folder: Path) -> Iterator[Row]:
    pool = "yyyggbbrrppkk"

    def uncached() -> None:
        odds._outcomes.cache_clear()
        odds.distribution.__wrapped__(pool)

    ours, theirs = _seconds(uncached), _seconds(lambda: icepool_outcomes(pool), 3)
    yield Row(
        "joint odds, times faster than icepool",
        theirs / ours,
        50,
        f"{ours * 1000:.1f} ms, {theirs * 1000:.0f} ms",
        True,
    )


def _long_fight(folder: Path, steps: int) -> dict[str, float]:
    store, text = Store(folder / str(steps)), script("genesys", 12, steps)

    def run() -> None:
        store.keep(Save(store.fights, run_script(text, DataFolder(store), seed=1)[0][0]))

    figures = {"time of run --save": _seconds(run, 3), "memory of run --save": _peak_bytes(run)}
    fight, random = store.fights.list()[0], Random(1)
    figures["time of opening"] = _seconds(lambda: store.fights.read(fight))
    figures["memory of opening"] = _peak_bytes(lambda: store.fights.read(fight))
    encounter = store.fights.read(fight)

    def seek() -> None:
        for _ in range(2000):
            encounter.seek(random.randint(1, steps))
            encounter.report()

    def replay() -> bytes:
        encounter.seek(None)
        return replay_page("", [projection(encounter)]).encode()

    figures |= {"time of a seek": _seconds(seek) / 2000, "time of a replay to share": _seconds(replay, 3)}
    return figures | {"size of a replay to share": len(replay())}


def long_fights(folder: Path) -> Iterator[Row]:
    short, long = _long_fight(folder, 300), _long_fight(folder, 3000)
    for what in short:
        unit, scale = ("MB", 1e-6) if what.startswith(("memory", "size")) else ("ms", 1000)
        figures = f"{long[what] * scale:.2f} {unit}, {short[what] * scale:.2f} {unit}"
        yield Row(f"{what}, 3,000 steps against 300", long[what] / short[what], 2 if "seek" in what else 12, figures)


def _bytes_a_step(folder: Path, combatants: int) -> float:
    """Of play: the steps that bring everyone in are left out."""
    setting_up = 2 * combatants + 2
    encounter = run_script(script("genesys", combatants, setting_up + 2000), DataFolder(Store(folder)), seed=1)[0][0]
    return mean(len(msgspec.json.encode(step_document(step))) for step in encounter.steps[setting_up:])


def sizes(folder: Path) -> Iterator[Row]:
    few, many = _bytes_a_step(folder, 12), _bytes_a_step(folder, 120)
    yield Row("bytes of a step, 120 combatants against 12", many / few, 1.3, f"{many:.0f}, {few:.0f}")
    store = Store(folder / "largest")
    text = script("genesys", limits.COMBATANTS, limits.STEPS - 4)
    store.keep(Save(store.fights, run_script(text, DataFolder(store), seed=1)[0][0]))
    fight = store.fights.list()[0]
    peak, size = _peak_bytes(lambda: store.fights.read(fight)), fight.path.stat().st_size
    yield Row(
        "GB to open the largest fight allowed", peak / 1e9, 2, f"{peak / 1e6:.0f} MB; a file of {size / 1e6:.0f} MB"
    )


def _growth(folder: Path, game: str, combatants: int) -> dict[str, float]:
    """Four rounds, in which each combatant's turn is four steps."""
    text = script(game, combatants, 18 * combatants, side=limits.MAP_SIDE)
    encounter = run_script(text, DataFolder(Store(folder)), seed=1)[0][0]
    start = next(number for number, fact in encounter.log() if fact.tone() == "round")
    amending = _seconds(lambda: amend(encounter, start, "start"), 3)
    return {"an amendment": amending, "the whole players' view": _seconds(lambda: projection(encounter), 3)}


def crowds(folder: Path) -> Iterator[Row]:
    for game in GAMES:
        few, many = _growth(folder, game, 12), _growth(folder, game, 120)
        for what in few:
            figures = f"{many[what] * 1000:.0f} ms, {few[what] * 1000:.0f} ms"
            yield Row(
                f"time of {what}, ten times the combatants and turns: {game}", many[what] / few[what], 12, figures
            )


def pastes(folder: Path) -> Iterator[Row]:
    def seconds(text: str) -> float:
        return _seconds(lambda: pasted.read(f"Guard\nSkills: Cool 1\nEquipment: {text[:19_000]}"))

    usual = seconds("Bow (Ranged; Damage 6; Critical 3; Range Long), " * 400)
    worst = max(seconds(letters * 19_000) for letters in ("(", ")", "()", "a(", "[", "(,"))
    yield Row(
        "time of pasting 19,000 brackets, against weapons",
        worst / usual,
        2,
        f"{worst * 1000:.0f} ms, {usual * 1000:.0f} ms",
    )


def library(folder: Path) -> Iterator[Row]:
    store = Store(folder / "library")
    models = [entry.combatant() for entry in store.library.search("", "genesys")]
    with store.library.change() as shelves:
        for n in range(20_000):
            model = models[n % len(models)]
            shelves.update(Entry.of("genesys", f"Book {n % 40}", replace(model, name=f"{model.name} of house {n}")))
    opening = _seconds(lambda: Store(store.folder).library.search("", "genesys"), 3)
    texts = ["barrow skeletns"[:length] for length in range(1, 16)]
    slowest = max(_seconds(lambda text=text: store.library.search(text, "genesys", most=50_000), 3) for text in texts)  # type: ignore[misc]
    yield Row(
        "slowest search key at 20,000 entries, in frames of 1/60 s",
        slowest * 60,
        2,
        f"{slowest * 1000:.0f} ms; first opening {opening * 1000:.0f} ms",
    )
