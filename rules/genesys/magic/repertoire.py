"""The spells that someone can cast, and the command that casts one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.core.words import NoLookup
from rules.genesys.magic import building
from rules.genesys.magic.casting import Cast
from rules.genesys.magic.verbs import spell_called
from rules.genesys.model.spell_rows import SpellRow
from rules.genesys.model.state import Casting, Combatant, State


class Known(NamedTuple):
    """A spell that someone can cast: as they call it, its row, and what its build adds."""

    name: str
    row: SpellRow
    built: list[str]


def still_needed(row: SpellRow, built: list[str], who: Combatant, *targets: Combatant) -> list[str]:
    """What a spell must have added to reach its targets, beyond what its build has."""
    needed = building.needed_for(row, who, list(targets))
    for name in built:
        if name in needed:
            needed.remove(name)
    return needed


def cast_of(state: State, who: Combatant, spell: Known, targets: Sequence[str], chosen: Sequence[str] = ()) -> Cast:
    """With what it takes to reach the targets added by itself."""
    needed = still_needed(spell.row, [*spell.built, *chosen], who, *(state.combatants[name] for name in targets))
    added = (*needed, *chosen)
    row = building.with_additions(spell.row, (*spell.built, *added))
    return Cast(
        who=who.name,
        casting=Casting(spell=row, knowledge=building.knowledge(state, who)),
        skill=building.usual_skill(state, who, spell.row, row.additions),
        targets=tuple(targets),
        called=(spell.name, *added),
    )


def spells_of(state: State, who: Combatant) -> Iterator[Known]:
    """Their own, and those of the setting that their skills cast."""
    own = [spell.name for spell in who.spells if not spell.off]
    for name in [*own, *state.setting.magic.spells] if building.is_a_caster(state.setting, who) else ():
        with suppress(Refusal):
            known = Known(name, *spell_called(who, name, state, NoLookup()))
            if building.skills_for(state.setting, who, known.row):
                yield known
