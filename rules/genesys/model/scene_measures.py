"""The numbers that a row can name which take the whole fight to know, such as how many allies are near."""

from rules.genesys.model import distances, stats
from rules.genesys.model.measures import Term, read_head_count
from rules.genesys.model.standing import is_now
from rules.genesys.model.state import Combatant, State


def _head_count(state: State, who: Combatant, text: str) -> int:
    """Only people who are up are counted, unless it asks for vehicles or for those who are down."""
    count, total = read_head_count(text), 0
    for other in state.combatants.values():
        if other.name == who.name or other.waiting or (other.side == who.side) not in count.sides:
            continue
        is_there = (other.state == "up" or "down" in count.who_are) and distances.band(who, other) <= count.reach
        is_of_the_kind = other.traits.is_vehicle == ("vehicle" in count.who_are)
        if is_there and is_of_the_kind and all(is_now(state, other, each) for each in count.who_are):
            total += other.members if count.is_of_members else 1
    return total


def in_the_scene(state: State, who: Combatant, term: Term) -> int:
    match term.of:
        case "round":
            return state.round
        case "moves":
            return state.turn.moves if is_now(state, who, "taking their turn") else 0
        case "story points":
            return state.points_of(who.side)
        case "enemy story points":
            return sum(state.story_points) - state.points_of(who.side)
        case "defense":
            return max(stats.defense(state.setting, who))
    if term.of.startswith("vehicle "):
        vehicle = state.carrier(who)
        return stats.measure(vehicle, term.of.removeprefix("vehicle ")) if vehicle.traits.is_vehicle else 0
    return _head_count(state, who, term.of)
