"""Finding a file's format from its content."""

import json
import re
import tomllib
from typing import Any

from rules.core import limits
from rules.core.game import Json
from rules.core.items import OWN
from rules.core.names import listed, one_line
from rules.core.refusal import Refusal
from tracker.games import GAMES, game_named
from tracker.importers import foundry, genesysref, hyperdrive, oggdude, pasted, spreadsheet, sw_adversaries
from tracker.importers.block import as_dict, as_list, read_each
from tracker.importers.findings import TOO_DEEP, Find, Findings, require_few
from tracker.importers.xml_text import read_xml
from tracker.store.own_toml import as_imported, combatant_from, item_from

JSON_FORMATS = (hyperdrive, genesysref, foundry, sw_adversaries)


def _lowered(value: object, depth: int = 1) -> Any:
    """Keys in one letter case, and 2.0 as 2."""
    if depth > limits.NESTING and isinstance(value, dict | list):
        raise Refusal(TOO_DEEP)
    if isinstance(value, dict):
        return {key.strip().lower(): _lowered(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        require_few(len(value))
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return [_lowered(item, depth + 1) for item in value] if isinstance(value, list) else value


def _json(text: str) -> Any:
    """One value, or one on each line as in a Foundry pack."""
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and all(line.startswith("{") for line in text.split("\n") if line.strip()):
            return [_json(line) for line in text.split("\n") if line.strip() and "\n" in text.strip()]
        raise Refusal(f"it is not valid JSON: {error.msg}, at line {error.lineno}, column {error.colno}.") from None


def _read_items(key: str, data: Json, findings: Findings) -> None:
    ruleset, _, kind = key.partition("-")
    if ruleset not in GAMES or kind not in game_named(ruleset).item_kinds:
        kinds = [f"[[{game}-{kind}]]" for game in GAMES for kind in game_named(game).item_kinds]
        blocks = " or ".join(f"[[{game}]]" for game in GAMES)
        findings.skip(key, f"Stat blocks stand under {blocks}, and other things under {listed(kinds, most=20)}.")
        return
    for number, table in enumerate(map(as_dict, as_list(data[key])), 1):
        try:
            findings.items.append(
                (ruleset, item_from(game_named(ruleset), kind, table, str(data.get("source") or OWN)))
            )
        except Refusal as refusal:
            findings.skip(table.get("name") or f"{kind} {number}", refusal.why)


def _read_toml(text: str, findings: Findings) -> None:
    written = tomllib.loads(text)
    # Only to refuse what is too deep or too long: under `now`, the keys are names, and keep their case.
    _lowered(written)
    data = {key.strip().lower(): value for key, value in written.items()}
    for key in sorted(data.keys() - {*GAMES, "source"}):
        _read_items(key, data, findings)
    for key in GAMES:
        for number, table in enumerate(map(as_dict, as_list(data.get(key))), 1):
            table = {
                key.strip().lower(): value if key in ("now", "imported") else _lowered(value)
                for key, value in table.items()
            }
            source = one_line(str(table.get("source") or data.get("source") or findings.source))
            try:
                game = game_named(key)
                findings.finds.append(Find(key, source, combatant_from(game, table), as_imported(game, table)))
            except Refusal as refusal:
                findings.skip(table.get("name") or f"entry {number}", refusal.why)


def read_text(text: str, findings: Findings) -> None:
    # A code fence from a forum, and comments above JSON, are blanked, so that line numbers stay true.
    text = re.sub(r"(?m)^```\w*[ \t]*$", "", text)
    text = re.sub(r"\A(?:[ \t]*(?://.*)?\n)+", lambda top: "\n" * top[0].count("\n"), text)
    start = text.lstrip()
    try:
        if not start:
            raise Refusal("it is empty.")
        if re.match(r"<(\?xml|!|[A-Za-z]+[ >/\n])", start):
            oggdude.read(*read_xml(text), findings)
        elif re.search(rf"(?im)^[ \t]*\[\[? ?({'|'.join(GAMES)})(-\w+)? ?\]", text):
            _read_toml(text, findings)
        elif re.match(r"\{|\[\s*([\[\]{\"0-9]|null|$)", start):
            data = _lowered(_json(text))
            if why := why_not_read(data):
                raise Refusal(why)
            known = next((form for form in JSON_FORMATS if form.recognizes(data)), None)
            if known is None:
                raise Refusal("it is JSON, but not of GenesysRef, Star Wars Adversaries, Foundry or Hyperdrive.")
            known.read(data, findings)
        elif spreadsheet.recognizes(text):
            spreadsheet.read(text, findings)
        elif pasted.recognizes(text):
            read_each(findings, [text], pasted.read)
        else:
            raise Refusal("its format is not known. A spreadsheet needs the labels Name, Brawn, Wounds and so on.")
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"it is not valid TOML: {error}.") from None
    except ValueError:
        raise Refusal("it holds a number of thousands of digits.") from None
    if not (
        findings.finds
        or findings.items
        or findings.parts
        or findings.skipped
        or findings.keyed
        or findings.is_not_needed
    ):
        raise Refusal("it holds no adversaries.")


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
