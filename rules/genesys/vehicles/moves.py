"""Moving a vehicle: by a maneuver, and by the move that its speed forces."""

from collections.abc import Iterable, Iterator

from rules.core.draft import Command
from rules.core.refusal import Refusal
from rules.core.words import Writer
from rules.genesys.combat import attack_preview
from rules.genesys.model import crews, distances, stats
from rules.genesys.model.state import Combatant, Draft, State
from rules.genesys.turn import places
from rules.genesys.turn.maneuvers import Moved
from rules.genesys.vehicles.maneuvers import PilotsManeuver, needs, vehicle_of


def enemies_in_the_open(state: State, who: Combatant) -> list[Combatant]:
    """Their vehicles; or if there are none, those on foot."""
    enemies = [c for c in state.combatants.values() if c.side != who.side and c.present and not c.aboard]
    return [other for other in enemies if other.traits.is_vehicle] or [other for other in enemies if other.fighting]


def quarry(state: State, who: Combatant) -> Combatant | None:
    """Whom their moves are measured from: their last target or the nearest enemy, a vehicle before a person."""
    enemies = enemies_in_the_open(state, who)
    return attack_preview.usual_target(who, enemies) if enemies else None


def _after_a_half_band(apart: tuple[int, int], direction: int, leap: int) -> tuple[int, int]:
    """Where a band takes two maneuvers. One covers the bands up to `leap`, and a second the band after those."""
    band, halfway = apart
    if leap and direction > 0 and band == distances.ENGAGED:
        return leap, 1
    if leap and direction < 0 and (band <= leap or apart == (leap + 1, -1)):
        return distances.ENGAGED, 0
    if halfway:
        return band + direction * (halfway == direction), 0
    return band, direction


def after_a_step(state: State, speed: int, apart: tuple[int, int], direction: int) -> tuple[int, int]:
    leap = crews.row_for_speed(state.setting, speed).leap
    whole_band = max(distances.ENGAGED, min(distances.STRATEGIC, apart[0] + direction)), 0
    return whole_band if leap is None else _after_a_half_band(apart, direction, leap)


def _has_room(state: State, speed: int, apart: distances.Apart, direction: int) -> bool:
    (band, halfway), by_halves = apart, crews.row_for_speed(state.setting, speed).leap is not None
    furthest = distances.EXTREME if by_halves else distances.STRATEGIC
    return bool(halfway) or (band > distances.ENGAGED if direction < 0 else band < furthest)


def _after_the_move(draft: Draft, vehicle: str, other: str, direction: int, bands: int) -> distances.Apart:
    """Return their range after a move of so many bands, or of as many as there is room for."""
    speed, apart = draft[vehicle].craft.speed, distances.distance(draft[vehicle], draft[other])
    for _ in range(max(1, bands)):
        if _has_room(draft.state, speed, apart, direction):
            apart = after_a_step(draft.state, speed, apart, direction)
    return apart


def _shift(draft: Draft, vehicle: str, others: tuple[str, ...], direction: int, bands: int) -> None:
    """As far as there is room to go. With nobody named, from every enemy vehicle."""
    named = others or [each.name for each in enemies_in_the_open(draft.state, draft[vehicle])]
    marks = list(dict.fromkeys(draft[name].aboard or name for name in named))
    if vehicle in marks or not marks:
        raise Refusal(f"Name someone other than {vehicle} to move to or from.")
    wanted = {name: _after_the_move(draft, vehicle, name, direction, bands) for name in marks}
    within = [name for name in marks if wanted[name] != distances.distance(draft[vehicle], draft[name])]
    if not within:
        band = distances.called(draft[vehicle], draft[marks[0]])
        where = "engaged with" if band == "engaged" else f"at {band} range from"
        raise Refusal(f"{vehicle} is already {where} {marks[0]}.")
    for name in within:
        now = distances.distance(draft[vehicle], draft[name])
        if direction < 0 or distances.steps(now) <= distances.steps(wanted[name]):
            places.move(draft, vehicle, name, wanted[name])
    for name in within:
        apart = distances.distance(draft[vehicle], draft[name])
        draft.announce(Moved(vehicle, name, direction < 0, apart, draft.state.setting.vehicles.closest))


class Steer(PilotsManeuver, frozen=True, kw_only=True):
    others: tuple[str, ...]
    direction: int

    def own_words(self, write: Writer) -> Iterable[str]:
        return "move", "closer" if self.direction < 0 else "away", write.several(self.others)

    def own_problems(self, state: State, vehicle: Combatant) -> Iterator[str]:
        return needs(state, vehicle, "move", 1)

    def fly(self, draft: Draft, vehicle: Combatant) -> None:
        _shift(draft, vehicle.name, self.others, self.direction, 1)


def bands_to_travel(state: State, vehicle: Combatant) -> int:
    """What its speed forces on it in this round, and it has not moved yet."""
    is_held = stats.flagged(vehicle, "no maneuver") or (state.running and vehicle.craft.travelled == state.round)
    return 0 if is_held else crews.speed_of(state.setting, vehicle).bands


class Travel(Command, frozen=True, kw_only=True):
    who: str
    others: tuple[str, ...]
    direction: int

    def words(self, write: Writer) -> Iterable[str]:
        return "travel", "closer" if self.direction < 0 else "away", write.several(self.others), write.by(self.who)

    def resolve(self, draft: Draft) -> None:
        vehicle = vehicle_of(draft.state, self.who)
        if not bands_to_travel(draft.state, vehicle):
            draft.forbid(f"{vehicle.name} has no move left that its speed forces in this round.")
        _shift(draft, vehicle.name, self.others, self.direction, crews.speed_of(draft.state.setting, vehicle).bands)
        crews.change_craft(draft, vehicle.name, travelled=draft.state.round)
