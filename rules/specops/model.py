"""The state of a Spec Ops fight. Tiles are stored by name, such as C4."""

from typing import Annotated, Literal

from rules.core import draft, words
from rules.core.state import Fight, Fighter, Value, Who, one_of

SIDES = ("squad", "enemy")
TRAITS = ("might", "agility", "wisdom")
COVERS = ("none", "half", "full", "smoke")
CLOSE_RANGE = 6
FLANKING_DICE = 2
GRAVE_HIT = 3
TURNS_TO_LIVE = 2
UNAWARE = "unaware"


class Gun(Value, frozen=True, kw_only=True):
    name: str
    slot: Literal["primary", "sidearm", "launcher"] = "primary"
    magazine: int
    # Added to its rolls, and to each hit that gets through.
    dice: int = 0
    damage: int = 0
    # In tiles; 0 for as far as can be seen.
    reach: int = 0
    # The ammunition that suppressing takes; 0 if it cannot. And the dice that it adds to the attempt, to what the
    # pinned lose, and to the reaction shot.
    suppress: int = 0
    pins: int = 0


GUNS = {
    "primary": Gun(name="rifle", magazine=4, suppress=2),
    "sidearm": Gun(name="sidearm", slot="sidearm", magazine=2),
    "launcher": Gun(name="launcher", slot="launcher", magazine=1),
}
SLOTS = tuple(GUNS)


class Kit(Value, frozen=True, kw_only=True):
    """What sets a class apart. The rules ask for these, and never for a class."""

    launcher: Literal["", "rocket", "grenade"] = ""
    explosives: bool = False
    smoke: bool = False
    first_aid: bool = False
    # Those that are not the usual ones.
    guns: tuple[Gun, ...] = ()


CLASSES = {
    "soldier": Kit(),
    "heavy": Kit(launcher="rocket", explosives=True, guns=(Gun(name="LMG", magazine=4, suppress=1, pins=1),)),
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
    # For a class of the table's own: its name and its kit. And their own weapons, which come before the kit's.
    title: str = ""
    own_kit: Kit | None = None
    guns: tuple[Gun, ...] = ()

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
    # They have attacked since their turn began, and so are seen through any fog.
    given_away: bool = False

    # Off the map, what the GM last said: their cover, the stars that it has stopped, and who is at close range.
    cover: str = "none"
    cover_wear: int = 0
    close_to: tuple[Who, ...] = ()

    @property
    def kit(self) -> Kit:
        return self.own_kit or CLASSES[self.kind]

    @property
    def weapons(self) -> tuple[str, ...]:
        return SLOTS if self.kit.launcher else ("primary", "sidearm")

    def gun(self, slot: str) -> Gun:
        for gun in self.guns + self.kit.guns:
            if gun.slot == slot:
                return gun
        return GUNS[slot]

    @property
    def suppressing_gun(self) -> Gun:
        """The primary, unless only the sidearm can."""
        primary, sidearm = self.gun("primary"), self.gun("sidearm")
        return sidearm if sidearm.suppress and not primary.suppress else primary

    def ammo(self, weapon: str) -> int:
        return max(0, self.gun(weapon).magazine - self.fired.get(weapon, 0)) if weapon in self.weapons else 0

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

    @property
    def awaits_a_save(self) -> bool:
        return bool(self.damage) and self.saved is None


class Dash(Value, frozen=True):
    """A move that waits for a reaction shot."""

    who: Who
    to: str = ""
    cover: str = "none"


class Blow(Value, frozen=True, kw_only=True):
    """What the last roll is doing to others, for as long as a star or a kevlar save can change it."""

    # Nobody, for a hit that the GM has stated.
    by: Who
    kind: Literal["shot", "suppress", "blast", "flash", "aid", "hit"]
    cause: str
    stars: int = 0
    # What the weapon adds to a hit that gets through.
    more: int = 0
    hits: tuple[Hit, ...] = ()
    # The cover tiles that it may wear down, as they were: (terrain, stars stopped).
    terrain: dict[str, tuple[str, int]] = {}
    # The wall or the door that its charge is on.
    breach: str = ""
    # The tiles that its blast covers.
    area: tuple[str, ...] = ()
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
    door: bool = False
    # The tile that they were moving to when a sighting stopped them. They may still go on to it.
    halted_for: str = ""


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
    corners: bool = False
    fog: bool = False
    indoors: Literal["either", "both"] = "either"
    flank_open: bool = False


class State(Fight[Soldier], frozen=True, kw_only=True):
    house: House = House()
    map: tuple[str, ...] = ()
    # The stars that each half cover tile has stopped.
    wear: dict[str, int] = {}
    # The doors that a blast has opened for good; and where the squad comes in, on a map from the library.
    blown: tuple[str, ...] = ()
    entry: tuple[str, ...] = ()
    # Under fog: the map as the squad last saw each tile, with spaces elsewhere; the enemies whom they see now; the
    # others as they were when last seen; and the latest roll that they saw.
    known: tuple[str, ...] = ()
    in_sight: tuple[Who, ...] = ()
    last_seen: dict[Who, Soldier] = {}
    last_roll_seen: Roll | None = None
    smoke: tuple[Smoke, ...] = ()
    charges: tuple[Charge, ...] = ()
    turn: Turn = Turn()
    # Those to which a PP can still add a star, one for each owner, and at the end the latest.
    rolls: tuple[Roll, ...] = ()
    blow: Blow | None = None
    dash: Dash | None = None
    # The unaware who have seen a shot or a blast.
    witnesses: tuple[Who, ...] = ()

    @property
    def roll(self) -> Roll | None:
        """The latest."""
        return self.rolls[-1] if self.rolls else None


Draft = draft.Draft[State, Soldier]
Words = words.Words[State, Soldier]
