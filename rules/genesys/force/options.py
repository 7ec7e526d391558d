"""What the Force offers: spending the points of an open roll."""

from collections.abc import Iterator

from rules.core.names import counted
from rules.core.options import Offer
from rules.genesys.dice.faces import POINTS
from rules.genesys.force.points import Channel
from rules.genesys.model.state import Combatant, State
from rules.genesys.turn import rolls


def offers(state: State, who: Combatant) -> Iterator[Offer]:
    roll = rolls.open_roll(state, who.name)
    for points in range(1, min(9, sum(map(roll.left.count, POINTS)) if roll else 0) + 1):
        label = counted(points, "Force point")
        yield Offer(f"channel {points}", label, "spend", Channel(points, who=who.name), key=str(points))
