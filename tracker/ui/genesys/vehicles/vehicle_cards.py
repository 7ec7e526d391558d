"""What a vehicle's card has beyond a person's, and the track of a chase."""

from rules.genesys.model import crews, distances, stats, zones
from rules.genesys.model.crews import carrier
from rules.genesys.model.state import Combatant, State
from rules.genesys.vehicles.moves import quarry
from tracker.ui.kit.lines import Line, Span, spread


def _gap(one: Combatant, other: Combatant, width: int) -> Line:
    gap = distances.band(one, other)
    marks = [
        Span("◆", "party" if one.side == "pc" else "foe"),
        Span("─·" * gap),
        Span("◇", "party" if other.side == "pc" else "foe"),
    ]
    return spread(
        [*marks, Span(" ·" * (distances.STRATEGIC - gap), "faint")], [Span(f" {distances.called(one, other)}")], width
    )


def track(state: State, width: int) -> list[Line]:
    """From a chase's quarry to each pursuer. With no chase: from the vehicle whose turn it is, or else the party's."""
    if state.chase:
        one = state.combatants[state.chase.quarry]
        lines = [[Span(f"◆{one.name}"[:width], "muted")]]
        for other in map(state.combatants.__getitem__, state.chase.pursuers):
            gap = distances.band(one, other)
            mark = Span(f"◆{'─' * gap}◇{other.name}"[: width - 8], "party" if other.side == "pc" else "foe")
            lines.append(spread([mark], [Span(f" {distances.called(one, other)}")], width))
        return lines
    actor = state.combatants.get(state.active or "")
    moving = [who for who in state.combatants.values() if who.traits.is_vehicle and who.craft.pilot]
    own = (
        carrier(state, actor) if actor and actor.aboard else min(moving, key=lambda who: who.side != "pc", default=None)
    )
    hunted = quarry(state, actor if actor and actor.aboard else own) if own else None
    if own is None or hunted is None or not hunted.traits.is_vehicle:
        return []
    names = spread([Span(f"◆{own.name}", "muted")], [Span(f" ◇{hunted.name[: width // 2 - 2]}", "muted")], width)
    return [names, _gap(own, hunted, width)]


def tags(state: State, who: Combatant) -> list[Line]:
    if who.aboard:
        seat = "pilots" if state.combatants[who.aboard].craft.pilot == who.name else "on" if who.exposed else "in"
        return [[Span(f"{seat} {who.aboard}", "muted")]]
    if not who.traits.is_vehicle or who.state == "dead":
        return []
    craft = who.craft
    found = [[Span(f"speed {craft.speed}" + ("" if who.veiled else f"/{crews.top_speed(who)}"), "bold")]]
    if not who.veiled and len(set((sides := zones.defenses(state.setting, who)).values())) > 1 and len(sides) > 2:
        found.append([Span(" ".join(f"{zone[:4]} {defense}" for zone, defense in sides.items()), "muted")])
    if craft.outflown_by:
        found.append([Span("outflown", "bad")])
    if lost := [component for component in stats.COMPONENTS if stats.is_compromised(who, component)]:
        found.append(
            [Span("all compromised" if len(lost) == len(stats.COMPONENTS) else f"no {', '.join(lost)}", "bad")]
        )
    return found


def crew_line(state: State, vehicle: Combatant) -> Line:
    crew = [
        f"{who.name} (pilot)" if who.name == vehicle.craft.pilot else who.name
        for who in crews.crew_of(state, vehicle.name)
    ]
    return [Span(", ".join(crew) or "no crew", "muted")]


def defense(state: State, who: Combatant) -> tuple[int, int]:
    """Melee and ranged; or for a vehicle with zones, fore and aft."""
    sides = zones.defenses(state.setting, who) if who.traits.is_vehicle else {}
    return (sides[zones.FORE], sides["aft"]) if "aft" in sides else stats.defense(state.setting, who)


def numbers(state: State, vehicle: Combatant) -> list[tuple[str, str]]:
    craft, sides = vehicle.craft, zones.defenses(state.setting, vehicle)
    return [
        ("Silhouette", str(vehicle.silhouette)),
        ("Top speed", str(crews.top_speed(vehicle))),
        ("Handling", f"{crews.handling(vehicle):+d}"),
        ("Skill", craft.skill),
        *((f"Defense {zone}", str(value)) for zone, value in sides.items() if len(sides) > 1),
    ]
