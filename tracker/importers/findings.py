"""What a file held, and what an import did."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.json import encode
from msgspec.structs import replace

from rules.core import limits
from rules.core.game import Json
from rules.core.items import Item
from rules.core.names import counted, listed, one_line
from rules.core.refusal import Refusal
from rules.core.state import Fighter
from tracker.store.entries import BRING_BACK, Entry

# A warning with these words in it is about something that the GM will have to fill in.
_SOMETHING_IS_LACKING = (" has no ", "no number is read")
_PLURALS = {
    "ability": "abilities",
    "armor": "suits of armor",
    "class": "classes",
    "gear": "pieces of gear",
    "quality": "qualities",
}
TOO_DEEP = f"it is nested more than {limits.NESTING} levels deep."


class Skipped(NamedTuple):
    name: str
    why: str


class Find(NamedTuple):
    ruleset: str
    source: str
    combatant: Fighter
    # In a backup, for an entry with the GM's edits: the stat block that they were made to.
    unedited: Fighter | None = None


@dataclass
class Findings:
    """One file's worth. `source` is the name that its entries get, unless the file names its own."""

    source: str
    finds: list[Find] = field(default_factory=list)
    # Talents, gear and the like, each with its game.
    items: list[tuple[str, Item]] = field(default_factory=list)
    # Lists that other files refer to by name: "weapons" and "skills".
    parts: dict[str, Json] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    from_star_wars: bool = False
    # Without its suffix. A character who has no name takes it.
    file_name: str = "Character"
    # OggDude's records, by kind and key.
    keyed: dict[str, Json] = field(default_factory=dict)
    # Those of the finds that are a player's own: a character, and their vehicles.
    characters: list[Find] = field(default_factory=list)
    # For a known file that holds nothing of use in a fight.
    is_not_needed: bool = False
    # Whether an earlier import may have read this file in the wrong encoding.
    may_be_garbled_in_the_library: bool = False

    def name_unread(self, items: Iterable[object], read: Collection[str], of: str = "each entry") -> None:
        """One warning for all the keys that hold something and that no importer looked at."""
        keys = {key: None for item in items if isinstance(item, dict) for key, value in item.items() if value}
        if unread := [one_line(key)[:30] for key in keys if key not in read]:
            self.warnings.append(f"{self.source}: not read of {of}: {listed(unread, 'and', 30)}.")

    def skip(self, name: object, why: str) -> None:
        self.skipped.append(Skipped(one_line(str(name))[: limits.NAME], one_line(why)))


def require_few(count: int) -> None:
    if count > limits.ENTRIES:
        raise Refusal(f"it has {count:,} entries, and the limit is {limits.ENTRIES:,}.")


@dataclass
class Report:
    imported: list[Entry] = field(default_factory=list)
    vehicles: list[Entry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Files that were named and could not be read at all. They are among the skipped too.
    refused: list[str] = field(default_factory=list)
    # The names of what the library held in another form, and of the GM's own that a file was not let replace.
    replaced: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    # The players' characters and their vehicles; and earlier sheets that these files have completed, before and after.
    characters: list[Entry] = field(default_factory=list)
    completed: list[tuple[Fighter, Fighter]] = field(default_factory=list)
    # The vehicles that could not be made before, each with its owner's name.
    owned: list[tuple[str, Fighter]] = field(default_factory=list)
    parts: int = 0
    items: list[Item] = field(default_factory=list)
    # For "talents", and for "abilities and spells": how many of those on the stat blocks run in each way.
    runs: dict[str, Counter[str]] = field(default_factory=dict)
    _names: dict[tuple[str, str], dict[str, set[bytes]]] = field(default_factory=dict)

    def distinct_name(self, find: Find) -> str | None:
        """Two entries of one name in one source are both kept, unless they are the same: then None."""
        seen = self._names.setdefault((find.ruleset, find.source), {})
        name = str(find.combatant.name)
        namesakes = seen.setdefault(name.casefold(), set())
        if (block := encode(find.combatant)) in namesakes:
            return None
        namesakes.add(block)
        if len(namesakes) == 1:
            return name
        numbered = f"{name[: limits.NAME - 8]} ({len(namesakes)})"
        self.warnings.append(f"{name}: {find.source} has that name twice; this one is {numbered}.")
        return self.distinct_name(find._replace(combatant=replace(find.combatant, name=numbered)))

    def count_of(self, *kinds: str) -> int:
        return sum(item.kind in kinds for item in self.items)

    def summary(self) -> str:
        found = [counted(len(self.imported), "entry", "entries")]
        if self.vehicles:
            found.append(counted(len(self.vehicles), "vehicle"))
        for kind, count in Counter(item.kind for item in self.items).items():
            found.append(counted(count, kind, _PLURALS.get(kind, "")))
        if self.parts and not self.items:
            found.append(f"{self.parts} weapons and skills to look up")
        warnings = counted(len(self.warnings), "warning")
        return f"Imported {listed(found, 'and')}; {len(self.skipped)} skipped, {warnings}."

    def shares(self) -> list[str]:
        said = []
        for what, ways in self.runs.items():
            if total := ways.total() - ways["full"]:
                said.append(f"Of {total} {what} on these stat blocks, {ways['full'] / total:.0%} run in full.")
        return said

    def changes(self) -> list[str]:
        said = []
        if self.completed:
            said.append(f"Completed: {listed((after.name for _, after in self.completed), 'and', 12)}.")
        if self.replaced:
            said.append(f"Replaced in the library: {listed(self.replaced, 'and', 40)}. {BRING_BACK}")
        if self.left_out:
            names = listed(self.left_out, "and", 40)
            said.append(
                f"Your own stay as they are, though the file differs: {names}. Its versions are kept too. {BRING_BACK}"
            )
        return said

    def sections(self) -> dict[str, list[str]]:
        """Return the report under its headings, with what needs the GM first."""
        skipped = {name: f"Skipped {name}: {why}" for name, why in self.skipped}
        lacking = [each for each in self.warnings if any(words in each for words in _SOMETHING_IS_LACKING)]
        refused = [line for name, line in skipped.items() if name in self.refused]
        sections = {
            "For you to look at": [*refused, *self.changes(), *lacking],
            "How much of it runs": self.shares(),
            "Read in another way than it was written": [each for each in self.warnings if each not in lacking],
            "Skipped": [f"Skipped {name}: {why}" for name, why in self.skipped if name not in self.refused],
        }
        return {heading: lines for heading, lines in sections.items() if lines}

    def lines(self) -> list[str]:
        """Return the report for a terminal that scrolls, where what comes last stays in view."""
        return [line for lines in reversed(self.sections().values()) for line in lines]
