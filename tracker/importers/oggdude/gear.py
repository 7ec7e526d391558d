"""Weapons, armor, attachments and their mods, as OggDude's files and Hyperdrive's have them."""

import re
from collections.abc import Collection, Iterable, Mapping

from rules.core.game import Json
from rules.genesys.model.state import BANDS
from rules.genesys.sheets import notation
from tracker.importers.block import as_dict, as_list
from tracker.importers.markup import plain
from tracker.importers.oggdude import keys
from tracker.importers.oggdude.keys import children, is_true, key_of, number

_DICE = {
    **{"boostcount": "+b", "setbackcount": "-k", "addsetbackcount": "+k", "advantagecount": "+a", "threatcount": "+h"},
    **{
        "successcount": "+s",
        "upgradeabilitycount": "^g",
        "upgradedifficultycount": "^p",
        "decreasedifficultycount": "<p",
    },
}
_DICE_ON_ITS_ATTACKS = {
    "BOOSTADD": "+b",
    "SETBACKADD": "+k",
    "SETBACKSUB": "-k",
    "ADVADDCOM": "+a",
    "SUCCADD": "+s",
    "THRADD": "+h",
}
# For each mod: the option that it changes, and by how much for each count.
_NUMBERS = {
    **{"DAMADD": ("damage", 1), "DAMSUB": ("damage", -1), "CRITSUB": ("crit", -1)},
    **{"RANGEADD": ("range", 1), "RANGESUB": ("range", -1), "SOAKADD": ("soak", 1), "DEFADD": ("defense", 1)},
}
_SETS = {"DAMSET": "damage", "CRITSET": "crit"}
_REMOVES = {"REMQUAL": False, "SUBQUAL": True}
_ON_AN_ATTACHMENT = {
    *(*keys.QUALITIES, *_NUMBERS, *_SETS, *_DICE_ON_ITS_ATTACKS),
    *(prefix + quality for prefix in _REMOVES for quality in keys.QUALITIES),
}
# A weapon's own mods that come to the same as a quality, and those that change the damage of its crystal.
_LIKE_A_QUALITY = {"BOOSTADD": "ACCURATE", "SETBACKADD": "INACCURATE"}
_TO_A_CRYSTAL = {"DAMADDCRYS": 1, "DAMSUBCRYS": -1, "DAMSUB": -1}
_RAISED_BY_GEAR = keys.CHARACTERISTICS | keys.SKILLS | {"SOAKADD": "soak", "STRAINADD": "strain"}
# What a mod that is not applied is about, by the beginning of its key.
_ABOUT = {
    "ENC": "encumbrance",
    "HP": "hard points",
    "PRICE": "its price",
    "CARRY|HOLSTER|SMUG|MOUNT(?!BURDEN|DOMEST|FLY|STUB|TRAIN)": "what it carries",
    "CYBER(?!NETICS)": "the limit on cybernetics",
    "DAM(ADD|SUB)CRYS": "what it does to a crystal's damage",
    "MELEEDEFADD": "melee defense",
    "RANGEDEFADD": "ranged defense",
    "FORCEADD": "Force Rating",
    "NOSTUN": "that it cannot deal strain",
}


def _times(changes: str, count: int) -> str:
    return changes[0] + changes[1] * min(9, count)


def _dice_by_skill(record: object) -> Iterable[tuple[str, str]]:
    for modifier in map(as_dict, children(record, "diemodifiers", "diemodifier")):
        stat = keys.CHARACTERISTICS.get(key_of(modifier, "skillchar"), "")
        kind = plain(modifier.get("skilltype")).removeprefix("st").lower()
        on = (
            keys.SKILLS.get(key_of(modifier, "skillkey"))
            or stat
            or {"knowledge": "Knowledge", "combat": "attack"}.get(kind)
        )
        changes = [_times(dice, count) for field, dice in _DICE.items() if (count := number(modifier, field)) > 0]
        if on and changes:
            yield f"skill {on}" if on == "Melee" else on, " ".join(changes)


