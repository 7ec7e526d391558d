"""Attachments, on a weapon or on armor."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.items import OWN, Item
from rules.core.names import key_of, pick, possessive, split_list, whole
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import Lookup, quote
from rules.genesys.features import gear
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import Armor, Attachment, Combatant, Draft, Weapon, Words
from rules.genesys.sheets import notation

Fittable = TypeVar("Fittable", bound=Weapon | Armor)

OPTIONS = {
    "damage": "+1 adds to a weapon's damage, and 6 takes its place.",
    "crit": "-1 lowers its crit rating, to 1 at least, and 2 takes its place.",
    "range": "+1 for a band further.",
    "qualities": "Accurate 1, Pierce 1. Ratings add to the weapon's own.",
    "sets": "Breach 1. These qualities take the place of the weapon's own ratings.",
    "removes": "Sunder takes a quality away, and Inaccurate 1 lowers its rating.",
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


def _number(options: Mapping[str, str], key: str) -> tuple[int, int | None]:
    """Return what an option adds, and the value that it sets if it has no sign."""
    text = options.get(key, "").strip() or "+0"
    number = whole(text, key, -99, 99)
    return (number, None) if text[0] in "+-−" else (0, number)


def _added(options: Mapping[str, str], key: str) -> int:
    return whole(options.get(key, "").strip() or "0", key, -99, 99)


def _qualities(options: Mapping[str, str], key: str) -> dict[str, int]:
    return notation.read_qualities(split_list(options.get(key, ""), ",;"))


def attachment_from(name: str, options: Mapping[str, str], text: str = "") -> Attachment:
    (damage, base_damage), (crit, base_crit) = _number(options, "damage"), _number(options, "crit")
    qualities, removed = _qualities(options, "qualities"), []
    for item in split_list(options.get("removes", ""), ",;"):
        for quality, rating in notation.read_qualities([item]).items():
            if rating and notation.rated(item)[1]:
                qualities[quality] = qualities.get(quality, 0) - rating
            else:
                removed.append(quality)
    return Attachment(
        name=name,
        damage=damage,
        crit=crit,
        bands=_added(options, "range"),
        qualities=qualities,
        base_damage=base_damage,
        base_crit=base_crit,
        base_qualities=_qualities(options, "sets"),
        removed_qualities=tuple(removed),
        soak=_added(options, "soak"),
        defense=_added(options, "defense"),
        modifiers=tuple(gear.dice_modifiers(name, options.get("dice", ""), options.get("on", ""))),
        text=text,
    )


def _with_its_workmanship(attachment: Attachment, item: Weapon | Armor) -> Attachment:
    """In Star Wars, Superior and Inferior change the numbers of an item that did not have that quality before."""
    had = {name for each in item.attachments for name in each.qualities}
    if isinstance(item, Weapon):
        had.update(item.qualities)
    is_superior, is_inferior = (name in attachment.qualities and name not in had for name in ("Superior", "Inferior"))
    better, worse = int(is_superior), int(is_inferior)
    if isinstance(item, Weapon):
        return replace(attachment, damage=attachment.damage + better - worse)
    if any(item.defenses):
        return replace(attachment, soak=attachment.soak + better, defense=attachment.defense - worse)
    return replace(attachment, soak=attachment.soak + better - worse)


def attached(item: Fittable, attachment: Attachment, is_star_wars: bool = False) -> Fittable:
    if is_star_wars:
        attachment = _with_its_workmanship(attachment, item)
    return replace(item, attachments=(*item.attachments, attachment))


def in_words(attachment: Attachment) -> str:
    bases = {"damage": attachment.base_damage, "crit": attachment.base_crit}
    said = [f"{what} {base}" for what, base in bases.items() if base is not None]
    numbers = {"damage": attachment.damage, "crit": attachment.crit, "range": attachment.bands}
    numbers |= {"soak": attachment.soak, "defense": attachment.defense}
    said += [f"{what} {change:+d}" for what, change in numbers.items() if change]
    said += filter(None, map(notation.write_qualities, (attachment.base_qualities, attachment.qualities)))
    said += [f"no {quality}" for quality in attachment.removed_qualities]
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
                weapon = attached(weapon, attachment_from(item.name, item.options, item.text))
    return weapon


class Attach(Command, frozen=True):
    """One of the same name is taken off first. With no `options`, that is all."""

    who: str
    item: str
    name: str
    options: dict[str, str] | None
    text: str = ""

    def resolve(self, draft: Draft) -> None:
        who = draft[self.who]
        old = items_of(who)[self.item]
        new = replace(old, attachments=tuple(a for a in old.attachments if key_of(a.name) != key_of(self.name)))
        if self.options is not None:
            foreign = {"soak", "defense"} if isinstance(new, Weapon) else {"damage", "crit", "range"}
            if wrong := sorted(foreign & self.options.keys()):
                raise Refusal(f"{self.name} changes {wrong[0]}, which {self.item} does not have.")
            attachment = attachment_from(self.name, self.options, self.text)
            new = attached(new, attachment, is_star_wars=draft.state.house.world == "starwars")
        field = "weapons" if isinstance(old, Weapon) else "armor"
        draft.change(self.who, **{field: tuple(new if each is old else each for each in getattr(who, field))})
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
