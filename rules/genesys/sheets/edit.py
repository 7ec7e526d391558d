"""Making and correcting a combatant's sheet from the text of options."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from rules.core import limits
from rules.core.draft import Command
from rules.core.names import closest, no_such_field, pick, safe_text, split_list, unused, whole, yes_or_no
from rules.core.refusal import Refusal
from rules.core.roster import Add, Corrected, name_for_another
from rules.core.stock import name_in, read_stock, write_stock
from rules.core.tactics import TEMPER_CHOICES, temper_named
from rules.genesys.features.gear import armor_in, read_defense
from rules.genesys.features.names import is_described, is_of_a_family, read_feature
from rules.genesys.magic.implements import implement_in
from rules.genesys.magic.repertoire import read_spell
from rules.genesys.model import stats, totals, tracks
from rules.genesys.model.items import weapon_named
from rules.genesys.model.kinds import KINDS
from rules.genesys.model.setting import STANDARD, Setting
from rules.genesys.model.state import (
    CHARACTERISTICS,
    COMPANIONS,
    FEATURE_FIELDS,
    Armor,
    Combatant,
    Draft,
    Feature,
    Motive,
    Weapon,
)
from rules.genesys.model.stock import stated_by
from rules.genesys.sheets import notation, vehicle_sheets
from rules.genesys.turn import places

NUMBERS = {stat: (stat, 0, 10) for stat in CHARACTERISTICS} | {
    "wounds": ("wound_threshold", 1, limits.THRESHOLD),
    "strain": ("strain_threshold", 1, limits.THRESHOLD),
    "soak": ("soak", 0, limits.NUMBER),
    "count": ("count", 1, limits.GROUP),
    "silhouette": ("silhouette", 0, 10),
}
# Numbers that most sheets do not have. An empty one is none.
TALLIES = ("xp", "obligation", "duty", "morality", "conflict")
_MOST_XP = 99_999
CHOICES = {
    "kind": tuple(KINDS),
    "side": ("pc", "npc"),
    "companion": ("no", *COMPANIONS),
    "temper": TEMPER_CHOICES,
    "state": ("up", "out", "dead"),
}
OPTIONS = (
    "kind",
    "side",
    "companion",
    "temper",
    *NUMBERS,
    "defense",
    "defense_counted",
    "skills",
    "weapons",
    *FEATURE_FIELDS,
    *vehicle_sheets.OPTIONS,
    "motives",
    "gear",
    "stock",
    *TALLIES,
    "super",
    "notes",
    "description",
    "tags",
)
CURRENT = ("wounds_now", "strain_now", "state", "speed_now")


_OF_A_VEHICLE = (*vehicle_sheets.OPTIONS, "speed_now")


def sheet(combatant: Combatant) -> dict[str, str]:
    """The options that `edited` would make this sheet from."""
    options = _as_a_person(combatant)
    return vehicle_sheets.sheet(combatant, options) if combatant.traits.is_vehicle else options


def _as_a_person(combatant: Combatant) -> dict[str, str]:
    numbers = totals.totals(combatant)
    return {
        "kind": combatant.kind,
        "side": combatant.side,
        "companion": combatant.companion,
        "temper": combatant.temper,
        **{option: str(numbers.get(option, getattr(combatant, field))) for option, (field, _, _) in NUMBERS.items()},
        "defense": "{}/{}".format(*(numbers[kind] for kind in totals.DEFENSES)),
        "defense_counted": "yes" if combatant.defense_counted else "",
        "skills": notation.write_skills(combatant),
        "weapons": "\n".join(map(notation.write_weapon, totals.weapons_of(combatant))),
        "talents": _written(tuple(talent.written for talent in combatant.talents)),
        "abilities": _written(tuple(ability.written for ability in combatant.abilities)),
        "spells": _written(tuple(spell.written for spell in combatant.spells)),
        "motives": _written(tuple(f"{motive.kind}: {motive.text}" for motive in combatant.motives if motive.text)),
        "gear": _written(combatant.gear),
        "stock": write_stock(combatant.stock),
        **{
            option: "" if getattr(combatant, option) == _none_of(option) else str(getattr(combatant, option))
            for option in TALLIES
        },
        "super": ", ".join(combatant.super_characteristics),
        "notes": combatant.notes,
        "description": combatant.description,
        "tags": _written(combatant.tags),
    }


def _none_of(tally: str) -> int | None:
    return None if tally == "morality" else 0


def _written(items: tuple[str, ...]) -> str:
    """A lone item with a comma in it ends in a bar, so that it is read back as one."""
    return " | ".join(items) + (" |" if len(items) == 1 and "," in items[0] else "")


def _items(text: str, begins_one: Callable[[str], bool] = is_of_a_family) -> tuple[str, ...]:
    """Bars part a list, and so do commas if it has no bar. But a description after a colon keeps its commas."""
    if "|" in text:
        return tuple(filter(None, (" ".join(item.split()) for item in text.split("|"))))
    items: list[list[str]] = []
    for piece in split_list(text):
        if not items or begins_one(piece) or not is_described(items[-1][0]):
            items.append([])
        items[-1].append(piece)
    return tuple(", ".join(pieces) for pieces in items)


def _motives(combatant: Combatant, text: str) -> tuple[Motive, ...]:
    def begins_one(piece: str) -> bool:
        return ":" in piece and piece.partition(":")[0].strip().lower() in STANDARD.scenes.motives

    learnt, motives = [motive.kind for motive in combatant.motives if motive.learnt], {}
    for kind, _, said in (item.partition(":") for item in _items(safe_text(text), begins_one)):
        kind = pick(kind.strip(), STANDARD.scenes.motives, "motive")
        motives[kind] = Motive(kind, said.strip(), kind in learnt)
    return tuple(motives.values())


def _features(features: tuple[Feature, ...], text: str, read: Callable[[str], Feature]) -> tuple[Feature, ...]:
    """One that is written as before keeps its text from a book, its own row and its switch."""
    before = {feature.written: feature for feature in features}
    return tuple(before.get(written) or read(written) for written in _items(safe_text(text)))


def _armor(combatant: Combatant, gear: tuple[str, ...]) -> tuple[Armor, ...]:
    listed, was_listed = armor_in(gear), [armor.name for armor in armor_in(combatant.gear)]
    kept = [a for a in combatant.armor if a.name not in was_listed or a.name in [each.name for each in listed]]
    return (*kept, *(armor for armor in listed if armor.name not in [each.name for each in kept]))


def _weapons(combatant: Combatant, text: str) -> tuple[Weapon, ...]:
    """A weapon that is written as before keeps its ammunition and notes."""
    before = {notation.write_weapon(totals.fitted(weapon)): weapon for weapon in combatant.weapons}
    written = notation.split_weapons(text)
    if len(written) > limits.WEAPONS:
        raise Refusal(f"A sheet holds at most {limits.WEAPONS} weapons; this one has {len(written):,}.")
    weapons: list[Weapon] = []
    for item in written:
        weapon = before.get(item) or notation.read_weapon(item)
        if item not in before and (old := weapon_named(combatant, weapon.name)):
            weapon = totals.unfitted(replace(weapon, attachments=old.attachments), old)
        weapons.append(replace(weapon, name=unused(weapon.name, (other.name for other in weapons))))
    return tuple(weapons)


def _with_new_counts(before: Combatant, after: Combatant) -> Combatant:
    """A count that is changed in the gear, or taken out with its line, takes the place of what was left of the old."""
    old, new = stated_by(before), stated_by(after)
    if old == new or after.stock != before.stock:
        return after
    changed = [name for name in {*old, *new} if old.get(name) != new.get(name)]
    return replace(after, stock={name: count for name, count in after.stock.items() if not name_in(changed, name)})


def edited(combatant: Combatant, options: Mapping[str, str]) -> Combatant:
    """A number that is typed is the total, with gear and talents counted in, and the other totals stay as they are.

    An empty soak is Brawn and the armor's, an empty defense the armor's, and an empty side follows from the kind.
    """
    values: dict[str, object] = {}
    numbers = totals.totals(combatant)
    is_vehicle = KINDS[pick(options.get("kind") or combatant.kind, KINDS, "kind")].is_vehicle
    if not is_vehicle and (foreign := [option for option in options if option in _OF_A_VEHICLE]):
        raise Refusal(f"Only a vehicle has {foreign[0]}.")
    options = {vehicle_sheets.AS_A_PERSONS.get(option, option): text for option, text in options.items()}
    for option, text in options.items():
        if option in _OF_A_VEHICLE:
            combatant = replace(combatant, craft=vehicle_sheets.edited(combatant.craft, option, text))
            continue
        if option in ("soak", "defense") and not text:
            continue
        if option == "side" and not text:
            values["side"] = ""
        elif option == "companion":
            values[option] = pick(text or "no", CHOICES[option], option).removeprefix("no")
        elif option == "temper":
            values[option] = temper_named(text)
        elif option in NUMBERS:
            field, low, high = NUMBERS[option]
            if option in numbers:
                numbers[option] = whole(text, option, low, high)
            else:
                values[field] = whole(text, option, low, high)
        elif option in FEATURE_FIELDS:
            values[option] = _features(
                getattr(combatant, option), text, read_spell if option == "spells" else read_feature
            )
        elif option == "motives":
            values[option] = _motives(combatant, text)
        elif option == "gear":
            values[option] = _items(safe_text(text))
            values["armor"] = _armor(combatant, _items(safe_text(text)))
            values["implement"] = combatant.implement or implement_in(_items(safe_text(text)))
        elif option == "stock":
            values[option] = read_stock(text)
        elif option in TALLIES:
            low, high = (-_MOST_XP, _MOST_XP) if option == "xp" else (0, 100 if option == "morality" else limits.NUMBER)
            values[option] = whole(text, option, low, high) if text else _none_of(option)
        elif option == "super":
            named = (pick(each, CHARACTERISTICS, "characteristic") for each in split_list(text))
            values["super_characteristics"] = tuple(dict.fromkeys(named))
        elif option in CHOICES:
            values[option] = pick(text, CHOICES[option], option)
        elif option == "defense":
            numbers.update(zip(totals.DEFENSES, read_defense(text), strict=True))
        elif option == "defense_counted":
            values[option] = yes_or_no(text or "no", option)
        elif option == "skills":
            values["skills"], values["skill_stats"] = notation.read_skills(text.replace("|", ","))
        elif option == "weapons":
            values[option] = _weapons(combatant, text)
        elif option in ("wounds_now", "strain_now"):
            values[option.removesuffix("_now")] = whole(text, option)
        elif option == "tags":
            values[option] = _items(safe_text(text), lambda piece: True)
        elif option in ("notes", "description"):
            values[option] = safe_text(text)
        else:
            raise no_such_field(option, OPTIONS)
    combatant = totals.with_totals(_with_new_counts(combatant, replace(combatant, **values)), numbers)
    if "weapons" in options:
        combatant = replace(combatant, weapons=tuple(notation.with_a_skill(w, combatant) for w in combatant.weapons))
    if options.get("soak") == "":
        combatant = replace(combatant, soak=0 if is_vehicle else combatant.brawn)
    if options.get("defense") == "":
        combatant = replace(combatant, defense=(0, 0))
    if not combatant.traits.is_group and not is_vehicle and combatant.count != 1:
        if "count" in options:
            raise Refusal("Only minions come in groups. Set count to 1, or make it a minion.")
        combatant = replace(combatant, count=1)
    side = combatant.side or ("pc" if combatant.traits.is_player else "npc")
    if values.get("companion") and not values.get("side"):
        side = "pc"
    return tracks.restated(replace(combatant, side=side))


def created(name: str, options: Mapping[str, str]) -> Combatant:
    return edited(Combatant(name=name), {"soak": "", "defense": "", **options})


def require_known_skills(combatant: Combatant, setting: Setting) -> None:
    """A skill one letter away from a known one is a typing mistake. Any other is asked about when it is rolled."""
    for skill in combatant.skills:
        known = skill in combatant.skill_stats or skill in setting.skills or stats.standard_stat(skill)
        if not known and (near := closest(skill, STANDARD.skills, 0.8)):
            raise Refusal(f'There is no skill "{skill}". Did you mean {near}? Your own is written {skill}/cunning.')


class Edit(Command, frozen=True):
    who: str
    options: dict[str, str]
    # What the library knows of the things that the options only name.
    completed: Callable[[Combatant], Combatant] = lambda combatant: combatant

    def resolve(self, draft: Draft) -> None:
        if not self.options:
            raise Refusal("Say what to change, as in soak=4.")
        before = draft[self.who]
        after = self.completed(edited(before, self.options))
        draft.put(self.who, after)
        if after.traits.is_vehicle != before.traits.is_vehicle:
            raise Refusal("A person cannot be made a vehicle, nor a vehicle a person.")
        if "skills" in self.options:
            require_known_skills(
                replace(after, skills={s: 1 for s in after.skills if s not in before.skills}), draft.state.setting
            )
        if after.side != before.side:
            draft.set(
                slots=tuple(replace(s, side=after.side) if s.roller == self.who else s for s in draft.state.slots)
            )
        draft.log(Corrected(self.who, self.options))


class Split(Command, frozen=True):
    """Make a new group of some members. The wounded one stays with the old group."""

    who: str
    members: int
    name: str = ""

    def resolve(self, draft: Draft) -> None:
        group = draft[self.who]
        if group.aboard or group.traits.is_vehicle:
            raise Refusal("A squadron and its crew stay one card.")
        if not group.traits.is_group or not 0 < self.members < group.members:
            raise Refusal(f"Only a minion group splits, and some must stay: {group.name} has {group.members} standing.")
        name = self.name or name_for_another(draft.state, group.name)
        draft.change(self.who, count=group.count - self.members, members=group.members - self.members)
        new = replace(group, name=name, member_id="", wounds=0, initiative=group.initiative[:1])
        new = replace(new, count=self.members, members=self.members)
        Add((new,)).resolve(draft)
        places.stand_with(draft, name, group)
        if self.who in draft.state.acted:
            draft.set(acted=(*draft.state.acted, name))
