"""Asking every quality, feature and effect what it changes at one moment."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.genesys.dice.pools import Part, repeated
from rules.genesys.model import stats
from rules.genesys.model.modifier import Modifier, Moment
from rules.genesys.model.rows import FeatureRow, Use
from rules.genesys.model.setting import Setting
from rules.genesys.model.state import Combatant, Feature, State, Weapon


class Situation(NamedTuple):
    """Who is doing what to whom. `tags` are the plain circumstances, such as "melee", "stealth" or "brawn"."""

    state: State
    who: Combatant
    tags: frozenset[str] = frozenset()
    target: Combatant | None = None
    weapon: Weapon | None = None

    def holds(self, circumstance: str) -> bool:
        """Beyond the tags, "target prone" or "target reinforced" asks for a condition or a flag of the target's."""
        if circumstance in self.tags:
            return True
        if "|" in circumstance:
            return any(map(self.holds, circumstance.split("|")))
        if self.target and circumstance.startswith("target "):
            return is_marked_as(self.state.setting, self.target, circumstance.removeprefix("target "))
        return False

    def fits(self, when: tuple[str, ...], unless: tuple[str, ...] = ()) -> bool:
        return all(map(self.holds, when)) and not any(map(self.holds, unless))


class Applied(NamedTuple):
    """A modifier that applies now, so many times over."""

    modifier: Modifier
    source: str
    times: int = 1

    @property
    def amount(self) -> int:
        return self.modifier.amount * self.times

    @property
    def part(self) -> Part:
        return Part(self.modifier.dice if self.times == 1 else repeated(self.modifier.dice, self.times), self.source)


def row_of(setting: Setting, feature: Feature) -> FeatureRow | None:
    return setting.features.get(feature.key)


def running(setting: Setting, who: Combatant) -> list[tuple[Feature, FeatureRow]]:
    """The features that the setting has a row for. Of one that is listed twice, the higher rank counts."""
    found: dict[str, tuple[Feature, FeatureRow]] = {}
    for feature in who.features:
        row = row_of(setting, feature)
        if row and (feature.key not in found or feature.rank > found[feature.key][0].rank):
            found[feature.key] = feature, row
    return list(found.values())


def label_of(feature: Feature, row: FeatureRow) -> str:
    return f"{row.name} {feature.rank}" if row.ranked else row.name


def is_marked_as(setting: Setting, who: Combatant, mark: str) -> bool:
    if any(mark == effect.condition or mark in effect.flags for effect in who.effects):
        return True
    return any(mark in row.flags for _, row in running(setting, who))


def _times(modifier: Modifier, rank: int, bearer: Combatant) -> int:
    if not modifier.per:
        return 1
    if modifier.per == "rank":
        return rank
    return rank - stats.characteristic(bearer, modifier.per.removesuffix(" short"))


def applying(
    situation: Situation, at: Moment, modifiers: tuple[Modifier, ...], source: str, rank: int, against: bool = False
) -> list[Applied]:
    """Those of one source's modifiers that apply. With `against`, the source is the target's."""
    found = []
    for modifier in modifiers:
        if modifier.at == at and modifier.against == against and situation.fits(modifier.when, modifier.unless):
            bearer = situation.target if against and situation.target else situation.who
            if (times := _times(modifier, rank, bearer)) > 0:
                found.append(Applied(modifier, source, times))
    return found


def of_weapon(situation: Situation, at: Moment) -> list[Applied]:
    found, qualities = [], situation.state.setting.qualities
    for name, rating in situation.weapon.qualities.items() if situation.weapon else ():
        if (quality := qualities.get(name)) and quality.modifiers:
            # Where the rating is not the number of dice, it is named.
            source = name if quality.modifiers[0].per in ("", "rank") else f"{name} {rating}"
            found += applying(situation, at, quality.modifiers, source, rating)
    return found


def of_features(situation: Situation, at: Moment, against: bool = False) -> list[Applied]:
    bearer = situation.target if against else situation.who
    if bearer is None or not (bearer.talents or bearer.abilities):
        return []
    found = []
    for feature, row in running(situation.state.setting, bearer):
        if row.modifiers:
            found += applying(situation, at, row.modifiers, label_of(feature, row), feature.rank, against)
    return found


def of_effects(situation: Situation, at: Moment, against: bool = False, lasting_only: bool = False) -> list[Applied]:
    """With `lasting_only`, one that the next check would use up is left for that check."""
    bearer = situation.target if against else situation.who
    found, seen = [], set()
    for effect in bearer.effects if bearer else ():
        if not effect.modifiers or effect.condition in seen or (lasting_only and "check" in effect.ends):
            continue
        if "environment" in effect.flags and stats.flagged(situation.who, "no environment"):
            continue
        if effect.condition:
            seen.add(effect.condition)
        source = f"target {effect.name}" if against and at == "pool" else effect.name
        found += applying(situation, at, effect.modifiers, source, effect.rank, against)
    return found


def asked(situation: Situation, at: Moment) -> list[Applied]:
    """All that applies: the weapon's, the doer's, and then the target's."""
    own = of_weapon(situation, at) + of_features(situation, at) + of_effects(situation, at)
    if situation.target is None:
        return own
    return own + of_features(situation, at, against=True) + of_effects(situation, at, against=True)


def total(applied: Iterable[Applied]) -> int:
    return sum([each.amount for each in applied])


def parts_of(applied: Iterable[Applied]) -> list[Part]:
    return [each.part for each in applied]


def uses_at(situation: Situation, who: Combatant, at: str) -> list[tuple[Feature, Use]]:
    """What someone could use at this point, whether or not they can pay for it."""
    rows = running(situation.state.setting, who)
    return [(feature, use) for feature, row in rows for use in row.uses if use.at == at and situation.fits(use.when)]
