"""A pilot's maneuvers, and the move that speed forces."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact, Harmed
from rules.core.names import counted
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.writing import Writer
from rules.genesys.combat import targeting
from rules.genesys.model import crews, distances, effects, stats, tracks
from rules.genesys.model.modifier import Effect, Flag, dice_on
from rules.genesys.model.state import Combatant, Draft, State
from rules.genesys.turn import ranges
from rules.genesys.turn.maneuvers import Maneuver, Moved

_EVADING_SPEED = 3
_SECOND_MANEUVER = 2


class Piloted(Fact, frozen=True, tag="piloted"):
    SAYS = "{vehicle} {does}"
    vehicle: Who
    does: str


def vehicle_of(state: State, who: str) -> Combatant:
    if not state.combatants[who].aboard:
        raise Refusal(f"{who} is in no vehicle.")
    return state.combatants[state.combatants[who].aboard]


def strain_it(draft: Draft, vehicle: str, amount: int, cause: str) -> None:
    if amount > 0:
        tracks.suffer(draft, Harmed(vehicle, amount, "strain", "paid", cause=cause), chosen=True)


def maneuvers_made(state: State, vehicle: Combatant) -> int:
    round_, made = vehicle.craft.maneuvers
    return made if round_ == state.round and state.running else 0


def most_maneuvers(state: State, vehicle: Combatant) -> int:
    return 2 if vehicle.silhouette <= state.setting.vehicles.nimble else 1


def maneuvers_left(state: State, vehicle: Combatant) -> int:
    return (
        0 if stats.flagged(vehicle, "no maneuver") else most_maneuvers(state, vehicle) - maneuvers_made(state, vehicle)
    )


def needs(state: State, vehicle: Combatant, doing: str, speed: int = 0, nimble: bool = False) -> Iterator[str]:
    if vehicle.craft.speed < speed:
        yield f"{vehicle.name} cannot {doing}: it takes speed {speed}, and is at {vehicle.craft.speed}."
    if nimble and vehicle.silhouette > state.setting.vehicles.nimble:
        yield f"{vehicle.name} is too large to {doing}."


def needs_the_pilot(state: State, who: str) -> Iterator[str]:
    if (vehicle := vehicle_of(state, who)).craft.pilot != who:
        yield f"{who} is not the pilot of {vehicle.name}."


class PilotsManeuver(Maneuver, frozen=True, kw_only=True):
    """It is one of the pilot's own maneuvers too."""

    def own_problems(self, state: State, vehicle: Combatant) -> Iterator[str]:
        return iter(())

    def fly(self, draft: Draft, vehicle: Combatant) -> None:
        raise NotImplementedError

    def problems(self, state: State) -> list[str]:
        vehicle = vehicle_of(state, self.who)
        found = [*needs_the_pilot(state, self.who), *self.own_problems(state, vehicle)]
        if maneuvers_made(state, vehicle) >= (most := most_maneuvers(state, vehicle)):
            found.append(f"{vehicle.name} has had {counted(most, 'maneuver')} in this round, which is its most.")
        if source := stats.flagged(vehicle, "no maneuver"):
            found.append(f"{vehicle.name} is held ({source}).")
        return found

    def resolve(self, draft: Draft) -> None:
        for problem in self.problems(draft.state):
            draft.forbid(problem)
        vehicle = vehicle_of(draft.state, self.who)
        made = maneuvers_made(draft.state, vehicle)
        if draft.state.running:
            self.spend(draft, f"pilot {vehicle.name}")
            crews.change_craft(draft, vehicle.name, maneuvers=(draft.state.round, made + 1))
        self.fly(draft, draft[vehicle.name])
        if made:
            strain_it(draft, vehicle.name, _SECOND_MANEUVER, "a second maneuver")


class ChangeSpeed(PilotsManeuver, frozen=True, kw_only=True):
    by: int

    def own_words(self, write: Writer) -> Iterable[str]:
        return "accelerate" if self.by > 0 else "decelerate", write.flag(str(abs(self.by)), abs(self.by) > 1)

    def own_problems(self, state: State, vehicle: Combatant) -> Iterator[str]:
        craft = vehicle.craft
        if craft.speed + self.by < 0:
            raise Refusal(f"{vehicle.name} is at speed {craft.speed}.")
        if self.by > 0 and craft.speed + self.by > crews.top_speed(vehicle):
            yield f"The top speed of {vehicle.name} is {crews.top_speed(vehicle)}, and it is at {craft.speed}."
        component: Flag = "propulsion" if self.by > 0 else "brakes"
        if stats.is_compromised(vehicle, component):
            doing = "accelerate" if self.by > 0 else "decelerate"
            yield f"{vehicle.name} cannot {doing}, with its {component} compromised."

    def fly(self, draft: Draft, vehicle: Combatant) -> None:
        crews.change_craft(draft, vehicle.name, speed=vehicle.craft.speed + self.by)
        draft.announce(Piloted(vehicle.name, f"goes to speed {vehicle.craft.speed + self.by}"))
        strain_it(draft, vehicle.name, abs(self.by) - 1, "a change of speed")


