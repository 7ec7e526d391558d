"""Spells that a book or a house file adds to the table, from their options."""

import re
from collections.abc import Mapping

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from rules.core.game import Json
from rules.core.items import Item
from rules.core.names import pick, split_list, valid_name, whole, yes_or_no
from rules.core.refusal import Refusal
from rules.genesys.model import stats
from rules.genesys.model.measures import read_measure
from rules.genesys.model.outcome_rows import Outcome
from rules.genesys.model.row_checks import checked, require_circumstances
from rules.genesys.model.setting import STANDARD, House, with_effects_in_full
from rules.genesys.model.spell_rows import Addition, SpellRow
from rules.genesys.model.state import BANDS
from rules.genesys.turn.outcomes import KINDS

OPTIONS = {
    "skills": "Those that cast it, as in Arcana, Verse.",
    "base": "Its difficulty, from 0 to 5.",
    "reach": "engaged, short, medium, long or extreme.",
    "lasts": "yes, if concentrating keeps it up.",
    "effects": "Each with its cost and its text, parted by bars: Blur +1: hard to hit | Range +1",
}
_STANDARD_TRAITS = {"Range": "range", "Additional Target": "more targets"}


def _addition(written: str) -> Addition:
    found = re.fullmatch(r"([^:]+?) \+([0-9])(?:: (.*))?", written)
    if found is None:
        raise Refusal(f'"{written[:30]}" is not an effect. Type its name and cost, as in Blur +1: hard to hit.')
    addition = {"name": valid_name(found[1]), "cost": int(found[2]), "text": found[3] or ""}
    return convert(addition | {"does": _STANDARD_TRAITS.get(found[1], "")}, Addition)


def spell_from(item: Item) -> SpellRow:
    options = item.options
    return SpellRow(
        name=item.name,
        text=item.text,
        skills=tuple(map(stats.skill_name, split_list(options.get("skills", "")))),
        base=whole(options.get("base") or "1", "base", 0, 5),
        reach=BANDS.index(pick(options.get("reach") or "engaged", BANDS, "range")),
        lasts=yes_or_no(options.get("lasts") or "no", "lasts"),
        additions=tuple(_addition(each.strip()) for each in options.get("effects", "").split("|") if each.strip()),
    )


def with_outcomes(spell: Json, is_all_said: bool = True) -> Json:
    """Turn a spell's `effect` and `does`, and those of its additions, into outcomes. House files may be written so."""
    spell, standard = dict(spell), STANDARD.magic.spells
    effect, does = spell.pop("effect", None), spell.get("does", "note")
    if is_all_said:
        usual = to_builtins(standard[does].outcomes) if does in ("barrier", "conjure", "dispel", "heal") else ()
        is_needed = effect and (not usual or effect != {"condition": "warded"})
        spell["outcomes"] = [*usual, *([{"effect": effect}] if is_needed else [])]
    by_trait: Json = {each.does: each.outcomes for row in standard.values() for each in row.additions if each.does}
    additions = []
    for addition in map(dict, spell.get("additions", ())):
        if does != "attack" and (lasting := addition.pop("effect", None)):
            addition["outcomes"] = [{"effect": lasting | {"name": addition["name"]}}]
        addition.setdefault("outcomes", to_builtins(by_trait.get(addition.get("does", ""), ())))
        additions.append(addition)
    return spell | {"additions": additions}


def checked_all(written: tuple[Outcome, ...], of: str) -> tuple[Outcome, ...]:
    """Refuse outcomes of a house file that name what the rules do not know."""
    for outcome in written:
        require_circumstances(*outcome.when, *outcome.unless)
        for measure in filter(None, (outcome.amount, outcome.rounds, outcome.most)):
            read_measure(measure)
    return tuple(
        replace(each, does=pick(each.does, KINDS, "kind of outcome"), effect=each.effect and checked(each.effect, of))
        for each in written
    )


def _changed(row: SpellRow, written: Mapping[str, object]) -> SpellRow:
    """`effects` is a table by name. Each says only what it changes, and `false` takes one away."""
    fields = convert(with_effects_in_full(dict(written)), dict[str, object])
    additions = {addition.name: to_builtins(addition) for addition in row.additions}
    for name, change in convert(fields.pop("effects", {}), dict[str, bool | dict[str, object]]).items():
        if isinstance(change, dict):
            additions[name] = additions.get(name, {"name": valid_name(name)}) | change
        elif not change:
            additions.pop(pick(name, additions, "effect"))
    if isinstance(reach := fields.get("reach"), str):
        fields["reach"] = BANDS.index(pick(reach, BANDS, "range"))
    whole_row = to_builtins(row) | fields | {"name": row.name, "additions": list(additions.values())}
    changed = convert(with_outcomes(whole_row, is_all_said=bool(fields.keys() & {"effect", "does"})), SpellRow)
    for number in (changed.base, changed.reach, *(addition.cost for addition in changed.additions)):
        whole(str(number), f"a base, a reach or a cost of {row.name}", 0, 5)
    added = tuple(
        replace(
            each, effect=each.effect and checked(each.effect, each.name), outcomes=checked_all(each.outcomes, each.name)
        )
        for each in changed.additions
    )
    skills = tuple(map(stats.skill_name, changed.skills))
    return replace(changed, outcomes=checked_all(changed.outcomes, row.name), additions=added, skills=skills)


def with_spells(house: House, written: object) -> House:
    if written == "standard":
        return replace(house, spells=())
    rows = {row.name: row for row in house.spells}
    try:
        for name, change in convert(written, dict[str, dict[str, object]]).items():
            before = house.setting.magic.spells.get(name.lower()) or SpellRow(name=valid_name(name.lower()))
            rows[before.name] = _changed(before, change)
    except ValidationError as error:
        raise Refusal(f"The spells come from a file, as [spells.NAME] tables: {error}.") from None
    return replace(house, spells=tuple(rows.values()))


def with_casters(house: House, written: str) -> House:
    """`Verse: augment, heal; Runes: attack` says all that those skills cast."""
    spells, changes = house.setting.magic.spells, {}
    casts = {name: list(row.skills) for name, row in spells.items() if row.skills}
    for part in split_list(written, ";"):
        skill, colon, names = part.partition(":")
        if not colon:
            raise Refusal('Name each skill with its spells, as in "Verse: augment, heal; Runes: attack".')
        skill, chosen = stats.skill_name(skill), [pick(name, casts, "spell") for name in split_list(names)]
        casts = {
            name: [s for s in skills if s != skill] + ([skill] if name in chosen else [])
            for name, skills in casts.items()
        }
    for name, skills in casts.items():
        if set(skills) != set(spells[name].skills):
            changes[name] = {"skills": skills or ["None"]}
    return with_spells(house, changes)


def casters(house: House) -> str:
    magic = house.setting.magic
    casts = {skill: [name for name, row in magic.spells.items() if skill in row.skills] for skill in magic.skills}
    return "; ".join(f"{skill}: {', '.join(names)}" for skill, names in casts.items() if names)
