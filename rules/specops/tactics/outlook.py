"""The fight as one soldier finds it as their turn starts, an action that they could take, and what it is worth."""

from functools import lru_cache
from itertools import islice
from math import comb
from typing import NamedTuple

from rules.core import limits
from rules.core.tactics import MOST_WEIGHED, PREFERRED, TEMPERS, PlannedStep
from rules.specops.combat.harm import BLEEDING
from rules.specops.field.grid import distance, tile_of
from rules.specops.field.sight import sees
from rules.specops.model import GRAVE_HIT, House, Soldier, State
from rules.specops.tactics.places import Footing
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
        return max(self.enemies, key=threat) if self.temper.prefers == "strongest" else self.enemies[0]

    def prize(self, enemy: Soldier) -> float:
        return threat(enemy) * (PREFERRED if enemy is self.preferred else 1)

    def why(self, enemy: Soldier, usual: str) -> str:
        if enemy is self.preferred:
            return f"a {self.who.temper} goes for the {self.temper.prefers}"
        return f"{enemy.name} is nearly down" if enemy.life == 1 < enemy.most_life else usual


# Someone who bleeds is dead in two turns, unless a friend gives up an action.
_BLEEDING = 0.8


@lru_cache(maxsize=1024)
def stars(dice: int, die: tuple[int, int, int, int]) -> tuple[float, ...]:
    """The chance of each number."""
    star = die[0] / sum(die)
    return tuple(comb(dice, count) * star**count * (1 - star) ** (dice - count) for count in range(dice + 1))


@lru_cache(maxsize=4096)
def _share(dice: int, die: tuple[int, int, int, int], stopped: int, more: int, life: int) -> float:
    total = 0.0
    for count, chance in enumerate(stars(dice, die)):
        if count > stopped:
            damage = count - stopped + more
            total += chance * max(min(1, damage / life), _BLEEDING if damage >= GRAVE_HIT else 0)
    return total


def share(house: House, dice: int, target: Soldier, stopped: int = 0, more: int = 0) -> float:
    """Of what keeps the target in the fight, how much a roll is likely to take."""
    return _share(max(house.min_dice, min(dice, limits.DICE)), house.die, stopped, more, max(1, target.life))


def a_star(house: House, dice: int) -> float:
    return 1 - stars(max(house.min_dice, dice), house.die)[0]


def threat(who: Soldier) -> float:
    best = max(who.might, who.agility, who.wisdom + 1 if who.kit.explosives else 0)
    # One who is bleeding will soon be gone anyway.
    return (0.5 + best / 4) * (0.5 if who.effects and who.effect(BLEEDING) else 1)
