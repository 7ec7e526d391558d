"""The script words that make and correct soldiers' sheets."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.roster import Add
from rules.core.stock import copies, from_library
from rules.core.verbs import Verbs
from rules.specops.field import grid, paths
from rules.specops.model import CLASSES, Soldier, State, Words
from rules.specops.sheets import editing

verb = Verbs[State, Soldier]()


@verb(
    'add soldier|heavy|support NAME side=squad|enemy [at=C4 might= agility= wisdom= life= pp=] · add "IN THE LIBRARY"',
    "Bring in a new soldier, or one from the library. count= makes numbered copies, on the tiles around at=.",
)
def _add(words: Words) -> Command:
    words.expect(CLASSES)
    if words.peek().lower() in CLASSES and not words.plain[0].quoted:
        kind = words.text("class")
        soldier = editing.created(words.name(), {"kind": kind} | words.given(editing.OPTIONS))
    else:
        soldier = editing.edited(from_library(words), words.given(editing.OPTIONS))
    first, *others = copies(words, soldier, words.option("count"))
    if first.at:
        paths.require_room(words.state, "", first.at)
    free = map(grid.name_of, paths.reach(words.state, first)[1:]) if first.at else iter(())
    return Add((first, *(replace(other, at=next(free, "")) for other in others)))


verb.add(
    "edit WHO KEY=VALUE...",
    "Correct any value: those of `add`, and life_now, pp_now, primary, sidearm, launcher, cover and state.",
    lambda words: editing.Edit(words.who(), words.given(editing.OPTIONS + editing.CURRENT)),
)
