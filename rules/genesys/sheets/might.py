"""A rough measure of how dangerous a stat block is. A forecast is the true one."""

from rules.genesys.model import stats, totals
from rules.genesys.model.state import Combatant

# What a usual hit deals before soak, and what a usual target soaks.
_HIT, _SOAK = 10, 3


def of(who: Combatant) -> float:
    """The hits that they can take, times the harm of their best weapon and their best skill."""
    brawn, agility = totals.total(who, "brawn"), totals.total(who, "agility")
    hits = stats.wound_threshold(who) / max(1, _HIT - stats.soak(who))
    damage = max(
        (stats.base_damage(who, each) for each in totals.weapons_of(who) if each.damage is not None), default=brawn
    )
    dice = max(brawn, agility) + max((stats.rank(who, each.skill) for each in totals.weapons_of(who)), default=0)
    return hits * max(1, damage - _SOAK) * dice
