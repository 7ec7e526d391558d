"""Armor that is put on and taken off."""

import re
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import whole
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import Writer
from rules.genesys.features import own
from rules.genesys.model import totals
from rules.genesys.model.modifier import Flag, Modifier
from rules.genesys.model.state import Armor, Draft

ARMOR_OPTIONS = {
    "soak": "Added to the wearer's.",
    "defense": "As in 1, or melee/ranged as in 0/2. The best source of defense counts.",
    "dice": "What it does to the wearer's checks, as in +k.",
    "on": "Those checks, as in Stealth. For several changes, part both fields with semicolons.",
    "qualities": "Reinforced or Cortosis, if Pierce and Breach do not get through.",
}


class Dressed(Fact, frozen=True, tag="dressed"):
    who: Who
    armor: str
    worn: bool
    soak: int

    def words(self) -> str:
        return f"{self.who} {'puts on' if self.worn else 'takes off'} {self.armor}"

    def detail(self) -> str:
        return f"soak {self.soak}"


def _flags(text: str) -> tuple[Flag, ...]:
    return ("reinforced",) if re.search(r"(?i)\b(cortosis|reinforced(?=[,;.)]| quality|$))", text) else ()


def read_defense(text: str) -> tuple[int, int]:
    """`1`, or melee and ranged as `0/2`."""
    melee, slash, ranged = text.strip(" |").replace("|", "/").partition("/")
    return whole(melee, "melee defense", 0, 20), whole(ranged if slash else melee, "ranged defense", 0, 20)


def dice_modifiers(name: str, dice: str, on: str) -> Iterator[Modifier]:
    if dice.count(";") != on.count(";"):
        raise Refusal('Give each change of dice its own checks, as in dice="+k; +b" on="Stealth; Coercion".')
    for changes, checks in zip(dice.split(";"), on.split(";"), strict=True):
        yield from own.row_from(name, {"dice": changes, "on": checks}).modifiers


def armor_from(name: str, options: Mapping[str, str]) -> Armor:
    melee, ranged = read_defense(options.get("defense") or "0")
    return Armor(
        name=name,
        soak=whole(options.get("soak") or "0", "soak", 0, 99),
        defense=melee,
        ranged_defense=None if ranged == melee else ranged,
        modifiers=tuple(dice_modifiers(name, options.get("dice", ""), options.get("on", ""))),
        flags=_flags(options.get("qualities", "")),
    )


def _listed(text: str) -> Armor | None:
    soak = re.search(r"(?i)\+([0-9]{1,2}) soak|soak:? \+?([0-9]{1,2})", text)
    defense = re.search(r"(?i)\b([0-9]) defen[cs]e|(?<!melee )(?<!ranged )defen[cs]e:? \+?([0-9])", text)
    name = re.split(r" ?[(:\[]", text)[0].rpartition(", ")[2].strip()
    if not name or not (soak or (re.search(r"(?i)armou?r", name) and (defense or _flags(text)))):
        return None
    numbers = [int(found[1] or found[2]) if found else 0 for found in (soak, defense)]
    return Armor(name=name, soak=numbers[0], defense=numbers[1], flags=_flags(text), worn=True, counted=True)


def armor_in(gear: Iterable[str]) -> tuple[Armor, ...]:
    """What a stat block lists as `Plate (+2 soak, +1 defense)` is worn, and its printed numbers count that in."""
    return tuple(filter(None, map(_listed, gear)))


def _put(draft: Draft, who: str, armor: Armor) -> None:
    suits = {each.name: each for each in draft[who].armor} | {armor.name: armor}
    wearer = draft.change(who, armor=tuple(suits.values()))
    draft.log(Dressed(who, armor.name, armor.worn, totals.total(wearer, "soak")), public=draft.in_party(who))


def taken_off(armor: Armor) -> Armor:
    return replace(armor, worn=False, counted=False)


class PutOn(Command, frozen=True):
    """One suit at a time."""

    who: str
    armor: Armor

    def words(self, write: Writer) -> Iterable[str]:
        return "equip", write.who(self.who), write.text(self.armor.name)

    def resolve(self, draft: Draft) -> None:
        for worn in draft[self.who].armor:
            if worn.worn and worn.name == self.armor.name:
                raise Refusal(f"{self.who} is wearing {worn.name} already.")
            if worn.worn:
                _put(draft, self.who, taken_off(worn))
        _put(draft, self.who, replace(self.armor, worn=True))


class TakeOff(Command, frozen=True):
    who: str
    armor: Armor

    def words(self, write: Writer) -> Iterable[str]:
        return "unequip", write.who(self.who), write.text(self.armor.name)

    def resolve(self, draft: Draft) -> None:
        if not self.armor.worn:
            raise Refusal(f"{self.who} is not wearing {self.armor.name}.")
        _put(draft, self.who, taken_off(self.armor))
