"""Format 3 to 4. This works on plain JSON.

A sheet used to hold totals: its soak had the armor in it, and a weapon's damage had its attachments. Now it holds
its own values. A campaign gets an id, and the key under which a member first joined becomes theirs. What a feature
or a spell does is now a list of outcomes, and an open roll keeps traces of its hits.
"""

import re
from collections.abc import Callable
from hashlib import sha256
from typing import Any

from msgspec import Raw
from msgspec.json import decode

from rules.core.game import Json
from rules.genesys.magic import books
from tracker.store.storage import Tables, document, encoded

_BANDS = ("engaged", "short", "medium", "long", "extreme", "strategic")
_SHORT_TO_EXTREME = range(1, 5)
# The fields that own soak and defense follow from, with their defaults.
_OF_THE_SOAK: Json = {"soak": 2, "defense": [0, 0], "armor": [], "talents": []}
# Where a whole combatant stands inside another value.
_HOLDS_A_SHEET = ("combatant", "conjures", "creature")


def _summed(item: Json, field: str) -> int:
    return sum(attachment.get(field, 0) for attachment in item["attachments"])


def _weapon(weapon: Json) -> Json:
    """Where a number was typed over since, the attachment no longer changes it."""
    if not weapon.get("attachments"):
        return weapon
    weapon = weapon | {"attachments": [dict(attachment) for attachment in weapon["attachments"]]}
    for field in ("damage", "crit"):
        if weapon.get(field) is not None:
            weapon[field] -= _summed(weapon, field)
    band = _BANDS.index(weapon.get("range", "engaged"))
    is_shifted = band in _SHORT_TO_EXTREME and band - _summed(weapon, "bands") in _SHORT_TO_EXTREME
    if is_shifted:
        weapon["range"] = _BANDS[band - _summed(weapon, "bands")]
    qualities = weapon["qualities"] = dict(weapon.get("qualities", {}))
    for attachment in weapon["attachments"]:
        added = {name: n for name, n in attachment.get("qualities", {}).items() if qualities.get(name, -1) >= n}
        attachment |= {"qualities": added, "bands": attachment.get("bands", 0) if is_shifted else 0}
        for name, rating in added.items():
            qualities[name] -= rating
            if not qualities[name]:
                del qualities[name]
    return weapon


def _armor(armor: Json) -> Json:
    if not armor.get("attachments"):
        return armor
    own = {field: armor.get(field, 0) - _summed(armor, field) for field in ("soak", "defense")}
    if armor.get("ranged_defense") is not None:
        own["ranged_defense"] = armor["ranged_defense"] - _summed(armor, "defense")
    return armor | own


def _with_own_items(fields: Json) -> Json:
    """Take some or all fields of a sheet."""
    ways = {"weapons": _weapon, "armor": _armor}
    return fields | {field: list(map(ways[field], fields[field])) for field in ways.keys() & fields.keys()}


def _own_soak_and_defense(sheet: Json) -> Json:
    sheet = _OF_THE_SOAK | sheet
    soak, (melee, ranged) = sheet["soak"], sheet["defense"]
    worn = [armor for armor in sheet["armor"] if armor.get("worn")]
    for armor in worn:
        soak -= armor.get("soak", 0)
        if armor.get("counted"):
            melee -= armor.get("defense", 0)
            ranged -= armor.get("defense", 0) if armor.get("ranged_defense") is None else armor["ranged_defense"]
    if worn and any(talent["key"] == "armor master" and not talent.get("off") for talent in sheet["talents"]):
        soak -= 1
    return {"soak": soak, "defense": [melee, ranged]}


def _sheet(sheet: Json) -> Json:
    sheet = _with_inner_sheets(sheet)
    return _with_own_items(sheet) | (_own_soak_and_defense(sheet) if sheet.get("armor") else {})


def _with_inner_sheets(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_with_inner_sheets, value))
    if not isinstance(value, dict):
        return value
    return {
        key: _sheet(item) if key in _HOLDS_A_SHEET and isinstance(item, dict) else _with_inner_sheets(item)
        for key, item in value.items()
    }


