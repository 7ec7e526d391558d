"""A vehicle's sheet as the text of options."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core.names import closest, pick, split_list, valid_name, whole
from rules.core.refusal import Refusal
from rules.genesys.model import stats, totals
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import Combatant, Craft
from rules.genesys.sheets import notation

# The options that are a person's by another name.
AS_A_PERSONS = {"hull": "wounds", "system": "strain", "armor": "soak"}
OPTIONS = ("speed", "handling", *AS_A_PERSONS, "skill", "zones")
_ZONES = ("port", "starboard", "aft")


def sheet(vehicle: Combatant, as_a_person: Mapping[str, str]) -> dict[str, str]:
    craft = vehicle.craft
    return {
        **{key: as_a_person[key] for key in ("kind", "side", "silhouette")},
        "speed": str(craft.max_speed),
        "handling": str(craft.handling),
        **{own: as_a_person[theirs] for own, theirs in AS_A_PERSONS.items()},
        "defense": str(totals.total(vehicle, "ranged defense")),
        "zones": ", ".join(f"{zone} {defense}" for zone, defense in craft.zones.items()),
        "skill": craft.skill,
        **{key: as_a_person[key] for key in ("count", "weapons", "abilities", "notes", "description", "tags")},
    }


def edited(craft: Craft, option: str, text: str) -> Craft:
    match option:
        case "speed":
            return replace(craft, max_speed=whole(text, "speed", 0, 20))
        case "speed_now":
            return replace(craft, speed=whole(text, "speed_now", 0, 20))
        case "handling":
            return replace(craft, handling=whole(text or "0", "handling", -10, 10))
        case "skill":
            skill = stats.skill_name(valid_name(text or "Piloting"))
            if not stats.standard_stat(skill) and (near := closest(skill, STANDARD.skills, 0.8)):
                raise Refusal(f'There is no skill "{skill}". Did you mean {near}?')
            return replace(craft, skill=skill)
    zones = [notation.rated(item) for item in split_list(text)]
    return replace(
        craft, zones={pick(zone, _ZONES, "zone"): whole(str(defense), "zones", 0, 20) for zone, defense in zones}
    )
