"""What the tactics know of a fight's sheets: each attack against each target, and how dangerous everyone is.

All of it is worked out on the sheets as they were at first, and kept. So no play depends on those before it.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.draft import Command, Force, play
from rules.core.options import RulesWithOptions
from rules.core.refusal import Refusal
from rules.core.tactics import PlannedStep
from rules.genesys.combat.attack import Attack
from rules.genesys.combat.weapons import arsenal, declared_quality
from rules.genesys.features.use import UseFeature
from rules.genesys.features.waiting import Apply, is_due
from rules.genesys.magic import spell_builds
from rules.genesys.magic.cast import Cast
from rules.genesys.magic.repertoire import Known, cast_of, spells_of, still_needed
from rules.genesys.model import crews, stats, totals
from rules.genesys.model.distances import ENGAGED, MEDIUM, SHORT
from rules.genesys.model.effects import outlasts_the_fight
from rules.genesys.model.moments import as_wielded, why_banned
from rules.genesys.model.state import BANDS, Combatant, Slot, State, Turn, Weapon
from rules.genesys.tactics.estimates import Estimate
from rules.genesys.tactics.exceptions import changes_their_attack, opens_a_turn
from rules.genesys.tactics.readiness import Readiness, readiness_of, what_it_depends_on
from rules.genesys.turn.feature_use import FeatureUse, ways_of

# The harm in a round that anyone is taken to be good for.
_LEAST_THREAT = 0.5
_NOT_ALWAYS_READY = {"Limited Ammo", "Prepare", "Slow-Firing"}


class Strike(Struct, frozen=True):
    """One way to attack one target from one range."""

    step: PlannedStep
    estimate: Estimate
    # The weapon as it is listed, or "" for a spell.
    weapon: str
    is_melee: bool
    # What is in the other hand.
    second: str = ""


class Ways(NamedTuple):
    """The features that the planner uses itself: as a turn opens, and to make an attack better."""

    opening: list[FeatureUse]
    boosting: list[FeatureUse]


class _Boosted(NamedTuple):
    """An attack, and the feature that is used before it."""

    who: str
    members: int
    attack: str
    weapon: str
    band: int
    feature: str
    times: int


def _settled(who: Combatant, lasting: bool) -> Combatant:
    """Whoever was conjured stays, whatever becomes of the spell."""
    effects = tuple(filter(outlasts_the_fight, who.effects)) if lasting else who.effects
    return replace(who, effects=effects, summoner="")


def as_an_attack(state: State, command: Command) -> Attack | None:
    if isinstance(command, Cast):
        return command.attack(state)
    return command if isinstance(command, Attack) else None


class Sheets:
    def __init__(self, game: RulesWithOptions[State, Combatant], state: State, lasting: bool) -> None:
        self.game, self.lasting = game, lasting
        everyone = {name: _settled(who, lasting) for name, who in state.combatants.items()}
        self.first = replace(
            state, combatants=everyone, round=max(1, state.round), turn=Turn(), rolls=(), pending=(), passed_boosts=()
        )
        if not state.slots:
            # Before the start there is none for a turn to be in.
            self.first = replace(self.first, slots=(Slot("pc", 0, 0, ""),))
        self._strikes: dict[tuple[str, int, str, str, int], list[Strike]] = {}
        self._threats: dict[tuple[str, int, str], float] = {}
        self._gains: dict[_Boosted, float] = {}
        self._spells: dict[str, list[Known]] = {}
        # For each combatant, the weapons that the rules would not roll, and why.
        self.refused: dict[str, dict[str, str]] = {}
        self.vehicles = {name for name, who in everyone.items() if who.traits.is_vehicle}
        self._foes: dict[str, list[Combatant]] = {}
        # Those who have been conjured since, each with their caster's name.
        self.conjured: dict[str, tuple[str, Combatant]] = {}
        self._ways: dict[str, Ways] = {}
        self._readiness: dict[tuple[object, ...], Readiness] = {}
        # For the planner, by attacker and then by target: their openings, and the attacks that it has weighed.
        self.openings: dict[object, dict[object, list[Any]]] = defaultdict(dict)
        self.weighed: dict[object, dict[object, list[Any]]] = defaultdict(dict)
        # All whose keys are a combatant's name, or tuples with names in them.
        self.caches: list[dict[Any, Any]] = [self._strikes, self._threats, self._gains, self._spells, self._ways]
        self.caches.append(self._readiness)

    def admit(self, state: State, who: Combatant) -> None:
        """Someone who has been conjured. In another play, another caster's creature may have had their name."""
        if who.name in self.first.combatants or self.conjured.get(who.name, ("",))[0] == who.summoner:
            return
        creature = state.combatants[who.summoner].conjures or who
        sheet = replace(creature, name=who.name, side=who.side, count=1, members=1, summoner="")
        if who.name in self.conjured and self.conjured[who.name][1] != sheet:
            self._forget(who.name)
        self.conjured[who.name] = who.summoner, sheet

    def _forget(self, name: str) -> None:
        self.openings.clear()
        self.weighed.clear()
        for cache in self.caches:
            for key in [key for key in cache if key == name or (isinstance(key, tuple) and name in key)]:
                del cache[key]

    def sheet(self, name: str) -> Combatant:
        return self.first.combatants.get(name) or self.conjured[name][1]

    def staged(self, who: Combatant, other: str, band: int) -> State:
        """The first sheets, in their turn, with the two at this range."""
        everyone = dict(self.first.combatants)
        one = everyone[who.name] = replace(self.sheet(who.name), members=who.members, aboard=who.aboard, engagement=0)
        if other != who.name:
            everyone[who.name] = replace(one, ranges={**one.ranges, other: (band, 0)})
            everyone[other] = replace(self.sheet(other), ranges={**self.sheet(other).ranges, who.name: (band, 0)})
        return replace(self.first, combatants=everyone, active=who.name)

    def rehearsed(self, state: State, command: Command) -> State:
        state = play(self.game, state, Force(command), Dice(0)).state
        return play(self.game, state, Apply(), Dice(0)).state if any(map(is_due, state.pending)) else state

    def spells(self, who: Combatant) -> list[Known]:
        if who.name not in self._spells:
            self._spells[who.name] = list(spells_of(self.first, self.sheet(who.name)))
        return self._spells[who.name]

    def ways(self, who: Combatant) -> Ways:
        if who.name not in self._ways:
            ways = ways_of(self.first, self.sheet(who.name))
            self._ways[who.name] = Ways(
                opening=[way for way in ways if opens_a_turn(way.use)],
                boosting=[way for way in ways if changes_their_attack(way.use)],
            )
        return self._ways[who.name]

    def readiness(self, state: State, who: Combatant, is_engaged: bool) -> Readiness:
        if who.aboard:
            return readiness_of(state, who)
        key = what_it_depends_on(state, who, is_engaged)
        if (found := self._readiness.get(key)) is None:
            found = self._readiness[key] = readiness_of(state, who)
        return found

    def attack_of(self, state: State, command: Command) -> Attack | None:
        return None if isinstance(command, Cast) and command.problems(state) else as_an_attack(state, command)

    def _with_a_weapon(self, state: State, who: Combatant, weapon: Weapon, target: str, band: int) -> Iterator[Strike]:
        wielded, is_melee = as_wielded(state, who, weapon), stats.is_melee(weapon)
        if weapon.damage is None or band > BANDS.index(wielded.range):
            return
        label = f"{'hit' if is_melee else 'shoot'} {target}"
        if sum(stats.is_melee(each) == is_melee for each in arsenal(state, who) if each is not stats.UNARMED) > 1:
            label += f" with {weapon.name}"
        for autofire in (False, True) if declared_quality(state.setting, wielded) else (False,):
            attack = Attack(who=who.name, target=target, weapons=(weapon.name,), autofire=autofire)
            if why_banned(attack.situation(state).also(*["auto-fire"] * autofire)):
                continue
            step = PlannedStep(attack, f"{label} on auto-fire" if autofire else label)
            yield Strike(step, Estimate(state, attack), weapon.name, is_melee)

    def _with_two(self, state: State, who: Combatant, target: str, band: int) -> Iterator[Strike]:
        """The first two that each take one hand, and reach."""
        light = [
            w for w in totals.weapons_of(who) if w.damage is not None and (w.one_handed or w.skill.endswith("(Light)"))
        ]
        pair = [w for w in light if band <= BANDS.index(w.range) and not w.qualities.keys() & _NOT_ALWAYS_READY][:2]
        if len(pair) == 2 and stats.is_melee(pair[0]) == stats.is_melee(pair[1]) and pair[0].name != pair[1].name:
            attack = Attack(who=who.name, target=target, weapons=(pair[0].name, pair[1].name))
            step = PlannedStep(attack, f"attack {target} with {pair[0].name} and {pair[1].name}")
            yield Strike(step, Estimate(state, attack), pair[0].name, stats.is_melee(pair[0]), pair[1].name)

    def _with_weapons(self, state: State, who: Combatant, target: str, band: int) -> Iterator[Strike]:
        with suppress(Refusal):
            yield from self._with_two(state, who, target, band)
        for weapon in arsenal(state, who):
            try:
                yield from self._with_a_weapon(state, who, weapon, target, band)
            except Refusal as refusal:
                self.refused.setdefault(who.name, {})[weapon.name] = refusal.why

    def _with_spells(self, state: State, who: Combatant, target: str) -> Iterator[Strike]:
        for spell in self.spells(who):
            name, row, built = spell
            if row.does != "attack":
                continue
            needed = still_needed(row, built, who, state.combatants[target])
            free = spell_builds.implement_of(who, row).free
            harmful = [
                addition.name
                for addition in row.additions
                if addition.name not in built + needed
                and (addition.does == "doubles" or addition.crit or (addition.qualities and addition.name in free))
            ]
            for more in ([], *([each] for each in harmful if not built)):
                label = f"cast {name}{''.join(f' with {each}' for each in more)} at {target}"
                with suppress(Refusal):
                    cast = cast_of(state, who, spell, (target,), more)
                    if attack := self.attack_of(state, cast):
                        yield Strike(PlannedStep(cast, label), Estimate(state, attack), "", False)

    def strikes(self, who: Combatant, target: str, band: int) -> list[Strike]:
        """Those that can do harm, most first."""
        key = who.name, who.members, who.aboard, target, band
        if key not in self._strikes:
            state = self.staged(who, target, band)
            sheet = state.combatants[who.name]
            found = [*self._with_weapons(state, sheet, target, band), *self._with_spells(state, sheet, target)]
            if sheet.aboard and not sheet.exposed:
                vehicle = state.combatants[sheet.aboard]
                mounted, is_open = [weapon.name for weapon in vehicle.weapons], not crews.is_enclosed(vehicle)
                found = [
                    strike
                    for strike in found
                    if strike.weapon in mounted or not (strike.is_melee or (strike.weapon and not is_open))
                ]
            found.sort(key=lambda strike: -strike.estimate.harm)
            self._strikes[key] = [strike for strike in found if strike.estimate.harm > 0]
        return self._strikes[key]

    def harm_after(self, state: State, who: str, command: Command) -> float:
        """That of one of their attacks, in a fight that a rehearsal has changed."""
        if stats.flagged(state.combatants[who], "no action") or stats.has(state.combatants[who], "fleeing"):
            return 0
        state = replace(state, active=who)
        attack = self.attack_of(state, command)
        return Estimate(state, attack).harm if attack else 0

    def gain(self, who: Combatant, target: str, band: int, strike: Strike, use: UseFeature) -> float:
        """By what share a feature that is used before an attack raises its harm."""
        key = _Boosted(who.name, who.members, strike.step.label, strike.weapon, band, use.way.name, use.times)
        if key not in self._gains:
            self._gains[key] = 0
            with suppress(Refusal):
                state = self.rehearsed(self.staged(who, target, band), use)
                self._gains[key] = self.harm_after(state, who.name, strike.step.command) / strike.estimate.harm - 1
        return self._gains[key]

    def foes(self, side: str) -> list[Combatant]:
        """A few who stand for all the enemies of a side."""
        if side not in self._foes:
            found = [other for other in self.first.combatants.values() if other.side != side and other.in_the_open]
            self._foes[side] = found[:3]
        return self._foes[side]

    def attackers(self, side: str) -> list[Combatant]:
        """A few who stand for all who could attack a side."""
        return [c for c in self.first.combatants.values() if c.side != side and c.fighting and c.takes_a_slot][:3]

    def usual_strike(self, who: Combatant, target: str) -> tuple[Strike, int] | None:
        """Their best from a distance, or in melee if that is clearly better or all that they have; and its range."""
        near = [strike for strike in self.strikes(who, target, ENGAGED) if strike.is_melee]
        # The guns of a ship may reach no further than close range.
        for band in (MEDIUM, SHORT, ENGAGED):
            if shots := [strike for strike in self.strikes(who, target, band) if not strike.is_melee]:
                if not near or shots[0].estimate.harm >= 0.8 * near[0].estimate.harm:
                    return shots[0], band
                break
        return (near[0], ENGAGED) if near else None

    def threat(self, who: Combatant) -> float:
        """The harm that they do in a round. A vehicle's is that of its first crew."""
        key = who.name, who.members, who.aboard
        if key not in self._threats:
            if who.traits.is_vehicle:
                harm = sum(map(self.threat, crews.crew_of(self.first, who.name)))
            else:
                usual = [self.usual_strike(who, foe.name) for foe in self.foes(who.side)]
                harm = sum(each[0].estimate.harm for each in usual if each) / max(1, len(usual))
            self._threats[key] = _LEAST_THREAT + harm
        return self._threats[key]

    def price(self, who: Combatant) -> float:
        """What a wound on them is worth: their threat, spread over all that it takes to fell them."""
        return self.threat(who) / max(1, stats.room(who, "wounds") + 1)
