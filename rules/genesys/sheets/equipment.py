"""Completing a sheet from the library: the text of its features, and the numbers of its weapons and armor."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.draft import Command, Ruleset, play
from rules.core.facts import Fact
from rules.core.items import OWN, Item
from rules.core.names import key_of, pick, split_list
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.stock import SetStock, name_in, singular
from rules.core.words import Lookup, quote
from rules.genesys.features import book_texts, gear, own, published
from rules.genesys.features.names import feature_key, with_its_row, with_text
from rules.genesys.magic import implements
from rules.genesys.model import stats, totals, tracks
from rules.genesys.model.feature_rows import FeatureRow
from rules.genesys.model.setting import STANDARD, Setting
from rules.genesys.model.state import FEATURE_FIELDS, Bonus, Combatant, Draft, Feature, State, Weapon, Words
from rules.genesys.model.stock import count_in, has_its_own_rule, stock_of
from rules.genesys.sheets import attachments, notation, weapon_lines

GEAR = ("weapon", "armor", "implement", "gear")
GEAR_OPTIONS = own.OPTIONS | {"adds": "What it adds to its bearer's numbers, as in Brawn 1, soak 1, Athletics 1."}


class Given(Fact, frozen=True, tag="given"):
    SAYS = "{who} has {item}"
    who: Who
    item: str


def _bonus(text: str) -> Bonus:
    """Read `Brawn 1, soak 1, Athletics 1`."""
    found = []
    for name, amount in map(notation.rated, split_list(text)):
        number = name.lower() if name.lower() in (*totals.FIELDS, *totals.DEFENSES) else stats.skill_name(name)
        if not (number.islower() or stats.standard_stat(number)):
            raise Refusal(f'"{name[:30]}" is no characteristic, skill, threshold, soak or defense.')
        found.append((number, 1 if amount is None else amount))
    return totals.with_soak(tuple(found))


def ability_of(item: Item) -> Feature | None:
    """An item that raises a number, has a row, or whose text reads as something that is used, runs like a talent."""
    if has_its_own_rule(item.name):
        return None
    bare = Feature(name=item.name, key=feature_key(item.name), written=item.name)
    if item.options:
        rule, bonus = {key: text for key, text in item.options.items() if key != "adds"}, item.options.get("adds")
        row = own.row_from(item.name, rule) if rule else FeatureRow(name=item.name, counted=True)
        return replace(bare, text=item.text, own=row, bonuses=(_bonus(bonus),) if bonus else ())
    read = with_text(bare, item.text)
    found = read.published or read.reading
    return read if found and any(use.outcomes for use in found.uses) else None


class Give(Command, frozen=True):
    """One more, of something that is counted."""

    who: str
    item: Item

    def resolve(self, draft: Draft) -> None:
        who, name = draft[self.who], self.item.name
        if name_in(stock_of(who), name):
            SetStock(self.who, name, 1, is_added=True).resolve(draft)
        else:
            draft.change(self.who, gear=(*who.gear, name) if name not in who.gear else who.gear)
            draft.log(Given(self.who, name), public=draft.in_party(self.who))
        if (ability := ability_of(self.item)) and ability.key not in [each.key for each in who.features]:
            draft.change(self.who, abilities=(*who.abilities, ability))
            tracks.restate(draft, self.who)


class TakeAway(Command, frozen=True):
    """Take a line of gear off a sheet, along with the ability that it gave."""

    who: str
    item: str

    def resolve(self, draft: Draft) -> None:
        who = draft[self.who]
        abilities = tuple(each for each in who.abilities if each.name != self.item)
        draft.change(self.who, gear=tuple(text for text in who.gear if text != self.item), abilities=abilities)
        draft.log(weapon_lines.Disarmed(self.who, self.item))
        tracks.restate(draft, self.who)


def weapon_from(item: Item) -> Weapon:
    return weapon_lines.filled(Weapon(name=item.name), item.options)


def _best(items: Iterable[Item], source: str = "") -> Item | None:
    """The GM's own comes before a book's."""
    fitting = [item for item in items if not source or item.source == source]
    return min(fitting, key=lambda item: (item.source != OWN, item.source), default=None)


def _with_numbers(weapon: Weapon, lookup: Lookup) -> Weapon:
    if weapon.damage is None and (item := _best(each for each in lookup.items(weapon.name) if each.kind == "weapon")):
        return replace(weapon_from(item), name=weapon.name, attachments=weapon.attachments)
    return attachments.with_those_typed_in(weapon, lookup)


def _with_its_notes(weapon: Weapon) -> Weapon:
    row = published.row_for_a_weapon(weapon.name, weapon.notes)
    return replace(weapon, row=row) if row else weapon


def joined(who: Combatant, lookup: Lookup, world: str = "") -> Combatant:
    features = {
        field: tuple(book_texts.joined(f, who, lookup, world) for f in getattr(who, field))
        for field in FEATURE_FIELDS
        if field != "spells"
    }
    spells = (with_its_row(spell, who.name) for spell in who.spells)
    features["spells"] = tuple(book_texts.with_own_row(spell, lookup.items(spell.name)) for spell in spells)
    weapons = tuple(_with_its_notes(_with_numbers(weapon, lookup)) for weapon in who.weapons)
    return replace(who, weapons=weapons, **features)


def _from_the_library(words: Words, typed: str) -> Item:
    found = [item for item in words.lookup.items(typed) if item.kind in GEAR]
    if not found and (meant := _meant_by(typed, words.lookup)):
        found = [meant]
    if not found:
        if not (names := words.lookup.item_names(*GEAR)):
            raise Refusal("The library has no weapons or armor yet. Import a book, or give the numbers with `weapon`.")
        found = [item for item in words.lookup.items(pick(typed, names, "weapon or armor called")) if item.kind in GEAR]
    item = _best(found, words.setting("from", [item.source for item in found]))
    assert item
    return item


def read_equip(words: Words) -> Command:
    who = words.state.combatants[words.who()]
    if not words.plain:
        words.expect(map(quote, [*(armor.name for armor in who.armor), *words.lookup.item_names(*GEAR)]))
    typed = words.name()
    if options := words.given(gear.ARMOR_OPTIONS):
        return gear.PutOn(who.name, gear.armor_from(typed, options))
    if carried := next((armor for armor in who.armor if key_of(armor.name) == key_of(typed)), None):
        return gear.PutOn(who.name, carried)
    return _giving(words.state.setting, who, _from_the_library(words, typed))


def read_unequip(words: Words) -> Command:
    who = words.state.combatants[words.who()]
    armor = {each.name: each for each in who.armor}
    implants = [each.name for each in who.abilities if each.name in who.gear]
    name = words.choice([*armor, *(weapon.name for weapon in who.weapons), *implants], f"gear of {who.name} called")
    if name in implants:
        return TakeAway(who.name, name)
    return gear.TakeOff(who.name, armor[name]) if name in armor else weapon_lines.Arm(who.name, name, {}, remove=True)


def _giving(setting: Setting, who: Combatant, item: Item) -> Command:
    if item.kind == "armor":
        return gear.PutOn(who.name, gear.armor_from(item.name, item.options))
    if item.kind == "gear":
        return Give(who.name, item)
    if item.kind == "implement":
        return implements.Hold(who.name, implements.implement_from(setting, item.name, item.options))
    return weapon_lines.Arm(who.name, item.name, item.options)


def _meant_by(name: str, lookup: Lookup) -> Item | None:
    """Armor is typed with and without that word, as "Leather" and "Leather Armor" are."""
    bare = re.sub(r"(?i) armou?r$", "", name)
    armor = (each for other in (bare, f"{bare} armor", f"{bare} armour") for each in lookup.items(other))
    return _best(each for each in lookup.items(name) if each.kind in GEAR) or _best(
        each for each in armor if each.kind == "armor"
    )


def equipped(game: Ruleset[State, Combatant], before: Combatant, who: Combatant, lookup: Lookup) -> Combatant:
    """What has just been typed on a sheet by its bare name is given as `equip` would. A soak that was typed stands.

    A weapon that is typed with a count keeps its line of gear, which is where the count is.
    """
    bare = [weapon.name for weapon in who.weapons if weapon.damage is None and weapon not in before.weapons]
    soak = totals.total(who, "soak")
    is_soak_typed = soak not in (totals.total(before, "soak"), who.brawn)
    for name in (*(name for name in who.gear if name not in before.gear), *bare):
        item = _meant_by(name, lookup)
        if item and not any(armor.worn and armor.name == item.name for armor in who.armor):
            weapons = tuple(weapon for weapon in who.weapons if weapon.name != name or name not in bare)
            who = replace(who, gear=tuple(each for each in who.gear if each != name), weapons=weapons)
            who = play(game, State(combatants={who.name: who}), _giving(STANDARD, who, item), Dice(0))[who.name]
    for name, _ in filter(None, (count_in(text) for text in who.gear if text not in before.gear)):
        item = _best(each for each in (*lookup.items(name), *lookup.items(singular(name))) if each.kind == "weapon")
        if item and not name_in((weapon.name for weapon in who.weapons), item.name):
            who = replace(who, weapons=(*who.weapons, weapon_from(item)))
    return totals.with_totals(who, {"soak": soak}) if is_soak_typed else who
