"""Taking back what came of a roll, so that it can be resolved again from the state before it.

Nothing here knows what a result can change. A trace is the difference between two states, and taking it back leaves
whatever has happened since, such as the strain that a Parry costs.
"""

from itertools import compress
from operator import is_not
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from rules.core.events import touched
from rules.core.facts import ConditionEnded, Fact
from rules.core.roster import Remove
from rules.core.state import Who
from rules.genesys.model import effects, stats, tracks
from rules.genesys.model.state import Combatant, Draft, State, Trace
from rules.genesys.turn import rolls

V = TypeVar("V", Combatant, State)


class TakenBack(Fact, frozen=True, tag="taken back"):
    who: Who
    amount: int
    track: str

    def words(self) -> str:
        return f"{self.who} is back at {tracks.amount_in_words(self.amount, self.track)}"


def _changed_fields(was: V, now: V, **kept: str) -> tuple[V, V] | None:
    fields = compress(was.__struct_fields__, map(is_not, astuple(was), astuple(now)))
    before, after = dict[str, Any](kept), dict[str, Any](kept)
    for field in fields:
        if field not in ("combatants", "rolls", "loose_critical"):
            before[field], after[field] = getattr(was, field), getattr(now, field)
    return (type(was)(**before), type(now)(**after)) if len(before) > len(kept) else None


def snapshot(draft: Draft) -> State:
    """Return the fight as it is now. Later changes to the draft do not reach it."""
    return replace(draft.state, combatants=draft.combatants.copy())


def trace_of(before: State, now: State, part: str = "") -> Trace | None:
    """Return what has changed between two states, or None if nothing has."""
    sheets, joined = [], []
    for who in touched(before, now):
        if who.name not in before.combatants:
            joined.append(who.name)
        elif pair := _changed_fields(before.combatants[who.name], who, name=who.name):
            sheets.append(pair)
    fight = _changed_fields(before, now)
    return (
        Trace(part=part, sheets=tuple(sheets), fight=fight, joined=tuple(joined)) if sheets or joined or fight else None
    )


class Tracing:
    """Whatever is done inside this context belongs to a part of the result of someone's open roll.

    The tactics change a result only with a feature, so a forecast of a fight with no features traces nothing.
    """

    def __init__(self, draft: Draft, roller: str, part: str = "") -> None:
        self.draft, self.roller, self.part = draft, roller, part

    def __enter__(self) -> None:
        self.before = snapshot(self.draft) if self.roller and "hit wounds" in self.draft.game.listeners else None

    def __exit__(self, *error: object) -> None:
        if self.before is None:
            return
        trace = trace_of(self.before, self.draft.state, self.part)
        if trace and (roll := rolls.open_roll(self.draft.state, self.roller)):
            rolls.update(self.draft, self.roller, traces=(*roll.traces, trace))


def _undone(now: Any, was: Any, then: Any) -> Any:
    """Return a value without the change that once led from `was` to `then`."""
    if was == then:
        return now
    if now == then:
        return was
    if type(now) is int:
        return max(0, now - then + was)
    if isinstance(now, Struct) and was and then:
        values = map(_undone, astuple(now), astuple(was), astuple(then))
        return replace(now, **dict(zip(now.__struct_fields__, values, strict=True)))
    if isinstance(now, tuple) and all(isinstance(item, Struct | int | str) for item in now):
        items, gone = list(now), list(was)
        for item in then:
            if item in gone:
                gone.remove(item)
            elif item in items:
                items.remove(item)
        return (*items, *gone)
    return now


def undo(draft: Draft, trace: Trace) -> None:
    told = len(draft.facts)
    if trace.fight:
        # Story points that have changed sides since then stay where they are.
        players, gm = map(_undone, draft.state.story_points, *(each.story_points for each in trace.fight))
        draft.state = replace(_undone(draft.state, *trace.fight), story_points=(players, gm))
    for was, then in trace.sheets:
        if was.name in draft.combatants:
            draft.put(was.name, tracks.restated(_undone(draft[was.name], was, then)))
    Remove(tuple(name for name in trace.joined if name in draft.combatants)).resolve(draft)
    del draft.facts[told:]


def take_back(draft: Draft, roller: str, *parts: str) -> None:
    """Undo these parts of the result of someone's open roll, or with none named all of it. It logs nothing."""
    roll = rolls.open_roll(draft.state, roller)
    assert roll
    undone = [trace for trace in roll.traces if not parts or trace.part in parts]
    rolls.update(draft, roller, traces=tuple(trace for trace in roll.traces if trace not in undone))
    for trace in reversed(undone):
        undo(draft, trace)


def tell_the_difference(draft: Draft, before: State, told: list[str]) -> None:
    """Log how everyone stands after a result has changed. The wounds of those who are `told` are in the log already."""
    for who in touched(before, draft.state):
        was = before.combatants.get(who.name, who)
        for track in ("wounds", "strain"):
            if who.name not in told and getattr(who, track) != getattr(was, track):
                fact = TakenBack(who.name, getattr(who, track), tracks.track_called(who, track))
                draft.log(fact, public=draft.in_party(who.name))
        for condition in stats.conditions(was):
            if not stats.has(who, condition):
                draft.log(ConditionEnded(who.name, condition), public=effects.is_public(draft, who.name, condition))
        tracks.tell_the_standing(draft, was, who)
        if len(who.owed) > len(was.owed):
            draft.announce(tracks.CriticalsOwed(who.name, len(who.owed) - len(was.owed)))
