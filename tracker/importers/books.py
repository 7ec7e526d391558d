"""The talents, abilities, weapons and armor that a book lists beside its stat blocks."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from rules.core.game import Json
from rules.core.items import Item
from rules.core.names import key_of, valid_name
from rules.core.refusal import Refusal
from rules.genesys.dice.faces import NAMES
from rules.genesys.features.book_texts import STAR_WARS_ADVERSARIES
from rules.genesys.features.prose.text import number_in
from rules.genesys.features.prose.text import plain as plain_form
from rules.genesys.magic.books import spell_from
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import BANDS
from rules.genesys.sheets.weapon_lines import options_of
from tracker.importers.block import Block, as_dict, as_list, blank, integer, name_of
from tracker.importers.findings import Findings
from tracker.importers.markup import plain

STAR_WARS = STAR_WARS_ADVERSARIES


def read_items(findings: Findings, entries: Iterable[object], read: Callable[[Json], Item | None]) -> None:
    """One bad entry does not stop the rest."""
    for number, entry in enumerate(map(as_dict, entries), 1):
        try:
            if blank(entry.get("name")) or isinstance(entry["name"], dict | list):
                raise Refusal("It has no name.")
            if item := read(entry):
                findings.items.append(("genesys", replace(item, name=valid_name(item.name))))
        except Refusal as refusal:
            findings.skip(name_of(entry) or f"entry {number}", refusal.why)


def feature(kind: str, source: str, entry: Json) -> Item:
    text, owner = plain(entry.get("description")), plain(entry.get("character"))
    name, called = name_of(entry), key_of(plain(entry.get("id")))
    if called.startswith(f"{key_of(name)} "):
        # A second text under one name has a longer id, and that is what stat blocks call it.
        name += called.removeprefix(key_of(name)).upper()
    return Item(kind=kind, name=name, source=source, text=text, owner=owner)


def read_features(findings: Findings, kind: str, source: str, entries: Iterable[object]) -> None:
    read_items(findings, entries, partial(feature, kind, source))


def weapon(findings: Findings, source: str, block: Block, text: object = None) -> Item:
    """From a block that holds that one weapon."""
    findings.warnings += [f"{findings.source}: {why}." for _, why in block.doubts]
    made = block.weapons[0]
    return Item(kind="weapon", name=made.name, source=source, text=plain(text), options=options_of(made))


def name_unapplied(findings: Findings, entry: Json, modifiers: Iterable[object]) -> None:
    for modifier in modifiers:
        written = f"{name_of(modifier)} {plain(as_dict(modifier).get('value'))}".strip()
        findings.warnings.append(
            f'{findings.source}: the modifier "{written[:80]}" of {name_of(entry)} is not applied.'
        )


def _skill_and_dice(modifier: object) -> tuple[str, str]:
    """As the options `on` and `dice`. Both are empty unless it does nothing but add or remove dice for a skill."""
    value = plain(as_dict(modifier).get("value"))
    found = re.fullmatch(r"(?i)(?:(-|−|removes?)|\+|adds?)? ?((?:\[[^\]]+\] ?)+)", value)
    if found is None or plain(as_dict(modifier).get("type")).lower() not in ("", "skill"):
        return "", ""
    read = re.fullmatch(r"<([a-z]+)> \{(.+)\}", plain_form(f"{found[2].strip()} {name_of(modifier).title()}", ""))
    if read is None or (found[1] and not set(read[1]) <= set(NAMES)):
        return "", ""
    return f"skill {read[2]}" if read[2] in ("Melee", "Ranged") else read[2], ("-" if found[1] else "+") + read[1]


def _armor_dice(findings: Findings, entry: Json) -> dict[str, str]:
    """Skills that get the same dice are one group."""
    modifiers = [(modifier, *_skill_and_dice(modifier)) for modifier in as_list(entry.get("modifiers"))]
    changes: dict[str, list[str]] = {}
    for _, skill, dice in modifiers:
        if skill:
            changes.setdefault(skill, []).append(dice)
    groups: dict[str, list[str]] = {}
    for skill, each in changes.items():
        groups.setdefault(" ".join(sorted(each)), []).append(skill)
    name_unapplied(findings, entry, (modifier for modifier, skill, _ in modifiers if not skill))
    return {"dice": "; ".join(groups), "on": "; ".join(map(", ".join, groups.values()))} if groups else {}


def armor(findings: Findings, entry: Json) -> Item:
    block, name = Block("armor"), name_of(entry)
    numbers = {key: block.number(key, entry.get(key), 20, what=f"the {key} of {name}") for key in ("soak", "defense")}
    findings.warnings += [f"{findings.source}: {why}." for _, why in block.doubts]
    options = {key: str(number or 0) for key, number in numbers.items()}
    if qualities := ", ".join(map(name_of, as_list(entry.get("special")))):
        options["qualities"] = qualities
    options |= _armor_dice(findings, entry)
    return Item(kind="armor", name=name, source=findings.source, text=plain(entry.get("description")), options=options)


def attachment(findings: Findings, entry: Json) -> Item:
    """From what its text says after "Modifiers:". Whatever holds only sometimes is left to that text."""
    text = plain(entry.get("description"))
    said = re.split(r"(?i)hard points required", text.partition("Modifiers:")[2])[0]
    always = " ".join(
        each for each in re.split(r"(?<=[.;]) ", said) if not re.search(r"(?i)\b(if|when|while|may|against)\b", each)
    )
    options = {}
    for option, what in (
        ("damage", "(?:base )?damage"),
        ("crit", "crit(?:ical)? rating"),
        ("soak", "soak"),
        ("defense", "defense"),
    ):
        by = re.search(
            rf"(?i)(increases?|decreases?|reduces?) (?:[\w'’]+ ){{0,6}}{what}(?: [\w'’]+){{0,3}}? by (one|two|[0-9])",
            always,
        )
        if by:
            options[option] = f"{'+' if by[1].lower().startswith('in') else '-'}{number_in(by[2])}"
        elif plus := re.search(rf"(?i)\+([0-9]) {what}", always):
            options[option] = f"+{plus[1]}"
    gained = " ".join(re.findall(r"(?i)\bgains? ([^.]*?) (?:item )?qualit", always))
    if qualities := re.findall(
        rf"(?:{'|'.join(sorted(STANDARD.qualities, key=len, reverse=True))})(?: [0-9]+)?", gained
    ):
        options["qualities"] = ", ".join(qualities)
    if not options:
        findings.warnings.append(
            f"{findings.source}: no number is read of the attachment {name_of(entry)}, so it is text."
        )
    return Item(kind="attachment", name=name_of(entry), source=findings.source, text=text, options=options)


def implement(findings: Findings, entry: Json) -> Item:
    block, name = Block("implement"), name_of(entry)
    damage = block.number("damage", entry.get("damage"), 99, what=f"the damage of {name}")
    findings.warnings += [f"{findings.source}: {why}." for _, why in block.doubts]
    text = plain(entry.get("description"))
    return Item(kind="implement", name=name, source=findings.source, text=text, options={"damage": str(damage or 0)})


def _effect(entry: Json) -> str:
    cost = integer(entry.get("difficultymod"))
    written = f"{name_of(entry).replace(':', '')} +{1 if cost is None else cost}: {plain(entry.get('description'))}"
    return written.removesuffix(": ").replace("|", "/")


def spell(findings: Findings, entry: Json) -> Item | None:
    """One that the rules have already is left to them."""
    name, levels = name_of(entry), STANDARD.sheet.difficulties
    if name.lower() in STANDARD.magic.spells:
        return None
    level, reach = plain(entry.get("difficulty")).lower(), plain(entry.get("range")).lower()
    if level not in levels:
        findings.warnings.append(
            f'{findings.source}: the spell {name} has the difficulty "{level[:20]}", taken as easy.'
        )
    options = {
        "skills": ", ".join(name_of(skill).title() for skill in as_list(entry.get("skills"))),
        "base": str(levels.index(level) if level in levels else 1),
        "reach": reach if reach in BANDS else "engaged",
        "lasts": "yes" if plain(entry.get("concentration")).lower() in ("true", "yes") else "no",
        "effects": " | ".join(_effect(as_dict(each)) for each in as_list(entry.get("additionaleffects"))),
    }
    text = plain(entry.get("structured") or entry.get("narrative") or entry.get("description"))
    item = Item(kind="spell", name=name, source=findings.source, text=text, options=options)
    spell_from(item)
    return item
