"""The fight as the players may see it. Their view, replay and recap are made from this and from nothing else."""

from typing import Any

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
        by, cause = ("", "") if entry.by in unseen else (entry.by, entry.cause)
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


def projection(encounter: Encounter, last: int | None = None) -> Encounter:
    """A fight of its own, made of redacted events. With `last`, only that many steps have a log."""
    game = encounter.game
    seen = Encounter(game, encounter.name)
    seen.id, seen.carries = encounter.id, False
    first = 1 if last is None else max(1, len(encounter.path) - last)
    for number in range(first, len(encounter.path) + 1):
        before, after = encounter.state_at(number - 1), encounter.state_at(number)
        log = [_seen(game, entry, before, after) for entry in entries(encounter.step_at(number).events)]
        events = (*filter(None, log), *changes(seen.state, game.redact(after)))
        if events or not seen.path:
            seen.go(seen.record(Step(seen.head, "", events)))
    return seen
