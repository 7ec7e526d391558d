"""A crew's maneuvers other than moving, and what becomes of a vehicle's speed."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact, Harmed
from rules.core.names import counted
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import Writer
from rules.genesys.model import crews, effects, stats, tracks, zones
from rules.genesys.model.modifier import Effect, Flag, dice_on, on_sheet
from rules.genesys.model.state import Combatant, Draft, State
from rules.genesys.turn.maneuvers import Maneuver

_EVADING_SPEED = 3
SECOND_MANEUVER = 2
_ANGLED = "angled shields"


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
        if source := stats.flagged(draft[vehicle], "no strain"):
            draft.forbid(f"{vehicle} cannot choose to take system strain ({source}).")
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
        if made and not effects.use_up(draft, vehicle.name, "extra maneuver"):
            strain_it(draft, vehicle.name, SECOND_MANEUVER, "a second maneuver")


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
        if abs(self.by) > (most := state.setting.vehicles.most_change):
            yield f"A maneuver changes the speed by {most} at most."
        component: Flag = "propulsion" if self.by > 0 else "brakes"
        if stats.is_compromised(vehicle, component):
            doing = "accelerate" if self.by > 0 else "decelerate"
            yield f"{vehicle.name} cannot {doing}, with its {component} compromised."

    def fly(self, draft: Draft, vehicle: Combatant) -> None:
        crews.change_craft(draft, vehicle.name, speed=vehicle.craft.speed + self.by)
        draft.announce(Piloted(vehicle.name, f"goes to speed {vehicle.craft.speed + self.by}"))
        strain_it(draft, vehicle.name, abs(self.by) - 1, "a change of speed")


def needs_the_rule(state: State, maneuver: str) -> Iterator[str]:
    if maneuver not in state.setting.vehicles.maneuvers:
        yield f"`{maneuver}` is a maneuver of the house rule vehicles=starwars."


class Punch(PilotsManeuver, frozen=True, kw_only=True):
    LINE = "punch"

    def own_problems(self, state: State, vehicle: Combatant) -> Iterator[str]:
        if vehicle.craft.speed >= crews.top_speed(vehicle):
            raise Refusal(f"{vehicle.name} is at its top speed.")
        yield from needs_the_rule(state, "punch")
        yield from needs(state, vehicle, "go to top speed at once", nimble=True)
        if stats.is_compromised(vehicle, "propulsion"):
            yield f"{vehicle.name} cannot accelerate, with its propulsion compromised."

    def fly(self, draft: Draft, vehicle: Combatant) -> None:
        top = crews.top_speed(vehicle)
        crews.change_craft(draft, vehicle.name, speed=top)
        draft.announce(Piloted(vehicle.name, f"goes to speed {top}"))
        strain_it(draft, vehicle.name, top - vehicle.craft.speed, "a change of speed")


def _for_a_turn(draft: Draft, vehicle: Combatant, pilot: str, effect: Effect, turns: int = 0) -> None:
    """Until the pilot's next turn starts; or with `turns`, until it ends."""
    effects.drop_condition(draft, vehicle.name, effect.name)
    effect = replace(
        effect,
        condition=effect.name,
        flags=(*effect.flags, "from a maneuver"),
        by=pilot,
        turns=turns,
        by_source=bool(turns),
    )
    effects.put(draft, vehicle.name, effect if turns else replace(effect, ends=("source's turn",)))


class Evade(PilotsManeuver, frozen=True, kw_only=True):
    LINE = "evade"

    def own_problems(self, state: State, vehicle: Combatant) -> Iterator[str]:
        return needs(state, vehicle, "evade", _EVADING_SPEED, nimble=True)

    def fly(self, draft: Draft, vehicle: Combatant) -> None:
        both_ways = tuple(replace(dice_on(scope, "^p"), unless=("outflying",)) for scope in ("attack", "against"))
        turns = draft.state.setting.vehicles.evade_turns
        _for_a_turn(draft, vehicle, self.who, Effect(name="evading", modifiers=both_ways), turns)
        draft.announce(Piloted(vehicle.name, "evades"))


class StayOnTarget(PilotsManeuver, frozen=True, kw_only=True):
    LINE = "stay"

    def own_problems(self, state: State, vehicle: Combatant) -> Iterator[str]:
        yield from needs_the_rule(state, "stay")
        yield from needs(state, vehicle, "stay on target", _EVADING_SPEED, nimble=True)

    def fly(self, draft: Draft, vehicle: Combatant) -> None:
        both_ways = dice_on("attack", "^g"), dice_on("against", "^g")
        _for_a_turn(draft, vehicle, self.who, Effect(name="on target", modifiers=both_ways), turns=1)
        draft.announce(Piloted(vehicle.name, "stays on target"))


class AngleShields(Maneuver, frozen=True, kw_only=True):
    """By anyone aboard. It is none of the vehicle's own maneuvers."""

    LINE = "angle {source} {to}"
    source: str
    to: str

    def resolve(self, draft: Draft) -> None:
        vehicle = vehicle_of(draft.state, self.who)
        if self.source == self.to or not zones.defense(draft.state.setting, vehicle, self.source):
            raise Refusal(f"{vehicle.name} has no defense to move from {self.source} to {self.to}.")
        for problem in needs_the_rule(draft.state, "angle"):
            draft.forbid(problem)
        self.spend(draft, "angle the shields")
        before = effects.drop(draft, vehicle.name, lambda effect: effect.name == _ANGLED)
        moved = Counter({each.stat: each.amount for effect in before for each in effect.modifiers})
        moved.update({zones.stat_of(self.source): -1, zones.stat_of(self.to): 1})
        if modifiers := tuple(on_sheet(stat, amount) for stat, amount in moved.items() if amount):
            effects.put(draft, vehicle.name, Effect(name=_ANGLED, modifiers=modifiers))
        draft.log(Piloted(vehicle.name, f"angles its shields to {self.to}"), public=draft.in_party(self.who))


class Brace(PilotsManeuver, frozen=True, kw_only=True):
    LINE = "brace"

    def fly(self, draft: Draft, vehicle: Combatant) -> None:
        _for_a_turn(draft, vehicle, self.who, Effect(name="braced", flags=("braced",)))
        draft.announce(Piloted(vehicle.name, "braces"))


def slow_down(draft: Draft) -> None:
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
