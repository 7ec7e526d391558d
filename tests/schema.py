"""The stored types, written out. `uv run python -m tests.schema` keeps them as the snapshot of today's format."""

import json
import sys
from pathlib import Path
from typing import get_args

import msgspec
from msgspec import inspect

from rules.core.events import Change
from tracker.fight.history import Step
from tracker.games import GAMES, game_named
from tracker.store.entries import Entry, Version
from tracker.store.layout import Header
from tracker.store.party import Party
from tracker.store.upgrades import FORMAT

# A released format's snapshot never changes. To change a stored type after that, raise FORMAT and add an upgrade.
RELEASED = {1, 2, 3}
SNAPSHOT = Path(__file__).parent / "fixtures" / "schema" / f"format-{FORMAT}.json"


def _written(kind, structs):
    if isinstance(kind, inspect.Metadata):
        return _written(kind.type, structs)
    if isinstance(kind, inspect.StructType | inspect.NamedTupleType):
        return _struct(kind, structs)
    if isinstance(kind, inspect.LiteralType):
        return " | ".join(map(repr, kind.values))
    inner = [getattr(kind, part) for part in ("key_type", "value_type", "item_type") if hasattr(kind, part)]
    inner += getattr(kind, "item_types", ()) or getattr(kind, "types", ())
    name = type(kind).__name__.removesuffix("Type").lower()
    return f"{name}[{', '.join(_written(each, structs) for each in inner)}]" if inner else name


def _struct(kind, structs):
    name = getattr(kind, "tag", None) or kind.cls.__name__
    if name not in structs:
        structs[name] = {}
        for field in kind.fields:
            default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
            stated = "" if default is msgspec.NODEFAULT else f" = {msgspec.json.encode(default).decode()}"
            structs[name][field.encode_name] = _written(field.type, structs) + stated
    return name


def schema():
    found = {"files": {"Step": dict.fromkeys(Step.__struct_fields__, "")}}
    for kind in (Header, Entry, Version, Party, *get_args(Change)):
        _written(inspect.type_info(kind), found["files"])
    for game in map(game_named, GAMES):
        for kind in (game.state, *game.facts):
            _written(inspect.type_info(kind), found.setdefault(game.key, {}))
    return found


if __name__ == "__main__":
    if FORMAT in RELEASED:
        sys.exit(f"Format {FORMAT} is released, and its snapshot stays. Raise FORMAT, and add an upgrade.")
    SNAPSHOT.write_text(json.dumps(schema(), indent=1, sort_keys=True) + "\n", encoding="utf-8")
