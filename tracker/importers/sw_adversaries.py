"""Star Wars Adversaries: lists of adversaries, and the lists of weapons and skills that they refer to."""

from msgspec import to_builtins

from rules.core.game import Json
from rules.genesys.model.state import CHARACTERISTICS
from rules.genesys.model.stats import skill_name
from tracker.importers import books, vehicles
from tracker.importers.block import Block, as_dict, as_list, blank, name_of, read_each
from tracker.importers.findings import Findings
from tracker.importers.genesysref import STAT_BLOCK_KEYS, derived
from tracker.importers.markup import plain

COMPANIONS = ("weapons.json", "skills.json")
_FEATURE_KEYS = {"name", "description", "ranked", "character", "id", "tags", "source"}


def _holds(data: object, *keys: str) -> bool:
    return any(key in as_dict(item) for item in as_list(data) for key in keys)


def _is_a_list_of_features(data: object) -> bool:
    keys = {key for item in as_list(data) for key in as_dict(item)}
    return isinstance(data, list) and {"name", "description"} <= keys <= _FEATURE_KEYS


def recognizes(data: object) -> bool:
    return _holds(
        data, "characteristics", "derived", "damage", "plus-damage", "characteristic"
    ) or _is_a_list_of_features(data)


def _weapon(block: Block, fields: Json) -> None:
    """Where both are given, `damage` already has this adversary's Brawn in it."""
    plus = blank(fields.get("damage")) and not blank(fields.get("plus-damage"))
    block.weapon({**fields, "damage": fields.get("plus-damage" if plus else "damage")}, adds_brawn=plus)


def _adversary(entry: object) -> Block:
    item = as_dict(entry)
    if vehicles.is_from_star_wars(item):
        return vehicles.from_star_wars(item)
    block = Block(item.get("name"))
    if blank(item.get("type")) and isinstance(item.get("skills"), list):
        item = item | {"type": "minion"}
        block.doubt("kind", "no type is given; its skills have no ranks, so it is taken as minion")
    derived(block, item)
    for field in ("talents", "abilities", "gear"):
        for feature in as_list(item.get(field)):
            block.listed(field, name_of(feature), as_dict(feature).get("description"))
    for weapon in as_list(item.get("weapons")):
        if isinstance(weapon, dict):
            _weapon(block, weapon)
        else:
            block.written_weapon(plain(weapon))
    return block


def read(data: object, findings: Findings) -> None:
    if _holds(data, "characteristics", "derived"):
        read_each(findings, as_list(data), _adversary)
        findings.name_unread([item for item in as_list(data) if not vehicles.is_from_star_wars(item)], STAT_BLOCK_KEYS)
        findings.name_unread(filter(vehicles.is_from_star_wars, as_list(data)), vehicles.STAR_WARS_KEYS, "each vehicle")
        findings.from_star_wars = True
        return
    if _is_a_list_of_features(data):
        kind = "talent" if _holds(data, "ranked") or "talent" in findings.source.lower() else "ability"
        books.read_features(findings, kind, books.STAR_WARS, as_list(data))
        return
    for number, item in enumerate(map(as_dict, as_list(data)), 1):
        name, stat = name_of(item), plain(item.get("characteristic")).lower()
        if not name:
            findings.skip(f"entry {number}", "It has no name.")
        elif stat in CHARACTERISTICS:
            findings.parts.setdefault("skills", {})[skill_name(name)] = stat
        elif "characteristic" in item:
            findings.skip(name, f'There is no characteristic "{stat[:20]}".')
        else:
            block = Block("weapons")
            _weapon(block, item)
            findings.items.append(("genesys", books.weapon(findings, books.STAR_WARS, block)))
            for key in filter(None, (name, plain(item.get("id")))):
                findings.parts.setdefault("weapons", {})[key.casefold()] = to_builtins(block.weapons[0])
