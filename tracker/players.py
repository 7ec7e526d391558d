"""The fight as the players may see it. Their view, replay and recap are made from this and from nothing else."""

from typing import Any

from msgspec.structs import replace

from rules.events import Entry, Harmed, Rolled, Told, changes, entries, headline, involved
from rules.game import AnyGame
from tracker.encounter import Encounter, Step


def _seen(game: AnyGame, entry: Entry, before: Any, after: Any) -> Entry | None:
    """Each entry is built anew from the fields that are safe, so that one added later stays private."""
    everyone = {**before.combatants, **after.combatants}
    unseen = [name for name, combatant in everyone.items() if combatant.hidden]
    if isinstance(entry, Harmed):
        if entry.who in unseen:
            return None
        if everyone[entry.who].side != game.party:
            how = "is hit" if entry.amount > 0 else "is unharmed" if not entry.amount else "turns part of it aside"
            return Told(f"{entry.who} {how}", (entry.who,))
        # A fire goes on burning after whoever lit it has left, and they may have been hidden.
        by, cause = ("", "") if entry.by in unseen or entry.by not in ("", *everyone) else (entry.by, entry.cause)
        return Harmed(entry.who, entry.amount, entry.track, by, cause)
    if entry.secret or any(name in involved(entry) for name in unseen):
        return None
    if unseen:
        # The name of someone in plain sight may hold a hidden one's: "Guard 2" and "Guard".
        text = headline(entry)
        for name in sorted(everyone, key=len, reverse=True):
            if name in unseen and name in text:
                return None
            text = text.replace(name, "")
    if isinstance(entry, Rolled):
        # A pool, and the count of its faces, would give away the enemy's skill and defense.
        return Rolled(entry.who, entry.what, entry.kind, "", "", entry.summary)
    return Told(entry.text, entry.who, entry.kind)


def _withheld(encounter: Encounter, first: int) -> dict[int, set[str]]:
    """For each step, those whom players may not know of.

    Hiding reaches back to when they last acted or were harmed; for anyone who is hidden now, to the beginning.
    Of the preparation, players see only those who were there at the start.
    """
    never = {name for name, combatant in encounter.states[encounter.head].combatants.items() if combatant.hidden}
    found, unseen = {}, set(never)
    at_the_start: set[str] | None = None
    for number in range(len(encounter.path), first - 1, -1):
        state = encounter.state_at(number)
        harmed = {event.who for event in encounter.step_at(number).events if isinstance(event, Harmed)}
        unseen -= ({state.active, *harmed} - never) if state.round else set()
        unseen |= {name for name, combatant in state.combatants.items() if combatant.hidden}
        if not state.round:
            at_the_start = set(state.combatants) if at_the_start is None else at_the_start
            unseen |= {*state.combatants, *encounter.state_at(number - 1).combatants} - at_the_start
        found[number] = set(unseen)
    return found


def _hiding(state: Any, names: set[str]) -> Any:
    hidden = {name: replace(state.combatants[name], hidden=True) for name in names if name in state.combatants}
    return replace(state, combatants=state.combatants | hidden) if hidden else state


def projection(encounter: Encounter, last: int | None = None) -> Encounter:
    """A fight of its own, made of redacted events. With `last`: only the state now, and so many steps of log."""
    game = encounter.game
    seen = Encounter(game, encounter.name)
    seen.id, seen.carries = encounter.id, False
    withheld = _withheld(encounter, 1 if last is None else max(1, len(encounter.path) - last))
    for number, names in reversed(withheld.items()):
        before, after = (_hiding(encounter.state_at(at), names) for at in (number - 1, number))
        log = [_seen(game, entry, before, after) for entry in entries(encounter.step_at(number).events)]
        shown = last is None or number == len(encounter.path)
        events = (*filter(None, log), *(changes(seen.state, game.redact(after)) if shown else ()))
        if events or not seen.path:
            seen.go(seen.record(Step(seen.head, "", events)))
    return seen
