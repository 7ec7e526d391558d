"""The fight as one soldier finds it at the start of their turn, and an action that they could take in it."""

from itertools import islice
from typing import NamedTuple

from rules.core.tactics import MOST_WEIGHED, PlannedStep
from rules.core.tempers import PREFERRED, TEMPERS
from rules.specops.field.grid import distance, tile_of
from rules.specops.field.sight import sees
from rules.specops.model import Soldier, State
from rules.specops.tactics import worth
from rules.specops.tactics.standing import Footing
from rules.specops.turn import dice

# Anywhere will do.
ANYWHERE = -1


class Action(NamedTuple):
    worth: float
    step: PlannedStep
    # The tiles from which it can be done.
    tiles: int
    reason: str
    target: str = ""
    first: tuple[PlannedStep, ...] = ()
    # Whether a move after it would undo it.
    holds_still: bool = False


class Outlook:
    def __init__(self, state: State, who: Soldier) -> None:
        self.state, self.who, self.temper = state, who, TEMPERS[who.temper]
        self.friends = [each for each in state.combatants.values() if each.side == who.side and each.present]
        enemies = [each for each in state.combatants.values() if each.side != who.side and each.fighting]
        self.all_enemies = sorted(enemies, key=self.how_far)
        self.enemies = list(islice(filter(self._is_known, self.all_enemies), MOST_WEIGHED))
        # Whom they make for while nobody is in sight.
        self.goal = next((enemy for enemy in self.all_enemies if enemy.at), None)
        self.footing = Footing(state, who, self.enemies) if who.at and state.map else None
        # What being pinned, and any condition, does to all their rolls.
        self.more_dice = sum(part.dice for part in dice.trait_parts(state, who, "might")) - who.might
        self.preferred = self._preferred()

    def how_far(self, other: Soldier) -> int:
        return distance(tile_of(self.who.at), tile_of(other.at)) if self.who.at and other.at else 0

    def _is_known(self, enemy: Soldier) -> bool:
        """Under fog, someone of their side must see them."""
        if not (self.state.house.fog and self.state.map and enemy.at):
            return True
        lookouts = (each.at for each in self.friends if each.fighting)
        return any(not at or sees(self.state.map, tile_of(at), tile_of(enemy.at)) for at in lookouts)

    def _preferred(self) -> Soldier | None:
        if not self.temper.prefers or not self.enemies:
            return None
        if self.temper.prefers == "weakest":
            return min(self.enemies, key=lambda enemy: enemy.life)
        return max(self.enemies, key=worth.threat) if self.temper.prefers == "strongest" else self.enemies[0]

    def prize(self, enemy: Soldier) -> float:
        return worth.threat(enemy) * (PREFERRED if enemy is self.preferred else 1)

    def why(self, enemy: Soldier, usual: str) -> str:
        if enemy is self.preferred:
            return f"a {self.who.temper} goes for the {self.temper.prefers}"
        return f"{enemy.name} is nearly down" if enemy.life == 1 < enemy.most_life else usual
