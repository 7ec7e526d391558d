"""Vehicles and those aboard, and what a vehicle does to a pool."""

from msgspec.structs import replace

from rules.genesys.dice.pools import Part
from rules.genesys.model import moments, stats
from rules.genesys.model.applied_modifiers import Applied
from rules.genesys.model.modifier import Moment
from rules.genesys.model.rows import Speed
from rules.genesys.model.setting import Setting
from rules.genesys.model.situation import Situation
from rules.genesys.model.state import Combatant, Draft, State

_WORST_HANDLING = -3
_LARGEST_OPEN = 2
# The first of the difficulties by size is for a firing vehicle that is so much smaller.
_FIRST_SIZE_DIFFERENCE = 2


def crew_of(state: State, vehicle: str) -> list[Combatant]:
    return [who for who in state.combatants.values() if who.aboard == vehicle]


def why_shut_in(target: Combatant, who: Combatant) -> str:
    """Why their vehicle keeps them from being someone's target, or ""."""
    is_shut_in = target.aboard and not target.exposed and target.aboard not in (who.aboard, who.name)
    return f"{target.name} is inside {target.aboard}, and not exposed." if is_shut_in else ""


def change_craft(draft: Draft, vehicle: str, **values: object) -> None:
    draft.change(vehicle, craft=replace(draft[vehicle].craft, **values))


def row_for_speed(setting: Setting, speed: int) -> Speed:
    return next(row for row in reversed(setting.vehicles.speeds) if speed >= row.low)


def speed_of(setting: Setting, vehicle: Combatant) -> Speed:
    return row_for_speed(setting, vehicle.craft.speed)


def handling(vehicle: Combatant) -> int:
    own = stats.with_effects(vehicle, "handling", vehicle.craft.handling)
    return min(own, _WORST_HANDLING) if stats.is_compromised(vehicle, "navigation") else own


def top_speed(vehicle: Combatant) -> int:
    return max(0, stats.with_effects(vehicle, "speed", vehicle.craft.max_speed))


def control_skill(who: Combatant, vehicle: Combatant) -> str:
    """The vehicle's; or if that is a plain one, the kind of it that they are best in."""
    skill = vehicle.craft.skill
    kinds = [each for each in who.skills if stats.base_skill(each) == skill]
    return max([skill, *kinds], key=lambda each: stats.rank(who, each))


def is_a_control_check(state: State, who: Combatant, skill: str) -> bool:
    return bool(who.aboard) and stats.base_skill(skill) == stats.base_skill(state.combatants[who.aboard].craft.skill)


def _piloted(situation: Situation, vehicle: Combatant, at: Moment) -> list[Applied]:
    """What the talents of its pilot, and those that count from any seat, give a vehicle that is attacked."""
    found: dict[str, list[Applied]] = {}
    for who in (each for each in crew_of(situation.state, vehicle.name) if each.fighting and each.side == vehicle.side):
        seats = {"crewed", "piloted"} if who.name == vehicle.craft.pilot else {"crewed"}
        theirs = moments.of_features(replace(situation, target=who).also(*seats), at, against=True)
        theirs = [each for each in theirs if seats.intersection(each.modifier.when)]
        # Where two aboard have the same talent, it counts once.
        found |= {one.source: [each for each in theirs if each.source == one.source] for one in theirs}
    return [each for applied in found.values() for each in applied]


def defense_from_the_pilot(state: State, vehicle: Combatant) -> int:
    if not vehicle.craft.pilot or stats.is_compromised(vehicle, "defenses"):
        return 0
    return moments.total(_piloted(Situation(state, vehicle), vehicle, "sheet"))


def parts_from_their_vehicle(situation: Situation) -> list[Part]:
    """On an attack from it, or a control check."""
    state, who = situation.state, situation.who
    vehicle = state.combatants[who.aboard]
    for_it = replace(situation, who=vehicle)
    abilities = moments.of_features(for_it, "pool") if "vehicle" in situation.tags else []
    if "attack" in situation.tags:
        parts = moments.parts_of(moments.of_effects(for_it, "pool") + abilities)
        if situation.weapon and situation.weapon.mount and vehicle.craft.directed:
            parts.append(Part("+b", "directed fire"))
        target = state.carrier(situation.target) if situation.target else vehicle
        for_the_winner, for_the_loser = state.setting.vehicles.outfly
        if target.craft.outflown_by == vehicle.name:
            parts.append(Part(for_the_winner, f"{target.name} is outflown"))
        if vehicle.craft.outflown_by == target.name:
            parts.append(Part(for_the_loser, f"outflown by {target.name}"))
        return parts
    if not is_a_control_check(state, who, situation.skill):
        return []
    agile = handling(vehicle)
    return [
        Part("+" + ("b" * agile or "k" * -agile), f"handling {agile:+d}"),
        Part(speed_of(state.setting, vehicle).control, f"speed {vehicle.craft.speed}"),
        Part("" if stats.flagged(who, "no environment") else "+" + "k" * vehicle.craft.terrain, "terrain"),
        *moments.parts_of(moments.of_effects(for_it, "pool") + abilities),
    ]


def parts_against(situation: Situation, vehicle: Combatant) -> list[Part]:
    speed = Part(speed_of(situation.state.setting, vehicle).against, f"target speed {vehicle.craft.speed}")
    return [speed, *moments.parts_of(_piloted(situation, vehicle, "pool"))]


def circumstances(state: State, vehicle: Combatant, target: Combatant) -> list[str]:
    """Of an attack with a vehicle's weapon."""
    table, found = state.setting.vehicles, ["vehicle"]
    if vehicle.silhouette <= table.nimble:
        found.append("small craft")
    if table.outfly_rounds and target.craft.outflown_by == vehicle.name:
        found.append("outflying")
    return found


def size_as_a_target(state: State, vehicle: str, target: Combatant) -> int:
    """Return its silhouette for an attack from that vehicle, or from none. Only the best change to it counts."""
    if not vehicle:
        return target.silhouette
    ship = state.combatants[vehicle]
    changes = stats.on_the_sheet(ship.effects, "target silhouette", stats.AtRest(ship))
    return target.silhouette + max((each.amount for each in changes), default=0)


def difficulty_by_size(state: State, mount: str, target: Combatant) -> Part | None:
    """Between two vehicles, where the table has that in the place of range and size."""
    levels = state.setting.vehicles.size_difficulties
    if not (levels and mount and target.traits.is_vehicle):
        return None
    own, theirs = state.combatants[mount].silhouette, size_as_a_target(state, mount, target)
    at = max(0, min(len(levels) - 1, own - theirs + _FIRST_SIZE_DIFFERENCE))
    return Part("+" + "p" * levels[at], f"silhouette {own} at {theirs}")


def is_in_space(vehicle: Combatant) -> bool:
    return vehicle.craft.skill == "Piloting (Space)"


def is_enclosed(vehicle: Combatant) -> bool:
    """No stat block says so. A bike or a buggy is taken to be open, and anything larger or for space to be closed."""
    return vehicle.silhouette > _LARGEST_OPEN or is_in_space(vehicle)


def is_stranded(state: State, who: Combatant) -> bool:
    """Nobody steps out of a disabled starship."""
    vehicle = state.combatants.get(who.aboard)
    return vehicle is not None and not vehicle.fighting and is_in_space(vehicle)


def not_stranded(state: State) -> list[Combatant]:
    return [who for who in state.combatants.values() if not (who.aboard and is_stranded(state, who))]
