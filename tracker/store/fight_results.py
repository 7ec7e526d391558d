"""What an ended fight gives its party: what it changed on each sheet since it took it."""

from collections.abc import Collection
from itertools import count
from zlib import crc32

from msgspec import to_builtins
from msgspec.json import encode
from msgspec.structs import replace

from rules.core.game import Game, Json
from rules.core.names import folded
from rules.core.state import Fight, Fighter
from tracker.games import game_named
from tracker.store.layout import Header
from tracker.store.party import Carried, Party, PartyChange, SheetChange
from tracker.store.party_history import difference


def _lasting(game: Game, state: Fight) -> list[Fighter]:
    """A member's wounds count even if they changed sides in the fight, or were taken out of it."""
    return [who for who in (*state.combatants.values(), *state.departed) if game.lasts(who) or who.member_id]


def _left(game: Game, who: Fighter) -> Fighter:
    return game.carried(who if game.lasts(who) else game.enlisted(who))


def _unhurt(game: Game, who: Fighter) -> Fighter:
    return game.fresh(game.state(combatants={who.name: who})).combatants.get(who.name, who)


def _earlier_self(sheet: Fighter, joined: dict[str, Json], here: Collection[str]) -> str:
    """Return the id that a newcomer got when this fight was last carried, even if they have been renamed since."""
    for key, block in joined.items():
        if block["name"] == sheet.name:
            return key
    for key, block in joined.items():
        if block["name"] not in here and to_builtins(replace(sheet, name=block["name"])) == block:
            return key
    return ""


def _changes(game: Game, state: Fight, party: Party, fight: str) -> list[SheetChange]:
    ours = [sheet for change in party.history if change.fight == fight for sheet in change.sheets]
    taken = {member.member_id: member for member in state.party_taken}
    joined = {sheet.member: sheet.joins for sheet in ours if sheet.joins}
    known = party.member_ids()
    newcomers = {id_: block for id_, block in joined.items() if id_ not in taken}
    free_ids = (id_ for number in count(1) if (id_ := f"{fight[:12]}-{number}") not in known)
    found = []
    for who in _lasting(game, state):
        if member := taken.pop(who.member_id, None):
            change = difference(who.member_id, game.carried(member), _left(game, who))
            if who.member_id in joined or who.member_id not in known:
                change = replace(change, joins=to_builtins(game.carried(member)), is_from_elsewhere=True)
            found.append(change)
        elif game.lasts(who):
            sheet = game.carried(_unhurt(game, who))
            id_ = _earlier_self(sheet, newcomers, state.combatants) or next(free_ids)
            newcomers.pop(id_, None)
            found.append(replace(difference(id_, sheet, game.carried(who)), joins=to_builtins(sheet)))
    return found


def _changes_since_counted(game: Game, counted: Fight, state: Fight | None, party: Party) -> list[SheetChange]:
    """For a fight whose outcome is part of the first members: from that outcome to the new one, or back to none."""
    keys = {folded(key): key for key in party.first_members}
    taken = {member.member_id: member for member in counted.party_taken}
    now = {who.member_id or who.name: who for who in _lasting(game, state)} if state else {}
    found = []
    for who in filter(game.lasts, counted.combatants.values()):
        if key := keys.get(folded(who.name)):
            untouched = taken.get(who.member_id) or _unhurt(game, who)
            left = now.get(who.member_id or who.name, untouched)
            found.append(difference(key, game.carried(who), _left(game, left)))
    return found


def _place(party: Party, fight: str, taken: dict[str, int]) -> PartyChange:
    """The fight's own in the history. It gets a new one if it was undone and took a member again as they now are."""
    ours = [change for change in party.history if change.fight == fight]
    if ours and all(taken.get(key, checksum) == checksum for key, checksum in ours[-1].taken.items()):
        return ours[-1]
    for change in ours:
        change.undone = True
    party.history.append(PartyChange("", [], fight))
    return party.history[-1]


def _answers_that_hold(earlier: SheetChange, now: SheetChange) -> dict[str, str]:
    """An amendment that gives a value another number opens its question again."""
    changed = tuple(field.replace("_", " ") for field in now.after if now.after[field] != earlier.after.get(field))
    return {what: answer for what, answer in earlier.answers.items() if not what.startswith(changed)}


def _put(party: Party, header: Header, sheets: list[SheetChange], taken: dict[str, int]) -> None:
    change = _place(party, header.id, taken)
    earlier = {sheet.member: sheet for sheet in change.sheets}
    new = {}
    for sheet in sheets:
        if sheet.after or sheet.joins:
            new[sheet.member] = replace(sheet, answers=_answers_that_hold(earlier.get(sheet.member, sheet), sheet))
    # A newcomer who has left this fight stays in the party if anything else has happened to them.
    others = {sheet.member for other in party.history if other is not change for sheet in other.sheets}
    left = {key: replace(sheet, before={}, after={}) for key, sheet in earlier.items() if sheet.joins and key in others}
    change.title, change.sheets, change.undone, change.taken = header.name, list((left | new).values()), False, taken


def carry(party: Party, header: Header, state: Fight, counted: Fight | None) -> None:
    game, sheets = game_named(header.ruleset), []
    shared = {field: getattr(state, field) for field in game.shared}
    if counted:
        sheets = _changes_since_counted(game, counted, state, party)
        known = {who.member_id or who.name for who in counted.combatants.values()}
        later = {name: who for name, who in state.combatants.items() if (who.member_id or name) not in known}
        departed = tuple(who for who in state.departed if (who.member_id or who.name) not in known)
        state = replace(state, combatants=later, departed=departed)
    sheets += _changes(game, state, party, header.id)
    taken = {} if counted else {member.member_id: crc32(encode(member)) for member in state.party_taken}
    _put(party, header, sheets, taken)
    if header.id not in party.fights:
        place = 1 + max((other.place for other in party.fights.values()), default=0)
        party.fights[header.id] = Carried(0, party.session.number if party.session else 0, place)
    party.fights[header.id].step, party.fights[header.id].shared = header.head, shared


def take_back(party: Party, header: Header, counted: Fight | None) -> None:
    party.fights[header.id].step = 0
    if counted:
        _put(party, header, _changes_since_counted(game_named(header.ruleset), counted, None, party), {})
        return
    for change in party.history:
        if change.fight == header.id:
            change.undone = True
