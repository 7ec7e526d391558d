"""Renaming a campaign and putting it in the bin: its party and its fights together."""

from contextlib import ExitStack

from msgspec.structs import replace

from rules.core.events import Event, Set
from rules.core.names import folded, valid_name
from rules.core.refusal import Refusal
from rules.core.words import quote, tokens
from tracker.fight.encounter import Encounter
from tracker.fight.history import Step
from tracker.store import Store, layout
from tracker.store.addresses import key_of_campaign
from tracker.store.fights import Listing
from tracker.store.party import Party


def fights_of(store: Store, party: Party) -> list[Listing]:
    found = []
    for fight in store.fights.list():
        if fight.header and Party(fight.header.campaign, fight.header.ruleset).key() == party.key():
            found.append(fight)
    return found


def _require_free(parties: list[Party], party: Party, name: str) -> None:
    for other in parties:
        if other.key() == Party(name, party.ruleset).key() and other.key() != party.key():
            raise Refusal(f"There is another campaign called {other.campaign}. Rename that one first.")


def _renamed_event(event: Event, old: str, new: str) -> Event:
    if isinstance(event, Set) and "campaign" in event.values and folded(event.values["campaign"]) == folded(old):
        return Set(event.values | {"campaign": new})
    return event


def _renamed_step(step: Step, old: str, new: str) -> Step:
    """The line and what it was given follow too, so that the step can still be amended."""
    given, line = {}, step.line
    for question, answer in step.given.items():
        kind, _, campaign = question.partition(":")
        is_ours = kind in ("party", "shared") and folded(campaign) == folded(old)
        given[f"{kind}:{new}" if is_ours else question] = answer
    if given.keys() != step.given.keys():
        options = [line[token.start : token.end] for token in tokens(line) if token.key]
        line = " ".join(["party", quote(new), *options])
    events = tuple(_renamed_event(event, old, new) for event in step.events)
    return replace(step, line=line, events=events, given=given)


def _in_campaign(encounter: Encounter, old: str, new: str) -> Encounter:
    moved = encounter.blank()
    for step in encounter.steps:
        moved.record(_renamed_step(step, old, new))
    moved.undone = encounter.undone
    moved.go(encounter.head)
    return moved


def rename(store: Store, party: Party, name: str) -> None:
    """The party comes last, so that after a kill halfway the same rename finishes the work."""
    name = valid_name(name)
    _require_free(store.parties.all(), party, name)
    with ExitStack() as stack:
        saves = [stack.enter_context(store.fights.open(fight)) for fight in fights_of(store, party)]
        for save in saves:
            save.rewrite(_in_campaign(save.encounter, party.campaign, name))
    store.addresses.rename(key_of_campaign(party.ruleset, party.campaign), key_of_campaign(party.ruleset, name))
    with store.parties.changing_all() as parties:
        _require_free(parties, party, name)
        for other in parties:
            if other.key() == party.key():
                other.campaign = name


def delete(store: Store, party: Party) -> Party:
    """Returns it as it is in the bin."""
    fights = fights_of(store, party)
    # One that is open in another terminal is refused before anything is moved.
    for fight in fights:
        store.fights.require_closed(fight)
    with store.parties.changing_all() as parties:
        binned = next((other for other in parties if other.key() == party.key()), None)
        if binned is None:
            raise Refusal("That campaign has been renamed or deleted in the meantime.")
        binned.binned, binned.binned_fights = layout.now(), [fight.header.id for fight in fights if fight.header]
    for fight in fights:
        store.fights.delete(fight)
    return binned


def restore(store: Store, party: Party) -> None:
    _require_free(store.parties.all(), party, party.campaign)
    for fight in store.fights.list(binned=True):
        if fight.header and fight.header.id in party.binned_fights:
            store.fights.restore(fight)
    with store.parties.changing_all() as parties:
        _require_free(parties, party, party.campaign)
        for other in parties:
            if other.key() == party.key():
                other.binned, other.binned_fights = "", []
