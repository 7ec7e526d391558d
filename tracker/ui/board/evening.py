"""A fight's place in the evening: its session, and the party as it is now."""

from contextlib import suppress

from rules.core.refusal import Refusal
from tracker.ui.desk import Desk
from tracker.ui.pages import sessions


def catch_up(desk: Desk) -> None:
    """A fight that was prepared earlier takes in what has happened to the party since."""
    state = desk.state
    # An older save does not say what the party was then, so the GM's own changes could not be told apart.
    is_too_old = not state.party_taken and any(who.party_name for who in state.combatants.values())
    if state.round or state.outcome or not desk.encounter.carries or not state.combatants or is_too_old:
        return
    with suppress(Refusal, OSError):
        desk.do("party only=changes")
        desk.say(f"The party is as the last fight left it. {desk.key('undo')} takes that back.", "good")


def toggle_session(desk: Desk) -> None:
    desk.screen.settle()
    if sessions.toggle(desk.shell, desk.game, desk.state.campaign):
        catch_up(desk)
