"""The exact chances of an attack, before it is rolled."""

from functools import cache
from typing import NamedTuple

from rules.genesys.combat import hits
from rules.genesys.combat.attack import Attack, AttackPlan
from rules.genesys.dice.odds import distribution, ways
from rules.genesys.dice.pools import for_the_odds
from rules.genesys.model import stats
from rules.genesys.model.state import State


class Chances(NamedTuple):
    hit: float
    critical: float
    takes_out: float
    triumph: float
    despair: float
    damage: float


def chances(state: State, attack: Attack, plan: AttackPlan) -> Chances:
    """For the first hit, before anything is spent. A shot that a despair sends into an ally is not a hit."""
    dice, automatic = for_the_odds(plan.parts)
    weapon, target = plan.weapons[0], state.combatants[attack.target]
    reckoning = hits.reckon(state, state.combatants[attack.who], target, weapon, attack.stun)
    dealt_by, room = cache(reckoning.dealt), stats.room(target, reckoning.track)
    hit = critical = takes_out = triumph = despair = damage = 0
    for result, count in distribution(dice, automatic).items():
        triumph += count * result.triumph
        despair += count * result.despair
        if result.success <= 0 or (result.despair and plan.bystander):
            continue
        dealt = dealt_by(result.success)
        hit += count
        damage += count * dealt
        if dealt > room:
            takes_out += count
        can_pay = result.triumph or (weapon.crit is not None and result.advantage >= weapon.crit)
        if dealt and can_pay and weapon.crit != 0:
            critical += count
    return Chances(*(count / ways(dice) for count in (hit, critical, takes_out, triumph, despair, damage)))
