"""Getting in and out of a vehicle, and what becomes of a crew."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.facts import Fact, Harmed
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import Writer
from rules.genesys.model import crews, distances, effects, stats, tracks
from rules.genesys.model.state import BANDS, Combatant, Draft, State
from rules.genesys.scenes import hazards
from rules.genesys.turn import mounts, places
from rules.genesys.turn.maneuvers import Maneuver
from rules.genesys.vehicles import maneuvers

_FIRE_RATING = 3


class Boarded(Fact, frozen=True, tag="boarded"):
    who: Who
    vehicle: Who
    pilot: bool = False
    instead_of: Who = ""

    def words(self) -> str:
        said = f"{self.who} {'takes the controls of' if self.pilot else 'is aboard'} {self.vehicle}"
        return f"{said} from {self.instead_of}" if self.instead_of else said


class BailedOut(Fact, frozen=True, tag="bailed out"):
    SAYS = "{who} is out of {vehicle}"
    who: Who
    vehicle: Who


class Pilotless(Fact, frozen=True, tag="pilotless"):
    SAYS = "{vehicle} has no pilot"
    TONE = "fall"
    vehicle: Who


def is_on_fire(state: State, vehicle: Combatant) -> bool:
    return any(state.setting.injury(injury.total, True).does == "ignite" for injury in vehicle.injuries)


def endanger_aboard(draft: Draft, who: str, hazard: str, rating: int) -> None:
    """With their vehicle as its source."""
    hazards.endanger(draft, who, hazard, rating)
    *others, latest = draft[who].effects
    draft.change(who, effects=(*others, replace(latest, by=draft[who].aboard)))


def set_alight(draft: Draft, who: str) -> None:
    endanger_aboard(draft, who, "fire", _FIRE_RATING)


def put_out(draft: Draft, who: str, vehicle: str) -> None:
    effects.drop(draft, who, lambda effect: effect.name == "fire" and effect.by == vehicle)


def step_out(draft: Draft, who: str) -> None:
    """They are left at short range from the vehicle and its crew."""
    vehicle = draft[who].aboard
    if draft[vehicle].craft.pilot == who:
        crews.change_craft(draft, vehicle, pilot="")
    draft.change(who, aboard="", exposed=False)
    places.stand_with(draft, who, draft[vehicle])
    put_out(draft, who, vehicle)
    draft.announce(BailedOut(who, vehicle))


class Board(Maneuver, frozen=True, kw_only=True):
    """A maneuver in their own turn. At any other time it is the GM's word."""

    vehicle: str
    pilot: bool = False
    exposed: bool = False

    def words(self, write: Writer) -> Iterable[str]:
        seat = write.flag("pilot", self.pilot), write.flag("exposed", self.exposed)
        return "board", write.who(self.who), write.who(self.vehicle), *seat, write.option("pay", self.pay)

    def _require_room(self, draft: Draft) -> None:
        who, vehicle = draft[self.who], draft[self.vehicle]
        if who.traits.is_vehicle or not vehicle.traits.is_vehicle:
            raise Refusal("It is a person who boards, and a vehicle that is boarded: board WHO VEHICLE.")
        if vehicle.state == "dead":
            raise Refusal(f"{vehicle.name} is destroyed.")
        if vehicle.traits.is_group and who.members < vehicle.members:
            draft.forbid(f"It takes a minion group of {vehicle.members} to crew {vehicle.name}.")
        if self.pilot and who.state != "up":
            raise Refusal(f"{who.name} cannot take the controls: they are {who.state}.")

    def resolve(self, draft: Draft) -> None:
        self._require_room(draft)
        who, vehicle = draft[self.who], draft[self.vehicle]
        is_new, ousted = who.aboard != vehicle.name, vehicle.craft.pilot
        if draft.state.active == who.name and (is_new or self.pilot != (vehicle.craft.pilot == who.name)):
            if is_new and distances.band(who, vehicle) > distances.SHORT:
                draft.forbid(f"{vehicle.name} is at {BANDS[distances.band(who, vehicle)]} range from {who.name}.")
            self.spend(draft, "board")
        if is_new and who.aboard:
            step_out(draft, who.name)
        mounts.part(draft, who.name)
        places.disengage(draft, who.name)
        places.unpin(draft, [who.name])
        if not any(other.fighting for other in crews.crew_of(draft.state, vehicle.name)) and self.pilot:
            # Whoever drives off in an empty vehicle has taken it.
            # Before the fight, one that has not been placed yet stands where they do.
            is_placed = draft.state.round or vehicle.place or vehicle.ranges
            draft.change(vehicle.name, side=who.side, place=distances.place_of(vehicle) if is_placed else who.place)
        draft.change(who.name, aboard=vehicle.name, exposed=self.exposed, stated=())
        if self.pilot or vehicle.craft.pilot == who.name:
            crews.change_craft(draft, vehicle.name, pilot=who.name if self.pilot else "")
        if is_new and is_on_fire(draft.state, vehicle):
            set_alight(draft, who.name)
        places.carry_crews(draft)
        draft.announce(Boarded(who.name, vehicle.name, self.pilot, ousted if self.pilot and ousted != who.name else ""))


