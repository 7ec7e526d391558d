"""What those aboard a vehicle do with it."""

from collections.abc import Iterator

from rules.core.tactics import Plan, PlannedStep
from rules.core.words import quote
from rules.genesys.model import crews, distances, stats
from rules.genesys.model.distances import ENGAGED, STRATEGIC
from rules.genesys.model.state import Combatant, State
from rules.genesys.tactics.approach import move
from rules.genesys.vehicles import piloting

_ACCELERATE = PlannedStep("accelerate", "accelerate")
# Above any attack.
_URGENT = 1000.0


def maneuvers_in(steps: tuple[PlannedStep, ...]) -> int:
    """The move that speed forces is none. It always comes first."""
    return len(steps) - (bool(steps) and steps[0].line.startswith("travel"))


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
    if bands := piloting.bands_to_travel(state, vehicle):
        away = PlannedStep(f"travel away {quote(name)}", f"pull away from {name}")
        closer = PlannedStep(f"travel closer {quote(name)}", f"bear down on {name}")
        starts = [(max(ENGAGED, band - bands), (closer,))] if band != ENGAGED else []
        starts += [(min(STRATEGIC, band + bands), (away,))] if band != STRATEGIC else []
    can_start = vehicle.craft.max_speed and not stats.is_compromised(vehicle, "propulsion")
    for now, steps in starts:
        yield now, steps
        if vehicle.craft.speed or can_start:
            steps += () if vehicle.craft.speed else (_ACCELERATE,)
            yield from ((near, steps + (move(name, True),) * (now - near)) for near in range(now))


def urgent(state: State, who: Combatant) -> Iterator[Plan]:
    vehicle = state.combatants[who.aboard]
    if not vehicle.fighting:
        yield Plan(_URGENT, who.name, (PlannedStep("bail", "bail out"),), f"{vehicle.name} is disabled")
    elif not vehicle.craft.pilot:
        step = PlannedStep(f"board {quote(who.name)} {quote(vehicle.name)} pilot", "take the controls")
        yield Plan(_URGENT, who.name, (step,), f"{vehicle.name} has no pilot")


def chores(state: State, who: Combatant) -> Iterator[Plan]:
    """For someone with nothing to shoot with."""
    vehicle = state.combatants[who.aboard]
    if vehicle.wounds and not vehicle.treated:
        line = f"repair {quote(vehicle.name)} hull"
        yield Plan(0, who.name, (PlannedStep(line, "repair the hull"),), "no gun is free", line)
    elif vehicle.weapons and vehicle.craft.pilot != who.name:
        yield Plan(0, who.name, (PlannedStep("direct", "direct the fire"),), "no gun is free", "direct")
    elif not vehicle.weapons and not who.weapons:
        yield Plan(0, who.name, (PlannedStep("bail", "bail out"),), f"{vehicle.name} has no weapon")
