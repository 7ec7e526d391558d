"""Weighing the attacks that someone could make on one target, each with the maneuvers that must come first."""

from collections.abc import Iterator

from msgspec import Struct

from rules.core.tactics import PREFERRED, TEMPERS, Plan, PlannedStep
from rules.genesys.model import distances, stats
from rules.genesys.model.distances import ENGAGED, MEDIUM, SHORT
from rules.genesys.model.state import Combatant, State
from rules.genesys.tactics import crew
from rules.genesys.tactics.approach import move, moves_between, stand
from rules.genesys.tactics.matchups import Sheets, Strike
from rules.genesys.tactics.readiness import Readiness
from rules.genesys.tactics.support import less_the_toll
from rules.genesys.turn.ranges import after_a_maneuver

# What is left of an attack's worth: for each maneuver that it takes, and so is not an aim; for strain; for a shot into
# a melee; and for each turn that passes before it.
_A_MANEUVER, _FOR_STRAIN, _INTO_A_MELEE, _A_TURN_LATER = 0.87, 0.88, 0.85, 0.4
# And for a shooter's going so near that one move engages them.
_WITHIN_THEIR_REACH = 0.6
# For an attack on someone who is engaged with a friend: by joining that melee, and with a weapon that has Blast.
_TO_A_FRIENDS_AID, _A_BLAST_AMONG_FRIENDS = 1.25, 0.02
Steps = tuple[PlannedStep, ...]


class Opening(Struct, frozen=True, gc=False):
    """An attack with the maneuvers that must come first. None of it depends on how hurt its target is."""

    strike: Strike
    band: int
    first: Steps
    # How many of those are maneuvers.
    maneuvers: int
    # What is left of its worth for them and for the attacker's temper; and for where it is made from.
    left_for_the_way: float
    left_for_the_place: float


class WeighedAttack(Struct, frozen=True):
    worth: float
    strike: Strike
    target: str
    band: int
    first: Steps
    maneuvers: int
    fells: float
    # For someone with nothing else to add to it: the whole turn, by whether they have a story point and are shot at.
    plans: dict[tuple[bool, bool], Plan] = {}


class Attacker(Struct, frozen=True, gc=False):
    """All about an attacker on foot that the weighing depends on."""

    name: str
    members: int
    ready: Readiness
    can_strain: bool
    can_cast: bool
    # The first enemy with whom they are engaged.
    held_by: str


def as_a_target(who: Combatant) -> tuple[object, ...]:
    """All about them that the weighing depends on, beside their range."""
    thresholds, is_flying = (who.wound_threshold, who.strain_threshold), False
    for effect in who.effects:
        is_flying = is_flying or effect.condition == "flying"
        for modifier in effect.modifiers:
            if modifier.stat in ("wound threshold", "strain threshold"):
                thresholds = stats.member_threshold(who), stats.strain_threshold(who)
    return who.members, who.aboard, who.wounds, who.strain, thresholds, is_flying


