"""Spec Ops on a phone."""

from msgspec.structs import replace

from tracker.phones.deeds import Handset
from tracker.phones.specops import cards, offering

HANDSET = Handset(
    order=cards.turns,
    banner=cards.banner,
    summary=cards.summary,
    board=cards.board,
    card=cards.card,
    with_house_rules=lambda seen, real: replace(seen, house=real.house),
    deeds=offering.deeds,
    moment=lambda state, who: (state.round, state.active, state.active == who.name and state.turn),
    pool=offering.pool,
    result=offering.result,
)
