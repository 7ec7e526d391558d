"""The folder of saved fights: one TinyDB file each."""

import dataclasses
import glob
import re
import shutil
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from uuid import uuid4

from msgspec.structs import asdict, replace
from tinydb import TinyDB
from tinydb.table import Document

from rules.core.names import folded, pick, safe_text, unused, valid_name
from rules.core.refusal import Refusal
from tracker.fight.branches import in_campaign
from tracker.fight.encounter import Encounter
from tracker.store import layout
from tracker.store.claim import Busy, Claim
from tracker.store.disk import (
    aside,
    backup_of,
    keep_old_format,
    locked,
    remove_leftovers,
    rename,
    stamp,
    write_whole,
    written_at,
)
from tracker.store.folder_id import FolderId
from tracker.store.layout import Header
from tracker.store.party import Party, party_of
from tracker.store.storage import AtomicStorage, Damaged, Tables, commit, document
from tracker.store.upgrades import FORMAT


@dataclasses.dataclass(frozen=True)
class Listing:
    path: Path
    name: str
    # None if the file cannot be read; then `problem` says why.
    header: Header | None
    problem: Refusal | None = None


def _listing(path: Path) -> Listing:
    try:
        header = layout.read_header(path)
    except (Refusal, OSError) as error:
        name = safe_text(path.stem)
        with suppress(Refusal, OSError):
            name = layout.read_header(backup_of(path)).name
        problem = error if isinstance(error, Refusal) else Refusal(f"Cannot read {path.name}: {error.strerror}.")
        return Listing(path, name, None, problem)
    return Listing(path, header.name, header)


