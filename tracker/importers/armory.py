"""Filling in the weapons, skills and texts that a stat block only names, from files imported before or after it."""

from collections import Counter
from collections.abc import Mapping

from msgspec import ValidationError, convert
from msgspec.structs import replace

from rules.core.game import Json
from rules.core.items import Item
from rules.core.names import key_of
from rules.genesys.features import book_texts
from rules.genesys.model.features import how_it_runs, runs_in_full
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import CHARACTERISTICS, Combatant, Feature, Weapon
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


def _with_text(feature: Feature, who: Combatant, texts: Mapping[str, list[Item]], book: str) -> Feature:
    items = next(filter(None, (texts.get(key_of(name)) for name in book_texts.names_of(feature))), [])
    item = book_texts.best_text(items, who, book)
    return book_texts.with_book_text(feature, item, who) if item else feature


def with_texts(who: Combatant, texts: Mapping[str, list[Item]], book: str) -> Combatant:
    """The same whichever file came first, since the best text is chosen anew each time."""
    joined = {
        field: tuple(_with_text(f, who, texts, book) for f in getattr(who, field)) for field in ("talents", "abilities")
    }
    return replace(who, **joined)


def count_runs(who: Combatant, runs: dict[str, Counter[str]]) -> None:
    for what, features in (("talents", who.talents), ("abilities and spells", who.abilities + who.spells)):
        runs.setdefault(what, Counter()).update(how_it_runs(STANDARD, feature) for feature in features)
        runs[what].update("full" for feature in features if runs_in_full(STANDARD, feature))
