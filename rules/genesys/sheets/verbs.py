"""The script words that make and correct stat blocks."""

from functools import partial

from rules.core import limits
from rules.core.draft import Command
from rules.core.roster import Add, copies, from_library
from rules.core.verbs import Verbs
from rules.genesys.model.kinds import KINDS
from rules.genesys.model.state import FEATURE_FIELDS, Combatant, State, Words
from rules.genesys.sheets import attachments, edit, equipment, experience, loot, stand_ins, weapon_lines

verb = Verbs[State, Combatant]()


@verb(
    'add pc|minion|rival|nemesis NAME [brawn= ... skills="Ranged 2"] · add vehicle NAME silhouette= speed= '
    '[handling= armor= defense= hull= system= skill=] · add "IN THE LIBRARY" [count=N] [as NAME]',
    "Bring in a new combatant, or one from the library. count= makes a minion group or a squadron, or numbered "
    "copies of others.",
)
def _add(words: Words) -> Command:
    words.expect(KINDS)
    kind = words.text("kind").lower() if words.peek().lower() in KINDS and not words.plain[0].quoted else ""
    stock = None if kind else from_library(words)
    name = stock.name if stock else words.name()
    count = words.option("count")
    options = words.given(option for option in edit.OPTIONS if option != "count")
    combatant = edit.edited(stock, options) if stock else edit.created(name, {"kind": kind} | options)
    combatant = equipment.joined(combatant, words.lookup, words.state.house.world)
    if kind:
        edit.require_known_skills(combatant, words.state.setting)
    if combatant.traits.is_group or combatant.traits.is_vehicle:
        return Add(copies(words, edit.edited(combatant, {"count": count} if count else {}), None))
    return Add(copies(words, combatant, count))


@verb(
    "weapon WHO NAME skill= damage=7|+2 crit= range= [qualities= hands=1 count=N]",
    "Give a weapon, or change it. `remove=yes` takes it away.",
)
def _weapon(words: Words) -> Command:
    who = words.who()
    words.expect(weapon.name for weapon in words.state.combatants[who].weapons)
    name, options, remove = (
        words.name(),
        words.given(weapon_lines.WEAPON_OPTIONS),
        bool(words.setting("remove", ["yes"])),
    )
    return weapon_lines.Arm(who, name, options, remove, partial(attachments.with_those_typed_in, lookup=words.lookup))


verb.add(
    "equip WHO ITEM [from=SOURCE] · equip WHO ARMOR soak=N [defense=N|N/N]",
    "Give a weapon or other gear from the library, or put armor on. One suit is worn at a time.",
    equipment.read_equip,
)
verb.add(
    "attach WHO WEAPON|ARMOR NAME [damage=+N] [crit=-N] [range=+N] [qualities= sets= removes=] [soak=+N] "
    "[defense=+N] [dice= on=] [remove=yes]",
    "Put an attachment on, from the library or with what it does; or take it off again.",
    attachments.read_attach,
)
verb.add("loot WHO ITEM by=WHO", "After the fight, take something that one of the fallen carried.", loot.read_loot)
verb.add(
    "learn WHO TALENT [xp=N]",
    "Give a talent, or one more rank of it, and change the numbers. xp= is what it cost.",
    experience.read_learn,
)
verb.add("xp WHO|party +N", "Award XP, or with a minus take off what has been spent.", experience.read_xp)
verb.add("unequip WHO ITEM", "Take armor off, or a weapon or an implant away.", equipment.read_unequip)


@verb("edit WHO KEY=VALUE...", "Correct any value: those of `add`, and wounds_now, strain_now and state.")
def _edit(words: Words) -> Command:
    who, options = words.who(), words.given(edit.OPTIONS + edit.CURRENT)
    if options.keys() & {"weapons", *FEATURE_FIELDS}:
        return edit.Edit(who, options, partial(equipment.joined, lookup=words.lookup))
    return edit.Edit(who, options)


@verb("split WHO N [as NAME]", "Make N members of a minion group a group of their own.")
def _split(words: Words) -> Command:
    return edit.Split(words.who(), words.number("number of members", 1), words.name() if words.take("as") else "")


verb.add(
    "twin WHO [N]",
    "Add an unhurt copy of someone, or N of them, at the same ranges. A vehicle comes with its crew.",
    lambda words: stand_ins.Twin(words.who(), words.number("count", 1, limits.GROUP) if words.plain else 1),
)
verb.add(
    'swap WHO "IN THE LIBRARY" [as NAME]',
    "Put someone from the library in their place. A minion group keeps its size.",
    lambda words: stand_ins.Swap(
        words.who(), equipment.joined(from_library(words), words.lookup, words.state.house.world)
    ),
)
