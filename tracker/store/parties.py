"""Each campaign's party, as its last fight left it."""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct, convert, to_builtins
from tinydb import TinyDB
from tinydb.table import Document

from rules.core.game import Game, Json
from rules.core.names import folded
from rules.core.refusal import Refusal
from rules.core.state import Fight, Fighter
from tracker.games import GAMES, game_named
from tracker.store import layout
from tracker.store.fights import Fights
from tracker.store.layout import Header
from tracker.store.merging import merged
from tracker.store.shared_file import SharedFile
from tracker.store.storage import Unknown, document


class Carried(Struct, forbid_unknown_fields=True):
    """What one fight did to the party: the step that was carried, and each member before it."""

    step: int
    before: Json
    # The session in which it ended, its place among that party's fights, and what it left for the next.
    session: int = 0
    place: int = 0
    shared: dict[str, tuple[int, ...]] = {}


class Session(Struct, forbid_unknown_fields=True):
    number: int
    began: str
    ended: str = ""


class Party(Struct, forbid_unknown_fields=True):
    campaign: str
    ruleset: str
    members: Json = {}
    # The fight that last changed each member. Only that one may change them again, or take its change back.
    changed_by: dict[str, str] = {}
    fights: dict[str, Carried] = {}
    sessions: list[Session] = []

    @property
    def session(self) -> Session | None:
        """The one that is under way."""
        return self.sessions[-1] if self.sessions and not self.sessions[-1].ended else None

    def fights_of(self, session: int) -> list[str]:
        """Their ids, in the order in which they ended."""
        ours = [id_ for id_, carried in self.fights.items() if carried.session == session]
        return sorted(ours, key=lambda id_: self.fights[id_].place)

    def shared(self) -> dict[str, tuple[int, ...]]:
        fights = self.fights_of(self.session.number) if self.session else []
        return self.fights[fights[-1]].shared if fights else {}

    def key(self) -> tuple[str, str]:
        return folded(self.campaign), self.ruleset

    def combatants(self) -> list[Fighter]:
        return [convert(block, game_named(self.ruleset).combatant) for block in self.members.values()]


def _parties(database: TinyDB) -> dict[int, Party]:
    parties = {}
    for row in database.table("parties"):
        party = parties[row.doc_id] = msgspec.json.decode(msgspec.json.encode(dict(row)), type=Party)
        # A block that cannot be read is found now, while the file can still be called damaged or newer.
        if party.ruleset not in GAMES:
            raise Unknown(f"unknown game `{party.ruleset}`")
        party.combatants()
        for carried in party.fights.values():
            convert(carried.before, dict[str, game_named(party.ruleset).combatant | None])  # type: ignore[misc]
    return parties


def _left_by(game: Game, state: Fight, party: Party) -> Json:
    """Each member's block after a fight, and None under a name that one of them no longer has."""
    members = [combatant for combatant in state.combatants.values() if game.lasts(combatant)]
    names = {folded(name) for member in members for name in (member.name, member.party_name)}
    gone = dict.fromkeys(name for name in party.members if folded(name) in names)
    return gone | {member.name: to_builtins(game.carried(member)) for member in members}


