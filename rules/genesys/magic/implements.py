"""Implements: one at a time."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import counted, pick, split_list, whole
from rules.core.state import Who
from rules.genesys.model.setting import STANDARD, Setting
from rules.genesys.model.spell_rows import Addition, Implement, SpellRow
from rules.genesys.model.state import Draft

OPTIONS = {"damage": "Added to an attack's damage.", "free": "The effects that it makes free, as in Range, Fire."}


class ImplementHeld(Fact, frozen=True, tag="implement held"):
    who: Who
    implement: Implement | None

    def words(self) -> str:
        return f"{self.who} casts with {self.implement.name if self.implement else 'no implement'}"

    def detail(self) -> str:
        return in_words(self.implement) if self.implement else ""


def in_words(implement: Implement) -> str:
    return f"+{implement.damage} damage" + (f"; free: {', '.join(implement.free)}" if implement.free else "")


def implement_from(setting: Setting, name: str, options: Mapping[str, str]) -> Implement:
    """A name with staff, wand, orb, ring, icon or circlet in it brings that kind's values."""
    implement = replace(setting.magic.kind_of(name) or Implement(), name=name, text="")
    if options.get("damage"):
        implement = replace(implement, damage=whole(options["damage"], "damage", 0, 99))
    if "free" in options:
        known = [addition.name for spell in setting.magic.spells.values() for addition in spell.additions]
        implement = replace(implement, free=tuple(pick(each, known, "effect") for each in split_list(options["free"])))
    return implement


def implement_in(gear: Iterable[str]) -> Implement | None:
    """The first that a stat block lists with what it does for magic."""
    for text in gear:
        name = re.split(r" ?[(:\[]", text)[0]
        if STANDARD.magic.kind_of(name) and re.search(r"(?i)magic|spell|holy", text):
            damage = re.search(r"(?i)\+([0-9]) damage|damage[^.;]* by \+?([0-9])", text)
            return implement_from(STANDARD, name, {"damage": damage[1] or damage[2]} if damage else {})
    return None


def _is_for(skill: str, spell: SpellRow, addition: Addition, dearest: int) -> bool:
    return skill in (spell.skills or [skill]) and addition.skill in ("", skill) and addition.cost <= dearest


class Hold(Command, frozen=True):
    who: str
    implement: Implement | None

    def resolve(self, draft: Draft) -> None:
        implement = self.implement
        if implement and implement.most_free:
            spells = draft.state.setting.magic.spells.values()
            if len(implement.free) > implement.most_free:
                draft.forbid(f"{implement.name} makes at most {counted(implement.most_free, 'effect')} free.")
            dearest = 1 if implement.most_free == 1 else 2
            by_skill = [
                {each.name for spell in spells for each in spell.additions if _is_for(skill, spell, each, dearest)}
                for skill in draft.state.setting.magic.skills
            ]
            if not any(names.issuperset(implement.free) for names in by_skill):
                draft.forbid("A wand's free effect costs 1. Those of a ring cost 1 or 2, and are all for one skill.")
        draft.change(self.who, implement=implement)
        draft.log(ImplementHeld(self.who, implement))
