"""What lines may take from the data folder and from the user's files."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rules.core import limits
from rules.core.game import Game
from rules.core.items import OWN, Item
from rules.core.refusal import Refusal
from rules.core.state import Fighter
from rules.core.words import Lookup, tokens
from tracker.fight.encounter import Encounter
from tracker.files import located, read_text
from tracker.store import Store
from tracker.store.entries import BRING_BACK, Shelved


class DataFolder:
    """A path in a script is looked for `beside` the script first."""

    def __init__(self, store: Store, beside: Path | None = None) -> None:
        self._store, self._beside = store, beside

    def lookup(self, game: Game) -> Lookup:
        return StoreLookup(self._store, game, self._beside)

    def carry(self, encounter: Encounter) -> list[str]:
        """In the app, each step reaches the party as it is saved."""
        return []

    def session(self, game: Game, campaign: str, begin: bool) -> list[str]:
        parties = self._store.parties
        session = parties.begin_session(game, campaign) if begin else parties.end_session(game, campaign)
        return [f"Session {session.number} {'begins' if begin else 'has ended'}."]

    def house(self, game: Game, campaign: str) -> dict[str, str]:
        """Parties that cannot be read say so when they are next wanted, and keep nobody from a fight."""
        with suppress(Refusal, OSError):
            return self._store.parties.of(game, campaign).house_rules()
        return {}

    def keep_house(self, game: Game, campaign: str, rules: dict[str, str], is_taken_back: bool) -> None:
        self._store.parties.keep_house(game, campaign, rules, is_taken_back)

    def keep(self, game: Game, item: Item) -> list[str]:
        with self._store.library.change() as shelves:
            shelves.keep_for_a_step(Shelved(game.key, item))
        return [f"This replaces the library's {old.kind} {old.name}. {BRING_BACK}" for old in shelves.replaced]

    def take_back(self, game: Game, item: Item) -> list[str]:
        with self._store.library.change() as shelves:
            is_taken_back = shelves.take_back_for_a_step(Shelved(game.key, item))
        return [] if is_taken_back else [f"The library's {item.kind} {item.name} stays as it is."]

    def import_files(self, typed: str) -> list[str]:
        from tracker.importers import import_files

        if not typed:
            raise Refusal("The file is missing: import FILE.")
        paths = [token.text for token in tokens(typed)]
        # One path needs no quotes, even with spaces in it.
        with suppress(Refusal):
            if located(typed, self._beside).exists():
                paths = [typed]
        report = import_files(
            [located(path, self._beside) for path in paths], self._store.library, parties=self._store.parties
        )
        if report.refused:
            raise Refusal(report.refused[0])
        return [report.summary(), *report.changes()]


class StoreLookup:
    def __init__(self, store: Store, game: Game, beside: Path | None = None) -> None:
        self._store, self._game, self._beside = store, game, beside

    def names(self) -> Sequence[str]:
        return [entry.name for entry in self._store.library.entries() if entry.ruleset == self._game.key]

    def names_in_the_books(self, kind: str) -> Sequence[str]:
        """The GM's own are left out, since these are shown to players."""
        found = self._store.library.search("", self._game.key, kind, most=limits.ENTRIES)
        return list(dict.fromkeys(entry.name for entry in found if entry.source != OWN))

    def entry(self, name: str, source: str) -> Fighter:
        return self._store.library.find(self._game.key, name, source).combatant()

    def party(self, campaign: str) -> Sequence[Fighter]:
        setting = self._store.parties.of(self._game, campaign).setting
        return [
            self._game.joined(member, self, setting) for member in self._store.parties.members(self._game, campaign)
        ]

    def shared(self, campaign: str) -> dict[str, tuple[int, ...]]:
        return self._store.parties.of(self._game, campaign).shared()

    def read(self, path: str) -> str:
        return read_text(located(path, self._beside))

    def item_names(self, *kinds: str) -> Sequence[str]:
        return list(dict.fromkeys(item.name for item in self._store.library.items(self._game.key, *kinds)))

    def items(self, name: str) -> Sequence[Item]:
        return self._store.library.items_named(self._game.key, name)
