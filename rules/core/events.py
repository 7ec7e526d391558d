"""Events: what a step did.

Six of them change the state, and hold the new values themselves, so that applying one needs no rule and no table.
The rest are facts, which are the log.
"""

from collections.abc import Iterable, Iterator
from itertools import compress
from operator import is_not
from typing import Any

from msgspec.structs import replace

from rules.core.facts import Fact
from rules.core.state import F, Fight, FightT, Value

# A list or a table is stored whole unless at least so many of its items stay as they were.
_WORTH_KEEPING = 2


class Joined(Value, frozen=True, tag="joined"):
    combatant: Any
    at: int


class Left(Value, frozen=True, tag="left"):
    who: str


class Changed(Value, frozen=True, tag="changed"):
    who: str
    values: dict[str, Any]


class Set(Value, frozen=True, tag="set"):
    values: dict[str, Any]


class Spliced(Value, frozen=True, tag="spliced"):
    """In a list of a combatant's, or with no `who` of the fight's, `items` take the place of `cut` old ones."""

    field: str
    at: int
    cut: int = 0
    items: tuple[Any, ...] = ()
    who: str = ""

    def made_of(self, old: tuple[object, ...]) -> tuple[object, ...]:
        return old[: self.at] + self.items + old[self.at + self.cut :]


class Merged(Value, frozen=True, tag="merged"):
    """The same for a table: some keys get new values, and some go."""

    field: str
    put: dict[str, Any] = {}
    drop: tuple[str, ...] = ()
    who: str = ""

    def made_of(self, old: dict[str, object]) -> dict[str, object]:
        return {key: value for key, value in (old | self.put).items() if key not in self.drop}


Change = Joined | Left | Changed | Set | Spliced | Merged
Event = Change | Fact


def _with_values(state: FightT, who: str, values: dict[str, object]) -> FightT:
    if not who:
        return replace(state, **values)
    return replace(state, combatants={**state.combatants, who: replace(state.combatants[who], **values)})


def apply(state: FightT, event: Event) -> FightT:
    match event:
        case Fact():
            return state
        case Set():
            return _with_values(state, "", event.values)
        case Changed():
            return _with_values(state, event.who, event.values)
        case Spliced() | Merged():
            old = getattr(state.combatants[event.who] if event.who else state, event.field)
            return _with_values(state, event.who, {event.field: event.made_of(old)})
        case Joined():
            everyone = list(state.combatants.items())
            everyone.insert(event.at, (event.combatant.name, event.combatant))
            return replace(state, combatants=dict(everyone))
        case Left():
            return replace(state, combatants={n: c for n, c in state.combatants.items() if n != event.who})


def applied(state: FightT, events: Iterable[Event]) -> FightT:
    for event in events:
        state = apply(state, event)
    return state


def _shared_front(old: tuple[object, ...], new: tuple[object, ...], most: int) -> int:
    for at in compress(range(most), map(is_not, old, new)):
        if old[at] != new[at]:
            return at
    return most


def touched(old: Fight[F], new: Fight[F]) -> list[F]:
    """Those of the new state who may have changed: in their place, the old one does not have the very same value."""
    everyone = new.combatants
    before = old.combatants.values() if len(everyone) == len(old.combatants) else map(old.combatants.get, everyone)
    return list(compress(everyone.values(), map(is_not, before, everyone.values())))


def shared_ends(old: tuple[object, ...], new: tuple[object, ...]) -> tuple[int, int]:
    """How many items two lists have in common at the front, and then at the back."""
    most = min(len(old), len(new))
    front = _shared_front(old, new, most)
    return front, _shared_front(old[::-1], new[::-1], most - front)


def part_changed(who: str, field: str, old: object, new: object) -> Spliced | Merged | None:
    """The change to a part of a list or a table, or None where the whole is as short."""
    if isinstance(old, tuple) and isinstance(new, tuple):
        front, back = shared_ends(old, new)
        if front + back >= _WORTH_KEEPING:
            return Spliced(field, front, len(old) - front - back, new[front : len(new) - back], who)
    elif isinstance(old, dict) and isinstance(new, dict):
        put = {key: value for key, value in new.items() if key not in old or old[key] != value}
        merged = Merged(field, put, tuple(key for key in old if key not in new), who)
        if len(new) - len(put) >= _WORTH_KEEPING and list(merged.made_of(old)) == list(new):
            return merged
    return None


def _differences(who: str, old: Value, new: Value) -> Iterator[Change]:
    values = {}
    for field in new.__struct_fields__:
        was, now = getattr(old, field), getattr(new, field)
        if was is now or field == "combatants" or was == now:
            continue
        if part := part_changed(who, field, was, now):
            yield part
        else:
            values[field] = now
    if values:
        yield Changed(who, values) if who else Set(values)


def changes(old: Fight, new: Fight) -> list[Change]:
    """The events that lead from one state to the other."""
    events: list[Change] = []
    for combatant in touched(old, new):
        if before := old.combatants.get(combatant.name):
            events += _differences(combatant.name, before, combatant)
        else:
            events.append(Joined(combatant, list(new.combatants).index(combatant.name)))
    if len(old.combatants) != len(new.combatants) or any(isinstance(event, Joined) for event in events):
        events = [*(Left(name) for name in old.combatants if name not in new.combatants), *events]
    return [*events, *_differences("", old, new)]


def facts_in(events: Iterable[Event]) -> list[Fact]:
    return [event for event in events if isinstance(event, Fact)]
