"""GenesysRef books."""

import re
from functools import partial

from rules.core.game import Json
from rules.core.items import Item
from tracker.importers import books, vehicles
from tracker.importers.block import Block, as_dict, as_list, name_of, read_each
from tracker.importers.findings import Findings
from tracker.importers.markup import plain

STAT_BLOCK_KEYS = (
    *("name", "type", "description", "notes", "characteristics", "derived"),
    *("skills", "talents", "abilities", "weapons", "gear", "spells", "tags", "powerlevels"),
)


_ABILITIES = ("archetypeability", "adversaryability")


def recognizes(data: object) -> bool:
    return isinstance(data, dict) and ("adversary" in data or "_meta" in data)


def derived(block: Block, item: Json) -> None:
    """The top of a stat block, which Star Wars Adversaries writes in the same way."""
    numbers = as_dict(item.get("derived"))
    block.kind(item.get("type"))
    block.characteristics(item.get("characteristics"))
    for field in ("soak", "wounds", "strain"):
        block.set(field, numbers.get(field))
    block.defense(numbers.get("defense", numbers.get("defence")))
    block.skill_list(item.get("skills"))
    block.tags(item)
    block.values["description"] = plain([item.get("description"), item.get("notes")])


def _adversary(explained: Json, entry: object) -> Block:
    item = as_dict(entry)
    block = Block(item.get("name"))
    derived(block, item)
    for field in ("talents", "abilities"):
        for feature in as_list(item.get(field)):
            name, ranks = name_of(feature), as_dict(feature).get("ranks")
            text = as_dict(feature).get("description") or explained.get(re.sub(r" [0-9]+$", "", name).lower())
            block.listed(field, f"{name} {ranks}" if ranks else name, text)
    for weapon in as_list(item.get("weapons")):
        if isinstance(weapon, dict):
            block.weapon({"notes": weapon.get("details"), **weapon})
        else:
            block.written_weapon(plain(weapon))
    spells = item.get("spells")
    for spell in as_list(spells.get("spells") if isinstance(spells, dict) else spells):
        block.listed("spells", name_of(spell), as_dict(spell).get("description"))
    for gear in as_list(item.get("gear")):
        block.listed("gear", gear)
    return block


def _gear(findings: Findings, entry: Json) -> Item | None:
    kind = plain(entry.get("type")).lower()
    if kind in ("weapon", "implement"):
        books.name_unapplied(findings, entry, as_list(entry.get("modifiers")))
    if kind == "weapon":
        block = Block("weapon")
        block.weapon({"qualities": entry.get("special"), **entry})
        return books.weapon(findings, findings.source, block, entry.get("description"))
    if kind == "implement":
        return books.implement(findings, entry)
    if kind == "attachment":
        return books.attachment(findings, entry)
    return books.armor(findings, entry) if kind == "armor" else books.feature("gear", findings.source, entry)


def read(data: Json, findings: Findings) -> None:
    findings.source = plain(as_dict(as_dict(data.get("_meta")).get("source")).get("full")) or findings.source
    features = [*as_list(data.get("adversaryability")), *as_list(data.get("talent"))]
    explained = {name_of(feature).lower(): as_dict(feature).get("description") for feature in features}
    read_each(findings, as_list(data.get("adversary")), partial(_adversary, explained))
    findings.name_unread(as_list(data.get("adversary")), STAT_BLOCK_KEYS)
    read_each(findings, as_list(data.get("vehicle")), vehicles.from_genesysref)
    findings.name_unread(as_list(data.get("vehicle")), vehicles.GENESYSREF_KEYS, "each vehicle")
    books.read_features(findings, "talent", findings.source, as_list(data.get("talent")))
    for key in _ABILITIES:
        books.read_features(findings, "ability", findings.source, as_list(data.get(key)))
    books.read_items(findings, as_list(data.get("gear")), partial(_gear, findings))
    books.read_items(findings, as_list(data.get("spell")), partial(books.spell, findings))
    books.read_features(findings, "quality", findings.source, as_list(data.get("quality")))
    findings.name_unread(
        [data],
        ("$schema", "_meta", "adversary", "talent", "gear", "quality", "spell", "vehicle", *_ABILITIES),
        "the book",
    )
