"""Several make the same check at once. It costs nobody an action."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.names import counted
from rules.core.refusal import Refusal
from rules.genesys.dice.pools import Part
from rules.genesys.model.state import Draft, Roll, State
from rules.genesys.turn.building import difficulty_part
from rules.genesys.turn.checks import check_parts, roll_check
from rules.genesys.turn.rolls import Extras, PoolRolled


def results_for(names: Sequence[str], typed: str | None) -> list[str | None]:
    """`ssa/f/` has one result for each name, and an empty one is rolled."""
    if typed is None:
        return [None] * len(names)
    results = typed.split("/")
    if len(results) != len(names):
        given = counted(len(results), "result")
        raise Refusal(f"There are {len(names)} names and {given}. Part them with /, and leave one empty to roll it.")
    return [result or None for result in results]


class GroupCheck(Command, frozen=True, kw_only=True):
    who: tuple[str, ...]
    skill: str
    difficulty: int
    extras: Extras = Extras()

    def parts(self, state: State, who: str) -> list[Part]:
        return check_parts(state, who, self.skill, [difficulty_part(state.setting, self.difficulty)], self.extras)

    def roll_all(self, draft: Draft) -> list[Roll]:
        made = []
        for name, result in zip(self.who, results_for(self.who, self.extras.result), strict=True):
            about, extras = PoolRolled(who=name, thing=self.skill), replace(self.extras, result=result)
            made.append(roll_check(draft, about, self.parts(draft.state, name), extras, free=True))
        draft.set(group=tuple(replace(roll, open=False, left="") for roll in made))
        return made

    def resolve(self, draft: Draft) -> None:
        self.roll_all(draft)
