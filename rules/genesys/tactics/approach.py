"""The maneuvers that it takes to get somewhere, or to get a weapon ready."""

from functools import lru_cache

from msgspec.structs import replace

from rules.core.tactics import PlannedStep
from rules.core.words import quote
from rules.genesys.combat.weapons import preparing_left, shots_left, why_unusable
from rules.genesys.model import distances, stats, tracks
from rules.genesys.model.state import Combatant, State, Weapon

STAND = PlannedStep("stand", "stand up")


@lru_cache(maxsize=4096)
def move(other: str, closer: bool) -> PlannedStep:
    if closer:
        return PlannedStep(f"move closer {quote(other)}", f"close on {other}")
    return PlannedStep(f"move away {quote(other)}", f"back away from {other}")


def moves_between(apart: tuple[int, int], band: int) -> int:
    """Inward. Past medium range a band takes two."""
    now, halfway = apart
    if now <= band:
        return 0
    return sum(2 if each >= distances.LONG else 1 for each in range(band + 1, now + 1)) + halfway


def spare_strain(who: Combatant) -> int:
    """What they will pay of their own accord: up to half their threshold."""
    if not who.traits.has_strain or tracks.why_no_strain(who):
        return 0
    return stats.strain_threshold(who) // 2 - who.strain


def free_maneuvers(state: State, who: Combatant) -> tuple[int, bool]:
    """How many they have left that cost nothing, and whether strain would buy one more."""
    turn = state.turn
    if who.effects and stats.flagged(who, "no maneuver"):
        return 0, False
    free = turn.bought + (not turn.free_used and not (who.effects and stats.flagged(who, "no free maneuver")))
    hasted = bool(who.effects and stats.flagged(who, "hasted"))
    free = min(2 - turn.maneuvers, free + (hasted and not turn.strained))
    return free, turn.maneuvers + free < 2 and not turn.strained and not hasted and spare_strain(who) >= 2


def readying(state: State, who: Combatant, weapon: Weapon) -> tuple[PlannedStep, ...] | None:
    """What makes a weapon usable; None if no maneuver does."""
    if not why_unusable(state, who, weapon):
        return ()
    name, steps = quote(weapon.name), []
    if weapon.dropped:
        steps.append(PlannedStep(f"interact {name}", f"pick up {weapon.name}"))
    if shots_left(state.setting, weapon) == 0:
        steps.append(PlannedStep(f"reload {name}", "reload"))
    steps += [PlannedStep(f"prepare {name}", f"prepare {weapon.name}")] * preparing_left(state.setting, weapon)
    ready = replace(weapon, dropped=False, fired=0, prepared=weapon.prepared + len(steps))
    return None if why_unusable(state, who, ready) else tuple(steps)
