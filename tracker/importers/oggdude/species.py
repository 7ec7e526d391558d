"""What a species gives a character: talents, skill ranks, dice, natural weapons and a silhouette."""

import re
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from rules.core.game import Json
from rules.genesys.model import stats
from tracker.importers.block import as_dict
from tracker.importers.markup import plain
from tracker.importers.oggdude import gear, keys
from tracker.importers.oggdude.character_block import CharacterBlock
from tracker.importers.oggdude.keys import children, key_of, number

# The data set has no field for a silhouette. It is in the words of an option.
_SILHOUETTE = re.compile(r"(?i)(?:\b(?:have|has|count as) (?:a )?|^)silhouette (?:of )?([0-9])\b")
# An option that gives only these is no ability.
_OF_BUILDING = {"startingskilltraining", "skillmodifiers", "talentmodifiers", "startingattributes"}


def _each(record: object, tag: str) -> list[Json]:
    return [each for each in map(as_dict, children(record, f"{tag}s", tag)) if each]


def _options(record: Json, picked: Collection[str]) -> Iterator[tuple[Json, Json]]:
    """Yield each choice with the option that was picked, or with its only one."""
    for choice in _each(record, "optionchoice"):
        options = _each(choice, "option")
        for option in options:
            if len(options) == 1 or key_of(option) in (*picked, key_of(choice, "selected")):
                yield choice, option


def _with_options(records: list[Json], picked: Collection[str]) -> list[Json]:
    return [*records, *(option for record in records for _, option in _options(record, picked))]


def free_ranks(records: list[Json], picked: Collection[str] = ()) -> dict[str, int]:
    """Return the ranks that it starts with, by the key of the skill."""
    modifiers = [each for record in _with_options(records, picked) for each in _each(record, "skillmodifier")]
    return {key_of(each): number(each, "rankstart") + number(each, "rankadd") for each in modifiers if key_of(each)}


def _arm(block: CharacterBlock, modifier: Json) -> None:
    """A modifier is a weapon of its own, claws, or qualities for every weapon of a skill."""
    skill = keys.SKILLS.get(key_of(modifier, "allskillkey"))
    if not skill or number(modifier, "damageadd") or number(modifier, "crit"):
        weapon = ({"unarmedname": "Claws", "skillkey": "BRAWL"} if skill == "Brawl" else {}) | {
            field: value for field, value in modifier.items() if value
        }
        if plain(weapon.get("unarmedname")) not in [each.name for each in block.weapons]:
            block.built_in_weapon(weapon)
        return
    if skill == "Brawl":
        block.add_weapon(stats.UNARMED)
    added = gear.qualities_of(children(modifier, "qualities", "quality"))
    for at, each in enumerate(block.weapons):
        if each.skill == skill:
            raised = {name: each.qualities.get(name, 0) + rating for name, rating in added.items()}
            block.weapons[at] = replace(each, qualities=each.qualities | raised)


def _add_ability(block: CharacterBlock, choice: Json, option: Json) -> None:
    name = plain(option.get("name") or choice.get("name")) or key_of(choice)
    text = keys.text_of(option.get("description"))
    if size := _SILHOUETTE.search(text):
        block.set("silhouette", size[1])
    elif changes := gear.dice_options([option]):
        # A feature's row holds one change of dice, so each further one is an ability of its own.
        for at, (dice, on) in enumerate(zip(changes["dice"].split("; "), changes["on"].split("; "), strict=True)):
            block.ability(f"{name} for {on.partition(',')[0]}" if at else name, text, {"dice": dice, "on": on})
    elif not any(option.get(field) for field in _OF_BUILDING):
        block.ability(name, text)


def give(block: CharacterBlock, records: list[Json], talents: Json, picked: Collection[str] = ()) -> None:
    """`records` are the species and its subspecies. Their weapons must be on the block already."""
    if records and key_of(records[0]) == "DROID":
        block.ability("Droid")
    for record in _with_options(records, picked):
        for talent in _each(record, "talentmodifier"):
            if key := key_of(talent):
                rank = number(talent, "rankstart") + number(talent, "rankadd") or 1
                block.talent(key, as_dict(talents.get(key)), rank)
        for weapon in _each(record, "weaponmodifier"):
            _arm(block, weapon)
    for record in records:
        for choice, option in _options(record, picked):
            _add_ability(block, choice, option)
    block.values["description"] = plain(records[0].get("name")) if records else ""
