"""The library of stat blocks. Its file is read at the first search, and never at the start."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Raw, convert, to_builtins
from msgspec.json import decode
from msgspec.structs import asdict, replace
from tinydb import TinyDB

from rules.core import limits
from rules.core.game import Json
from rules.core.items import OWN, Item
from rules.core.names import folded, key_of, listed, pick
from rules.core.refusal import Refusal
from rules.core.state import Fighter
from tracker.games import GAMES, game_named
from tracker.store.merging import merged
from tracker.store.shared_file import SharedFile
from tracker.store.storage import Unknown, document, encoded

STARTER = "Roundkeeper"
_NO_EDITS = Raw(b"{}")


class Entry(msgspec.Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    name: str
    source: str
    ruleset: str
    kind: str
    # The stat block as it was imported, and the fields that the GM has changed since.
    block: Raw
    edits: Raw = _NO_EDITS

    @classmethod
    def of(cls, ruleset: str, source: str, combatant: Fighter) -> "Entry":
        return cls(combatant.name, source, ruleset, game_named(ruleset).kind(combatant), encoded(combatant))

    @property
    def key(self) -> tuple[str, str, str]:
        """Importing again finds an entry by the name that it came with."""
        name = self.name if self.edits == _NO_EDITS else decode(self.block)["name"]
        return self.ruleset, folded(self.source), folded(name)

    def imported(self) -> Fighter:
        return decode(self.block, type=game_named(self.ruleset).combatant)

    def combatant(self) -> Fighter:
        if self.edits == _NO_EDITS:
            return self.imported()
        return convert(decode(self.block) | decode(self.edits), game_named(self.ruleset).combatant)

    def described(self) -> Json:
        game = game_named(self.ruleset)
        return game.describe(game.state(), self.combatant())

    def with_edits(self, edits: Raw) -> "Entry":
        if edits == _NO_EDITS:
            return self
        combatant = replace(self, edits=edits).combatant()
        return replace(self, edits=edits, name=combatant.name, kind=game_named(self.ruleset).kind(combatant))


def _parts(database: TinyDB) -> dict[str, Json]:
    named = dict[str, str | dict[str, object]]
    return {decode(row["kind"], type=str): decode(row["named"], type=named) for row in database.table("parts")}


class Shelved(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    ruleset: str
    item: Item


class Contents(NamedTuple):
    entries: list[Entry]
    items: list[Shelved]


def _contents(database: TinyDB) -> Contents:
    tables = database.storage.read() or {}
    entries = list(decode(msgspec.json.encode(tables.get("entries", {})), type=dict[str, Entry]).values())
    items = list(decode(msgspec.json.encode(tables.get("items", {})), type=dict[str, Shelved]).values())
    for entry in entries:
        # A block that cannot be read is found now, while the file can still be called damaged or newer.
        if entry.ruleset not in GAMES:
            raise Unknown(f"unknown game `{entry.ruleset}`")
        entry.combatant()
    _parts(database)
    return Contents(entries, items)


class Shelves:
    """The library while it is being changed."""

    def __init__(self, database: TinyDB, contents: Contents) -> None:
        self.entries = {entry.key: entry for entry in contents.entries}
        self.items = {(each.ruleset, each.item.key): each for each in contents.items}
        # What importers keep between files, such as a list of weapons, by kind and name.
        self.parts = _parts(database)

    def put(self, entry: Entry) -> Entry:
        """An entry that is there already is updated, and keeps the GM's edits."""
        old = self.entries.get(entry.key)
        self.entries[entry.key] = kept = entry.with_edits(old.edits) if old else entry
        return kept

    def put_item(self, ruleset: str, item: Item) -> None:
        self.items[ruleset, item.key] = Shelved(ruleset, item)

    def items_by_name(self, ruleset: str) -> dict[str, list[Item]]:
        return _by_name(each.item for each in self.items.values() if each.ruleset == ruleset)


def _by_name(items: Iterable[Item]) -> dict[str, list[Item]]:
    found: dict[str, list[Item]] = {}
    for item in items:
        found.setdefault(key_of(item.name), []).append(item)
    return found


