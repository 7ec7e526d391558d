"""Attachments, on a weapon or on armor."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.items import OWN, Item
from rules.core.lists import split_list
from rules.core.names import key_of, pick, possessive, whole
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import Lookup, quote
from rules.genesys.features import gear
from rules.genesys.model.distances import EXTREME, SHORT
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import BANDS, Armor, Attachment, Combatant, Draft, Weapon, Words
from rules.genesys.sheets import notation

OPTIONS = {
    "damage": "+1 adds to a weapon's damage, and 6 takes its place.",
    "crit": "-1 lowers its crit rating, to 1 at least, and 2 takes its place.",
    "range": "+1 for a band further.",
    "qualities": "Accurate 1, Pierce 1. Ratings add to the weapon's own.",
    "soak": "Added to armor's.",
    "defense": "Added to armor's.",
    "dice": "What it does to checks, as in +b.",
    "on": "Those checks, as in Stealth; with none, attacks with its weapon. Part several changes with semicolons.",
}


class Attached(Fact, frozen=True, tag="attached"):
    who: Who
    item: str
    attachment: str
    is_on: bool = True

    def words(self) -> str:
        return f"{possessive(self.who)} {self.item} {'has' if self.is_on else 'no longer has'} {self.attachment}"


def _change(options: Mapping[str, str], key: str, now: int | None = None) -> int:
    """A number with no sign takes the place of what is `now`, where that is given."""
    text = options.get(key, "").strip() or "+0"
    number = whole(text, key, -99, 99)
    return number if text[0] in "+-−" or now is None else number - now


def attachment_from(name: str, options: Mapping[str, str], text: str = "", weapon: Weapon | None = None) -> Attachment:
    """With what it comes to on this weapon."""
    qualities = notation.read_qualities(split_list(options.get("qualities", ""), ",;"))
    dice = gear.dice_modifiers(name, options.get("dice", ""), options.get("on", ""))
    made = Attachment(name=name, qualities=qualities, modifiers=tuple(dice), text=text)
    made = replace(made, soak=_change(options, "soak"), defense=_change(options, "defense"))
    weapon = weapon or Weapon(name="")
    damage, crit, band = weapon.damage or 0, weapon.crit or 0, BANDS.index(weapon.range)
    more = _change(options, "crit", crit)
    further = max(SHORT, min(EXTREME, band + _change(options, "range"))) - band if SHORT <= band <= EXTREME else 0
    return replace(
        made,
        damage=max(-damage, _change(options, "damage", damage)),
        crit=max(1 - crit, more) if crit else max(0, more),
        bands=further,
        qualities={name: rating for name, rating in qualities.items() if rating or name not in weapon.qualities},
    )


def _with_numbers_of(weapon: Weapon, attachment: Attachment, sign: int) -> Weapon:
    qualities = dict(weapon.qualities)
    for name, rating in attachment.qualities.items():
        qualities[name] = qualities.get(name, 0) + sign * rating
        if sign < 0 and qualities[name] <= 0:
            del qualities[name]
    return replace(
        weapon,
        damage=None if weapon.damage is None else max(0, weapon.damage + sign * attachment.damage),
        crit=max(0, (weapon.crit or 0) + sign * attachment.crit) if attachment.crit else weapon.crit,
        range=BANDS[max(0, min(len(BANDS) - 1, BANDS.index(weapon.range) + sign * attachment.bands))],
        qualities=qualities,
    )


def on_weapon(weapon: Weapon, name: str, options: Mapping[str, str], text: str = "") -> Weapon:
    attachment = attachment_from(name, options, text, weapon)
    return replace(_with_numbers_of(weapon, attachment, 1), attachments=(*weapon.attachments, attachment))


def _armor_with(armor: Armor, attachment: Attachment, sign: int) -> Armor:
    melee, ranged = (max(0, each + sign * attachment.defense) for each in armor.defenses)
    others = tuple(each for each in armor.attachments if each is not attachment)
    return replace(
        armor,
        soak=max(0, armor.soak + sign * attachment.soak),
        defense=melee,
        ranged_defense=None if ranged == melee else ranged,
        attachments=(*others, attachment) if sign > 0 else others,
    )


def on_armor(armor: Armor, name: str, options: Mapping[str, str], text: str = "") -> Armor:
    return _armor_with(armor, attachment_from(name, options, text), 1)


def in_words(attachment: Attachment) -> str:
    numbers = {"damage": attachment.damage, "crit": attachment.crit, "range": attachment.bands}
    numbers |= {"soak": attachment.soak, "defense": attachment.defense}
    said = [f"{what} {change:+d}" for what, change in numbers.items() if change]
    said += filter(None, [notation.write_qualities(attachment.qualities)])
    return f"{attachment.name} ({', '.join(said)})" if said else attachment.name


def _in_the_library(lookup: Lookup, name: str) -> Item | None:
    found = [item for item in lookup.items(name) if item.kind == "attachment"]
    return min(found, key=lambda item: (item.source != OWN, item.source), default=None)


def with_those_typed_in(weapon: Weapon, lookup: Lookup) -> Weapon:
    """An attachment that was typed among a weapon's qualities is put on it, and is no quality to buy."""
    for name in [name for name in weapon.qualities if name not in STANDARD.qualities]:
        if item := _in_the_library(lookup, name):
            weapon = replace(weapon, qualities={key: n for key, n in weapon.qualities.items() if key != name})
            if item.name not in [each.name for each in weapon.attachments]:
                weapon = on_weapon(weapon, item.name, item.options, item.text)
    return weapon


