"""Playing a fight out many times through the real rules, to see how it is likely to go."""

import gc
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import redirect_stderr
from dataclasses import dataclass, field
from functools import lru_cache
from math import sqrt
from multiprocessing import get_context, parent_process
from signal import SIG_IGN, SIGINT, signal
from threading import Thread
from typing import Any

import msgspec

from rules.dice import Dice
from rules.draft import Draft, play
from rules.events import Told
from rules.game import AnyGame
from rules.refusal import Refusal
from rules.roster import standing_sides
from tracker.games import game_named
from tracker.printing import table

ROUND_LIMIT = 30
BATCH = 25
# The what-ifs only have to show a direction, so each gets this share of the plays.
WHAT_IF_SHARE = 4
FATES = ("down", "critical", "dies")


def _next_step(game: AnyGame, state: Any, dice: Dice) -> Draft[Any, Any] | None:
    for command in game.tactics(state):
        try:
            return play(game, state, command, dice)
        except Refusal:
            continue
    return None


def play_out(game: AnyGame, state: Any, dice: Dice) -> Counter[tuple[str, Any]]:
    """One play, as counts: its result, its length, and what befell each member of the party."""
    first, last = max(1, state.round), state.round
    party = [name for name, c in state.combatants.items() if c.side == game.party and not c.waiting]
    fates: set[tuple[str, str]] = set()
    standing = standing_sides(game.party, state.combatants.values())
    while all(standing) and state.round < first + ROUND_LIMIT and (step := _next_step(game, state, dice)):
        last, state = state.round, step.state
        for entry in step.log:
            if type(entry) is Told and entry.kind == "critical":
                fates.update(("critical", name) for name in entry.who if name in party)
        # Only between turns: until then a save or a parry may bring back someone who has fallen.
        if state.active is None:
            standing = standing_sides(game.party, state.combatants.values())
            fates.update([("down", name) for name in party if state.combatants[name].state != "up"])
    fates.update(("dies", name) for name in party if state.combatants[name].state == "dead")
    result = "stalemate" if all(standing) else "wins" if standing[0] else "loses"
    return Counter([("result", result), ("rounds", max(1, last - first + 1)), *fates])


@lru_cache(maxsize=4)
def _decoded(key: str, state: bytes) -> Any:
    return msgspec.json.decode(state, type=game_named(key).state)


def _batch(key: str, state: bytes, seed: int, plays: range) -> Counter[tuple[str, Any]]:
    """Each play has a seed of its own, so it does not matter which worker gets it."""
    total: Counter[tuple[str, Any]] = Counter()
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


def _plays(counts: Counter[tuple[str, Any]]) -> int:
    return sum(count for (kind, _), count in counts.items() if kind == "result")


@dataclass
class Forecast:
    party: list[str]
    wanted: int
    # The counts so far for the fight itself, under "", and for each what-if.
    counts: dict[str, Counter[tuple[str, Any]]] = field(default_factory=dict)

    @property
    def plays(self) -> int:
        return _plays(self.counts[""])

    @property
    def progress(self) -> float:
        return sum(map(_plays, self.counts.values())) / self.wanted

    def share(self, kind: str, what: Any, variant: str = "") -> float:
        return self.counts[variant][kind, what] / max(1, _plays(self.counts[variant]))

    @property
    def party_wins(self) -> float:
        return self.share("result", "wins")

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        plays, share, z = max(1, self.plays), self.party_wins, 1.96
        centre, spread = share + z * z / (2 * plays), z * sqrt(share * (1 - share) / plays + (z / (2 * plays)) ** 2)
        return max(0.0, (centre - spread) / (1 + z * z / plays)), min(1.0, (centre + spread) / (1 + z * z / plays))

    def rounds(self) -> dict[int, float]:
        seen = [length for kind, length in self.counts[""] if kind == "rounds"]
        return {length: self.share("rounds", length) for length in sorted(seen)}

    def report(self) -> dict[str, Any]:
        return {
            "plays": self.plays,
            "party_wins": self.party_wins,
            "interval": list(self.interval),
            "party_loses": self.share("result", "loses"),
            "stalemate": self.share("result", "stalemate"),
            "round_limit": ROUND_LIMIT,
            "rounds": {str(length): share for length, share in self.rounds().items()},
            "pcs": {name: {fate: self.share(fate, name) for fate in FATES} for name in self.party},
            "what_if": {label: self.share("result", "wins", label) for label in self.counts if label},
        }

    def verdict(self) -> list[str]:
        low, high = self.interval
        lines = [
            f"The party wins {self.party_wins:.0%} of {self.plays:,} plays (95% interval {low:.0%} to {high:.0%})."
        ]
        if stuck := self.share("result", "stalemate"):
            lines.append(f"In {stuck:.1%} nobody had won after {ROUND_LIMIT} rounds.")
        known = [label for label in self.counts if label and self.counts[label]]
        return lines + [f"With {label}: {self.share('result', 'wins', label):.0%}" for label in known]

    def histogram(self, most_rows: int = ROUND_LIMIT) -> list[str]:
        shares = self.rounds()
        last = min(shares, default=0) + most_rows - 1
        rows = {str(length): share for length, share in shares.items() if length < last}
        if longer := sum(share for length, share in shares.items() if length >= last):
            rows[f"{last}+"] = longer
        return [
            f"{label:>3} {share:4.0%} {'█' * round(20 * share / max(rows.values()))}" for label, share in rows.items()
        ]

    def fates(self) -> list[str]:
        rows = [(name, *(f"{self.share(fate, name):4.0%}" for fate in FATES)) for name in self.party]
        return table([("", *FATES), *rows]).split("\n")

    def lines(self) -> list[str]:
        return [*self.verdict(), "", "Rounds", *self.histogram(), "", *self.fates()]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def forecast(
    game: AnyGame,
    state: Any,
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
    # multiprocessing hands standard error to a helper process, and Textual has put a stand-in there.
    with redirect_stderr(sys.__stderr__):
        pool = ProcessPoolExecutor(workers or _cores(), get_context("spawn"), _start_worker)
    try:
        batches: dict[Future[Counter[tuple[str, Any]]], str] = {}
        for label, (variant, count) in variants.items():
            data, size = msgspec.json.encode(variant), max(1, min(BATCH, 300 // len(variant.combatants)))
            for start in range(0, count, size):
                batches[pool.submit(_batch, game.key, data, seed, range(start, min(count, start + size)))] = label
        while batches and not cancelled():
            done, _ = wait(batches, timeout=0.1, return_when=FIRST_COMPLETED)
            for batch in done:
                found.counts[batches.pop(batch)].update(batch.result())
            if done:
                yield found
    finally:
        pool.shutdown(cancel_futures=True)
