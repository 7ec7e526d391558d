"""The exact chances of an attack, before it is rolled."""

from typing import NamedTuple

from rules.genesys import hits, pool, stats
from rules.genesys.attack import Attack, Plan
from rules.genesys.model import State
from rules.genesys.odds import distribution, ways


class Chances(NamedTuple):
    hit: float
    critical: float
    takes_out: float
    triumph: float
    despair: float
    damage: float


def chances(state: State, attack: Attack, plan: Plan) -> Chances:
    """For the first hit, before anything is spent. A shot that a despair sends into an ally is not a hit."""
    dice, automatic = pool.assemble(plan.parts)
    weapon, target = plan.weapons[0], state.combatants[attack.target]
    margin = stats.base_damage(state.combatants[attack.who], weapon) - stats.soak_against(target, weapon)
    room = stats.room(target, hits.track_of(weapon, attack.stun))
    hit = critical = takes_out = triumph = despair = damage = 0
    for result, count in distribution(dice, automatic).items():
        triumph += count * result.triumph
        despair += count * result.despair
        if result.success <= 0 or (result.despair and plan.bystander):
            continue
        dealt = max(0, margin + result.success)
        paid = result.triumph or (weapon.crit is not None and result.advantage >= weapon.crit)
        hit += count
        damage += count * dealt
        takes_out += count * (dealt > room)
        critical += count * bool(dealt and paid and weapon.crit != 0)
    return Chances(*(count / ways(dice) for count in (hit, critical, takes_out, triumph, despair, damage)))
