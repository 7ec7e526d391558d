"""Giving someone a weapon, and changing it."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import pick, split_list, whole
from rules.core.state import Who
from rules.core.stock import SetStock
from rules.genesys.model import items, stats, totals
from rules.genesys.model.state import Draft, Weapon
from rules.genesys.sheets import notation

WEAPON_OPTIONS = {
    "skill": "Melee, Ranged (Light), Brawl...",
    "damage": "7, or +2 to add Brawn.",
    "crit": "Its crit rating, or - for none.",
    "range": "engaged, short, medium, long or extreme.",
    "qualities": "Pierce 1, Vicious 2",
    "hands": "1 or 2. One that takes both cannot be one of two weapons. Left out, its skill tells.",
    "count": "How many they carry, of one that is used up. Each attack takes one.",
}


class Armed(Fact, frozen=True, tag="armed"):
    who: Who
    weapon: Weapon

    def words(self) -> str:
        return f"{self.who} has {self.weapon.name}"

    def detail(self) -> str:
        return notation.write_weapon(self.weapon)


class Disarmed(Fact, frozen=True, tag="disarmed"):
    SAYS = "{who} no longer has {weapon}"
    who: Who
    weapon: str


def filled(weapon: Weapon, given: Mapping[str, str]) -> Weapon:
    readers: dict[str, Callable[[str], object]] = {
        "skill": stats.skill_name,
        "damage": lambda text: whole(text, "damage"),
        "crit": lambda text: 0 if text == "-" else whole(text, "crit", 0, 20),
    }
    values = {key: read(given[key]) for key, read in readers.items() if key in given}
    if "qualities" in given:
        qualities = notation.read_qualities(split_list(given["qualities"], ",;"))
        values["battery"] = qualities.pop("Battery", 0) or weapon.battery
        values["qualities"] = qualities
    if "range" in given:
        values["range"], values["is_close"] = notation.read_range(given["range"])
    if "damage" in given:
        values["adds_brawn"] = given["damage"].strip().startswith("+")
    if "hands" in given:
        hands = whole(given["hands"], "hands", 1, 2)
        values["one_handed"], values["two_handed"] = hands == 1, hands == 2
    if not weapon.skill:
        melee = values["range"] == "engaged" if "range" in values else values.get("adds_brawn")
        skill = values.setdefault("skill", "Melee" if melee else "Ranged")
        values.setdefault("range", notation.usual_range(str(skill)))
    return replace(weapon, **values)


def options_of(weapon: Weapon) -> dict[str, str]:
    """Those that `filled` would make it from."""
    options = {
        "skill": weapon.skill,
        "damage": notation.write_damage(weapon) if weapon.damage is not None else "",
        "crit": "" if weapon.crit is None else str(weapon.crit or "-"),
        "range": notation.write_range(weapon),
        "qualities": notation.write_qualities(weapon.qualities),
    }
    return {key: text for key, text in options.items() if text}


class Arm(Command, frozen=True):
    """Give a weapon, change the one of that name, or take it away."""

    who: str
    name: str
    options: dict[str, str]
    remove: bool = False
    # What the library knows of the things that its qualities only name.
    completed: Callable[[Weapon], Weapon] = lambda weapon: weapon

    def resolve(self, draft: Draft) -> None:
        owner = draft[self.who]
        old = next((weapon for weapon in owner.weapons if weapon.name.lower() == self.name.lower()), None)
        if self.remove:
            name = pick(self.name, (weapon.name for weapon in owner.weapons), "weapon")
            draft.change(self.who, weapons=tuple(weapon for weapon in owner.weapons if weapon.name != name))
            draft.log(Disarmed(self.who, name))
            return
        options = self.options if old or not owner.traits.is_vehicle else {"skill": "Gunnery"} | self.options
        written = notation.with_a_skill(notation.read_weapon(self.name), owner)
        if old is None and written.damage is not None:
            old = items.weapon_named(owner, written.name)
            weapon = filled(written, self.options)
        else:
            weapon = totals.unfitted(filled(totals.fitted(old or Weapon(name=self.name)), options), old)
        weapon = self.completed(weapon)
        if hint := notation.skill_hint(weapon, owner):
            draft.warn(hint)
        stats.stat_of(draft.state.setting, owner, weapon.skill)
        for doubt in notation.doubtful_qualities(weapon.qualities):
            draft.warn(doubt)
        draft.change(
            self.who,
            weapons=tuple(weapon if w is old else w for w in owner.weapons) if old else (*owner.weapons, weapon),
        )
        draft.log(Armed(self.who, totals.fitted(weapon)))
        if self.options.get("count"):
            SetStock(self.who, weapon.name, whole(self.options["count"], "count")).resolve(draft)
