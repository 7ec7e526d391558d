"""Sharing the plays of a forecast among processes."""

import gc
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, redirect_stderr
from functools import lru_cache
from multiprocessing import active_children, get_context, parent_process
from signal import SIG_IGN, SIGINT, signal
from threading import Thread

import msgspec

from rules.core.dice import Dice
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.roster import standing_sides
from rules.core.state import Fight
from tracker.forecast.figures import Forecast
from tracker.forecast.plays import Counts, play_out
from tracker.games import game_named

BATCH = 25
# The what-ifs only have to show a direction, so each gets this share of the plays.
WHAT_IF_SHARE = 4
_MOST_ON_WINDOWS = 61


@lru_cache(maxsize=4)
def _decoded(key: str, state: bytes) -> Fight:
    return msgspec.json.decode(state, type=game_named(key).state)


def _batch(key: str, state: bytes, seed: int, plays: range) -> Counts:
    """Each play has a seed of its own, so it does not matter which worker gets it."""
    total: Counts = Counter()
    for number in plays:
        total.update(play_out(game_named(key), _decoded(key, state), Dice(f"{seed} {number}")))
    return total


def _start_worker() -> None:
    """A worker leaves Ctrl+C to its parent, and does not outlive it."""
    signal(SIGINT, SIG_IGN)
    # A play makes many short-lived values, and no cycles.
    gc.set_threshold(100_000)

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    Thread(target=follow, daemon=True).start()


def batch_size(state: Fight) -> int:
    return max(1, min(BATCH, 300 // len(state.combatants)))


def worker_count(wanted: int | None) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(wanted or cores, _MOST_ON_WINDOWS) if sys.platform == "win32" else wanted or cores


@contextmanager
def _workers(wanted: int | None) -> Iterator[ProcessPoolExecutor]:
    """They are stopped on the way out, in mid-play if need be."""
    others = set(active_children())
    # multiprocessing hands standard error to a helper process, and Textual has put a stand-in there.
    with redirect_stderr(sys.__stderr__):
        pool = ProcessPoolExecutor(worker_count(wanted), get_context("spawn"), _start_worker)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in set(active_children()) - others:
            worker.terminate()


def forecast(
    game: Game,
    state: Fight,
    plays: int = 2000,
    seed: int = 0,
    workers: int | None = None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Iterator[Forecast]:
    """The figures so far, each time that they grow. The last are the same for any number of workers."""
    if state.outcome:
        raise Refusal("This fight has ended. A rematch of it can be forecast.")
    if not all(standing_sides(game.party, state.combatants.values())):
        raise Refusal("A forecast needs someone standing on each side.")
    variants = {"": (state, plays)} | {
        label: (s, -(-plays // WHAT_IF_SHARE)) for label, s in game.what_ifs(state).items()
    }
    party = [name for name, c in state.combatants.items() if c.side == game.party and not c.waiting]
    found = Forecast(party, sum(count for _, count in variants.values()), {label: Counter() for label in variants})
    with _workers(workers) as pool:
        batches: dict[Future[Counts], str] = {}
        for label, (variant, count) in variants.items():
            data, size = msgspec.json.encode(variant), batch_size(variant)
            for start in range(0, count, size):
                batches[pool.submit(_batch, game.key, data, seed, range(start, min(count, start + size)))] = label
        while batches and not cancelled():
            done, _ = wait(batches, timeout=0.1, return_when=FIRST_COMPLETED)
            for batch in done:
                found.counts[batches.pop(batch)].update(batch.result())
            if done:
                yield found
