"""The spells that someone can cast, and the command that casts one."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.items import OWN
from rules.core.names import key_of
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import Lookup, NoLookup
from rules.genesys.features import own
from rules.genesys.features.names import with_its_row
from rules.genesys.magic import books, spell_builds
from rules.genesys.magic.cast import Cast
from rules.genesys.model.feature_rows import FeatureRow
from rules.genesys.model.spell_rows import SpellRow
from rules.genesys.model.state import Casting, Combatant, Draft, Feature, State


class Known(NamedTuple):
    """A spell that someone can cast: as they call it, its row, and what its build adds."""

    name: str
    row: SpellRow
    built: list[str]


def library_spells(lookup: Lookup) -> list[SpellRow]:
    items = [item for name in lookup.item_names("spell") for item in lookup.items(name)[:1] if item.kind == "spell"]
    return list(map(books.spell_from, items))


def _row(state: State, lookup: Lookup, name: str) -> SpellRow:
    """Of the setting, or else of the library."""
    if row := state.setting.magic.spells.get(name.lower()):
        return row
    items = [item for item in lookup.items(name) if item.kind == "spell"]
    if not items:
        raise Refusal(f'There is no spell "{name}".')
    return books.spell_from(min(items, key=lambda item: item.source != OWN))


def spell_called(who: Combatant, name: str, state: State, lookup: Lookup) -> tuple[SpellRow, list[str]]:
    """Its row, and the additions that it has if it is a build."""
    own = next((spell for spell in who.spells if spell.name == name), None)
    if own is None:
        return _row(state, lookup, name), []
    row = own.own or own.published or own.reading
    if row and row.build:
        spell = _row(state, lookup, row.build[0])
        return spell, [addition.name for addition in spell_builds.with_additions(spell, row.build[1:]).additions]
    if row is None or row.spell is None:
        raise Refusal(f"No check could be read from {name}. Correct it as you would a talent.")
    return replace(row.spell, name=name, text=own.text), []


def still_needed(row: SpellRow, built: list[str], who: Combatant, *targets: Combatant) -> list[str]:
    """What a spell must have added to reach its targets, beyond what its build has."""
    needed = spell_builds.needed_for(row, who, list(targets))
    for name in built:
        if name in needed:
            needed.remove(name)
    return needed


def cast_of(state: State, who: Combatant, spell: Known, targets: Sequence[str], chosen: Sequence[str] = ()) -> Cast:
    """With what it takes to reach the targets added by itself."""
    needed = still_needed(spell.row, [*spell.built, *chosen], who, *(state.combatants[name] for name in targets))
    added = (*needed, *chosen)
    row = spell_builds.with_additions(spell.row, (*spell.built, *added))
    return Cast(
        who=who.name,
        casting=Casting(spell=row, knowledge=spell_builds.knowledge(state, who)),
        skill=spell_builds.usual_skill(state, who, spell.row, row.additions),
        targets=tuple(targets),
        called=(spell.name, *added),
    )


def spells_of(state: State, who: Combatant) -> Iterator[Known]:
    """Their own, and those of the setting that their skills cast."""
    own = [spell.name for spell in who.spells if not spell.off]
    for name in [*own, *state.setting.magic.spells] if spell_builds.is_a_caster(state.setting, who) else ():
        with suppress(Refusal):
            known = Known(name, *spell_called(who, name, state, NoLookup()))
            if spell_builds.skills_for(state.setting, who, known.row):
                yield known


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
    if (spell := with_its_row(spell, "")).published:
        return spell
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
