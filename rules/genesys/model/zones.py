"""The sides from which a vehicle is shot at, and the defense of each."""

from msgspec.structs import replace

from rules.genesys.model import stats
from rules.genesys.model.applied_modifiers import Circumstances
from rules.genesys.model.setting import Setting
from rules.genesys.model.state import Combatant, State

FORE = "fore"
_OF_A_LARGE_ONE = (FORE, "port", "starboard", "aft")


def names(setting: Setting, who: Combatant) -> tuple[str, ...]:
    """Those that its sheet lists, and any that the rules give to every vehicle."""
    if not (who.traits.is_vehicle and setting.vehicles.has_zones):
        return (FORE, *who.craft.zones)
    usual = _OF_A_LARGE_ONE if who.silhouette > setting.vehicles.nimble else (FORE, "aft")
    return tuple(dict.fromkeys((*usual, *who.craft.zones)))


def stat_of(zone: str) -> str:
    """What a modifier on the sheet calls its defense."""
    return f"{zone} defense"


def seen_from(vehicle: Combatant, zone: str) -> Combatant:
    """The vehicle, with that zone's defense as its own."""
    own = vehicle.craft.zones.get(zone)
    return vehicle if own is None else replace(vehicle, defense=(own, own))


def change_of(vehicle: Combatant, zone: str) -> int:
    return stats.with_effects(vehicle, stat_of(zone), 0) if vehicle.effects else 0


def defense(
    setting: Setting, vehicle: Combatant, zone: str, kind: str = "ranged", now: Circumstances | None = None
) -> int:
    if stats.is_compromised(vehicle, "defenses"):
        return 0
    terms = stats.defense_terms(setting, seen_from(vehicle, zone), f"{kind} defense", now)
    return max(0, sum(amount for amount, _ in terms) + change_of(vehicle, zone))


def defenses(setting: Setting, vehicle: Combatant) -> dict[str, int]:
    return {zone: defense(setting, vehicle, zone) for zone in names(setting, vehicle)}


def usual(state: State, attacker: Combatant, target: Combatant) -> str:
    """Whoever has outflown it picks the weakest, and else a small one picks its strongest. Otherwise the front."""
    if not (target.traits.is_vehicle and (table := state.setting.vehicles).has_zones):
        return FORE
    found = defenses(state.setting, target)
    if attacker.aboard and target.craft.outflown_by == attacker.aboard:
        return min(found, key=found.__getitem__)
    return max(found, key=found.__getitem__) if target.silhouette <= table.nimble else FORE
