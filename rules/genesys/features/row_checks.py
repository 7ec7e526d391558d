"""Refusing a feature's row that names something which the rules do not know, or that could never run."""

from collections.abc import Iterator
from typing import get_args

from rules.core.names import did_you_mean
from rules.core.refusal import Refusal
from rules.genesys.dice.faces import SYMBOLS
from rules.genesys.features import timing
from rules.genesys.model import stats
from rules.genesys.model.circumstances import BEFORE_A_NAME, STATES, read_either
from rules.genesys.model.feature_rows import TRIGGERS, FeatureRow, Use
from rules.genesys.model.measures import read_measure
from rules.genesys.model.modifier import Flag, Modifier
from rules.genesys.model.outcome_rows import Outcome
from rules.genesys.model.power_rows import power_table
from rules.genesys.model.row_checks import checked_modifier, known_kinds
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import BANDS
from rules.genesys.turn.outcomes import KINDS

# The flags that count on a row itself. Any other counts only on an effect.
_FLAGS_OF_A_ROW = {
    *("flies", "hovers", "no move", "one move", "sure-footed", "hasted", "no free maneuver", "no breath", "droid"),
    *("no fear", "no poison", "no fire", "no cold", "no Force", "no criticals", "no falls", "no short falls"),
    *("spare clip", "dark side", "reinforced", "mount acts", "casts in armor", "holds its foes"),
    *("no gas", "no mind trick", "ignores cover", "never thrown", "wins ties", "second turn", "free of destiny"),
    *("stunning blow", "dark insight", "dodges melee", "dodges ranged", "no aim", "hurt by ion"),
}
_WITH_NO_OTHER_PARTY = (
    *("action", "maneuver", "turn", "any time", "turn starts", "turn ends", "falls", "falling", "aims", "guards"),
    *("suffers wounds", "suffers strain", "recovers strain", "encounter starts", "round ends", "encounter ends"),
    "story point is spent",
)
_ASKED_OF_A_HIT = ("hit", "struck", "ally struck", "vehicle struck", "critical", "parried")


def outcomes_of(row: FeatureRow) -> list[Outcome]:
    return [
        *(each for use in row.uses for each in use.outcomes + use.otherwise),
        *(row.spell.outcomes if row.spell else ()),
    ]


def modifiers_of(row: FeatureRow) -> list[Modifier]:
    lasting = [each for outcome in outcomes_of(row) if outcome.effect for each in outcome.effect.modifiers]
    return [*row.modifiers, *(each for use in row.uses for each in use.modifiers), *lasting]


def _unknown_circumstances(row: FeatureRow) -> Iterator[str]:
    parts: list[Use | Outcome | Modifier] = [*row.uses, *outcomes_of(row), *modifiers_of(row)]
    asked = [text for each in parts for text in (*each.when, *each.unless, *getattr(each, "only", ()))]
    states = {*STATES, *get_args(Flag), *STANDARD.conditions, "mounted", *(each.condition for each in outcomes_of(row))}
    kinds = {*known_kinds(), "success", "failure", "advantage", "threat", "triumph", "despair", "its weapon"}
    for about, what, _ in (each for text in asked for each in read_either(text)):
        if about == "under" and what in STANDARD.qualities:
            continue
        is_named = what.startswith(("with ", "power "))
        if about == "kind" and not is_named and what.removeprefix("opposing ").partition(" (")[0] not in kinds:
            yield f'There is no kind of check "{what}".{did_you_mean(what, kinds)}'
        if about in ("self", "target", "under", "from") and what not in states and not what.startswith(BEFORE_A_NAME):
            yield f'Nobody can be "{what}".{did_you_mean(what, states)}'


def _is_of_the_scene(measure: str) -> bool:
    return bool(measure) and any(term.kind == "scene" for term in read_measure(measure))


def _faults_of_an_outcome(outcome: Outcome, use: Use) -> Iterator[str]:
    if outcome.does not in KINDS:
        yield f'There is no kind of outcome "{outcome.does}".{did_you_mean(outcome.does, KINDS)}'
        return
    for measure in filter(None, (outcome.amount, outcome.most, outcome.rounds, outcome.times)):
        read_measure(measure)
    is_on_a_roll = use.at in timing.ON_A_ROLL or (use.at, outcome.does) == ("another rolls", "adds symbols")
    if KINDS[outcome.does].is_at_once and not is_on_a_roll:
        yield f'"{outcome.does}" changes an open roll, so it needs a use that answers one.'
    if outcome.does in ("condition", "clear") and not outcome.condition:
        yield f'"{outcome.does}" needs a condition.'
    if outcome.does == "effect" and not outcome.effect:
        yield "An outcome needs a kind or an effect."
    if outcome.does == "commits a die" and (outcome.until or outcome.rounds):
        yield "A die stays committed until it is released, so it has no length."
    if outcome.does == "adds a quality" and outcome.thing not in STANDARD.qualities:
        yield f'There is no quality "{outcome.thing}".'
    if outcome.does == "move to" and outcome.thing not in BANDS:
        yield '"move to" needs a range as its thing, such as long.'
    if outcome.does == "cancels symbols" and outcome.thing not in SYMBOLS:
        yield '"cancels symbols" needs the letter of a symbol as its thing.'
    if outcome.times and outcome.until != "it is used":
        yield '`times` counts the checks of something that lasts until "it is used".'
    injuries = [each.name for each in (*STANDARD.criticals, *STANDARD.vehicles.criticals)]
    if outcome.does in ("injures", "changes the injury") and outcome.thing not in injuries:
        yield f'There is no critical injury "{outcome.thing}".'
    is_on_nobody = use.on == "self" and use.at in _WITH_NO_OTHER_PARTY
    if outcome.on == "target" and is_on_nobody:
        yield "An outcome is for the target, and the use has none. Give the use an `on`, or the outcome another."


