"""The changes to a Spec Ops line-up that a forecast tries."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from rules.core import line_ups
from rules.core.line_ups import copying, removing, usual_changes
from rules.core.tactics import LineUpChange
from rules.specops.model import Soldier, State


def _enemies(state: State) -> list[Soldier]:
    return [soldier for soldier in state.combatants.values() if soldier.side != "squad" and soldier.takes_part]


def what_ifs(state: State) -> list[LineUpChange]:
    """The enemy's last plain soldier twice over, and not at all."""
    enemies = [soldier for soldier in _enemies(state) if soldier.name != state.active]
    if not enemies:
        return []
    name = max(reversed(enemies), key=lambda soldier: not soldier.kit.explosives).name
    return [copying(name, 1), removing([name], name)._replace(label=f"one fewer: {name}")]


def changes(state: State, entries: Sequence[Soldier]) -> Iterator[LineUpChange]:
    return usual_changes(_enemies(state), entries, lambda enemy, entry: entry.side == enemy.side)


def ladder(state: State, harder: bool) -> Iterator[LineUpChange]:
    """The last of the enemy are the first to be copied, or removed."""
    names = [soldier.name for soldier in reversed(_enemies(state))]
    if harder:
        return line_ups.ladder(cycle(names[: line_ups.MOST_CHANGED]), copying)
    return line_ups.ladder(names[:-1], lambda name, _: removing([name], name))


def toughened(state: State, points: int) -> LineUpChange | None:
    return line_ups.spread_over(points, [(soldier.name, "life", soldier.most_life) for soldier in _enemies(state)])
