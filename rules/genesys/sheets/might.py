"""A rough measure of how dangerous a stat block is. A forecast is the true one."""

from rules.genesys.model import stats
from rules.genesys.model.state import Combatant

# What a usual hit deals before soak, and what a usual target soaks.
_HIT, _SOAK = 10, 3


def of(who: Combatant) -> float:
    """The hits that they can take, times the harm of their best weapon and their best skill."""
    hits = stats.wound_threshold(who) / max(1, _HIT - stats.soak(who))
    damage = max((stats.base_damage(who, each) for each in who.weapons if each.damage is not None), default=who.brawn)
    dice = max(who.brawn, who.agility) + max((stats.rank(who, each.skill) for each in who.weapons), default=0)
    return hits * max(1, damage - _SOAK) * dice
