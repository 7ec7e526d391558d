"""Putting together what a fight did to a sheet and what has happened to it elsewhere, as if one had come first."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import count

from msgspec.structs import replace

from rules.core import merge
from rules.core.merge import Conflict, Merge
from rules.core.stock import merged_stock
from rules.genesys.features.gear import taken_off
from rules.genesys.model import totals, tracks
from rules.genesys.model.features import row_of
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import WEAR, Armor, Bonus, Combatant, Feature, Weapon
from rules.genesys.model.stock import stock_of
from rules.genesys.sheets import experience
from rules.genesys.sheets.loot import with_loot

_NEVER_NEGATIVE = ("wounds", "strain", "painkillers", "conflict", "nights")
_COUNTS = (*_NEVER_NEGATIVE, "xp", "morality", "owed", "effects", "wear", "fired", "looted")
_MOST_MORALITY = 100
# The GM is not asked about these: they follow from the rest of the sheet, or only remember the last choice.
_NOT_ASKED = ("state", "members", "last weapon", "last spell")


def _renumbered(who: Combatant, numbers: dict[int, int]) -> Combatant:
    injuries = tuple(replace(injury, number=numbers[injury.number]) for injury in who.injuries)
    effects = tuple(replace(effect, injury=numbers.get(effect.injury, effect.injury)) for effect in who.effects)
    return replace(who, injuries=injuries, effects=effects)


def _numbered_like(base: Combatant, ours: Combatant, theirs: Combatant) -> tuple[Combatant, Combatant]:
    """Each side numbers its injuries by itself. Our new ones get free numbers, and the old ones get theirs."""
    free = count(1 + max((injury.number for injury in theirs.injuries), default=0))
    unmatched, old = list(theirs.injuries), {}
    for injury in base.injuries:
        same = next((other for other in unmatched if (other.name, other.total) == (injury.name, injury.total)), None)
        old[injury.number] = unmatched.pop(unmatched.index(same)).number if same else next(free)
    kept = {(injury.number, injury.name, injury.total) for injury in base.injuries}
    new = {i.number: old[i.number] if (i.number, i.name, i.total) in kept else next(free) for i in ours.injuries}
    return _renumbered(base, old), _renumbered(ours, new)


def _before_learning(base: Combatant, ours: Combatant) -> tuple[Combatant, list[tuple[Feature, Bonus]]]:
    """Return our sheet without the ranks that it has learnt since `base`, and those ranks."""
    earlier = {talent.key: talent for talent in base.talents}
    learnt: list[tuple[Feature, Bonus]] = []
    for talent in ours.talents:
        new = talent.bonuses[len(earlier[talent.key].bonuses) :] if talent.key in earlier else talent.bonuses
        if new and experience.has_ranks(row_of(STANDARD, talent)):
            learnt += [(experience.with_rank(talent, 1), bonus) for bonus in new]
            ours = experience.with_fewer_ranks(ours, talent, len(new), earlier.get(talent.key))
    return ours, learnt


def _before_looting(base: Combatant, ours: Combatant) -> tuple[Combatant, list[Weapon | Armor | str]]:
    """Return our sheet without what it has looted since `base`, and that loot."""
    loot: list[Weapon | Armor | str] = []
    for name in (Counter(ours.looted) - Counter(base.looted)).elements():
        for field in ("weapons", "armor", "gear"):
            things = list(getattr(ours, field))
            names, had = ([getattr(each, "name", each) for each in side] for side in (things, getattr(base, field)))
            if names.count(name) > had.count(name):
                thing, unnumbered = things.pop(names.index(name)), re.sub(" [0-9]+$", "", name)
                is_numbered = not isinstance(thing, str) and unnumbered in names
                loot.append(replace(thing, name=unnumbered) if is_numbered else thing)
                ours = replace(ours, **{field: tuple(things)})
                break
    return replace(ours, looted=base.looted), loot


def _in_one_suit(who: Combatant, theirs: Combatant) -> Combatant:
    """Where we have put a suit on, the one that they had on comes off."""
    their_suits = [armor.name for armor in theirs.armor if armor.worn]
    if not any(armor.worn and not armor.counted and armor.name not in their_suits for armor in who.armor):
        return who
    return replace(who, armor=tuple(taken_off(each) if each.name in their_suits else each for each in who.armor))


def _within_bounds(who: Combatant) -> Combatant:
    unhealed = {0, *(injury.number for injury in who.injuries)}
    effects = [each for each in who.effects if each.injury in unhealed or "permanent" in each.flags]
    # A second roll for Obligation or Duty takes the place of the first.
    latest = {each.name: each for each in effects if "session" in each.ends}
    return replace(
        who,
        **{field: max(0, getattr(who, field)) for field in _NEVER_NEGATIVE},
        morality=who.morality and max(0, min(_MOST_MORALITY, who.morality)),
        wear={item: min(len(WEAR) - 1, level) for item, level in who.wear.items()},
        weapons=tuple(replace(weapon, fired=max(0, weapon.fired)) for weapon in who.weapons),
        effects=(*(each for each in effects if "session" not in each.ends), *latest.values()),
    )


def _in_totals(conflict: Conflict, who: Combatant) -> Conflict:
    """The GM knows a number by its total, and not by its own value."""
    number = next((key for key, field in totals.FIELDS.items() if field.replace("_", " ") == conflict.what), None)
    if number and isinstance(conflict.ours, int) and isinstance(conflict.theirs, int):
        added = totals.added(who, number)
        return Conflict(conflict.what, conflict.ours + added, conflict.theirs + added)
    return conflict


def merged(base: Combatant, ours: Combatant, theirs: Combatant, keep_theirs: Collection[str]) -> Merge[Combatant]:
    """Counts add up, and injuries, ranks and loot join. Whether they are up follows, and the dead stay dead."""
    if theirs == base:
        return Merge(ours, [])
    if ours.injuries != base.injuries != theirs.injuries:
        base, ours = _numbered_like(base, ours, theirs)
    plain, learnt = _before_learning(base, ours)
    plain, loot = _before_looting(base, plain)
    who, conflicts = merge.merged(base, replace(plain, stock=base.stock), theirs, keep_theirs, _COUNTS)
    for talent, bonus in learnt:
        who = experience.with_one_rank_more(who, talent, bonus)
    for thing in loot:
        who = with_loot(who, thing)
    if ours.stock != base.stock:
        who = replace(who, stock=merged_stock(*map(stock_of, (base, ours, theirs))))
    if ours.state == "dead" != base.state or theirs.state == "dead" != base.state:
        who = replace(who, state="dead")
    who = tracks.restated(_within_bounds(_in_one_suit(who, theirs)))
    return Merge(who, [_in_totals(each, who) for each in conflicts if each.what not in _NOT_ASKED])


def _counted_once(base: int, ours: int, theirs: int) -> int:
    """A gain, or a loss, that both the table and the file show is taken to be the same one."""
    changes = ours - base, theirs - base
    return base + max(0, *changes) + min(0, *changes)


def _xp_after_an_import(base: Combatant, member: Combatant, file: Combatant) -> int:
    """Where the file tells what was earned from what was spent, an award here is known again in it."""
    if base.xp_earned is None or file.xp_earned is None:
        return _counted_once(base.xp, member.xp, file.xp)
    earned, here = file.xp_earned - base.xp_earned, member.xp - base.xp
    spent = earned - (file.xp - base.xp)
    return file.xp + max(0, here - max(0, earned)) - max(0, -here - max(0, spent))


def reimported(base: Combatant, member: Combatant, file: Combatant) -> Merge[Combatant]:
    """Return a member with what their file has gained since `base`. The file may have caught up with the table."""
    ranks_before = {talent.key: talent.rank for talent in base.talents}
    ranks_gained = {talent.key: talent.rank - ranks_before.get(talent.key, 0) for talent in file.talents}
    ours = replace(member, looted=base.looted, stock=base.stock)
    for talent in member.talents:
        if (known := min(len(talent.bonuses), ranks_gained.get(talent.key, 0))) > 0:
            earlier = next((each for each in base.talents if each.key == talent.key), None)
            ours = experience.with_fewer_ranks(ours, talent, known, earlier)
    who, conflicts = merged(base, ours, file, ())
    had, has, listed = map(stock_of, (base, member, file))
    stock = {name: count for name, count in has.items() if name in listed or name not in had}
    for name, number in listed.items():
        if name in has or name not in had:
            stock[name] = max(0, _counted_once(had.get(name, 0), has.get(name, 0), number))
    if base.morality is not None and member.morality is not None and file.morality is not None:
        who = replace(who, morality=_counted_once(base.morality, member.morality, file.morality))
    who = replace(who, stock=stock, looted=member.looted, xp=_xp_after_an_import(base, member, file))
    return Merge(_within_bounds(who), conflicts)
