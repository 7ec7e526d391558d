"""What those aboard a vehicle do with it."""

from collections.abc import Iterator

from rules.core.draft import Command
from rules.core.tactics import Plan, PlannedStep
from rules.genesys.model import crews, distances, stats
from rules.genesys.model.distances import ENGAGED, STRATEGIC
from rules.genesys.model.state import Combatant, State
from rules.genesys.turn import economy
from rules.genesys.vehicles import actions, crew, maneuvers, moves

# Above any attack.
_URGENT = 1000.0
# Below this speed, a pilot who has to close in speeds up first.
_CRUISING = 2


def _bail(who: Combatant) -> PlannedStep:
    return PlannedStep(crew.BailOut(who=who.name), "bail out")


def spare_system_strain(vehicle: Combatant) -> int:
    """What a pilot will spend of it. A quarter of its threshold is kept for what the enemy does."""
    if stats.flagged(vehicle, "no strain"):
        return 0
    return max(0, stats.room(vehicle, "strain") - max(1, stats.strain_threshold(vehicle) // 4))


def _system_strain_of(vehicle: Combatant, command: Command) -> int:
    if isinstance(command, maneuvers.Punch):
        return crews.top_speed(vehicle) - vehicle.craft.speed
    return abs(command.by) - 1 if isinstance(command, maneuvers.ChangeSpeed) else 0


def within_its_limit(state: State, who: Combatant, steps: tuple[PlannedStep, ...]) -> bool:
    """Whether their vehicle has room in this round, and system strain, for the pilot's maneuvers among these."""
    vehicle = state.combatants[who.aboard]
    made = [step.command for step in steps if isinstance(step.command, maneuvers.PilotsManeuver)]
    if not made:
        return True
    seconds = len(made) - (not maneuvers.maneuvers_made(state, vehicle))
    strain = seconds * maneuvers.SECOND_MANEUVER + sum(_system_strain_of(vehicle, each) for each in made)
    return len(made) <= maneuvers.maneuvers_left(state, vehicle) and strain <= spare_system_strain(vehicle)


def is_manned(state: State, vehicle: Combatant) -> bool:
    return any(who.fighting for who in crews.crew_of(state, vehicle.name))


def positions(state: State, who: Combatant, target: Combatant) -> Iterator[tuple[int, tuple[PlannedStep, ...]]]:
    """Each range that the pilot can bring about, with the steps that do. Anyone else has the range as it is."""
    vehicle, band = state.combatants[who.aboard], distances.band(who, target)
    if vehicle.craft.pilot != who.name:
        yield band, ()
        return
    name = target.aboard or target.name
    starts: list[tuple[int, tuple[PlannedStep, ...]]] = [(band, ())]
    if bands := moves.bands_to_travel(state, vehicle):
        away = PlannedStep(moves.Travel(who=who.name, others=(name,), direction=1), f"pull away from {name}")
        closer = PlannedStep(moves.Travel(who=who.name, others=(name,), direction=-1), f"bear down on {name}")
        starts = [(max(ENGAGED, band - bands), (closer,))] if band != ENGAGED else []
        starts += [(min(STRATEGIC, band + bands), (away,))] if band != STRATEGIC else []
    steer = PlannedStep(moves.Steer(who=who.name, others=(name,), direction=-1), f"close on {name}")
    speed, speeding_up = _under_way(state, who, vehicle)
    for now, steps in starts:
        yield now, steps
        apart = distances.distance(vehicle, state.combatants[name]) if now == band else (now, 0)
        steps += speeding_up
        while speed and apart[0] > ENGAGED:
            apart, steps = moves.after_a_step(state, speed, apart, -1), (*steps, steer)
            if apart[0] < now:
                now = apart[0]
                yield now, steps


def _under_way(state: State, who: Combatant, vehicle: Combatant) -> tuple[int, tuple[PlannedStep, ...]]:
    """The speed at which it would close in, and the step to that."""
    speed, table = vehicle.craft.speed, state.setting.vehicles
    top = speed if stats.is_compromised(vehicle, "propulsion") else crews.top_speed(vehicle)
    if speed >= min(top, _CRUISING):
        return speed, ()
    spare = spare_system_strain(vehicle)
    if "punch" in table.maneuvers and vehicle.silhouette <= table.nimble and 1 < top - speed <= spare:
        return top, (PlannedStep(maneuvers.Punch(who=who.name), "punch it"),)
    if speed and table.most_change > 1:
        return speed, ()
    by = min(top - speed, table.most_change, 1 + spare, _CRUISING + 1)
    return speed + by, (PlannedStep(maneuvers.ChangeSpeed(who=who.name, by=by), "accelerate"),)


def urgent(state: State, who: Combatant) -> Iterator[Plan]:
    vehicle = state.combatants[who.aboard]
    if crews.is_stranded(state, who) or not economy.payments_left(state, who):
        return
    if not vehicle.fighting:
        yield Plan(_URGENT, who.name, (_bail(who),), f"{vehicle.name} is disabled")
    elif not vehicle.craft.pilot:
        step = PlannedStep(crew.Board(who=who.name, vehicle=vehicle.name, pilot=True), "take the controls")
        yield Plan(_URGENT, who.name, (step,), f"{vehicle.name} has no pilot")


def _repairs(vehicle: Combatant) -> list[str]:
    """What has disabled it, of what can still be repaired."""
    hull = ["hull"] if stats.room(vehicle, "wounds") < 0 and not vehicle.treated else []
    return hull + (["system"] if stats.room(vehicle, "strain") < 0 else [])


def with_nothing_to_do(state: State, who: Combatant) -> Iterator[Plan]:
    vehicle = state.combatants[who.aboard]
    if crews.is_stranded(state, who) and vehicle.present:
        for what in _repairs(vehicle):
            repair = actions.Repair(who=who.name, name=vehicle.name, what=what)
            step = PlannedStep(repair, f"repair the {what} of {vehicle.name}")
            yield Plan(0, who.name, (step,), f"{vehicle.name} is disabled", repair)
        yield Plan(0, who.name, (), f"{vehicle.name} is disabled, and its hull is repaired only once in an encounter")
    if not (vehicle.weapons or crews.is_in_space(vehicle)) and economy.payments_left(state, who):
        yield Plan(0, who.name, (_bail(who),), f"{vehicle.name} has no weapon")
