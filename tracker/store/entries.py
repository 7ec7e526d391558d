"""What the library stores: stat blocks with the GM's edits, items, and the earlier versions of both."""

import msgspec
from msgspec import Raw, convert, to_builtins
from msgspec.json import decode
from msgspec.structs import replace

from rules.core.game import Json
from rules.core.items import Item
from rules.core.names import folded
from rules.core.state import Fighter
from tracker.games import game_named
from tracker.store.storage import encoded

STARTER = "Roundkeeper"
BRING_BACK = "Ctrl+R in the library brings a version back."
# Why a version is kept, for two kinds that the library never had: one that an import left out, and one that stands for
# the time before something was made.
LEFT_OUT, MADE = "in an import, and left out", "made"
_NO_EDITS = Raw(b"{}")


class Entry(msgspec.Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    name: str
    source: str
    ruleset: str
    kind: str
    # The stat block as it was imported, and the fields that the GM has changed since.
    block: Raw
    edits: Raw = _NO_EDITS

    @classmethod
    def of(cls, ruleset: str, source: str, combatant: Fighter) -> "Entry":
        return cls(combatant.name, source, ruleset, game_named(ruleset).kind(combatant), encoded(combatant))

    @property
    def key(self) -> tuple[str, str, str]:
        """Importing again finds an entry by the name that it came with."""
        name = self.name if self.edits == _NO_EDITS else decode(self.block)["name"]
        return self.ruleset, folded(self.source), folded(name)

    def imported(self) -> Fighter:
        return decode(self.block, type=game_named(self.ruleset).combatant)

    def combatant(self) -> Fighter:
        if self.edits == _NO_EDITS:
            return self.imported()
        return convert(decode(self.block) | decode(self.edits), game_named(self.ruleset).combatant)

    def described(self) -> Json:
        game = game_named(self.ruleset)
        return game.describe(game.state(), self.combatant())

    def edited_to(self, combatant: Fighter) -> "Entry":
        imported, fields = self.imported(), combatant.__struct_fields__
        edits = {f: getattr(combatant, f) for f in fields if getattr(combatant, f) != getattr(imported, f)}
        kind = game_named(self.ruleset).kind(combatant)
        return replace(self, edits=encoded(to_builtins(edits)), name=combatant.name, kind=kind)

    @property
    def is_edited(self) -> bool:
        return self.edits != _NO_EDITS


class Shelved(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    ruleset: str
    item: Item

    @property
    def key(self) -> tuple[str, tuple[str, ...]]:
        return self.ruleset, self.item.key


class Version(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A stat block or an item that the library no longer has in this form. It can be brought back."""

    when: str
    # Such as "replaced by an import".
    why: str
    entry: Entry | None = None
    item: Shelved | None = None
    # Where a step of a fight kept an item: a checksum of that item, so that undoing the step finds what was there.
    # If nothing was, this version holds neither an entry nor an item.
    step: int = 0

    @property
    def held(self) -> Entry | Item | None:
        return self.entry or (self.item.item if self.item else None)
