"""Bringing a party member up to date from their character's file."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import convert
from msgspec.structs import replace

from rules.core.game import Game
from rules.core.merge import in_words
from rules.core.names import folded, listed
from rules.core.state import Fighter
from tracker.store.parties import Parties
from tracker.store.party import Party

# The fields of a sheet that hold a list, with what parts its items.
_LISTS = {
    "skills": ", ",
    "talents": " | ",
    "abilities": " | ",
    "weapons": "\n",
    "gear": " | ",
    "stock": ", ",
    "tags": " | ",
}


class Update(NamedTuple):
    # As the file has them; as the party has them now, if it does; and as it would have them.
    imported: Fighter
    member: Fighter | None
    updated: Fighter
    # In words.
    changes: list[str]


def _changes(game: Game, before: Fighter, after: Fighter) -> list[str]:
    old, new, said = game.sheet(before), game.sheet(after), []
    for field in [field for field in new if new[field] != old.get(field, "")]:
        if field not in _LISTS:
            said.append(f"{field}: {old.get(field, '')[:40] or 'none'} → {new[field][:40] or 'none'}")
            continue
        had, has = (list(filter(None, sheet.get(field, "").rstrip(" |").split(_LISTS[field]))) for sheet in (old, new))
        gained, lost = [each for each in has if each not in had], [each for each in had if each not in has]
        parts = [f"now {listed(gained, 'and', 12)}" * bool(gained), f"no longer {listed(lost, 'and', 12)}" * bool(lost)]
        said += [f"{field}: {'; '.join(filter(None, parts))}"] if gained or lost else []
    return said


def _updated(game: Game, base: Fighter, member: Fighter, imported: Fighter) -> Update:
    """What the GM and the fights have changed since `base` stays."""
    base, imported = (game.enlisted(each) for each in (base, imported))
    sheet, conflicts = game.reimported(base, replace(member, member_id=""), imported)
    sheet = replace(sheet, member_id=member.member_id)
    stay = [
        f"{what}: your {in_words(ours)} stays, and the file says {in_words(theirs)}" for what, ours, theirs in conflicts
    ]
    return Update(imported, member, sheet, _changes(game, member, sheet) + stay)


def _as_imported(game: Game, party: Party, member: Fighter) -> Fighter | None:
    block = party.imported.get(member.member_id)
    return convert(block, game.combatant) if block else None


def update_from(game: Game, party: Party, imported: Fighter) -> Update:
    """A member is found by the name that their file had, or else by their own."""
    members = [(member, _as_imported(game, party, member)) for member in party.combatants()]
    same_file = [(member, base) for member, base in members if base and folded(base.name) == folded(imported.name)]
    same_name = [(member, base) for member, base in members if folded(member.name) == folded(imported.name)]
    for member, base in (same_file + same_name)[:1]:
        typed_in = game.fresh(game.state(combatants={member.name: member})).combatants[member.name]
        return _updated(game, base or replace(typed_in, stock={}), member, imported)
    return Update(imported, None, game.enlisted(imported), [])


def make(parties: Parties, game: Game, campaign: str, update: Update) -> Callable[[], None]:
    """Returns what takes it back."""
    member, name = update.member, update.updated.name
    earlier = member and _as_imported(game, parties.of(game, campaign), member)

    def undo() -> None:
        parties.keep_imported(game, campaign, name, earlier)
        if member:
            parties.edit(game, campaign, [(update.updated, member)])
        else:
            parties.update(game, campaign, lambda members: [each for each in members if each.name != name])

    if update.member:
        parties.edit(game, campaign, [(update.member, update.updated)])
    else:
        parties.add(game, campaign, update.updated)
    parties.keep_imported(game, campaign, name, update.imported)
    return undo


def complete_members(
    parties: Parties, game: Game, completed: Sequence[tuple[Fighter, Fighter]], owned: Sequence[tuple[str, Fighter]]
) -> None:
    """Sheets of the library, before and after they were completed; and vehicles that are new, each with its owner."""
    sheets = {before.name: (before, after) for before, after in completed}
    for party in [party for party in parties.all() if party.ruleset == game.key]:
        for member in party.combatants():
            name = (_as_imported(game, party, member) or member).name
            if name in sheets:
                make(parties, game, party.campaign, _updated(game, sheets[name][0], member, sheets[name][1]))
            for vehicle in [vehicle for owner, vehicle in owned if owner == name]:
                make(parties, game, party.campaign, update_from(game, parties.of(game, party.campaign), vehicle))
