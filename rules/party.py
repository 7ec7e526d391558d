"""Bringing a campaign's party into a fight."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rules.draft import Command, Draft
from rules.game import AnyGame
from rules.names import folded
from rules.refusal import Refusal
from rules.roster import Add, Remove
from rules.state import Fight, Fighter


def out_of_date(game: AnyGame, state: Fight[Any], members: Iterable[Fighter]) -> dict[str, Fighter]:
    """In a fight that is only prepared: those who differ from their sheet in the party, as they would now be."""
    if state.round or state.outcome:
        return {}
    party, found = {member.name: member for member in members}, {}
    for name, here in state.combatants.items():
        if member := party.get(here.party_name):
            notes = "; ".join(dict.fromkeys(filter(None, [*member.notes.split("; "), *here.notes.split("; ")])))
            kept = {field: getattr(here, field) for field in ("name", "party_name", "hidden", "waiting")}
            if (now := replace(game.rejoined(member, here), notes=notes, **kept)) != here:
                found[name] = now
    return found


class JoinParty(Command, frozen=True):
    campaign: str
    members: tuple[Fighter, ...]

    def resolve(self, draft: Draft[Any, Any]) -> None:
        changed = out_of_date(draft.game, draft.state, self.members)
        here = {
            folded(name) for combatant in draft.combatants.values() for name in (combatant.name, combatant.party_name)
        }
        missing = [member for member in self.members if member.state != "dead" and folded(member.name) not in here]
        if not (changed or missing):
            living = any(member.state != "dead" for member in self.members)
            raise Refusal("The whole party is already here." if living else "Nobody in this party is alive.")
        draft.set(campaign=self.campaign)
        draft.combatants.update(changed)
        for name, member in changed.items():
            if member.state == "dead":
                Remove((name,)).resolve(draft)
            else:
                draft.tell(f"{name} is as the last fight left them", name, secret=True)
        Add(tuple(replace(member, party_name=member.name) for member in missing)).resolve(draft)
