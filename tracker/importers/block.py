"""A Genesys stat block put together from values of any shape. Whatever has to be guessed is noted as a doubt."""

import re
from collections.abc import Callable, Iterable
from typing import Any
from unicodedata import normalize

from msgspec.structs import replace

from rules.core import limits
from rules.core.game import Json
from rules.core.names import closest, one_line, split_list, unused, valid_name
from rules.core.refusal import Refusal
from rules.genesys.features.gear import armor_in
from rules.genesys.features.names import read_feature
from rules.genesys.magic.implements import implement_in
from rules.genesys.magic.repertoire import read_spell
from rules.genesys.model import stats, totals
from rules.genesys.model.kinds import KINDS
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import BANDS, CHARACTERISTICS, Combatant, Weapon
from rules.genesys.sheets import edit, notation
from tracker.importers.findings import Find, Findings, require_few
from tracker.importers.markup import plain

_SHORTEST_STEM = 5
_PEOPLE = [kind for kind, traits in KINDS.items() if not traits.is_vehicle]
_NOTHING = ("", "-", "–", "—", "n/a", "na", "none", "null")
_KIND_WORDS = {"character": "pc", "player": "pc", "minions": "minion", "nemeses": "nemesis"}
_HAND_TO_HAND = (
    r"sword|blade|kni[fv]e|dagger|axe|sab[er]{2}|staff|club|claw|fist|lance|spear|mace|flail|hammer|whip|bite"
)
_AT_RANGE = r"blaster|pistol|rifle|carbine|cannon|launcher|grenade|bow\b|gun\b|bolas|sling\b"


def blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and value.strip().lower() in _NOTHING)


def integer(value: object) -> int | None:
    """4, 4.0, "4", "+4" and a spreadsheet's "4,00"; None for all else."""
    found = re.fullmatch(
        r"'?([+-]?[0-9]{1,9})(?:[.,]0{1,2})?", normalize("NFKC", one_line(str(value))).replace("−", "-")
    )
    return int(found[1]) if found else None


def as_list(value: object) -> list[Any]:
    if isinstance(value, str):
        return [] if blank(value) else split_list(value, "|\n" if "|" in value and "{@" not in value else ",;\n")
    return [] if value is None else [item for item in value if not blank(item)] if isinstance(value, list) else [value]


