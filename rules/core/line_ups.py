"""Changes to the enemy's line-up that any game can make."""

from collections.abc import Callable, Iterator, Sequence

from rules.core.names import listed
from rules.core.state import F
from rules.core.tactics import LineUpChange
from rules.core.words import quote

# Tuning tries up to so many copies of one enemy, and changes only so many different enemies.
_MOST_COPIES = 4
MOST_CHANGED = 8


def removing(names: Sequence[str], series: str) -> LineUpChange:
    line = f"remove {' and '.join(map(quote, names))}"
    return LineUpChange(f"no {listed(names, 'or', 4)}", (line,), 2 * len(names), series)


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
