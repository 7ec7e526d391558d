"""The rules reference, with this fight's house rules filled in."""

from rules.core.game import Page
from rules.specops.combat.explosives import RADII
from rules.specops.model import CLOSE_RANGE, FLANKING_DICE, GRAVE_HIT, GUNS, TURNS_TO_LIVE, State
from rules.specops.turn.dice import die_in_words

_ENDS = {"either": "either end", "both": "both ends"}
_SMALL_HITS = {
    "nonlethal": "Life is lost. At Life 0 they are out, and do not bleed.",
    "lethal": "Life is lost. At Life 0 an enemy dies; a squad member is out and bleeding.",
}
_GRAVE_HITS = {
    "bleed": "Dead at Life 0, and otherwise bleeding.",
    "fatal": "Dead.",
    "enemies": "An enemy is dead. A squad member is dead at Life 0, and otherwise bleeding.",
}


def pages(state: State) -> list[Page]:
    rules = state.house
    rolls = (
        ("die", die_in_words(rules)),
        (
            "Might",
            f"Melee, and shots with {_ENDS[rules.indoors]} indoors or at up to {CLOSE_RANGE} tiles. Kevlar saves.",
        ),
        ("Agility", "All longer shots."),
        ("Wisdom", "Frags, flashbangs, smoke, launchers, C4 and first aid."),
        ("turn", f"One move of up to {rules.move} tiles and one action, in either order."),
        (
            "flanked or unaware",
            f"+{FLANKING_DICE} dice, once." + (" A target in the open gives them too." if rules.flank_open else ""),
        ),
    )
    damage = (
        ("1 limb, 2 body", _SMALL_HITS[rules.small_hits]),
        (f"{GRAVE_HIT}+ chest, neck or head", _GRAVE_HITS[rules.grave_hits]),
        ("bleeding", f"1 Life after the first turn, never the last point; dead after {TURNS_TO_LIVE} turns."),
        ("stabilize", "An action of someone else, on a neighbouring tile."),
    )
    cover = (
        ("half", f"Stops 1 star, and is gone after {rules.cover_hits}. It can be vaulted. Pinned there: 2 dice fewer."),
        ("full", f"Stops {rules.full_cover_stars}. A blast makes it half cover. Pinned there: 1 die fewer."),
        (
            "smoke",
            f"6 x 6 tiles of half cover from every side, for {rules.smoke_rounds} rounds. Support only. No help in "
            f"melee.",
        ),
        (
            "suppress",
            "Primary weapon, 2 ammunition, at a target with cover. One star pins; leaving cover draws a free shot.",
        ),
        ("LMG", "A Heavy suppresses for 1 ammunition, with one more die on the roll, the penalty and the free shot."),
    )
    weapons = (
        *((weapon, f"{gun.magazine} before reloading, which takes the turn.") for weapon, gun in GUNS.items()),
        *((name, f"Radius {radius}.") for name, radius in RADII.items()),
        ("throw", f"{rules.throw} tiles. Explosives are for Heavy and Support; anyone has flashbangs."),
    )
    power = (
        ("star", "One more on the roll just made."),
        ("kevlar", "Roll Might; each star takes 1 off the hit just taken."),
        ("reload, run", "A reload in no time, or a second move."),
        ("first aid", "A Support's action: 1 Life for each star, and a neighbour is stabilized."),
    )
    ground = (
        ("door", "A wall until it is opened. Opening or closing a neighbouring one is free, once a turn."),
        ("breach", "C4 on a wall or a door: with a star it becomes floor, and the blast reaches both sides."),
        ("blast", "With a star, it opens the doors in its radius for good."),
        ("corners", "A wall directly beside someone is full cover." if rules.corners else "A wall is no cover."),
        ("fog", "The players see only what the squad has seen." if rules.fog else "The players see the whole map."),
    )
    titles = "Rolls and turns", "Damage", "Cover and suppression", "Weapons", "Power points", "Doors and sight"
    return list(map(Page, titles, (rolls, damage, cover, weapons, power, ground)))
