"""What an attacker would do if left to it: whom they attack, how they close in, and what would help."""

from collections.abc import Iterable

from rules.genesys.model import distances, stats
from rules.genesys.model.distances import ENGAGED, SHORT
from rules.genesys.model.state import Combatant, State, Weapon
from rules.genesys.turn import economy


def usual_target(who: Combatant, targets: Iterable[Combatant]) -> Combatant:
    """The last one, or else the nearest enemy."""
    return min(targets, key=lambda c: (c.side == who.side, c.name != who.last_target, distances.band(who, c)))


def band_for(who: Combatant, target: Combatant, weapon: Weapon) -> int:
    """A melee attack takes it that the two are engaged."""
    return ENGAGED if weapon.range == "engaged" else distances.band(who, target)


def closes_in_for_free(state: State, who: Combatant, target: Combatant) -> bool:
    is_free = economy.maneuver_price(state, who) == "free" and not stats.has(who, "aiming")
    return is_free and distances.band(who, target) == SHORT


def has_an_attack_left(state: State, who: Combatant) -> bool:
    return economy.can_act(state, who) or bool(stats.flagged(who, "extra attack"))


def could_aim(state: State, who: Combatant) -> bool:
    """Without giving up the action."""
    return economy.maneuver_price(state, who) in ("free", "bought", "strain")


def guessed_range(damage: str, band: int) -> str:
    """Of a weapon of which only the damage is known: it must reach the target that it is first used on."""
    return "engaged" if damage.startswith("+") or band == ENGAGED else "extreme"
