"""The spells that someone can cast, and the words of a line that casts one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.core.words import BareShelf, quote
from rules.genesys.magic import building
from rules.genesys.magic.verbs import spell_called
from rules.genesys.model.spell_rows import SpellRow
from rules.genesys.model.state import Combatant, State


class Known(NamedTuple):
    """A spell that someone can cast: as they call it, its row, and what its build adds."""

    name: str
    row: SpellRow
    built: list[str]


def additions_in_words(names: list[str]) -> str:
    return f" with {' and '.join(map(quote, names))}" if names else ""


def still_needed(row: SpellRow, built: list[str], who: Combatant, *targets: Combatant) -> list[str]:
    """What a spell must have added to reach its targets, beyond what its build has."""
    needed = building.needed_for(row, who, list(targets))
    for name in built:
        if name in needed:
            needed.remove(name)
    return needed


def spells_of(state: State, who: Combatant) -> Iterator[Known]:
    """Their own, and those of the setting that their skills cast."""
    own = [spell.name for spell in who.spells if not spell.off]
    for name in [*own, *state.setting.magic.spells] if building.is_a_caster(state.setting, who) else ():
        with suppress(Refusal):
            known = Known(name, *spell_called(who, name, state, BareShelf()))
            if building.skills_for(state.setting, who, known.row):
                yield known
