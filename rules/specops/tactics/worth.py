"""What a roll is worth, where 1 is one soldier of two dice out of the fight."""

from functools import lru_cache
from math import comb

from rules.core import limits
from rules.specops.combat.harm import BLEEDING
from rules.specops.model import GRAVE_HIT, House, Soldier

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
