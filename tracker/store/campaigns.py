"""Renaming a campaign and putting it in the bin: its party and its fights together."""

from rules.core.names import valid_name
from rules.core.refusal import Refusal
from tracker.store import Store, layout
from tracker.store.addresses import key_of_campaign
from tracker.store.fights import Listing
from tracker.store.party import Party, party_of


def fights_of(store: Store, party: Party, binned: bool = False) -> list[Listing]:
    """The party may be a new one, which is not stored yet."""
    parties = [party, *(other for other in store.parties.as_stored() if other.id != party.id)]
    return [fight for fight in store.fights.list(binned) if fight.header and party_of(parties, fight.header) is party]


def _require_free(parties: list[Party], party: Party, name: str) -> None:
    for other in parties:
        if other.id != party.id and other.is_called(party.ruleset, name):
            raise Refusal(f"There is another campaign called {other.campaign}. Rename that one first.")


def _stored(parties: list[Party], party: Party) -> Party:
    for other in parties:
        if other.id == party.id and not other.binned:
            return other
    raise Refusal("That campaign has been deleted in the meantime.")


def _hold_on_to_its_fights(store: Store, party: Party) -> None:
    """Before a campaign gives up its name, each of its fights must know it by its id, and none may be open."""
    fights = fights_of(store, party)
    for fight in fights:
        store.fights.require_closed(fight)
    for fight in (*fights, *fights_of(store, party, binned=True)):
        if fight.header and fight.header.campaign_id != party.id:
            store.fights.tie_to_its_campaign(fight)


def rename(store: Store, party: Party, name: str) -> None:
    """The name changes in one write, so that no kill can split the campaign. Its fights are read with that name."""
    name = valid_name(name)
    _require_free(store.parties.all(), party, name)
    _hold_on_to_its_fights(store, party)
    old_key, new_key = (key_of_campaign(party.ruleset, each) for each in (party.campaign, name))
    with store.addresses.moving(old_key, new_key), store.parties.changing_all() as parties:
        _require_free(parties, party, name)
        _stored(parties, party).campaign = name


def delete(store: Store, party: Party) -> Party:
    """Returns it as it is in the bin."""
    _hold_on_to_its_fights(store, party)
    fights = fights_of(store, party)
    with store.parties.changing_all() as parties:
        binned = _stored(parties, party)
        binned.binned, binned.binned_fights = layout.now(), [fight.header.id for fight in fights if fight.header]
    for fight in fights:
        store.fights.delete(fight)
    return binned


def restore(store: Store, party: Party) -> None:
    _require_free(store.parties.all(), party, party.campaign)
    for fight in store.fights.list(binned=True):
        if fight.header and fight.header.id in party.binned_fights:
            store.fights.restore(fight)
    store.parties.take_out_of_the_bin(party)
