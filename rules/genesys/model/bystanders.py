"""What others than its one target have against a check: its further targets, a ship's crew, or a system's keeper."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.genesys.model.applied_modifiers import Applied, applying
from rules.genesys.model.moments import targets, without_its_rank
from rules.genesys.model.situation import Situation
from rules.genesys.model.state import Combatant


def of_further_targets(situation: Situation, names: Iterable[str]) -> list[Applied]:
    """Return what those whom a check is also for have against it. Each feature counts once, at its highest rank."""
    best: dict[str, Applied] = {}
    for other in [situation.state.combatants[name] for name in names if name != situation.who.name]:
        for each in targets(replace(situation, target=other), "pool"):
            key = without_its_rank(each.source)
            best[key] = max(best.get(key, each), each, key=lambda applied: applied.times)
    counted = [without_its_rank(each.source) for each in targets(situation, "pool")]
    return [each for key, each in best.items() if key not in counted and each.modifier.when]


def used_on(name: str) -> str:
    """Return the circumstance that a feature's check at a set difficulty is for this one, perhaps among others."""
    return f"used on {name}"


def could_guard(who: Combatant, situation: Situation) -> bool:
    """Return whether a check might be against them, though they are not its one target.

    It might if it is used on them, if it is against their vehicle, or if it names nobody.
    """
    if who.name == situation.who.name:
        return False
    if situation.target:
        return situation.target.name == who.aboard
    return used_on(who.name) in situation.tags or not any(tag.startswith(used_on("")) for tag in situation.tags)


def held_against(situation: Situation) -> list[Applied]:
    """Return what anyone but its target holds ready against this kind of check. Each feature counts once."""
    found: dict[str, list[Applied]] = {}
    for other in situation.state.combatants.values():
        for effect in other.effects:
            if "check against" in effect.ends and could_guard(other, situation):
                for_a_kind = tuple(each for each in effect.modifiers if each.when)
                aimed = replace(situation, target=other)
                applied = applying(aimed, "pool", for_a_kind, effect.name, effect.rank, against=True)
                found[effect.name] = found.get(effect.name) or applied
    return [each for applied in found.values() for each in applied]
