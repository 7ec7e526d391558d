"""Bringing a campaign's party into a fight."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.draft import Command, Draft, Ruleset
from rules.core.facts import Fact
from rules.core.names import folded, listed
from rules.core.refusal import Refusal
from rules.core.roster import Add, Remove
from rules.core.state import Fight, Fighter, Who


class BroughtUpToDate(Fact, frozen=True):
    SAYS = "{who} is as the last fight left them"
    who: Who


_OWN_TO_THE_FIGHT = ("name", "party_name", "hidden", "waiting", "alias")


def _as_they_are_now(game: Ruleset, member: Fighter, here: Fighter, taken: Fighter | None) -> Fighter:
    """What the GM changed in this fight stays, unless the party has changed the same value since."""
    kept = {field: getattr(here, field) for field in _OWN_TO_THE_FIGHT}
    if taken:
        unchanged = [field for field in here.__struct_fields__ if getattr(member, field) == getattr(taken, field)]
        kept |= {field: getattr(here, field) for field in unchanged}
    notes = "; ".join(dict.fromkeys(filter(None, [*member.notes.split("; "), *here.notes.split("; ")])))
    return replace(game.rejoined(member, here), **{"notes": notes} | kept)


def out_of_date(game: Ruleset, state: Fight, members: Iterable[Fighter]) -> dict[str, Fighter]:
    """In a fight that is only prepared: those whom the party has changed since they came, as they would now be."""
    if state.round or state.outcome:
        return {}
    party, found = {member.name: member for member in members}, {}
    taken = {member.party_name: member for member in state.party_taken}
    for name, here in state.combatants.items():
        if member := party.get(here.party_name):
            if (now := _as_they_are_now(game, member, here, taken.get(here.party_name))) != here:
                found[name] = now
    return found


class SessionCarriedOver(Fact, frozen=True):
    values: dict[str, tuple[int, ...]]

    def words(self) -> str:
        carried = [f"{field.replace('_', ' ')} {'|'.join(map(str, value))}" for field, value in self.values.items()]
        return f"From the session's last fight: {', '.join(carried)}"


class JoinParty(Command, frozen=True):
    campaign: str
    members: tuple[Fighter, ...]
    shared: dict[str, tuple[int, ...]] = {}
    # Leave out whoever the GM has not brought into this fight, or has taken out of it again.
    only_changes: bool = False

    def _missing(self, state: Fight) -> list[Fighter]:
        here = {folded(name) for other in state.combatants.values() for name in (other.name, other.party_name)}
        if self.only_changes:
            if not state.party_taken:
                return []
            here |= {folded(member.party_name) for member in state.party_taken}
        return [member for member in self.members if member.state != "dead" and folded(member.name) not in here]

    def _name_the_unfit(self, draft: Draft, joined: list[Fighter]) -> None:
        if joined and (dead := [member.name for member in self.members if member.state == "dead"]):
            draft.warn(f"Dead, and so not here: {listed(dead, 'and')}.")
        if out := [member.name for member in joined if member.state == "out"]:
            draft.warn(f"Still out of action: {listed(out, 'and')}. The party has not had its `rest`.")

    def resolve(self, draft: Draft) -> None:
        state = draft.state
        changed, missing = out_of_date(draft.game, state, self.members), self._missing(state)
        carries_over = bool(self.shared) and self.shared != state.shared_taken and not state.round
        if not (changed or missing or carries_over):
            living = any(member.state != "dead" for member in self.members)
            raise Refusal("The whole party is already here." if living else "Nobody in this party is alive.")
        draft.combatants.update(changed)
        for name, member in changed.items():
            if member.state == "dead":
                Remove((name,)).resolve(draft)
            else:
                draft.log(BroughtUpToDate(name))
        Add(tuple(replace(member, party_name=member.name) for member in missing)).resolve(draft)
        self._name_the_unfit(draft, missing)
        draft.set(campaign=self.campaign)
        if any(other.party_name for other in draft.combatants.values()):
            draft.set(party_taken=tuple(replace(member, party_name=member.name) for member in self.members))
        if carries_over:
            draft.set(shared_taken=self.shared, **{field: self.shared[field] for field in draft.game.shared})
            draft.announce(SessionCarriedOver(self.shared))
