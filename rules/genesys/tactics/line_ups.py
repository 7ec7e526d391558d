"""The changes to a Genesys line-up that a forecast tries."""

from collections.abc import Iterator

from rules.core.line_ups import MOST_CHANGED, copying, other_thresholds, removing, usual_changes
from rules.core.tactics import LineUpChange
from rules.core.words import quote
from rules.genesys.model import distances, totals
from rules.genesys.model.crews import crew_of
from rules.genesys.model.measures import BANDS
from rules.genesys.model.state import Combatant, State

# Tuning adds up to so many members to a group, and leaves no fewer in it than this.
_MOST_MORE, _SMALLEST_GROUP = 5, 2
# A fight is often about its nemesis, so leaving one out counts as a large change.
_FOR_A_NEMESIS = 30


def _opponents(state: State) -> list[Combatant]:
    return [who for who in state.combatants.values() if who.side != "pc" and who.takes_part and not who.summoner]


def enemies_on_foot(state: State) -> list[Combatant]:
    return [who for who in _opponents(state) if who.is_a_person and not who.aboard]


def _resized(group: Combatant, more: int) -> LineUpChange:
    label = f"{'one' if abs(more) == 1 else abs(more)} {'more' if more > 0 else 'fewer'} in {group.name}"
    if group.members + more <= 0:
        return removing([group.name])._replace(label=label)
    line = f"edit {quote(group.name)} count={group.count + more}"
    return LineUpChange(label, (line,), abs(more), frozenset([group.name]))


def what_ifs(state: State) -> list[LineUpChange]:
    """One member more, and one fewer, in the enemy's largest minion group."""
    groups = [who for who in enemies_on_foot(state) if who.traits.is_group]
    return [_resized(max(groups, key=lambda group: group.members), more) for more in (1, -1) if groups]


def _with_its_crew(state: State, group: Combatant, more: int) -> LineUpChange:
    """Aboard, each would lose members to the other's number, so a squadron's crew gets out while both change."""
    own, out, back = _resized(group, more), list[str](), list[str]()
    for who in [who for who in crew_of(state, group.name) if who.traits.is_group]:
        seat = " pilot" * (group.craft.pilot == who.name) + " exposed" * who.exposed
        out += [f"bail {quote(who.name)}", *_resized(who, more).lines]
        back.append(f"board {quote(who.name)} {quote(group.name)}{seat}")
    return own._replace(lines=(*out, *own.lines, *back))


def _longer_ranges(state: State) -> Iterator[LineUpChange]:
    """Only where the sides have yet to meet, and all begin at one range, so that no ambush is undone."""
    party = [who for who in state.combatants.values() if who.side == "pc"]
    bands = {distances.band(one, other) for one in party for other in _opponents(state)}
    if not state.round and len(bands) == 1:
        now = bands.pop()
        for band in range(now + 1, distances.EXTREME + 1):
            label, line = f"the sides begin at {BANDS[band]} range", f"range sides {BANDS[band]}"
            yield LineUpChange(label, (line,), 2 * (band - now), frozenset([" range"]))


def changes(state: State) -> Iterator[LineUpChange]:
    on_foot = enemies_on_foot(state)
    vehicles = [who for who in _opponents(state) if who.craft.pilot][:MOST_CHANGED]
    nemeses = {who.name for who in on_foot if who.kind == "nemesis"}
    for change in usual_changes(state, on_foot):
        is_without_a_nemesis = change.lines[0].startswith("remove") and not nemeses.isdisjoint(change.concerns)
        yield change._replace(size=change.size + _FOR_A_NEMESIS * is_without_a_nemesis)
    for group in [who for who in (*on_foot, *vehicles) if who.traits.is_group][:MOST_CHANGED]:
        sizes = range(_SMALLEST_GROUP, group.members + _MOST_MORE + 1)
        yield from (_with_its_crew(state, group, size - group.members) for size in sizes if size != group.members)
    for vehicle in vehicles:
        yield from (copying(vehicle.name, count) for count in (1, 2))
        crew = [who.name for who in crew_of(state, vehicle.name)]
        yield removing([*crew, vehicle.name])._replace(label=f"no {vehicle.name}", size=2)
    yield from _longer_ranges(state)


def thresholds(state: State) -> Iterator[LineUpChange]:
    for who in [who for who in _opponents(state) if who.exposed or not who.aboard][:MOST_CHANGED]:
        option = "hull" if who.traits.is_vehicle else "wounds"
        yield from other_thresholds(who.name, option, totals.total(who, "wounds"))
