"""Which Force powers a feature stands for, and their upgrades: from its brackets, and from a stat block's own text."""

import re
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.names import key_of
from rules.genesys.model.feature_rows import PowerAsPublished
from rules.genesys.model.measures import BANDS
from rules.genesys.model.power_rows import PowerRow, power_table
from rules.genesys.model.state import CHARACTERISTICS, Feature

_FAMILY = "force power "
_NUMBERS = {"one": 1, "an": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_AMOUNT = rf"([0-9]{{1,2}}|{'|'.join([*_NUMBERS, *CHARACTERISTICS])})"
_BAND = rf"({'|'.join(BANDS)})"
_POINTS = re.compile(r"\[(?:([0-9]) )?(?:force ?pips?|force points?|darkside|lightside)\]")
# A clause that only says again what the power's row does.
_SAYS_THE_ROW = {
    "Move": r"\bmov(e|es|ing)\b|silhouette|attack|auto-?fire",
    "Bind": r"immobili[sz]e|wounds? (per|for each|equal)",
    "Heal": r"\bheals?\b|stimpack|light side",
    "Harm": r"inflicts?|harm",
    "Unleash": r"attack|discipline|critical rating",
    "Protect": r"discipline|reduce (the )?damage|protect",
    "Enhance": r"athletics|power check|gain \[success",
    "Influence": r"strain|power check|gain \[success",
    "Sense": r"sense (all|the|every)|emotional state",
    "Foresee": r"hints",
    "Seek": r"insight|location",
    "Misdirect": r"unable to perceive",
    "Battle Meditation": r"automatic \[success|willpower by",
}
# The words that show an upgrade, where the power has it. A number among them is its rank.
_SHOWS = {
    "hurl": r"\bhurl|\bthrow",
    "pull": r"\bpull|out of (an opponent|a target|their).{0,12} (grasp|hand|grip)|disarm",
    "strength": rf"(?:increase|add)s? (?:the )?(?:damage|wounds|silhouette)[\w ]{{0,30}}? by {_AMOUNT}"
    rf"|disorient\w*(?: \w+){{0,3}} for {_AMOUNT} round|additional (?:automatic )?\[success",
    "magnitude": rf"{_AMOUNT} additional (?:target|object|all)|number of (?:targets|objects)[\w ]{{0,20}} by {_AMOUNT}",
    "range": rf"increase (?:the |its )?(?:\w+'s )?range(?:[\w ]{{0,25}}? by {_AMOUNT})?",
    "move": r"move (?:the|a|that) target",
    "strain": rf"takes? an action, \w+ suffers? (?:strain equal to (?:\w+ )?)?{_AMOUNT}",
    "medicine": r"ranks? in medicine",
    "drain": r"heal wounds equal to (?:the )?wounds",
    "burn": r"\bburn\b",
    "ensnare": r"\bensnare\b",
    "leap": r"\b(?:leap|jump)",
    "quick": r"as a maneuver",
    "coordination": r"coordination",
    "resilience": r"resilience",
    "brawl": r"\bbrawl\b",
    "planetary": r"planetary",
    "space": r"piloting\W+space",
    "brawn": r"commit.*brawn",
    "agility": r"commit.*agility",
    "skills": r"charm|coercion|deception",
    "sway": r"opposed discipline|discipline vs|believe something",
    "defense": r"upgrade the difficulty",
    "offense": r"upgrade the ability",
    "duration": r"(?:twice|two times) (?:a|per|each) round",
}


class Known(NamedTuple):
    """A power as one combatant has it."""

    row: PowerRow
    # The rank of each upgrade that they have. In place of a number it may be a characteristic.
    ranks: dict[str, str]
    # Where their own text says so: its range before any upgrade, and the price of an upgrade.
    reach: int
    prices: dict[str, int]
    # What of that text was not understood.
    rest: str = ""
    is_dark: bool = False
    once: tuple[str, ...] = ()


def _as_published(name: str, power: PowerAsPublished, feature: Feature) -> Known:
    row = power_table()[name]
    row = replace(row, numbers=row.numbers | power.numbers, targets=power.targets or row.targets)
    row = row if power.points is None else replace(row, points=power.points)
    ranks = power.upgrades | {each: rank for each, rank in _listed(feature).items() if each in row.upgrades}
    ranks |= {each: "1" for each, upgrade in row.upgrades.items() if upgrade.comes_with in ranks}
    rest = feature.published.rest if feature.published else ""
    reach = row.reach if power.reach is None else power.reach
    return Known(row, ranks, reach, power.prices, rest, power.is_dark, power.once)


def _rows_of(feature: Feature) -> list[PowerRow]:
    """Heal/Harm is two."""
    named = f" {key_of(feature.name.partition(':')[2].replace('/', ' '))} " if feature.key.startswith(_FAMILY) else ""
    rows = [row for row in power_table().values() if f" {row.name.lower()} " in named]
    return rows if len(" ".join(row.name for row in rows)) >= len(named.replace(" and ", " ").strip()) else []


def _listed(feature: Feature) -> dict[str, str]:
    found = (re.fullmatch(r"(.+?)(?: ([0-9]{1,2}))?", choice.lower()) for choice in feature.choices)
    return {each[1]: each[2] or "1" for each in found if each}


def _clauses(text: str) -> list[str]:
    plain = re.sub(r"[{}]|\((?:may|can) (?:activate|do)[^)]*\)", "", text.lower().replace("’", "'"))
    parts = re.split(r"(?<!\bvs)\. |, (?:and|or) (?=(?:may )?(?:spend )?\[)| and (?=may spend)", plain)
    return [part.strip(" .") for part in parts if part.strip(" .")]


def _rank_in(found: re.Match[str]) -> str:
    written = next(filter(None, found.groups()), "1")
    return str(_NUMBERS.get(written, written))


def _read(row: PowerRow, feature: Feature, others: str) -> Known:
    """`others` matches the clauses of the power that shares its text."""
    ranks, prices, reach, rest = dict[str, str](), dict[str, int](), None, []
    for clause in _clauses(feature.text):
        shown = {name: found for name in row.upgrades if (found := re.search(_SHOWS.get(name, "$^"), clause))}
        ranks |= {name: _rank_in(found) for name, found in shown.items()}
        paid = _POINTS.search(clause)
        if paid and len(shown) == 1 and row.upgrades[name := next(iter(shown))].points:
            prices[name] = int(paid[1] or 1)
        if band := re.search(rf"\b(?:within|in|at|to) {_BAND} range", clause):
            if reach is None and "range" not in shown:
                reach = BANDS.index(band[1])
            elif BANDS.index(band[1]) > (row.reach if reach is None else reach):
                ranks.setdefault("range", "1")
        if row.name == "Influence" and re.search(r"\b(2|two) strain", clause):
            ranks["strength"] = "1"
        if (
            row.name == "Sense"
            and "twice" in clause
            and shown.keys() & {"defense", "offense"}
            and "duration" not in shown
        ):
            ranks["strength"] = "1"
        if not shown and not re.search(_SAYS_THE_ROW[row.name] + others, clause):
            rest.append(clause)
    ranks |= {name: rank for name, rank in _listed(feature).items() if name in row.upgrades}
    ranks |= {name: "1" for name, upgrade in row.upgrades.items() if upgrade.comes_with in ranks}
    return Known(row, ranks, row.reach if reach is None else reach, prices, ". ".join(rest).capitalize())


@lru_cache(maxsize=512)
def powers_in(feature: Feature) -> tuple[Known, ...]:
    if feature.published:
        return tuple(_as_published(name, power, feature) for name, power in feature.published.powers.items())
    rows = _rows_of(feature)
    shared = "".join(f"|{_SAYS_THE_ROW[row.name]}" for row in rows)
    return tuple(_read(row, feature, shared) for row in rows)


def left_to_the_gm(feature: Feature) -> str:
    """Its clauses and its listed upgrades for which there is no rule."""
    powers = powers_in(feature)
    unknown = [name for name in _listed(feature) if all(name not in each.row.upgrades for each in powers)]
    rest = min((each.rest for each in powers), key=len)
    return ". ".join(filter(None, [rest, f"Upgrades: {', '.join(unknown)}" if unknown else ""]))


def skills_helped(power: Known) -> list[str]:
    return [*power.row.helps, *(skill for name in power.ranks for skill in power.row.upgrades[name].helps)]
