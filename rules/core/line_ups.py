"""Changes to the enemy's line-up that any game can make."""

from collections.abc import Iterator, Sequence
from math import ceil

from rules.core.names import listed
from rules.core.roster import name_for_another
from rules.core.state import Fight, Fighter
from rules.core.tactics import LineUpChange
from rules.core.words import quote

# Tuning tries up to so many copies of one enemy, and changes only so many different enemies one by one.
_MOST_COPIES = 3
MOST_CHANGED = 8
# Someone may come up to so many rounds later than they would.
_MOST_ROUNDS_LATER = 3
# For each round that someone comes late, they do this share of the harm that they would.
_SHARE_FOR_A_ROUND = 0.7
# A published number is multiplied by one of these, if the GM allows it to change.
_FACTORS = (0.5, 0.65, 0.8, 0.9, 1.1, 1.25, 1.5, 2)
_CALLED = {"wounds": "wound threshold", "hull": "hull threshold", "life": "Life"}


def share_of_the_fight(state: Fight, who: Fighter) -> float:
    """Return how much of their harm counts, which is less for a reinforcement who is still to come."""
    rounds_late = who.due - max(1, state.round) if who.is_to_come else 0
    return _SHARE_FOR_A_ROUND ** max(0, rounds_late)


def removing(names: Sequence[str]) -> LineUpChange:
    line = f"remove {' and '.join(map(quote, names))}"
    return LineUpChange(f"no {listed(names, 'or', 4)}", (line,), 2 * len(names), frozenset(names))


def copying(name: str, count: int) -> LineUpChange:
    line = f"twin {quote(name)}" + (f" {count}" if count > 1 else "")
    label = f"{'one' if count == 1 else count} more like {name}"
    return LineUpChange(label, (line,), 2 * count * count, frozenset([name]))


def standing_in(enemy: Fighter, entry: Fighter, source: str) -> LineUpChange:
    """A stand-in counts as a smaller change if the book files the two under the same tags."""
    line = f"swap {quote(enemy.name)} {quote(entry.name)} from={quote(source)}"
    size = 10 if set(enemy.tags) <= set(entry.tags) else 20
    return LineUpChange(f"{entry.name} in place of {enemy.name}", (line,), size, frozenset([enemy.name]))


def _later_rounds(state: Fight, who: Fighter) -> range:
    first = max(1, state.round, who.due) + 1
    return range(first, first + _MOST_ROUNDS_LATER)


def _late_copies(state: Fight, enemy: Fighter) -> Iterator[LineUpChange]:
    """A line-up has one of these at most, since the second line names the copy by the number that it will get."""
    for due in _later_rounds(state, enemy):
        lines = f"twin {quote(enemy.name)}", f"hide {quote(name_for_another(state, enemy.name))} round={due}"
        yield LineUpChange(f"one more like {enemy.name} in round {due}", lines, 2, frozenset([enemy.name, ""]))


def usual_changes(state: Fight, enemies: Sequence[Fighter]) -> Iterator[LineUpChange]:
    """Yield copies, removals and later rounds, in the order in which their lines must be played."""
    names, changed = [enemy.name for enemy in enemies], enemies[:MOST_CHANGED]
    for enemy in changed:
        yield from _late_copies(state, enemy)
    for enemy in changed:
        yield from (copying(enemy.name, count) for count in range(1, _MOST_COPIES + 1))
    for enemy in changed:
        yield removing([enemy.name])
        # Whoever is already fighting cannot be sent back out of the door.
        for due in _later_rounds(state, enemy) if enemy.waiting or not state.round else ():
            line = f"hide {quote(enemy.name)} round={due}"
            yield LineUpChange(f"{enemy.name} not until round {due}", (line,), 2, frozenset([enemy.name]))
    for count in range(2, min(len(names), 4 * MOST_CHANGED)):
        yield removing(names[-count:])


def other_thresholds(name: str, option: str, value: int) -> Iterator[LineUpChange]:
    """The option is the one of `edit` that says what it takes to fell them."""
    for now in sorted({ceil(value * factor) for factor in _FACTORS} - {value}):
        label = f"{_CALLED[option]} of {name} from {value} to {now}"
        yield LineUpChange(label, (f"edit {quote(name)} {option}={now}",), 4 * abs(now / value - 1), frozenset([name]))
