"""A weapon as it is in someone's hands now, with what their features and effects give it."""

from msgspec.structs import replace

from rules.genesys.model import moments
from rules.genesys.model.applying import Applied
from rules.genesys.model.distances import EXTREME
from rules.genesys.model.features import running
from rules.genesys.model.modifier import Effect
from rules.genesys.model.situation import striking
from rules.genesys.model.state import BANDS, Combatant, State, Weapon


def _changed(weapon: Weapon, change: Applied) -> Weapon:
    stat, amount = change.modifier.stat, change.amount
    if stat == "range":
        return replace(
            weapon, range=BANDS[min(max(EXTREME, BANDS.index(weapon.range)), BANDS.index(weapon.range) + amount)]
        )
    if stat == "crit":
        return replace(weapon, crit=min(weapon.crit or amount, amount))
    if stat == "crit change":
        return replace(weapon, crit=max(1, weapon.crit + amount)) if weapon.crit else weapon
    if stat.startswith("skill "):
        return replace(weapon, skill=stat.removeprefix("skill "))
    if stat == "empty":
        return replace(weapon, boons=(*weapon.boons, Effect(name=change.source, modifiers=(change.modifier,))))
    rating = weapon.qualities.get(stat)
    if amount < 0:
        return replace(weapon, qualities=weapon.qualities | {stat: max(1, rating + amount)}) if rating else weapon
    return replace(weapon, qualities=weapon.qualities | {stat: max(rating or 0, amount)})


def _could_change_a_weapon(state: State, who: Combatant) -> bool:
    sources = [effect.modifiers for effect in who.effects] + [armor.modifiers for armor in who.armor]
    sources += [row.modifiers for _, row in running(state, who)]
    return "weapon" in [modifier.at for modifiers in sources for modifier in modifiers]


def as_wielded(state: State, who: Combatant, weapon: Weapon, target: Combatant | None = None) -> Weapon:
    if boons := tuple(filter(moments.is_a_boon, who.effects)):
        weapon = replace(weapon, boons=weapon.boons + boons)
    if not (weapon.mount or _could_change_a_weapon(state, who) or (target and _could_change_a_weapon(state, target))):
        return weapon
    for change in moments.asked(striking(state, who, target, weapon), "weapon"):
        weapon = _changed(weapon, change)
    return weapon


def is_emptied(weapon: Weapon) -> bool:
    """Whether this one attack takes all its ammunition."""
    return any(modifier.stat == "empty" for boon in weapon.boons for modifier in boon.modifiers)
