"""Asking every quality, feature and effect what it changes at one moment."""

from collections.abc import Iterable

from rules.genesys.dice.pools import Part
from rules.genesys.model import stats
from rules.genesys.model.applying import Applied, applying
from rules.genesys.model.features import running
from rules.genesys.model.modifier import Effect, Moment
from rules.genesys.model.situation import Situation
from rules.genesys.model.state import Attachment, Combatant

_OF_A_HIT = ("damage", "soak", "critical", "hit")


def is_a_boon(effect: Effect) -> bool:
    """One that changes the hits of the next attack. It goes with the weapon, so that it counts for all of them."""
    return "attack" in effect.ends and any(modifier.at in _OF_A_HIT for modifier in effect.modifiers)


def of_weapon(situation: Situation, at: Moment) -> list[Applied]:
    found, qualities = [], situation.state.setting.qualities
    for name, rating in situation.weapon.qualities.items() if situation.weapon else ():
        if (quality := qualities.get(name)) and quality.modifiers:
            # Where the rating is not the number of dice, it is named.
            source = name if quality.modifiers[0].per in ("", "rank") else f"{name} {rating}"
            if situation.weapon and situation.weapon.attachments:
                givers = [each.name for each in situation.weapon.attachments if name in each.qualities]
                source += f" ({', '.join(givers)})" if givers else ""
            found += applying(situation, at, quality.modifiers, source, rating)
    for attachment in situation.weapon.attachments if situation.weapon else ():
        found += applying(situation, at, tuple(m for m in attachment.modifiers if not m.when), attachment.name, 1)
    for boon in situation.weapon.boons if situation.weapon and at in _OF_A_HIT else ():
        found += applying(situation, at, boon.modifiers, boon.name, boon.rank)
    return found


def _attachments(who: Combatant) -> list[Attachment]:
    found = [attachment for weapon in who.weapons for attachment in weapon.attachments]
    return found + [each for armor in who.armor if armor.worn for each in armor.attachments] if who.armor else found


def of_features(situation: Situation, at: Moment, against: bool = False) -> list[Applied]:
    """Those of talents and abilities, of the armor that is worn, and of attachments that help with some skill."""
    bearer = situation.target if against else situation.who
    if bearer is None:
        return []
    found = []
    for each in running(situation.state, bearer):
        if at in [modifier.at for modifier in each.row.modifiers]:
            found += applying(situation, at, each.row.modifiers, each.label, each.feature.rank, against)
    for armor in bearer.armor:
        if armor.worn and armor.modifiers:
            found += applying(situation, at, armor.modifiers, armor.name, 1, against)
    for attachment in _attachments(bearer):
        found += applying(situation, at, tuple(m for m in attachment.modifiers if m.when), attachment.name, 1, against)
    return found


def of_auras(situation: Situation, at: Moment = "pool") -> list[Applied]:
    """What the features of others do for them, or to them. Each counts once, from the nearest who has it."""
    state, who = situation.state, situation.who
    best: dict[str, list[Applied]] = {}
    for other in state.combatants.values():
        if not (other.talents or other.abilities) or other.name == who.name or not other.fighting:
            continue
        for each in running(state, other):
            if each.row.modifiers and any(m.for_allies or m.for_enemies for m in each.row.modifiers):
                near = situation._replace(target=other).also(
                    "for an ally" if other.side == who.side else "for an enemy"
                )
                found = applying(near, at, each.row.modifiers, each.label, each.feature.rank)
                best[each.feature.key] = max(best.get(each.feature.key, []), found, key=len)
    return [applied for found in best.values() for applied in found]


def _of_one(situation: Situation, at: Moment, bearer: Combatant, against: bool) -> list[Applied]:
    has_features = bearer.talents or bearer.abilities or bearer.armor or _attachments(bearer)
    found = of_features(situation, at, against) if has_features else []
    return found + of_effects(situation, at, against) if bearer.effects else found


def own(situation: Situation, at: Moment) -> list[Applied]:
    return _of_one(situation, at, situation.who, False)


def targets(situation: Situation, at: Moment) -> list[Applied]:
    return _of_one(situation, at, situation.target, True) if situation.target else []


def healing(situation: Situation, means: str) -> int:
    """How much more the doer heals by this means."""
    return total(each for each in own(situation, "healing") if each.modifier.stat == means)


def of_effects(situation: Situation, at: Moment, against: bool = False, lasting_only: bool = False) -> list[Applied]:
    """With `lasting_only`, one that the next check would use up is left for that check."""
    bearer = situation.target if against else situation.who
    if bearer is None or at not in [each.at for effect in bearer.effects for each in effect.modifiers]:
        return []
    found, seen = [], set()
    for effect in bearer.effects:
        if not effect.modifiers or effect.condition in seen or (lasting_only and "check" in effect.ends):
            continue
        if effect.injury and at == "pool" and not against and own(situation, "ignore injuries"):
            continue
        if at in _OF_A_HIT and is_a_boon(effect):
            continue
        if "environment" in effect.flags and stats.flagged(situation.who, "no environment"):
            continue
        if effect.condition:
            seen.add(effect.condition)
        source = f"target {effect.name}" if against and at == "pool" else effect.name
        found += applying(situation, at, effect.modifiers, source, effect.rank, against)
    return found


def asked(situation: Situation, at: Moment) -> list[Applied]:
    """All that applies: the weapon's, its vehicle's, the doer's, and then the target's."""
    found, weapon = of_weapon(situation, at), situation.weapon
    if weapon and weapon.mount in situation.state.combatants:
        found += own(situation._replace(who=situation.state.combatants[weapon.mount]), at)
    if at == "damage":
        found += of_auras(situation, at)
    return found + own(situation, at) + targets(situation, at)


def total(applied: Iterable[Applied]) -> int:
    return sum([each.amount for each in applied])


def parts_of(applied: Iterable[Applied]) -> list[Part]:
    return [each.part for each in applied]
