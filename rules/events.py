"""Events: what was rolled and what came of it.

Four of them change the state, and hold the new values themselves, so that applying one needs no rule and no table.
The other three are the log.
"""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rules.state import Fight, S, Value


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


class Told(Value, frozen=True, tag="told"):
    """A line of the log. Players may read `text`, unless it is secret; `detail` is for the GM alone."""

    text: str
    who: tuple[str, ...] = ()
    # "", or: round, turn, critical, fall, death, note, warning, forced, amendment
    kind: str = ""
    detail: str = ""
    secret: bool = False


class Rolled(Value, frozen=True, tag="rolled"):
    """One roll. `result` is written as it would be typed; `score` is what the dice gave, against `expected`."""

    who: str
    what: str
    kind: str
    pool: str
    result: str
    summary: str = ""
    typed: bool = False
    score: int = 0
    expected: float | None = None
    detail: str = ""
    secret: bool = False


class Harmed(Value, frozen=True, tag="harmed"):
    """Damage taken. A negative amount takes back part of an earlier hit."""

    who: str
    amount: int
    track: str
    by: str = ""
    cause: str = ""
    detail: str = ""


Entry = Told | Rolled | Harmed
Event = Joined | Left | Changed | Set | Told | Rolled | Harmed


def apply(state: S, event: Event) -> S:
    match event:
        case Set():
            return replace(state, **event.values)
        case Changed():
            changed = replace(state.combatants[event.who], **event.values)
            return replace(state, combatants={**state.combatants, event.who: changed})
        case Joined():
            everyone = list(state.combatants.items())
            everyone.insert(event.at, (event.combatant.name, event.combatant))
            return replace(state, combatants=dict(everyone))
        case Left():
            return replace(state, combatants={n: c for n, c in state.combatants.items() if n != event.who})
    return state


def applied(state: S, events: Iterable[Event]) -> S:
    for event in events:
        state = apply(state, event)
    return state


def _differences(old: Value, new: Value) -> dict[str, Any]:
    fields = (field for field in new.__struct_fields__ if field != "combatants")
    return {field: getattr(new, field) for field in fields if getattr(new, field) != getattr(old, field)}


def changes(old: Fight[Any], new: Fight[Any]) -> list[Event]:
    """The events that lead from one state to the other."""
    events: list[Event] = [Left(name) for name in old.combatants if name not in new.combatants]
    for at, (name, combatant) in enumerate(new.combatants.items()):
        before = old.combatants.get(name)
        if before is None:
            events.append(Joined(combatant, at))
        elif before is not combatant and (values := _differences(before, combatant)):
            events.append(Changed(name, values))
    if values := _differences(old, new):
        events.append(Set(values))
    return events


def entries(events: Iterable[Event]) -> list[Entry]:
    return [event for event in events if isinstance(event, Told | Rolled | Harmed)]


def involved(entry: Entry) -> tuple[str, ...]:
    if isinstance(entry, Told):
        return entry.who
    return (entry.who, entry.by) if isinstance(entry, Harmed) and entry.by else (entry.who,)


def headline(entry: Entry) -> str:
    """The entry in words, without its detail."""
    if isinstance(entry, Told):
        return entry.text
    if isinstance(entry, Rolled):
        return f"{entry.what}: {entry.summary}"
    track = "wound" if entry.track == "wounds" and abs(entry.amount) == 1 else entry.track
    verb = "is spared" if entry.amount < 0 else "takes"
    return f"{entry.who} {verb} {abs(entry.amount)} {track}" + (f" ({entry.cause})" if entry.cause else "")


def sentence(entry: Entry) -> str:
    pool = f" [{entry.pool}]" if isinstance(entry, Rolled) and entry.pool else ""
    return headline(entry) + pool + (f" · {entry.detail}" if entry.detail else "")
