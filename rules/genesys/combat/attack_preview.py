"""An attack before it is rolled: its usual target, how the attacker closes in, and its exact chances."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.draft import Ruleset
from rules.core.facts import Forced
from rules.core.price import Price
from rules.genesys.combat import hits
from rules.genesys.combat.attack import Attack, AttackPlan
from rules.genesys.combat.weapons import in_the_arsenal
from rules.genesys.dice.odds import distribution, ways
from rules.genesys.dice.pools import for_the_odds
from rules.genesys.model import distances, moments, stats
from rules.genesys.model.distances import ENGAGED
from rules.genesys.model.state import BANDS, Combatant, State
from rules.genesys.turn import economy
from rules.genesys.turn.checks import prepared
from rules.genesys.turn.feature_use import as_held_ready, ways_of
from rules.genesys.turn.rolls import Extras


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


def usual_target(who: Combatant, targets: Iterable[Combatant]) -> Combatant:
    """The last one, or else the nearest enemy."""
    return min(targets, key=lambda c: (c.side == who.side, c.name != who.last_target, distances.band(who, c)))


def has_an_attack_left(state: State, who: Combatant) -> bool:
    return economy.can_act(state, who) or bool(stats.flagged(who, "extra attack"))


def could_aim(state: State, who: Combatant) -> bool:
    """Without giving up the action."""
    return bool(economy.payments_left(state, who))


def guessed_range(damage: str, band: int) -> str:
    """Of a weapon of which only the damage is known: it must reach the target that it is first used on."""
    return "engaged" if damage.startswith("+") or band == ENGAGED else "extreme"


def must_engage(state: State, attack: Attack) -> bool:
    """Return whether its weapon is for melee, and does not reach even with a feature such as Saber Throw."""
    who, target = state.combatants[attack.who], state.combatants[attack.target]
    weapon = in_the_arsenal(state, who, attack.weapons[0])
    if who.aboard or weapon.range != "engaged" or distances.band(who, target) == ENGAGED:
        return False
    ways = [way for way in ways_of(state, who) if way.use.at == "check"]
    ready = [as_held_ready(way, using.times) for using in attack.extras.using for way in ways if way.is_meant_by(using)]
    wielded = moments.as_wielded(state, replace(who, effects=(*who.effects, *ready)), weapon, target)
    return BANDS.index(wielded.range) < distances.band(who, target)


class Preview(NamedTuple):
    """An attack as it would be rolled now."""

    state: State
    plan: AttackPlan
    chances: Chances
    problems: list[str]
    # Of closing in.
    price: Price


def preview(game: Ruleset[State, Combatant], state: State, attack: Attack) -> Preview:
    draft = prepared(game, state, attack)
    plan = attack.plan(draft.state)
    problems = [fact.why for fact in draft.facts if isinstance(fact, Forced)] + plan.problems
    if not has_an_attack_left(draft.state, draft[attack.who]):
        problems.append("No action is left.")
    price = prepared(game, state, replace(attack, extras=Extras())).price if attack.engage else Price()
    return Preview(draft.state, plan, chances(draft.state, attack, plan), problems, price)