class Library:
    def __init__(
        self,
        path: Path,
        starter: Callable[[], Iterable[Entry]],
        starter_items: Callable[[], Iterable[Shelved]],
        notices: list[str],
    ) -> None:
        self._file, self._starter = SharedFile(path, _contents, notices, "library"), starter
        self._starter_items = starter_items
        self._stamp: object = ()
        self._all: list[Entry] = []
        self._items: dict[str, dict[str, list[Item]]] = {}
        self._lists: dict[tuple[str, str, str], tuple[list[Entry], list[str]]] = {}

    def entries(self) -> list[Entry]:
        if self._stamp != (now := self._file.stamp()):
            stored, items = self._file.read()
            items = [*items, *self._starter_items()]
            self._items = {key: _by_name(each.item for each in items if each.ruleset == key) for key in GAMES}
            changed = {entry.key for entry in stored if entry.source == STARTER}
            found = stored + [entry for entry in self._starter() if entry.key not in changed]
            self._all, self._stamp, self._lists = sorted(found, key=lambda entry: entry.name.casefold()), now, {}
        return self._all

    def items_named(self, ruleset: str, name: str) -> list[Item]:
        self.entries()
        return self._items[ruleset].get(key_of(name), [])

    def items(self, ruleset: str, *kinds: str, text: str = "") -> list[Item]:
        """Those whose name holds the words of the text, the ones that begin with it first."""
        self.entries()
        wanted, words = key_of(text), key_of(text).split()
        named = [(key, items) for key, items in self._items[ruleset].items() if all(word in key for word in words)]
        named.sort(key=lambda pair: (not pair[0].startswith(wanted), pair[1][0].name.casefold()))
        return [item for _, items in named for item in items if not kinds or item.kind in kinds]

    def keep_item(self, ruleset: str, item: Item, instead_of: Item | None = None) -> None:
        """One with neither a text nor options says nothing, and takes away the one of its name."""
        with self.change() as shelves:
            for gone in filter(None, (item, instead_of)):
                shelves.items.pop((ruleset, gone.key), None)
            if item.text or item.options:
                shelves.put_item(ruleset, item)

    def search(self, text: str, ruleset: str = "", kind: str = "", source: str = "", most: int = 500) -> list[Entry]:
        """Best first: names that begin with the text, names that hold its words, then names that are near it."""
        everything = self.entries()
        if (ruleset, kind, source) not in self._lists:
            kept = [
                e
                for e in everything
                if ruleset in ("", e.ruleset) and kind in ("", e.kind) and source in ("", e.source)
            ]
            self._lists[ruleset, kind, source] = kept, [folded(entry.name) for entry in kept]
        entries, names = self._lists[ruleset, kind, source]
        wanted = folded(" ".join(text.split()))
        holding: Iterable[int] = range(len(names))
        for word in wanted.split():
            holding = [at for at in holding if word in names[at]]
        found = sorted(holding, key=lambda at: not names[at].startswith(wanted))[:most]
        if len(found) < 10 and len(wanted) > 2:
            from rapidfuzz import fuzz, process

            near = process.extract(wanted, names, scorer=fuzz.partial_ratio, limit=10, score_cutoff=79)
            found += [at for name, _, at in near if at not in found and len(name) >= len(wanted) - 2]
        return [entries[at] for at in found]

    def find(self, ruleset: str, name: str, source: str = "") -> Entry:
        entries = [entry for entry in self.entries() if entry.ruleset == ruleset]
        if source:
            source = pick(source, (entry.source for entry in entries), "source")
            entries = [entry for entry in entries if entry.source == source]
        name = pick(name, (entry.name for entry in entries), "library entry")
        found = [entry for entry in entries if folded(entry.name) == folded(name)]
        # What the GM brought in comes before what Roundkeeper ships.
        found = [entry for entry in found if entry.source != STARTER] or found
        if len({entry.source for entry in found}) > 1:
            sources = listed(f'from="{entry.source}"' for entry in found)
            raise Refusal(f"{name} is in several sources. End the line with {sources}.")
        return found[0]

    @contextmanager
    def change(self) -> Iterator[Shelves]:
        with self._file.change() as (database, contents):
            shelves = Shelves(database, contents)
            yield shelves
            if max(len(shelves.entries), len(shelves.items)) > limits.ENTRIES:
                raise Refusal(f"The library holds at most {limits.ENTRIES:,} entries. Nothing was changed.")
            for table in ("entries", "items", "parts"):
                database.table(table).truncate()
            database.table("entries").insert_multiple(document(**asdict(e)) for e in shelves.entries.values())
            database.table("items").insert_multiple(document(**asdict(each)) for each in shelves.items.values())
            database.table("parts").insert_multiple(document(kind=k, named=v) for k, v in shelves.parts.items())

    def add(self, ruleset: str, combatant: Fighter) -> Entry:
        entry = Entry.of(ruleset, OWN, combatant)
        with self.change() as shelves:
            if entry.key in shelves.entries:
                raise Refusal(f"You already have a {entry.name} of your own. Give this one another name.")
            return shelves.put(entry)

    def edit(self, entry: Entry, combatant: Fighter) -> Entry:
        with self.change() as shelves:
            now = shelves.entries.get(entry.key, entry)
            entry, combatant = now, merged(entry.combatant(), combatant, now.combatant())
            if entry.source == OWN:
                shelves.entries.pop(entry.key, None)
                edited = Entry.of(entry.ruleset, OWN, combatant)
                if edited.key in shelves.entries:
                    raise Refusal(f"You already have a {edited.name} of your own. Give this one another name.")
            else:
                imported, fields = entry.imported(), combatant.__struct_fields__
                edits = {f: getattr(combatant, f) for f in fields if getattr(combatant, f) != getattr(imported, f)}
                edited = Entry.of(entry.ruleset, entry.source, imported).with_edits(encoded(to_builtins(edits)))
            shelves.entries[edited.key] = edited
        return edited

    def remove(self, entry: Entry) -> None:
        with self.change() as shelves:
            if not shelves.entries.pop(entry.key, None):
                raise Refusal(f"{entry.name} comes with Roundkeeper, and stays.")

    def put_back(self, entry: Entry) -> None:
        with self.change() as shelves:
            if shelves.entries.setdefault(entry.key, entry) != entry:
                raise Refusal(f"There is a new {entry.name} by now, which stays.")
