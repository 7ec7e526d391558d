"""Checks that someone owes, such as against a poison. What is still owed is rolled as the turn ends."""

from collections.abc import Iterable

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import Writer
from rules.genesys.dice.pools import Part
from rules.genesys.model.outcome_rows import Outcome
from rules.genesys.model.situation import Situation, checking
from rules.genesys.model.state import Draft, Fear, OwedCheck, Pending, State, Words
from rules.genesys.turn import outcomes
from rules.genesys.turn.checks import PoolCommand
from rules.genesys.turn.line_parts import read_extras
from rules.genesys.turn.pool_parts import better_skill, difficulty_part
from rules.genesys.turn.rolls import PoolRolled

FALL = "fall"


class SaveOwed(Fact, frozen=True, tag="save owed"):
    who: Who
    skills: tuple[str, ...]

    def words(self) -> str:
        return f"{self.who} must make a check of {listed(self.skills)}"


def owe(draft: Draft, save: OwedCheck) -> None:
    draft.set(saves=(*draft.state.saves, save))
    draft.announce(SaveOwed(save.who, save.skills))


def landing_from(who: str, height: str) -> Pending:
    """Return what follows from the check to land well."""
    return Pending(who=who, source=FALL, origin="hazard", outcomes=(Outcome(on="self", does="lands", thing=height),))


class Resist(PoolCommand, frozen=True, kw_only=True):
    save: OwedCheck

    def words(self, write: Writer) -> Iterable[str]:
        return "resist", write.who(self.save.who), *self.extras.words(write)

    def situation(self, state: State) -> Situation:
        who = state.combatants[self.save.who]
        situation = checking(state, who, better_skill(state, who, self.save.skills))
        if self.save.cause == FALL:
            return situation.also(FALL)
        return situation.also("fear" if self.save.source else f"harm {self.save.cause}")

    def difficulty_parts(self, state: State) -> list[Part]:
        return [difficulty_part(state.setting, self.save.difficulty)]

    def resolve(self, draft: Draft) -> None:
        save, saves = self.save, list(draft.state.saves)
        saves.remove(save)
        draft.set(saves=tuple(saves))
        self.roll(draft, PoolRolled(who=save.who, thing=self.situation(draft.state).skill), free=True)
        if save.cause == FALL:
            outcomes.follow_a_roll(draft, save.who, landing_from(save.who, "short"))
            return
        if save.source:
            draft.set(fears=(*draft.state.fears, Fear(save.who, save.source, "")))
            draft.happen("faces fear", save.who)
        harm = {"wounds": f"{save.wounds} + {save.wounds_per_failure} x failure", "strain": str(save.strain)}
        failing = tuple(Outcome(result="failure", on="self", does=track, amount=harm[track]) for track in harm)
        outcomes.follow_a_roll(
            draft, save.who, Pending(who=save.who, source=save.cause, origin="hazard", outcomes=failing)
        )


def roll_what_is_owed(draft: Draft, _: str) -> None:
    for save in draft.state.saves:
        Resist(save=save).resolve(draft)


def read_resist(words: Words) -> Command:
    named = (
        words.maybe((save.who for save in words.state.saves), "combatant who owes a check")
        if words.peek()[:1] not in tuple("+-^~<")
        else ""
    )
    save = next((save for save in words.state.saves if named in ("", save.who)), None)
    if save is None:
        raise Refusal("Nobody owes a check.")
    return Resist(save=save, extras=read_extras(words))
