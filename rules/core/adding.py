"""The parts of an `add` line that are the same in every game: the library, copies and hiding."""

from itertools import islice

from msgspec.structs import replace

from rules.core import limits
from rules.core.names import whole
from rules.core.roster import name_for_another, numbered_names
from rules.core.state import C, F, S
from rules.core.words import Words, quote


def from_library(words: Words[S, C]) -> C:
    """The entry that the line names, under its `as` name, or numbered if its own is in the fight."""
    if not words.plain:
        words.expect(map(quote, words.lookup.names()))
    entry = words.lookup.entry(words.name(until="as"), words.option("from") or "")
    if words.take("as"):
        return replace(entry, name=words.name())
    return replace(entry, name=name_for_another(words.state, entry.name))


def copies(words: Words, combatant: F, count: str | None) -> tuple[F, ...]:
    """The combatant, or that many numbered copies; hidden or waiting if the line says so."""
    if hide := words.setting("hide", ("yes", "waiting")):
        combatant = replace(combatant, hidden=True, waiting=hide == "waiting")
    wanted = whole(count or "1", "count", 1, limits.GROUP)
    if wanted == 1:
        return (combatant,)
    return tuple(replace(combatant, name=name) for name in islice(numbered_names(words.state, combatant.name), wanted))
