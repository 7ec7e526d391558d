"""Bringing a campaign's party into a fight."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.draft import Command, Draft, Ruleset
from rules.core.facts import Fact
from rules.core.merge import Merge, in_words
from rules.core.names import folded, listed
from rules.core.refusal import Refusal
from rules.core.roster import Add, Remove, Rename
from rules.core.state import Fight, Fighter, Who


class BroughtUpToDate(Fact, frozen=True, tag="brought up to date"):
    SAYS = "{who} is as the last fight left them"
    who: Who


_OWN_TO_THE_FIGHT = ("member_id", "hidden", "waiting", "alias")


def _as_they_are_now(game: Ruleset, member: Fighter, here: Fighter, taken: Fighter) -> Merge[Fighter]:
    """What the GM changed in this fight stays. Where the party has changed the same value, that is a conflict."""
    sheet, conflicts = game.merged(game.carried(taken), game.carried(here), game.carried(member), ())
    kept = {field: getattr(here, field) for field in _OWN_TO_THE_FIGHT}
    return Merge(replace(game.rejoined(sheet, here), **kept), conflicts)


def out_of_date(game: Ruleset, state: Fight, members: Iterable[Fighter]) -> dict[str, Merge[Fighter]]:
    """In a fight that is only prepared: those whom the party has changed since they came, as they would now be."""
    if state.round or state.outcome:
        return {}
    party, found = {member.member_id: member for member in members}, {}
    taken = {member.member_id: member for member in state.party_taken}
    for name, here in state.combatants.items():
        if here.member_id in party and taken.get(here.member_id, party[here.member_id]) != party[here.member_id]:
            found[name] = _as_they_are_now(game, party[here.member_id], here, taken[here.member_id])
    return found


class SessionCarriedOver(Fact, frozen=True, tag="session carried over"):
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

    def _as_they_arrive(self, draft: Draft, member: Fighter) -> Fighter:
        """Whoever was taken out of this fight comes back as it left them."""
        for gone in draft.state.departed:
            if gone.member_id == member.member_id:
                return replace(draft.game.carried(gone), member_id=member.member_id)
        return member

    def _missing(self, draft: Draft) -> list[Fighter]:
        state = draft.state
        ids = {other.member_id for other in state.combatants.values()}
        names = set(map(folded, state.combatants))
        if self.only_changes:
            if not state.party_taken:
                return []
            ids |= {member.member_id for member in state.party_taken}
        absent = [member for member in self.members if member.state != "dead" and member.member_id not in ids]
        arriving = [self._as_they_arrive(draft, member) for member in absent]
        return [member for member in arriving if member.state != "dead" and folded(member.name) not in names]

    def _left_out_for_a_namesake(self, state: Fight) -> str:
        keys = {other.member_id for other in state.combatants.values()}
        strangers = {folded(name) for name, other in state.combatants.items() if not other.member_id}
        names = [each.name for each in self.members if each.member_id not in keys and folded(each.name) in strangers]
        if not names or self.only_changes:
            return ""
        return f"The party's {listed(names, 'and')} is left out: someone here has that name. Rename or remove them."

    def _bring_up_to_date(self, draft: Draft, name: str, now: Merge[Fighter]) -> None:
        current = next(member for member in self.members if member.member_id == now.sheet.member_id)
        taken = [current if each.member_id == current.member_id else each for each in draft.state.party_taken]
        draft.set(party_taken=tuple(taken))
        draft.put(name, replace(now.sheet, name=name))
        if now.sheet.state == "dead":
            Remove((name,)).resolve(draft)
            return
        draft.log(BroughtUpToDate(name))
        for what, here, there in now.conflicts:
            draft.warn(f"{name}, {what}: {in_words(here)} in this fight, which stays; {in_words(there)} in the party.")
        if now.sheet.name != name and folded(now.sheet.name) not in map(folded, draft.combatants):
            Rename(name, now.sheet.name).resolve(draft)

    def _add(self, draft: Draft, missing: list[Fighter]) -> None:
        """Whoever is or has been in the fight stays as they were taken. The others are taken as they are now."""
        state, arriving = draft.state, {member.member_id for member in missing}
        known = {who.member_id for who in (*state.combatants.values(), *state.departed)}
        earlier = {member.member_id: member for member in state.party_taken if member.member_id in known}
        Add(tuple(missing)).resolve(draft)
        draft.set(departed=tuple(gone for gone in state.departed if gone.member_id not in arriving))
        if any(known | arriving):
            draft.set(party_taken=tuple(({member.member_id: member for member in self.members} | earlier).values()))

    def _name_the_unfit(self, draft: Draft, joined: list[Fighter]) -> None:
        if joined and (dead := [member.name for member in self.members if member.state == "dead"]):
            draft.warn(f"Dead, and so not here: {listed(dead, 'and')}.")
        if out := [member.name for member in joined if member.state == "out"]:
            draft.warn(f"Still out of action: {listed(out, 'and')}. The party has not rested: `rest` gives it a night.")

    def resolve(self, draft: Draft) -> None:
        state = draft.state
        changed, missing = out_of_date(draft.game, state, self.members), self._missing(draft)
        carries_over = bool(self.shared) and self.shared != state.shared_taken and not state.round
        namesakes = self._left_out_for_a_namesake(state)
        if not (changed or missing or carries_over):
            if namesakes:
                raise Refusal(namesakes)
            living = any(member.state != "dead" for member in self.members)
            raise Refusal("The whole party is already here." if living else "Nobody in this party is alive.")
        self._add(draft, missing)
        for name, now in out_of_date(draft.game, draft.state, self.members).items():
            self._bring_up_to_date(draft, name, now)
        self._name_the_unfit(draft, missing)
        if namesakes:
            draft.warn(namesakes)
        draft.set(campaign=self.campaign)
        if carries_over:
            draft.set(shared_taken=self.shared, **{field: self.shared[field] for field in draft.game.shared})
            draft.announce(SessionCarriedOver(self.shared))
