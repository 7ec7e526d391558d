"""The rows that a setting's tables are made of."""

from typing import Literal

from rules.core.state import Value
from rules.genesys.model.modifier import Effect, Modifier
from rules.genesys.model.outcome_rows import Outcome
from rules.genesys.model.spell_rows import Trait


class Improvised(Value, frozen=True):
    """A size of improvised weapon. Its damage is added to Brawn."""

    damage: int
    text: str
    cumbersome: int = 0
    two_handed: bool = False


class Sheet(Value, frozen=True):
    melee_difficulty: int
    difficulties: tuple[str, ...]
    # What each dose of a day heals.
    painkillers: tuple[int, ...]
    patches: tuple[int, ...]
    kinds_of_check: dict[str, tuple[str, ...]]
    range_difficulty: dict[str, int]
    skills: dict[str, tuple[str, ...]]
    maneuvers: dict[str, str]
    improvised: dict[str, Improvised]
    # For each setting: the skills that only it offers.
    only_in: dict[str, tuple[str, ...]]


# Whom or what a spend is on, where it asks.
Asks = Literal["", "ally", "enemy", "anyone", "motive", "defense", "item", "component", "note"]
Scene = Literal["", "spell", "talk"]
Need = Literal["success", "nothing spent", "once", "implement", "breakable", "fight"]
MotiveKind = Literal["strength", "flaw", "desire", "fear", "goal"]


class Escape(Value, frozen=True):
    """The action that ends what a quality has left on someone."""

    label: str
    skill: str
    # With none, the quality's rating.
    difficulty: int | None = None


class Quality(Value, frozen=True):
    text: str
    rated: bool = False
    modifiers: tuple[Modifier, ...] = ()
    # The engine asks for this, and never for a quality's name. For one with outcomes, it is the kind of the first.
    does: str = ""
    # These land when it is paid for or, if it has no price, with every hit. Its rating is their rank.
    outcomes: tuple[Outcome, ...] = ()
    escapes: tuple[Escape, ...] = ()

    # For an active one: its price in advantage after a hit and after a miss, and the dice for declaring it first.
    cost: int | None = None
    miss_cost: int | None = None
    dearer_by_silhouette: bool = False
    declared: str = ""
    times: Literal["each hit", "once", "rating", "any"] = "each hit"
    asks: Asks = ""


class SpendRow(Value, frozen=True):
    label: str
    text: str
    # A key for which the fight's screen has no other use. The rarer rows have none.
    key: str = ""
    bad: bool = False
    cost: int | None = None
    rare: int = 1
    on: Literal["roller", "target", "ally", "anyone"] = "roller"
    asks: Asks = ""
    # Whether paying for it several times makes it land once, with that number as its rank.
    adds_up: bool = False
    # Their "target" is the combatant whom it asks for, or else the roll's.
    outcomes: tuple[Outcome, ...] = ()
    # A row of another scene's table, "spell" or "talk", and what the spell must do or the kinds of motive that it
    # tells.
    scene: Scene = ""
    needs: tuple[Need | Trait | MotiveKind, ...] = ()


class FearRow(Value, frozen=True, kw_only=True):
    """What comes of a fear check that `passed` or not, and shows any one of the `symbols`."""

    label: str
    passed: bool
    symbols: tuple[str, ...] = ("",)
    conditions: tuple[str, ...] = ()
    turns: int = 0
    strain: int = 0
    effect: Effect | None = None


class Speed(Value, frozen=True):
    """What a vehicle's speed brings, from `low` up."""

    low: int
    bands: int
    control: str = ""
    against: str = ""
    collision: int = 0
    # Where a band takes two maneuvers: the band that one maneuver reaches from the closest, and back.
    leap: int | None = None


class Fall(Value, frozen=True):
    strain: int
    damage: int = 0
    # With one, the fall takes them past their wound threshold, and this goes on the critical.
    critical: int = 0


class Scenes(Value, frozen=True):
    opposed: dict[str, str]
    # The most listeners for each difficulty from 2 up.
    crowds: tuple[int, ...]
    motives: tuple[str, ...]
    fears: dict[str, FearRow]
    falls: dict[str, Fall]
    hazards: dict[str, Effect]


class ShieldLoss(Value, frozen=True, kw_only=True):
    """What a critical hit takes off the zone that was hit and off the others; or what it does where there is none."""

    zone: int
    others: int = 0
    strain: int = 0
    or_strain: int = 0
    or_armor: int = 0


class InjuryRow(Value, frozen=True, kw_only=True):
    """A row of the critical table. The last row has no `high`."""

    low: int
    high: int | None = None
    name: str
    severity: int = 1
    text: str = ""
    strain: int = 0
    condition: str = ""
    effect: Effect | None = None
    shields: ShieldLoss | None = None
    does: Literal[
        "",
        "drop",
        "story point",
        "again",
        "cripple",
        "maim",
        "weaken",
        "weaken for good",
        "kill",
        "rattle",
        "spray",
        "disarm",
        "ignite",
        "jostle",
        "swerve",
        "spin",
        "knock out",
        "fail",
        "slow",
        "breach",
        "halve",
    ] = ""


class Vehicles(Value, frozen=True):
    scale: int
    # The largest that can evade, outfly, or take a second maneuver.
    nimble: int
    # What the nearest band between two of them is called, and the most that a maneuver changes speed by.
    closest: Literal["engaged", "close"]
    most_change: int
    # Those that not every table has.
    maneuvers: tuple[str, ...]
    # For a firing vehicle from 2 smaller to 4 larger than its target. With none, range sets the difficulty.
    size_difficulties: tuple[int, ...]
    # Whether all have zones, and not only those whose sheet lists some.
    has_zones: bool
    # The dice for the winner's attacks and for the loser's. With `outfly_rounds` it runs out, and beats evading.
    outfly: tuple[str, str]
    outfly_rounds: int
    # With none, evading ends as the pilot's next turn starts.
    evade_turns: int
    # The difficulty of spoofing with each skill.
    spoof: dict[str, int]
    # What comes of each of a crew's checks when it succeeds, and of what its symbols buy.
    actions: dict[str, tuple[Outcome, ...]]
    # What the setting calls each maneuver and action, by its script word.
    names: dict[str, str]
    # What symbols buy on a shot or a control check, if not the usual things.
    spends: dict[str, SpendRow]
    speeds: tuple[Speed, ...]
    words: dict[str, str]
    criticals: tuple[InjuryRow, ...]
