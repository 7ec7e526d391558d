"""What an attack is likely to do. These are quick sums to choose by; the odds that the GM sees are exact."""

from collections import Counter
from functools import lru_cache

from rules.genesys.combat import hits
from rules.genesys.combat.attack import Attack
from rules.genesys.dice.faces import FACES_FOR_THE_ODDS, cancel
from rules.genesys.dice.pools import Part, for_the_odds
from rules.genesys.model import stats
from rules.genesys.model.rows import Quality
from rules.genesys.model.state import Combatant, State

# What a critical injury, and a quality that leaves a condition, are taken to be worth in wounds.
_CRITICAL = 2.5
_CONDITION = 1.0
# A face with successes is one that has less advantage, so a hit has less of it than an average roll.
_ADVANTAGE_ON_A_HIT = 0.75


@lru_cache(maxsize=4096)
def _net(pool: str, automatic: str, advantage: bool) -> dict[int, float]:
    """The chance of each net number of successes, or of advantage."""
    if not pool:
        return {cancel(automatic)[advantage]: 1.0}
    faces = Counter(cancel(face)[advantage] for face in FACES_FOR_THE_ODDS[pool[-1]])
    found: dict[int, float] = {}
    for net, chance in _net(pool[:-1], automatic, advantage).items():
        for more, count in faces.items():
            found[net + more] = found.get(net + more, 0) + chance * count / len(FACES_FOR_THE_ODDS[pool[-1]])
    return found


def successes(parts: list[Part]) -> dict[int, float]:
    """The chance of each number of successes above 0."""
    return {net: chance for net, chance in _net(*for_the_odds(parts), False).items() if net > 0}


def adds_harm(quality: Quality) -> bool:
    """Return whether paying for it does about as much as the hit itself did."""
    return any(each.does == "hits again" or each.condition == "burning" for each in quality.outcomes)


class Estimate:
    def __init__(self, state: State, attack: Attack) -> None:
        plan, target = attack.plan(state), state.combatants[attack.target]
        self.weapon = plan.weapons[0]
        reckoning = hits.reckon(state, state.combatants[attack.who], target, self.weapon)
        self.track = reckoning.track
        self._dealt = [(reckoning.dealt(net), chance) for net, chance in successes(plan.parts).items()]
        first_hit = sum(dealt * chance for dealt, chance in self._dealt)
        self.hurts = sum(chance for dealt, chance in self._dealt if dealt)
        self._more = self._bought(state, attack, target, plan.parts, first_hit)
        self.harm = first_hit + self._more
        advantage = _net(*for_the_odds(plan.parts), True)
        self.threat = sum(-net * chance for net, chance in advantage.items() if net < 0)
        self._shares: dict[int, tuple[float, float]] = {}

    def _bought(self, state: State, attack: Attack, target: Combatant, parts: list[Part], first_hit: float) -> float:
        """What advantage and triumph add, spent on the one best thing."""
        pool, automatic = for_the_odds(parts)
        triumph = 1 - (11 / 12) ** pool.lower().count("y")

        def affords(cost: int | None) -> float:
            enough = sum(chance for net, chance in _net(pool, automatic, True).items() if cost and net >= cost)
            return min(1, _ADVANTAGE_ON_A_HIT * enough + triumph)

        critical = stats.member_threshold(target) if target.traits.is_group else _CRITICAL
        best = 0.0 if self.weapon.crit == 0 else affords(self.weapon.crit) * self.hurts * critical
        if len(attack.weapons) > 1:
            best = max(best, affords(state.setting.spends["second"].cost) * first_hit)
        for name in self.weapon.qualities:
            quality = state.setting.qualities.get(name)
            if quality is None or not quality.cost or (quality.declared and not attack.autofire):
                continue
            if adds_harm(quality):
                again = affords(2 * quality.cost) if quality.times == "any" else 0
                best = max(best, (affords(quality.cost) + again) * first_hit)
            elif quality.does in ("condition", "strain"):
                best = max(best, affords(quality.cost) * self.hurts * _CONDITION)
        return best

    def against(self, room: int) -> tuple[float, float]:
        """For a target who can take so much and stand: the share of that which it takes, and its chance to fell."""
        if room not in self._shares:
            whole = max(1, room + 1)
            fells = sum(chance for dealt, chance in self._dealt if dealt >= whole)
            share = sum(min(dealt, whole) * chance for dealt, chance in self._dealt) + self._more * (1 - fells)
            self._shares[room] = min(self.hurts, share / whole), fells
        return self._shares[room]