def dice_options(records: Iterable[object]) -> dict[str, str]:
    """The options `dice` and `on`, with a semicolon between changes that differ."""
    groups: dict[str, list[str]] = {}
    for record in records:
        for on, dice in _dice_by_skill(record):
            groups.setdefault(dice, []).append(on)
        if dice_of_its_own := _DICE_ON_ITS_ATTACKS.get(key_of(record)):
            groups.setdefault(_times(dice_of_its_own, number(as_dict(record), "count") or 1) + " ", [])
    return (
        {"dice": "; ".join(map(str.strip, groups)), "on": "; ".join(map(", ".join, groups.values()))} if groups else {}
    )


def qualities_of(records: Iterable[object]) -> dict[str, int]:
    found = [(key_of(each), number(each, "count")) for each in map(as_dict, records)]
    return notation.read_qualities(
        f"{keys.QUALITIES[key]} {count or ''}" for key, count in found if key in keys.QUALITIES
    )


def _called(mod: Json) -> str:
    key = key_of(mod)
    if is_true(mod.get("skilliscareer")):
        return "career skills"
    about = next((words for start, words in _ABOUT.items() if re.match(start, key)), "")
    return keys.talents().get(key) or about or _RAISED_BY_GEAR.get(key, "").title() or key


def not_applied(mods: Iterable[object], applied: Collection[str]) -> list[str]:
    """Name the mods that have a key, other than those whose keys are applied where they stand."""
    keyed = [mod for mod in map(as_dict, mods) if key_of(mod)]
    left = [mod for mod in keyed if key_of(mod) not in applied or is_true(mod.get("skilliscareer"))]
    return list(dict.fromkeys(map(_called, left)))


def left_to_the_gm(mods: Iterable[object], applied: Collection[str] = _ON_AN_ATTACHMENT) -> str:
    """Return what the mods say in words, and the names of those that are not applied."""
    mods = list(mods)
    said = [
        keys.text_of(mod["miscdesc"]) for mod in map(as_dict, mods) if mod.get("miscdesc") and not dice_options([mod])
    ]
    if names := not_applied(mods, applied):
        said.append(f"Not applied: {', '.join(names)}.")
    return " ".join(dict.fromkeys(said))


def _quality_options(mods: list[Json]) -> dict[str, str]:
    """A crystal sets the ratings that it names, and other mods add to a rating, lower it or take the quality away."""
    setting = [mod for mod in mods if is_true(mod.get("qualset")) or is_true(mod.get("qualreplace"))]
    lowering = [mod for mod in mods if key_of(mod) in keys.QUALITIES and number(mod, "count") < 0]
    removed = [f"{keys.QUALITIES[key_of(mod)]} {-number(mod, 'count')}" for mod in lowering]
    for mod in mods:
        prefix, quality = key_of(mod)[: len("REMQUAL")], key_of(mod)[len("REMQUAL") :]
        if prefix in _REMOVES and quality in keys.QUALITIES:
            rating = f" {number(mod, 'count') or 1}" if _REMOVES[prefix] else ""
            removed.append(keys.QUALITIES[quality] + rating)
    options = {
        "qualities": notation.write_qualities(qualities_of(mod for mod in mods if mod not in setting + lowering)),
        "sets": notation.write_qualities(qualities_of(setting)),
        "removes": ", ".join(removed),
    }
    return {option: text for option, text in options.items() if text}


def attachment_options(mods: Iterable[object]) -> dict[str, str]:
    mods = list(mods)
    changes, sets = dict[str, int](), dict[str, int]()
    for mod in map(as_dict, mods):
        key, count = key_of(mod), number(mod, "count") or 1
        if key in _NUMBERS:
            option, each = _NUMBERS[key]
            changes[option] = changes.get(option, 0) + each * count
        elif key in _SETS:
            sets[_SETS[key]] = count
    options = {option: f"{change:+d}" for option, change in changes.items()}
    options |= {option: str(max(1, value + changes.get(option, 0))) for option, value in sets.items()}
    return options | _quality_options(list(map(as_dict, mods))) | dice_options(mods)


