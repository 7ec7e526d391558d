"""The tables that a fight is played by. A house rule is a change to the standard ones."""

import dataclasses
import tomllib
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

from msgspec import convert
from msgspec.structs import replace

from rules.core.state import T, Value
from rules.genesys.model.feature_table import FeatureTable
from rules.genesys.model.modifier import Effect, in_full
from rules.genesys.model.rows import InjuryRow, Quality, Scenes, Sheet, SpendRow, Vehicles
from rules.genesys.model.spell_rows import Magic, SpellRow

_SUBJECTS = Path(__file__).parents[1]


@dataclasses.dataclass(frozen=True, eq=False)
class Setting:
    sheet: Sheet
    # The characteristic of each skill.
    skills: Mapping[str, str]
    conditions: Mapping[str, Effect]
    criticals: tuple[InjuryRow, ...]
    qualities: Mapping[str, Quality]
    spends: Mapping[str, SpendRow]
    features: FeatureTable
    magic: Magic
    scenes: Scenes
    vehicles: Vehicles

    def condition(self, name: str, source: str = "", turns: int | None = None) -> Effect:
        effect = self.conditions[name]
        if source or turns is not None:
            return replace(effect, name=source or name, turns=effect.turns if turns is None else turns)
        return effect

    def injury(self, total: int, of_a_vehicle: bool = False) -> InjuryRow:
        table = self.vehicles.criticals if of_a_vehicle else self.criticals
        return next(row for row in table if row.high is None or total <= row.high)


def with_effects_in_full(written: object) -> object:
    """A table, with whatever stands under an `effect` key written out."""
    if isinstance(written, list):
        return [with_effects_in_full(item) for item in written]
    if isinstance(written, dict):
        return {
            key: in_full(value) if key == "effect" and isinstance(value, dict) else with_effects_in_full(value)
            for key, value in written.items()
        }
    return written


def _table(path: str, kind: type[T]) -> T:
    return convert(with_effects_in_full(tomllib.loads((_SUBJECTS / path).read_text(encoding="utf-8"))), kind)


def _magic() -> Magic:
    magic = _table("magic/spells.toml", Magic)
    spells = {name: replace(row, name=name) for name, row in magic.spells.items()}
    return replace(
        magic, spells=spells, implements={name: replace(row, name=name) for name, row in magic.implements.items()}
    )


def _standard() -> Setting:
    sheet = _table("turn/sheet.toml", Sheet)
    conditions = _table("turn/conditions.toml", dict[str, dict[str, object]])
    return Setting(
        sheet=sheet,
        skills={skill: stat for stat, skills in sheet.skills.items() for skill in skills},
        conditions={
            name: replace(convert(in_full(row), Effect), name=name, condition=name) for name, row in conditions.items()
        },
        criticals=_table("combat/criticals.toml", dict[str, tuple[InjuryRow, ...]])["criticals"],
        qualities={
            name: replace(row, does=row.outcomes[0].does) if row.outcomes else row
            for name, row in _table("combat/qualities.toml", dict[str, Quality]).items()
        },
        spends={
            word: replace(row, scene=scene)
            for folder, scene in (("combat", ""), ("magic", "spell"), ("scenes", "talk"))
            for word, row in _table(f"{folder}/spends.toml", dict[str, SpendRow]).items()
        },
        magic=_magic(),
        vehicles=_table("vehicles/vehicles.toml", Vehicles),
        scenes=_table("scenes/scenes.toml", Scenes),
        features=FeatureTable(_SUBJECTS / "features" / "rows", with_effects_in_full),
    )


STANDARD = _standard()


class _CriticalChanges(Value, frozen=True):
    passing: tuple[str, ...]
    criticals: tuple[InjuryRow, ...]


@cache
def _star_wars_criticals() -> tuple[InjuryRow, ...]:
    changes = _table("combat/star_wars_criticals.toml", _CriticalChanges)
    rows = {row.low: row for row in (*STANDARD.criticals, *changes.criticals)}
    for low, row in rows.items():
        if row.name in changes.passing and row.effect:
            effect = replace(row.effect, ends=("encounter",))
            rows[low] = replace(row, effect=effect, text=f"{row.text}, for this encounter")
    return tuple(rows.values())


@cache
def _star_wars_vehicles() -> Vehicles:
    standard, changes = (_table(f"vehicles/{name}.toml", dict[str, Any]) for name in ("vehicles", "star_wars"))
    words = {word: text for word, text in (standard["words"] | changes["words"]).items() if text}
    merged = {part: standard[part] | changes[part] for part in ("actions", "names")}
    spends = _table("vehicles/star_wars_spends.toml", dict[str, Any])
    return convert(standard | changes | merged | {"words": words, "spends": spends}, Vehicles)


class House(Value, frozen=True, kw_only=True, gc=True, dict=True):
    """What a table plays differently. It is saved with the fight."""

    engaged_ranged: Literal["sheet", "book"] = "sheet"
    guarded_vs_ranged: bool = False
    defense_cap: int = 4
    initiative: Literal["slots", "fixed"] = "slots"
    skills: dict[str, str] = {}
    # Empty for the standard table.
    criticals: tuple[InjuryRow, ...] = ()
    # The spells that are changed or added; and the kind of Knowledge that gives K, or with none the best.
    spells: tuple[SpellRow, ...] = ()
    magic_knowledge: str = ""
    world: Literal["genesys", "starwars"] = "genesys"
    # Whose critical table it is, unless it has its own; and whose rules for vehicles.
    injuries: Literal["genesys", "starwars"] = "genesys"
    vehicles: Literal["genesys", "starwars"] = "genesys"
    # Those of these two that the GM has set by name, and that a change of setting therefore leaves alone.
    named: tuple[str, ...] = ()

    @property
    def eases_light_weapons(self) -> bool:
        """Whether a light weapon is only one harder to shoot while engaged."""
        return self.engaged_ranged == "book" or self.world == "starwars"

    @property
    def story_point(self) -> str:
        return "destiny point" if self.world == "starwars" else "story point"

    def offered_skills(self) -> list[str]:
        """Any other still works for someone who has it, and in a script."""
        only_in = self.setting.sheet.only_in
        others = [skill for world, skills in only_in.items() if world != self.world for skill in skills]
        known = [skill for skill in self.setting.skills if skill not in others or skill in self.skills]
        return list(dict.fromkeys([*self.skills, *sorted([*known, *only_in[self.world]])]))

    @cached_property
    def setting(self) -> Setting:
        spells = STANDARD.magic.spells | {row.name: row for row in self.spells}
        casting = tuple(
            dict.fromkeys([*STANDARD.magic.skills, *(skill for row in self.spells for skill in row.skills)])
        )
        kinds = STANDARD.sheet.kinds_of_check | {"magic": tuple(skill.lower() for skill in casting)}
        return dataclasses.replace(
            STANDARD,
            sheet=replace(STANDARD.sheet, kinds_of_check=kinds),
            skills={**STANDARD.skills, **self.skills},
            criticals=self.criticals or (_star_wars_criticals() if self.injuries == "starwars" else STANDARD.criticals),
            vehicles=_star_wars_vehicles() if self.vehicles == "starwars" else STANDARD.vehicles,
            magic=replace(STANDARD.magic, spells=spells, skills=casting),
        )
