"""What an effect of a spell does, with the numbers of whoever casts it."""

from rules.core.names import counted
from rules.genesys.magic.spell_builds import knowledge
from rules.genesys.model.features import with_a_rank
from rules.genesys.model.spell_rows import Addition
from rules.genesys.model.state import Combatant, State


def _quality_in_words(state: State, written: str, ranks: int) -> str:
    name = written.removesuffix(" K")
    quality = state.setting.qualities[name]
    if name != written and not ranks:
        return f"{name} needs a rank in Knowledge."
    price = f", for {counted(quality.cost, 'advantage', 'advantage')}" if quality.cost else ""
    text = with_a_rank(quality.text, "N", ranks)
    return f"{with_a_rank(written, 'K', ranks)}{price}: {text[:1].lower()}{text[1:]}"


def addition_in_words(state: State, who: Combatant, addition: Addition) -> str:
    ranks = knowledge(state, who)
    if not addition.qualities:
        return with_a_rank(addition.text, "K", ranks)
    crit = [f"A critical costs {addition.crit} advantage."] if addition.crit else []
    return " ".join([*crit, *(_quality_in_words(state, each, ranks) for each in addition.qualities)])
