"""Genesys on a phone."""

from msgspec.structs import replace

from rules.genesys.model.state import Combatant, OwedCheck, State
from rules.genesys.turn import rolls
from tracker.phones.genesys import cards, listing, on_tv, pools
from tracker.phones.phone_ui import PhoneUI


def _for_options(seen: State, real: State) -> State:
    party = [name for name, who in seen.combatants.items() if who.side == "pc"]
    saves = [
        OwedCheck(who=s.who, cause="", skills=s.skills, difficulty=s.difficulty) for s in real.saves if s.who in party
    ]
    boosts = tuple(name for name in real.passed_boosts if name in party)
    return replace(seen, house=real.house, passed_boosts=boosts, saves=tuple(saves))


def _moment(state: State, who: Combatant) -> object:
    mine = rolls.open_roll(state, who.name)
    is_theirs = state.active == who.name
    return state.round, state.slot, state.active, is_theirs and state.turn, mine and mine.left


PHONE_UI = PhoneUI(
    order=cards.order,
    banner=cards.banner,
    summary=cards.summary,
    board=lambda state: None,
    card=cards.card,
    for_the_room=on_tv.for_the_room,
    symbols=on_tv.SYMBOLS,
    for_options=_for_options,
    moment=_moment,
    situation=cards.situation,
    pool=pools.pool,
    result=pools.result,
    as_listed=listing.as_listed,
    difference=on_tv.difference,
    ranges=on_tv.ranges,
)
