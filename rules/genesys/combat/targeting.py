"""What an attacker would do if left to it: whom they attack, how they close in, and what would help."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.draft import Ruleset
from rules.core.facts import Forced
from rules.core.price import Price
from rules.genesys.combat.attack import Attack, AttackPlan
from rules.genesys.combat.chances import Chances, chances
from rules.genesys.model import distances, stats
from rules.genesys.model.distances import ENGAGED
from rules.genesys.model.state import Combatant, State, Weapon
from rules.genesys.turn import economy
from rules.genesys.turn.checks import prepared
from rules.genesys.turn.rolls import Extras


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


def must_engage(who: Combatant, target: Combatant, weapon: Weapon) -> bool:
    return not who.aboard and weapon.range == "engaged" and distances.band(who, target) != ENGAGED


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
