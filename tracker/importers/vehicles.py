"""Vehicles, from either source."""

import re

from msgspec.structs import replace

from rules.core import limits
from rules.core.game import Json
from rules.core.names import split_list
from rules.core.refusal import Refusal
from rules.genesys.model import stats
from rules.genesys.model.state import CHARACTERISTICS, Combatant, Craft
from tracker.importers.block import Block, as_dict, as_list, blank, name_of
from tracker.importers.markup import plain

_ZONES = ("port", "starboard", "aft")
_FIRE_ARC = re.compile(r"(?i)\bfire arcs?:? ([^;]+?)(?=;|,? damage\b|$)")
_NUMBER = re.compile(r"(?i)(damage|critical|crit):? ?([0-9]+|[-–—]|n/a)")
_RANGE = re.compile(r"(?i)range:? ?[\[(]?(\w+)[\])]?")
_QUALITY = re.compile(r"[\w-]+(?: [\w-]+)?(?: [0-9]+)?")


def _profile(description: str) -> Json:
    """A weapon's fields from `Fire Arc Aft; Damage 4; Critical 3; Range Long; Linked 1.` All else is its `text`."""
    sentences = re.split(r"(?<=\.) ", description)
    profile = next((each for each in sentences if re.search(r"(?i)\bdamage:? ?(?:[0-9]+|[-–—]|n/a)[;,]", each)), "")
    if not profile:
        return {"text": description}
    parts = profile.rstrip(".")
    parts = parts[1:-1] if parts.startswith("(") and parts.endswith(")") else parts
    arcs = [re.sub(r"(?i)fire arcs? ", "", arc) for arc in _FIRE_ARC.findall(parts)]
    fields: Json = {"firearc": ", ".join(arcs), "qualities": []}
    text = []
    for part in split_list(_FIRE_ARC.sub("", parts), ";,"):
        if found := _NUMBER.fullmatch(part):
            fields["damage" if found[1].lower() == "damage" else "critical"] = found[2]
        elif found := _RANGE.fullmatch(part):
            fields["range"] = found[1]
        elif stats.standard_stat(stats.skill_name(part)):
            fields["skill"] = part
        elif _QUALITY.fullmatch(part):
            fields["qualities"].append(part)
        else:
            text.append(part)
    others = " ".join(sentence for sentence in sentences if sentence != profile)
    return fields | {"text": ". ".join(filter(None, [", ".join(text), others]))}


class VehicleBlock(Block):
    def __init__(self, name: object, numbers: Json, skill: object) -> None:
        """`numbers` has silhouette, speed, handling, armor, hull and system, in any shape."""
        super().__init__(name)
        if all(blank(numbers[key]) for key in ("silhouette", "hull")):
            raise Refusal("It has neither a silhouette nor a hull threshold.")
        self.values["kind"] = "vehicle"
        read = {}
        for key, default, low, high in (
            ("silhouette", 2, 0, 10),
            ("speed", 0, 0, 20),
            ("handling", 0, -10, 10),
            ("armor", 0, 0, limits.NUMBER),
            ("hull", 10, 1, limits.THRESHOLD),
            ("system", 10, 1, limits.THRESHOLD),
        ):
            number = self.number(key, numbers[key], high, low)
            if number is None:
                self.doubt(key, f"{key} is missing; {default} is used")
            read[key] = default if number is None else number
        self.values |= {
            "silhouette": read["silhouette"],
            "soak": read["armor"],
            "wound_threshold": read["hull"],
            "strain_threshold": read["system"],
            **dict.fromkeys(CHARACTERISTICS, 2),
        }
        control = stats.skill_name(name_of(skill)) if not blank(skill) else "Piloting"
        self.craft = Craft(max_speed=read["speed"], handling=read["handling"], skill=self._known_skill(control))

    def mounted(self, weapons: object) -> None:
        for weapon in as_list(weapons):
            if isinstance(weapon, dict):
                self._mount(weapon)
            else:
                self.written_weapon(plain(weapon))
                self.weapons[-1] = replace(self.weapons[-1], skill="Gunnery")

    def _mount(self, given: Json) -> None:
        """A field that is given by itself counts before the same in the description."""
        described = _profile(plain(given.get("description")))
        weapon = described | {key: value for key, value in given.items() if value not in (None, [])}
        arc = plain(weapon.get("arc") or weapon.get("firearc"))
        details = plain([weapon.get("notes") or weapon.get("details"), described["text"]])
        qualities = as_list(weapon.get("qualities"))
        if "personal scale" in details.lower() and "not personal" not in details.lower():
            qualities.append("Personal Scale")
        fields = {
            "skill": weapon.get("skill") or "Gunnery",
            "qualities": qualities,
            "notes": ". ".join(filter(None, [arc, details])),
        }
        self.weapon(weapon | fields)

    def defense(self, value: object) -> None:
        """Of four zones, the front is the vehicle's own defense."""
        if isinstance(value, dict) and "fore" in value:
            sides = {zone: self.number("defense", value.get(zone), 20) for zone in _ZONES}
            self.craft = replace(
                self.craft, zones={zone: number for zone, number in sides.items() if number is not None}
            )
            value = value["fore"]
        super().defense(value)

    def finish(self) -> Combatant:
        return replace(super().finish(), craft=self.craft)


