"""The table's own weapons and classes."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.items import OWN, Defined, Item
from rules.core.names import no_such_field, pick, split_list, valid_name, whole
from rules.core.state import Who
from rules.core.words import Lookup
from rules.specops.model import GUNS, TRAITS, Draft, Gun, Kit, Soldier

WEAPON_OPTIONS = {
    "slot": "primary or sidearm.",
    "magazine": "Shots before it is reloaded.",
    "dice": "Added to its rolls, as in +1.",
    "damage": "Added to each hit that gets through.",
    "reach": "In tiles; 0 for as far as can be seen.",
    "suppress": "The ammunition that suppressing takes, or no.",
    "pins": "Dice on suppressing, on what the pinned lose, and on the reaction shot. The LMG has 1.",
}
CLASS_OPTIONS = {
    **dict.fromkeys((*TRAITS, "life", "pp"), "What a new one starts with."),
    "kit": "What it may use: explosives, smoke, aid, and rocket or grenade for a launcher.",
    "weapons": "Marksman, magazine 6, dice +1 | Revolver, sidearm. One in the library needs only its name.",
}
_RANGES = {
    "magazine": (1, 99),
    "dice": (-10, 10),
    "damage": (-10, 10),
    "reach": (0, 200),
    "suppress": (0, 99),
    "pins": (0, 10),
}
_KIT_WORDS = ("explosives", "smoke", "aid", "rocket", "grenade", "none")


class GunGiven(Fact, frozen=True, tag="gun given"):
    who: Who
    gun: Gun

    def words(self) -> str:
        return f"{self.who} has {write_gun(self.gun)}"


def gun_from(name: str, options: Mapping[str, str], old: Gun | None = None) -> Gun:
    """What is not said is as in the old one, or as in the usual weapon of its slot."""
    slot = pick(options.get("slot") or (old.slot if old else "primary"), ("primary", "sidearm"), "slot")
    gun = replace(
        old if old and old.slot == slot else GUNS[slot], name=valid_name(name.replace(",", "").replace("|", ""))
    )
    given = {
        key: "0" if (key, text.lower()) == ("suppress", "no") else text
        for key, text in options.items()
        if key != "slot" and text
    }
    for key in given.keys() - _RANGES.keys():
        raise no_such_field(key, WEAPON_OPTIONS)
    return replace(gun, **{key: whole(text, key, *_RANGES[key]) for key, text in given.items()})


def options_of(gun: Gun) -> dict[str, str]:
    plain = GUNS[gun.slot]
    differing = {key: str(getattr(gun, key)) for key in _RANGES if getattr(gun, key) != getattr(plain, key)}
    return {"slot": gun.slot, **differing}


def write_gun(gun: Gun) -> str:
    return ", ".join([gun.name, gun.slot, *(f"{key} {text}" for key, text in options_of(gun).items() if key != "slot")])


def read_guns(text: str) -> tuple[Gun, ...]:
    """`Marksman, primary, magazine 6, dice +1 | Revolver, sidearm`. Of two for one slot, the later counts."""
    guns = {}
    for name, *parts in map(split_list, split_list(text, "|\n")):
        options = {}
        for part in parts:
            key, _, text = part.lower().rpartition(" ")
            options[key.strip() or "slot"] = text
        gun = gun_from(name, options)
        guns[gun.slot if parts else gun.name] = gun
    return tuple(guns.values())


def read_kit(text: str) -> Kit | None:
    words = [pick(word, _KIT_WORDS, "part of a kit") for word in split_list(text)]
    kit = Kit(explosives="explosives" in words, smoke="smoke" in words, first_aid="aid" in words)
    if "rocket" in words or "grenade" in words:
        kit = replace(kit, launcher="rocket" if "rocket" in words else "grenade")
    return kit if words else None


def write_kit(kit: Kit) -> str:
    has = {"explosives": kit.explosives, "smoke": kit.smoke, "aid": kit.first_aid, kit.launcher: kit.launcher}
    return ", ".join(word for word, there in has.items() if there) or "none"


def from_the_library(name: str, lookup: Lookup, kind: str) -> Item | None:
    return min(
        (item for item in lookup.items(name) if item.kind == kind), key=lambda item: item.source != OWN, default=None
    )


def joined(who: Soldier, lookup: Lookup) -> Soldier:
    """A weapon that is only named takes its numbers from the library."""
    guns = {}
    for gun in who.guns:
        is_bare = options_of(gun) == {"slot": "primary"}
        if item := is_bare and from_the_library(gun.name, lookup, "weapon"):
            gun = gun_from(item.name, item.options)
        guns[gun.slot] = gun
    return replace(who, guns=tuple(guns.values()))


class GiveGun(Command, frozen=True):
    who: str
    gun: Gun
    keep: bool = False

    def resolve(self, draft: Draft) -> None:
        others = tuple(gun for gun in draft[self.who].guns if gun.slot != self.gun.slot)
        draft.change(self.who, guns=(*others, self.gun))
        draft.log(GunGiven(self.who, self.gun))
        if self.keep:
            draft.log(Defined(Item(kind="weapon", name=self.gun.name, options=options_of(self.gun))))


class Define(Command, frozen=True):
    item: Item

    def resolve(self, draft: Draft) -> None:
        draft.log(Defined(self.item))
