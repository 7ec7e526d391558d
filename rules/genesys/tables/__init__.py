"""The rules' tables, read from the TOML files beside this one."""

import tomllib
from pathlib import Path
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from rules.genesys.model import Effect, InjuryRow
from rules.state import Value


class Sheet(Value, frozen=True):
    melee_difficulty: int
    difficulties: tuple[str, ...]
    painkillers: tuple[int, ...]
    arm_skills: tuple[str, ...]
    leg_skills: tuple[str, ...]
    range_difficulty: dict[str, int]
    skills: dict[str, tuple[str, ...]]
    maneuvers: dict[str, str]
    talents: dict[str, str]


class Quality(Value, frozen=True):
    text: str
    rated: bool = False
    dice: str = ""
    needs: str = ""
    cost: int | None = None
    miss_cost: int | None = None
    repeats: bool = False
    condition: str = ""
    asks: str = ""


class SpendRow(Value, frozen=True):
    key: str
    label: str
    text: str
    bad: bool = False
    cost: int | None = None
    rare: int = 1
    on: str = "roller"
    asks: str = ""
    effect: Effect | None = None


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


SHEET = convert(_read("sheet"), Sheet)
SKILLS = {skill: stat for stat, skills in SHEET.skills.items() for skill in skills}
CRITICALS = convert(_read("criticals")["criticals"], tuple[InjuryRow, ...])
QUALITIES = convert(_read("qualities"), dict[str, Quality])
SPENDS = convert(_read("spends"), dict[str, SpendRow])
CONDITIONS = {
    name: replace(effect, name=name, condition=name)
    for name, effect in convert(_read("conditions"), dict[str, Effect]).items()
}