def _difference(sheet: Json, before: Json, after: Json) -> tuple[Json, Json]:
    """Convert the fields that changed on a sheet. Its other fields tell what armor was worn."""
    sides = [_with_own_items(_with_inner_sheets(side)) for side in (before, after)]
    if after.keys() & _OF_THE_SOAK.keys():
        owns = [_own_soak_and_defense(sheet | side) for side in (before, after)]
        for side, own in zip(sides, owns, strict=True):
            for field in own:
                side.pop(field, None)
                if owns[0][field] != owns[1][field]:
                    side[field] = own[field]
    return sides[0], sides[1]


def _follow(sheets: dict[str, Json], event: Json) -> str:
    """Keep the old form of each sheet up to date. Returns whose soak or defense the event may have changed."""
    who: str = event.get("who", "")
    if event["type"] == "joined":
        sheets[event["combatant"]["name"]] = event["combatant"]
    elif event["type"] == "changed" and event["values"].keys() & _OF_THE_SOAK.keys():
        sheets[who] = sheets[who] | event["values"]
        return who
    elif event["type"] == "spliced" and who and event["field"] in _OF_THE_SOAK:
        old, at = (_OF_THE_SOAK | sheets[who])[event["field"]], event["at"]
        sheets[who] = sheets[who] | {
            event["field"]: old[:at] + event.get("items", []) + old[at + event.get("cut", 0) :]
        }
        return who
    return ""


def _event(event: Json) -> Json:
    event = dict(_with_inner_sheets(event))
    if event["type"] == "changed":
        return event | {"values": _with_own_items(event["values"])}
    if event["type"] == "set" and "party_taken" in event["values"]:
        return event | {"values": event["values"] | {"party_taken": list(map(_sheet, event["values"]["party_taken"]))}}
    if event["type"] == "spliced" and event["field"] == "party_taken":
        return event | {"items": list(map(_sheet, event.get("items", [])))}
    if event["type"] == "spliced" and event.get("who"):
        return event | {"items": _with_own_items({event["field"]: event.get("items", [])})[event["field"]]}
    return event


def _given(question: str, answer: Any) -> Any:
    if question.startswith("party:"):
        return list(map(_sheet, answer))
    return _sheet(answer) if question.startswith("entry:") else answer


def _with_own_values(steps: Json) -> None:
    sheets_after: dict[int, dict[str, Json]] = {0: {}}
    for id_ in range(1, len(steps) + 1):
        step = steps[str(id_)]
        sheets = sheets_after[id_] = dict(sheets_after[decode(step["parent"])])
        events = decode(step.get("events", b"[]"))
        changed = dict.fromkeys(filter(None, [_follow(sheets, event) for event in events]))
        owns = [{"type": "changed", "who": who, "values": _own_soak_and_defense(sheets[who])} for who in changed]
        step["events"] = encoded([*map(_event, events), *owns])
        if "given" in step:
            step["given"] = encoded({key: _given(key, answer) for key, answer in decode(step["given"]).items()})


def _with_member_ids(tables: Tables) -> Tables:
    for row in (row for table in tables.values() for row in table.values()):
        for key, value in row.items():
            row[key] = Raw(bytes(value).replace(b'"party_name":', b'"member_id":'))
    return tables


def with_outcomes(use: Json) -> Json:
    """Turn the `effect`, `condition` and `does` of a feature's use into outcomes."""
    use = dict(use)
    effect, condition, lasts, does = (use.pop(field, None) for field in ("effect", "condition", "lasts", "does"))
    by, common = use.pop("by", "rank"), {"result": "success"} if use.get("skill") and not use.get("resisted") else {}
    whom = common | ({"on": "self"} if use.get("on", "self") == "self" else {})
    length = {"rounds": lasts} if lasts else {}
    found = []
    if does == "frightens":
        use["is_a_fear_check"] = True
    elif does in ("heals strain", "disengages"):
        found.append(
            whom | ({"does": "heal strain", "amount": by} if does == "heals strain" else {"does": "disengage"})
        )
    elif does in ("rolls again", "adds symbols", "rallies", "berates"):
        found.append(common | {"on": "self", "does": does})
    elif does:
        found.append({"does": "second hit" if does == "hits again" else does})
    if condition:
        found.append(whom | {"does": "condition", "condition": condition} | length)
    if effect is not None:
        found.append(whom | {"effect": effect} | length)
    return use | {"outcomes": [*found, *use.get("outcomes", [])]} if found else use