def _swap(draft: Draft, who: Combatant, old: Weapon | Armor, new: Weapon | Armor) -> None:
    if isinstance(old, Weapon):
        draft.change(who.name, weapons=tuple(new if each is old else each for each in who.weapons))
    elif isinstance(new, Armor):
        soak = who.soak + (new.soak - old.soak) * old.worn
        more = (new.defense - old.defense) * old.counted
        defense = tuple(max(0, each + more) for each in who.defense)
        draft.change(
            who.name, armor=tuple(new if each is old else each for each in who.armor), soak=soak, defense=defense
        )


class Attach(Command, frozen=True):
    """One of the same name is taken off first. With no `options`, that is all."""

    who: str
    item: str
    name: str
    options: dict[str, str] | None
    text: str = ""

    def resolve(self, draft: Draft) -> None:
        who = draft[self.who]
        old = new = items_of(who)[self.item]
        for attachment in [each for each in old.attachments if key_of(each.name) == key_of(self.name)]:
            if isinstance(new, Weapon):
                others = tuple(each for each in new.attachments if each is not attachment)
                new = replace(_with_numbers_of(new, attachment, -1), attachments=others)
            else:
                new = _armor_with(new, attachment, -1)
        if self.options is not None:
            foreign = {"soak", "defense"} if isinstance(new, Weapon) else {"damage", "crit", "range"}
            if wrong := sorted(foreign & self.options.keys()):
                raise Refusal(f"{self.name} changes {wrong[0]}, which {self.item} does not have.")
            if isinstance(new, Weapon):
                new = on_weapon(new, self.name, self.options, self.text)
            else:
                new = on_armor(new, self.name, self.options, self.text)
        _swap(draft, who, old, new)
        draft.log(Attached(self.who, self.item, self.name, self.options is not None), public=draft.in_party(self.who))


def items_of(who: Combatant) -> dict[str, Weapon | Armor]:
    return {armor.name: armor for armor in who.armor} | {weapon.name: weapon for weapon in who.weapons}


def read_attach(words: Words) -> Command:
    who = words.state.combatants[words.who()]
    item = items_of(who)[words.choice(items_of(who), f"weapon or armor of {who.name}")]
    if not words.plain:
        words.expect(map(quote, [*(each.name for each in item.attachments), *words.lookup.item_names("attachment")]))
    name = words.name()
    if words.setting("remove", ["yes"]):
        return Attach(who.name, item.name, pick(name, (each.name for each in item.attachments), "attachment"), None)
    options, known = words.given(OPTIONS), _in_the_library(words.lookup, name)
    if not (options or known):
        raise Refusal(f'The library has no attachment "{name}". Say what it does, as in damage=+1.')
    if known:
        return Attach(who.name, item.name, known.name, known.options | options, known.text)
    return Attach(who.name, item.name, name, options)
