"""What happens to weapons and other items in a fight."""

from typing import Any

from msgspec.structs import replace

from rules.draft import Command
from rules.genesys.model import WEAR, Combatant, Step, Weapon
from rules.genesys.stats import base_skill


def weapon_named(combatant: Combatant, name: str) -> Weapon | None:
    return next((weapon for weapon in combatant.weapons if weapon.name == name), None)


def change_weapon(step: Step, who: str, name: str, **values: Any) -> None:
    step.change(who, weapons=tuple(replace(w, **values) if w.name == name else w for w in step[who].weapons))


def held(combatant: Combatant) -> Weapon | None:
    """The weapon last used, or else the first. Fists and claws are not held."""
    weapons = [w for w in combatant.weapons if not w.dropped and base_skill(w.skill) != "Brawl"]
    return next((w for w in weapons if w.name == combatant.last_weapon), weapons[0] if weapons else None)


def items(combatant: Combatant) -> list[str]:
    return [weapon.name for weapon in combatant.weapons] + list(combatant.gear)


def let_go(step: Step, who: str, item: str = "") -> None:
    weapon = weapon_named(step[who], item) if item else held(step[who])
    if weapon:
        change_weapon(step, who, weapon.name, dropped=True)
    step.tell(f"{who} drops {weapon.name if weapon else item or 'what they hold'}", who)


class Wear(Command, frozen=True):
    """Set an item's damage, or, with no level, worsen it one step."""

    who: str
    item: str
    level: int | None = None

    def resolve(self, step: Step) -> None:
        wear = step[self.who].wear
        level = min(len(WEAR) - 1, wear.get(self.item, 0) + 1) if self.level is None else self.level
        step.change(self.who, wear={item: n for item, n in {**wear, self.item: level}.items() if n})
        how = f"has {WEAR[level]} damage" if 0 < level < len(WEAR) - 1 else f"is {WEAR[level]}"
        step.tell(f"{self.who}'s {self.item} {how}", self.who)
