"""The changes to a Spec Ops line-up that a forecast tries."""

from collections.abc import Iterator

from rules.core.line_ups import MOST_CHANGED, copying, other_thresholds, removing, usual_changes
from rules.core.tactics import LineUpChange
from rules.specops.model import Soldier, State


def enemies(state: State) -> list[Soldier]:
    return [soldier for soldier in state.combatants.values() if soldier.side != "squad" and soldier.takes_part]


def what_ifs(state: State) -> list[LineUpChange]:
    """The enemy's last plain soldier twice over, and not at all."""
    others = [soldier for soldier in enemies(state) if soldier.name != state.active]
    if not others:
        return []
    name = max(reversed(others), key=lambda soldier: not soldier.kit.explosives).name
    return [copying(name, 1), removing([name])._replace(label=f"one fewer: {name}")]


def changes(state: State) -> Iterator[LineUpChange]:
    return usual_changes(state, enemies(state))


def thresholds(state: State) -> Iterator[LineUpChange]:
    for soldier in enemies(state)[:MOST_CHANGED]:
        yield from other_thresholds(soldier.name, "life", soldier.most_life)
