"""What combat offers: the attack, what a roll's symbols buy, checks that are owed, and healing."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.options import Choice, Group, Offer, Pick, Picks, named
from rules.core.refusal import Refusal
from rules.core.stock import singular
from rules.genesys.combat import attack_preview, recovery, resistance
from rules.genesys.combat import spend_menu as spends
from rules.genesys.combat.attack import Attack
from rules.genesys.combat.spend import Spend
from rules.genesys.combat.spend_menu import SpendOffer
from rules.genesys.combat.weapons import arsenal, can_stun, declared_quality, in_words, usual_weapon, why_unusable
from rules.genesys.model import stats, zones
from rules.genesys.model.moments import as_wielded
from rules.genesys.model.situation import checking, striking
from rules.genesys.model.state import Combatant, Roll, State, Weapon
from rules.genesys.turn import rolls
from rules.genesys.turn.options import (
    as_a_maneuver,
    extras_for,
    extras_from,
    has_a_maneuver,
    likeliest_first,
    maneuver,
    target_choice,
)


def _enemies(state: State, who: Combatant) -> list[Combatant]:
    return [other for other in state.combatants.values() if other.side != who.side and other.in_the_open]


def _weapons(state: State, who: Combatant, target: Combatant) -> dict[str, Weapon]:
    """Return all that they could attack with, by name: the usual one first, and last those that cannot be used now."""
    usual = usual_weapon(state, who, target).name
    wielded = [as_wielded(state, who, weapon) for weapon in arsenal(state, who)]
    wielded.sort(key=lambda each: (each.damage is None or bool(why_unusable(state, who, each)), each.name != usual))
    return {weapon.name: weapon for weapon in wielded}


def attack_offer(state: State, who: Combatant) -> Offer:
    """Its targets are the enemies in the open. With none left, they are anyone else who is here."""
    enemies = likeliest_first(
        who, _enemies(state, who) or [c for c in state.combatants.values() if c.present and c is not who]
    )
    if not enemies:
        raise Refusal("There is nobody to attack.")
    weapons = _weapons(state, who, enemies[0])

    def make(picks: Picks) -> Command:
        target, added = state.combatants[picks.one("target")], picks.all("with")
        weapon = weapons.get(picks.one("weapon")) or usual_weapon(state, who, target)
        attack = Attack(
            who=who.name,
            target=target.name,
            weapons=(weapon.name, *(name for name in picks.all("second") if name != weapon.name)),
            autofire="autofire" in added,
            others=tuple(name for name in picks.all("others") if "autofire" in added and name != target.name),
            zone=picks.one("zone") if picks.one("zone") in zones.names(state.setting, target) else "",
            stun="stun" in added,
            extras=extras_from(picks),
        )
        return replace(attack, engage=attack_preview.must_engage(state, attack))

    added = [Pick("autofire", "auto-fire")] if any(declared_quality(state.setting, w) for w in weapons.values()) else []
    added += [Pick("stun")] if any(can_stun(state, who, weapon) for weapon in weapons.values()) else []
    situations = []
    for weapon in weapons.values():
        # One with an unknown skill is refused when it is picked.
        with suppress(Refusal):
            situations.append(striking(state, who, enemies[0], weapon))
    in_hand = [name for name, weapon in weapons.items() if not weapon.mount]
    sides = list(dict.fromkeys(zone for enemy in enemies for zone in zones.names(state.setting, enemy)[1:]))
    choices = [
        target_choice(who, enemies),
        Choice("weapon", "Weapon", [Pick(name, note=in_words(who, weapon)) for name, weapon in weapons.items()]),
        *extras_for(state, who, situations, also=added),
        target_choice(who, enemies, "Auto-fire also at")._replace(name="others", takes="any", needs=("autofire",)),
        named("second", "Second weapon", in_hand if len(in_hand) > 1 else [])._replace(takes="maybe", asked=False),
        named("zone", "From which side", sides)._replace(takes="maybe", asked=False),
    ]
    return Offer("attack", "attack", "action", make, choices, "a", rolls=True)


def spend_offer(state: State, roll: Roll, offer: SpendOffer) -> Offer:
    """Threat and despair are the GM's to spend. Players do not know what an enemy carries, and so name the item."""

    def make(picks: Picks) -> Command:
        is_newest = roll is rolls.open_roll(state)
        return Spend(word=offer.word, who="" if is_newest and not veiled else roll.who, subject=picks.one("on"))

    row, veiled = offer.row, any(each.veiled for each in state.combatants.values())
    values = [Pick(each, key=each[0] if row.asks == "defense" else "") for each in spends.subjects(state, roll, offer)]
    choices = [Choice("on", "On", values)] if row.asks or values else []
    if row.asks == "note" or (row.asks == "item" and (veiled or not values)):
        choices = [Choice("on", "What?", takes="text")]
    is_rare = row.asks in ("note", "item")
    return Offer(
        f"spend {offer.word}", row.label, "spend", make, choices, row.key, row.text, gm_only=row.bad, is_rare=is_rare
    )


