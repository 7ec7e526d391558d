"""Answering a hit."""

from typing import NamedTuple

from rules.core.draft import Command
from rules.core.refusal import Refusal
from rules.genesys.combat import hits
from rules.genesys.model import moments, tracks
from rules.genesys.model.moments import Situation
from rules.genesys.model.rows import Use
from rules.genesys.model.state import Draft, Feature, Hit, Roll, State
from rules.genesys.turn import rolls


class Answer(NamedTuple):
    """A hit that is still open, and the feature with which its target could take part of it back."""

    roll: Roll
    hit: Hit
    feature: Feature
    use: Use


def _against(state: State, roll: Roll, hit: Hit) -> Situation:
    tags = frozenset({"melee" if hit.melee else "ranged"})
    return Situation(state, state.combatants[roll.who], tags, state.combatants[hit.target], hit.weapon)


def answer(state: State) -> Answer | None:
    """The latest hit that its target has the talent and the means to answer."""
    for roll in rolls.open_rolls(state):
        for hit in reversed(roll.hits):
            target = state.combatants[hit.target]
            if hit.dealt and not hit.parried and not hit.critical and not tracks.why_no_strain(target):
                for feature, use in moments.uses_at(_against(state, roll, hit), target, "hit"):
                    return Answer(roll, hit, feature, use)
    return None


class Parry(Command, frozen=True):
    def resolve(self, draft: Draft) -> None:
        found = answer(draft.state)
        if found is None:
            raise Refusal(
                "There is no hit to parry. It takes Parry, 3 strain, and a melee hit with damage and no critical yet."
            )
        roll, hit, feature, use = found
        name = draft.state.setting.features[feature.key].name
        applied = moments.applying(_against(draft.state, roll, hit), "damage", use.modifiers, name, feature.rank, True)
        hits.weaken(draft, roll, hit, -moments.total(applied), name)
        tracks.pay_strain(draft, hit.target, use.strain, name)