class Weighing:
    def __init__(self, sheets: Sheets, state: State, who: Combatant, attacker: Attacker, is_on_a_friend: bool) -> None:
        self.is_on_a_friend = is_on_a_friend
        self.sheets, self.state, self.who, self.attacker, self.ready = sheets, state, who, attacker, attacker.ready

    def _positions(self, target: Combatant) -> Iterator[tuple[int, Steps]]:
        """Each range to attack from, with the moves that lead there."""
        who, held_by, apart = self.who, self.attacker.held_by, distances.distance(self.who, target)
        if who.aboard:
            yield from crew.positions(self.state, who, target)
            return
        if who.riding:
            yield from self._positions_on_a_mount(target, apart)
            return
        away = (move(who.name, held_by, False),) if held_by else ()
        if apart[0] == ENGAGED:
            yield ENGAGED, ()
            if not self.ready.is_rooted:
                yield SHORT, away or (move(who.name, target.name, False),)
            return
        is_out_of_reach = stats.has(target, "flying") and not self.ready.is_flying
        yield apart[0], () if self.ready.is_rooted else away
        if self.ready.is_rooted:
            return
        if apart[0] == SHORT and not held_by and self._would_be_charged(target):
            yield MEDIUM, (move(who.name, target.name, False),)
        moves: Steps = away
        while apart[0] > (SHORT if is_out_of_reach else ENGAGED):
            was, apart = apart, after_a_maneuver(who, apart, -1, self.ready.pace)
            moves += (move(who.name, target.name, True),)
            if apart[0] != was[0]:
                yield apart[0], moves

    def _would_be_charged(self, target: Combatant) -> bool:
        """Return whether they are a marksman, and the target is someone who fights hand to hand."""
        is_armed_for_it = any(map(stats.is_melee, self.who.weapons)) and self.who.temper != "marksman"
        return not is_armed_for_it and any(map(stats.is_melee, target.weapons))

    def _positions_on_a_mount(self, target: Combatant, apart: tuple[int, int]) -> Iterator[tuple[int, Steps]]:
        """One order covers two moves."""
        yield apart[0], ()
        for band in range(apart[0]) if not self.attacker.held_by else ():
            orders = (moves_between(apart, band) + 1) // 2
            if band == ENGAGED or moves_between(apart, band) % 2 == 0:
                yield band, (move(self.who.name, target.name, True, riding=True),) * orders

    def _readying(self, strike: Strike) -> Steps | None:
        """None if they cannot make it at all."""
        ready = self.ready
        if ready.cannot_shoot and not strike.is_melee:
            return None
        if strike.second and (ready.has_lost_an_arm or ready.steps_for(strike.second) != ()):
            return None
        if strike.weapon:
            return ready.steps_for(strike.weapon)
        return () if self.attacker.can_cast else None

    def _cost(self, first: Steps) -> float:
        count, free = self.ready.maneuvers_for(first), self.ready.free
        if self.who.aboard and not crew.within_its_limit(self.state, self.who, first):
            return _A_TURN_LATER**count
        if count <= free:
            return _A_MANEUVER**count
        if count == free + 1 and self.attacker.can_strain:
            return _A_MANEUVER**count * _FOR_STRAIN
        return _A_TURN_LATER ** ((count + 1) // 2) * _A_MANEUVER

    def _openings(self, target: Combatant) -> Iterator[Opening]:
        who, temper = self.who, TEMPERS[self.who.temper]
        standing = (stand(who.name),) if self.ready.is_prone else ()
        apart, kinds = distances.band(who, target), set()
        for band, moves in self._positions(target):
            # What takes more than this turn is weighed only if nothing of its kind takes less.
            is_far = len(moves) > 2
            for strike in self.sheets.strikes(who, target.name, band):
                if (is_far and strike.is_melee in kinds) or (ready := self._readying(strike)) is None:
                    continue
                kinds.add(strike.is_melee)
                first = (standing if moves or strike.is_melee else ()) + ready + moves
                for_the_way, for_the_place = (temper.close if strike.is_melee else temper.far) * self._cost(first), 1.0
                is_too_near = band <= SHORT and (band < apart or self._would_be_charged(target))
                if is_too_near and not strike.is_melee and not who.aboard:
                    for_the_place *= _WITHIN_THEIR_REACH
                catches_a_friend = self.is_on_a_friend and not strike.is_melee and self._has_a_blast(strike)
                if self.is_on_a_friend and strike.is_melee and apart != ENGAGED:
                    for_the_place *= _TO_A_FRIENDS_AID
                elif self.is_on_a_friend and not strike.is_melee:
                    for_the_place *= _A_BLAST_AMONG_FRIENDS if catches_a_friend else _INTO_A_MELEE
                yield Opening(strike, band, first, self.ready.maneuvers_for(first), for_the_way, for_the_place)
                if strike.weapon and not ready and band != ENGAGED and not catches_a_friend:
                    break

    def _has_a_blast(self, strike: Strike) -> bool:
        return bool(stats.quality_that(self.state.setting, strike.estimate.weapon, "hits around"))

    def attacks_on(
        self, target: Combatant, is_preferred: bool, known: dict[object, list[Opening]]
    ) -> list[WeighedAttack]:
        """The best from a distance, and the best in melee. `known` are the openings that this attacker has had."""
        key = target.name, distances.distance(self.who, target), stats.has(target, "flying"), self.is_on_a_friend
        if key not in known:
            known[key] = list(self._openings(target))
        threat = self.sheets.threat(target) * (PREFERRED if is_preferred else 1)
        best: dict[bool, WeighedAttack] = {}
        for each in known[key]:
            strike, estimate = each.strike, each.strike.estimate
            share, fells = estimate.against(stats.room(target, estimate.track))
            worth = threat * share * each.left_for_the_way
            if not strike.weapon:
                price = self.sheets.price(self.sheets.sheet(self.who.name))
                worth = less_the_toll(worth, self.who, self.state.setting.magic.strain, estimate.threat, price)
            worth *= each.left_for_the_place
            if strike.is_melee not in best or worth > best[strike.is_melee].worth:
                best[strike.is_melee] = WeighedAttack(
                    worth, strike, target.name, each.band, each.first, each.maneuvers, fells
                )
        return list(best.values())
