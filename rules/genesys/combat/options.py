"""What combat offers: the attack, what a roll's symbols buy, checks that are owed, and healing."""

from collections.abc import Iterator
from functools import partial

from rules.core.draft import Command
from rules.core.options import Choice, Offer, Pick, Picks, named
from rules.genesys.combat import offers as spends
from rules.genesys.combat import recovery, saves, targeting
from rules.genesys.combat.attack import Attack
from rules.genesys.combat.spending import Spend
from rules.genesys.combat.weapons import arsenal, can_stun, declared_quality, in_words, usual_weapon, why_unusable
from rules.genesys.model import stats
from rules.genesys.model.situation import striking
from rules.genesys.model.state import Combatant, Roll, State
from rules.genesys.model.wielding import as_wielded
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

_MODES = ("autofire", "stun")


def _attack(state: State, who: Combatant) -> Iterator[Offer]:
    enemies = likeliest_first(who, [c for c in state.combatants.values() if c.side != who.side and c.in_the_open])
    if not enemies:
        return
    usual = usual_weapon(state, who, enemies[0]).name
    wielded = [as_wielded(state, who, weapon) for weapon in sorted(arsenal(state, who), key=lambda w: w.name != usual)]
    weapons = {w.name: w for w in wielded if w.damage is not None and not why_unusable(state, who, w)}

    def make(picks: Picks) -> Command:
        weapon, target, added = weapons[picks.one("weapon")], state.combatants[picks.one("target")], picks.all("with")
        return Attack(
            who=who.name,
            target=target.name,
            weapons=(weapon.name,),
            autofire="autofire" in added,
            stun="stun" in added,
            engage=targeting.must_engage(who, target, weapon),
            extras=extras_from([each for each in added if each not in _MODES]),
        )

    added = [Pick("autofire", "auto-fire")] if any(declared_quality(state.setting, w) for w in weapons.values()) else []
    added += [Pick("stun")] if any(can_stun(state, who, weapon) for weapon in weapons.values()) else []
    added += extras_for(state, who, [striking(state, who, enemies[0], weapon) for weapon in weapons.values()])
    choices = [
        target_choice(who, enemies),
        Choice("weapon", "Weapon", [Pick(name, note=in_words(who, weapon)) for name, weapon in weapons.items()]),
        Choice("with", "With", added, "any"),
    ]
    yield Offer("attack", "attack", "action", make, choices, "a", rolls=True)


def _spend(roll: Roll, word: str, picks: Picks) -> Command:
    return Spend(word=word, who=roll.who, subject=picks.one("on"))


def _spends(state: State, roll: Roll) -> Iterator[Offer]:
    """Threat and despair are the GM's to spend, and so is whatever needs words or tells a secret."""
    for offer in spends.affordable(state, roll):
        row = offer.row
        choices = [named("on", "On", spends.subjects(state, roll, offer))] if row.asks else []
        if row.asks == "note":
            choices = [Choice("on", "What?", takes="text")]
        gm_only = row.bad or row.asks in ("note", "motive", "item")
        make = partial(_spend, roll, offer.word)
        yield Offer(f"spend {offer.word}", row.label, "spend", make, choices, row.key, gm_only=gm_only)


def _healing(state: State, who: Combatant) -> Iterator[Offer]:
    name = who.name
    if has_a_maneuver(state, who):
        dose = recovery.Painkiller(who=name, patient=name)
        yield as_a_maneuver(state, who, maneuver("painkiller", "painkiller", "k", dose, gm_only=not who.wounds))
    if state.active == name:
        hurt = [c for c in state.combatants.values() if c.side == who.side and c.present and c.wounds]
        yield Offer(
            "medicine",
            "Medicine",
            "action",
            lambda picks: recovery.Medicine(who=name, patient=picks.one("target")),
            [target_choice(who, sorted(hurt, key=lambda c: -c.wounds), "Whom")],
            rolls=True,
        )
    if state.outcome and recovery.is_tired(who):
        yield Offer("recover", "recover strain", "turn", recovery.Recover(who=name), rolls=True)


def offers(state: State, who: Combatant) -> Iterator[Offer]:
    if (roll := rolls.open_roll(state, who.name)) and roll.purpose != "initiative":
        yield from _spends(state, roll)
    if save := next((save for save in state.saves if save.who == who.name), None):
        yield Offer("resist", "resist", "reaction", saves.Resist(save=save), rolls=True, gm_only=True)
    if state.active == who.name or stats.flagged(who, "extra action"):
        yield from _attack(state, who)
    yield from _healing(state, who)
