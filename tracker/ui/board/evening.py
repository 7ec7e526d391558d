"""A fight's place in the evening: its session, and the party as it is now."""

from contextlib import suppress

from rules.core.refusal import Refusal
from tracker.store.party_history import Question
from tracker.ui.desk import Desk
from tracker.ui.pages import sessions


def catch_up(desk: Desk) -> None:
    """A fight that was prepared earlier takes in what has happened to the party since."""
    state = desk.state
    if state.round or state.outcome or not desk.encounter.carries or not state.combatants:
        return
    with suppress(Refusal, OSError):
        desk.do("party only=changes")
        if not any(fact.tone() == "warning" for fact in desk.last_facts()):
            desk.say(f"The party is as the last fight left it. {desk.key('undo')} takes that back.", "good")


def questions(desk: Desk) -> list[Question]:
    """What the GM has to settle, once the party has what this fight has left it."""
    desk.screen.settle()
    with suppress(Refusal, OSError):
        return desk.shell.store.parties.questions(desk.game, desk.state.campaign)
    return []


def toggle_session(desk: Desk) -> None:
    desk.screen.settle()
    if sessions.toggle(desk.shell, desk.game, desk.state.campaign):
        catch_up(desk)
