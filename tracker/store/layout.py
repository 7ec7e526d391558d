"""The layout of a saved fight. docs/saves.md describes it."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct, convert

from rules.events import Changed, Event, Joined, Set
from rules.game import AnyGame
from rules.refusal import Refusal
from rules.state import field_types
from tracker.encounter import Encounter, Step
from tracker.games import GAMES, game_named
from tracker.store.storage import Damaged, Tables, document, tables_of

FORMAT = 1
_EVENTS = msgspec.json.Decoder(tuple[Event, ...])
_FAULTS = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Header(Struct, frozen=True):
    format: int
    id: str
    name: str
    ruleset: str
    updated: str
    head: int
    undone: list[int]
    carries: bool
    # Copied from the state, so that a list of fights needs no step.
    campaign: str
    round: int
    outcome: str
    steps: int


class _Top(Struct):
    encounter: Raw


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def header_of(encounter: Encounter) -> Header:
    state = encounter.states[encounter.head]
    about = FORMAT, encounter.id, encounter.name, encounter.game.key, now()
    position = encounter.head, encounter.undone, encounter.carries
    return Header(*about, *position, state.campaign, state.round, state.outcome, len(encounter.path))


def step_document(step: Step) -> dict[str, Raw]:
    return document(**{key: value for key, value in msgspec.structs.asdict(step).items() if value or key == "parent"})


def _header(tables: Tables, path: Path) -> Header:
    fields = {key: msgspec.json.decode(value) for key, value in tables["encounter"]["1"].items()}
    if fields["format"] > FORMAT or fields["ruleset"] not in GAMES:
        name = str(fields.get("name", path.name))
        raise Refusal(f"{name} was saved by a newer Roundkeeper (format {fields['format']}). Upgrade to open it.")
    return convert(fields, Header)


def read_header(path: Path) -> Header:
    try:
        top = msgspec.json.decode(path.read_bytes(), type=_Top)
        return _header(tables_of(b'{"encounter":' + top.encounter + b"}"), path)
    except _FAULTS:
        raise Damaged(f"{path.name} is damaged, or is not a saved fight.") from None


def _typed(event: Event, game: AnyGame) -> Event:
    if isinstance(event, Joined):
        return Joined(convert(event.combatant, game.combatant), event.at)
    if isinstance(event, Changed | Set):
        kind: type = game.combatant if isinstance(event, Changed) else game.state
        types = field_types(kind)
        values = {key: convert(value, types[key]) for key, value in event.values.items()}
        return msgspec.structs.replace(event, values=values)
    return event


def _step(stored: dict[str, Raw], game: AnyGame) -> Step:
    fields: dict[str, Any] = {key: msgspec.json.decode(value) for key, value in stored.items() if key != "events"}
    step = convert({"line": "", **fields, "events": ()}, Step)
    events = _EVENTS.decode(stored.get("events", b"[]"))
    return msgspec.structs.replace(step, events=tuple([_typed(event, game) for event in events]))


def load(path: Path, known: Encounter | None = None) -> tuple[Encounter, Tables]:
    """Rebuild a fight from its events. An earlier reading of the same fight saves reading its steps again."""
    try:
        tables = tables_of(path.read_bytes())
        header, stored = _header(tables, path), tables["steps"]
        encounter = Encounter(game_named(header.ruleset), header.name)
        if known and known.id == header.id and _begins_with(stored, known):
            encounter.steps, encounter.states = known.steps[:], known.states[:]
        for id_ in range(len(encounter.steps) + 1, len(stored) + 1):
            step = _step(stored[str(id_)], encounter.game)
            if not (id_ > 1) <= step.parent < id_ or not 0 <= step.undo_to < id_:
                raise ValueError("a step follows one that is not there")
            encounter.record(step)
        if not all(1 <= id_ <= len(stored) for id_ in (header.head, *header.undone)):
            raise ValueError("the fight stands at a step that is not there")
        encounter.id, encounter.carries, encounter.undone = header.id, header.carries, header.undone
        encounter.go(header.head)
    except _FAULTS:
        raise Damaged(f"{path.name} is damaged, or is not a saved fight.") from None
    return encounter, tables


def _begins_with(stored: dict[str, Any], known: Encounter) -> bool:
    last = stored.get(str(len(known.steps)))
    return last is not None and _step(last, known.game) == known.steps[-1]
