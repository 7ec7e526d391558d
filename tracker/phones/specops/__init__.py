"""Spec Ops on a phone."""

from msgspec.structs import replace

from rules.specops.field import fog
from rules.specops.model import State
from tracker.phones.phone_ui import PhoneUI
from tracker.phones.specops import cards, on_tv, pools


def _for_options(seen: State, real: State) -> State:
    """The mark of where someone was last seen stands in nobody's way."""
    in_sight = {name: who for name, who in seen.combatants.items() if fog.is_seen(seen, who)}
    return replace(seen, house=real.house, combatants=in_sight)


PHONE_UI = PhoneUI(
    order=cards.turns,
    banner=cards.banner,
    summary=cards.summary,
    board=cards.board,
    card=cards.card,
    for_the_room=on_tv.for_the_room,
    symbols=on_tv.SYMBOLS,
    for_options=_for_options,
    moment=lambda state, who: (state.round, state.active, state.active == who.name and state.turn),
    situation=cards.situation,
    pool=pools.pool,
    result=pools.result,
    places=on_tv.places,
    area=on_tv.area,
)
