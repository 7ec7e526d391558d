"""The fight as the players may see it. Their view, replay and recap are made from this and from nothing else."""

from msgspec.structs import replace

from rules.core.events import changes
from rules.core.facts import Harmed, Sight
from rules.core.game import Game
from rules.core.state import Fight
from tracker.fight.encounter import Encounter
from tracker.fight.history import Step
from tracker.fight.shelves import BareShelf


def _withheld(encounter: Encounter, first: int) -> dict[int, set[str]]:
    """For each step, those whom players may not know of.

    Hiding reaches back to when they last acted or were harmed; for anyone who is hidden now, to the beginning.
    Of the preparation, players see only those who were there at the start.
    """
    never = {name for name, combatant in encounter.states[encounter.head].combatants.items() if combatant.hidden}
    found: dict[int, set[str]] = {}
    unseen = set(never)
    at_the_start: set[str] | None = None
    for number in range(len(encounter.path), first - 1, -1):
        state = encounter.state_at(number)
        harmed = {event.who for event in encounter.step_at(number).events if isinstance(event, Harmed)}
        unseen -= ({state.active, *harmed} - never) if state.round else set()
        unseen |= {name for name, combatant in state.combatants.items() if combatant.hidden}
        if not state.round:
            at_the_start = set(state.combatants) if at_the_start is None else at_the_start
            unseen |= {*state.combatants, *encounter.state_at(number - 1).combatants} - at_the_start
        # Most steps change nothing here, and share one set.
        found[number] = found[number + 1] if found.get(number + 1) == unseen else set(unseen)
    return found


def _hiding(state: Fight, names: set[str]) -> Fight:
    hidden = {name: replace(state.combatants[name], hidden=True) for name in names if name in state.combatants}
    return replace(state, combatants=state.combatants | hidden) if hidden else state


def _sight(game: Game, before: Fight, after: Fight) -> Sight:
    everyone = {**before.combatants, **after.combatants}.values()
    seen = frozenset(combatant.name for combatant in everyone if not combatant.hidden)
    return Sight(seen, frozenset(combatant.name for combatant in everyone if combatant.side == game.party))


def projection(encounter: Encounter, last: int | None = None) -> Encounter:
    """A fight of its own, made of redacted events. With `last`: only the state now, and so many steps of log."""
    game = encounter.game
    seen = encounter.blank()
    seen.carries, seen.shelf = False, BareShelf()
    withheld = _withheld(encounter, 1 if last is None else max(1, len(encounter.path) - last))
    for number, names in reversed(withheld.items()):
        before, after = (_hiding(encounter.state_at(at), names) for at in (number - 1, number))
        sight = _sight(game, before, after)
        log = [fact.for_players(sight) for fact in encounter.step_at(number).facts]
        shown = last is None or number == len(encounter.path)
        events = (*filter(None, log), *(changes(seen.state, game.redact(after)) if shown else ()))
        if events or not seen.path:
            seen.go(seen.record(Step(seen.head, "", events)))
    return seen
