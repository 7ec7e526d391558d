"""How far apart two combatants are."""

from rules.genesys.model.state import BANDS, Combatant, State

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
    if not who.engagement:
        return []
    everyone = state.combatants.values()
    return [c for c in everyone if c.engagement == who.engagement and c.side != who.side and c.fighting]


def are_close(one: Combatant, other: Combatant) -> bool:
    """Two ships in the nearest band are not engaged, and nor is a crew with the other ship."""
    ships = [each for each in (one, other) if each.traits.is_vehicle and not each.engagement]
    return bool(ships) and band(one, other) == ENGAGED and one.aboard != other.name and other.aboard != one.name


def called(one: Combatant, other: Combatant) -> str:
    """The name of their band."""
    return "close" if are_close(one, other) else BANDS[band(one, other)]
