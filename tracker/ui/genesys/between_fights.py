"""What is done to a Genesys party between fights."""

from functools import partial

from rules.core.names import listed
from rules.core.words import quote
from rules.genesys.combat.recovery import first_checks
from rules.genesys.force import morality
from rules.genesys.game import GAME
from rules.genesys.model.state import State
from tracker.ui.game_ui import PartyLine
from tracker.ui.genesys.sheets.belongings import ITS_COST, LEARNING


def _xp(member: str, text: str) -> str:
    return f"xp {text}" if text[:1].isalpha() else f"xp party {text}"


def _resting(state: State) -> str:
    pools = [f"{check.who} {check.pool}" for check in first_checks(GAME, state)]
    if not pools:
        return "How many nights?"
    return f"How many nights? A week ends with Resilience for {listed(pools, 'and', 9)}. With real dice: 7 =ss/f"


def _typed(verb: str, member: str, text: str) -> str:
    return f"{verb} ={text.lstrip('=')}" if text else verb


def _shares(kind: str, state: State) -> str:
    shares = [f"{who.name} {getattr(who, kind)}" for who in morality.have(state, kind)]
    return f"{', '.join(shares)}. Enter rolls the d100, or type it."


def _conflicts(state: State) -> str:
    everyone = [f"{who.name} has {who.conflict}" for who in morality.have(state, "morality")]
    return f"{', '.join(everyone)}. Enter rolls each d10, or type them, as in 7/3."


def _share(key: str, kind: str) -> PartyLine:
    line = PartyLine(
        key, kind.title(), partial(_shares, kind), partial(_typed, kind), is_asked_as_a_session_begins=True
    )
    return line._replace(is_wanted=partial(morality.have, kind=kind))


LINES = (
    _share("O", "obligation"),
    _share("D", "duty"),
    PartyLine(
        "C",
        "settle Conflict",
        _conflicts,
        partial(_typed, "morality"),
        is_offered_as_a_session_ends=True,
        is_wanted=partial(morality.have, kind="morality"),
    ),
    PartyLine(
        "X", "XP", lambda state: "15 for everyone, or a name and a number.", _xp, is_offered_as_a_session_ends=True
    ),
    PartyLine("R", "long rest", _resting, lambda member, text: f"rest {text}", "7", is_offered_as_a_session_ends=True),
    PartyLine(
        "K",
        "stock",
        lambda state: "A thing and its count, as in stimpack 2, or grenade +1. What has no count has no limit.",
        lambda member, text: f"stock {quote(member)} {text}",
        is_for_a_member=True,
    ),
    PartyLine(
        "L",
        "learn",
        lambda state: LEARNING,
        lambda member, text: f"learn {quote(member)} {quote(text)}",
        then=("xp", ITS_COST),
        is_for_a_member=True,
    ),
)
