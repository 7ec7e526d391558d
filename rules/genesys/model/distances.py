"""How far apart two combatants are."""

from rules.genesys.model.state import BANDS, Combatant, Place, State

ENGAGED, SHORT, MEDIUM, LONG, EXTREME, STRATEGIC = range(6)


Apart = tuple[int, int]
FIRST_PLACES = {"pc": Place("pc"), "npc": Place("npc", {"pc": (MEDIUM, 0)})}
# How many maneuvers each band is from short range.
_STEPS = (0, 0, 1, 3, 5, 7)


def place_of(who: Combatant) -> Place:
    return who.place or FIRST_PLACES[who.side]


def between(here: Place, there: Place) -> Apart:
    if here.name == there.name:
        return SHORT, 0
    return here.ranges.get(there.name) or there.ranges.get(here.name) or (MEDIUM, 0)


def _own_range(one: Combatant, other: Combatant) -> Apart | None:
    return one.ranges.get(other.name) or one.ranges.get(other.aboard)


def distance(one: Combatant, other: Combatant) -> Apart:
    """Return the band, and -1 or 1 when halfway to the next one in or out."""
    if one.engagement and one.engagement == other.engagement:
        return ENGAGED, 0
    if (one.ranges or other.ranges) and (own := _own_range(one, other) or _own_range(other, one)):
        return own
    return between(one.place or FIRST_PLACES[one.side], other.place or FIRST_PLACES[other.side])


def steps(apart: Apart) -> int:
    """Return a distance as the number of maneuvers from short range. Past medium range, each band takes two."""
    band, halfway = apart
    return _STEPS[band] + (halfway if max(band, band + halfway) >= LONG else 0)


def after_steps(was: Apart, count: int) -> Apart:
    """Return the range that is so many maneuvers from short. Between two bands, it is the one that they came from."""
    if count in _STEPS:
        return max(SHORT, _STEPS.index(count)), 0
    return (_STEPS.index(count - 1), 1) if steps(was) < count else (_STEPS.index(count + 1), -1)


def is_stated(one: Combatant, other: Combatant, since: int = 0) -> bool:
    """Return whether the GM has stated their range, and neither has moved after that."""
    return any(-number in other.stated for number in one.stated if abs(number) >= since)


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
