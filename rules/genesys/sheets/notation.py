"""The parts of a stat block as people write them: lists of skills, qualities and weapons."""

import re
from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from rules.core.names import closest, listed, one_line, pick, split_list, valid_name, whole
from rules.core.refusal import Refusal
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import BANDS, CHARACTERISTICS, Combatant, Weapon
from rules.genesys.model.stats import band_named, base_skill, skill_name, standard_stat

_DAMAGE = re.compile(r"(?i)(?:damage|dam|dmg)\b\.?:? ?(.*)|((?:brawn ?)?\+? ?[0-9]+)(?: (?:damage|dam|dmg))?")
_QUALITIES = {re.sub(r"\W", "", name.lower()): name for name in STANDARD.qualities}


def _split_at_semicolons(line: str) -> list[str]:
    """A semicolon may stand between the parts of one weapon, so it ends one only where both sides have a damage."""
    weapons: list[str] = []
    for piece in split_list(line, ";"):
        if weapons and not (_name_and_parts(weapons[-1])[1] and _name_and_parts(piece)[1]):
            weapons[-1] += f"; {piece}"
        else:
            weapons.append(piece)
    return weapons


def split_weapons(text: str) -> list[str]:
    """Bars and line ends part weapons. A name may hold a comma, so a comma does only after a bracket."""
    weapons: list[list[str]] = []
    for line in chain.from_iterable(map(_split_at_semicolons, split_list(text, "\n|"))):
        pieces = split_list(line, ",")
        for before, piece in zip(["()", *pieces], pieces, strict=False):
            # In `Maul, Melee (Heavy), +4` the bracket is the skill's.
            is_a_skill = weapons and len(weapons[-1]) > 1 and standard_stat(skill_name(before))
            if before.endswith(")") and not is_a_skill:
                weapons.append([])
            weapons[-1].append(piece)
    return [", ".join(pieces) for pieces in weapons]


def rated(text: str) -> tuple[str, int | None]:
    """`Melee 2`, `Melee: 2`, `Melee (2)` and `Melee [2]` are one."""
    found = re.fullmatch(r"(.*[^\d\s:(\[])[\s:]{0,9}(?:(\d{1,9})|[(\[] ?(\d{1,9}) ?[)\]])", text)
    return (found[1], int(found[2] or found[3])) if found else (text, None)


def read_skills(text: str) -> tuple[dict[str, int], dict[str, str]]:
    """`Ranged 2, Cool, Sailing/cunning 1` as ranks, and the characteristic of each skill that names one."""
    ranks, stats = {}, {}
    for item in split_list(text):
        name, rank = rated(item)
        name, slash, stat = name.partition("/")
        skill = skill_name(valid_name(name))
        ranks[skill] = 1 if rank is None else whole(str(rank), f"the rank in {skill}", 0, 10)
        if slash:
            stats[skill] = pick(stat.strip(), CHARACTERISTICS, "characteristic")
    return ranks, stats


def write_skills(combatant: Combatant) -> str:
    def written(skill: str, rank: int) -> str:
        stat = combatant.skill_stats.get(skill)
        return skill + (f"/{stat}" if stat else "") + ("" if combatant.traits.is_group else f" {rank}")

    return ", ".join(written(skill, rank) for skill, rank in combatant.skills.items())


def read_qualities(items: Iterable[str]) -> dict[str, int]:
    """A quality with no rating has 0. One that the rules do not list keeps its name. Ratings of one add up."""
    qualities: dict[str, int] = {}
    for item in items:
        name, rating = rated(one_line(item))
        known = _QUALITIES.get(re.sub(r"\W", "", name.lower()))
        if known and STANDARD.qualities[known].rated:
            rating = whole(str(1 if rating is None else rating), f"the rating of {known}", 0, 99) or 1
            qualities[known] = min(99, qualities.get(known, 0) + rating)
        elif name.strip("-–— "):
            qualities[known or valid_name(name)] = 0 if known else min(rating or 0, 99)
    return qualities


def doubtful_qualities(qualities: Iterable[str]) -> list[str]:
    near = {name: closest(name, STANDARD.qualities, 0.8) for name in qualities if name not in STANDARD.qualities}
    return [f'The quality "{name}" is kept as text. Did you mean {known}?' for name, known in near.items() if known]


def write_qualities(qualities: dict[str, int]) -> str:
    return ", ".join(f"{name} {rating}" if rating else name for name, rating in qualities.items())


def write_damage(weapon: Weapon) -> str:
    return "" if weapon.damage is None else f"{'+' if weapon.adds_brawn else ''}{weapon.damage}"


def write_range(weapon: Weapon) -> str:
    return "close" if weapon.is_close and weapon.range == "short" else weapon.range


def read_range(text: str) -> tuple[str, bool]:
    """The band, and whether it is only close. By the Genesys rules that is short."""
    return ("short", True) if text.lower() == "close" else (band_named(text), False)


