"""The file of all campaigns' parties, and the ways in which a party is changed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import msgspec
from msgspec import convert, to_builtins
from msgspec.structs import replace
from tinydb import TinyDB
from tinydb.table import Document

from rules.core.game import Game
from rules.core.names import folded, unused
from rules.core.refusal import Refusal
from rules.core.state import Fight, Fighter
from tracker.games import GAMES, game_named
from tracker.store import fight_results, layout
from tracker.store.fights import Fights
from tracker.store.layout import Header
from tracker.store.party import Party, PartyChange, Session, SheetChange, party_of
from tracker.store.party_history import Question, Replay, bring_up_to_date, difference
from tracker.store.shared_file import SharedFile
from tracker.store.storage import Unknown, document


def _parties(database: TinyDB) -> list[Party]:
    parties = []
    for row in database.table("parties"):
        party = msgspec.json.decode(msgspec.json.encode(dict(row)), type=Party)
        # A block that cannot be read is found now, while the file can still be called damaged or newer.
        if party.ruleset not in GAMES:
            raise Unknown(f"unknown game `{party.ruleset}`")
        blocks = [*party.members.values(), *party.first_members.values()]
        for sheet in (sheet for change in party.history for sheet in change.sheets):
            blocks += [{"name": ""} | fields for fields in (sheet.before, sheet.after, sheet.joins or {})]
        convert(blocks, list[game_named(party.ruleset).combatant])  # type: ignore[misc]
        parties.append(party)
    return parties


def _found_or_founded(parties: list[Party], ruleset: str, campaign: str) -> Party:
    for party in parties:
        if party.is_called(ruleset, campaign):
            return party
    parties.append(Party(campaign, ruleset, uuid4().hex))
    return parties[-1]


def _record(party: Party, title: str, members: list[Fighter]) -> None:
    """Add to the history whatever makes these the members."""
    replay, sheets = Replay(party), list[SheetChange]()
    now = replay.members()
    for member in members:
        id_, sheet = member.member_id, replace(member, member_id="")
        if id_ not in replay.sheets:
            # A script's trial run and its real one must give a newcomer the same id.
            sheets.append(SheetChange(f"{party.id[:12]}-{len(party.history)}-{len(sheets)}", joins=to_builtins(sheet)))
        elif id_ not in now:
            sheets.append(SheetChange(id_, removed=False))
        elif sheet != now[id_]:
            sheets.append(difference(id_, now[id_], sheet))
    staying = {member.member_id for member in members}
    if sheets := [SheetChange(id_, removed=True) for id_ in now if id_ not in staying] + sheets:
        party.history.append(PartyChange(title, sheets))
        bring_up_to_date(party)


class Parties:
    def __init__(self, path: Path, fights: Fights, notices: list[str], in_memory: bool = False) -> None:
        self._file, self._fights = SharedFile(path, _parties, notices, "parties", in_memory), fights
        # The file's stamp when it was last read, its parties, and the step that was carried of each fight.
        self._last_read: tuple[object, list[Party], dict[str, int]] = (), [], {}

    def _read(self) -> tuple[list[Party], dict[str, int]]:
        if self._last_read[0] != (now := self._file.stamp()):
            parties, steps = self._file.read(), dict[str, int]()
            for party in parties:
                steps |= {id_: done.step or steps.get(id_, 0) for id_, done in party.fights.items()}
            self._last_read = now, parties, steps
        return self._last_read[1:]

    def as_stored(self) -> list[Party]:
        """Return all parties, to look a fight's campaign up in. A file that cannot be read says so elsewhere."""
        try:
            return self._read()[0]
        except (Refusal, OSError):
            return []

    def all(self, binned: bool = False) -> list[Party]:
        self.catch_up()
        return [party for party in self._file.read() if bool(party.binned) == binned]

    def of(self, game: Game, campaign: str) -> Party:
        """An empty one, if the campaign has none yet."""
        return _found_or_founded(self.all(), game.key, campaign)

    def members(self, game: Game, campaign: str) -> list[Fighter]:
        return self.of(game, campaign).combatants()

    def questions(self, game: Game, campaign: str) -> list[Question]:
        return Replay(self.of(game, campaign)).questions

    @contextmanager
    def changing_all(self) -> Iterator[list[Party]]:
        """The parties as they are now, with no other process in between."""
        with self._file.change() as (database, parties):
            yield parties
            for id_, party in enumerate(parties, 1):
                database.table("parties").upsert(Document(document(**msgspec.structs.asdict(party)), id_))

    @contextmanager
    def _changing(self, game: Game, campaign: str) -> Iterator[Party]:
        """This also founds a party."""
        self.catch_up()
        with self.changing_all() as parties:
            yield _found_or_founded(parties, game.key, campaign)

    def begin_session(self, game: Game, campaign: str) -> Session:
        with self._changing(game, campaign) as party:
            if party.session:
                raise Refusal(f"Session {party.session.number} is already under way.")
            party.sessions.append(Session(len(party.sessions) + 1, layout.now()))
            _record(party, "a new session", list(map(game.refreshed, party.combatants())))
        return party.sessions[-1]

    def take_back_session(self, game: Game, campaign: str, before: Sequence[Fighter]) -> None:
        """Undo the beginning of the session that is under way. `before` are the members as they were."""
        self.edit(game, campaign, [(game.refreshed(member), member) for member in before])
        with self._changing(game, campaign) as party:
            if party.session:
                party.sessions.pop()

    def end_session(self, game: Game, campaign: str) -> Session:
        with self._changing(game, campaign) as party:
            if party.session is None:
                raise Refusal("No session is under way.")
            party.session.ended = layout.now()
        return party.sessions[-1]

    def reopen_session(self, game: Game, campaign: str) -> None:
        with self._changing(game, campaign) as party:
            party.sessions[-1].ended = ""

    def keep_house(self, game: Game, campaign: str, rules: dict[str, str], is_taken_back: bool = False) -> None:
        with self._changing(game, campaign) as party:
            if not is_taken_back:
                party.house.append(rules)
            elif rules in party.house:
                del party.house[-1 - party.house[::-1].index(rules)]

    def note_in_session(self, game: Game, campaign: str, notes: Sequence[str], is_taken_back: bool = False) -> None:
        """In the one that is under way, or else the last."""
        with self._changing(game, campaign) as party:
            for session in party.sessions[-1:]:
                if not is_taken_back:
                    session.notes += notes
                elif notes and session.notes[-len(notes) :] == list(notes):
                    del session.notes[-len(notes) :]

    def keep_imported(self, game: Game, campaign: str, name: str, sheet: Fighter | None) -> None:
        with self._changing(game, campaign) as party:
            for member in party.combatants():
                if member.name == name:
                    party.imported.pop(member.member_id, None)
                    party.imported |= {member.member_id: to_builtins(sheet)} if sheet else {}

    def update(self, game: Game, campaign: str, change: Callable[[list[Fighter]], list[Fighter]]) -> None:
        with self._changing(game, campaign) as party:
            members = change(party.combatants())
            names = [folded(member.name) for member in members]
            if twice := next((member for member in members if names.count(folded(member.name)) > 1), None):
                raise Refusal(f"The party already has a {twice.name}.")
            _record(party, "the party's page", members)

    def add(self, game: Game, campaign: str, member: Fighter) -> None:
        self.update(game, campaign, lambda members: [*members, replace(member, member_id="")])

    def remove(self, game: Game, campaign: str, member: Fighter) -> None:
        """Put a member in the bin."""
        self.update(game, campaign, lambda members: [each for each in members if each.member_id != member.member_id])

    def bring_back(self, game: Game, campaign: str, member: Fighter) -> None:
        """Take a member out of the bin. If their name has been taken since, they get a number."""

        def with_them(members: list[Fighter]) -> list[Fighter]:
            others = [each for each in members if each.member_id != member.member_id]
            return [*others, replace(member, name=unused(member.name, (each.name for each in others)))]

        self.update(game, campaign, with_them)

    def take_out_of_the_bin(self, party: Party) -> str:
        """Returns the campaign's name, which has a number if another has taken the old one since."""
        with self.changing_all() as parties:
            binned = next(each for each in parties if each.id == party.id)
            taken = (each.campaign for each in parties if each.ruleset == party.ruleset and not each.binned)
            name = unused(binned.campaign, taken).strip() if binned.binned else binned.campaign
            binned.campaign, binned.binned, binned.binned_fights = name, "", []
        return name

    def edit(self, game: Game, campaign: str, edits: Sequence[tuple[Fighter, Fighter]]) -> None:
        """Each edit is a member as they were read, and as they are to be. What changed elsewhere since is kept."""

        def change(members: list[Fighter]) -> list[Fighter]:
            keys = [member.member_id for member in members]
            for before, after in edits:
                if before.member_id not in keys:
                    raise Refusal(f"{before.name} has left the party in the meantime, so nothing is changed.")
                at = keys.index(before.member_id)
                members[at] = game.merged_or_refused(before, after, members[at])
            return members

        self.update(game, campaign, change)

    def answer(self, game: Game, campaign: str, question: Question, answer: str | None) -> None:
        """With None, the question is open again."""
        with self._changing(game, campaign) as party:
            if answer and question not in Replay(party).questions:
                raise Refusal("The party has changed in the meantime, and so has that question.")
            for change in party.history[question.change : question.change + 1]:
                for sheet in change.sheets:
                    if sheet.member == question.member:
                        sheet.answers.pop(question.what, None)
                        sheet.answers |= {question.what: answer} if answer else {}
            bring_up_to_date(party)

    def is_ours(self, header: Header) -> bool:
        """Whether an ended fight was ended in this data folder, and not copied into it."""
        return header.id in self._read()[1] or self._fights.has_ended_here(header)

    def _is_behind(self, header: Header) -> bool:
        wanted = header.head if header.outcome and header.carries and self.is_ours(header) else 0
        return self._read()[1].get(header.id, 0) != wanted

    def _counted(self, party: Party, header: Header) -> Fight | None:
        carried = party.fights.get(header.id)
        if not (carried and carried.counted_step):
            return None
        for fight in self._fights.list():
            if fight.header and fight.header.id == header.id:
                states = self._fights.read(fight).states
                if carried.counted_step <= len(states.steps):
                    return states[carried.counted_step]
        raise Refusal(f"The step of {header.name} that the party has is missing from its save.")

    def carry(self, header: Header, state: Fight) -> None:
        """Bring the party in line with a saved fight. Doing it twice changes nothing, and an undone end is undone."""
        if not self._is_behind(header):
            return
        with self.changing_all() as parties:
            knowing = [party for party in parties if header.id in party.fights]
            target = None
            if header.outcome and header.carries:
                target = party_of(parties, header)
                if target is None:
                    target = Party(header.campaign, header.ruleset, header.campaign_id or uuid4().hex)
                    parties.append(target)
                fight_results.carry(target, header, state, self._counted(target, header))
                bring_up_to_date(target)
            for party in knowing:
                if party is not target:
                    fight_results.take_back(party, header, self._counted(party, header))
                    bring_up_to_date(party)

    def catch_up(self) -> None:
        """The fight is saved first and the party second, so a kill between the two is made good here."""
        # Of two files of one fight, the one that was played last counts.
        latest = {fight.header.id: fight for fight in reversed(self._fights.list()) if fight.header}
        for fight in latest.values():
            if fight.header and self._is_behind(fight.header):
                try:
                    encounter = self._fights.read(fight)
                    if encounter.head == fight.header.head:
                        self.carry(fight.header, encounter.state)
                except (Refusal, OSError):
                    # A damaged fight, or a full disk, must not hide the party as it was.
                    continue
