"""Genesys on a phone."""

from msgspec.structs import replace

from rules.genesys.model.state import Combatant, State
from rules.genesys.turn import rolls
from tracker.phones.genesys import cards, pools
from tracker.phones.phone_ui import PhoneUI


def _with_house_rules(seen: State, real: State) -> State:
    party = [name for name, who in seen.combatants.items() if who.side == "pc"]
    return replace(seen, house=real.house, passed_boosts=tuple(name for name in real.passed_boosts if name in party))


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
    with_house_rules=_with_house_rules,
    moment=_moment,
    is_the_gms_to_spend=lambda state: any(set("hd") & set(roll.left) for roll in rolls.open_rolls(state)),
    pool=pools.pool,
    result=pools.result,
)
