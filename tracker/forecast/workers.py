"""Sharing the plays of a forecast among processes."""

import gc
import os
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from contextlib import redirect_stderr, suppress
from functools import lru_cache
from itertools import islice
from multiprocessing import active_children, get_context, parent_process
from signal import SIG_IGN, SIGINT, signal
from threading import Thread
from time import monotonic
from typing import NamedTuple, Self

import msgspec

from rules.core.dice import Dice
from rules.core.game import Game
from rules.core.state import Fight
from rules.core.tactics import Tactics
from tracker.forecast.plays import Cancelled, Counts, play_out
from tracker.games import game_named

BATCH = 10
_MOST_ON_WINDOWS = 61


# Before any worker has started, so many plays are made at once, or as many as these seconds allow.
FIRST_PLAYS, _FIRST_SECONDS = 20, 0.2
_POLL_SECONDS = 0.05


class Job(NamedTuple):
    """Each play has a seed of its own, so it does not matter which process makes it."""

    label: str
    state: Fight
    seed: str
    plays: range


@lru_cache(maxsize=4)
def _decoded(key: str, data: bytes) -> tuple[Game, Tactics, Fight]:
    game = game_named(key)
    state = msgspec.json.decode(data, type=game.state)
    return game.for_plays_of(state), game.tactics(state, lasting=True), state


def _batch(key: str, data: bytes, seed: str, plays: range) -> Counts:
    total: Counts = Counter()
    for number in plays:
        total.update(play_out(*_decoded(key, data), Dice(f"{seed} {number}")))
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


class Workers:
    """They start with the first job, and are stopped on the way out, in mid-play if need be."""

    def __init__(self, game: Game, wanted: int | None = None, cancelled: Callable[[], bool] = lambda: False) -> None:
        self.game, self.count, self.cancelled = game, worker_count(wanted), cancelled
        self._pool: ProcessPoolExecutor | None = None
        self._others = set(active_children())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            for worker in set(active_children()) - self._others:
                worker.terminate()

    def first_plays(self, job: Job) -> tuple[Counts, Job]:
        """A few, made here, so that there is a figure while the workers start. Returns the rest of the job too."""
        total: Counts = Counter()
        tactics, deadline, made = self.game.tactics(job.state, lasting=True), monotonic() + _FIRST_SECONDS, 0

        game = self.game.for_plays_of(job.state)

        def must_stop() -> bool:
            return self.cancelled() or monotonic() > deadline + (0 if made else _FIRST_SECONDS)

        with suppress(Cancelled):
            for number in job.plays[:FIRST_PLAYS]:
                total.update(play_out(game, tactics, job.state, Dice(f"{job.seed} {number}"), must_stop))
                made += 1
        return total, job._replace(plays=job.plays[made:])

    def _submitted(self, jobs: Iterable[Job]) -> Iterator[tuple[Future[Counts], str]]:
        for label, state, seed, plays in jobs:
            data, size = msgspec.json.encode(state), batch_size(state)
            # Wherever a job begins, its batches end at the same plays.
            for first in range(plays.start - plays.start % size, plays.stop, size):
                batch = range(max(first, plays.start), min(first + size, plays.stop))
                # multiprocessing hands standard error to a helper process, and Textual has put a stand-in there.
                if self._pool is None:
                    with redirect_stderr(sys.__stderr__):
                        self._pool = ProcessPoolExecutor(self.count, get_context("spawn"), _start_worker)
                yield self._pool.submit(_batch, self.game.key, data, seed, batch), label

    def play(self, jobs: Iterable[Job]) -> Iterator[tuple[str, Counts]]:
        """The counts of each batch, in order, with its job's label. Only a few are handed out at a time."""
        waiting, running = self._submitted(jobs), deque[tuple[Future[Counts], str]]()
        while True:
            if self.cancelled():
                raise Cancelled
            running.extend(islice(waiting, 2 * self.count - len(running)))
            if not running:
                return
            if wait([running[0][0]], timeout=_POLL_SECONDS).done:
                batch, label = running.popleft()
                yield label, batch.result()
