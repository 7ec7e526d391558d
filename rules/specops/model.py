"""The state of a Spec Ops fight. Tiles are stored by name, such as C4."""

from typing import Annotated, Literal

from rules.core import draft, words
from rules.core.state import Fight, Fighter, Value, Who, one_of

SIDES = ("squad", "enemy")
TRAITS = ("might", "agility", "wisdom")
COVERS = ("none", "half", "full", "smoke")
MAGAZINES = {"primary": 4, "sidearm": 2, "launcher": 1}
CLOSE_RANGE = 6
FLANKING_DICE = 2
GRAVE_HIT = 3
TURNS_TO_LIVE = 2
UNAWARE = "unaware"


class Kit(Value, frozen=True, kw_only=True):
    """What sets a class apart. The rules ask for these, and never for a class."""

    # "rocket", "grenade" or none.
    launcher: str = ""
    explosives: bool = False
    smoke: bool = False
    first_aid: bool = False
    lmg: bool = False


CLASSES = {
    "soldier": Kit(),
    "heavy": Kit(launcher="rocket", explosives=True, lmg=True),
    "support": Kit(launcher="grenade", explosives=True, smoke=True, first_aid=True),
}


class Effect(Value, frozen=True):
    """A condition: its name, the dice that it adds to every roll, and how many of the bearer's turns it lasts."""

    name: str
    dice: int = 0
    turns: int = 0
    # The turn in which it began does not count.
    begun: bool = False


class Soldier(Fighter, frozen=True, kw_only=True):
    kind: Annotated[str, one_of(*CLASSES)] = "soldier"
    might: int = 2
    agility: int = 2
    wisdom: int = 2
    most_life: int = 4
    most_pp: int = 2

    life: int = 4
    pp: int = 2
    # Attacks made with each weapon since it was loaded.
    fired: dict[str, int] = {}
    effects: tuple[Effect, ...] = ()
    at: str = ""
    suppressing: Who = ""
    # Follows from the others' `suppressing`.
    pinned_by: tuple[Who, ...] = ()
    initiative: int | None = None
    last_target: Who = ""

    # Off the map, what the GM last said: their cover, the stars that it has stopped, and who is at close range.
    cover: str = "none"
    cover_wear: int = 0
    close_to: tuple[Who, ...] = ()

    @property
    def kit(self) -> Kit:
        return CLASSES[self.kind]

    @property
    def weapons(self) -> tuple[str, ...]:
        return tuple(MAGAZINES) if self.kit.launcher else ("primary", "sidearm")

    def ammo(self, weapon: str) -> int:
        return max(0, MAGAZINES[weapon] - self.fired.get(weapon, 0)) if weapon in self.weapons else 0

    def effect(self, name: str) -> Effect | None:
        return next((effect for effect in self.effects if effect.name == name), None)


class Cover(Value, frozen=True):
    """What shields a target from one direction."""

    kind: str = "none"
    tile: str = ""
    flanked: bool = False


class Hit(Value, frozen=True, kw_only=True):
    """One target of a roll, with the soldier as they were before it: a PP may still change what it came to."""

    before: Soldier
    cover: Cover = Cover()
    saved: int | None = None
    damage: int = 0


class Dash(Value, frozen=True):
    """A move that waits for a reaction shot."""

    who: Who
    to: str = ""
    cover: str = "none"


class Blow(Value, frozen=True, kw_only=True):
    """What the last roll is doing to others, for as long as a star or a kevlar save can change it."""

    by: Who
    kind: Literal["shot", "suppress", "blast", "flash", "aid"]
    cause: str
    stars: int = 0
    hits: tuple[Hit, ...] = ()
    # The cover tiles that it may wear down, as they were: (terrain, stars stopped).
    terrain: dict[str, tuple[str, int]] = {}
    # For a reaction shot, where its target is going.
    then: Dash | None = None


class Roll(Value, frozen=True, kw_only=True):
    who: Who
    trait: str
    dice: int = 0
    stars: int = 0
    moons: int = 0
    skulls: int = 0
    # "blow" or "save" while a PP can add a star that counts there; "check" if it only counts in the log; else "".
    open: str = ""


class Smoke(Value, frozen=True):
    at: str
    rounds: int


class Charge(Value, frozen=True):
    at: str
    by: Who


class Turn(Value, frozen=True):
    moves: int = 1
    action: bool = True
    moved: bool = False
    ran: bool = False


class House(Value, frozen=True, kw_only=True):
    # How many faces show a star, nothing, a moon and a skull.
    die: tuple[int, int, int, int] = (6, 4, 1, 1)
    min_dice: int = 0
    initiative: Literal["sides", "agility"] = "sides"
    move: int = 5
    full_cover_stars: int = 1
    cover_hits: int = 3
    smoke_rounds: int = 3
    throw: int = 8
    small_hits: Literal["nonlethal", "lethal"] = "nonlethal"
    grave_hits: Literal["bleed", "fatal", "enemies"] = "bleed"


class State(Fight[Soldier], frozen=True, kw_only=True):
    house: House = House()
    map: tuple[str, ...] = ()
    # The stars that each half cover tile has stopped.
    wear: dict[str, int] = {}
    smoke: tuple[Smoke, ...] = ()
    charges: tuple[Charge, ...] = ()
    turn: Turn = Turn()
    # Those to which a PP can still add a star, one for each owner, and at the end the latest.
    rolls: tuple[Roll, ...] = ()
    blow: Blow | None = None
    dash: Dash | None = None

    @property
    def roll(self) -> Roll | None:
        """The latest."""
        return self.rolls[-1] if self.rolls else None


Draft = draft.Draft[State, Soldier]
Words = words.Words[State, Soldier]
