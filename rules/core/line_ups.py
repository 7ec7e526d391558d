"""Changes to the enemy's line-up that any game can make."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import ceil

from rules.core.names import listed
from rules.core.state import F
from rules.core.tactics import LineUpChange
from rules.core.words import quote

# Tuning tries up to so many copies of one enemy, and changes only so many different enemies.
_MOST_COPIES = 4
MOST_CHANGED = 8
# Nobody is made more than so many times as tough, or as weak.
_TOUGHEST = 3
_CALLED = {"wounds": "wound threshold", "hull": "hull threshold", "life": "Life"}
_NO = "no "


def removing(names: Sequence[str], series: str) -> LineUpChange:
    line = f"remove {' and '.join(map(quote, names))}"
    return LineUpChange(_NO + listed(names, "or", 4), (line,), 2 * len(names), series)


def copying(name: str, count: int) -> LineUpChange:
    line = f"twin {quote(name)}" + (f" {count}" if count > 1 else "")
    return LineUpChange(f"{'one' if count == 1 else count} more like {name}", (line,), 2 * count, name)


def usual_changes(
    enemies: Sequence[F], entries: Sequence[F], is_alike: Callable[[F, F], bool]
) -> Iterator[LineUpChange]:
    """Copies, removals and stand-ins for each enemy; and for a line-up that is far off, of many at once."""
    names = [enemy.name for enemy in enemies]
    for enemy in enemies[:MOST_CHANGED]:
        if len(enemies) > 1:
            yield removing([enemy.name], enemy.name)
        yield from (copying(enemy.name, count) for count in range(1, _MOST_COPIES + 1))
        for entry in entries:
            if is_alike(enemy, entry) and not enemy.name.startswith(entry.name):
                line = f"swap {quote(enemy.name)} {quote(entry.name)}"
                yield LineUpChange(f"{entry.name} in place of {enemy.name}", (line,), 3, f"for {enemy.name}")
    for count in range(2, min(len(names), 4 * MOST_CHANGED)):
        yield removing(names[-count:], "the last few")
    for count in range(2, min(len(names), MOST_CHANGED) + 1):
        lines = tuple(f"twin {quote(name)}" for name in names[-count:])
        yield LineUpChange(f"one more like each of {listed(names[-count:], 'and')}", lines, 2 * count, "the last few")


def _said_once(changes: Mapping[str, LineUpChange]) -> str:
    """Of changes by the name of whom each is made to: "one more in each of Thugs and Guards, no Boss"."""
    by_phrase: dict[str, list[str]] = {}
    for name, change in changes.items():
        phrase = change.label.removesuffix(name)
        by_phrase.setdefault(phrase, []).append(change.label.removeprefix(phrase))
    said = []
    for phrase, names in by_phrase.items():
        if phrase == _NO or len(names) == 1:
            said.append(phrase + listed(names, "or"))
        else:
            said.append(f"{phrase}each of {listed(names, 'and')}")
    return ", ".join(said)


def ladder(steps: Iterable[str], change: Callable[[str, int], LineUpChange]) -> Iterator[LineUpChange]:
    """After each step, all that has been taken so far. A step is a name, and `change` is that one's, taken so often."""
    taken: Counter[str] = Counter()
    for step in steps:
        taken[step] += 1
        changes = {name: change(name, times) for name, times in taken.items()}
        lines = tuple(line for each in changes.values() for line in each.lines)
        yield LineUpChange(_said_once(changes), lines, sum(each.size for each in changes.values()), "")


def spread_over(points: int, sheets: Sequence[tuple[str, str, int]]) -> LineUpChange | None:
    """Each sheet is a name, the option that says what it takes to fell them, and its value. They take turns."""
    lines, size = [], 0.0
    by_option: dict[str, list[str]] = {}
    for at, (name, option, value) in enumerate(sheets[:MOST_CHANGED]):
        share = len(range(at, abs(points), min(len(sheets), MOST_CHANGED)))
        now = min(_TOUGHEST * value, value + share) if points > 0 else max(ceil(value / _TOUGHEST), value - share)
        if now != value:
            lines.append(f"edit {quote(name)} {option}={now}")
            size += abs(now - value) / 2
            by_option.setdefault(option, []).append(f"of {name} from {value} to {now}")
    label = "; ".join(f"{_CALLED[option]} {', '.join(said)}" for option, said in by_option.items())
    return LineUpChange(label, tuple(lines), size, "") if lines else None
