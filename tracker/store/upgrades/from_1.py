"""Format 1 to 2.

The log's sentences become facts. In Genesys, effects get modifiers, talents are parsed, and a slot notes the round in
which it was taken. In both games the one roll becomes a list. Talents and gear are read by today's rules, so a
test pins what comes of the fixtures.
"""

import re
from typing import NamedTuple

from msgspec import convert, to_builtins
from msgspec.json import decode

from rules.core.events import Spliced, part_changed
from rules.core.game import Json
from rules.core.items import Item
from tracker.store.storage import Tables, document, encoded

_PAID = ("a maneuver", "dodging", "threat", "Parry")
_LASTING = ("bleeding", "Bleeding Out", "Burn", "At the Brink")
_ITEM_DAMAGE = re.compile(r".+'s .+ (has \w+ damage|is undamaged|is destroyed)")


def _combatant(ruleset: str, block: Json) -> Json:
    """A whole combatant, or some of their fields."""
    if ruleset != "genesys":
        return block
    from rules.genesys.features.gear import armor_in
    from rules.genesys.features.names import read_feature
    from rules.genesys.magic.implements import implement_in
    from rules.genesys.model.modifier import in_full

    block = dict(block)
    for field in block.keys() & {"talents", "abilities"}:
        block[field] = [to_builtins(read_feature(written)) for written in block[field]]
    if "gear" in block and "name" in block and (armor := armor_in(block["gear"])):
        block["armor"] = to_builtins(armor)
    if "gear" in block and "name" in block and (implement := implement_in(block["gear"])):
        block["implement"] = to_builtins(implement)
    if "effects" in block:
        block["effects"] = [in_full(effect) for effect in block["effects"]]
    return block


def _genesys_values(values: Json, round_: int) -> None:
    from rules.genesys.model.modifier import in_full

    for roll in values.get("rolls", ()):
        for hit in roll.get("hits", ()):
            hit["interrupted"] = [in_full(effect) for effect in hit.get("interrupted", ())]
    for row in values.get("house", {}).get("criticals", ()):
        if row.get("effect"):
            row["effect"] = in_full(row["effect"])
    for slot in values.get("slots", ()):
        if slot.get("taken"):
            slot["round"] = round_


class _Known(NamedTuple):
    """As much of the state after a step as the steps that follow it need here."""

    names: frozenset[str] = frozenset()
    round: int = 0
    # The two lists that format 1 stored whole in every turn.
    slots: tuple[object, ...] = ()
    acted: tuple[object, ...] = ()


def _set(ruleset: str, values: Json, known: _Known) -> tuple[list[object], _Known]:
    known = known._replace(round=values.get("round", known.round))
    if "roll" in values:
        roll = values.pop("roll")
        values["rolls"] = [roll] if roll else []
    if ruleset == "genesys":
        _genesys_values(values, known.round)
    events: list[object] = []
    for field in sorted(values.keys() & {"slots", "acted"}):
        old, new = getattr(known, field), tuple(values[field])
        if isinstance(part := part_changed("", field, old, new), Spliced):
            events.append(part)
            new = part.made_of(old)
            del values[field]
        known = known._replace(**{field: new})  # type: ignore[arg-type]
    if values:
        events.append({"type": "set", "values": values})
    return events, known


def _mentioned(text: str, names: frozenset[str]) -> list[str]:
    """Format 1 did not record everyone whom a sentence names. One name may hold another: "Guard 2" and "Guard"."""
    found = []
    for name in sorted([name for name in names if name in text], key=lambda name: (-len(name), name)):
        if name in text:
            found.append(name)
            text = text.replace(name, "")
    return found


def _roll_targets(who: str, what: str, names: frozenset[str]) -> list[str]:
    """What follows the targets of an attack is its weapon, whose name may hold anyone's."""
    if not what.startswith(f"{who} → "):
        return [name for name in _mentioned(what, names) if name != who]
    targets, rest = [], what.removeprefix(f"{who} → ")
    while target := max((name for name in names if rest.startswith(f"{name}, ")), key=len, default=""):
        targets.append(target)
        rest = rest.removeprefix(f"{target}, ")
    return targets


def _how(harm: Json, line: str) -> str:
    cause = harm.get("cause", "")
    if cause in _LASTING:
        return "lasting"
    if harm.get("by") or line.lower().startswith("damage"):
        return "hit"
    return "paid" if cause in _PAID else ""


