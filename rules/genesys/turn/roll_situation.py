"""The circumstances of a roll that has been made, for what happens because of it."""

from msgspec.structs import replace

from rules.genesys.model import stats
from rules.genesys.model.situation import Situation, checking, striking
from rules.genesys.model.state import Hit, Roll, State
from rules.genesys.turn import rolls


def before_its_result(state: State, roll: Roll, hit: Hit | None = None) -> Situation:
    """Return who made it, against whom and with what. With a hit, these are the target and the weapon of that hit."""
    who, target = state.combatants[roll.who], state.combatants.get(hit.target if hit else roll.target)
    if not roll.weapons:
        situation = checking(state, who, roll.skill, target) if roll.skill else Situation(state, who, target=target)
        return situation.also(*roll.kinds)
    situation = striking(state, who, target, hit.weapon if hit else roll.weapons[0]).also(*roll.kinds)
    if hit and not hit.melee:
        situation = replace(situation, tags=situation.tags - {"melee"} | {"ranged"})
    if len(roll.weapons) > 1 and "second" not in roll.spent:
        situation = situation.also("two weapons")
    is_a_stun = roll.stun or bool(
        stats.quality_that(state.setting, hit.weapon if hit else roll.weapons[0], "deals strain")
    )
    return situation.also(*["stun"] * is_a_stun, *["auto-fire"] * roll.autofire)


def situation_of(state: State, roll: Roll, hit: Hit | None = None) -> Situation:
    counts = rolls.counts_of(roll) | ({"dealt": hit.dealt} if hit and hit.dealt else {})
    situation = replace(before_its_result(state, roll, hit), counts=counts)
    answered = (f"answered with {mark}" for mark in roll.spent)
    return situation.also("succeeded" if roll.success > 0 else "failed", *answered)