def write_weapon(weapon: Weapon) -> str:
    numbers = [
        f"Damage {write_damage(weapon) or '?'}",
        f"Critical {'?' if weapon.crit is None else weapon.crit or '-'}",
    ]
    hands = {"One-handed": 0} if weapon.one_handed else {"Two-handed": 0} if weapon.two_handed else {}
    more = hands | ({"Battery": weapon.battery} if weapon.battery > 1 else {})
    qualities = write_qualities(weapon.qualities | more)
    parts = [weapon.skill, *numbers, f"Range {write_range(weapon).title()}", qualities]
    return f"{weapon.name} ({'; '.join(filter(None, parts))})"


def last_bracket(text: str) -> tuple[str, str]:
    """What stands before the last bracket, and what is in it."""
    depth = 0
    for at in range(len(text) - 1, -1, -1) if text.endswith(")") else ():
        depth += {")": 1, "(": -1}.get(text[at], 0)
        if not depth:
            return text[:at].strip(), text[at + 1 : -1]
    return text, ""


def _name_and_parts(text: str) -> tuple[str, list[str]]:
    """The parts stand in a bracket, or follow the name after commas. A weapon with no damage among them has none."""
    name, inside = last_bracket(text)
    parts = split_list(inside, ";,")
    if any(map(_DAMAGE.fullmatch, parts)) and (len(parts) > 1 or not parts[0].lstrip("+").isdigit()):
        return name, parts
    name, *parts = split_list(text, ";,") or [""]
    while parts and not (_DAMAGE.fullmatch(parts[0]) or standard_stat(skill_name(parts[0]))):
        name = f"{name}, {parts.pop(0)}"
    return (name, parts) if any(map(_DAMAGE.fullmatch, parts)) else (text, [])


def read_weapon(text: str) -> Weapon:
    """`Sword (Melee; Damage +3; Critical 2; Range [Engaged]; Defensive 1)`, or `Dagger, +1, crit 3, Accurate 1`.

    A bare name is a weapon with no numbers.
    """
    name, parts = _name_and_parts(one_line(text).rstrip("."))
    if not parts:
        return Weapon(name=valid_name(text))
    skill, damage, crit, band, is_close, battery = "", "?", "?", "", False, 1
    qualities: list[str] = []
    for at, part in enumerate(parts):
        if damage == "?" and (found := _DAMAGE.fullmatch(part)):
            damage = re.sub(r"(?i)brawn|\s", "", found[1] or found[2] or "")
        elif found := re.fullmatch(r"(?i)crit(?:ical)?\b\.?(?: rating)?:? ?(.*)", part):
            crit = found[1]
        elif part.isdecimal() and crit == "?":
            crit = part
        elif found := re.fullmatch(rf"(?i)range\b:? ?[\[(]?(\w+)[\])]?|({'|'.join(BANDS)}|close)(?: range)?", part):
            if band:
                raise Refusal(f"{name} is given two ranges. If these are two weapons, put a bar (|) between them.")
            band, is_close = read_range(found[1] or found[2])
        elif found := re.fullmatch(r"(?i)battery ([1-9][0-9]{0,2})", part):
            battery = int(found[1])
        elif at == 0 or (not skill and standard_stat(skill_name(part))):
            skill = skill_name(part)
        else:
            qualities.append(part)
    known = read_qualities(quality for quality in qualities if quality.lower() not in ("one-handed", "two-handed"))
    return Weapon(
        name=valid_name(name),
        skill=skill,
        damage=None if damage == "?" else whole(damage, f"the damage of {name}"),
        adds_brawn=damage.startswith("+"),
        crit=None if crit == "?" else 0 if crit in ("-", "–", "—") else whole(crit, f"the crit of {name}", 0, 20),
        range=band or usual_range(skill),
        is_close=is_close,
        battery=battery,
        qualities=known,
        one_handed="one-handed" in map(str.lower, qualities),
        two_handed="two-handed" in map(str.lower, qualities),
    )


def _kin(skill: str, owner: Combatant) -> list[str]:
    return [other for other in owner.skills if other != skill and base_skill(other) == base_skill(skill)]


def with_a_skill(weapon: Weapon, owner: Combatant) -> Weapon:
    """One that has numbers and names no skill is for melee or for range, by the owner's own kind of that skill."""
    if weapon.skill or weapon.damage is None:
        return weapon
    if owner.traits.is_vehicle:
        return replace(weapon, skill="Gunnery")
    skill = "Melee" if weapon.range == "engaged" else "Ranged"
    kin = _kin(skill, owner)
    return replace(weapon, skill=kin[0] if len(kin) == 1 and skill not in owner.skills else skill)


def skill_hint(weapon: Weapon, owner: Combatant) -> str:
    kin = _kin(weapon.skill, owner)
    if not kin or {weapon.skill, base_skill(weapon.skill)} & owner.skills.keys():
        return ""
    return f"{weapon.name} uses {weapon.skill}, in which {owner.name} has no rank. Is it {listed(kin)}?"


def usual_range(skill: str) -> str:
    return "medium" if skill.startswith(("Ranged", "Gunnery")) else "engaged"
