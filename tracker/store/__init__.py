"""The data folder: fights, parties and the library, each in TinyDB files."""

from pathlib import Path

from platformdirs import user_data_path

from tracker.fight.encounter import Encounter
from tracker.store.fights import Fights, Save
from tracker.store.layout import header_of
from tracker.store.library import Library
from tracker.store.own_toml import starter, starter_items
from tracker.store.parties import Parties, Party


class Store:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or user_data_path("roundkeeper", appauthor=False)).absolute()
        # What the GM should be told about a file that was not as it should be.
        self.notices: list[str] = []
        self.fights = Fights(self.folder / "fights")
        self.library = Library(self.folder / "library.json", starter, starter_items, self.notices)
        self.parties = Parties(self.folder / "parties.json", self.fights, self.notices)

    def take_notices(self) -> list[str]:
        taken = self.notices[:]
        del self.notices[: len(taken)]
        return taken

    def keep(self, save: Save) -> None:
        """Write a fight once, and let go of it."""
        with save:
            save.write()
            self.parties.carry(header_of(save.encounter), save.encounter.state)

    def fights_of(self, party: Party, session: int) -> list[Encounter]:
        """Those that ended in a session, as far as they can still be read."""
        saved = {fight.header.id: fight for fight in self.fights.list() if fight.header}
        return [self.fights.read(saved[id_]) for id_ in party.fights_of(session) if id_ in saved]
