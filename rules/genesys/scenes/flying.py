"""A flier in the air falls when it is knocked prone, immobilized or out."""

from rules.core.facts import ConditionEnded
from rules.genesys.model import effects, stats
from rules.genesys.model.state import Draft, State
from rules.genesys.scenes.hazards import Falling
from rules.genesys.turn import rolls


def _fall(draft: Draft, who: str) -> None:
    """A roll of theirs that is open keeps its symbols."""
    earlier = rolls.open_roll(draft.state, who)
    Falling(who=who, height="short").resolve(draft)
    if earlier:
        rolls.keep(draft, earlier)


def bring_down(draft: Draft, _: str) -> None:
    """After any command. Nobody's height is kept, so it is a short fall."""
    for who in draft.touched():
        if stats.has(who, "flying"):
            if who.state != "up" or stats.has(who, "prone") or stats.has(who, "immobilized"):
                effects.drop_condition(draft, who.name, "flying")
                draft.announce(ConditionEnded(who.name, "flying"))
                if who.state == "up":
                    _fall(draft, who.name)


def could_be_in_the_air(state: State) -> bool:
    """Only a feature, a spell or the GM puts anyone there, and the tactics never take off."""
    return any(
        stats.has(who, "flying") or who.abilities or who.spells or who.conjures for who in state.combatants.values()
    )
