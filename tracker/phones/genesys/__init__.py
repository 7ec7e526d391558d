"""Genesys on a phone."""

from tracker.phones.deeds import Handset
from tracker.phones.genesys import cards, offering, pools

HANDSET = Handset(
    order=cards.order,
    banner=cards.banner,
    summary=cards.summary,
    board=lambda state: None,
    card=cards.card,
    with_house_rules=offering.with_house_rules,
    deeds=offering.deeds,
    moment=offering.moment,
    pool=pools.pool,
    result=pools.result,
)
