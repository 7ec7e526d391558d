"""The table of Force powers."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import convert
from msgspec.structs import replace

from rules.core.state import Value
from rules.genesys.model.modifier import Effect
from rules.genesys.model.outcome_rows import Harm, Outcome
from rules.genesys.model.setting import with_effects_in_full


class Upgrade(Value, frozen=True, kw_only=True):
    text: str
    points: int = 0
    # It counts with no word; it is bought as often as the range, the targets or the silhouette need; or it may be
    # bought several times.
    always: bool = False
    as_needed: bool = False
    repeats: bool = False
    # It commits so many Force dice, and nothing is rolled. The effect lasts for as long as they stay committed.
    commits: int = 0
    effect: Effect | None = None
    # What the power has left on others also lasts for as long as they stay committed.
    sustains: bool = False
    # Whoever has that other upgrade has this one.
    comes_with: str = ""
    # The upgrade without which it does nothing, and the one that it cannot be bought with.
    needs: str = ""
    excludes: str = ""
    # Whether it needs a target, and whether it takes the place of what its power usually does.
    is_aimed: bool = False
    is_another_use: bool = False
    # The check that it adds to the power, the target's skill against that, and whether it is an attack.
    skill: str = ""
    difficulty: int = 0
    opposed: str = ""
    attacks: bool = False
    # The skills on which Force points buy successes and advantage.
    helps: tuple[str, ...] = ()


class PowerRow(Value, frozen=True, kw_only=True):
    name: str = ""
    text: str
    points: int = 1
    # The band that it reaches; whom it is usually for; and how many of them, as a measure.
    reach: int = 0
    on: Literal["enemy", "ally", "anyone", "nobody"] = "enemy"
    targets: str = "1"
    skill: str = ""
    difficulty: int = 0
    attacks: bool = False
    conflict: int = 0
    helps: tuple[str, ...] = ()
    # It works on no droid or vehicle; it counts as one of the day's stimpacks; it is never meant for its user.
    for_the_living: bool = False
    heals: bool = False
    for_others: bool = False
    # Whom someone of the dark side may use it on.
    dark_side: Literal["anyone", "self", "nobody"] = "anyone"
    # It is used on something of a silhouette; the log has its text, unless an upgrade does something.
    lifts: bool = False
    is_told: bool = False
    # Used on someone, it tells how they feel, unless an upgrade makes it another use.
    reads_feelings: bool = False
    # Those who are immune to this are out of its reach. What it throws at someone, nobody is immune to.
    harm: Harm = "Force"
    # For one that is no action by itself.
    needs_an_upgrade: bool = False
    upgrades: dict[str, Upgrade] = {}
    # The measures that a stat block may give its own figures for.
    numbers: dict[str, str] = {}
    # They can ask for "with X", an upgrade that was bought, and for "its X", an upgrade or a number of theirs.
    outcomes: tuple[Outcome, ...] = ()


@cache
def power_table() -> dict[str, PowerRow]:
    written = tomllib.loads((Path(__file__).parents[1] / "force" / "powers.toml").read_text(encoding="utf-8"))
    return {
        name: replace(row, name=name)
        for name, row in convert(with_effects_in_full(written), dict[str, PowerRow]).items()
    }
