"""A rest of several nights, with a Resilience check after each full week."""

from rules.core import limits, roster
from rules.core.dice import Dice
from rules.core.draft import Command, Ruleset, play
from rules.core.names import counted, folded, pick
from rules.core.refusal import Refusal
from rules.genesys.combat import injuries
from rules.genesys.model import tracks
from rules.genesys.model.state import Combatant, Draft, Injury, State, Words
from rules.genesys.turn import rolls
from rules.genesys.turn.checks import Check
from rules.genesys.turn.rolls import Extras, PoolRolled

_A_WEEK = 7


class Rest(roster.Rest, frozen=True):
    # The injury that is tried first, if not the mildest.
    injury: str = ""
    results: str | None = None

    def _in_order(self, who: Combatant) -> list[Injury]:
        healable = [injury for injury in who.injuries if injury.severity]
        return sorted(healable, key=lambda injury: (folded(injury.name) != folded(self.injury), injury.severity))

    def _next_result(self, draft: Draft) -> str | None:
        """An empty one is rolled, and so are those past the last that was typed."""
        result, slash, rest = (draft.typed or "").partition("/")
        draft.typed = rest if slash else None
        return result or None

    def _week_ends(self, draft: Draft, who: str) -> None:
        first = self._in_order(draft[who])[0]
        extras = Extras(result=self._next_result(draft))
        roll = Check(who=who, skill="Resilience", difficulty=first.severity, free=True, extras=extras).make(draft)
        draft.state = rolls.all_closed(draft.state)
        if roll.success > 0:
            injuries.heal(draft, who, first)
        else:
            tracks.recover(draft, who, 1, "wounds")
        for injury in self._in_order(draft[who])[: min(1, roll.triumph)]:
            injuries.heal(draft, who, injury)

    def night_ends(self, draft: Draft) -> None:
        for name, who in list(draft.combatants.items()):
            if not (who.in_the_party and who.is_a_person and who.state != "dead"):
                continue
            nights = who.nights + 1 if self._in_order(who) else 0
            draft.change(name, nights=nights % _A_WEEK)
            if nights == _A_WEEK:
                self._week_ends(draft, name)

    def resolve(self, draft: Draft) -> None:
        draft.typed = self.results
        super().resolve(draft)
        if draft.typed is not None:
            made = sum(isinstance(fact, PoolRolled) for fact in draft.facts)
            raise Refusal(f"This rest has {counted(made, 'check')}, and more results are given.")


def first_checks(game: Ruleset[State, Combatant], state: State) -> list[PoolRolled]:
    """Those that a week's rest would bring, for the table to roll."""
    return [fact for fact in play(game, state, Rest(_A_WEEK), Dice(0)).facts if isinstance(fact, PoolRolled)]


def read_rest(words: Words) -> Command:
    nights = words.number("number of nights", 1, limits.NIGHTS) if words.plain else 1
    named = words.option("injury")
    suffered = [injury.name for who in words.state.combatants.values() for injury in who.injuries]
    return Rest(nights, pick(named, suffered, "injury here called") if named else "", words.result())
