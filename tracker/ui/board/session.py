"""A fight's place in the evening: its session, and the party as it is now."""

from collections.abc import Callable
from contextlib import suppress

from rules.core.refusal import Refusal
from tracker.store.addresses import key_of_campaign
from tracker.store.party_history import Question
from tracker.ui.controller import Controller
from tracker.ui.pages import sessions


def catch_up(controller: Controller) -> None:
    """A fight that was prepared earlier takes in what has happened to the party since."""
    state = controller.state
    if state.round or state.outcome or not controller.encounter.carries or not state.combatants:
        return
    with suppress(Refusal, OSError):
        controller.enter("party only=changes")
        if not any(fact.tone() == "warning" for fact in controller.last_facts()):
            controller.say(f"The party is as the last fight left it. {controller.key('undo')} takes that back.", "good")


def questions(controller: Controller) -> list[Question]:
    """What the GM has to settle, once the party has what this fight has left it."""
    controller.screen.settle()
    with suppress(Refusal, OSError):
        return controller.shell.store.parties.questions(controller.game, controller.state.campaign)
    return []


def toggle_session(controller: Controller) -> None:
    controller.screen.settle()
    before, controller.undo_first = controller.encounter.head, None

    def changed(take_back: Callable[[], None]) -> None:
        def undo() -> None:
            while controller.encounter.head != before:
                controller.undo()
            take_back()

        catch_up(controller)
        controller.undo_first = controller.encounter.head, undo

    sessions.toggle(controller.shell, controller.game, controller.state.campaign, changed)


def offer_phones(controller: Controller) -> None:
    campaign = key_of_campaign(controller.game.key, controller.state.campaign)
    if controller.shell.store.addresses.get(campaign).is_on:
        controller.say(
            f"Phones were on last time. {controller.key('phones')} brings them back, with their seats.", "good"
        )
