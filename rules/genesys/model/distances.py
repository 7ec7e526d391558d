"""How far apart two combatants are."""

from rules.genesys.model.state import Combatant, State

ENGAGED, SHORT, MEDIUM, LONG, EXTREME, STRATEGIC = range(6)


def distance(one: Combatant, other: Combatant) -> tuple[int, int]:
    """The band, and -1 or 1 when halfway to the next one in or out."""
    if one.engagement and one.engagement == other.engagement:
        return ENGAGED, 0
    return one.ranges.get(other.name) or (SHORT if one.side == other.side else MEDIUM, 0)


def band(one: Combatant, other: Combatant) -> int:
    return distance(one, other)[0]


def engaged_with(state: State, who: Combatant) -> list[Combatant]:
    if not who.engagement:
        return []
    return [c for c in state.combatants.values() if c.engagement == who.engagement and c.name != who.name]


def engaged_enemies(state: State, who: Combatant) -> list[Combatant]:
    return [other for other in engaged_with(state, who) if other.side != who.side and other.fighting]
