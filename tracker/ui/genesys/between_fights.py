"""What is done to a Genesys party between fights."""

from rules.core.names import listed
from rules.core.words import quote
from rules.genesys.combat.resting import first_checks
from rules.genesys.game import GAME
from rules.genesys.model.state import State
from tracker.ui.game_ui import PartyLine
from tracker.ui.genesys.sheets.belongings import LEARNING


def _xp(member: str, text: str) -> str:
    return f"xp {text}" if text[:1].isalpha() else f"xp party {text}"


def _resting(state: State) -> str:
    pools = [f"{check.who} {check.pool}" for check in first_checks(GAME, state)]
    if not pools:
        return "How many nights?"
    return f"How many nights? A week ends with Resilience for {listed(pools, 'and', 9)}. With real dice: 7 =ss/f"


LINES = (
    PartyLine(
        "X", "XP", lambda state: "15 for everyone, or a name and a number.", _xp, is_offered_as_a_session_ends=True
    ),
    PartyLine("R", "long rest", _resting, lambda member, text: f"rest {text}", "7", is_offered_as_a_session_ends=True),
    PartyLine(
        "L",
        "learn",
        lambda state: LEARNING,
        lambda member, text: f"learn {quote(member)} {quote(text)}",
        is_for_a_member=True,
    ),
)
