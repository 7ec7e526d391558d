"""The data folder: fights, parties and the library, each in TinyDB files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from rules.game import AnyGame
from tracker.files import located, read_text
from tracker.store.fights import Fights, Save
from tracker.store.layout import header_of
from tracker.store.library import Library
from tracker.store.own_toml import starter
from tracker.store.parties import Parties


class Store:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or user_data_path("roundkeeper", appauthor=False)).absolute()
        self.fights = Fights(self.folder / "fights")
        self.library = Library(self.folder / "library.json", starter)
        self.parties = Parties(self.folder / "parties.json", self.fights)

    def keep(self, save: Save) -> None:
        """Write a fight once, and let go of it."""
        with save:
            save.write()
            self.parties.carry(header_of(save.encounter), save.encounter.state)


class StoreShelf:
    """What lines of one game may take from the data folder, and from the user's files."""

    def __init__(self, store: Store, game: AnyGame, beside: Path | None = None) -> None:
        self._store, self._game, self._beside = store, game, beside

    def names(self) -> Sequence[str]:
        return [entry.name for entry in self._store.library.entries() if entry.ruleset == self._game.key]

    def entry(self, name: str, source: str) -> Any:
        return self._store.library.find(self._game.key, name, source).combatant()

    def party(self, campaign: str) -> Sequence[Any]:
        return self._store.parties.members(self._game, campaign)

    def read(self, path: str) -> str:
        return read_text(located(path, self._beside))
