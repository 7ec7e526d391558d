"""Making and correcting a combatant's sheet from the text of options."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules import limits
from rules.draft import Command
from rules.genesys import harm, notation, stats
from rules.genesys.model import BANDS, CHARACTERISTICS, KINDS, Combatant, House, Step, Weapon
from rules.genesys.tables import SKILLS
from rules.names import closest, no_such_field, pick, safe_text, unused, whole, yes_or_no
from rules.refusal import Refusal
from rules.roster import Add, tell_corrected

NUMBERS = {stat: (stat, 0, 10) for stat in CHARACTERISTICS} | {
    "wounds": ("wound_threshold", 1, limits.NUMBER),
    "strain": ("strain_threshold", 1, limits.NUMBER),
    "soak": ("soak", 0, limits.NUMBER),
    "count": ("count", 1, limits.GROUP),
    "silhouette": ("silhouette", 0, 10),
}
CHOICES = {"kind": KINDS, "side": ("pc", "npc"), "state": ("up", "out", "dead")}
_LISTS = ("talents", "abilities", "gear")
OPTIONS = ("kind", "side", *NUMBERS, "defense", "defense_counted", "skills", "weapons", *_LISTS, "notes", "description")
CURRENT = ("wounds_now", "strain_now", "state")
WEAPON_OPTIONS = ("skill", "damage", "crit", "range", "qualities", "hands")


def sheet(combatant: Combatant) -> dict[str, str]:
    """The options that `edited` would make this sheet from."""
    return {
        "kind": combatant.kind,
        "side": combatant.side,
        **{option: str(getattr(combatant, field)) for option, (field, _, _) in NUMBERS.items()},
        "defense": "{}/{}".format(*combatant.defense),
        "defense_counted": "yes" if combatant.defense_counted else "",
        "skills": notation.write_skills(combatant),
        "weapons": "\n".join(map(notation.write_weapon, combatant.weapons)),
        **{option: _written(getattr(combatant, option)) for option in _LISTS},
        "notes": combatant.notes,
        "description": combatant.description,
    }


def _written(items: tuple[str, ...]) -> str:
    """A lone item with a comma in it ends in a bar, so that it is read back as one."""
    return " | ".join(items) + (" |" if len(items) == 1 and "," in items[0] else "")


def _items(text: str) -> tuple[str, ...]:
    """Commas part a list, unless it has bars: then its items may hold commas, as descriptions do."""
    if "|" in text or ": " in text:
        return tuple(filter(None, (" ".join(item.split()) for item in text.split("|"))))
    return tuple(notation.split_list(text))


def _weapons(combatant: Combatant, text: str) -> tuple[Weapon, ...]:
    """A weapon that is written as before keeps its ammunition and notes."""
    before = {notation.write_weapon(weapon): weapon for weapon in combatant.weapons}
    weapons: list[Weapon] = []
    for item in notation.split_weapons(text):
        weapon = before.get(item) or notation.read_weapon(item)
        weapons.append(replace(weapon, name=unused(weapon.name, (other.name for other in weapons))))
    return tuple(weapons)


def edited(combatant: Combatant, options: Mapping[str, str]) -> Combatant:
    """An empty soak is Brawn, and an empty side follows from the kind."""
    values: dict[str, Any] = {}
    for option, text in options.items():
        if option in ("soak", "side") and not text:
            values |= {"side": ""} if option == "side" else {}
        elif option in NUMBERS:
            field, low, high = NUMBERS[option]
            values[field] = whole(text, option, low, high)
        elif option in _LISTS:
            values[option] = _items(safe_text(text))
        elif option in CHOICES:
            values[option] = pick(text, CHOICES[option], option)
        elif option == "defense":
            melee, slash, ranged = text.strip(" |").replace("|", "/").partition("/")
            values[option] = (
                whole(melee, "melee defense", 0, 20),
                whole(ranged if slash else melee, "ranged defense", 0, 20),
            )
        elif option == "defense_counted":
            values[option] = yes_or_no(text or "no", option)
        elif option == "skills":
            values["skills"], values["skill_stats"] = notation.read_skills(text.replace("|", ","))
        elif option == "weapons":
            values[option] = _weapons(combatant, text)
        elif option in ("wounds_now", "strain_now"):
            values[option.removesuffix("_now")] = whole(text, option)
        elif option in ("notes", "description"):
            values[option] = safe_text(text)
        else:
            raise no_such_field(option, OPTIONS)
    combatant = replace(combatant, **values)
    if options.get("soak") == "":
        combatant = replace(combatant, soak=combatant.brawn)
    if combatant.kind != "minion" and combatant.count != 1:
        if "count" in options:
            raise Refusal("Only minions come in groups. Set count to 1, or make it a minion.")
        combatant = replace(combatant, count=1)
    members, state = harm.standing(combatant)
    return replace(
        combatant, members=members, state=state, side=combatant.side or ("pc" if combatant.kind == "pc" else "npc")
    )


def created(name: str, options: Mapping[str, str]) -> Combatant:
    return edited(Combatant(name=name), {"soak": "", **options})


def require_known_skills(combatant: Combatant, house: House) -> None:
    """A skill one letter away from a known one is a typing mistake. Any other is asked about when it is rolled."""
    for skill in combatant.skills:
        known = skill in combatant.skill_stats or skill in house.skills or stats.standard_stat(skill)
        if not known and (near := closest(skill, SKILLS, 0.8)):
            raise Refusal(f'There is no skill "{skill}". Did you mean {near}? Your own is written {skill}/cunning.')


class Edit(Command, frozen=True):
    who: str
    options: dict[str, str]

    def resolve(self, step: Step) -> None:
        if not self.options:
            raise Refusal("Say what to change, as in soak=4.")
        before = step[self.who]
        after = step.combatants[self.who] = edited(before, self.options)
        if "skills" in self.options:
            require_known_skills(
                replace(after, skills={s: 1 for s in after.skills if s not in before.skills}), step.state.house
            )
        if after.side != before.side:
            step.set(slots=tuple(replace(s, side=after.side) if s.roller == self.who else s for s in step.state.slots))
        tell_corrected(step, self.who, self.options)


class Arm(Command, frozen=True):
    """Give a weapon, change the one of that name, or take it away."""

    who: str
    name: str
    options: dict[str, str]
    remove: bool = False

    def resolve(self, step: Step) -> None:
        owner = step[self.who]
        old = next((weapon for weapon in owner.weapons if weapon.name.lower() == self.name.lower()), None)
        if self.remove:
            name = pick(self.name, (weapon.name for weapon in owner.weapons), "weapon")
            step.change(self.who, weapons=tuple(weapon for weapon in owner.weapons if weapon.name != name))
            step.tell(f"{self.who} no longer has {name}", self.who, secret=True)
            return
        weapon = self._filled(old or Weapon(name=self.name))
        stats.stat_of(owner, weapon.skill, step.state.house)
        for doubt in notation.doubtful_qualities(weapon.qualities):
            step.warn(doubt)
        step.change(
            self.who,
            weapons=tuple(weapon if w is old else w for w in owner.weapons) if old else (*owner.weapons, weapon),
        )
        step.tell(f"{self.who} has {weapon.name}", self.who, detail=notation.write_weapon(weapon), secret=True)

    def _filled(self, weapon: Weapon) -> Weapon:
        given = self.options
        readers: dict[str, Any] = {
            "skill": stats.skill_name,
            "damage": lambda text: whole(text, "damage"),
            "crit": lambda text: 0 if text == "-" else whole(text, "crit", 0, 20),
            "range": lambda text: pick(text, BANDS, "range"),
            "qualities": lambda text: notation.read_qualities(notation.split_list(text, ",;")),
        }
        values = {key: read(given[key]) for key, read in readers.items() if key in given}
        if "damage" in given:
            values["adds_brawn"] = given["damage"].strip().startswith("+")
        if "hands" in given:
            values["one_handed"] = whole(given["hands"], "hands", 1, 2) == 1
        if not weapon.skill:
            melee = values.get("range", "engaged" if values.get("adds_brawn") else "medium") == "engaged"
            values.setdefault("range", notation.usual_range(values.setdefault("skill", "Melee" if melee else "Ranged")))
        return replace(weapon, **values)


class Split(Command, frozen=True):
    """Make a new group of some members. The wounded one stays with the old group."""

    who: str
    members: int
    name: str = ""

    def resolve(self, step: Step) -> None:
        group = step[self.who]
        if group.kind != "minion" or not 0 < self.members < group.members:
            raise Refusal(f"Only a minion group splits, and some must stay: {group.name} has {group.members} standing.")
        name = self.name or unused(group.name, step.combatants)
        step.change(self.who, count=group.count - self.members, members=group.members - self.members)
        new = replace(
            group, name=name, count=self.members, members=self.members, wounds=0, initiative=group.initiative[:1]
        )
        Add((new,)).resolve(step)
        for other, apart in group.ranges.items():
            step.change(other, ranges={**step[other].ranges, name: apart})
        if self.who in step.state.acted:
            step.set(acted=(*step.state.acted, name))