def _fact(entry: Json, line: str, names: frozenset[str]) -> Json:
    kind, detail = entry.pop("type"), entry.pop("detail", "")
    secret = entry.pop("secret", False)
    if kind == "told":
        secret = secret or _ITEM_DAMAGE.fullmatch(entry["text"])
        mentions = [name for name in _mentioned(entry["text"], names) if name not in entry.get("who", ())]
        new = {"type": "sentence", "aside": detail, "mentions": mentions}
    elif kind == "rolled":
        what = entry.pop("what")
        targets = _roll_targets(entry["who"], what, names)
        new = {"type": "roll in words", "said": entry.pop("summary", ""), "sources": detail, "targets": targets}
        entry["head"] = what
    else:
        new = {"type": "harmed", "how": _how(entry, line), "remark": detail}
    new["audience"] = "" if secret else "table"
    return {key: value for key, value in new.items() if value} | entry


def _events(ruleset: str, old: list[Json], line: str, known: _Known) -> tuple[list[object], _Known]:
    joined = {event["combatant"]["name"] for event in old if event["type"] == "joined"}
    left = {event["who"] for event in old if event["type"] == "left"}
    names = known.names | joined if joined else known.names
    known = known._replace(names=names - left if left else names)
    events: list[object] = []
    for event in old:
        if event["type"] == "set":
            changes, known = _set(ruleset, event["values"], known)
            events += changes
        elif event["type"] in ("told", "rolled", "harmed"):
            events.append(_fact(event, line, names))
        else:
            blocks = {key: _combatant(ruleset, event[key]) for key in event.keys() & {"combatant", "values"}}
            events.append(event | blocks)
    return events, known


def _given(ruleset: str, given: Json) -> Json:
    for question, answer in given.items():
        if question.startswith("entry:"):
            given[question] = _combatant(ruleset, answer)
        elif question.startswith("party:"):
            given[question] = [_combatant(ruleset, member) for member in answer]
    return given


def fight(tables: Tables) -> Tables:
    """One step at a time, since the file may be far larger than it will be."""
    ruleset = decode(tables["encounter"]["1"]["ruleset"])
    known, steps = {0: _Known()}, {}
    for id_ in range(1, len(tables["steps"]) + 1):
        old = tables["steps"][str(id_)]
        # Each value is written anew, so that none keeps the old file's bytes in memory.
        step = {key: decode(value) for key, value in old.items()}
        step["events"], known[id_] = _events(
            ruleset, step.get("events", []), step.get("line", ""), known[step["parent"]]
        )
        if "given" in step:
            step["given"] = _given(ruleset, step["given"])
        steps[str(id_)] = document(**step)
    header = {key: decode(value) for key, value in tables["encounter"]["1"].items()}
    return tables | {"encounter": {"1": document(**header)}, "steps": steps}


def _blocks(ruleset: str, blocks: Json) -> Json:
    return {name: block and _combatant(ruleset, block) for name, block in blocks.items()}


def parties(tables: Tables) -> Tables:
    for row in tables.get("parties", {}).values():
        ruleset, fights = decode(row["ruleset"]), decode(row.get("fights", b"{}"))
        for carried in fights.values():
            carried["before"] = _blocks(ruleset, carried["before"])
        row |= document(members=_blocks(ruleset, decode(row.get("members", b"{}"))), fights=fights)
    return tables


def _weapon_items(weapons: Json) -> list[Item]:
    """The list that stat blocks were completed from, as things to search and to equip."""
    from rules.genesys.model.state import Weapon
    from rules.genesys.sheets.weapon_lines import options_of

    named = {weapon.name: weapon for weapon in convert(weapons, dict[str, Weapon]).values()}
    source = "Star Wars Adversaries"
    return [Item(kind="weapon", name=name, source=source, options=options_of(each)) for name, each in named.items()]


def library(tables: Tables) -> Tables:
    for row in tables.get("entries", {}).values():
        for key in row.keys() & {"block", "edits"}:
            row[key] = encoded(_combatant(decode(row["ruleset"]), decode(row[key])))
    lists = [decode(row["named"]) for row in tables.get("parts", {}).values() if decode(row["kind"]) == "weapons"]
    items = [document(ruleset="genesys", item=item) for weapons in lists for item in _weapon_items(weapons)]
    return tables | {"items": {str(number): item for number, item in enumerate(items, 1)}}
