"""Files of other tools that are recognized, and not read."""

from rules.core.game import Json
from tracker.importers.block import as_dict, as_list

_INSTEAD = "Paste its stat block into the library, or fill in a new sheet."


def _is_of_rpg_sessions(entry: Json) -> bool:
    return any(str(as_dict(each).get("type")).startswith("[nds ") for each in as_list(entry.get("attributes")))


def _is_of_the_emporium(entry: Json) -> bool:
    characters = [entry, *map(as_dict, as_list(entry.get("character")) + as_list(entry.get("characters")))]
    return any(each.keys() & {"masterskills", "mastertalents", "creationcharacteristics"} for each in characters)


def _is_of_foundrys_star_wars(entry: Json) -> bool:
    system = as_dict(entry.get("system") or entry.get("data"))
    names_it = as_dict(entry.get("_stats")).get("systemid") == "starwarsffg" or "starwarsffg" in as_dict(
        entry.get("flags")
    )
    return names_it or bool(as_dict(system.get("stats")).keys() & {"wounds", "hulltrauma"})


_TOOLS = {
    "an export of RPG Sessions": _is_of_rpg_sessions,
    "an export of Genesys Emporium": _is_of_the_emporium,
    "from Foundry's Star Wars system": _is_of_foundrys_star_wars,
}


def why_not_read(data: object) -> str:
    for tool, is_its in _TOOLS.items():
        if any(is_its(as_dict(entry)) for entry in as_list(data)[:20]):
            return f"it is {tool}, which Roundkeeper does not read. {_INSTEAD}"
    return ""