def _with_traces(roll: Json) -> Json:
    """Other results than hits cannot be taken back, so such a roll is not made again."""
    roll, traces = {key: value for key, value in roll.items() if key != "spent_on"}, []
    if roll.pop("before", None):
        roll["spent"] = [*roll.get("spent", []), "applied"]
    for number, hit in enumerate(roll.get("hits", [])):
        before, owed, interrupted = hit.pop("before", 0), hit.pop("owed_before", 0), hit.pop("interrupted", [])
        dealt = max(0, hit["damage"] - hit["soak"]) // hit.get("per_point", 1)
        dealt = max(1, dealt + hit.get("strain_change", 0)) if dealt else 0
        track, name = hit.get("track", "wounds"), {"name": hit["target"]}
        was, then = name | {track: before, "effects": interrupted}, name | {track: before + dealt}
        traces.append({"part": f"hit {number}", "sheets": [[was, then if owed else then | {"owed": [0]}]]})
    return roll | {"traces": traces} if traces else roll


def _spell(spell: Json) -> Json:
    offered = {"offered": spell["outcomes"]} if "outcomes" in spell else {}
    return books.with_outcomes(spell) | offered


# What converts the value of a field, or each item of it.
_CONVERTED: dict[str, Callable[[Json], Json]] = {"uses": with_outcomes, "changes": with_outcomes}
_CONVERTED |= {"rolls": _with_traces, "delayed": _with_traces, "group": _with_traces, "spell": _spell}


def _converted(value: Any, field: str = "") -> Any:
    if isinstance(value, list):
        return [_converted(item, field) for item in value]
    if not isinstance(value, dict):
        return value
    inner = {key: value.get("field", "") if key == "items" else key for key in value}
    if field in ("skills", "stock", "stock_used", "ranges", "wear", "qualities", "fired"):
        # The keys of these are the user's own words.
        return value
    if field == "house" and "spells" in inner:
        inner["spells"] = "spell"
    value = {key: _converted(item, inner[key]) for key, item in value.items()}
    return _CONVERTED[field](value) if field in _CONVERTED else value


def _with_outcomes_and_traces(tables: Tables) -> Tables:
    for row in (row for table in tables.values() for row in table.values()):
        for key, value in row.items():
            if re.search(rb'"(uses|spells?|hits|before|spent_on)"', bytes(value)):
                row[key] = encoded(_converted(decode(value)))
    return tables


def fight(tables: Tables) -> Tables:
    stored = b"".join(bytes(value) for step in tables["steps"].values() for value in step.values())
    if b'"armor"' in stored or b'"attachments"' in stored:
        _with_own_values(tables["steps"])
    return _with_member_ids(_with_outcomes_and_traces(tables))


def _history(history: list[Json], sheets: Json) -> list[Json]:
    for change in history:
        # Its checksums were those of sheets in the old form. With none, the fight keeps its place.
        change.pop("taken", None)
        for each in change["sheets"]:
            sheet: Json = sheets.get(each["member"]) or each.get("joins") or {}
            sheets[each["member"]] = sheet if change.get("undone") else sheet | each.get("after", {})
            each["before"], each["after"] = _difference(sheet, each.get("before", {}), each.get("after", {}))
            if each.get("joins"):
                each["joins"] = _sheet(each["joins"])
    return history


def parties(tables: Tables) -> Tables:
    for row in tables.get("parties", {}).values():
        # The id has to be the same each time that the file is read, until it is first written.
        id_ = sha256(b"".join(bytes(row.get(key, b"")) for key in ("ruleset", "campaign", "binned"))).hexdigest()[:32]
        row |= document(id=id_, history=_history(decode(row.get("history", b"[]")), decode(row["first_members"])))
        for key in row.keys() & {"members", "first_members", "imported"}:
            row[key] = encoded({member: _sheet(sheet) for member, sheet in decode(row[key]).items()})
    return _with_member_ids(_with_outcomes_and_traces(tables))


def _entry(entry: Json) -> Json:
    block, edits = entry["block"], entry.get("edits", {})
    return entry | {"block": _sheet(block), "edits": _difference(block, {}, edits)[1]}


def library(tables: Tables) -> Tables:
    for row in tables.get("entries", {}).values():
        row |= document(**_entry({key: decode(row[key]) for key in row.keys() & {"block", "edits"}}))
    for row in tables.get("versions", {}).values():
        if entry := decode(row.get("entry", b"null")):
            row["entry"] = encoded(_entry(entry))
    return _with_member_ids(_with_outcomes_and_traces(tables))
