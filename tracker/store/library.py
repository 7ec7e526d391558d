"""The library of stat blocks. Its file is read at the first search, and never at the start."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock, Thread

from rules.core import limits
from rules.core.game import Json
from rules.core.items import OWN, Item
from rules.core.names import folded, key_of, listed, pick
from rules.core.refusal import Refusal
from rules.core.state import Fighter
from tracker.games import GAMES, game_named
from tracker.store.entries import LEFT_OUT, MADE, STARTER, Entry, Shelved, Version
from tracker.store.search import Index
from tracker.store.shared_file import SharedFile
from tracker.store.shelves import Shelves, by_name, contents_of


class Library:
    def __init__(
        self,
        path: Path,
        starter: Callable[[], Iterable[Entry]],
        starter_items: Callable[[], Iterable[Shelved]],
        notices: list[str],
        in_memory: bool = False,
    ) -> None:
        self._file, self._starter = SharedFile(path, contents_of, notices, "library", in_memory), starter
        self._starter_items = starter_items
        self._reading = RLock()
        self._stamp: object = ()
        self._all: list[Entry] = []
        self._items: dict[str, dict[str, list[Item]]] = {}
        self._lists: dict[tuple[str, str, str], Index] = {}

    def read_ahead(self) -> None:
        """Read it on another thread, so that it is there when it is first wanted. Any fault is met again then."""

        def read() -> None:
            with suppress(Refusal, OSError):
                self.entries()

        Thread(target=read, name="library", daemon=True).start()

    def entries(self) -> list[Entry]:
        with self._reading:
            return self._read_if_changed()

    def _read_if_changed(self) -> list[Entry]:
        if self._stamp != (now := self._file.stamp()):
            stored, items, _, _ = self._file.read()
            items = [*items, *self._starter_items()]
            self._items = {key: by_name(each.item for each in items if each.ruleset == key) for key in GAMES}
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

    def keep_item(self, ruleset: str, item: Item, instead_of: Item | None = None) -> list[Item]:
        """Returns the other item that had its name, if there was one."""
        with self.change() as shelves:
            if old := instead_of and shelves.items.pop(Shelved(ruleset, instead_of).key, None):
                shelves.set_aside(old, "edited")
            elif Shelved(ruleset, item).key not in shelves.items:
                shelves.set_aside(Shelved(ruleset, item), MADE)
            shelves.put_item(Shelved(ruleset, item), "replaced by one of the same name")
        return [each for each in shelves.replaced if isinstance(each, Item)]

    def remove_item(self, ruleset: str, item: Item) -> None:
        with self.change() as shelves:
            if not (old := shelves.items.pop(Shelved(ruleset, item).key, None)):
                raise Refusal(f"{item.name} comes with Roundkeeper, and stays.")
            shelves.set_aside(old, "removed")

    def parts(self, kind: str) -> Json:
        return self._file.read().parts.get(kind, {})

    def versions(self) -> list[Version]:
        """What has been replaced, edited or removed, newest first."""
        contents = self._file.read()
        items = {each.key: each for each in contents.items}
        held = [version for version in reversed(contents.versions) if version.held and version.why != MADE]
        return [version for version in held if not version.item or items.get(version.item.key) != version.item]

    def last_change(self) -> Version | None:
        """The version that takes back what was last made, edited, replaced or removed."""
        contents, earlier = self._file.read(), self.versions()
        for version in reversed(contents.versions):
            is_as_made = version.why == MADE and (version.entry in contents.entries or version.item in contents.items)
            if is_as_made or (version.why != LEFT_OUT and version in earlier):
                return version
        return None

    def bring_back(self, version: Version) -> None:
        """What it replaces becomes an earlier version in its turn."""
        with self.change() as shelves:
            shelves.bring_back(version)

    def search(self, text: str, ruleset: str = "", kind: str = "", source: str = "", most: int = 500) -> list[Entry]:
        """Best first: see `Index.search`."""
        everything = self.entries()
        if (ruleset, kind, source) not in self._lists:
            kept = [
                e
                for e in everything
                if ruleset in ("", e.ruleset) and kind in ("", e.kind) and source in ("", e.source)
            ]
            self._lists[ruleset, kind, source] = Index(kept)
        return self._lists[ruleset, kind, source].search(text, most)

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
            shelves = Shelves(contents)
            yield shelves
            if max(len(shelves.entries), len(shelves.items)) > limits.ENTRIES:
                raise Refusal(f"The library holds at most {limits.ENTRIES:,} entries. Nothing was changed.")
            shelves.write(database)

    def add(self, ruleset: str, combatant: Fighter) -> Entry:
        entry = Entry.of(ruleset, OWN, combatant)
        with self.change() as shelves:
            if entry.key in shelves.entries:
                raise Refusal(f"You already have a {entry.name} of your own. Give this one another name.")
            shelves.entries[entry.key] = entry
            shelves.set_aside(entry, MADE)
        return entry

    def edit(self, entry: Entry, combatant: Fighter) -> Entry:
        with self.change() as shelves:
            now = shelves.entries.get(entry.key, entry)
            combatant = game_named(entry.ruleset).merged_or_refused(entry.combatant(), combatant, now.combatant())
            if now.source == OWN:
                shelves.entries.pop(now.key, None)
                edited = Entry.of(now.ruleset, OWN, combatant)
                if edited.key in shelves.entries:
                    raise Refusal(f"You already have a {edited.name} of your own. Give this one another name.")
            else:
                edited = now.edited_to(combatant)
            if combatant != now.combatant():
                shelves.set_aside(now, "edited")
            shelves.entries[edited.key] = edited
        return edited

    def remove(self, entry: Entry) -> None:
        with self.change() as shelves:
            if not (old := shelves.entries.pop(entry.key, None)):
                raise Refusal(f"{entry.name} comes with Roundkeeper, and stays.")
            shelves.set_aside(old, "removed")
