"""Choices that someone is owed, such as a Parry or a kevlar save, and the steps that pass them over."""

from rules.core.dice import Dice
from rules.core.draft import play
from rules.core.facts import Rolled
from rules.core.names import possessive
from rules.core.options import Option
from rules.core.refusal import Refusal
from rules.core.state import Fight
from tracker.fight.encounter import Encounter


def _owed(encounter: Encounter, state: Fight, asker: str) -> dict[tuple[str, str], Option]:
    """Return what others could still answer, and what only the GM decides, by whose it is and its id."""
    game, found = encounter.game, {}
    for name in state.combatants:
        for offer in game.offers(state, name):
            is_an_answer = offer.group == "reaction" and not offer.is_before_the_roll and name != asker
            if is_an_answer or (offer.gm_only and offer.group == "spend"):
                found[name, offer.id] = Option(game, state, offer)
    return found


def passed_over(encounter: Encounter, line: str, asker: str) -> list[str]:
    """Name the choices of others that would be gone after this line of a player's."""
    state = encounter.states[encounter.head]
    try:
        after = play(encounter.game, state, encounter.parse(line), Dice(0)).state
    except Refusal:
        return []
    left, names = _owed(encounter, after, asker), []
    for (who, id_), option in _owed(encounter, state, asker).items():
        if (who, id_) not in left and not option.blocked:
            is_a_spend = option.offer.group == "spend"
            names.append(f"what you can spend of {possessive(who)} roll" if is_a_spend else f"{who}: {option.label}")
    return list(dict.fromkeys(names))


def would_pass_over(encounter: Encounter, line: str, who: str, asked: Option) -> bool:
    """Whether a line would come before a reaction that someone has asked for, and leave no place for it."""
    game = encounter.game
    try:
        draft = play(game, encounter.states[encounter.head], encounter.parse(line), Dice(0))
    except Refusal:
        return False
    if who not in draft.state.combatants:
        return False
    if asked.offer.is_before_the_roll:
        return any(isinstance(fact, Rolled) and who in fact.targets for fact in draft.facts)
    return all(option.id != asked.id or option.blocked for option in game.options(draft.state, who))
