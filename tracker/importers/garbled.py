"""Finding what an earlier import of a file read in the wrong encoding, so that the right reading replaces it."""

import re
from collections.abc import Hashable, Mapping
from typing import TypeVar

from msgspec import to_builtins

from tracker.games import game_named
from tracker.importers.findings import Findings
from tracker.store.entries import Entry, Shelved
from tracker.store.shelves import Shelves

T = TypeVar("T", Entry, Shelved)
K = TypeVar("K", bound=Hashable)


def _in_ascii(held: Entry | Shelved) -> str:
    """Return its name, source and numbers without the letters that an encoding can change."""
    if isinstance(held, Shelved):
        return re.sub(r"[^!-~]", "", str(to_builtins(held)))
    sheet = held.imported()
    return re.sub(r"[^!-~]", "", f"{held.ruleset} {held.source} {game_named(held.ruleset).sheet(sheet)} {sheet.name}")


def _move_to_the_right_names(held: dict[K, T], read_now: Mapping[K, T]) -> None:
    sources = {re.sub(r"[^!-~]", "", _source(each)) for each in read_now.values()}
    earlier: dict[str, list[K]] = {}
    for key, each in held.items():
        if key not in read_now and re.sub(r"[^!-~]", "", _source(each)) in sources and not str(key).isascii():
            earlier.setdefault(_in_ascii(each), []).append(key)
    for key, each in read_now.items():
        if key not in held and (garbled := earlier.get(_in_ascii(each))):
            held[key] = held.pop(garbled.pop(0))


def _source(held: Entry | Shelved) -> str:
    return held.source if isinstance(held, Entry) else held.item.source


def make_way_for(shelves: Shelves, file: Findings) -> None:
    """Put each garbled entry and item where this file's will go. The import then replaces it, and keeps the edits."""
    entries = [Entry.of(find.ruleset, find.source, find.combatant) for find in file.finds]
    items = [Shelved(ruleset, item) for ruleset, item in file.items]
    _move_to_the_right_names(shelves.entries, {entry.key: entry for entry in entries})
    _move_to_the_right_names(shelves.items, {item.key: item for item in items})
