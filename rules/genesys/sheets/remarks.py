"""What is worth saying beside the values of a sheet: their sums, and how they were read."""

from rules.core.facts import sum_in_words
from rules.genesys.model import stats, totals
from rules.genesys.model.setting import Setting
from rules.genesys.model.state import Combatant, Weapon
from rules.genesys.sheets import notation


def _sum(terms: list[tuple[int, str]]) -> str:
    (base, source), *added = terms
    signed = [("−" if amount < 0 else "+", abs(amount), source) for amount, source in added]
    return f"{sum_in_words((('', base, source), *signed))} = {max(0, sum(amount for amount, _ in terms))}"


def sums(setting: Setting, who: Combatant) -> dict[str, str]:
    """For each value that gear or an effect changes."""
    defenses = {kind: stats.defense_terms(setting, who, f"{kind} defense") for kind in ("melee", "ranged")}
    changed = [f"{kind} {_sum(terms)}" for kind, terms in defenses.items() if len(terms) > 1 or terms[0][1]]
    found = {"defense": "; ".join(changed)} if changed else {}
    for number in totals.FIELDS:
        if additions := [(amount, source) for amount, source in totals.additions(who, number) if amount]:
            found[number] = _sum([(totals.own(who, number), ""), *additions])
    return found


def _weapon_as_read(who: Combatant, weapon: Weapon) -> str:
    written = notation.write_weapon(weapon)
    if weapon.adds_brawn:
        brawn = stats.characteristic(who, "brawn")
        return f"{written}: {weapon.damage} + Brawn {brawn} = {stats.base_damage(who, weapon)}"
    return written


def remarks(setting: Setting, who: Combatant) -> dict[str, str]:
    """By the option that each is about."""
    found = sums(setting, who)
    if who.weapons:
        found["weapons"] = _weapon_as_read(who, totals.fitted(who.weapons[-1]))
    return found


def doubts(who: Combatant) -> list[str]:
    qualities = notation.doubtful_qualities(name for weapon in who.weapons for name in weapon.qualities)
    return [*filter(None, (notation.skill_hint(weapon, who) for weapon in who.weapons)), *qualities]


def tallies(who: Combatant) -> list[tuple[str, str]]:
    """The numbers that only some sheets have, each with its label."""
    numbers = {"XP": who.xp, "Obligation": who.obligation, "Duty": who.duty, "Conflict": who.conflict}
    found = [(label, str(number)) for label, number in numbers.items() if number]
    found += [("Morality", str(who.morality))] if who.morality is not None else []
    return found + [("Super", stat.title()) for stat in who.super_characteristics]
