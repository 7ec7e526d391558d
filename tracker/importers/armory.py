"""Filling in weapons and skills that a stat block only names, from lists that were imported before or after it."""

from msgspec import ValidationError, convert
from msgspec.structs import replace

from rules.core.game import Json
from rules.genesys.model.state import CHARACTERISTICS, Combatant, Weapon
from rules.genesys.model.stats import standard_stat


def _looked_up(name: str, known: Json) -> Weapon | None:
    """Lists say "2 frag grenades" for the weapon "Frag grenade"."""
    plain = name.casefold().lstrip("0123456789x× ")
    found = known.get(name.casefold()) or known.get(plain) or known.get(plain.removesuffix("s"))
    try:
        return replace(convert(found, Weapon), name=name)
    except ValidationError:
        return None


def _unknown_skills(combatant: Combatant) -> list[str]:
    skills = [*combatant.skills, *(weapon.skill for weapon in combatant.weapons)]
    return [skill for skill in dict.fromkeys(skills) if skill not in combatant.skill_stats and not standard_stat(skill)]


def completed(combatant: Combatant, parts: dict[str, Json]) -> Combatant:
    known, skills = parts.get("weapons", {}), parts.get("skills", {})
    weapons = tuple((w.damage is None and _looked_up(w.name, known)) or w for w in combatant.weapons)
    combatant = replace(combatant, weapons=weapons)
    found = {skill: skills[skill] for skill in _unknown_skills(combatant) if skills.get(skill) in CHARACTERISTICS}
    return replace(combatant, skill_stats=combatant.skill_stats | found)


def gaps(combatant: Combatant) -> list[str]:
    bare = [weapon.name for weapon in combatant.weapons if weapon.damage is None]
    return [f"{combatant.name}: {name} has no numbers, and asks for them when first used." for name in bare] + [
        f'{combatant.name}: the skill "{skill}" has no known characteristic.' for skill in _unknown_skills(combatant)
    ]
