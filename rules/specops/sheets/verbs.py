"""The script words that make and correct soldiers' sheets."""

from functools import partial

from msgspec.structs import replace

from rules.core import limits
from rules.core.draft import Command
from rules.core.items import Item
from rules.core.names import folded, pick
from rules.core.refusal import Refusal
from rules.core.roster import Add, copies, from_library
from rules.core.verbs import Verbs
from rules.core.words import quote
from rules.specops.field import grid, paths
from rules.specops.model import CLASSES, UNAWARE, Effect, Soldier, State, Words
from rules.specops.sheets import edit, kits, missions, stand_ins

verb = Verbs[State, Soldier]()


def _own_class(words: Words) -> Item | None:
    """A class of the library, if a name follows it and the two are not the name of a unit there."""
    if len(words.plain) < 2 or words.plain[1].text.lower() == "as":
        return None
    item = kits.from_the_library(words.peek(), words.lookup, "class")
    typed = folded(" ".join(token.text for token in words.plain[:2]))
    if item is None or any(folded(name).startswith(typed) for name in words.lookup.names()):
        return None
    words.text("class")
    return item


@verb(
    "add soldier|heavy|support|CLASS NAME side=squad|enemy [at=C4 might= agility= wisdom= life= pp= unaware=yes] · "
    'add "IN THE LIBRARY"',
    "Bring in a new soldier, or one from the library. count= makes numbered copies, on the tiles around at=.",
)
def _add(words: Words) -> Command:
    words.expect(CLASSES)
    if words.peek().lower() in CLASSES and not words.plain[0].quoted:
        kind = words.text("class")
        soldier = edit.created(words.name(), {"kind": kind} | words.given(edit.OPTIONS))
    elif own_class := _own_class(words):
        options = {"class": own_class.name, "kit": "none"} | own_class.options
        soldier = edit.created(words.name(), options | words.given(edit.OPTIONS))
    else:
        soldier = edit.edited(from_library(words), words.given(edit.OPTIONS))
    soldier = kits.joined(soldier, words.lookup)
    if words.setting("unaware", ("yes", "no")) == "yes":
        soldier = replace(soldier, effects=(*soldier.effects, Effect(UNAWARE)))
    first, *others = copies(words, soldier, words.option("count"))
    if first.at:
        paths.require_room(words.state, "", first.at)
    free = map(grid.name_of, paths.reach(words.state, first)[1:]) if first.at else iter(())
    return Add((first, *(replace(other, at=next(free, "")) for other in others)))


verb.add(
    "edit WHO KEY=VALUE...",
    "Correct any value: those of `add`, and life_now, pp_now, primary, sidearm, launcher, cover and state.",
    lambda words: edit.Edit(
        words.who(), words.given(edit.OPTIONS + edit.CURRENT), partial(kits.joined, lookup=words.lookup)
    ),
)


@verb(
    "weapon WHO NAME slot=primary|sidearm [magazine=N dice=+N damage=+N reach=N suppress=N|no]",
    "Give a weapon of your own, which is kept in the library; or, by its name alone, one that is there.",
)
def _weapon(words: Words) -> Command:
    who = words.state.combatants[words.who()]
    if not words.plain:
        words.expect(map(quote, words.lookup.item_names("weapon")))
    name, options = words.name(), words.given(kits.WEAPON_OPTIONS)
    old = next((gun for gun in map(who.gun, ("primary", "sidearm")) if folded(gun.name) == folded(name)), None)
    if old is None and (item := kits.from_the_library(name, words.lookup, "weapon")):
        old, name = kits.gun_from(item.name, item.options), item.name
    if old is None and not options:
        raise Refusal(f'There is no weapon "{name}" in the library. Say what it is, as in slot=primary magazine=6.')
    return kits.GiveGun(who.name, kits.gun_from(name, options, old), keep=bool(options))


def class_from(item: Item) -> Soldier:
    if folded(item.name) in CLASSES:
        raise Refusal(f"{item.name} is one of the sheet's own classes. Give yours another name.")
    return edit.created(item.name, item.options)


@verb(
    'class NAME [might= agility= wisdom= life= pp=] [kit="explosives, smoke, aid, rocket"] [weapons=]',
    "A class of your own. It is kept in the library, and `add` takes it in place of soldier.",
)
def _class(words: Words) -> Command:
    item = Item(kind="class", name=words.name(), options={"kit": "none"} | words.given(kits.CLASS_OPTIONS))
    class_from(item)
    return kits.Define(item)


verb.add(
    "keep NAME",
    "Put this map on the library's shelf, with its enemies, and the squad's tiles as its entry.",
    lambda words: kits.Define(missions.item_of(words.state, words.name())),
)


@verb("mission NAME", "Lay a map from the library's shelf, with its enemies.")
def _mission(words: Words) -> Command:
    if not words.plain:
        words.expect(map(quote, words.lookup.item_names("map")))
    name = words.name()
    item = kits.from_the_library(name, words.lookup, "map")
    item = item or kits.from_the_library(pick(name, words.lookup.item_names("map"), "map called"), words.lookup, "map")
    assert item
    return missions.mission_from(item)


verb.add(
    "twin WHO [N]",
    "Add an unhurt copy of someone, or N of them, in cover a few tiles away.",
    lambda words: stand_ins.Twin(words.who(), words.number("count", 1, limits.GROUP) if words.plain else 1),
)
verb.add(
    'swap WHO "IN THE LIBRARY" [as NAME]',
    "Put someone from the library in their place.",
    lambda words: stand_ins.Swap(words.who(), kits.joined(from_library(words), words.lookup)),
)
