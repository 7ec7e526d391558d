"""Bringing a campaign's party into a fight."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.draft import Command, Draft, Ruleset
from rules.core.facts import Fact
from rules.core.names import folded
from rules.core.refusal import Refusal
from rules.core.roster import Add, Remove
from rules.core.state import Fight, Fighter, Who


class BroughtUpToDate(Fact, frozen=True):
    SAYS = "{who} is as the last fight left them"
    who: Who


def out_of_date(game: Ruleset, state: Fight, members: Iterable[Fighter]) -> dict[str, Fighter]:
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

    def resolve(self, draft: Draft) -> None:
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
                draft.log(BroughtUpToDate(name))
        Add(tuple(replace(member, party_name=member.name) for member in missing)).resolve(draft)
