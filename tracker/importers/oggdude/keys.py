"""What the keys of OggDude's files stand for. They are the same in every language, and Hyperdrive has them too."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from rules.core.game import Json
from rules.genesys.features.names import feature_key
from rules.genesys.model.setting import STANDARD
from tracker.importers.block import as_dict, as_list, integer
from tracker.importers.markup import plain

CHARACTERISTICS = {
    "BR": "brawn",
    "AG": "agility",
    "INT": "intellect",
    "CUN": "cunning",
    "WIL": "willpower",
    "PR": "presence",
}
SKILLS = {
    **{"ASTRO": "Astrogation", "ATHL": "Athletics", "BRAWL": "Brawl", "CHARM": "Charm", "COERC": "Coercion"},
    **{
        "COMP": "Computers",
        "COOL": "Cool",
        "COORD": "Coordination",
        "CYBERNETICS": "Cybernetics",
        "DECEP": "Deception",
    },
    **{"DISC": "Discipline", "GUNN": "Gunnery", "LEAD": "Leadership", "LTSABER": "Lightsaber", "MECH": "Mechanics"},
    **{"MED": "Medicine", "MELEE": "Melee", "NEG": "Negotiation", "PERC": "Perception", "RESIL": "Resilience"},
    **{"SKUL": "Skulduggery", "STEAL": "Stealth", "SURV": "Survival", "SW": "Streetwise", "VIGIL": "Vigilance"},
    **{"PILOTPL": "Piloting (Planetary)", "PILOTSP": "Piloting (Space)"},
    **{"RANGHVY": "Ranged (Heavy)", "RANGLT": "Ranged (Light)"},
    **{"CORE": "Knowledge (Core Worlds)", "EDU": "Knowledge (Education)", "LORE": "Knowledge (Lore)"},
    **{"OUT": "Knowledge (Outer Rim)", "UND": "Knowledge (Underworld)", "WARF": "Knowledge (Warfare)"},
    "XEN": "Knowledge (Xenology)",
}
QUALITIES = {re.sub(r"\W", "", name).upper(): name for name in STANDARD.qualities} | {
    "INACURATE": "Inaccurate",
    "STUNDAMAGEDROID": "Ion",
}
# The gear that the rules know by its English name.
GEAR = {"STIMPACK": "Stimpack", "ERP": "Repair patch"}
POWERS = {
    **{"BATMED": "Battle Meditation", "BIND": "Bind", "ENHANCE": "Enhance", "HEALHARM": "Heal/Harm"},
    **{"INFLUENCE": "Influence", "MOVE": "Move", "PROTUNL": "Protect/Unleash", "SENSE": "Sense"},
    **{"FORSEE": "Foresee", "FORESEE": "Foresee", "SEEK": "Seek", "MISDIR": "Misdirect"},
}
_UPGRADES = {
    **{"MOVECONTROL1": "hurl", "MOVECONTROL2": "pull", "BINDCONTROL1": "strain", "BINDCONTROL2": "move"},
    **{"HEALHARMCONTROL1": "medicine", "PROTUNLCONTROL2": "ensnare", "PROTUNLDURATION": "burn"},
    **{
        "INFLUENCECONTROL1": "sway",
        "INFLUENCECONTROL2": "skills",
        "SENSECONTROL1": "defense",
        "SENSECONTROL3": "offense",
    },
    **{"ENHANCECONT0": "quick", "HEALHARMCONTROL3": "drain"},
    **{"ENHANCECONT1": "coordination", "ENHANCECONT2": "resilience", "ENHANCECONT3": "leap", "ENHANCECONT5": "brawl"},
    **{"ENHANCECONT4": "planetary", "ENHANCECONT7": "space", "ENHANCECONT8": "brawn", "ENHANCECONT9": "agility"},
    **{"ENHANCECONT6": "high", "MOVECONTROL3": "fine", "BINDMASTERY": "mastery", "SENSECONTROL2": "thoughts"},
    **{"PROTUNLCONTROL1": "strain", "HEALHARMCONTROL2": "vigor", "HEALHARMCONTROL4": "critical"},
    **{"BATMEDCONTROL1": "orders", "FORSEECONTROL1": "initiative", "PROTUNLMASTERY": "mastery"},
    **{"SEEKCONTROL1": "alert", "SEEKCONTROL2": "more", "SEEKCONTROL3": "pierce", "SEEKMASTERY": "mastery"},
    **{"MISDIRCONTROL1": "disguise", "MISDIRCONTROL2": "illusion", "MISDIRCONTROL3": "blur"},
}
_LONGEST_UPGRADE = 2
_SYMBOLS = {
    **{"BO": "boost", "SE": "setback", "DI": "difficulty", "CH": "challenge", "AB": "ability", "PR": "proficiency"},
    **{"SU": "success", "AD": "advantage", "TR": "triumph", "FA": "failure", "TH": "threat", "DE": "despair"},
    **{"FO": "force", "FP": "forcepip", "LI": "lightside", "DA": "darkside"},
}
_SYMBOLS |= {name.upper(): name for name in _SYMBOLS.values()}


@cache
def talents() -> dict[str, str]:
    """The names of those that the rules have a row for."""
    return tomllib.loads(files(__package__).joinpath("talents.toml").read_text(encoding="utf-8"))


def upgrade(key: str, name: str) -> str:
    """Of a Force power, or "" for the basic power."""
    ranked = re.search("STRENGTH|RANGE|MAGNITUDE|DURATION|MASTERY", key)
    if key in _UPGRADES or ranked:
        return _UPGRADES.get(key) or (ranked[0].lower() if ranked else "")
    words = re.findall(r"[^\W\d]+", (name or key).rpartition(": ")[2].lower())
    # In a power's brackets, more than two words would be taken for its description.
    return "" if "BASIC" in key else " ".join(words if len(words) <= _LONGEST_UPGRADE else words[-1:])


def key_of(record: object, field: str = "key") -> str:
    value = as_dict(record).get(field) if isinstance(record, dict) else record
    return value.strip().upper() if isinstance(value, str) else ""


def children(record: object, field: str, tag: str) -> list[Any]:
    """XML has each under its tag, and Hyperdrive's JSON has a bare list, or one by itself."""
    value = as_dict(record).get(field)
    value = value.get(tag, value) if isinstance(value, dict) else value
    return [value] if isinstance(value, str) else as_list(value)


def number(record: Json, field: str) -> int:
    return integer(record.get(field)) or 0


def is_true(value: object) -> bool:
    return str(value).lower() in ("true", "1")


def text_of(description: object) -> str:
    """Without its heading and its markup, and with its symbols named as other formats' are."""

    def named(run: re.Match[str]) -> str:
        name, count = _SYMBOLS.get(run[1].upper()), len(run[0]) // (len(run[1]) + 2)
        return run[0] if name is None else f"[{name}]" if count == 1 else f"[{count} {name}]"

    text = re.sub(
        r"(?i)\[H[1-4]\][^\[]{0,200}\[h[1-4]\]|\[(?:P|BR)\]", " ", description if isinstance(description, str) else ""
    )
    return plain(re.sub(r"\[([A-Za-z]{2,11})\](?:\[\1\])*", named, re.sub(r"\[[BbIi]\]", "", text)))


def is_ranked(key: str) -> bool:
    """For a talent that the data set is not there to explain."""
    row = STANDARD.features.get(feature_key(talents().get(key, "")))
    return row is None or row.ranked or bool(row.adds)
