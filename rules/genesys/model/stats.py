"""Values that follow from a combatant's sheet and the effects on it."""

import re
from functools import lru_cache

from rules.core.names import closest, one_line, pick
from rules.core.refusal import Refusal
from rules.genesys.model.modifier import Flag
from rules.genesys.model.rows import QualityKind
from rules.genesys.model.setting import STANDARD, Setting
from rules.genesys.model.state import BANDS, CHARACTERISTICS, WEAR, Combatant, Weapon

UNARMED = Weapon(name="Unarmed", skill="Brawl", damage=0, adds_brawn=True, crit=5, qualities={"Knockdown": 0})
_KNOWN = {skill.lower(): skill for skill in STANDARD.skills}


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
    return named if named in CHARACTERISTICS else STANDARD.skills.get(base_skill(skill))


@lru_cache(maxsize=1024)
def _with_each_characteristic(skill: str) -> tuple[str, ...]:
    return tuple(f"{skill} ({stat.title()})" for stat in CHARACTERISTICS)


def as_listed(combatant: Combatant, skill: str) -> str:
    """Someone who has `Lightsaber (Agility)` rolls that for Lightsaber."""
    if skill not in combatant.skills:
        for listed in _with_each_characteristic(skill):
            if listed in combatant.skills:
                return listed
    return skill


def stat_of(setting: Setting, combatant: Combatant, skill: str) -> str:
    skill = as_listed(combatant, skill)
    stat = combatant.skill_stats.get(skill) or setting.skills.get(skill) or standard_stat(skill)
    if stat is None:
        near = closest(skill, setting.skills)
        hint = f"Did you mean {near}? If not, name" if near else "Name"
        raise Refusal(f'There is no skill "{skill}". {hint} its characteristic: house skill="{skill}:cunning".')
    return stat


def changed_by_effects(combatant: Combatant, stat: str) -> int:
    """Features are not asked: a stat block has them counted in already."""
    change = 0
    for effect in combatant.effects:
        for modifier in effect.modifiers:
            if modifier.stat == stat and modifier.at == "sheet" and modifier.how == "add":
                change += modifier.amount
    return change


def characteristic(combatant: Combatant, stat: str) -> int:
    value: int = getattr(combatant, stat)
    change = changed_by_effects(combatant, stat) if combatant.effects else 0
    return max(1, value + change) if change else value


def rank(combatant: Combatant, skill: str) -> int:
    """Plain Ranged, Melee or Knowledge also serves for its kinds."""
    listed = combatant.skills.get(as_listed(combatant, skill))
    if listed is None:
        listed = combatant.skills.get(base_skill(skill))
    if listed is None:
        return 0
    return max(0, min(5, combatant.members - 1)) if combatant.traits.is_group else listed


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


def has_effect(combatant: Combatant, name: str) -> bool:
    return any(effect.name == name for effect in combatant.effects)


def member_threshold(combatant: Combatant) -> int:
    """The wound threshold of one member of a group, or of anyone else."""
    if not combatant.effects:
        return combatant.wound_threshold
    return max(1, combatant.wound_threshold + changed_by_effects(combatant, "wound threshold"))


def wound_threshold(combatant: Combatant) -> int:
    return member_threshold(combatant) * combatant.count


def strain_threshold(combatant: Combatant) -> int:
    if not combatant.effects:
        return combatant.strain_threshold
    return max(1, combatant.strain_threshold + changed_by_effects(combatant, "strain threshold"))


def base_damage(combatant: Combatant, weapon: Weapon) -> int:
    return (weapon.damage or 0) + (characteristic(combatant, "brawn") if weapon.adds_brawn else 0)


def is_melee(weapon: Weapon) -> bool:
    skill = base_skill(weapon.skill)
    if skill in ("Ranged", "Gunnery"):
        return False
    return skill in ("Brawl", "Melee", "Lightsaber") or weapon.range == "engaged"