def _painkillers(state: State, who: Combatant) -> Iterator[Offer]:
    """And a repair patch, where there is a droid."""
    allies = [c for c in state.combatants.values() if c.side == who.side and c.present and c.is_a_person]
    near = [c for c in allies if c is who or (c.wounds and not recovery.out_of_reach(who, c))]
    for word, key, patients in (
        ("painkiller", "k", [each for each in near if not recovery.is_mended(state, each)]),
        ("patch", "K", [each for each in near if recovery.is_a_droid(state, each)]),
    ):
        dose = recovery.Painkiller(who=who.name, patient=who.name, is_a_patch=word == "patch")
        whom = target_choice(who, [each for each in patients if each is not who], "Whom")
        if who in patients:
            whom = whom._replace(label="For someone else", takes="maybe")
        if patients:
            is_rare = not any(each.wounds for each in patients)
            yield maneuver(word, singular(dose.item(state)), key, partial(_for_whom, dose), whom, is_rare=is_rare)


def _for_whom(dose: recovery.Painkiller, picks: Picks) -> Command:
    return replace(dose, patient=picks.one("target") or dose.who)


def _medicine(state: State, who: Combatant) -> Iterator[Offer]:
    allies = [c for c in state.combatants.values() if c.side == who.side and c.present and c.is_a_person]
    injured = {f"{c.name}: {injury.name}": (c.name, injury) for c in allies for injury in c.injuries}
    extras = extras_for(state, who, [checking(state, who, "Medicine")])
    group: Group = "action" if state.active == who.name else "incidental"

    def treat(picks: Picks) -> Command:
        patient, injury = injured.get(picks.one("injury"), (picks.one("target"), None))
        return recovery.Medicine(who=who.name, patient=patient, injury=injury, extras=extras_from(picks))

    if hurt := sorted([c for c in allies if c.wounds], key=lambda c: -c.wounds):
        yield Offer("medicine", "Medicine", group, treat, [target_choice(who, hurt, "Whom"), *extras], rolls=True)
    if injured:
        which = named("injury", "Which injury?", list(injured))
        yield Offer("treat", "treat an injury", group, treat, [which, *extras], rolls=True, is_rare=True)


def _healing(state: State, who: Combatant) -> Iterator[Offer]:
    name = who.name
    if has_a_maneuver(state, who) or (state.outcome and who.fighting):
        yield from (as_a_maneuver(state, who, offer) for offer in _painkillers(state, who))
    if state.active == name or (state.outcome and who.fighting):
        yield from _medicine(state, who)
    if state.outcome and recovery.is_tired(who):
        yield Offer("recover", "recover strain", "turn", recovery.Recover(who=name), rolls=True)


def offers(state: State, who: Combatant) -> Iterator[Offer]:
    if roll := rolls.open_roll(state, who.name):
        yield from (spend_offer(state, roll, each) for each in spends.affordable(state, roll))
    if save := next((save for save in state.saves if save.who == who.name), None):
        yield Offer("resist", "resist", "reaction", resistance.Resist(save=save), rolls=True)
    if (state.active == who.name or stats.flagged(who, "extra action")) and _enemies(state, who):
        yield attack_offer(state, who)
    yield from _healing(state, who)
