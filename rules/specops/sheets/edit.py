"""Making and correcting a soldier's sheet from the text of options."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.names import no_such_field, pick, safe_text, valid_name, whole
from rules.core.refusal import Refusal
from rules.core.roster import Corrected
from rules.core.stock import read_stock, write_stock
from rules.core.tactics import TEMPER_CHOICES, temper_named
from rules.specops.combat import harm
from rules.specops.field import grid
from rules.specops.field.paths import require_room
from rules.specops.model import CLASSES, COVERS, SIDES, SLOTS, TRAITS, Draft, Soldier
from rules.specops.sheets import kits

OPTIONS = (
    "kind",
    "side",
    *TRAITS,
    "life",
    "pp",
    "at",
    "class",
    "kit",
    "weapons",
    "temper",
    "stock",
    "notes",
    "description",
)
CURRENT = ("life_now", "pp_now", *SLOTS, "cover", "state")
CHOICES = {
    "kind": tuple(CLASSES),
    "side": SIDES,
    "cover": COVERS,
    "state": ("up", "out", "dead"),
    "temper": TEMPER_CHOICES,
}


def sheet(soldier: Soldier) -> dict[str, str]:
    own = {
        "life": str(soldier.most_life),
        "pp": str(soldier.most_pp),
        "class": soldier.title,
        "stock": write_stock(soldier.stock),
        "kit": kits.write_kit(soldier.own_kit) if soldier.own_kit else "",
        "weapons": " | ".join(map(kits.write_gun, soldier.guns)),
    }
    return {option: own[option] if option in own else str(getattr(soldier, option)) for option in OPTIONS}


def edited(soldier: Soldier, options: Mapping[str, str]) -> Soldier:
    """A new Life or PP keeps what has been lost or spent of the old."""
    values: dict[str, Any] = {}
    for option, text in options.items():
        if option == "temper":
            values[option] = temper_named(text)
        elif option in CHOICES:
            values[option] = pick(text, CHOICES[option], option)
        elif option in TRAITS:
            values[option] = whole(text, option, 0, 10)
        elif option in ("life", "pp"):
            most = values[f"most_{option}"] = whole(text, option, 1 if option == "life" else 0, 99)
            if most != (old := getattr(soldier, f"most_{option}")):
                values.setdefault(option, max(0, getattr(soldier, option) + most - old))
        elif option in ("life_now", "pp_now"):
            values[option.removesuffix("_now")] = whole(text, option, 0, 99)
        elif option == "class":
            values["title"] = text and valid_name(text)
        elif option == "stock":
            values[option] = read_stock(text)
        elif option == "kit":
            values["own_kit"] = kits.read_kit(text)
        elif option == "weapons":
            values["guns"] = kits.read_guns(text)
        elif option in SLOTS:
            magazine = soldier.gun(option).magazine
            used = magazine - whole(text, option, 0, magazine)
            values["fired"] = values.get("fired", soldier.fired) | {option: used}
        elif option == "at":
            values[option] = text.strip() and grid.name_of(grid.tile_of(text.strip()))
        elif option in OPTIONS:
            values[option] = safe_text(text)
        else:
            raise no_such_field(option, OPTIONS)
    soldier = replace(soldier, **values)
    if "life" in values and "state" not in values:
        return replace(soldier, state="up" if soldier.life else "out")
    if values.get("state") == "dead":
        return harm.dead(soldier)
    return replace(soldier, life=max(1, soldier.life)) if soldier.state == "up" else soldier


def created(name: str, options: Mapping[str, str]) -> Soldier:
    return edited(Soldier(name=name, side="squad"), options)


class Edit(Command, frozen=True):
    who: str
    options: dict[str, str]
    # What the library knows of the weapons that the options only name.
    completed: Callable[[Soldier], Soldier] = lambda soldier: soldier

    def resolve(self, draft: Draft) -> None:
        if not self.options:
            raise Refusal("Say what to change, as in might=3.")
        after = self.completed(edited(draft[self.who], self.options))
        if after.at and after.state != "dead":
            require_room(draft.state, self.who, after.at)
        elif after.at:
            grid.on_map(draft.state.map, after.at)
        draft.put(self.who, after)
        draft.log(Corrected(self.who, self.options))
