"""Weapons, armor, attachments and their mods, as OggDude's files and Hyperdrive's have them."""

from collections.abc import Iterable

from rules.core.game import Json
from rules.genesys.model.state import BANDS
from rules.genesys.sheets import notation
from tracker.importers.block import as_dict, as_list
from tracker.importers.markup import plain
from tracker.importers.oggdude import keys
from tracker.importers.oggdude.keys import children, key_of, number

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
# These change nothing in a fight.
_OF_NO_CONCERN = ("ENC", "HP", "PRICE", "CARRY", "HOLSTER", "MOUNT", "SEAL", "SMUG", "SOAKSET")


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


def left_to_the_gm(mods: Iterable[object]) -> str:
    """What the mods say in words, and the keys of those that are not applied."""
    said = []
    for mod in map(as_dict, mods):
        key = key_of(mod)
        is_applied = key in keys.QUALITIES | _NUMBERS | _SETS | _DICE_ON_ITS_ATTACKS or key.startswith(_OF_NO_CONCERN)
        if mod.get("miscdesc") and not dice_options([mod]):
            said.append(keys.text_of(mod["miscdesc"]))
        elif key and not is_applied:
            said.append(f"Not applied: {keys.talents().get(key) or keys.SKILLS.get(key) or key}.")
    return " ".join(dict.fromkeys(said))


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
    if qualities := notation.write_qualities(qualities_of(mods)):
        options["qualities"] = qualities
    return options | dice_options(mods)


def base_mods(record: object) -> list[Json]:
    return list(map(as_dict, children(record, "basemods", "mod")))


def weapon_fields(record: Json) -> Json:
    """For `Block.weapon`."""
    skill = keys.SKILLS.get(key_of(record, "skillkey"), "")
    reach = plain(record.get("rangevalue") or record.get("range")).removeprefix("wr").lower()
    adds_brawn = not number(record, "damage") and (bool(number(record, "damageadd")) or skill in ("Brawl", "Melee"))
    own = [each for each in map(as_dict, children(record, "qualities", "quality")) if not each.get("fromattachment")]
    unknown = [each for each in own if key_of(each) not in keys.QUALITIES]
    weaker = [{"miscdesc": f"Its damage is Brawn {number(record, 'damageadd')}."}] * (number(record, "damageadd") < 0)
    is_personal = "personal" in plain(record.get("scale")).lower() and plain(record.get("type")) == "Vehicle"
    return {
        "name": record.get("name") or record.get("unarmedname"),
        "skill": skill,
        "damage": f"+{max(0, number(record, 'damageadd'))}" if adds_brawn else number(record, "damage"),
        "critical": number(record, "crit") or "-",
        "range": reach if reach in (*BANDS, "close") else notation.usual_range(skill),
        "qualities": as_list(notation.write_qualities(qualities_of(own))) + ["Personal Scale"] * is_personal,
        "notes": left_to_the_gm([*unknown, *base_mods(record), *weaker]),
    }


def armor_options(record: Json) -> dict[str, str]:
    options = {"soak": str(number(record, "soak")), "defense": str(number(record, "defense"))}
    if "Cortosis" in qualities_of(base_mods(record)):
        options["qualities"] = "Cortosis"
    return options | dice_options(each for each in base_mods(record) if not key_of(each))
