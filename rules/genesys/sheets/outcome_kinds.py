"""The kinds of outcome that change who is in the fight, and on which side."""

from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.core.roster import Add, Remove, Went, name_for_another
from rules.genesys.model import crews, tracks
from rules.genesys.model.state import BANDS, Combatant, Draft
from rules.genesys.sheets.between_fights import as_new
from rules.genesys.sheets.edit import Edit, Split
from rules.genesys.turn import places
from rules.genesys.turn.outcomes import Landing, kind


@kind("changes sides", "goes over to the other side", worth=2)
def _change_sides(draft: Draft, landing: Landing) -> None:
    Edit(landing.on, {"side": "npc" if draft[landing.on].side == "pc" else "pc"}).resolve(draft)


@kind("leaves the fight", "leaves the fight", worth=2, is_for_the_dead=None)
def _leave(draft: Draft, landing: Landing) -> None:
    """They wait unseen, as a reinforcement does, so that the GM can bring them back. They owe no critical."""
    name = landing.on
    draft.announce(Went(name))
    draft.happen("leaves", name)
    draft.change(name, hidden=True, waiting=True, owed=(), initiative=(), engagement=0)
    if draft.state.active == name:
        draft.set(active=None)


@kind("more arrive", "{amount} more of their kind join the fight at {thing} range", worth=-1)
def _bring_more(draft: Draft, landing: Landing) -> None:
    """Minions come as one new group, and anyone else one by one."""
    who = draft[landing.on]
    size, cards = (landing.amount, 1) if who.traits.is_group else (1, landing.amount)
    for _ in range(cards):
        name = name_for_another(draft.state, who.name)
        Add((replace(as_new(who), name=name, count=size, members=size, hidden=who.hidden),)).resolve(draft)
        places.move(draft, name, who.name, (BANDS.index(landing.outcome.thing), 0))


@kind("splits", "the group splits in two")
def _split(draft: Draft, landing: Landing) -> None:
    if half := draft[landing.on].members // 2:
        Split(landing.on, half).resolve(draft)


def _take_in(draft: Draft, group: str, other: Combatant) -> None:
    """The fallen of the other group stay behind, and the wounds of its hurt member come along."""
    fallen = other.count - other.members
    wounds = max(0, other.wounds - fallen * other.wound_threshold)
    draft.change(group, count=draft[group].count + other.members, wounds=draft[group].wounds + wounds)
    Remove((other.name,)).resolve(draft)
    tracks.restate(draft, group)


@kind("merges", "is merged into one group with the first who is named", usual_amount=0)
def _merge(draft: Draft, landing: Landing) -> None:
    """Vehicles take their crews along, who have to be minions. An amount is the most that the new group may number."""
    first, other = draft[landing.pending.targets[0]], draft[landing.on]
    if first.name == other.name:
        return
    ours, theirs = (crews.crew_of(draft.state, each.name) for each in (first, other))
    people = [*ours, *theirs] if first.traits.is_vehicle else [first, other]
    is_alike = (first.kind, first.wound_threshold, first.soak) == (other.kind, other.wound_threshold, other.soak)
    if not (is_alike and len(ours) == len(theirs) and all(each.traits.is_group for each in people)):
        raise Refusal(f"{first.name} and {other.name} cannot merge: it takes minions, or their craft, of one type.")
    if 0 < landing.amount < first.members + other.members:
        draft.forbid(f"{landing.pending.source} makes a group of {landing.amount} at most.")
    for crew, more in zip(ours, theirs, strict=True):
        _take_in(draft, crew.name, more)
    _take_in(draft, first.name, other)
