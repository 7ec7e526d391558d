"""A condition of the GM's own that changes more than dice, said as a book would: "+2 defense, +1 Brawn"."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.refusal import Refusal
from rules.genesys.model.effect_words import in_words
from rules.genesys.model.feature_rows import Use
from rules.genesys.model.modifier import Effect
from rules.genesys.model.state import Words
from rules.genesys.turn import verbs as turn
from rules.genesys.turn.conditions import Inflict

PLAIN = turn.verb.by_word["condition"]


def _with_more(effect: Effect, does: str) -> Effect:
    from rules.genesys.features.prose import reader, text

    row = reader.read_plain(effect.name, f"for the rest of the encounter, {text.plain(does, does)}", Use())
    added = [outcome.effect for outcome in row.uses[0].outcomes if outcome.effect and outcome.on == "self"]
    if row.rest or len(row.uses) > 1 or not added or len(added) < len(row.uses[0].outcomes):
        examples = "+2 defense, +1 Brawn, adds [boost] to Charm checks, deals +2 damage, cannot be staggered"
        raise Refusal(f'"{does[:60]}" is not understood. Say it as in: {examples}. Its length is in turns.')
    for each in added:
        more = {field: getattr(effect, field) + getattr(each, field) for field in ("modifiers", "flags", "resists")}
        effect = replace(effect, **more)
    return replace(effect, text=in_words(replace(effect, text="")))


def read_condition(words: Words) -> Command:
    does, command = words.option("does"), PLAIN.read(words)
    assert isinstance(command, Inflict)
    return replace(command, effect=_with_more(command.effect, does)) if does else command
