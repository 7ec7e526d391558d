"""A campaign's party as it is stored: its members, and the history that they follow from."""

from collections.abc import Sequence

from msgspec import Struct, convert
from msgspec.structs import replace

from rules.core.game import Json
from rules.core.names import folded
from rules.core.state import Fighter
from tracker.games import game_named
from tracker.store.layout import Header


class SheetChange(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """The fields of one member that changed, before and after. `member` is their id."""

    member: str
    before: Json = {}
    after: Json = {}
    # The whole sheet of a newcomer, to which the change is then made.
    joins: Json | None = None
    # Whether that newcomer came from a party that is not here, as in a fight that was copied from another computer.
    is_from_elsewhere: bool = False
    # True where the GM removes the member, and false where they put them back.
    removed: bool | None = None
    # What the GM has chosen, for each conflict that this change met.
    answers: dict[str, str] = {}


class PartyChange(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """What one fight changed, or with no `fight` what the GM changed between fights."""

    title: str
    sheets: list[SheetChange]
    fight: str = ""
    # Its end was undone. It keeps its place, so that a redo leaves the party exactly as it was.
    undone: bool = False
    # A checksum of each member's sheet as the fight took it.
    taken: dict[str, int] = {}


class Carried(Struct, forbid_unknown_fields=True):
    """A fight that has ended here. `step` is the one that was carried, or 0 while its end is undone."""

    step: int
    # The session in which it ended, its place among that party's fights, and what it left for the next.
    session: int = 0
    place: int = 0
    shared: dict[str, tuple[int, ...]] = {}
    # For a fight that was carried before the history began: the step whose outcome is part of `first_members`.
    counted_step: int = 0


class Session(Struct, forbid_unknown_fields=True):
    number: int
    began: str
    ended: str = ""
    # What happened outside its fights, for the recap.
    notes: list[str] = []


class Party(Struct, forbid_unknown_fields=True):
    campaign: str
    ruleset: str
    # What its fights know it by, whatever it is called.
    id: str
    # By id. `members` is what the history makes of `first_members`.
    members: Json = {}
    first_members: Json = {}
    history: list[PartyChange] = []
    fights: dict[str, Carried] = {}
    sessions: list[Session] = []
    # In the bin: when it was put there, and the ids of the fights that went with it.
    binned: str = ""
    binned_fights: list[str] = []
    # Each setting of house rules, oldest first, so that one can be taken back.
    house: list[dict[str, str]] = []
    # For each member who came from a character's file: the sheet that it gave, by their id.
    imported: Json = {}

    @property
    def setting(self) -> str:
        return self.house_rules().get("setting", "genesys")

    def house_rules(self) -> dict[str, str]:
        return {key: value for rules in self.house for key, value in rules.items()}

    @property
    def session(self) -> Session | None:
        """The one that is under way."""
        return self.sessions[-1] if self.sessions and not self.sessions[-1].ended else None

    def fights_of(self, session: int) -> list[str]:
        """Their ids, in the order in which they ended."""
        ours = [id_ for id_, carried in self.fights.items() if carried.session == session and carried.step]
        return sorted(ours, key=lambda id_: self.fights[id_].place)

    def shared(self) -> dict[str, tuple[int, ...]]:
        fights = self.fights_of(self.session.number) if self.session else []
        return self.fights[fights[-1]].shared if fights else {}

    def is_called(self, ruleset: str, campaign: str) -> bool:
        """A campaign in the bin leaves its name free for another."""
        return not self.binned and (self.ruleset, folded(self.campaign)) == (ruleset, folded(campaign))

    def member_ids(self) -> set[str]:
        """Return those of everyone who has ever been a member."""
        return {*self.first_members, *(sheet.member for change in self.history for sheet in change.sheets)}

    def combatants(self) -> list[Fighter]:
        kind = game_named(self.ruleset).combatant
        return [replace(convert(block, kind), member_id=key) for key, block in self.members.items()]


def party_of(parties: Sequence[Party], header: Header) -> Party | None:
    """Return the party that a saved fight belongs to, if it has one yet."""
    for party in parties:
        if party.id == header.campaign_id:
            return party
    # It was saved before its campaign had a party, in an older format, or in another data folder.
    for party in parties:
        carried = party.fights.get(header.id)
        if (carried and carried.step == header.head) or (party.binned and header.id in party.binned_fights):
            return party
    return next((party for party in parties if party.is_called(header.ruleset, header.campaign)), None)
