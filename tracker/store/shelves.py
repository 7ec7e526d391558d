"""The library while it is being changed. Whatever a change replaces is kept as an earlier version."""

from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

import msgspec
from msgspec.json import decode
from msgspec.structs import asdict, replace
from tinydb import TinyDB

from rules.core.game import Json
from rules.core.items import OWN, Item
from rules.core.merge import Conflict
from rules.core.names import key_of
from tracker.games import GAMES, game_named
from tracker.store.entries import LEFT_OUT, MADE, Entry, Shelved, Version
from tracker.store.layout import now
from tracker.store.storage import Unknown, document

_BY_AN_IMPORT = "replaced by an import"


class Contents(NamedTuple):
    entries: list[Entry]
    items: list[Shelved]
    # Oldest first.
    versions: list[Version]
    # What importers keep between files, such as a list of weapons, by kind and name.
    parts: dict[str, Json]


def contents_of(database: TinyDB) -> Contents:
    tables = database.storage.read() or {}
    entries = list(decode(msgspec.json.encode(tables.get("entries", {})), type=dict[str, Entry]).values())
    items = list(decode(msgspec.json.encode(tables.get("items", {})), type=dict[str, Shelved]).values())
    versions = list(decode(msgspec.json.encode(tables.get("versions", {})), type=dict[str, Version]).values())
    for entry in (*entries, *(version.entry for version in versions if version.entry)):
        # A block that cannot be read is found now, while the file can still be called damaged or newer.
        if entry.ruleset not in GAMES:
            raise Unknown(f"unknown game `{entry.ruleset}`")
        entry.combatant()
    named = dict[str, str | dict[str, object]]
    parts = {decode(row["kind"], type=str): decode(row["named"], type=named) for row in database.table("parts")}
    return Contents(entries, items, versions, parts)


def by_name(items: Iterable[Item]) -> dict[str, list[Item]]:
    found: dict[str, list[Item]] = {}
    for item in items:
        found.setdefault(key_of(item.name), []).append(item)
    return found


def _checksum(value: object) -> int:
    return crc32(msgspec.json.encode(value)) + 1


def _sheet(entry: Entry) -> dict[str, str]:
    """What the GM would see as a change, without the texts and numbers that other files fill in."""
    return game_named(entry.ruleset).sheet(entry.combatant())


class Shelves:
    def __init__(self, contents: Contents) -> None:
        self.entries = {entry.key: entry for entry in contents.entries}
        self.items = {each.key: each for each in contents.items}
        self.versions, self.parts = contents.versions, contents.parts
        # What this change has replaced, and what an import held that it left out.
        self.replaced: list[Entry | Item] = []
        self.left_out: list[Entry | Item] = []

    def write(self, database: TinyDB) -> None:
        rows = {
            "entries": [document(**asdict(entry)) for entry in self.entries.values()],
            "items": [document(**asdict(each)) for each in self.items.values()],
            "versions": [document(**asdict(version)) for version in self.versions],
            "parts": [document(kind=kind, named=named) for kind, named in self.parts.items()],
        }
        for table, documents in rows.items():
            database.table(table).truncate()
            database.table(table).insert_multiple(documents)

    def items_by_name(self, ruleset: str) -> dict[str, list[Item]]:
        return by_name(each.item for each in self.items.values() if each.ruleset == ruleset)

    def set_aside(self, old: Entry | Shelved | None, why: str, step: int = 0) -> None:
        entry, item = (old, None) if isinstance(old, Entry) else (None, old)
        self.versions = [each for each in self.versions if each.step or (each.entry, each.item) != (entry, item)]
        self.versions.append(Version(now(), why, entry, item, step))

    def put(self, entry: Entry, why: str) -> None:
        if (old := self.entries.get(entry.key)) and old.combatant() != entry.combatant():
            self.set_aside(old, why)
        self.entries[entry.key] = entry

    def put_item(self, shelved: Shelved, why: str) -> None:
        if (old := self.items.get(shelved.key)) and old != shelved:
            self.set_aside(old, why)
            self.replaced.append(old.item)
        self.items[shelved.key] = shelved

    def update(self, entry: Entry) -> tuple[Entry, list[Conflict]]:
        """Give an entry a new stat block, with the GM's edits made to it. Where both changed a value, theirs stays."""
        old, conflicts = self.entries.get(entry.key), list[Conflict]()
        if old and old.is_edited:
            sheet, conflicts = game_named(entry.ruleset).merged(old.imported(), old.combatant(), entry.combatant(), ())
            entry = entry.edited_to(sheet)
        self.entries[entry.key] = entry
        return entry, conflicts

    def _is_the_gms_work(self, key: object, old: object, new: object) -> bool:
        """Whether something of "My own" was written or changed here, and is not as an import left it."""
        imported = self.parts.setdefault("imported", {})
        if old not in (None, new) and imported.get(str(key)) != str(_checksum(old)):
            return True
        imported[str(key)] = str(_checksum(new))
        return False

    def import_entry(self, entry: Entry) -> tuple[Entry, list[Conflict]]:
        old = self.entries.get(entry.key)
        if entry.source == OWN and self._is_the_gms_work(entry.key, old and _sheet(old), _sheet(entry)):
            self.set_aside(entry, LEFT_OUT)
            self.left_out.append(entry)
            return self.entries[entry.key], []
        entry, conflicts = self.update(entry)
        if old and old.combatant() != entry.combatant():
            self.set_aside(old, _BY_AN_IMPORT)
            self.replaced.append(old)
        return entry, conflicts

    def import_item(self, shelved: Shelved) -> None:
        if shelved.item.source == OWN and self._is_the_gms_work(shelved.key, self.items.get(shelved.key), shelved):
            self.set_aside(shelved, LEFT_OUT)
            self.left_out.append(shelved.item)
        else:
            self.put_item(shelved, _BY_AN_IMPORT)

    def keep_for_a_step(self, shelved: Shelved) -> None:
        """A text that the item had stays, if the new one brings none. With no text and no options it is removed."""
        old = self.items.pop(shelved.key, None)
        self.set_aside(old, "replaced in a fight", step=_checksum(shelved))
        item = replace(shelved.item, text=shelved.item.text or (old.item.text if old else ""))
        if item.text or item.options:
            self.items[shelved.key] = replace(shelved, item=item)
        if old and old.item != item:
            self.replaced.append(old.item)

    def take_back_for_a_step(self, shelved: Shelved) -> bool:
        """False if the item has been changed since, and so stays."""
        before = [version for version in self.versions if version.step == _checksum(shelved)]
        now = self.items.get(shelved.key)
        if not before or (now.item.options if now else {}) != shelved.item.options:
            return False
        self.versions.remove(before[-1])
        self.items.pop(shelved.key, None)
        if old := before[-1].item:
            self.items[shelved.key] = old
        if now and now.item.text not in (shelved.item.text, old and old.item.text):
            self.set_aside(now, "undone in a fight")
        return True

    def bring_back(self, version: Version) -> None:
        why = "replaced by an earlier version"
        self.versions = [each for each in self.versions if each != version]
        if version.why == MADE:
            made = (
                self.entries.pop(version.entry.key)
                if version.entry
                else version.item and self.items.pop(version.item.key)
            )
            self.set_aside(made, "removed")
        elif version.entry:
            self.put(version.entry, why)
        elif version.item:
            self.put_item(version.item, why)
