"""The rules reference, with this fight's house rules filled in."""

from rules.core.game import Page
from rules.specops.combat.explosives import RADII
from rules.specops.model import CLOSE_RANGE, FLANKING_DICE, GRAVE_HIT, MAGAZINES, TURNS_TO_LIVE, State
from rules.specops.turn.dice import die_in_words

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
        ("Might", f"Melee, and shots with either end indoors or at up to {CLOSE_RANGE} tiles. Kevlar saves."),
        ("Agility", "All longer shots."),
        ("Wisdom", "Frags, flashbangs, smoke, launchers, C4 and first aid."),
        ("turn", f"One move of up to {rules.move} tiles and one action, in either order."),
        ("flanked or unaware", f"+{FLANKING_DICE} dice, once."),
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
        *((weapon, f"{count} before reloading, which takes the turn.") for weapon, count in MAGAZINES.items()),
        *((name, f"Radius {radius}.") for name, radius in RADII.items()),
        ("throw", f"{rules.throw} tiles. Explosives are for Heavy and Support; anyone has flashbangs."),
    )
    power = (
        ("star", "One more on the roll just made."),
        ("kevlar", "Roll Might; each star takes 1 off the hit just taken."),
        ("reload, run", "A reload in no time, or a second move."),
        ("first aid", "A Support's action: 1 Life for each star, and a neighbour is stabilized."),
    )
    titles = "Rolls and turns", "Damage", "Cover and suppression", "Weapons", "Power points"
    return list(map(Page, titles, (rolls, damage, cover, weapons, power)))
