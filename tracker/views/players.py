"""The fight as the players may see it. Their view, replay and recap are made from this and from nothing else."""

from msgspec.structs import replace

from rules.core.events import Event, changes
from rules.core.facts import Fact, Harmed, Rolled, Sight
from rules.core.game import Game
from rules.core.names import unused
from rules.core.roster import Renamed
from rules.core.state import Fight, renamed
from rules.core.words import BareShelf
from tracker.fight.encounter import Encounter
from tracker.fight.history import Step

# What the players' banner says of a fight that is over.
OUTCOMES = {"won": "Victory", "lost": "Defeat", "ended": "The end"}


def _not_met_yet(encounter: Encounter) -> set[str]:
    """Until a fight starts, its foes are a surprise: all but those with whom the party has talked or traded blows."""
    state = encounter.states[encounter.head]
    if state.round:
        return set()
    party = {name for name, who in state.combatants.items() if who.side == encounter.game.party}
    met = set(party)
    for _, fact in encounter.log():
        if isinstance(fact, Rolled) and fact.audience == "table" and party.intersection(fact.names()):
            met.update(fact.names())
    return state.combatants.keys() - met


def _withheld(encounter: Encounter, first: int) -> dict[int, set[str]]:
    """For each step, those whom players may not know of.

    Hiding reaches back to when they last acted or were harmed; for anyone who is hidden now, to the beginning.
    Of the preparation, players see only those who were there at the start.
    """
    never = {name for name, combatant in encounter.states[encounter.head].combatants.items() if combatant.hidden}
    never |= _not_met_yet(encounter)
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


def _aliases(encounter: Encounter, first: int) -> dict[int, dict[str, str]]:
    """For each step, what the players call those who have another name. An alias reaches back, as hiding does."""
    found: dict[int, dict[str, str]] = {}
    known: dict[str, str] = {}
    for number in range(len(encounter.path), first - 1, -1):
        everyone = encounter.state_at(number).combatants
        new = {name: who.alias for name, who in everyone.items() if who.alias and known.get(name) != who.alias}
        for fact in encounter.step_at(number).facts:
            if isinstance(fact, Renamed) and (alias := (known | new).get(fact.who)):
                new[fact.was] = alias
        known = found[number] = known | new if new else known
    return found


def _disguised(state: Fight, aliases: dict[str, str]) -> Fight:
    for name, alias in aliases.items():
        if name in state.combatants:
            state = renamed(state, name, alias)
    return state


def _apart(aliases: dict[str, str], state: Fight) -> dict[str, str]:
    """A copy or a newcomer may have brought the same name twice."""
    apart: dict[str, str] = {}
    for name in [name for name in aliases if name in state.combatants]:
        apart[name] = unused(aliases[name], [*apart.values(), *(other for other in state.combatants if other != name)])
    return aliases | apart


def _sight(game: Game, before: Fight, after: Fight) -> Sight:
    everyone = {**before.combatants, **after.combatants}.values()
    seen = frozenset(combatant.name for combatant in everyone if not combatant.hidden)
    party = frozenset(combatant.name for combatant in everyone if combatant.side == game.party)
    in_view = game.in_view(before, after) or Sight(seen, party)
    return Sight(seen & in_view.seen, party, not after.health_hidden, in_view.sees_tile)


def _told(fact: Fact, sight: Sight, aliases: dict[str, str]) -> Fact | None:
    names = [name for name in fact.names() if name in aliases]
    for name in names:
        fact = fact.with_name(name, aliases[name])
    if names:
        seen, party = (frozenset(aliases.get(name, name) for name in group) for group in (sight.seen, sight.party))
        sight = sight._replace(seen=seen, party=party)
    return fact.for_players(sight)


def _is_in_the_dark(sight: Sight, before: Fight, after: Fight) -> bool:
    """Under fog, what happens between the turns of those in view is one step, however many took a turn."""
    return bool(sight.sees_tile and before.round) and not {before.active, after.active} & sight.seen


def projection(encounter: Encounter, last: int | None = None) -> Encounter:
    """A fight of its own, made of redacted events. With `last`: only the state now, and so many steps of log."""
    game, seen = encounter.game, encounter.blank()
    seen.carries, seen.shelf = False, BareShelf()
    first = 1 if last is None else max(1, len(encounter.path) - last)
    withheld, aliases_at = _withheld(encounter, first), _aliases(encounter, first)
    latest = encounter.states[encounter.head]
    told: list[tuple[list[Event], Fight]] = []
    for number, names in reversed(withheld.items()):
        before, after = (
            game.as_secret_as(_hiding(encounter.state_at(at), names), latest) for at in (number - 1, number)
        )
        if latest.health_hidden:
            after = replace(after, health_hidden=True)
        sight, aliases = _sight(game, before, after), _apart(aliases_at[number], after)
        facts: list[Event] = [*filter(None, (_told(fact, sight, aliases) for fact in encounter.step_at(number).facts))]
        is_wanted = last is None or number == len(encounter.path)
        shown = _disguised(game.redact(after), aliases) if is_wanted else game.state()
        if told and _is_in_the_dark(sight, before, after):
            facts = told.pop()[0] + facts
        told.append((facts, shown))
    for facts, shown in told:
        if (events := facts + list(changes(seen.state, shown))) or not seen.path:
            seen.go(seen.record(Step(seen.head, "", tuple(events))))
    return seen


def known_as(encounter: Encounter) -> dict[str, str]:
    """What the players now call those who have another name."""
    last = len(encounter.path)
    return _apart(_aliases(encounter, last)[last], encounter.states[encounter.head])
