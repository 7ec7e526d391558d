"""What people call the fields of a stat block, in a spreadsheet or on a page."""

import re

_SPELLINGS = {
    "name": "name, adversary name, npc, npc name, character, character name",
    "kind": "type, kind, adversary type, tier",
    "brawn": "brawn, br, bra",
    "agility": "agility, ag, agi",
    "intellect": "intellect, int",
    "cunning": "cunning, cun",
    "willpower": "willpower, will, wil",
    "presence": "presence, pr, pre, pres",
    "soak": "soak, soak value",
    "wounds": "wounds, wound, wound threshold, wounds threshold, w threshold, wt",
    "strain": "strain, strain threshold, s threshold, st",
    "defense": "defense, def, m r defense, m r def, defense m r, melee ranged defense, defense melee ranged",
    "melee defense": "melee defense, m defense, m def, melee def, defense melee",
    "ranged defense": "ranged defense, r defense, r def, ranged def, defense ranged",
    "count": "count, group size, members",
    "silhouette": "silhouette, sil",
    "skills": "skills, skills group only, group skills",
    "talents": "talents, talent",
    "abilities": "abilities, ability, special abilities",
    "weapons": "weapons, weapon, attacks",
    "gear": "gear, equipment",
    "description": "description, notes",
    "skill": "skill, weapon skill",
    "damage": "damage, dmg, weapon damage",
    "critical": "critical, crit",
    "range": "range",
    "qualities": "qualities, special",
    "ignored": "characteristics, derived, derived attributes, attributes, tags, source, page, id",
}
LABELS = {spelling: field for field, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")}


def field_named(label: str) -> str | None:
    return LABELS.get(" ".join(re.findall(r"[^\W_]+", label.lower())).replace("defence", "defense"))
