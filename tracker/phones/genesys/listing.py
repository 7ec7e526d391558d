"""How a phone lists Genesys options: a crew's by what they are for, with the likely ones first."""

from collections.abc import Callable
from functools import partial

from rules.core.draft import Command
from rules.core.options import Offer, Pick, Picks, named
from rules.core.words import Lookup
from rules.genesys.model.state import Combatant, State

_FLYING = (
    *("accelerate", "decelerate", "evade", "brace", "punch", "stay", "steer closer", "steer away"),
    *("travel closer", "travel away", "drive", "outfly"),
)
_OF_THE_CREW = ("copilot", "plot", "boost", "direct", "scan", "hack", "jam", "spoof", "repair", "angle")
_OF_A_GUNNER = ("attack", "aim", "reload", "prepare", "barrage", "blanket barrage")
# For those whose line in the reference is written for the GM.
_TEXTS = {
    "accelerate": "Go faster. A leap in speed costs system strain.",
    "decelerate": "Go slower. A sudden drop costs system strain.",
    "evade": "Attacks on the vehicle are harder until your next turn, and so are its own.",
    "brace": "Until your next turn, system strain can soften a hit or a critical.",
    "punch": "Go to top speed at once, for system strain.",
    "stay": "Your attacks are better until your next turn, and so are those on you.",
    "steer closer": "Close the range, as far as your speed allows.",
    "steer away": "Open the range, as far as your speed allows.",
    "drive": "A check to get through something dangerous.",
    "outfly": "A check to get on an enemy's tail, which helps your attacks on them.",
    "attack": "Fire one of the vehicle's weapons.",
}
_FROM_THE_BOOKS = "books"


def _aboard(state: State, who: Combatant, offer: Offer) -> Offer:
    """The crew's work is seldom the pilot's, and what one does on foot is seldom wanted aboard."""
    if offer.group not in ("action", "maneuver", "move") or offer.id.startswith(("use ", "power ", "cast ")):
        return offer
    is_the_pilot = state.combatants[who.aboard].craft.pilot == who.name
    offer = offer._replace(text=_TEXTS.get(offer.id) or offer.text or state.setting.sheet.maneuvers.get(offer.id, ""))
    if offer.id in _FLYING:
        return offer._replace(heading="Flying")
    if offer.id in _OF_A_GUNNER:
        return offer._replace(heading="The guns")
    return offer._replace(heading="The crew's work", is_rare=is_the_pilot or offer.id not in _OF_THE_CREW)


def _conjure_from_the_books(make: Callable[[Picks], Command], picks: Picks) -> Command:
    if picks.one("kind") == _FROM_THE_BOOKS:
        picks = Picks(picks | {"kind": ("creature",), "what": picks.all("creature")})
    return make(picks)


def _with_creatures(offer: Offer, lookup: Lookup[Combatant]) -> Offer:
    kind, what, *others = offer.choices
    names = lookup.names_in_the_books("minion")
    if not names or isinstance(offer.make, Command):
        return offer
    usual = [each for each in kind.values if each.value == "usual"]
    typed = [each._replace(label="another creature") if each.value == "creature" else each for each in kind.values]
    kind = kind._replace(values=[*usual, Pick(_FROM_THE_BOOKS, "a creature"), *typed[len(usual) :]])
    creatures = named("creature", "Which?", names)._replace(needs=(_FROM_THE_BOOKS,))
    choices = [kind, creatures, what._replace(needs=("tool", "creature")), *others]
    return offer._replace(choices=choices, make=partial(_conjure_from_the_books, offer.make))


def as_listed(state: State, who: Combatant, offer: Offer, lookup: Lookup[Combatant]) -> Offer:
    if offer.id == "bail":
        offer = offer._replace(warning=f"You would leave {who.aboard}, and it would go on without you.")
    if offer.id == "spend crit":
        offer = offer._replace(rolls=True)
    if offer.id.startswith("cast ") and [each.name for each in offer.choices[:2]] == ["kind", "what"]:
        offer = _with_creatures(offer, lookup)
    return _aboard(state, who, offer) if who.aboard else offer