def as_dict(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def name_of(value: object) -> str:
    return plain(value.get("name") if isinstance(value, dict) else value)


def skill_by_name(weapon: str) -> str:
    """The skill that a weapon's name suggests, or "" if it does not sound like a weapon."""
    name = weapon.lower()
    return "Ranged" if re.search(_AT_RANGE, name) else "Melee" if re.search(_HAND_TO_HAND, name) else ""


def near_miss(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one is a misspelling or a shortening of."""
    small = word.lower()
    alike = [name for name in known if name[:1].lower() == small[:1]]
    begun = [name for name in alike if len(small) >= _SHORTEST_STEM and name.lower().startswith(small)]
    return closest(word, alike, 0.8) or (begun[0] if len(begun) == 1 else None)


class Block:
    def __init__(self, name: object) -> None:
        if isinstance(name, dict | list) or blank(name):
            raise Refusal("It has no name.")
        self.name = valid_name(str(name))
        self.values: Json = {}
        self.skills: dict[str, int] = {}
        self.skill_stats: dict[str, str] = {}
        self.weapons: list[Weapon] = []
        self.lists: dict[str, list[str]] = {"talents": [], "abilities": [], "spells": [], "gear": []}
        # What is doubtful, by the field of the editor that it belongs to.
        self.doubts: list[tuple[str, str]] = []

    def doubt(self, field: str, why: str) -> None:
        self.doubts.append((field, one_line(why)))

    def number(self, field: str, value: object, high: int = limits.NUMBER, low: int = 0, what: str = "") -> int | None:
        number = integer(value)
        if number is not None and low <= number <= high:
            return number
        if not blank(value):
            self.doubt(field, f'{what or field} "{str(value)[:20]}" is not a whole number from {low} to {high}')
        return None

    def set(self, field: str, value: object) -> None:
        """A number by its name on the sheet: a characteristic, soak, wounds, strain, count or silhouette."""
        attribute, low, high = edit.NUMBERS[field]
        # A strain threshold of 0 stands for none.
        if (
            not (field == "strain" and integer(value) == 0)
            and (number := self.number(field, value, high, low)) is not None
        ):
            self.values[attribute] = number

    def characteristics(self, values: object) -> None:
        for stat in CHARACTERISTICS:
            self.set(stat, as_dict(values).get(stat))

    def kind(self, text: object) -> None:
        word = "" if blank(text) else normalize("NFKC", one_line(str(text))).lower().rstrip(".")
        kind = _KIND_WORDS.get(word, word)
        if kind not in _PEOPLE and (kind := closest(word, _PEOPLE) or ""):
            self.doubt("kind", f'the type "{word}" is read as {kind}')
        elif word and not kind:
            self.doubt("kind", f'there is no type "{word[:20]}"')
        if kind:
            self.values["kind"] = kind

    def defense(self, value: object) -> None:
        if isinstance(value, dict):
            value = [value.get("melee"), value.get("ranged")]
        both = value if isinstance(value, list) else [] if blank(value) else re.split(r"\s*[/|]\s*", str(value))
        if len(both) > 2:
            self.doubt("defense", "defense has more than two numbers; the first two are used")
        melee, ranged, *_ = [self.number("defense", each, 20) or 0 for each in [*both, *both, 0, 0][:2]]
        self.values["defense"] = melee, ranged

    def _known_skill(self, skill: str) -> str:
        base = stats.base_skill(skill)
        if skill in self.skill_stats or stats.standard_stat(skill):
            return skill
        if (knowledge := f"Knowledge ({skill})") in STANDARD.sheet.only_in["starwars"]:
            self.doubt("skills", f'the skill "{skill}" is read as {knowledge}')
            return knowledge
        near = near_miss(base, {stats.base_skill(known): None for known in STANDARD.skills})
        if near is None:
            return skill
        self.doubt("skills", f'the skill "{base}" is read as {near}')
        return near + skill.removeprefix(base)

    def _known_qualities(self, weapon: Weapon) -> dict[str, int]:
        written = []
        for name, rating in weapon.qualities.items():
            near = None if name in STANDARD.qualities else near_miss(name, STANDARD.qualities)
            if near:
                self.doubt("weapons", f'the quality "{name}" of {weapon.name} is read as {near}')
            written.append(f"{near or name} {rating or ''}")
        return notation.read_qualities(written)

    def skill(self, name: object, rank: object = 1, stat: object = None) -> None:
        skill = stats.skill_name(name_of(name)[: limits.NAME])
        if one_line(str(stat)).lower() not in CHARACTERISTICS:
            skill = self._known_skill(skill)
        number = 1 if rank is True or str(rank).strip().lower() in ("x", "yes", "true", "✓") else None
        number = number or self.number("skills", rank, 10, what=f"the rank in {skill}")
        standard, stated = stats.standard_stat(skill), one_line(str(stat)).lower()
        if skill and stated in CHARACTERISTICS and not standard:
            self.skill_stats[skill] = stated
        if skill and number:
            self.skills[skill] = number
            if standard and stated in CHARACTERISTICS and stated != standard:
                self.doubt(
                    "skills", f"the file gives {skill} to {stated.title()}; the rules' {standard.title()} is used"
                )

    def skill_list(self, value: object) -> None:
        """An object of ranks, or a list of names, of `Name 2` or of objects."""
        for name, rank in as_dict(value).items():
            self.skill(name, rank)
        for item in () if isinstance(value, dict) else as_list(value):
            if isinstance(item, dict):
                self.skill(item, item.get("ranks", item.get("rank", 1)), item.get("characteristic"))
            else:
                name, rank = notation.rated(plain(item).rstrip("."))
                self.skill(name, 1 if rank is None else rank)

    def tags(self, item: Json) -> None:
        """Its source's tags, and its power levels as in Combat 5."""
        levels = (as_dict(each) for each in as_list(item.get("powerlevels")) or [item.get("powerlevels")])
        tags = [*map(plain, as_list(item.get("tags")))]
        tags += [f"{plain(kind).title()} {plain(level)}" for each in levels for kind, level in sorted(each.items())]
        self.values["tags"] = tuple(dict.fromkeys(tag.replace("|", "/")[: limits.NAME] for tag in tags[:60] if tag))

    def listed(self, field: str, name: object, description: object = None) -> None:
        text = ": ".join(filter(None, [plain(name).rstrip("."), plain(description)])).replace("|", "/")
        if size := re.match(r"(?i)silhouette:? \(?([0-9]+)", text):
            self.set("silhouette", size[1])
        if field == "abilities" and (spell := re.fullmatch(r"Spells?: ([^:]+: .+)", text)):
            field, text = "spells", spell[1]
        if not blank(text):
            self.lists[field].append(text)

    def _range(self, name: str, value: object, skill: str) -> str:
        word = plain(value).lower().strip("[]() ")
        if word in BANDS:
            return word
        if word == "close":
            return "short"
        band = {"melee": "engaged"}.get(word) or closest(word, BANDS)
        band = band or notation.usual_range(skill)
        self.doubt("weapons", f"{name} has {f'the range {word[:20]}' if word else 'no range'}, taken as {band}")
        return band

    def weapon(self, fields: Json, adds_brawn: bool = False) -> None:
        """From name, skill, damage, critical, range, qualities and notes. Damage written `+2` adds Brawn."""
        name = name_of(fields)[: limits.NAME] or "Weapon"
        skill, damage, crit = (
            stats.skill_name(name_of(fields.get("skill"))),
            fields.get("damage"),
            fields.get("critical"),
        )
        qualities: dict[str, int] = {}
        for quality in as_list(fields.get("qualities")):
            rating = next(
                (as_dict(quality)[key] for key in ("ranks", "rating", "value") if key in as_dict(quality)), None
            )
            try:
                qualities |= notation.read_qualities([f"{name_of(quality)} {rating or ''}"])
            except Refusal as refusal:
                self.doubt("weapons", refusal.why.rstrip("."))
        if blank(skill):
            skill = "Melee" if plain(fields.get("range")).lower() == "engaged" else "Ranged"
            self.doubt("weapons", f"{name} has no skill, taken as {skill}")
        if crit is None and not blank(damage):
            self.doubt("weapons", f"{name} has no crit rating")
        # A weapon can add to Brawn, and cannot take from it.
        if adds_brawn and "brawn" in self.values and (change := integer(damage) or 0) < 0:
            damage, adds_brawn = max(0, self.values["brawn"] + change), False
            self.doubt("weapons", f"{name} deals Brawn − {-change}, kept as a fixed damage of {damage}")
        no_critical = crit is not None and blank(crit)
        self.add_weapon(
            Weapon(
                name=name,
                skill=skill,
                damage=self.number("weapons", damage, what=f"the damage of {name}"),
                adds_brawn=adds_brawn or str(damage).strip().startswith("+"),
                crit=0 if no_critical else self.number("weapons", crit, 20, what=f"the crit of {name}"),
                range=self._range(name, fields.get("range"), skill),
                is_close=plain(fields.get("range")).lower().strip("[]() ") == "close",
                qualities=qualities,
                notes=plain(fields.get("notes")),
            )
        )

    def add_weapon(self, weapon: Weapon) -> None:
        if not weapon.skill:
            skill = skill_by_name(weapon.name) or (
                "Melee" if weapon.damage is not None and weapon.range == "engaged" else "Ranged"
            )
            weapon = replace(
                weapon, skill=skill, range=notation.usual_range(skill) if weapon.damage is None else weapon.range
            )
        weapon = replace(weapon, skill=self._known_skill(weapon.skill), qualities=self._known_qualities(weapon))
        if weapon not in self.weapons:
            self.weapons.append(replace(weapon, name=unused(weapon.name, (other.name for other in self.weapons))))

    def written_weapon(self, text: str) -> None:
        if found := re.search(r"(?i)[;,] ?range\b:? ?[\[(]?(\w+)", text):
            band = self._range(notation.last_bracket(text)[0], found[1], "")
            text = text[: found.start(1)] + band + text[found.end(1) :]
        try:
            self.add_weapon(notation.read_weapon(text))
        except Refusal as refusal:
            self.doubt("weapons", refusal.why.rstrip("."))
            self.add_weapon(Weapon(name=notation.last_bracket(text)[0][: limits.NAME] or "Weapon", notes=text))

    def equipment(self, text: str) -> None:
        """An item of a list in which weapons and other gear are mixed."""
        in_brackets = text.partition("(")[2]
        has_numbers = re.search(r"(?i)\b(damage|dam|dmg|crit|critical)\b\W{0,3}(brawn|[0-9+?])", in_brackets)
        if has_numbers or (skill_by_name(text) and "(" not in text):
            self.written_weapon(text.rstrip("."))
        else:
            self.listed("gear", text)

    def _fill_gaps(self) -> None:
        values = self.values
        if not {"wound_threshold", *CHARACTERISTICS} & values.keys():
            raise Refusal("It has neither characteristics nor a wound threshold.")
        if "kind" not in values:
            values["kind"] = "nemesis" if "strain_threshold" in values else "rival"
            self.doubt("kind", f"no type is given; taken as {values['kind']}")
        wanted = dict.fromkeys(CHARACTERISTICS, 2) | {"soak": values.get("brawn", 2), "wounds": 10}
        for field, default in (wanted | ({"strain": 10} if KINDS[values["kind"]].has_strain else {})).items():
            if (attribute := edit.NUMBERS[field][0]) not in values:
                values[attribute] = default
                self.doubt(field, f"{field} is missing; {default} is used")
        for weapon in self.weapons:
            if not stats.standard_stat(weapon.skill) and weapon.skill not in self.skill_stats:
                stat = self.skill_stats[weapon.skill] = "brawn" if weapon.range == "engaged" else "agility"
                self.doubt("weapons", f'the skill "{weapon.skill}" of {weapon.name} is taken to use {stat.title()}')

    def finish(self) -> Combatant:
        self._fill_gaps()
        traits = KINDS[self.values["kind"]]
        combatant = Combatant(
            name=self.name,
            skills=dict.fromkeys(self.skills, 1) if traits.is_group else self.skills,
            skill_stats=self.skill_stats,
            weapons=tuple(self.weapons),
            talents=tuple(map(read_feature, self.lists["talents"])),
            abilities=tuple(map(read_feature, self.lists["abilities"])),
            spells=tuple(map(read_spell, self.lists["spells"])),
            implement=implement_in(self.lists["gear"]),
            gear=tuple(self.lists["gear"]),
            **{"defense_counted": True, "armor": armor_in(self.lists["gear"]), **self.values},
        )
        return edit.edited(totals.as_printed(combatant), {})


def read_each(findings: Findings, items: Iterable[Any], read: Callable[[Any], Block]) -> None:
    """One bad entry does not stop the rest."""
    entries = list(items)
    require_few(len(entries))
    for number, item in enumerate(entries, 1):
        try:
            block = read(item)
            findings.finds.append(Find("genesys", findings.source, block.finish()))
        except Refusal as refusal:
            findings.skip(name_of(as_dict(item)) or f"entry {number}", refusal.why)
        else:
            findings.warnings += [
                f"{block.name}: {why.rstrip('?')}{'?' if why.endswith('?') else '.'}" for _, why in block.doubts
            ]
