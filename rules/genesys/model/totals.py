"""The numbers of a sheet: each is its own value, plus what gear and talents add. Effects come on top, in `stats.py`."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.genesys.model.measures import BANDS, CHARACTERISTICS
from rules.genesys.model.state import Bonus, Combatant, Weapon

DEFENSES = ("melee defense", "ranged defense")
# The field that holds the own value of each number, other than the two defenses.
FIELDS = {stat: stat for stat in CHARACTERISTICS} | {
    "wounds": "wound_threshold",
    "strain": "strain_threshold",
    "soak": "soak",
}
_SHORT, _EXTREME = BANDS.index("short"), BANDS.index("extreme")
# The fields of an attachment that change each number of a weapon, with the values at which they change nothing.
_CHANGED_BY: dict[str, dict[str, object]] = {
    "damage": {"damage": 0, "base_damage": None},
    "crit": {"crit": 0, "base_crit": None},
    "range": {"bands": 0},
    "qualities": {"qualities": {}, "base_qualities": {}, "removed_qualities": ()},
}


def _from_armor(who: Combatant, number: str) -> list[tuple[int, str]]:
    worn = [armor for armor in who.armor if armor.worn]
    if number in DEFENSES:
        return [(armor.defenses[DEFENSES.index(number)], armor.name) for armor in worn if armor.counted]
    if number != "soak" or not worn:
        return []
    masters = [(1, talent.name) for talent in who.talents if talent.key == "armor master" and not talent.off]
    return [(armor.total_soak, armor.name) for armor in worn] + masters[:1]


def additions(who: Combatant, number: str) -> list[tuple[int, str]]:
    """Return each amount that gear or a talent adds to a number, with its source. A skill is a number too."""
    found = _from_armor(who, number)
    for feature in who.talents + who.abilities:
        for bonus in feature.bonuses:
            found += [(amount, feature.name) for raised, amount in bonus if raised == number]
    return found


def with_soak(bonus: Bonus) -> Bonus:
    """Brawn is a part of soak, so whatever raises it raises both."""
    return (*bonus, *(("soak", amount) for number, amount in bonus if number == "brawn"))


# For each name: what is added to each of their numbers, with the sheet that it was worked out from.
_ADDED: dict[str, tuple[dict[str, int], Combatant]] = {}


def added(who: Combatant, number: str) -> int:
    """Return what gear and talents add to a number. It is worked out anew only when one of those is replaced."""
    amounts, was = _ADDED.get(who.name) or (None, who)
    if amounts is None or not (
        was.talents is who.talents and was.abilities is who.abilities and was.armor is who.armor
    ):
        raised = [name for each in who.talents + who.abilities for bonus in each.bonuses for name, _ in bonus]
        amounts = {name: sum(amount for amount, _ in additions(who, name)) for name in ("soak", *DEFENSES, *raised)}
        _ADDED[who.name] = amounts, who
    return amounts.get(number, 0)


def own(who: Combatant, number: str) -> int:
    return who.defense[DEFENSES.index(number)] if number in DEFENSES else getattr(who, FIELDS[number])


def total(who: Combatant, number: str) -> int:
    amount = own(who, number)
    if who.talents or who.abilities or who.armor:
        amount += added(who, number)
    return amount if amount > 0 else 0


def totals(who: Combatant) -> dict[str, int]:
    return {number: total(who, number) for number in (*FIELDS, *DEFENSES)}


def with_totals(who: Combatant, wanted: Mapping[str, int]) -> Combatant:
    """Return the sheet with the own values that make these totals. A stat block prints totals, and a GM types them."""
    owns = {number: amount - added(who, number) for number, amount in wanted.items() if amount != total(who, number)}
    defense = tuple(owns.pop(number, own(who, number)) for number in DEFENSES)
    return replace(who, defense=defense, **{FIELDS[number]: amount for number, amount in owns.items()})


def as_printed(who: Combatant) -> Combatant:
    """Take a sheet whose fields hold totals, as an importer reads them, and return it with its own values."""
    return with_totals(who, {number: own(who, number) for number in (*FIELDS, *DEFENSES)})


def _with_added(qualities: Mapping[str, int], added: Mapping[str, int]) -> dict[str, int]:
    """Ratings of one quality add up, and a quality whose rating is lowered to 0 is gone."""
    result = dict(qualities)
    for name, rating in added.items():
        result[name] = result.get(name, 0) + rating
        if rating < 0 and result[name] <= 0:
            del result[name]
    return result


def fitted(weapon: Weapon) -> Weapon:
    """Return a sheet's weapon with the numbers that its attachments give it."""
    if not weapon.attachments:
        return weapon
    damage, crit, qualities = weapon.damage, weapon.crit, weapon.qualities
    for each in weapon.attachments:
        damage = damage if each.base_damage is None else each.base_damage
        crit = crit if each.base_crit is None else each.base_crit
        qualities = qualities | each.base_qualities
    for each in weapon.attachments:
        qualities = _with_added(qualities, each.qualities)
    removed = [name for each in weapon.attachments for name in each.removed_qualities]
    if damage is not None:
        damage = max(0, damage + sum(each.damage for each in weapon.attachments))
    if more := sum(each.crit for each in weapon.attachments):
        crit = max(1, crit + more) if crit else max(0, more)
    band = BANDS.index(weapon.range)
    if _SHORT <= band <= _EXTREME:
        band = max(_SHORT, min(_EXTREME, band + sum(each.bands for each in weapon.attachments)))
    qualities = {name: rating for name, rating in qualities.items() if name not in removed}
    return replace(weapon, damage=damage, crit=crit, range=BANDS[band], qualities=qualities)


def weapons_of(who: Combatant) -> tuple[Weapon, ...]:
    """Return their weapons with the numbers that the attachments give them."""
    for weapon in who.weapons:
        if weapon.attachments:
            return tuple(map(fitted, who.weapons))
    return who.weapons


def _less_its_attachments(weapon: Weapon) -> Weapon:
    attachments, qualities = weapon.attachments, weapon.qualities
    for each in attachments:
        qualities = _with_added(qualities, {name: -rating or -1 for name, rating in each.qualities.items()})
    band = BANDS.index(weapon.range) - sum(each.bands for each in attachments)
    return replace(
        weapon,
        damage=None if weapon.damage is None else weapon.damage - sum(each.damage for each in attachments),
        crit=weapon.crit - sum(each.crit for each in attachments) if weapon.crit else weapon.crit,
        range=BANDS[max(0, min(len(BANDS) - 1, band))],
        qualities=qualities,
    )


def unfitted(typed: Weapon, before: Weapon | None = None) -> Weapon:
    """Take a weapon whose numbers are totals, and return it as a sheet holds it. `before` is what the sheet held.

    Where no own value can give the total, as under a crystal, the attachments stop changing that number.
    """
    if not typed.attachments:
        return typed
    weapon = _less_its_attachments(typed)
    for field, unchanged in _CHANGED_BY.items():
        wanted = getattr(typed, field)
        if before and getattr(fitted(before), field) == wanted:
            weapon = replace(weapon, **{field: getattr(before, field)})
        if getattr(fitted(weapon), field) != wanted:
            attachments = tuple(replace(each, **unchanged) for each in weapon.attachments)
            weapon = replace(weapon, attachments=attachments, **{field: wanted})
    return weapon
