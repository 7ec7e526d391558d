"""The spells on a sheet: builds that have been named, and those that a book describes in prose."""

import re
from functools import lru_cache

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import key_of
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.genesys.features import own
from rules.genesys.model.feature_rows import FeatureRow
from rules.genesys.model.state import Draft, Feature

_BUILD = re.compile(r"(\w+)(?: with ([\w -]+))?")


class SpellKept(Fact, frozen=True, tag="spell kept"):
    SAYS = "{who} keeps {spell}"
    who: Who
    spell: str


@lru_cache(maxsize=1024)
def read_spell(written: str) -> Feature:
    """`Frost Dart: attack with ice and range`, or a name and the prose that states its check."""
    name, _, text = written.partition(": ")
    spell = Feature(name=name, key=f"spell {key_of(name)}", text=text, written=written)
    if build := _BUILD.fullmatch(text):
        added = build[2].split(" and ") if build[2] else []
        return replace(spell, reading=FeatureRow(name=name, text=text, build=(build[1], *added)))
    from rules.genesys.features.prose import spells

    options = spells.options_of(text)
    try:
        row = own.row_from(name, options) if options else None
    except Refusal:
        return spell
    if row is None or row.spell is None:
        return spell
    outcomes, rest = spells.what_else(name, text, options)
    return replace(spell, reading=replace(row, spell=replace(row.spell, offered=outcomes), rest=rest, is_read=True))


class SetSpell(Command, frozen=True):
    who: str
    spell: Feature

    def resolve(self, draft: Draft) -> None:
        others = tuple(spell for spell in draft[self.who].spells if spell.key != self.spell.key)
        draft.change(self.who, spells=(*others, self.spell))
        draft.log(SpellKept(self.who, self.spell.written))
