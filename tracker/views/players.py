"""The fight as the players may see it. Their view, replay and recap are made from this and from nothing else."""

import re

from msgspec.structs import replace

from rules.core.events import Changed, Event, Joined, Left, Set, changes, touched
from rules.core.facts import Fact, Harmed, Rolled, Sight
from rules.core.game import Game
from rules.core.names import folded, unused
from rules.core.redaction import Redaction
from rules.core.roster import Renamed
from rules.core.state import Fight, renamed
from rules.core.words import NoLookup
from tracker.fight.encounter import Encounter
from tracker.fight.history import Step

# What the players' banner says of a fight that is over.
OUTCOMES = {"won": "Victory", "lost": "Defeat", "escaped": "Escape", "ended": "The end"}
_ALIAS, _HIDDEN = frozenset({"alias"}), frozenset({"hidden"})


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


def _changes_any(step: Step, fields: frozenset[str]) -> bool:
    """Whether it changes one of these fields, or who is in the fight."""
    for event in step.events:
        if isinstance(event, Joined | Left) or (isinstance(event, Changed | Set) and fields & event.values.keys()):
            return True
    return False


def _withheld(encounter: Encounter, first: int) -> dict[int, frozenset[str]]:
    """For each step, those whom players may not know of. Steps that change nothing here share one set.

    Hiding reaches back to when they last acted or were harmed; for anyone who is hidden now, to the beginning.
    Of the preparation, players see only those who were there at the start.
    """
    hidden = {name for name, combatant in encounter.states[encounter.head].combatants.items() if combatant.hidden}
    never = unseen = frozenset(hidden | _not_met_yet(encounter))
    found: dict[int, frozenset[str]] = {}
    at_the_start: set[str] | None = None
    for number in range(len(encounter.path), first - 1, -1):
        state, step = encounter.state_at(number), encounter.step_at(number)
        harmed = {event.who for event in step.events if isinstance(event, Harmed)}
        if state.round and (shown := unseen.intersection({state.active, *harmed}) - never - hidden):
            unseen -= shown
        newly = set(hidden)
        if not state.round:
            at_the_start = set(state.combatants) if at_the_start is None else at_the_start
            newly |= {*state.combatants, *encounter.state_at(number - 1).combatants} - at_the_start
        unseen = found[number] = unseen if unseen >= newly else unseen | newly
        if _changes_any(step, _HIDDEN):
            hidden = {name for name, who in encounter.state_at(number - 1).combatants.items() if who.hidden}
    return found


def _hiding(state: Fight, names: frozenset[str]) -> Fight:
    hidden = {name: replace(state.combatants[name], hidden=True) for name in names if name in state.combatants}
    return replace(state, combatants=state.combatants | hidden) if hidden else state


def _aliases(encounter: Encounter, first: int) -> dict[int, dict[str, str]]:
    """For each step, what the players call those who have another name. An alias reaches back, as hiding does."""
    found: dict[int, dict[str, str]] = {}
    known: dict[str, str] = {}
    for number in range(len(encounter.path), first - 1, -1):
        if number + 1 in found and not any(_changes_any(encounter.step_at(at), _ALIAS) for at in (number, number + 1)):
            found[number] = known
            continue
        # Someone who leaves in this step is named in it.
        everyone = encounter.state_at(number - 1).combatants | encounter.state_at(number).combatants
        new = {name: who.alias for name, who in everyone.items() if who.alias and known.get(name) != who.alias}
        for fact in encounter.step_at(number).facts:
            if isinstance(fact, Renamed) and (alias := (known | new).get(fact.who)):
                new[fact.was] = alias
        known = found[number] = known | new if new else known
    return found


def _disguised(state: Fight, aliases: dict[str, str]) -> Fight:
    for name, alias in aliases.items():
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


def without_the_name(thing: str, name: str, alias: str) -> str:
    """Take the words of a real name out of a weapon's name, so that "Vader's Lightsaber" is told as "Lightsaber"."""
    telling = {word for word in folded(name).split() if word.isalpha()} - set(folded(alias).split())
    kept = [word for word in thing.split() if re.sub("['’]s?$", "", folded(word)) not in telling]
    return thing if kept == thing.split() else " ".join(kept) or "a weapon"


def _without_the_name(fact: Fact, name: str, alias: str) -> Fact:
    for field in ("thing", "cause", "item"):
        thing = getattr(fact, field, "")
        if (told := without_the_name(thing, name, alias)) != thing:
            fact = replace(fact, **{field: told})
    return fact


