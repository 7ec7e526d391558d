"""A weapon as it is in someone's hands now, with what their features and effects give it."""

from msgspec.structs import replace

from rules.genesys.model import moments
from rules.genesys.model.applying import Applied
from rules.genesys.model.distances import EXTREME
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


def as_wielded(state: State, who: Combatant, weapon: Weapon, target: Combatant | None = None) -> Weapon:
    for effect in who.effects:
        if moments.is_a_boon(effect):
            weapon = replace(weapon, boons=(*weapon.boons, effect))
    is_changed = moments.could_ask(state, who, "weapon") or (target and moments.could_ask(state, target, "weapon"))
    if not (is_changed or weapon.mount):
        return weapon
    for change in moments.asked(striking(state, who, target, weapon), "weapon"):
        weapon = _changed(weapon, change)
    return weapon


def is_emptied(weapon: Weapon) -> bool:
    """Whether this one attack takes all its ammunition."""
    return any(modifier.stat == "empty" for boon in weapon.boons for modifier in boon.modifiers)
