"""Closing to engaged range as a part of an attack, at the price of the maneuvers that it takes."""

from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.genesys.model import distances
from rules.genesys.model.distances import ENGAGED
from rules.genesys.model.state import BANDS, Draft
from rules.genesys.turn import ranges
from rules.genesys.turn.riding import move_of


def _moves(draft: Draft, who: str, target: str) -> None:
    """Out of any other melee first, and then band by band."""
    enemies = distances.engaged_enemies(draft.state, draft[who])
    if enemies and distances.band(draft[who], draft[target]) != ENGAGED:
        move_of(draft.state, who, enemies[0].name, 1).resolve(draft)
    while distances.band(draft[who], draft[target]) != ENGAGED:
        move_of(draft.state, who, target, -1).resolve(draft)


def close_in(draft: Draft, who: str, target: str) -> None:
    """If the maneuvers are not to be had and the GM forces it, the two are simply engaged, at no price."""
    try:
        _moves(Draft(draft.game, draft.state, Dice(0)), who, target)
    except Refusal:
        band = BANDS[distances.band(draft[who], draft[target])]
        draft.forbid(f"{who} has not the maneuvers to engage {target} from {band} range.")
        ranges.SetRange(who, target, ENGAGED).resolve(draft)
    else:
        _moves(draft, who, target)