class Parties:
    def __init__(self, path: Path, fights: Fights, notices: list[str]) -> None:
        self._file, self._fights = SharedFile(path, _parties, notices, "parties"), fights
        self._carried: tuple[object, dict[str, int]] = (), {}

    def all(self) -> list[Party]:
        self.catch_up()
        return list(self._file.read().values())

    def of(self, game: Game, campaign: str) -> Party:
        """An empty one, if the campaign has none yet."""
        empty = Party(campaign, game.key)
        return next((party for party in self.all() if party.key() == empty.key()), empty)

    def members(self, game: Game, campaign: str) -> list[Fighter]:
        return self.of(game, campaign).combatants()

    def begin_session(self, game: Game, campaign: str) -> Session:
        def change(party: Party) -> None:
            if party.session:
                raise Refusal(f"Session {party.session.number} is already under way.")
            party.sessions.append(Session(len(party.sessions) + 1, layout.now()))
            party.members = {member.name: to_builtins(game.refreshed(member)) for member in party.combatants()}

        return self._change_session(game, campaign, change)

    def end_session(self, game: Game, campaign: str) -> Session:
        def change(party: Party) -> None:
            if party.session is None:
                raise Refusal("No session is under way.")
            party.session.ended = layout.now()

        return self._change_session(game, campaign, change)

    def reopen_session(self, game: Game, campaign: str) -> Session:
        def change(party: Party) -> None:
            party.sessions[-1].ended = ""

        return self._change_session(game, campaign, change)

    def _change_session(self, game: Game, campaign: str, change: Callable[[Party], None]) -> Session:
        self.catch_up()
        self._change(game.key, campaign, change)
        return self.of(game, campaign).sessions[-1]

    def _change(self, ruleset: str, campaign: str, change: Callable[[Party], None]) -> None:
        with self._file.change() as (database, parties):
            new = Party(campaign, ruleset)
            id_ = next((id_ for id_, party in parties.items() if party.key() == new.key()), max(parties, default=0) + 1)
            party = parties.get(id_, new)
            change(party)
            database.table("parties").upsert(Document(document(**msgspec.structs.asdict(party)), id_))

    def update(self, game: Game, campaign: str, change: Callable[[list[Fighter]], list[Fighter]]) -> None:
        """Change the members as they are now, with no other process in between. This also founds a party."""

        def change_party(party: Party) -> None:
            before = party.combatants()
            members = change(before[:])
            names = [folded(member.name) for member in members]
            if twice := next((member for member in members if names.count(folded(member.name)) > 1), None):
                raise Refusal(f"The party already has a {twice.name}.")
            party.members = {member.name: to_builtins(member) for member in members}
            for member in before:
                if member not in members:
                    party.changed_by.pop(member.name, None)

        self.catch_up()
        self._change(game.key, campaign, change_party)

    def add(self, game: Game, campaign: str, member: Fighter) -> None:
        self.update(game, campaign, lambda members: [*members, member])

    def edit(self, game: Game, campaign: str, edits: Sequence[tuple[Fighter, Fighter]]) -> None:
        """Each edit is a member as they were read, and as they are to be. What changed elsewhere since is kept."""

        def change(members: list[Fighter]) -> list[Fighter]:
            names = [member.name for member in members]
            for before, after in edits:
                if before.name not in names:
                    raise Refusal(f"{before.name} has left the party in the meantime, so nothing is changed.")
                at = names.index(before.name)
                members[at] = merged(before, after, members[at])
            return members

        self.update(game, campaign, change)

    def _is_behind(self, header: Header) -> bool:
        if self._carried[0] != (now := self._file.stamp()):
            parties = self._file.read().values()
            self._carried = now, {id_: done.step for party in parties for id_, done in party.fights.items()}
        return self._carried[1].get(header.id) != (header.head if header.outcome and header.carries else None)

    def carry(self, header: Header, state: Fight) -> None:
        """Bring the party in line with a saved fight. Doing it twice changes nothing, and an undone end is undone."""
        game = game_named(header.ruleset)

        def change(party: Party) -> None:
            done = party.fights.pop(header.id, None)
            for name, block in done.before.items() if done else ():
                if party.changed_by.get(name) == header.id:
                    party.members[name], party.changed_by[name] = block, "undone"
            if header.outcome and header.carries:
                kept = _left_by(game, state, party)
                ours = [n for n in kept if not done or n not in done.before or party.changed_by.get(n) == "undone"]
                before = (done.before if done else {}) | {name: party.members.get(name) for name in ours}
                session = party.session.number if party.session else 0
                place = 1 + max((other.place for other in party.fights.values()), default=0)
                if done:
                    session, place = done.session, done.place
                shared = {field: getattr(state, field) for field in game.shared}
                party.fights[header.id] = Carried(header.head, before, session, place, shared)
                party.members |= {name: kept[name] for name in ours}
                party.changed_by |= dict.fromkeys(ours, header.id)
            party.members = {name: block for name, block in party.members.items() if block}

        if self._is_behind(header):
            self._change(header.ruleset, header.campaign, change)

    def catch_up(self) -> None:
        """The fight is saved first and the party second, so a kill between the two is made good here."""
        for fight in reversed(self._fights.list()):
            if fight.header and self._is_behind(fight.header):
                try:
                    encounter = self._fights.read(fight)
                    if encounter.head == fight.header.head:
                        self.carry(fight.header, encounter.state)
                except (Refusal, OSError):
                    # A damaged fight, or a full disk, must not hide the party as it was.
                    continue
