"""The layout of a saved fight. docs/saves.md describes it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct, convert
from msgspec.structs import asdict, replace

from rules.core.events import Change, Changed, Event, Joined, Merged, Set, Spliced
from rules.core.game import Game
from rules.core.state import field_types
from tracker.fight.encounter import Encounter
from tracker.fight.history import Step
from tracker.games import GAMES, game_named
from tracker.store.storage import FAULTS, Damaged, Newer, Tables, Unknown, document, is_unknown, tables_of
from tracker.store.upgrades import FORMAT, upgraded


class Header(Struct, frozen=True, forbid_unknown_fields=True):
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
    # The id of the data folder in which it was ended. Only there does it change the party by itself.
    ended_in: str = ""
    # For the list too: what the game is called, if not as its ruleset is.
    setting: str = ""
    # The id of its campaign, if that had a party when the fight was saved. The campaign may have a new name since.
    campaign_id: str = ""


class _Top(Struct):
    encounter: Raw


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def header_of(encounter: Encounter) -> Header:
    state = encounter.states[encounter.head]
    about = FORMAT, encounter.id, encounter.name, encounter.game.key, now()
    position = encounter.head, encounter.undone, encounter.carries
    title = encounter.game.title_of(state)
    setting = "" if title == encounter.game.title else title
    return Header(*about, *position, state.campaign, state.round, state.outcome, len(encounter.path), setting=setting)


def step_document(step: Step) -> dict[str, Raw]:
    stored = {key: value for key, value in asdict(step).items() if value}
    return document(parent=step.parent) | document(**stored)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise Damaged(f"{path.name} is missing.") from None
    except FAULTS as fault:
        if is_unknown(fault):
            raise Newer(f"{path.name} was saved by a newer Roundkeeper ({fault}). Upgrade to open it.") from None
        raise Damaged(f"{path.name} is damaged, or is not a saved fight.") from None


def _header(tables: Tables, path: Path) -> Header:
    fields = {key: msgspec.json.decode(value) for key, value in tables["encounter"]["1"].items()}
    if fields["format"] > FORMAT or fields["ruleset"] not in GAMES:
        name = str(fields.get("name", path.name))
        raise Newer(f"{name} was saved by a newer Roundkeeper (format {fields['format']}). Upgrade to open it.")
    return convert(fields, Header)


def read_header(path: Path) -> Header:
    with _reading(path):
        top = msgspec.json.decode(path.read_bytes(), type=_Top)
        return _header(tables_of(b'{"encounter":' + top.encounter + b"}"), path)


def _value(game: Game, who: str, field: str, stored: object) -> Any:
    """A stored value of a combatant's field, or with no `who` of the fight's, as its own type."""
    owner: type = game.combatant if who else game.state
    types = field_types(owner)
    if field not in types:
        raise Unknown(f"unknown field `{field}`")
    if field in ("party_taken", "departed"):
        return convert(stored, tuple[game.combatant, ...])  # type: ignore[name-defined]
    return convert(stored, types[field])


def _typed(event: Event, game: Game) -> Event:
    match event:
        case Joined():
            return Joined(convert(event.combatant, game.combatant), event.at)
        case Changed():
            return Changed(event.who, {key: _value(game, event.who, key, v) for key, v in event.values.items()})
        case Set():
            return Set({key: _value(game, "", key, value) for key, value in event.values.items()})
        case Spliced():
            return replace(event, items=_value(game, event.who, event.field, event.items))
        case Merged():
            return replace(event, put=_value(game, event.who, event.field, event.put))
    return event


@cache
def _events_decoder(game: Game) -> msgspec.json.Decoder[tuple[Event, ...]]:
    any_event = reduce(or_, game.facts, Change)
    return msgspec.json.Decoder(tuple[any_event, ...])  # type: ignore[valid-type]


def _step(stored: dict[str, Raw], game: Game) -> Step:
    if unknown := stored.keys() - set(Step.__struct_fields__):
        raise Unknown(f"unknown field `{min(unknown)}`")
    fields = {key: msgspec.json.decode(value) for key, value in stored.items() if key != "events"}
    step = convert({"line": "", **fields, "events": ()}, Step)
    events = _events_decoder(game).decode(stored.get("events", b"[]"))
    return replace(step, events=tuple([_typed(event, game) for event in events]))


def _require_linked(step: Step, id_: int) -> None:
    """Only the first step has no parent, and no step points ahead."""
    earliest_parent = 0 if id_ == 1 else 1
    if not (earliest_parent <= step.parent < id_ and 0 <= step.undo_to < id_):
        raise ValueError("a step follows one that is not there")


def _begins_with(stored: dict[str, dict[str, Raw]], known: Encounter) -> bool:
    last = stored.get(str(len(known.steps)))
    return last is not None and _step(last, known.game) == known.steps[-1]


class Loaded(NamedTuple):
    encounter: Encounter
    # In today's format, whichever the file is in.
    tables: Tables
    header: Header


def load(path: Path, known: Encounter | None = None) -> Loaded:
    """Rebuild a fight from its events. An earlier reading of the same fight saves reading its steps again."""
    with _reading(path):
        tables = tables_of(path.read_bytes())
        header = _header(tables, path)
        tables = upgraded("fight", tables, header.format)
        stored = tables["steps"]
        encounter = Encounter(game_named(header.ruleset), "Saved")
        # A name that was taken once is not judged again.
        encounter.name = header.name
        if known and known.id == header.id and _begins_with(stored, known):
            encounter.states = known.states.copy()
        for id_ in range(len(encounter.steps) + 1, len(stored) + 1):
            step = _step(stored[str(id_)], encounter.game)
            _require_linked(step, id_)
            encounter.record(step)
        if not all(1 <= id_ <= len(stored) for id_ in (header.head, *header.undone)):
            raise ValueError("the fight stands at a step that is not there")
        encounter.id, encounter.carries, encounter.undone = header.id, header.carries, header.undone
        encounter.go(header.head)
    return Loaded(encounter, tables, header)
