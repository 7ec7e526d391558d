"""What a vehicle's card has beyond a person's."""

from collections.abc import Mapping

from rules.genesys.model import crews, stats, zones
from rules.genesys.model.state import Combatant, State
from tracker.ui.kit.lines import Line, Span


def _shields(state: State, who: Combatant) -> Line:
    sides = zones.defenses(state.setting, who)
    if who.veiled or not any(sides.values()):
        return []
    word = "shields" if state.house.vehicles == "starwars" else "defense"
    if len(set(sides.values())) == 1:
        return [Span(f"{word} {max(sides.values())}", "muted")]
    return [Span(f"{word} " + " ".join(f"{zone} {defense}" for zone, defense in sides.items() if defense), "muted")]


def tags(state: State, who: Combatant, names: Mapping[str, str]) -> list[Line]:
    """`names` has the short form of each name."""
    if who.aboard:
        seat = "pilots" if state.combatants[who.aboard].craft.pilot == who.name else "on" if who.exposed else "in"
        return [[Span(f"{seat} {names[who.aboard]}", "muted")]]
    if not who.traits.is_vehicle or who.state == "dead":
        return []
    found = [[Span(f"speed {who.craft.speed}")], _shields(state, who)]
    if who.craft.outflown_by:
        found.append([Span(f"outflown by {names.get(who.craft.outflown_by, who.craft.outflown_by)}", "bad")])
    if lost := [component for component in stats.COMPONENTS if stats.is_compromised(who, component)]:
        found += (
            [[Span("all compromised", "bad")]]
            if len(lost) == len(stats.COMPONENTS)
            else [[Span(f"no {each}", "bad")] for each in lost]
        )
    return list(filter(None, found))


def crew_line(state: State, vehicle: Combatant) -> Line:
    crew = [
        f"{who.name} (pilot)" if who.name == vehicle.craft.pilot else who.name
        for who in crews.crew_of(state, vehicle.name)
    ]
    return [Span(f"crew: {', '.join(crew)}" if crew else "no crew", "muted")]


def numbers(state: State, vehicle: Combatant) -> list[tuple[str, str]]:
    craft, sides = vehicle.craft, zones.defenses(state.setting, vehicle)
    return [
        ("Silhouette", str(vehicle.silhouette)),
        ("Top speed", str(crews.top_speed(vehicle))),
        ("Handling", f"{crews.handling(vehicle):+d}"),
        ("Skill", craft.skill),
        *((f"Defense {zone}", str(value)) for zone, value in sides.items() if len(sides) > 1),
    ]