def raised_by(record: Json) -> list[tuple[str, int]]:
    """Return the characteristics, skills and other numbers that a piece of gear adds to, each with the amount."""
    mods = [mod for mod in base_mods(record) if key_of(mod) in _RAISED_BY_GEAR]
    ranked = [mod for mod in mods if not is_true(mod.get("skilliscareer"))]
    return [(_RAISED_BY_GEAR[key_of(mod)], number(mod, "count") or 1) for mod in ranked]


def gear_item(record: Json) -> tuple[dict[str, str], str]:
    """Return the options of a piece of gear for the library, and what is left to the GM."""
    options = one_change(dice_options(each for each in base_mods(record) if not key_of(each)))
    if raised := raised_by(record):
        options["adds"] = ", ".join(f"{what} {amount}" for what, amount in raised)
    return options, left_to_the_gm(base_mods(record), _RAISED_BY_GEAR)


def one_change(options: Mapping[str, str]) -> dict[str, str]:
    """A feature's row holds one change of dice."""
    return {} if ";" in options.get("dice", "") else dict(options)


def added_to_a_crystal(record: Json) -> int:
    """Return what a lightsaber's hilt adds to the damage that its crystal sets."""
    return sum(_TO_A_CRYSTAL.get(key_of(mod), 0) * (number(mod, "count") or 1) for mod in base_mods(record))


def base_mods(record: object) -> list[Json]:
    return list(map(as_dict, children(record, "basemods", "mod")))


def on_its_host(attachment: Json, mods: list[Json]) -> list[Json]:
    """Leave out the mods of the weapon that an attachment adds, such as a launcher under a barrel, and name that."""
    if not children(attachment, "weaponmodifiers", "weaponmodifier"):
        return mods
    own = [mod for mod in mods if "weaponmodifierindex" not in mod and key_of(mod) != "LIMITEDAMMO"]
    return [*own, {"miscdesc": "Not applied: the weapon that it adds."}]


def weapon_fields(record: Json, is_as_printed: bool = False) -> Json:
    """For `Block.weapon`. The data set's damage is without what Superior adds and Inferior takes off."""
    skill = keys.SKILLS.get(key_of(record, "skillkey"), "")
    reach = plain(record.get("rangevalue") or record.get("range")).removeprefix("wr").lower()
    adds_brawn = not number(record, "damage") and (bool(number(record, "damageadd")) or skill in ("Brawl", "Melee"))
    own = [each for each in map(as_dict, children(record, "qualities", "quality")) if not each.get("fromattachment")]
    own += [
        {"key": _LIKE_A_QUALITY[key_of(mod)], "count": number(mod, "count") or 1}
        for mod in base_mods(record)
        if key_of(mod) in _LIKE_A_QUALITY
    ]
    qualities = qualities_of(own)
    damage = number(record, "damageadd" if adds_brawn else "damage")
    if not is_as_printed:
        damage += ("Superior" in qualities) - ("Inferior" in qualities)
    weaker = [{"miscdesc": f"Its damage is Brawn {damage}."}] * (adds_brawn and damage < 0)
    is_personal = "personal" in plain(record.get("scale")).lower() and plain(record.get("type")) == "Vehicle"
    unknown = [each for each in own if key_of(each) not in keys.QUALITIES]
    return {
        "name": record.get("name") or record.get("unarmedname"),
        "skill": skill,
        "damage": f"+{max(0, damage)}" if adds_brawn else max(0, damage),
        "critical": number(record, "crit") or "-",
        "range": reach if reach in (*BANDS, "close") else notation.usual_range(skill),
        "qualities": as_list(notation.write_qualities(qualities)) + ["Personal Scale"] * is_personal,
        "notes": left_to_the_gm([*unknown, *base_mods(record), *weaker], (*_LIKE_A_QUALITY, "DAMSUB")),
    }


def armor_options(record: Json) -> dict[str, str]:
    options = {"soak": str(number(record, "soak")), "defense": str(number(record, "defense"))}
    if "Cortosis" in qualities_of(base_mods(record)):
        options["qualities"] = "Cortosis"
    return options | dice_options(each for each in base_mods(record) if not key_of(each))
