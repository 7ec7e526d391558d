"""The powers that someone has, and what one of them takes to reach its targets."""

from collections.abc import Sequence

from rules.core.names import pick
from rules.core.refusal import Refusal
from rules.genesys.features.power_texts import Known, powers_in
from rules.genesys.model import distances, stats
from rules.genesys.model.features import with_a_rank
from rules.genesys.model.state import Combatant


def powers_of(who: Combatant) -> dict[str, Known]:
    return {each.row.name: each for feature in who.features if not feature.off for each in powers_in(feature)}


def power_called(who: Combatant, name: str) -> Known:
    powers = powers_of(who)
    if not powers:
        raise Refusal(
            f'{who.name} has no Force power that has a rule. `feature "{who.name}" "Force Power: Move"` gives one.'
        )
    return powers[pick(name, powers, f"Force power of {who.name} called")]


def rank_of(who: Combatant, power: Known, upgrade: str) -> int:
    """0 for one that they do not have."""
    return stats.measure(who, power.ranks[upgrade]) if upgrade in power.ranks else 0


def upgrade_in_words(who: Combatant, power: Known, name: str) -> str:
    return with_a_rank(power.row.upgrades[name].text, "N", rank_of(who, power, name))


def to_choose(power: Known) -> list[str]:
    """The upgrades that they have, and that are a choice.

    So are two that are otherwise bought as needed: more things to hurl at one target, and a longer leap to nobody.
    """
    names = [name for name, each in power.row.upgrades.items() if not (each.always or each.as_needed)]
    names += ["magnitude"] * ("hurl" in power.ranks) + ["range"] * ("leap" in power.ranks)
    return [name for name in names if name in power.ranks]


def points_for(power: Known, upgrade: str) -> int:
    return power.prices.get(upgrade, power.row.upgrades[upgrade].points)


def reads_feelings(power: Known, chosen: Sequence[str]) -> bool:
    """Whether that is what it does to someone who is named."""
    return power.row.reads_feelings and not any(power.row.upgrades[name].is_another_use for name in chosen)


def base_reach(who: Combatant, power: Known, chosen: Sequence[str]) -> int:
    """How far off a target may be before Range is bought."""
    if reads_feelings(power, chosen):
        return rank_of(who, power, "empathy")
    return max(power.reach, distances.SHORT) if "leap" in chosen else power.reach


def shortfalls(
    who: Combatant, power: Known, chosen: Sequence[str], targets: Sequence[Combatant], silhouette: int
) -> dict[str, int]:
    """For each upgrade that is bought as it is needed: how many bands, targets or points of silhouette it must add."""
    furthest = max((distances.band(who, other) for other in targets if other.name != who.name), default=0)
    at_once = max(1, stats.measure(who, power.row.targets))
    short = {
        "range": 0 if "toward" in chosen else furthest - base_reach(who, power, chosen),
        "magnitude": -(-len(targets) // at_once) - 1,
        "strength": silhouette - stats.measure(who, power.row.numbers.get("silhouette", "0")),
    }
    return {name: amount for name, amount in short.items() if amount > 0}


def with_what_is_needed(
    who: Combatant, power: Known, chosen: Sequence[str], targets: Sequence[Combatant], silhouette: int
) -> tuple[str, ...]:
    """An upgrade that they lack is counted at rank 1, so that the GM can force it."""
    bought = list(chosen)
    for name, amount in shortfalls(who, power, chosen, targets, silhouette).items():
        if name in power.row.upgrades and power.row.upgrades[name].as_needed:
            times = -(-amount // max(1, rank_of(who, power, name)))
            bought += [name] * (times - bought.count(name))
    return tuple(bought)