def _told(fact: Fact, sight: Sight, aliases: dict[str, str]) -> Fact | None:
    names = [name for name in fact.names() if name in aliases]
    for name in names:
        fact = _without_the_name(fact.with_name(name, aliases[name]), name, aliases[name])
    if names:
        seen, party = (frozenset(aliases.get(name, name) for name in group) for group in (sight.seen, sight.party))
        sight = sight._replace(seen=seen, party=party)
    return fact.for_players(sight)


def _is_in_the_dark(sight: Sight, before: Fight, after: Fight) -> bool:
    """Under fog, what happens between the turns of those in view is one step, however many took a turn."""
    return bool(sight.sees_tile and before.round) and not {before.active, after.active} & sight.seen


class _View:
    """How players see one step. It serves for the steps after it too, until one of them changes what is secret."""

    def __init__(self, encounter: Encounter, number: int, withheld: frozenset[str], aliases: dict[str, str]) -> None:
        game, latest = encounter.game, encounter.states[encounter.head]
        before, after = (
            game.as_secret_as(_hiding(encounter.state_at(n), withheld), latest) for n in (number - 1, number)
        )
        if latest.health_hidden:
            after = replace(after, health_hidden=True)
        self._made_for = withheld, aliases
        self.sight, self.aliases = _sight(game, before, after), _apart(aliases, after)
        self._disguises = {name: alias for name, alias in self.aliases.items() if name in after.combatants}
        self._redaction: Redaction = game.redaction(after)
        self._lasts = self._redaction.lasts and not self._is_outdated_by(encounter.step_at(number))
        self._last: tuple[Fight, Fight] | None = None

    def _is_outdated_by(self, step: Step) -> bool:
        return _changes_any(step, self._redaction.DEPENDS_ON)

    def serves(self, step: Step, withheld: frozenset[str], aliases: dict[str, str]) -> bool:
        return self._lasts and self._made_for == (withheld, aliases) and not self._is_outdated_by(step)

    def shown(self, state: Fight) -> Fight:
        """Only those who have changed since it was last asked are redacted anew."""
        redaction = self._redaction
        if self._last is None and not self._lasts:
            return _disguised(redaction.whole(), self._disguises)
        known, others = (self._last[0], self._last[1].combatants) if self._last else (type(state)(), {})
        changed = {who.name: redaction.combatant(who) for who in touched(known, state) if who.name in redaction.shown}
        part = _disguised(replace(redaction.fight(state), combatants=changed), self._disguises)
        self._last = state, replace(part, combatants=others | part.combatants)
        return self._last[1]


def projection(encounter: Encounter, last: int | None = None, states: int = 1) -> Encounter:
    """A fight of its own, made of redacted events. With `last`, it has so many steps of log, and the last `states`.

    The preparation is one step.
    """
    seen, view, steps = encounter.blank(), None, len(encounter.path)
    seen.carries, seen.lookup = False, NoLookup()
    first = 1 if last is None else max(1, steps - last)
    withheld_at, aliases_at = _withheld(encounter, first), _aliases(encounter, first)
    told: list[tuple[list[Event], _View, int]] = []
    for number, withheld in reversed(withheld_at.items()):
        step, before, after = encounter.step_at(number), encounter.state_at(number - 1), encounter.state_at(number)
        if view is None or not view.serves(step, withheld, aliases_at[number]):
            view = _View(encounter, number, withheld, aliases_at[number])
        facts: list[Event] = [*filter(None, (_told(fact, view.sight, view.aliases) for fact in step.facts))]
        if told and (not after.round or _is_in_the_dark(view.sight, before, after)):
            facts = told.pop()[0] + facts
        told.append((facts, view, number))
    shown_before = encounter.game.state()
    for at, (facts, view, number) in enumerate(told):
        is_wanted = last is None or at >= len(told) - states
        shown = view.shown(encounter.state_at(number)) if is_wanted else encounter.game.state()
        if (events := facts + list(changes(shown_before, shown))) or not seen.path:
            seen.go(seen.record(Step(seen.head, "", tuple(events))))
        shown_before = shown
    return seen


def known_as(encounter: Encounter) -> dict[str, str]:
    """What the players now call those who have another name."""
    last = len(encounter.path)
    return _apart(_aliases(encounter, last)[last], encounter.states[encounter.head])
