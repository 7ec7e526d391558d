"""Healing, and the spells and features that help an ally or hinder an enemy.

What one of those is worth is found by rehearsing it, so a row of the table's own counts as much as any other.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.stock import singular
from rules.core.tactics import PlannedStep
from rules.genesys.combat.recovery import Medicine, Painkiller, is_mended
from rules.genesys.features import openings
from rules.genesys.features.acting import UseFeature, usual_targets
from rules.genesys.force.knowing import to_choose
from rules.genesys.force.options import candidates, usable
from rules.genesys.force.points import sides
from rules.genesys.force.powers import Power
from rules.genesys.magic import building
from rules.genesys.magic.casting import Cast
from rules.genesys.magic.repertoire import Known, cast_of
from rules.genesys.model import distances, stats
from rules.genesys.model.distances import ENGAGED, SHORT
from rules.genesys.model.feature_rows import Use
from rules.genesys.model.features import force_dice
from rules.genesys.model.modifier import Effect
from rules.genesys.model.situation import Situation
from rules.genesys.model.state import Combatant, State
from rules.genesys.model.stock import painkiller_of, painkillers_to_hand
from rules.genesys.tactics.approach import move
from rules.genesys.tactics.estimates import successes
from rules.genesys.tactics.sheets import Sheets
from rules.genesys.turn.checks import PoolCommand
from rules.genesys.turn.rolls import Extras
from rules.genesys.turn.using import FeatureUse, ways_of, why_not_paid

# For how many turns something is counted on that lasts as long as the fight, or as a caster concentrates.
_A_WHILE = 1.5
# What ending a spell on someone is taken to be worth, as a share of the harm that they do in a round.
_A_SPELL_UNDONE = 0.4
_LASTING = ("lasting", "barrier")
# Help is weighed for only so many allies, and so many enemies.
_MOST = 3


class Help(NamedTuple):
    worth: float
    step: PlannedStep
    reason: str
    # "action", "maneuver" or "turn", which costs neither; and what must come first.
    takes: str = "action"
    strain: int = 0
    first: tuple[PlannedStep, ...] = ()


class _Swing(NamedTuple):
    """What a rehearsal did to one combatant, in wounds: at once, to the harm that they do, and to what they take."""

    who: str
    hurt: float
    deals: float
    takes: float


class _Rehearsed(NamedTuple):
    """One help, given at one range."""

    who: str
    members: int
    label: str
    band: int


class _Healing(NamedTuple):
    """One way to heal a patient at one range. How badly they are hurt decides how hard it is."""

    who: str
    label: str
    band: int
    is_down: bool
    is_past_half: bool


def _turns_of(effect: Effect) -> float:
    if "commits a die" in effect.flags:
        return 2 * _A_WHILE
    return _A_WHILE if effect.spell or "fall" in effect.ends else effect.turns or 1


class Helping:
    def __init__(self, sheets: Sheets) -> None:
        self.sheets = sheets
        self._swings: dict[_Rehearsed, list[_Swing]] = {}
        self._casts: dict[tuple[object, ...], PlannedStep] = {}
        self._heals: dict[_Healing, dict[int, float]] = {}

    def _change_in_harm(self, after: State, who: Combatant, target: Combatant) -> float:
        usual = self.sheets.usual_strike(who, target.name)
        if usual is None:
            return 0
        strike, band = usual
        staged = self.sheets.staged(who, target.name, band)
        changed = {
            name: replace(staged.combatants[name], effects=after.combatants[name].effects)
            for name in (who.name, target.name)
        }
        state = replace(staged, combatants=staged.combatants | changed)
        return self.sheets.harm_after(state, who.name, strike.step.command) - strike.estimate.harm

    def _swing(self, before: Combatant, after: State, chance: float) -> _Swing:
        now, foes = after.combatants[before.name], self.sheets.foes(before.side)
        hurt = now.wounds - before.wounds + (now.strain - before.strain) / 2
        new = [effect for effect in now.effects if effect not in before.effects]
        if not new or not foes:
            return _Swing(before.name, chance * hurt, 0, 0)
        lasts = max(map(_turns_of, new))
        deals = self._change_in_harm(after, before, foes[0])
        takes = sum(self._change_in_harm(after, foe, before) for foe in foes) / max(
            1, len(self.sheets.foes(foes[0].side))
        )
        return _Swing(before.name, chance * hurt, chance * lasts * deals, chance * lasts * takes)

    def _rehearsal(self, who: Combatant, step: PlannedStep, other: Combatant, band: int) -> list[_Swing]:
        key = _Rehearsed(who.name, who.members, step.label, band)
        if key not in self._swings:
            self._swings[key] = []
            with suppress(Refusal):
                state = self.sheets.staged(who, other.name, band)
                command, chance = step.command, 1.0
                if isinstance(command, Cast) and command.problems(state):
                    return []
                if isinstance(command, Cast) or (
                    isinstance(command, UseFeature) and command.way.use.skill and not command.way.use.resisted
                ):
                    chance = sum(successes(command.parts(state)).values())
                    command = replace(command, extras=Extras(result="ss"))
                elif isinstance(command, Power):
                    if any(command.problems(state)):
                        return []
                    if not command.commits(state):
                        own = sides(state, who.name)[0] * command.use(state).price
                        chance, command = command.chances(state).own, replace(command, extras=Extras(result=f"ss{own}"))
                after = self.sheets.rehearsed(state, command)
                touched = [each for name, each in state.combatants.items() if after.combatants[name] != each]
                self._swings[key] = [self._swing(each, after, chance) for each in touched]
        return self._swings[key]

    def _worth(
        self, state: State, who: Combatant, step: PlannedStep, other: Combatant, dearest: dict[str, float]
    ) -> float:
        """`dearest` has, for each side, the most that a wound dealt by it is worth."""
        total = 0.0
        for name, hurt, deals, takes in self._rehearsal(who, step, other, distances.band(who, other)):
            one = state.combatants[name]
            if one.fighting:
                gain = deals * dearest.get(one.side, 0) - (hurt + takes) * self.sheets.price(one)
                total += gain if one.side == who.side else -gain
        return total

    def _healed(self, who: Combatant, step: PlannedStep, patient: Combatant) -> dict[int, float]:
        """The chance of each number of wounds healed."""
        band = distances.band(who, patient)
        threshold, command = patient.wound_threshold, step.command
        key = _Healing(who.name, step.label, band, patient.state != "up", 2 * patient.wounds > threshold)
        if key not in self._heals:
            self._heals[key] = {}
            with suppress(Refusal):
                state = self.sheets.staged(who, patient.name, band)
                wounds = threshold + 1 if key.is_down else threshold if key.is_past_half else 1
                staged = replace(state.combatants[patient.name], wounds=wounds, state=patient.state)
                state = replace(state, combatants=state.combatants | {patient.name: staged})
                if isinstance(command, PoolCommand) and not (isinstance(command, Cast) and command.problems(state)):
                    more = building.implement_of(who, command.casting.spell).heals if isinstance(command, Cast) else 0
                    self._heals[key] = {net + more: p for net, p in successes(command.parts(state)).items()}
        return self._heals[key]

    def _healing_worth(self, patient: Combatant, amounts: dict[int, float]) -> float:
        """The share of what would then keep them standing that the healing gave them."""
        room, total = stats.room(patient, "wounds") + 1, 0.0
        for amount, chance in amounts.items():
            after = room + min(amount, patient.wounds)
            if after > 0:
                # Whoever is barely up again is soon down again.
                total += chance * (after - max(0, room)) / (after + 4)
        return total * self.sheets.threat(patient)

    def _casting(self, state: State, who: Combatant, spell: Known, other: Combatant) -> PlannedStep:
        key = who.name, who.members, spell.name, other.name, distances.band(who, other), other.state
        if key not in self._casts:
            cast = cast_of(state, who, spell, (other.name,))
            self._casts[key] = PlannedStep(cast, f"cast {spell.name} on {other.name}")
        return self._casts[key]

    def _healing(self, state: State, who: Combatant, engaged: bool) -> Iterator[Help]:
        spells = [known for known in self.sheets.spells(who) if known.row.does == "heal"]
        is_a_medic = bool(who.skills.get("Medicine"))
        if not spells and not is_a_medic:
            return
        side = [each for each in state.combatants.values() if each.side == who.side and each.present and each.wounds]
        patients = [each for each in side if not each.traits.is_group and not each.traits.is_vehicle]
        for patient in sorted(patients, key=lambda each: stats.room(each, "wounds"))[:_MOST]:
            reason = f"{patient.name} is {'down' if patient.state == 'out' else 'hurt'}"
            for spell in spells:
                step = self._casting(state, who, spell, patient)
                worth = self._healing_worth(patient, self._healed(who, step, patient))
                yield Help(worth, step, reason, strain=state.setting.magic.strain)
            band = ENGAGED if patient is who else distances.band(who, patient)
            if is_a_medic and not patient.treated and (band == ENGAGED or (band == SHORT and not engaged)):
                step = PlannedStep(Medicine(who=who.name, patient=patient.name), f"treat {patient.name}")
                first = () if band == ENGAGED else (move(who.name, patient.name, True),)
                if not (first and who.aboard):
                    yield Help(
                        self._healing_worth(patient, self._healed(who, step, patient)), step, reason, first=first
                    )

    def _painkiller(self, state: State, who: Combatant) -> Iterator[Help]:
        doses = state.setting.sheet.painkillers
        if (
            who.painkillers < len(doses)
            and who.wounds >= doses[who.painkillers]
            and painkillers_to_hand(who)
            and not is_mended(state, who)
        ):
            worth = self._healing_worth(who, {doses[who.painkillers]: 1})
            step = PlannedStep(
                Painkiller(who=who.name, patient=who.name), f"take a {singular(painkiller_of(state, who))}"
            )
            yield Help(worth, step, f"{who.name} is hurt", "maneuver")

    def _lasting_spells(self, state: State, who: Combatant, dearest: dict[str, float]) -> Iterator[Help]:
        for spell in self.sheets.spells(who):
            row = spell.row
            if row.does not in _LASTING or not row.effect:
                continue
            hinders = row.on == "enemy"
            others = [c for c in state.combatants.values() if c.in_the_open and (c.side != who.side) == hinders]
            for other in [each for each in others if not stats.has(each, row.effect.condition)][:_MOST]:
                reason = f"{other.name} {'is dangerous' if hinders else 'can use it'}"
                step = self._casting(state, who, spell, other)
                yield Help(
                    self._worth(state, who, step, other, dearest), step, reason, strain=state.setting.magic.strain
                )

    def _dispelling(self, state: State, who: Combatant) -> Iterator[Help]:
        """Of what the other side has cast, on anyone."""
        for spell in [known for known in self.sheets.spells(who) if known.row.does == "dispel"]:
            for other in [each for each in state.combatants.values() if each.effects and each.in_the_open]:
                casters = [state.combatants[e.by].side for e in other.effects if e.spell and e.by in state.combatants]
                if not casters or who.side in casters:
                    continue
                with suppress(Refusal):
                    cast = cast_of(state, who, spell, (other.name,))
                    chance = 0 if cast.problems(state) else sum(successes(cast.parts(state)).values())
                    step = PlannedStep(cast, f"cast {spell.name} on {other.name}")
                    worth = chance * _A_SPELL_UNDONE * self.sheets.threat(other)
                    yield Help(worth, step, f"{other.name} is under a spell", strain=state.setting.magic.strain)

    def _features(self, state: State, who: Combatant, dearest: dict[str, float]) -> Iterator[Help]:
        for way in ways_of(state, who):
            use = way.use
            if not is_rehearsed(use) or changes_their_attack(use) or why_not_paid(state, way):
                continue
            if not Situation(state, who).fits(use.when, use.unless):
                continue
            names = usual_targets(state, way)[:_MOST] if openings.needs_a_target(way) else ()
            bearers = [state.combatants[name] for name in names or (who.name,)]
            if (openings.needs_a_target(way) and not names) or stats.has_effect(bearers[0], way.row.name):
                continue
            step = using(way, way.most_times, names)
            worth = self._worth(state, who, step, bearers[0], dearest)
            reason = "it tells against the enemy" if use.on == "enemies" else "it helps the side"
            yield Help(worth, step, reason, use.at, use.strain * way.most_times)

    def _with_a_power(
        self, state: State, who: Combatant, power: Power, other: Combatant, dearest: dict[str, float]
    ) -> Help:
        said = f"use {power.name}" + f" on {other.name}" * bool(power.targets)
        said += f" with {listed(power.upgrades, 'and')}" * bool(power.upgrades)
        step = PlannedStep(power, said + f", silhouette {power.silhouette}" * bool(power.silhouette))
        if power.name != "Heal":
            reason = "it helps the side" if other.side == who.side else "it tells against the enemy"
            return Help(self._worth(state, who, step, other, dearest), step, reason)
        chance = 0 if not other.wounds or any(power.problems(state)) else power.chances(state).own
        return Help(self._healing_worth(other, {who.intellect: chance}), step, f"{other.name} is hurt")

    def _powers(self, state: State, who: Combatant, dearest: dict[str, float]) -> Iterator[Help]:
        """Each by itself, and with each upgrade. Their last die is never committed."""
        dice = force_dice(state, who)
        for known in usable(who) if dice else ():
            name, rows = known.row.name, known.row.upgrades
            others = [who] if known.row.on == "nobody" else candidates(state, who, known)[:_MOST]
            for upgrade in ("", *to_choose(known)):
                if upgrade and rows[upgrade].commits and (dice < 2 or stats.has_effect(who, f"{name} ({upgrade})")):
                    continue
                sizes = (0, 1, 2) if upgrade == "hurl" else (None,)
                for other, size in product(others, sizes):
                    if stats.has_effect(other, name):
                        continue
                    targets, upgrades = (other.name,) * (known.row.on != "nobody"), (upgrade,) * bool(upgrade)
                    power = Power(who=who.name, name=name, targets=targets, upgrades=upgrades, silhouette=size)
                    if power.use(state).price <= 2 * dice:
                        yield self._with_a_power(state, who, power, other, dearest)

    def helps(self, state: State, who: Combatant, enemies: list[Combatant], engaged: bool) -> Iterator[Help]:
        if (who.gear or who.stock) and who.wounds:
            yield from self._painkiller(state, who)
        yield from self._healing(state, who, engaged)
        if enemies and (self.sheets.spells(who) or who.talents or who.abilities):
            dearest = {who.side: max(map(self.sheets.price, enemies)), enemies[0].side: self.sheets.price(who)}
            yield from self._lasting_spells(state, who, dearest)
            yield from self._dispelling(state, who)
            yield from self._features(state, who, dearest)
            if self.sheets.has_powers(who):
                yield from self._powers(state, who, dearest)


def using(way: FeatureUse, times: int = 1, on: tuple[str, ...] = ()) -> PlannedStep:
    label = f"use {way.name}" + (f" on {listed(on, 'and')}" if on else "")
    return PlannedStep(UseFeature(way=way, times=times, targets=on), label + " for a story point" * way.use.story)


def changes_their_attack(use: Use) -> bool:
    if use.at == "check":
        return "initiative" not in use.when
    own = use.on == "self" and use.effect is not None and not use.effect.turns
    return own and use.at == "maneuver" and not use.skill


def is_rehearsed(use: Use) -> bool:
    """Whether it is used in their own turn, and does something that a rehearsal shows."""
    does = use.effect or use.condition or use.outcomes or use.does in ("berates", "rallies")
    return use.at in ("action", "maneuver", "turn") and bool(does) and use.does != "frightens" and not use.force
