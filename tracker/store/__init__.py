"""The data folder: fights, parties and the library, each in TinyDB files."""

from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from rules.core.refusal import Refusal
from tracker.fight.encounter import Encounter
from tracker.store.addresses import Addresses
from tracker.store.disk import remove_old_leftovers
from tracker.store.fights import Fights, Listing, Save
from tracker.store.folder_id import FolderId
from tracker.store.library import Library
from tracker.store.own_toml import starter, starter_items
from tracker.store.parties import Parties
from tracker.store.party import Party, party_of


class Store:
    """With `in_memory`, what is changed in the library and the parties never reaches the disk."""

    def __init__(self, folder: Path | None = None, in_memory: bool = False, notices: list[str] | None = None) -> None:
        self.folder = (folder or user_data_path("roundkeeper", appauthor=False)).absolute()
        # What the GM should be told about a file that was not as it should be.
        self.notices = [] if notices is None else notices
        self.fights = Fights(self.folder / "fights", FolderId(self.folder, in_memory), lambda: self.parties.as_stored())
        self.library = Library(self.folder / "library.json", starter, starter_items, self.notices, in_memory)
        self.parties: Parties = Parties(self.folder / "parties.json", self.fights, self.notices, in_memory)
        self.addresses = Addresses(self.folder / "phones.json", self.notices)

    def take_notices(self) -> list[str]:
        taken = self.notices[:]
        del self.notices[: len(taken)]
        return list(dict.fromkeys(taken))

    def keep(self, save: Save) -> None:
        """Write a fight once, and let go of it."""
        with save:
            self.parties.carry(save.write(), save.encounter.state)

    def _wake_its_campaign(self, fight: Listing) -> None:
        """A fight cannot be played without its party, so that comes out of the bin with it."""
        party = fight.header and party_of(self.parties.as_stored(), fight.header)
        if party and party.binned:
            name = self.parties.take_out_of_the_bin(party)
            self.notices.append(f"The party of {name or fight.name} is back from the bin too.")

    def restore(self, fight: Listing) -> str:
        """Take a fight out of the bin, and return its name."""
        self._wake_its_campaign(fight)
        return self.fights.restore(fight)

    def open(self, fight: Listing, take_over: bool = False) -> Save:
        """For playing. One that was ended somewhere else leaves the party alone."""
        self._wake_its_campaign(fight)
        save = self.fights.open(fight, take_over)
        if (header := save.header) and header.outcome and header.carries:
            # A party that cannot be read says so when it is next wanted.
            with suppress(Refusal, OSError):
                if not self.parties.is_ours(header):
                    save.leave_the_party_alone()
        return save

    def remove_leftovers(self) -> None:
        for folder in (self.folder, self.fights.folder):
            remove_old_leftovers(folder)

    def fights_of(self, party: Party, session: int) -> list[Encounter]:
        """Those that ended in a session, as far as they can still be read."""
        saved = {fight.header.id: fight for fight in self.fights.list() if fight.header}
        return [self.fights.read(saved[id_]) for id_ in party.fights_of(session) if id_ in saved]