def _free_path(folder: Path, name: str) -> Path:
    """Only letters, digits and dashes reach the file system, behind a prefix that no system reserves."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(["fight", *re.findall("[a-z0-9]+", plain)])[:60]
    paths = (folder / (f"{stem}-{number}.json" if number > 1 else f"{stem}.json") for number in count(1))
    return next(path for path in paths if not path.exists() and not backup_of(path).exists())


def _in_its_campaign(header: Header, parties: Sequence[Party]) -> Header:
    party = party_of(parties, header)
    if party is None or folded(party.campaign) == folded(header.campaign):
        return header
    return replace(header, campaign=party.campaign)


class Fights:
    """`parties` gives the campaigns as they are now, so that a fight is always read with its campaign's name."""

    def __init__(
        self, folder: Path, folder_id: FolderId | None = None, parties: Callable[[], Sequence[Party]] = tuple
    ) -> None:
        self.folder, self._folder_id, self.parties = folder, folder_id, parties
        self.bin = folder / "bin"
        self._known: dict[Path, tuple[object, Listing]] = {}

    def data_folder_id(self) -> str:
        return self._folder_id.made() if self._folder_id else ""

    def has_ended_here(self, header: Header) -> bool:
        return bool(self._folder_id and header.ended_in and header.ended_in == self._folder_id.read())

    def list(self, binned: bool = False) -> list[Listing]:
        """Last played first."""
        found, parties = [], self.parties()
        folder = self.bin if binned else self.folder
        # A save whose backup alone is left is listed too. macOS leaves a `._` file beside each on a stick.
        paths = {*folder.glob("*.json"), *(backup.with_suffix("") for backup in folder.glob("*.json.bak"))}
        for path in [path for path in paths if not path.name.startswith(".")]:
            now = stamp(path)
            if path not in self._known or self._known[path][0] != now:
                self._known[path] = now, _listing(path)
            fight = self._known[path][1]
            found.append(dataclasses.replace(fight, header=fight.header and _in_its_campaign(fight.header, parties)))
        return sorted(found, key=lambda fight: (fight.header.updated if fight.header else "", fight.name), reverse=True)

    def find(self, name: str) -> Listing:
        """A fight by its name, the beginning of its name, or the path of any save."""
        fights = {fight.name: fight for fight in reversed(self.list())}
        with suppress(OSError, RuntimeError):
            path = Path(name).expanduser()
            if folded(name) not in map(folded, fights) and path.is_file():
                return _listing(path.resolve())
        return fights[pick(name, fights, "saved fight")]

    def read(self, fight: Listing) -> Encounter:
        """For looking at: it takes no lock, and nothing saves it."""
        return self._load(fight).encounter

    def _load(self, fight: Listing) -> layout.Loaded:
        try:
            loaded = layout.load(fight.path)
        except Damaged as damage:
            if backup_of(fight.path).exists():
                hint = f'`roundkeeper recover "{fight.name}"` sets it aside and brings back the last good copy.'
                raise Damaged(f"{damage.why} {hint}") from None
            raise
        header = _in_its_campaign(loaded.header, self.parties())
        if header == loaded.header:
            return loaded
        # With no steps in its tables, the next write stores them all under the new name.
        return layout.Loaded(in_campaign(loaded.encounter, header.campaign), loaded.tables | {"steps": {}}, header)

    def open(self, fight: Listing, take_over: bool = False) -> "Save":
        """For playing. A save from outside the folder, such as a mailed one, is played as a copy."""
        if fight.path.parent.resolve() != self.folder.resolve():
            return self.copy_of(fight)
        return self._claimed(fight, take_over)

    def tie_to_its_campaign(self, fight: Listing) -> None:
        """Write its campaign's id into a fight that knows it only by name. The fight may be in the bin."""
        with suppress(Damaged), self._claimed(fight) as save:
            save.write(fight.header.updated if fight.header else None)

    def _claimed(self, fight: Listing, take_over: bool = False) -> "Save":
        claim = Claim(fight.path)
        # In a read-only folder play goes on, and the claim is made when saving can resume.
        with suppress(OSError):
            claim.take(fight.name, take_over)
        try:
            read_at = stamp(fight.path)
            loaded = self._load(fight)
        except BaseException:
            claim.release()
            raise
        if claim.held and not take_over:
            remove_leftovers(fight.path)
        return Save(self, loaded.encounter, loaded.tables, fight.path, claim, read_at, loaded.header)

    def copy_of(self, fight: Listing) -> "Save":
        encounter = self.read(fight)
        encounter.id, encounter.carries = uuid4().hex, False
        return Save(self, encounter)

    def unused_name(self, name: str, but: Path | None = None) -> str:
        return unused(valid_name(name), (fight.name for fight in self.list() if fight.path != but), "{} ({})")

    def rename(self, fight: Listing, name: str) -> str:
        with self.open(fight) as save:
            save.encounter.name = self.unused_name(name, but=fight.path)
            save.write(fight.header.updated if fight.header else None)
        return save.encounter.name

    def _move(self, path: Path, folder: Path, name: str) -> Path:
        with locked(self.folder / ".locks" / "folder"):
            folder.mkdir(exist_ok=True)
            moved = _free_path(folder, name)
            for beside in (path, backup_of(path), *path.parent.glob(f"{glob.escape(path.name)}.format-*")):
                with suppress(FileNotFoundError):
                    rename(beside, moved.with_name(moved.name + beside.name.removeprefix(path.name)))
        return moved

    def require_closed(self, fight: Listing) -> None:
        claim = Claim(fight.path)
        claim.take(fight.name)
        claim.release()

    def delete(self, fight: Listing) -> None:
        claim = Claim(fight.path)
        claim.take(fight.name)
        try:
            self._move(fight.path, self.bin, fight.name)
        finally:
            claim.release()

    def restore(self, fight: Listing) -> str:
        back = _listing(self._move(fight.path, self.folder, fight.name))
        taken = self.unused_name(back.name, but=back.path) != back.name
        return self.rename(back, back.name) if taken and back.header else back.name

    def recover(self, fight: Listing) -> tuple[Listing, str]:
        """Set a damaged save aside, and put its last good copy in its place. Also says what may be missing."""
        backup = backup_of(fight.path)
        with suppress(Damaged):
            layout.load(fight.path)
            raise Refusal(f"{fight.name} is not damaged.")
        try:
            steps = layout.load(backup).encounter.step
        except Damaged:
            raise Refusal(f"{fight.name} has no good copy. The damaged file is left as it is: {fight.path}") from None
        said = f"{fight.name} is back as it was at {written_at(backup)}. Whatever came after step {steps} is missing."
        if fight.path.exists():
            said += f" The damaged file is {shutil.copyfile(fight.path, aside(fight.path))}."
        write_whole(fight.path, backup.read_bytes(), backup=False)
        return _listing(fight.path), said