class BailOut(Maneuver, frozen=True, kw_only=True):
    def words(self, write: Writer) -> Iterable[str]:
        return "bail", write.who(self.who), write.option("pay", self.pay)

    def resolve(self, draft: Draft) -> None:
        vehicle = draft[self.who].aboard
        if not vehicle:
            raise Refusal(f"{self.who} is in no vehicle.")
        if draft.state.active == self.who:
            self.spend(draft, "bail out")
        if speed := draft[vehicle].craft.speed:
            mounts.lands_well(draft, self.who)
            draft.warn(f"{vehicle} is at speed {speed}. If {self.who} lands badly, make it a fall.")
        step_out(draft, self.who)


def wreck(draft: Draft, vehicle: str) -> None:
    """Those aboard are thrown clear, past their wound threshold."""
    crews.change_craft(draft, vehicle, speed=0)
    for who in crews.crew_of(draft.state, vehicle):
        step_out(draft, who.name)
        if who.state != "dead" and (room := stats.room(who, "wounds")) >= 0:
            tracks.suffer(draft, Harmed(who.name, room + 1, "wounds", cause="wreck"))


def _lose(draft: Draft, group: Combatant, left: int, cause: str) -> None:
    if group.members > left:
        wounds = stats.member_threshold(group) * (group.count - left) + 1 - group.wounds
        tracks.take(draft, Harmed(group.name, wounds, "wounds", cause=cause))


def _settle(draft: Draft, name: str) -> None:
    crew = crews.crew_of(draft.state, name)
    if draft[name].traits.is_group:
        for who in crew:
            _lose(draft, who, draft[name].members, "their vehicle")
        if pilot := draft[name].craft.pilot:
            _lose(draft, draft[name], draft[pilot].members, "no pilot")
    vehicle = draft[name]
    only_minions = bool(crew) and all(who.traits.is_group for who in crew)
    if vehicle.state == "out" and stats.room(vehicle, "wounds") < 0 and (only_minions or vehicle.traits.is_group):
        tracks.kill(draft, name)
    if draft[name].state == "dead" and (crew or vehicle.craft.speed):
        wreck(draft, name)
    if (pilot := draft[name].craft.pilot) and not draft[pilot].fighting:
        crews.change_craft(draft, name, pilot="")
        draft.announce(Pilotless(name))
    if not is_on_fire(draft.state, draft[name]):
        for who in crew:
            put_out(draft, who.name, name)


def settle(draft: Draft) -> None:
    """As a step ends: wrecks, fallen pilots, fires that are out, and a squadron's losses."""
    vehicles = [name for name, who in draft.combatants.items() if who.traits.is_vehicle]
    for name in vehicles:
        _settle(draft, name)
    if vehicles:
        maneuvers.keep_to_top_speed(draft)
        places.carry_crews(draft)


def leave(draft: Draft, name: str) -> None:
    for who in crews.crew_of(draft.state, name):
        step_out(draft, who.name)
    for other, who in draft.combatants.items():
        if name in (who.craft.pilot, who.craft.outflown_by):
            gone = {field: "" for field in ("pilot", "outflown_by") if getattr(who.craft, field) == name}
            crews.change_craft(draft, other, **gone)
