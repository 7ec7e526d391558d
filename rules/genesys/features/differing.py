"""Whether a stat block's own words say something else than our row of the same name."""

from collections import Counter

from rules.genesys.dice.pools import repeated
from rules.genesys.model.feature_rows import FeatureRow, Use
from rules.genesys.model.modifier import Modifier


def _number(measure: str, rank: int) -> str:
    return str(rank) if measure == "rank" else measure


def _checks(row: FeatureRow, rank: int) -> set[tuple[str, str, str]]:
    return {(use.skill, _number(use.difficulty, rank), use.opposed) for use in row.uses if use.skill}


def _modifiers(row: FeatureRow) -> list[Modifier]:
    def of_a_use(use: Use) -> list[Modifier]:
        effects = filter(None, (outcome.effect for outcome in use.outcomes))
        return [*use.modifiers, *(each for effect in effects for each in effect.modifiers)]

    return [*row.modifiers, *(each for use in row.uses for each in of_a_use(use))]


def _numbers(row: FeatureRow, rank: int) -> Counter[object]:
    """Its dice, its amounts and its prices, wherever in the row they stand."""
    found = Counter[object]()
    for each in _modifiers(row):
        times = rank if each.per == "rank" else 1
        found[repeated(each.dice, times) if each.dice else (each.at, each.how, each.amount * times)] = 1
    for use in row.uses:
        found.update(
            {price: 1 for price in (("strain", use.strain), ("story", use.story), use.limit) if price and price[-1]}
        )
    return found


def says_otherwise(reading: FeatureRow, ours: FeatureRow, rank: int) -> bool:
    """A text that was read in part counts only by its check. One that says less than our row is taken to be short."""
    theirs = _checks(reading, rank)
    is_ours_open = any(
        use.skill == "control" or not _number(use.difficulty or "0", rank).isdecimal() for use in ours.uses
    )
    if ours.counted or ours.base:
        return False
    if theirs and not is_ours_open and {each[1:] for each in theirs} != {each[1:] for each in _checks(ours, rank)}:
        return True
    is_a_fear = any(use.is_a_fear_check for use in reading.uses)
    if reading.rest and not is_a_fear:
        return False
    says_more = any(use.outcomes for use in reading.uses) and not (ours.modifiers or any(u.outcomes for u in ours.uses))
    return says_more or bool(_numbers(reading, rank).keys() - _numbers(ours, rank).keys())
