"""Working out a party's members from its history.

Each change is merged into the sheets as the changes before it left them. So fights may overlap, and any one of them
can be undone or amended later, without touching what the others did.
"""

from typing import NamedTuple

from msgspec import convert, to_builtins
from msgspec.structs import replace

from rules.core.game import Json
from rules.core.merge import in_words
from rules.core.names import folded, unused
from rules.core.state import Fighter
from tracker.games import game_named
from tracker.store.party import Party, PartyChange, SheetChange

NAMESAKE = "namesake"


class Question(NamedTuple):
    """Something that the GM has to settle. Until they do, the first of its `answers` holds."""

    # Its place in the history: the change, the member's id, and what on the sheet it is about.
    change: int
    member: str
    what: str
    text: str
    # Each answer as it is stored, and in words.
    answers: dict[str, str]

    @property
    def for_now(self) -> str:
        return next(iter(self.answers.values()))


def difference(key: str, before: Fighter, after: Fighter) -> SheetChange:
    fields = [field for field in before.__struct_fields__ if getattr(before, field) != getattr(after, field)]
    sides = (to_builtins({field: getattr(sheet, field) for field in fields}) for sheet in (before, after))
    return SheetChange(key, *sides)


def with_fields(sheet: Fighter, fields: Json) -> Fighter:
    typed = convert({"name": sheet.name} | fields, type(sheet))
    return replace(sheet, **{field: getattr(typed, field) for field in fields})


class Replay:
    def __init__(self, party: Party) -> None:
        self._game = game_named(party.ruleset)
        self.sheets = {key: convert(block, self._game.combatant) for key, block in party.first_members.items()}
        # Those who are not members now. Changes still reach their sheets, in case they come back.
        self._absent: set[str] = set()
        self._removed: set[str] = set()
        # For a newcomer whom the GM has made one with a member: that member's id.
        self._same_as: dict[str, str] = {}
        self.questions: list[Question] = []
        self._in_use = {sheet.member for change in party.history if not change.undone for sheet in change.sheets}
        for at, change in enumerate(party.history):
            for sheet in change.sheets:
                self._apply(at, change, sheet)

    def members(self) -> dict[str, Fighter]:
        return {key: sheet for key, sheet in self.sheets.items() if key not in self._absent}

    def in_the_bin(self) -> list[Fighter]:
        return [replace(sheet, member_id=id_) for id_, sheet in self.sheets.items() if id_ in self._removed]

    def _others(self, key: str) -> dict[str, str]:
        """Return the id of each other member, by their name in one letter case."""
        return {folded(sheet.name): other for other, sheet in self.members().items() if other != key}

    def _apply(self, at: int, change: PartyChange, sheet: SheetChange) -> None:
        key = self._same_as.get(sheet.member, sheet.member)
        if sheet.joins is not None and key not in self.sheets:
            self._join(at, change, sheet)
        elif key in self.sheets and not change.undone:
            self._merge(at, change, sheet)
        if sheet.removed:
            self._absent.add(key)
            self._removed.add(key)
        elif sheet.removed is not None:
            self._absent.discard(key)
            self._removed.discard(key)
        if key in self.sheets and key not in self._absent:
            member = self.sheets[key]
            self.sheets[key] = replace(member, name=unused(member.name, self._others(key)))

    def _join(self, at: int, change: PartyChange, sheet: SheetChange) -> None:
        """One whose first fight is undone stays, unhurt by it, if anything else has happened to them."""
        key, newcomer = sheet.member, convert(sheet.joins, self._game.combatant)
        newcomer = self.sheets[key] = newcomer if change.undone else with_fields(newcomer, sheet.after)
        if key not in self._in_use:
            self._absent.add(key)
            return
        namesake, answer = self._others(key).get(folded(newcomer.name)), sheet.answers.get(NAMESAKE)
        if namesake is None or answer == "both":
            return
        self._absent.add(key)
        if answer is None and not change.undone and newcomer != self.sheets[namesake]:
            self._ask_about_a_namesake(at, change, sheet, self.sheets[namesake].name)
        if answer == "newcomer":
            self._same_as[key] = namesake
            if not change.undone:
                self.sheets[namesake] = newcomer
        elif sheet.is_from_elsewhere and answer in (None, "same"):
            self._same_as[key] = namesake
            if not change.undone:
                self._merge(at, change, sheet)

    def _ask_about_a_namesake(self, at: int, change: PartyChange, sheet: SheetChange, name: str) -> None:
        text = f"{change.title} had its own {name}, who did not come from the party."
        answers = {"member": f"keep the party's {name}", "newcomer": "take the newcomer in their place"}
        if sheet.is_from_elsewhere:
            text = f"{change.title} had a {name} from another party."
            answers = {"same": f"they are the same: the party's {name} gets what that fight changed"} | answers
        self.questions.append(Question(at, sheet.member, NAMESAKE, text, answers | {"both": "keep both"}))

    def _merge(self, at: int, change: PartyChange, sheet: SheetChange) -> None:
        key = self._same_as.get(sheet.member, sheet.member)
        now = self.sheets[key]
        kept = [what for what, answer in sheet.answers.items() if answer == "earlier"]
        merge = self._game.merged(with_fields(now, sheet.before), with_fields(now, sheet.after), now, kept)
        self.sheets[key] = merge.sheet
        for what, later, earlier in merge.conflicts:
            if what not in sheet.answers and key not in self._absent:
                values = {"later": in_words(later), "earlier": in_words(earlier)}
                text = f"{now.name}, {what}: {change.title} made it {values['later']}, "
                text += f"while the party had made it {values['earlier']}."
                self.questions.append(Question(at, sheet.member, what, text, values))


def bring_up_to_date(party: Party) -> None:
    party.members = {key: to_builtins(sheet) for key, sheet in Replay(party).members().items()}