GENESYSREF_KEYS = (
    *("name", "silhouette", "maxspeed", "handling", "defense", "armor", "htt", "sst", "controlskill"),
    *("weapons", "abilities", "description", "complement", "passengers", "tags"),
)
STAR_WARS_KEYS = ("name", "fullname", "group", "info", "characteristics", "derived", "weapons", "description", "tags")


def _about(item: Json, *more: object) -> str:
    seats = [f"{key.title()}: {plain(item[key])}." for key in ("complement", "passengers") if not blank(item.get(key))]
    return plain([*more, *seats])


def from_genesysref(entry: object) -> Block:
    item = as_dict(entry)
    keys = {
        "silhouette": "silhouette",
        "speed": "maxspeed",
        "handling": "handling",
        "armor": "armor",
        "hull": "htt",
        "system": "sst",
    }
    block = VehicleBlock(
        item.get("name"), {ours: item.get(theirs) for ours, theirs in keys.items()}, item.get("controlskill")
    )
    if blank(item.get("controlskill")):
        block.doubt("skill", "no control skill is given; taken as Piloting")
    block.defense(item.get("defense"))
    block.mounted(item.get("weapons"))
    block.tags(item)
    for ability in as_list(item.get("abilities")):
        block.listed("abilities", name_of(ability), as_dict(ability).get("description"))
    block.values["description"] = _about(item, item.get("description"))
    return block


def is_from_star_wars(entry: object) -> bool:
    item = as_dict(entry)
    return (
        "hull" in as_dict(item.get("derived")) or {"speed", "handling"} <= as_dict(item.get("characteristics")).keys()
    )


def from_star_wars(entry: object) -> Block:
    item = as_dict(entry)
    given = as_dict(item.get("characteristics")) | as_dict(item.get("derived"))
    numbers = {key: given.get(key) for key in ("silhouette", "speed", "handling", "hull", "system")}
    info = as_dict(item.get("info"))
    skill = (
        "Piloting (Planetary)"
        if re.search("(?i)walker|speeder|tank|ground|swoop|bike|crawler", plain([item.get("group"), info.get("type")]))
        else "Piloting (Space)"
    )
    block = VehicleBlock(item.get("name"), numbers | {"armor": given.get("armour", given.get("armor"))}, skill)
    block.defense(given.get("defence", given.get("defense")))
    block.mounted(item.get("weapons"))
    block.tags(item)
    block.values["description"] = _about(
        info, f"{plain(item['fullname'])}." if item.get("fullname") else "", item.get("description")
    )
    return block