class Save:
    """One fight that is open for writing. A new one gets its file, and a name that is free, at the first write."""

    def __init__(
        self,
        fights: Fights,
        encounter: Encounter,
        tables: Tables | None = None,
        path: Path | None = None,
        claim: Claim | None = None,
        read_at: object = None,
        header: Header | None = None,
    ) -> None:
        self.fights, self.encounter, self.path = fights, encounter, path
        self._database = TinyDB(tables or {}, storage=AtomicStorage)
        self._stored = len(self._database.table("steps"))
        self._claim, self._read_at = claim, read_at
        # The header and the format that the file has.
        self.header, self._version = header, header.format if header else FORMAT

    def __enter__(self) -> "Save":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def taken_over(self) -> bool:
        return self._claim is not None and self._claim.lost

    @property
    def has_vanished(self) -> bool:
        """Its file or its lock has been deleted or moved away. Writing it again brings both back."""
        if self.path is None or self._claim is None or self._claim.lost:
            return False
        return not self.path.exists() or (self._claim.held and not self._claim.stands)

    def write(self, updated: str | None = None) -> Header:
        header = layout.header_of(self.encounter)
        return self.write_as(replace(header, updated=updated) if updated else header)

    def leave_the_party_alone(self) -> None:
        """Until the GM asks for it to be carried, which then counts as an end in this data folder."""
        self.encounter.carries = False
        self.header = self.header and replace(self.header, carries=False)

    def _ended_in(self, header: Header) -> str:
        if not (header.outcome and header.carries):
            return ""
        was_ended = self.header and self.header.outcome and self.header.carries
        return self.header.ended_in if self.header and was_ended else self.fights.data_folder_id()

    def _campaign_id(self, header: Header) -> str:
        """A fight stays with its campaign, unless a step has taken it to another."""
        if self.header and folded(self.header.campaign) == folded(header.campaign):
            party = party_of(self.fights.parties(), self.header)
            return party.id if party else self.header.campaign_id
        return next((each.id for each in self.fights.parties() if each.is_called(header.ruleset, header.campaign)), "")

    def write_as(self, header: Header) -> Header:
        """Safe on any thread, given a header that was made on the fight's own: steps are only ever added.

        Returns the header as it was written.
        """
        header = replace(header, ended_in=self._ended_in(header), campaign_id=self._campaign_id(header))
        new = self.encounter.steps[self._stored :]
        self._database.table("steps").insert_multiple(
            Document(layout.step_document(step), id_) for id_, step in enumerate(new, self._stored + 1)
        )
        self._stored += len(new)
        if self.path and self._claim:
            return self._commit(replace(header, name=self.encounter.name), self.path, self._claim)
        with locked(self.fights.folder / ".locks" / "folder"):
            name = self.fights.unused_name(header.name)
            path = _free_path(self.fights.folder, name)
            claim = Claim(path)
            try:
                remove_leftovers(path)
                header = self._commit(replace(header, name=name), path, claim)
            except BaseException:
                claim.release()
                raise
            self.encounter.name, self.path, self._claim = name, path, claim
        return header

    def _commit(self, header: Header, path: Path, claim: Claim) -> Header:
        if not claim.stands and not claim.lost:
            if stamp(path) not in (self._read_at, None):
                raise Busy("It was changed in another terminal.")
            claim.take(header.name)
        self._database.table("encounter").upsert(Document(document(**asdict(header)), 1))
        if self._version < FORMAT:
            keep_old_format(path, self._version)
            self._version = FORMAT
        commit(self._database, path, claim.gate)
        self._read_at, self.header = stamp(path), header
        return header

    def close(self) -> None:
        if self._claim:
            self._claim.release()