def room(target: Combatant, track: str) -> int:
    """The most damage that leaves the target standing."""
    if track == "strain" and target.traits.has_strain:
        return strain_threshold(target) - target.strain
    return wound_threshold(target) - target.wounds


def is_usable(combatant: Combatant, weapon: Weapon) -> bool:
    return not weapon.dropped and combatant.wear.get(weapon.name, 0) < WEAR.index("major")


def defense_terms(setting: Setting, combatant: Combatant, stat: str) -> list[tuple[int, str]]:
    """What "melee defense" or "ranged defense" is made of, each with its source."""
    kind = 0 if stat == "melee defense" else 1
    base, source, added = combatant.defense[kind], "", []
    if combatant.kind == "vehicle" and is_compromised(combatant, "defenses"):
        return [(0, "compromised")]
    for armor in combatant.armor:
        if armor.worn and not armor.counted and armor.defenses[kind] > base:
            base, source = armor.defenses[kind], armor.name
    for effect in combatant.effects:
        if "no defense" in effect.flags:
            return [(0, effect.name)]
        for modifier in effect.modifiers:
            if modifier.stat == stat and modifier.how == "add":
                added.append((modifier.amount, effect.name))
            elif modifier.stat == stat and modifier.amount > base:
                base, source = modifier.amount, effect.name
    for weapon in combatant.weapons:
        for name, rating in weapon.qualities.items():
            quality = setting.qualities.get(name)
            for modifier in quality.modifiers if quality else ():
                if modifier.stat != stat or is_usable(combatant, weapon) == combatant.defense_counted:
                    continue
                if combatant.defense_counted:
                    added.append((-modifier.amount * rating, f"no {weapon.name}"))
                else:
                    added.append((modifier.amount * rating, weapon.name))
    return [(base, source), *added]


def defense_against(setting: Setting, combatant: Combatant, kind: str) -> int:
    return max(0, sum([amount for amount, _ in defense_terms(setting, combatant, f"{kind} defense")]))


def defense(setting: Setting, combatant: Combatant) -> tuple[int, int]:
    return defense_against(setting, combatant, "melee"), defense_against(setting, combatant, "ranged")


def quality_that(setting: Setting, weapon: Weapon, does: QualityKind) -> str:
    """The name of the weapon's quality that does this, or ""."""
    for name in weapon.qualities:
        if (quality := setting.qualities.get(name)) and quality.does == does:
            return name
    return ""


def rating_that(setting: Setting, weapon: Weapon, does: QualityKind) -> int:
    return weapon.qualities.get(quality_that(setting, weapon, does), 0)


def measure(who: Combatant, what: str, rank_: int = 1, skill: str = "") -> int:
    """A number that a row names.

    It is a figure, the "rank", the "force" dice that are not committed, a characteristic, the "best" one,
    "twice presence", "skill Leadership", the "skill" being rolled, or "brawn short" for each point under the rank.
    """
    first, _, rest = what.partition(" ")
    if what == "rank":
        return rank_
    if what == "force":
        return max(0, rank_ - who.committed)
    if what == "success":
        # A hit multiplies it by its own successes.
        return 1
    if what.isdecimal():
        return int(what)
    if first == "twice":
        return 2 * measure(who, rest, rank_, skill)
    if first == "skill":
        return rank(who, rest or skill)
    if rest == "short":
        return rank_ - characteristic(who, first)
    return max(characteristic(who, stat) for stat in CHARACTERISTICS if what in (stat, "best"))


COMPONENTS: tuple[Flag, ...] = ("hull", "navigation", "propulsion", "defenses", "weapons", "brakes")


def is_compromised(vehicle: Combatant, component: Flag) -> bool:
    """Past either of its thresholds, all are."""
    return vehicle.traits.is_vehicle and (vehicle.state != "up" or bool(flagged(vehicle, component)))


def soak(combatant: Combatant) -> int:
    return 0 if combatant.kind == "vehicle" and is_compromised(combatant, "hull") else combatant.soak


def band_named(text: str) -> str:
    return pick("short" if text.lower() == "s" else text, BANDS, "range")
