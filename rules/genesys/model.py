"""The state of a Genesys fight."""

from typing import Literal

from rules.draft import Draft
from rules.state import Fight, Fighter, Value, Who

CHARACTERISTICS = ("brawn", "agility", "intellect", "cunning", "willpower", "presence")
KINDS = ("pc", "minion", "rival", "nemesis")
BANDS = ("engaged", "short", "medium", "long", "extreme")
WEAR = ("undamaged", "minor", "moderate", "major", "destroyed")
LIMBS = ("left arm", "right arm", "left leg", "right leg")

Flag = Literal[
    "no action",
    "no maneuver",
    "no free maneuver",
    "no strain",
    "last slot",
    "no defense",
    "environment",
    "no environment",
    "called shot",
    "from a maneuver",
    "extra maneuver",
    "extra attack",
    "soaked",
    "bleeding",
    "lost arm",
    "permanent",
]
Ending = Literal[
    "check", "attack", "action", "maneuver", "move", "damage", "melee against", "this turn", "escape", "source down"
]


class Effect(Value, frozen=True, kw_only=True):
    """Anything that lasts: its source, what it changes, and when it ends."""

    name: str = ""
    # Effects with the same condition count once, however many sources they have.
    condition: str = ""
    text: str = ""
    by: Who = ""
    # The number of the injury that it belongs to; it ends when that is healed.
    injury: int = 0

    # Changes of dice, by the checks that they apply to: see `pool.tags`.
    dice: dict[str, str] = {}
    defense: tuple[int, int] = (0, 0)
    cover: int = 0
    stats: dict[str, int] = {}
    flags: tuple[Flag, ...] = ()
    # Suffered as each of the bearer's turns starts, and for each action.
    wounds: int = 0
    strain: int = 0
    action_strain: int = 0

    ends: tuple[Ending, ...] = ()
    # How many of the bearer's turns it lasts; the turn in which it began (`begun`) does not count.
    turns: int = 0
    begun: bool = False
    # How many ends of a round the bearer has left to live.
    doom: int = 0


class Weapon(Value, frozen=True, kw_only=True):
    name: str
    skill: str = ""
    # None while unknown. A crit of 0 cannot inflict criticals.
    damage: int | None = None
    crit: int | None = None
    adds_brawn: bool = False
    range: str = "engaged"
    qualities: dict[str, int] = {}
    one_handed: bool = False
    notes: str = ""

    fired: int = 0
    prepared: int = 0
    ready_in_round: int = 0
    dropped: bool = False
    empty: bool = False


class Injury(Value, frozen=True, kw_only=True):
    number: int
    name: str
    total: int
    severity: int
    text: str = ""
    # "ask" until the GM has picked one.
    limb: str = ""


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
    does: Literal["", "drop", "story point", "again", "cripple", "maim", "weaken", "weaken for good", "kill"] = ""


class Combatant(Fighter, frozen=True, kw_only=True):
    kind: str = "rival"
    brawn: int = 2
    agility: int = 2
    intellect: int = 2
    cunning: int = 2
    willpower: int = 2
    presence: int = 2
    # A minion group's skills are only listed: its rank comes from its size.
    skills: dict[str, int] = {}
    # The characteristic of each skill that names its own.
    skill_stats: dict[str, str] = {}
    talents: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    # For a minion group, one member's.
    wound_threshold: int = 10
    strain_threshold: int = 10
    soak: int = 2
    defense: tuple[int, int] = (0, 0)
    # Published stat blocks have Defensive and Deflection counted in already.
    defense_counted: bool = False
    silhouette: int = 1
    count: int = 1

    members: int = 1
    wounds: int = 0
    strain: int = 0
    effects: tuple[Effect, ...] = ()
    injuries: tuple[Injury, ...] = ()
    # The modifier of each critical roll that is owed, oldest first.
    owed: tuple[int, ...] = ()
    wear: dict[str, int] = {}
    painkillers: int = 0
    treated: bool = False
    recovered: bool = False

    # (successes, advantage) for each slot that they rolled.
    initiative: tuple[tuple[int, int], ...] = ()
    # Everyone with the same number, other than 0, is engaged.
    engagement: int = 0
    # The band to each other combatant, and -1 or 1 when halfway to the next.
    ranges: dict[Who, tuple[int, int]] = {}
    last_target: Who = ""
    last_weapon: str = ""


class Slot(Value, frozen=True):
    side: str
    success: int
    advantage: int
    roller: Who
    taken: Who = ""


class Turn(Value, frozen=True):
    action: bool = False
    maneuvers: int = 0
    free_used: bool = False
    strained: bool = False
    bought: int = 0


class Hit(Value, frozen=True, kw_only=True):
    """One hit, with enough of what went before it for a parry to take part of it back."""

    target: Who
    weapon: Weapon
    damage: int
    soak: int
    track: str = "wounds"
    before: int = 0
    owed_before: int = 0
    interrupted: tuple[Effect, ...] = ()
    melee: bool = False
    critical: bool = False
    parried: bool = False

    @property
    def dealt(self) -> int:
        return max(0, self.damage - self.soak)


class Roll(Value, frozen=True, kw_only=True):
    """The last check, and what is left to spend of it while it is open."""

    who: Who
    pool: str = ""
    automatic: str = ""
    success: int = 0
    advantage: int = 0
    triumph: int = 0
    despair: int = 0
    secret: bool = False

    open: bool = False
    # One letter for each symbol not yet spent.
    left: str = ""
    spent: tuple[str, ...] = ()
    targets: tuple[Who, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    hits: tuple[Hit, ...] = ()
    autofire: bool = False
    stun: bool = False
    called: bool = False


class Guided(Value, frozen=True):
    who: Who
    target: Who
    weapon: Weapon


class House(Value, frozen=True, kw_only=True):
    engaged_ranged: Literal["sheet", "book"] = "sheet"
    guarded_vs_ranged: bool = False
    defense_cap: int = 4
    skills: dict[str, str] = {}
    # Empty for the standard table.
    criticals: tuple[InjuryRow, ...] = ()


class State(Fight[Combatant], frozen=True, kw_only=True):
    house: House = House()
    slots: tuple[Slot, ...] = ()
    slot: int = 0
    turn: Turn = Turn()
    roll: Roll | None = None
    story_points: tuple[int, int] = (0, 1)
    # Who has passed a boost on to the next ally to make a check, once for each boost.
    passed_boosts: tuple[Who, ...] = ()
    guided: tuple[Guided, ...] = ()


Step = Draft[State, Combatant]
