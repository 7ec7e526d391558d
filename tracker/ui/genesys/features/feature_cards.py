"""Talents and abilities as a card, a stat block and a turn's reminder show them."""

from rules.genesys.features import row_words, timing
from rules.genesys.model.feature_rows import FeatureRow
from rules.genesys.model.features import how_it_runs, row_of, runs_in_full, with_a_rank
from rules.genesys.model.state import Combatant, Feature, State
from rules.genesys.turn.feature_use import ways_of
from tracker.ui.kit.lines import Line, Span, joined, wrap

_HOW_IT_RUNS = {
    "auto": "applies by itself",
    "offered": "offered when it can be used",
    "prompted": "offered as it was read",
    "counted": "already in the numbers",
    "text": "left to you",
}
_NO_TEXT = "No file that you have imported has its text."


def title(feature: Feature) -> str:
    ranked = f"{feature.name} {feature.rank}" if feature.rank > 1 else feature.name
    return f"{ranked} ({', '.join(feature.choices)})" if feature.choices else ranked


def uses_left(state: State, who: Combatant) -> list[Line]:
    """Say of each feature that has a limit whether it is still there to use."""
    limited = {way.feature.key: way for way in ways_of(state, who) if way.use.limit}
    return [
        [Span(f"{way.row.name} used", "muted")] if way.is_used_up(state) else [Span(f"{way.row.name} ready", "good")]
        for way in limited.values()
    ]


def how(state: State, feature: Feature) -> str:
    """Say how it is played, with the reading of one that is not from the table."""
    if feature.off:
        return "switched off"
    row, label = row_of(state.setting, feature), how_it_runs(state.setting, feature)
    is_read = row and (row.written or row.is_read) and label not in ("text", "counted")
    if label == "text" and runs_in_full(state.setting, feature):
        return "it needs no rule"
    said = _HOW_IT_RUNS.get(label, label) + (", but for a part" if row and row.rest and label != "text" else "")
    does = (
        row_words.in_words(row, feature.rank)
        if row and (is_read or row is feature.published) and label != "counted"
        else ""
    )
    return f"{said}. {does}" if does else said


def text_of(state: State, feature: Feature) -> str:
    row = row_of(state.setting, feature)
    return feature.text or (with_a_rank(row.text, "N", feature.rank) if row else _NO_TEXT)


def _whose(row: FeatureRow) -> str:
    """A spell's standard part is applied, whatever else its sentence says."""
    return "Beyond the standard spell, left to you" if row.spell else "Left to you"


def listing(state: State, who: Combatant, width: int) -> list[Line]:
    lines = []
    for feature in who.features:
        name, text = Span(title(feature), "effect"), Span(f" {text_of(state, feature)}")
        runs = Span(f" ({how(state, feature)})", "muted")
        # A description that is generated from a row is long, and the book says the same in better words.
        lines += wrap([name, text, runs] if feature.published else [name, runs, text], width, 2)
        if (row := row_of(state.setting, feature)) and row.rest and row.rest != feature.text and not feature.off:
            lines += wrap(
                [Span(f"  {_whose(row)}: ", "warn"), Span(with_a_rank(row.rest, "N", feature.rank), "muted")], width, 2
            )
    return lines


def reminder(state: State, who: Combatant, key: str) -> Line:
    """What they can do now beyond attacking, and then what is only text."""
    usable = list(dict.fromkeys(way.row.name for way in timing.open_to(state, who)))
    bare = [each for each in who.features if how_it_runs(state.setting, each) == "text" and not each.off]
    texts = [each.name for each in bare if each.name not in usable]
    if not usable and not texts:
        return []
    names = [[Span(name, "effect")] for name in usable] + [[Span(name, "muted")] for name in texts]
    return [Span(key, "key", key), Span(" "), *joined(names, ", ")]
