"""Spec Ops on a phone."""

from msgspec.structs import replace

from tracker.phones.phone_ui import PhoneUI
from tracker.phones.specops import cards, pools

PHONE_UI = PhoneUI(
    order=cards.turns,
    banner=cards.banner,
    summary=cards.summary,
    board=cards.board,
    card=cards.card,
    with_house_rules=lambda seen, real: replace(seen, house=real.house),
    moment=lambda state, who: (state.round, state.active, state.active == who.name and state.turn),
    is_the_gms_to_spend=lambda state: state.dash is not None,
    pool=pools.pool,
    result=pools.result,
)
