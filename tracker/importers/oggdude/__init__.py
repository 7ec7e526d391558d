"""OggDude's generator: its characters, and its data set.

A character or a vehicle names much by a key alone. So the library keeps their records beside those of the data set,
and their sheets are made anew whenever more of it arrives.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rules.core.game import Json
from rules.core.items import Item
from rules.core.refusal import Refusal
from rules.genesys.features.book_texts import OGGDUDE
from tracker.importers import books
from tracker.importers.block import Block, as_dict, as_list, read_each
from tracker.importers.findings import Findings
from tracker.importers.markup import plain
from tracker.importers.oggdude import characters, gear, keys, ships
from tracker.importers.oggdude.keys import key_of

SOURCE = OGGDUDE
# What the kinds of record are called among the library's parts.
_PREFIX = "oggdude "
# For each root that is read: the kind of its records, and their tag, which a file of one record does not have.
_ROOTS = {
    "weapons": ("weapons", "weapon"),
    "armors": ("armor", "armor"),
    "gears": ("gear", "gear"),
    "itemattachments": ("attachments", "itemattachment"),
    "talents": ("talents", "talent"),
    "skills": ("skills", "skill"),
    "forceabilities": ("abilities", "forceability"),
    "species": ("species", ""),
    "vehicle": ("vehicles", ""),
}
# These serve to build a character, and a fight needs nothing of them.
_FOR_BUILDING = (
    *(
        "career",
        "specialization",
        "forcepower",
        "sigability",
        "sigabilitynodes",
        "itemdescriptors",
        "vehactions",
        "hooks",
    ),
    *("characteristics", "classes", "obligations", "duties", "moralities", "motivations", "specificmotivations"),
    *("attitudes", "itemtemplates", "craftimprovements", "sources", "categories"),
)
_NOT_KEPT = ("sources", "source", "price", "rarity", "categories", "custom", "advimportpath", "addedmods")


def _item(kind: str, record: Json, options: dict[str, str], text: str = "") -> Item:
    text = " ".join(filter(None, [text, keys.text_of(record.get("description"))]))
    return Item(kind=kind, name=plain(record["name"]), source=SOURCE, text=text, options=options)


def _weapon(findings: Findings, record: Json) -> Item:
    block = Block("weapon")
    block.weapon(gear.weapon_fields(record))
    return books.weapon(findings, SOURCE, block, f"{block.weapons[0].notes} {keys.text_of(record.get('description'))}")


def _talent(findings: Findings, record: Json) -> Item:
    has_a_row = key_of(record) in keys.talents()
    return _item("talent", record, {} if has_a_row else gear.one_change(gear.dice_options([record])))


def _attachment(findings: Findings, record: Json) -> Item:
    mods = gear.on_its_host(record, gear.base_mods(record))
    return _item("attachment", record, gear.attachment_options(mods), gear.left_to_the_gm(mods))


def _gear(findings: Findings, record: Json) -> Item:
    return _item("gear", record, *gear.gear_item(record))


def _armor(findings: Findings, record: Json) -> Item:
    return _item("armor", record, gear.armor_options(record), gear.left_to_the_gm(gear.base_mods(record), ["CORTOSIS"]))


_ITEMS: dict[str, Callable[[Findings, Json], Item]] = {
    "weapons": _weapon,
    "armor": _armor,
    "gear": _gear,
    "attachments": _attachment,
    "talents": _talent,
}


def _to_keep(kind: str, record: Json) -> Json:
    unwanted = _NOT_KEPT if kind in ("talents", "vehicles") else (*_NOT_KEPT, "description")
    return {field: value for field, value in record.items() if field not in unwanted}


def read(root: str, content: Any, findings: Findings) -> None:
    data = as_dict(content)
    if root == "character":
        findings.keyed[f"{_PREFIX}characters"] = {findings.source: characters.to_keep(data, findings.file_name)}
    elif root in _ROOTS:
        kind, tag = _ROOTS[root]
        records = [record for record in map(as_dict, as_list(data.get(tag)) if tag else [data]) if key_of(record)]
        findings.source = SOURCE
        findings.keyed[_PREFIX + kind] = {key_of(record): _to_keep(kind, record) for record in records}
        if kind in _ITEMS:
            books.read_items(findings, records, partial(_ITEMS[kind], findings))
    elif root in _FOR_BUILDING:
        findings.is_not_needed = True
    elif root in ("adversary", "encounter", "advgroup"):
        raise Refusal(
            "it is from OggDude's GM Tools, of which Roundkeeper reads nothing. Paste the stat block instead."
        )
    else:
        raise Refusal(f"it is XML with the root <{root[:30]}>, and not a character or the data of OggDude's generator.")


def _character(source: str, record: Json, data: characters.DataSet) -> Findings:
    findings = Findings(source)
    try:
        read_each(findings, characters.blocks_of(record, data), lambda block: block)
    except Refusal as refusal:
        findings.skip(record.get("name"), refusal.why)
    findings.characters = findings.finds[:]
    return findings


def made_from(records: dict[str, Json], parts: dict[str, Json]) -> Iterator[Findings]:
    """The sheets of the characters and the vehicles among these records, by what the library has of the data set."""
    data = {kind.removeprefix(_PREFIX): named for kind, named in parts.items() if kind.startswith(_PREFIX)}
    fleets = {SOURCE: list(records.get(f"{_PREFIX}vehicles", {}).values())}
    fleets |= {source: owned["vehicles"] for source, owned in records.get(ships.OF_CHARACTERS, {}).items()}
    for source, vehicles in fleets.items():
        findings = Findings(source)
        read_each(findings, vehicles, lambda each: ships.vehicle_block(each, data.get("weapons", {})))
        findings.characters = [] if source == SOURCE else findings.finds[:]
        yield findings
    for source, record in records.get(f"{_PREFIX}characters", {}).items():
        yield _character(source, record, data)
