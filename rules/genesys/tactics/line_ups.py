"""The changes to a Genesys line-up that a forecast tries."""

from collections.abc import Iterator, Sequence

from rules.core.line_ups import MOST_CHANGED, removing, usual_changes
from rules.core.tactics import LineUpChange
from rules.core.words import quote
from rules.genesys.model.state import Combatant, State

# Tuning adds up to so many members to a group.
_MOST_MORE = 8


def _enemies(state: State) -> list[Combatant]:
    """A crew and its vehicle stay as they are."""
    found = [who for who in state.combatants.values() if who.side != "pc" and who.holds_the_field]
    return [who for who in found if not who.aboard and not who.summoner]


def _resized(group: Combatant, more: int) -> LineUpChange:
    label = f"{'one' if abs(more) == 1 else abs(more)} {'more' if more > 0 else 'fewer'} in {group.name}"
    if group.members + more <= 0:
        return removing([group.name], group.name)._replace(label=label)
    return LineUpChange(label, (f"edit {quote(group.name)} count={group.count + more}",), abs(more), f"in {group.name}")


def what_ifs(state: State) -> list[LineUpChange]:
    """One member more, and one fewer, in the enemy's largest minion group."""
    groups = [who for who in _enemies(state) if who.traits.is_group]
    return [_resized(max(groups, key=lambda group: group.members), more) for more in (1, -1) if groups]


def changes(state: State, entries: Sequence[Combatant]) -> Iterator[LineUpChange]:
    enemies = _enemies(state)
    for group in [who for who in enemies if who.traits.is_group][:MOST_CHANGED]:
        yield from (_resized(group, more) for more in range(1 - group.members, _MOST_MORE + 1) if more)
    people = [entry for entry in entries if entry.kind in ("minion", "rival", "nemesis") and not entry.companion]
    yield from usual_changes(enemies, people, lambda enemy, entry: enemy.traits.is_group == entry.traits.is_group)
