"""The maneuvers that it takes to get somewhere, or to get a weapon ready."""

from functools import lru_cache

from msgspec.structs import replace

from rules.core.names import listed
from rules.core.tactics import PlannedStep
from rules.genesys.combat.weapons import preparing_left, shots_left, why_unusable
from rules.genesys.features.use import UseFeature
from rules.genesys.model import distances, stats, tracks
from rules.genesys.model.state import Combatant, State, Weapon
from rules.genesys.turn import maneuvers
from rules.genesys.turn.feature_use import FeatureUse
from rules.genesys.turn.mounts import Direct


@lru_cache(maxsize=4096)
def move(who: str, other: str, closer: bool, riding: bool = False) -> PlannedStep:
    label = f"close on {other}" if closer else f"back away from {other}"
    return PlannedStep(
        (Direct if riding else maneuvers.Move)(who=who, other=other, direction=-1 if closer else 1), label
    )


@lru_cache(maxsize=1024)
def stand(who: str) -> PlannedStep:
    return PlannedStep(maneuvers.Posture(who=who, word="stand"), "stand up")


@lru_cache(maxsize=1024)
def aim(who: str) -> PlannedStep:
    return PlannedStep(maneuvers.Aim(who=who), "aim")


@lru_cache(maxsize=1024)
def take_cover(who: str) -> PlannedStep:
    return PlannedStep(maneuvers.TakeCover(who=who), "take cover")


def using(way: FeatureUse, times: int = 1, on: tuple[str, ...] = ()) -> PlannedStep:
    label = f"use {way.name}" + (f" on {listed(on, 'and')}" if on else "")
    return PlannedStep(UseFeature(way=way, times=times, targets=on), label + " for a story point" * way.use.story)


def maneuvers_in(steps: tuple[PlannedStep, ...]) -> int:
    return sum([isinstance(step.command, maneuvers.Maneuver) for step in steps])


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


def readying(state: State, who: Combatant, weapon: Weapon) -> tuple[PlannedStep, ...] | None:
    """What makes a weapon usable; None if no maneuver does."""
    if not why_unusable(state, who, weapon):
        return ()
    name, steps = weapon.name, []
    if weapon.dropped:
        steps.append(PlannedStep(maneuvers.Interact(who=who.name, text=name), f"pick up {weapon.name}"))
    if shots_left(state.setting, weapon) == 0:
        steps.append(PlannedStep(maneuvers.Reload(who=who.name, weapon=name), "reload"))
    prepare = PlannedStep(maneuvers.Prepare(who=who.name, weapon=name), f"prepare {name}")
    steps += [prepare] * preparing_left(state.setting, weapon)
    ready = replace(weapon, dropped=False, fired=0, prepared=weapon.prepared + len(steps))
    return None if why_unusable(state, who, ready) else tuple(steps)
