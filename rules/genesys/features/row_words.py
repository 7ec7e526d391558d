"""A row that was read from a text, said back in a few words, so that the GM can see what was understood."""

from rules.genesys.combat import outcome_kinds  # noqa: F401 (it declares kinds that a text can name)
from rules.genesys.dice.faces import symbols_in_words
from rules.genesys.model.effect_words import in_words as effect_in_words
from rules.genesys.model.feature_rows import FeatureRow, Use
from rules.genesys.model.modifier import Effect
from rules.genesys.model.outcome_rows import Outcome
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import BANDS
from rules.genesys.turn import outcomes

_TIMES = {
    "check": "on a check",
    "against": "against a check",
    "hit": "after a hit",
    "turn": "incidental",
    "rolled": "after a roll",
}


def _within(reach: int) -> str:
    return f" within {BANDS[reach]}" if reach < len(BANDS) - 1 else ""


def _outcome(outcome: Outcome) -> str:
    what = outcomes.describe(outcome, outcome.amount, outcome.rounds)
    result = outcome.result and f"on a {outcome.result}{f' with {outcome.shows}' if outcome.shows else ''}"
    whom = "" if outcomes.KINDS[outcome.does].is_at_once else f"{outcome.on}{_within(outcome.reach)}:"
    return " ".join(filter(None, [result, whom, what]))


def _use(use: Use) -> str:
    skill = "fear" if use.is_a_fear_check else use.skill.replace("|", " or ")
    level = STANDARD.sheet.difficulties[min(5, int(use.difficulty))].title() if use.difficulty.isdecimal() else ""
    said = [
        _TIMES.get(use.at, use.at) + (f" ({', '.join(use.when)})" if use.when else ""),
        f"{skill} vs {use.opposed}" if use.opposed else f"{level} {skill}".strip(),
        "rolled by the target" if use.resisted else "",
        f"on {'all ' if use.most == 'all' else ''}{use.on}{_within(use.reach)}" if use.on != "self" else "",
        f"{'up to ' + use.up_to if use.up_to else use.strain} strain" if use.strain else "",
        "a story point" if use.story else "",
        " or ".join(map(symbols_in_words, use.symbols)),
        use.limit and f"once per {use.limit}",
        effect_in_words(Effect(modifiers=use.modifiers)),
        *map(_outcome, use.outcomes),
    ]
    return ", ".join(filter(None, said))


def in_words(row: FeatureRow) -> str:
    always = effect_in_words(Effect(modifiers=row.modifiers, flags=row.flags, resists=row.resists))
    return "; ".join(filter(None, [always, *map(_use, row.uses)]))