def _until_the_pilots_next_turn(draft: Draft, vehicle: Combatant, pilot: str, effect: Effect) -> None:
    effects.put(draft, vehicle.name, replace(effect, condition=effect.name, by=pilot, ends=("source's turn",)))


class Evade(PilotsManeuver, frozen=True, kw_only=True):
    def own_words(self, write: Writer) -> Iterable[str]:
        return ("evade",)

    def own_problems(self, state: State, vehicle: Combatant) -> Iterator[str]:
        return needs(state, vehicle, "evade", _EVADING_SPEED, nimble=True)

    def fly(self, draft: Draft, vehicle: Combatant) -> None:
        both_ways = dice_on("attack", "^p"), dice_on("against", "^p")
        _until_the_pilots_next_turn(draft, vehicle, self.who, Effect(name="evading", modifiers=both_ways))
        draft.announce(Piloted(vehicle.name, "evades"))


class Brace(PilotsManeuver, frozen=True, kw_only=True):
    def own_words(self, write: Writer) -> Iterable[str]:
        return ("brace",)

    def fly(self, draft: Draft, vehicle: Combatant) -> None:
        _until_the_pilots_next_turn(draft, vehicle, self.who, Effect(name="braced", flags=("braced",)))
        draft.announce(Piloted(vehicle.name, "braces"))


def _shift(draft: Draft, vehicle: str, other: str, direction: int, bands: int) -> None:
    """As far as there is room to go."""
    other = draft[other].aboard or other
    now = distances.band(draft[vehicle], draft[other])
    for _ in range(max(1, min(bands, now if direction < 0 else distances.STRATEGIC - now))):
        ranges.move(draft, vehicle, other, direction)
    draft.announce(Moved(vehicle, other, direction < 0, distances.distance(draft[vehicle], draft[other])))


class Steer(PilotsManeuver, frozen=True, kw_only=True):
    other: str
    direction: int

    def own_words(self, write: Writer) -> Iterable[str]:
        return "move", "closer" if self.direction < 0 else "away", write.who(self.other)

    def own_problems(self, state: State, vehicle: Combatant) -> Iterator[str]:
        return needs(state, vehicle, "move", 1)

    def fly(self, draft: Draft, vehicle: Combatant) -> None:
        _shift(draft, vehicle.name, self.other, self.direction, 1)


def bands_to_travel(state: State, vehicle: Combatant) -> int:
    """What its speed forces on it in this round, and it has not moved yet."""
    is_held = stats.flagged(vehicle, "no maneuver") or (state.running and vehicle.craft.travelled == state.round)
    return 0 if is_held else crews.speed_of(state.setting, vehicle).bands


class Travel(Command, frozen=True, kw_only=True):
    who: str
    other: str
    direction: int

    def words(self, write: Writer) -> Iterable[str]:
        return "travel", "closer" if self.direction < 0 else "away", write.who(self.other), write.by(self.who)

    def resolve(self, draft: Draft) -> None:
        vehicle = vehicle_of(draft.state, self.who)
        if not bands_to_travel(draft.state, vehicle):
            draft.forbid(f"{vehicle.name} has no move left that its speed forces in this round.")
        _shift(draft, vehicle.name, self.other, self.direction, crews.speed_of(draft.state.setting, vehicle).bands)
        crews.change_craft(draft, vehicle.name, travelled=draft.state.round)


def slow_down(draft: Draft, _: str) -> None:
    """As a round begins."""
    for name, vehicle in draft.combatants.items():
        if vehicle.craft.speed and stats.is_compromised(vehicle, "propulsion"):
            speed = 0 if stats.room(vehicle, "strain") < 0 else vehicle.craft.speed - 1
            crews.change_craft(draft, name, speed=speed)
            draft.announce(Piloted(name, f"slows to speed {speed}"))


def keep_to_top_speed(draft: Draft) -> None:
    """Once what raised it has ended."""
    for name, vehicle in draft.combatants.items():
        was = draft.before.combatants.get(name, vehicle)
        if (
            vehicle.craft.speed
            and vehicle.craft.speed > (top := crews.top_speed(vehicle))
            and crews.top_speed(was) > top
        ):
            crews.change_craft(draft, name, speed=top)
            draft.announce(Piloted(name, f"slows to speed {top}"))


class SetTerrain(Command, frozen=True):
    vehicles: tuple[str, ...]
    setback: int

    def resolve(self, draft: Draft) -> None:
        for name in self.vehicles:
            crews.change_craft(draft, name, terrain=self.setback)
            draft.announce(Piloted(name, f"is on ground of {self.setback} setback"))


def quarry(state: State, who: Combatant) -> Combatant | None:
    """Whom their moves are measured from: their last target or the nearest enemy, a vehicle before a person."""
    enemies = [
        other for other in state.combatants.values() if other.side != who.side and other.present and not other.aboard
    ]
    enemies = [other for other in enemies if other.traits.is_vehicle] or [other for other in enemies if other.fighting]
    return targeting.usual_target(who, enemies) if enemies else None
