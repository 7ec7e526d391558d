"""Values that follow from a combatant's sheet and the effects on it."""

import re
from functools import lru_cache

from rules.genesys.model import CHARACTERISTICS, Combatant, Flag, House, Weapon
from rules.genesys.tables import SKILLS
from rules.names import closest, one_line
from rules.refusal import Refusal

UNARMED = Weapon(name="Unarmed", skill="Brawl", damage=0, adds_brawn=True, crit=5, qualities={"Knockdown": 0})
_KNOWN = {skill.lower(): skill for skill in SKILLS}


@lru_cache(maxsize=1024)
def skill_name(text: str) -> str:
    """One spelling for `ranged: light`, `Ranged-Light` and `Ranged (Light)`."""
    name = one_line(text)
    parts = re.fullmatch(r"([^:(\[]+?) ?[:(\[] ?([^)\]]+?) ?[)\]]?", name)
    parts = parts or re.fullmatch(r"(?i)(melee|ranged)[ -]+(light|heavy)", name)
    if parts:
        return f"{skill_name(parts[1])} ({parts[2].title()})"
    return _KNOWN.get(name.lower()) or (name.title() if name.islower() or name.isupper() else name)


@lru_cache(maxsize=1024)
def base_skill(skill: str) -> str:
    return skill.partition(" (")[0]


@lru_cache(maxsize=1024)
def standard_stat(skill: str) -> str | None:
    """The characteristic of a skill that the rules list, or that names its own, as `Lightsaber (Agility)` does."""
    named = skill.partition(" (")[2].rstrip(")").lower()
    return named if named in CHARACTERISTICS else SKILLS.get(base_skill(skill))


def stat_of(combatant: Combatant, skill: str, house: House) -> str:
    stat = combatant.skill_stats.get(skill) or house.skills.get(skill) or standard_stat(skill)
    if stat is None:
        near = closest(skill, [*SKILLS, *house.skills])
        hint = f"Did you mean {near}? If not, name" if near else "Name"
        raise Refusal(f'There is no skill "{skill}". {hint} its characteristic: house skill="{skill}:cunning".')
    return stat


def characteristic(combatant: Combatant, stat: str) -> int:
    value: int = getattr(combatant, stat)
    lost = 0
    for effect in combatant.effects:
        lost += effect.stats.get(stat, 0)
    return max(1, value + lost) if lost else value


def rank(combatant: Combatant, skill: str) -> int:
    """Plain Ranged, Melee or Knowledge also serves for its kinds."""
    listed = combatant.skills.get(skill)
    if listed is None:
        listed = combatant.skills.get(base_skill(skill))
    if listed is None:
        return 0
    return max(0, min(5, combatant.members - 1)) if combatant.kind == "minion" else listed


@lru_cache(maxsize=1024)
def _talent_ranks(talents: tuple[str, ...]) -> dict[str, int]:
    ranks: dict[str, int] = {}
    for talent in talents:
        name = re.split(r"[:(\d]", talent)[0].strip().lower()
        number = re.search(r"[0-9]+", talent.partition(":")[0])
        ranks[name] = max(ranks.get(name, 0), int(number[0][:2]) if number else 1)
    return ranks


def talent(combatant: Combatant, name: str) -> int:
    """The rank in a talent. Stat blocks list some talents among the abilities."""
    listed = combatant.talents + combatant.abilities
    return _talent_ranks(listed).get(name, 0) if listed else 0


def flagged(combatant: Combatant, flag: Flag) -> str:
    """The source of the first effect with this flag, or ""."""
    for effect in combatant.effects:
        if flag in effect.flags:
            return effect.name
    return ""


def conditions(combatant: Combatant) -> list[str]:
    return list(dict.fromkeys(effect.condition for effect in combatant.effects if effect.condition))


def has(combatant: Combatant, condition: str) -> bool:
    return condition in [effect.condition for effect in combatant.effects]


def wound_threshold(combatant: Combatant) -> int:
    return combatant.wound_threshold * combatant.count


def tracks_strain(combatant: Combatant) -> bool:
    return combatant.kind in ("pc", "nemesis")


def defense(combatant: Combatant) -> tuple[int, int]:
    """Melee and ranged. Cover gives a defense of its own, and does not add to that of armor."""
    melee, ranged = combatant.defense
    for effect in combatant.effects:
        ranged = max(ranged, effect.cover)
    for weapon in combatant.weapons:
        if weapon.qualities:
            usable = not weapon.dropped and combatant.wear.get(weapon.name, 0) < 3
            share = usable - combatant.defense_counted
            melee += share * weapon.qualities.get("Defensive", 0)
            ranged += share * weapon.qualities.get("Deflection", 0)
    for effect in combatant.effects:
        if "no defense" in effect.flags:
            return 0, 0
        melee, ranged = melee + effect.defense[0], ranged + effect.defense[1]
    return max(0, melee), max(0, ranged)


def base_damage(combatant: Combatant, weapon: Weapon) -> int:
    return (weapon.damage or 0) + (characteristic(combatant, "brawn") if weapon.adds_brawn else 0)


def is_melee(weapon: Weapon) -> bool:
    skill = base_skill(weapon.skill)
    if skill in ("Ranged", "Gunnery"):
        return False
    return skill in ("Brawl", "Melee", "Lightsaber") or weapon.range == "engaged"


def soak_against(target: Combatant, weapon: Weapon) -> int:
    pierced = weapon.qualities.get("Pierce", 0) + 10 * weapon.qualities.get("Breach", 0)
    return max(0, target.soak - pierced) if pierced and not talent(target, "reinforced") else target.soak


def room(target: Combatant, track: str) -> int:
    """The most damage that leaves the target standing."""
    if track == "strain" and tracks_strain(target):
        return target.strain_threshold - target.strain
    return wound_threshold(target) - target.wounds
