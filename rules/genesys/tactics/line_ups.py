"""The changes to a Genesys line-up that a forecast tries."""

from collections.abc import Iterator, Sequence

from rules.core import line_ups
from rules.core.line_ups import MOST_CHANGED, copying, removing, usual_changes
from rules.core.tactics import LineUpChange
from rules.core.words import quote
from rules.genesys.model import totals
from rules.genesys.model.crews import crew_of
from rules.genesys.model.state import Combatant, State

# Tuning adds up to so many members to a group.
_MOST_MORE = 8


def _enemies(state: State) -> list[Combatant]:
    """Those on foot, now or in their round."""
    found = [who for who in state.combatants.values() if who.side != "pc" and who.takes_part and who.is_a_person]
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


def _squadrons(state: State) -> list[Combatant]:
    return [
        who
        for who in state.combatants.values()
        if who.side != "pc" and who.takes_part and who.traits.is_vehicle and who.traits.is_group
    ]


def _with_its_crew(state: State, squadron: Combatant, more: int) -> LineUpChange:
    """Aboard, each would lose members to the other's number, so the crew gets out while both change."""
    own, out, back = _resized(squadron, more), list[str](), list[str]()
    for who in [who for who in crew_of(state, squadron.name) if who.traits.is_group]:
        seat = " pilot" * (squadron.craft.pilot == who.name) + " exposed" * who.exposed
        out += [f"bail {quote(who.name)}", *_resized(who, more).lines]
        back.append(f"board {quote(who.name)} {quote(squadron.name)}{seat}")
    return own._replace(lines=(*out, *own.lines, *back))


def ladder(state: State, harder: bool) -> Iterator[LineUpChange]:
    """Groups and squadrons change by a member each in turn. Between those rounds, someone else is copied or removed."""
    enemies = _enemies(state)
    groups = [who for who in (*enemies, *_squadrons(state)) if who.traits.is_group][:MOST_CHANGED]
    others = sorted((who for who in enemies if not who.traits.is_group), key=lambda who: totals.total(who, "wounds"))
    manned = [
        who for who in state.combatants.values() if who.side != "pc" and who.craft.pilot and not who.traits.is_group
    ]
    singles = [who.name for who in (*others, *manned)]
    # Someone must be left.
    removable = singles if groups else singles[:-1]
    steps: list[str] = []
    for turn in range(max(_MOST_MORE, len(removable))):
        steps += [who.name for who in groups if harder or turn < who.members - 1]
        if harder and singles:
            steps.append(singles[turn % len(singles)])
        elif not harder:
            steps += removable[turn : turn + 1]

    def change(name: str, times: int) -> LineUpChange:
        who = state.combatants[name]
        if who.traits.is_group:
            return _with_its_crew(state, who, times if harder else -times)
        return copying(name, times) if harder else removing([*(each.name for each in crew_of(state, name)), name], name)

    return line_ups.ladder(steps, change)


def toughened(state: State, points: int) -> LineUpChange | None:
    """Groups change only if nobody stands alone. A point on each of their members is too large a step."""
    enemies = [who for who in state.combatants.values() if who.side != "pc" and who.takes_part and not who.summoner]
    targets = [who for who in enemies if who.exposed or not who.aboard]
    targets = [who for who in targets if not who.traits.is_group] or targets
    sheets = [(who.name, "hull" if who.traits.is_vehicle else "wounds", totals.total(who, "wounds")) for who in targets]
    return line_ups.spread_over(points, sheets)
