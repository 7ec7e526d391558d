"""The real program in a pseudo-terminal of 120 x 36, beside a bare Textual app."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.fights import script, under_fog
from benchmarks.keys import ENV, SIZE, drain, p95, saved, timed_key
from benchmarks.rows import Row
from benchmarks.terminal import ROUNDKEEPER, Terminal
from rules.specops.field.grid import name_of
from tracker.games import GAMES

STARTS, KEYS = 15, 200
_BARE = (sys.executable, "-m", "benchmarks.bare")


def _first_frame(command: Sequence[object], mark: bytes) -> float:
    start, seen = time.perf_counter(), b""
    with Terminal(command, SIZE, ENV) as terminal:
        while mark not in seen:
            seen += terminal.child.read_nonblocking(1 << 16, 30)
        return time.perf_counter() - start


def _step_into_fog(terminal: Terminal, number: int) -> tuple[float, int]:
    """A whole move, over tiles from which nobody has looked lately."""
    x, y = number % 16 * 6, (48, 49, 52, 53, 54, 55)[number // 16 % 6]
    timed_key(terminal, f":place S18x {name_of((x, y))}\r")
    timed_key(terminal, f":force move {name_of((x + 5, y))}")
    return timed_key(terminal, "\r")


def _keys(commands: dict[str, Sequence[object]]) -> tuple[dict[str, list[tuple[float, int]]], int]:
    """The programs take turns, so that a busy moment of the machine falls on all alike."""
    samples: dict[str, list[tuple[float, int]]] = {}
    with ExitStack() as stack:
        terminals = {name: stack.enter_context(Terminal(command, SIZE, ENV)) for name, command in commands.items()}
        for name, terminal in terminals.items():
            drain(terminal.until("ready" if name == "bare" else "saved"), 0.5)
        for number in range(KEYS):
            for name, terminal in terminals.items():
                samples.setdefault(f"{name} select", []).append(timed_key(terminal, "\x1b[B"))
                if name == "fog":
                    samples.setdefault("fog step", []).append(_step_into_fog(terminal, number))
                elif name != "bare":
                    timed_key(terminal, "\x1b[A")
                    timed_key(terminal, "a")
                    samples.setdefault(f"{name} step", []).append(timed_key(terminal, "!"))
                    timed_key(terminal, "u")
                    timed_key(terminal, "\x1b[A")
            usual = terminals["usual"]
            samples.setdefault("usual suggestion", []).append(timed_key(usual, "A"))
            timed_key(usual, "\x1b[B")
            timed_key(usual, "\x1b[A")
        return samples, len(drain(terminals["usual"], 3))


def _watch_delay(command: Sequence[object], folder: Path) -> float:
    """From the GM's key to the players' screen."""
    with (
        Terminal(command, SIZE, ENV) as gm,
        Terminal((*ROUNDKEEPER, "watch", "--saves", folder), SIZE, ENV) as players,
    ):
        drain(gm.until("saved"), 0.5)
        drain(players.until("Combatants"), 0.5)
        delays = []
        for key in "uU" * 20:
            start = time.perf_counter()
            gm.send(key)
            size = len(players.child.read_nonblocking(1 << 16, 30))
            delays.append((time.perf_counter() - start, size))
            drain(gm, 0.11)
            drain(players)
        return p95(delays)


def _first_figure(example: str, folder: Path) -> float:
    """The median of 5, each in a program that has not made a forecast before."""
    times = []
    for _ in range(5):
        with Terminal((*ROUNDKEEPER, "demo", example, "--saves", folder / "first"), SIZE, ENV) as terminal:
            drain(terminal.until("saved"), 0.5)
            start, seen = time.perf_counter(), b""
            terminal.send("f")
            while b"interval" not in seen:
                seen += terminal.child.read_nonblocking(1 << 16, 30)
            times.append(time.perf_counter() - start)
    return 1000 * median(times)


def measure(folder: Path) -> Iterator[Row]:
    fights = {
        "usual": script("genesys", 12, 300),
        "large": script("genesys", 120, 3000),
        "small map": script("specops", 12, 300),
        "large map": script("specops", 12, 300, side=100),
        "fog": under_fog(),
    }
    commands: dict[str, Sequence[object]] = {name: saved(folder / name, text) for name, text in fights.items()}
    starts = [(_first_frame(_BARE, b"ready"), _first_frame(commands["usual"], b"Combatants")) for _ in range(STARTS)]
    bare, ours = (median(column) * 1000 for column in zip(*starts, strict=True))
    yield Row("start to a resumed fight, against the bare app", ours / bare, 1.6, f"{ours:.0f} ms, {bare:.0f} ms")
    samples, idle = _keys({"bare": _BARE, **commands})
    times = {name: p95(found) for name, found in samples.items()}
    medians = {name: median(seconds for seconds, _ in found) * 1000 for name, found in samples.items()}
    for what, against, target in (
        ("usual select", "bare select", 3),
        ("usual step", "bare select", 6),
        ("usual suggestion", "bare select", 10),
        ("large select", "usual select", 1.5),
        ("large step", "usual step", 1.5),
        ("large map select", "usual select", 1.5),
        ("large map step", "usual step", 1.5),
        ("fog step", "usual step", 1.5),
    ):
        figures = f"{times[what]:.1f} ms, {times[against]:.1f} ms; medians {medians[what]:.1f}, {medians[against]:.1f}"
        yield Row(f"key to screen: {what}, against {against}", times[what] / times[against], target, figures)
    for name in ("usual", "small map"):
        for what, target in (("select", 3), ("step", 12)):
            yield Row(
                f"KB sent at most: {name} {what}", max(size for _, size in samples[f"{name} {what}"]) / 1000, target
            )
    for example in GAMES:
        yield Row(f"ms to a forecast's first figure: {example}", _first_figure(example, folder), 500)
    yield Row("bytes sent in 3 idle seconds", idle, 0)
    for name in ("usual", "large"):
        yield Row(f"ms from a key to the players' view: {name}", _watch_delay(commands[name], folder / name), 250)
