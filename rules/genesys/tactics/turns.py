"""Planning one combatant's turn: every attack and every help that they could give, each with its maneuvers."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from heapq import nsmallest
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.names import counted
from rules.core.tactics import MOST_WEIGHED, Plan, PlannedStep
from rules.core.tempers import PREFERRED, TEMPERS
from rules.genesys.combat.weapons import arsenal
from rules.genesys.features import openings
from rules.genesys.features.acting import UseFeature
from rules.genesys.magic.casting import Cast, Concentrate, to_keep_up
from rules.genesys.model import distances, stats
from rules.genesys.model.distances import ENGAGED, LONG, SHORT
from rules.genesys.model.features import is_marked_as
from rules.genesys.model.state import Combatant, State
from rules.genesys.tactics import crewing
from rules.genesys.tactics.approach import (
    free_maneuvers,
    maneuvers_in,
    move,
    moves_between,
    readying,
    spare_strain,
    stand,
)
from rules.genesys.tactics.helping import Help, Helping, changes_their_attack, using
from rules.genesys.tactics.sheets import Strike
from rules.genesys.turn import economy
from rules.genesys.turn.maneuvers import Aim, TakeCover
from rules.genesys.turn.riding import Direct
from rules.genesys.turn.rolls import Extras
from rules.genesys.turn.story import points_of
from rules.genesys.turn.using import ways_of, why_not_paid

# What is left of an attack's worth: for each maneuver that it takes, and so is not an aim; for strain; for a shot into
# a melee; and for each turn that passes before it.
_A_MANEUVER, _FOR_STRAIN, _INTO_A_MELEE, _A_TURN_LATER = 0.87, 0.88, 0.85, 0.4
# And for a shooter's going so near that one move engages them.
_WITHIN_THEIR_REACH = 0.6
# In wounds.
_STRAIN_OF_A_SPELL, _USUAL_THREAT = 0.3, 0.5
# What a maneuver is worth, as a share of the action.
_AIMING, _COVER, _CONCENTRATING = 0.15, 0.17, 0.3
# A feature is worth its strain, or its one use, if it adds this much to an attack; and a story point is spent on an
# attack with this chance to fell.
_WORTH_USING, _WORTH_A_STORY_POINT = 0.1, 0.2
_MOST_KEPT = 50_000


class _Attack(NamedTuple):
    worth: float
    strike: Strike
    target: str
    band: int
    first: tuple[PlannedStep, ...]
    fells: float


class Planner:
    def __init__(self, helping: Helping, state: State, who: Combatant) -> None:
        self.sheets, self.helping, self.state, self.who = helping.sheets, helping, state, who
        self.temper = TEMPERS[who.temper]
        self.free, self.can_strain = free_maneuvers(state, who)
        self.can_act = economy.can_act(state, who)
        self.engaged = distances.engaged_enemies(state, who)
        self.is_rooted = bool(who.abilities or who.effects) and is_marked_as(state, who, "no move")
        self.enemies = self._nearest_enemies()
        self.preferred = self._preferred()
        self._weapons = {weapon.name: weapon for weapon in reversed(arsenal(state, who))}
        self._ready: dict[str, tuple[PlannedStep, ...] | None] = {}

    def _nearest_enemies(self) -> list[Combatant]:
        state, who = self.state, self.who
        found = [other for other in state.combatants.values() if other.side != who.side and other.in_the_open]
        found = [other for other in found if not other.traits.is_vehicle or crewing.is_manned(state, other)]
        if len(found) > MOST_WEIGHED:
            return nsmallest(MOST_WEIGHED, found, key=lambda other: distances.band(who, other))
        return found

    def _preferred(self) -> list[str]:
        if not self.temper.prefers or not self.enemies:
            return []
        measures: dict[str, Callable[[Combatant], float]] = {
            "nearest": lambda other: distances.band(self.who, other),
            "weakest": lambda other: stats.room(other, "wounds"),
            "strongest": lambda other: -self.sheets.threat(other),
        }
        measure = measures[self.temper.prefers]
        best = min(map(measure, self.enemies))
        return [other.name for other in self.enemies if measure(other) == best]

    def _readying(self, strike: Strike) -> tuple[PlannedStep, ...] | None:
        if strike.weapon not in self._ready:
            who, weapon = self.who, self._weapons.get(strike.weapon)
            if weapon:
                self._ready[strike.weapon] = readying(self.state, who, weapon)
            else:
                self._ready[strike.weapon] = () if not strike.weapon and self._can_cast() else None
        return self._ready[strike.weapon]

    def _has_to_hand(self, second: str) -> bool:
        return not stats.flagged(self.who, "lost arm") and readying(self.state, self.who, self._weapons[second]) == ()

    def _can_cast(self) -> bool:
        """With room left for a threat or two."""
        room = stats.room(self.who, "strain")
        return room >= self.state.setting.magic.strain + 2 and not stats.flagged(self.who, "no spells")

    def _positions(self, target: Combatant) -> Iterator[tuple[int, tuple[PlannedStep, ...]]]:
        """Each range to attack from, with the moves that lead there."""
        apart = distances.distance(self.who, target)
        if self.who.aboard:
            yield from crewing.positions(self.state, self.who, target)
            return
        if self.who.riding:
            yield from self._positions_on_a_mount(target, apart)
            return
        away = (move(self.who.name, self.engaged[0].name, False),) if self.engaged else ()
        if apart[0] == ENGAGED:
            yield ENGAGED, ()
            yield SHORT, away or (move(self.who.name, target.name, False),)
            return
        is_out_of_reach = target.effects and stats.has(target, "flying") and not stats.has(self.who, "flying")
        for band in range(apart[0], 0 if is_out_of_reach else -1, -1):
            if band == apart[0] or not self.is_rooted:
                yield band, away + (move(self.who.name, target.name, True),) * moves_between(apart, band)

    def _positions_on_a_mount(
        self, target: Combatant, apart: tuple[int, int]
    ) -> Iterator[tuple[int, tuple[PlannedStep, ...]]]:
        """One order covers two moves."""
        yield apart[0], ()
        for band in range(apart[0]) if not self.engaged else ():
            orders = (moves_between(apart, band) + 1) // 2
            if band == ENGAGED or moves_between(apart, band) % 2 == 0:
                yield band, (move(self.who.name, target.name, True, riding=True),) * orders

    @cached_property
    def _as_they_stand(self) -> object:
        """All of their own that the weighing of an attack depends on; or None, where that is too much to list."""
        who = self.who
        if who.aboard or who.riding or self.sheets.spells(who):
            return None
        hindered = stats.has(who, "prone"), stats.has(who, "flying"), stats.flagged(who, "no ranged attack")
        arms = stats.flagged(who, "lost arm"), *[readying(self.state, who, each) for each in self._weapons.values()]
        held_by = self.engaged[0].name if self.engaged else ""
        return who.name, who.members, self.free, self.can_strain, self.is_rooted, held_by, hindered, arms

    def _attacks_on(self, target: Combatant) -> Iterable[_Attack]:
        """The plays of a forecast meet the same few situations again and again, so each is weighed once."""
        if self._as_they_stand is None:
            return self._weighed(target)
        room = stats.room(target, "wounds"), stats.room(target, "strain")
        place = distances.distance(self.who, target), bool(target.engagement), stats.has(target, "flying")
        key = (
            self._as_they_stand,
            target.name,
            target.members,
            target.aboard,
            target.name in self.preferred,
            room,
            place,
        )
        if key not in self.sheets.weighed:
            if len(self.sheets.weighed) > _MOST_KEPT:
                self.sheets.weighed.clear()
            self.sheets.weighed[key] = list(self._weighed(target))
        return self.sheets.weighed[key]

    def _weighed(self, target: Combatant) -> Iterable[_Attack]:
        """The best from a distance, and the best in melee."""
        who, temper = self.who, self.temper
        threat = self.sheets.threat(target) * (PREFERRED if target.name in self.preferred else 1)
        cannot_shoot = who.effects and stats.flagged(who, "no ranged attack")
        standing = (stand(who.name),) if who.effects and stats.has(who, "prone") else ()
        room, apart = stats.room(target, "wounds"), distances.band(who, target)
        best: dict[bool, _Attack] = {}
        for band, moves in self._positions(target):
            # What takes more than this turn is weighed only if nothing of its kind takes less.
            is_far = len(moves) > 2
            for strike in self.sheets.strikes(who, target.name, band):
                if (is_far and strike.is_melee in best) or (cannot_shoot and not strike.is_melee):
                    continue
                if (ready := self._readying(strike)) is None or (
                    strike.second and not self._has_to_hand(strike.second)
                ):
                    continue
                first, estimate = (standing if moves or strike.is_melee else ()) + ready + moves, strike.estimate
                share, fells = estimate.against(room if estimate.track == "wounds" else stats.room(target, "strain"))
                worth = threat * share * (temper.close if strike.is_melee else temper.far)
                if first:
                    worth *= self._cost(first)
                if not strike.weapon:
                    worth = self._less_the_toll(worth, estimate.threat)
                if band <= SHORT and band < apart and not strike.is_melee and not who.aboard:
                    worth *= _WITHIN_THEIR_REACH
                if target.engagement and band != ENGAGED:
                    worth *= _INTO_A_MELEE
                if strike.is_melee not in best or worth > best[strike.is_melee].worth:
                    best[strike.is_melee] = _Attack(worth, strike, target.name, band, first, fells)
                if strike.weapon and not ready and band != ENGAGED:
                    break
        return best.values()

    def _cost(self, first: tuple[PlannedStep, ...]) -> float:
        count = maneuvers_in(first)
        if self.who.aboard and not crewing.within_its_limit(self.state, self.who, first):
            return _A_TURN_LATER**count
        if count <= self.free:
            return _A_MANEUVER**count
        if count == self.free + 1 and self.can_strain:
            return _A_MANEUVER**count * _FOR_STRAIN
        return _A_TURN_LATER ** ((count + 1) // 2) * _A_MANEUVER

    def _less_the_toll(self, worth: float, threat: float = _USUAL_THREAT) -> float:
        """A spell costs its caster strain, and a wound or its like for each threat."""
        return max(0.2 * worth, worth - (_STRAIN_OF_A_SPELL + threat) * self.sheets.price(self.who))

    def _fits(self, first: tuple[PlannedStep, ...]) -> bool:
        if self.who.riding and sum(isinstance(step.command, Direct) for step in first) > 1:
            return False
        if self.who.aboard and not crewing.within_its_limit(self.state, self.who, first):
            return False
        return maneuvers_in(first) <= self.free + self.can_strain

    def _hurrying(self, steps: tuple[PlannedStep, ...]) -> tuple[PlannedStep, ...]:
        """As many of these as the turn holds, with the action given up for one."""
        taken: list[PlannedStep] = []
        most = self.free + (self.can_act and self.state.turn.maneuvers + self.free < economy.MOST_MANEUVERS)
        for step in steps:
            made = maneuvers_in((*taken, step))
            if isinstance(step.command, Direct) and step in taken:
                break
            if made > most or (self.who.effects and stats.flagged(self.who, "no maneuver")):
                break
            if self.who.aboard and not crewing.within_its_limit(self.state, self.who, (*taken, step)):
                break
            taken.append(replace(step, command=replace(step.command, pay="action")) if made > self.free else step)
        return tuple(taken)

    def _incidentals(self) -> Iterator[PlannedStep]:
        state, who = self.state, self.who
        for way in ways_of(state, who):
            if way.use.does == "heals strain" and not why_not_paid(state, way):
                taken = who.strain if who.traits.has_strain else who.wounds
                if taken >= way.measure(way.use.by) and (not way.use.story or stats.room(who, "strain") < 3):
                    yield using(way)
            elif way.use.does == "frightens" and not way.feature.own and way.use.at == "any time":
                if not who.hidden and (names := openings.unshaken(state, way)):
                    yield replace(using(way, on=tuple(names)), label=f"use {way.row.name}")

    def _boosts(self, attack: _Attack) -> Iterator[Help]:
        """The features that make this attack better."""
        state, who, strike = self.state, self.who, attack.strike
        for way in ways_of(state, who):
            if changes_their_attack(way.use) and not why_not_paid(state, way):
                times = max(1, min(way.most_times, spare_strain(who) // max(1, way.use.strain)))
                gain = self.sheets.gain(who, attack.target, attack.band, strike, UseFeature(way=way, times=times))
                if gain >= _WORTH_USING and not stats.has_effect(who, way.row.name):
                    yield Help(gain * attack.worth, using(way, times), "", way.use.at, way.use.strain * times)

    def _small_things(self, worth: float, helps: list[Help], attack: _Attack | None) -> list[Help]:
        """All that a maneuver or an incidental could do beside the action, best first."""
        state, who = self.state, self.who
        found = [each for each in helps if each.takes != "action" and each.worth > 0]
        if who.last_spell and to_keep_up(state, who.name):
            concentrate = PlannedStep(Concentrate(who=who.name), "concentrate")
            found.append(Help(worth * _CONCENTRATING, concentrate, "", "maneuver"))
        if (
            who.effects
            and stats.has(who, "prone")
            and self.engaged
            and not (attack and stand(who.name) in attack.first)
        ):
            found.append(Help(worth, stand(who.name), "", "maneuver"))
        stays_off = attack is None or not (attack.strike.is_melee or attack.band == ENGAGED)
        if stays_off and not self.engaged and not who.aboard and self._wants_cover():
            cover = PlannedStep(TakeCover(who=who.name), "take cover")
            found.append(Help(worth * _COVER * self.temper.shelter, cover, "", "maneuver"))
        if attack:
            found.append(Help(worth * _AIMING, PlannedStep(Aim(who=who.name), "aim"), "", "maneuver"))
            if who.talents or who.abilities:
                found += self._boosts(attack)
        return sorted(found, key=lambda each: -each.worth) if len(found) > 1 else found

    def _wants_cover(self) -> bool:
        is_shot_at = any(not stats.is_melee(weapon) for other in self.enemies for weapon in other.weapons)
        return is_shot_at and not stats.defense_against(self.state.setting, self.who, "ranged")

    def _affordable(self, made: int, small: list[Help], spare: int) -> Iterator[Help]:
        """Those for which there are maneuvers and strain left, after so many maneuvers are made."""
        for each in small:
            is_a_maneuver, strain = each.takes == "maneuver", each.strain
            if is_a_maneuver and made >= self.free:
                is_worth_strain = not isinstance(each.step.command, Aim | TakeCover)
                if made > self.free or not self.can_strain or not is_worth_strain:
                    continue
                strain += economy.MANEUVER_STRAIN
            if not strain or strain <= spare:
                yield each
                made, spare = made + is_a_maneuver, spare - strain

    def _with_small_things(
        self, first: tuple[PlannedStep, ...], small: list[Help], strain: int
    ) -> tuple[PlannedStep, ...]:
        """`strain` is the price of the action. An aim comes after the other maneuvers, which would undo it."""
        made = maneuvers_in(first)
        if made > self.free:
            strain += economy.MANEUVER_STRAIN
        chosen = list(self._affordable(made, small, spare_strain(self.who) - strain))
        chosen.sort(key=lambda each: (each.takes == "check", isinstance(each.step.command, Aim)))
        opening = tuple(self._incidentals()) if self.who.talents or self.who.abilities else ()
        return opening + first + tuple([each.step for each in chosen])

    def _reason(self, attack: _Attack) -> str:
        target = self.state.combatants[attack.target]
        if target.name in self.preferred:
            return f"a {self.who.temper} goes for the {self.temper.prefers}"
        if attack.fells >= _WORTH_A_STORY_POINT:
            return f"{target.name} is nearly down" if target.wounds else "one hit may do it"
        if len(self.enemies) == 1:
            return "there is nobody else"
        if attack.band == ENGAGED and not attack.first:
            return "they are engaged"
        if self.sheets.threat(target) == max(map(self.sheets.threat, self.enemies)):
            return f"{target.name} is the most dangerous"
        return f"it is worth about {counted(max(1, round(attack.strike.estimate.harm)), 'wound')}"

    def _attacking(self, attack: _Attack, helps: list[Help]) -> Plan:
        who, name = self.who, attack.target
        if not self._fits(attack.first):
            why = "nobody is in reach yet" if len(attack.first) > len(self._readying(attack.strike) or ()) else ""
            return Plan(attack.worth, who.name, self._hurrying(attack.first), why or "the weapon is not ready")
        step = attack.strike.step
        spends = attack.fells >= _WORTH_A_STORY_POINT and not who.traits.is_group
        if spends and points_of(self.state, who.side):
            helped = replace(step.command, extras=Extras(story="own"))
            step = PlannedStep(helped, f"{step.label} with a {self.state.house.story_point}")
        small = self._small_things(attack.worth, helps, attack)
        steps = self._with_small_things(
            attack.first, small, 0 if attack.strike.weapon else self.state.setting.magic.strain
        )
        return Plan(attack.worth, who.name, (*steps, step), self._reason(attack), step.command, name)

    def _helping(self, help_: Help, helps: list[Help]) -> Plan:
        steps = self._with_small_things(help_.first, self._small_things(help_.worth, helps, None), help_.strain)
        return Plan(help_.worth, self.who.name, (*steps, help_.step), help_.reason, help_.step.command)

    def _backing_off(self) -> Iterator[Plan]:
        who = self.who
        if 2 * who.wounds > stats.wound_threshold(who) and self.enemies and not who.aboard:
            nearest = min(self.enemies, key=lambda other: distances.band(who, other))
            if distances.band(who, nearest) < LONG and (
                steps := self._hurrying((move(who.name, nearest.name, False),) * 2)
            ):
                yield Plan(10 * self.sheets.threat(who), who.name, steps, "a coward who is badly hurt backs off")

    def _usable(self, helps: Iterator[Help]) -> list[Help]:
        found = []
        for each in helps:
            is_a_spell = isinstance(each.step.command, Cast)
            if each.worth > 0 and self._fits(each.first) and (not is_a_spell or self._can_cast()):
                worth = self._less_the_toll(each.worth) if is_a_spell else each.worth
                found.append(each._replace(worth=worth * self.temper.helping))
        return found

    def plans(self) -> Iterator[Plan]:
        state, who = self.state, self.who
        if who.fighting:
            if who.aboard:
                yield from crewing.urgent(state, who)
            if self.temper.backs_off_when_hurt:
                yield from self._backing_off()
        if who.fighting and self.can_act:
            helps = self._usable(self.helping.helps(state, who, self.enemies, bool(self.engaged)))
            options: list[_Attack | Help] = [each for target in self.enemies for each in self._attacks_on(target)]
            options += [each for each in helps if each.takes == "action"]
            for option in sorted(options, key=lambda each: -each.worth):
                yield self._attacking(option, helps) if isinstance(option, _Attack) else self._helping(option, helps)
            if who.aboard and self.enemies:
                yield from crewing.chores(state, who)
        why = "nothing else would do any good" if who.fighting and self.can_act else "they have no action left"
        yield Plan(0, who.name, (), why)