def _faults_of_a_use(use: Use) -> Iterator[str]:
    for skill in filter(None, f"{use.skill}|{use.opposed}".split("|")):
        if skill != "control" and not stats.standard_stat(skill):
            yield f'There is no skill "{skill}".'
    measures = {use.up_to, use.difficulty, use.most, str(use.times), *(m.per for m in use.modifiers if use.skill)}
    terms = [term for measure in measures - {"", "all", "successes"} for term in read_measure(measure)]
    if any(term.kind == "scene" for term in terms):
        yield 'A number of the scene cannot set a use\'s price, limit, targets or check. Ask for it with "at least".'
    if use.at in TRIGGERS and (use.strain or use.story or use.symbols or use.points or use.draws_on or use.opposed):
        yield "What happens by itself has no price, and no opposed check."
    if use.at in TRIGGERS and use.provided and any(KINDS[each.does].is_at_once for each in use.outcomes):
        yield "A change to a roll cannot wait for the GM. Make it a use that is chosen after the roll."
    if use.at in TRIGGERS and use.modifiers and not use.skill:
        yield "What happens by itself has modifiers only for a check. Name symbols in the outcome's `thing`."
    if use.otherwise and not (use.at == "rolled" and (use.symbols or use.points)):
        yield "`otherwise` is for a use that is paid from their own roll."
    if (use.symbols or use.points) and use.at not in timing.ON_A_ROLL:
        yield "Symbols and Force points are spent from an open roll, so the use must answer one."
    if use.skill and use.at in (*timing.ON_A_ROLL, "check", "against"):
        yield "A use that belongs to another roll has no check of its own."
    if use.outcomes and use.at in ("check", "against"):
        yield "A use before a check has only modifiers."
    if use.at == "against" and any(each.at not in ("pool", "sheet") for each in use.modifiers):
        yield 'A use before a check against them changes only the pool. To change the hit, use it when "struck".'
    if use.resisted and not (use.difficulty or use.opposed):
        yield "A check that the target makes needs a difficulty."
    is_aimed = use.opposed or use.at.startswith("another") or (use.resisted and use.at not in TRIGGERS)
    if is_aimed and use.on not in ("allies", "enemies", "anyone"):
        yield "The use needs `on`, to say whom it is for."
    moments = {each.at for each in use.modifiers}
    if use.at not in ("check", "against") and moments - {
        "pool" if use.skill or use.does("adds symbols") else "damage" if use.at in _ASKED_OF_A_HIT else ""
    }:
        yield "These modifiers count for nothing at that time. Put them in an outcome's effect."
    for outcome in use.outcomes + use.otherwise:
        yield from _faults_of_an_outcome(outcome, use)


def _faults_of_the_powers(row: FeatureRow) -> Iterator[str]:
    for name, power in row.powers.items():
        if name not in power_table():
            yield f'There is no Force power "{name}".'
            continue
        known = power_table()[name]
        for word in {
            *power.upgrades,
            *power.prices,
        } - known.upgrades.keys() | power.numbers.keys() - known.numbers.keys():
            yield f'{name} has no upgrade or number "{word}".'
        for measure in filter(None, (*power.upgrades.values(), *power.numbers.values(), power.targets)):
            read_measure(measure)


def faults_of(row: FeatureRow) -> Iterator[str]:
    for modifier in modifiers_of(row):
        checked_modifier(modifier)
    yield from _unknown_circumstances(row)
    yield from _faults_of_the_powers(row)
    yield from (f'"{flag}" counts only on an effect.' for flag in row.flags if flag not in _FLAGS_OF_A_ROW)
    if any(each.at == "sheet" and not (each.against and "defense" in each.stat) for each in row.modifiers):
        yield "A change to the sheet counts only on an effect. For one that always holds, say `counted`."
    for each in modifiers_of(row):
        if each.at == "sheet" and "defense" not in each.stat and _is_of_the_scene(each.per):
            yield "A number of the scene cannot change a sheet. Make it the amount of the outcome."
    for each in row.modifiers:
        is_an_aura = each.for_allies or each.for_enemies
        if is_an_aura and each.at not in ("pool", "damage", "sheet") and "force power" not in each.when:
            yield "An aura changes pools, damage and defense, and anything of a force power."
    for use in row.uses:
        yield from _faults_of_a_use(use)
    for outcome in row.spell.outcomes if row.spell else ():
        yield from _faults_of_an_outcome(outcome, Use(at="action", on="anyone"))
    ways = [use.way for use in row.uses if use.at not in TRIGGERS and use.at not in ("check", "against")]
    if len(set(ways)) < len(ways):
        yield "Each use that can be chosen needs a `way` of its own."


def require_a_sound_row(row: FeatureRow) -> None:
    for fault in faults_of(row):
        raise Refusal(fault)
