"""A character of the Hyperdrive generator. Its file holds OggDude's records, but for vehicles' weapons."""

from collections import Counter
from functools import partial

from rules.core.game import Json
from tracker.importers.block import Block, as_dict, as_list, integer, read_each
from tracker.importers.findings import Findings
from tracker.importers.markup import plain
from tracker.importers.oggdude import gear, keys, ships, species
from tracker.importers.oggdude.character_block import Attached, CharacterBlock
from tracker.importers.oggdude.keys import children, is_true, key_of, number


def recognizes(data: object) -> bool:
    return (
        isinstance(data, dict) and "characteristics" in data and bool({"boughttalents", "boughtpowers"} & data.keys())
    )


def _each(data: Json, field: str) -> list[Json]:
    return list(map(as_dict, as_list(data.get(field))))


def _attached(item: Json) -> list[Attached]:
    """With each mod that is installed, as often as it is."""
    found = []
    for attachment in _each(item, "attachments"):
        mods = gear.base_mods(attachment)
        for mod in map(as_dict, children(attachment, "addedmods", "mod")):
            name = f"{item.get('inventoryid')}-{key_of(attachment)}-{key_of(mod) or 'undefined'}".lower()
            installed = as_list(as_dict(as_dict(item.get("modstates")).get(name)).get("installed"))
            mods += [mod | {"count": count}] if (count := sum(map(is_true, installed))) else []
        found.append((plain(attachment.get("name")) or key_of(attachment), gear.on_its_host(attachment, mods)))
    return found


def _numbers(block: CharacterBlock, data: Json) -> None:
    block.characteristics(data.get("characteristics"))
    for field in ("soak", "wounds", "strain"):
        block.set(field, data.get(field))
    block.defense(data.get("defense"))
    block.tally("xp", number(data, "xp"), -99_999)
    for field, theirs in (("obligation", "obligations"), ("duty", "duties")):
        block.tally(
            field, sum(number(each, "total") for each in _each(data, theirs) if is_true(each.get("toggle", True)))
        )
    morality = as_dict(data.get("morality"))
    if is_true(morality.get("toggle")) and (score := integer(morality.get("score"))) is not None:
        block.tally("morality", score)


def _skills(block: CharacterBlock, data: Json) -> None:
    """A skill's own value is only what was bought. The free ranks of the species and the career are listed apart."""
    lists = (as_dict(data.get("species")).get("selectedskills"), data.get("careerranks"), data.get("specranks"))
    free = Counter(plain(name).lower() for names in lists for name in as_list(names))
    selected = [plain(name).lower() for name in as_list(lists[0])]
    of_the_species = species.free_ranks([as_dict(data.get("species"))])
    for skill in _each(data, "skills"):
        name = plain(skill.get("skill")).lower()
        unlisted = 0 if name in selected else of_the_species.get(key_of(skill), 0)
        if rank := number(skill, "value") + free[name] + unlisted:
            block.skill(keys.SKILLS.get(key_of(skill)) or skill.get("skill"), rank, skill.get("characteristic"))


def _cybernetics(block: CharacterBlock, data: Json) -> None:
    """The file's characteristics are without them, though its soak is not."""
    for item in [each for each in _each(data, "gear") if plain(each.get("type")) == "Cybernetics"]:
        for what, more in gear.raised_by(item):
            if what in keys.CHARACTERISTICS.values() and what in block.values:
                block.set(what, block.values[what] + more)
                block.doubt(what, f"{plain(item.get('name'))} adds {more} to the file's {what.title()}")
            elif what in keys.SKILLS.values():
                block.skill(what, block.skills.get(what, 0) + more)


def _features(block: CharacterBlock, data: Json) -> None:
    if rating := number(data, "forcerating"):
        block.talent("", {"name": "Force Rating"}, rating)
    for talent in _each(data, "boughttalents"):
        record, key = as_dict(talent.get("data")), key_of(talent)
        if number(talent, "count") > 0 and keys.talents().get(key) != "Force Rating":
            block.talent(key, record, number(talent, "count") if is_true(record.get("ranked")) else 1)
    powers: dict[str, Counter[str]] = {}
    for bought in [each for each in _each(data, "boughtpowers") if number(each, "count") > 0]:
        record = as_dict(bought.get("data"))
        upgrades = powers.setdefault(plain(record.get("power")), Counter())
        upgrades[keys.upgrade(key_of(bought), plain(record.get("name")))] += number(bought, "count")
    for name, upgrades in powers.items():
        block.force_power("", name, upgrades)
    for signature in _each(data, "signatureabilities"):
        block.ability(plain(signature.get("name")) or key_of(signature))


def _character(name: str, data: Json) -> Block:
    block = CharacterBlock(plain(data.get("name")) or name)
    _numbers(block, data)
    _skills(block, data)
    _cybernetics(block, data)
    _features(block, data)
    for weapon in _each(data, "weapons"):
        if key_of(weapon) != "UNARMED":
            block.carried_weapon(weapon, number(weapon, "quantity") or 1, _attached(weapon), are_counted_in=True)
    for armor in _each(data, "armor"):
        block.suit(armor, is_true(armor.get("equipped")), _attached(armor), are_counted_in=True)
    for item in _each(data, "gear"):
        block.item(key_of(item), item, number(item, "quantity") or 1)
    species.give(block, [as_dict(data.get("species"))], {})
    block.values["tags"] = tuple(
        filter(None, (plain(each.get("name"))[:80] for each in _each(data, "specializations")))
    )
    return block


def read(data: Json, findings: Findings) -> None:
    read_each(findings, [data], partial(_character, findings.file_name))
    findings.characters = findings.finds[:]
    if findings.finds:
        ships.keep_for_later(findings, _each(data, "vehicles"))
