"""Playing a line on a campaign's party, outside any fight."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.draft import Command, play
from rules.core.facts import Fact
from rules.core.game import Game
from rules.core.state import Fight
from tracker.store import Store


class Played(NamedTuple):
    facts: list[Fact]
    undo: Callable[[], None]


def party_as_a_fight(store: Store, game: Game, campaign: str) -> Fight:
    party = store.parties.of(game, campaign)
    state = game.with_house(game.state(campaign=campaign), party.house_rules())
    return replace(state, combatants={member.name: member for member in party.combatants()})


def play_on_the_party(store: Store, game: Game, state: Fight, command: Command, seed: int | None = None) -> Played:
    """`state` is that of `party_as_a_fight`. What a recap tells of is noted in the session."""
    draft, campaign = play(game, state, command, Dice(seed)), state.campaign
    edits = [
        (member, replace(game.carried(draft[name]), member_id=member.member_id))
        for name, member in state.combatants.items()
        if draft[name] != member
    ]
    notes = [fact.words() for fact in draft.facts if fact.is_for_the_recap() and fact.audience == "table"]
    store.parties.edit(game, campaign, edits)
    store.parties.note_in_session(game, campaign, notes)

    def undo() -> None:
        store.parties.edit(game, campaign, [(after, before) for before, after in edits])
        store.parties.note_in_session(game, campaign, notes, is_taken_back=True)

    return Played(draft.facts, undo)
