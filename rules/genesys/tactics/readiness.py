"""What someone has left of their turn, and what they must do before each attack."""

from msgspec import Struct

from rules.core.tactics import PlannedStep
from rules.genesys.combat.weapons import arsenal
from rules.genesys.model import stats
from rules.genesys.model.features import is_marked_as
from rules.genesys.model.state import Combatant, State
from rules.genesys.tactics.approach import maneuvers_in, readying
from rules.genesys.turn import economy
from rules.genesys.turn.maneuvers import Move, is_slowed, pace_of


class Readiness(Struct, frozen=True, cache_hash=True):
    """All that their effects and their weapons mean for the weighing of an attack."""

    can_act: bool
    # How many maneuvers they have left that cost nothing, and whether the rules would sell one more for strain.
    free: int
    may_strain: bool
    # How many they could make with no strain, if they gave up the action for one.
    in_a_hurry: int
    # How many more times they may move in this turn, whether they never may, and whether a move takes two maneuvers.
    moves: int
    is_rooted: bool
    is_slowed: bool
    is_prone: bool
    is_flying: bool
    pace: int
    can_aim: bool
    cannot_shoot: bool
    has_lost_an_arm: bool
    has_a_ranged_defense: bool
    # For each weapon, the maneuvers that make it usable; or None if none does.
    weapons: tuple[tuple[str, tuple[PlannedStep, ...] | None], ...]

    def maneuvers_for(self, steps: tuple[PlannedStep, ...]) -> int:
        """With a move too many, that is more than any turn holds."""
        moves = sum([isinstance(step.command, Move) for step in steps])
        count = maneuvers_in(steps) + moves * self.is_slowed
        return count if moves <= self.moves else max(count, economy.MOST_MANEUVERS + moves - self.moves)

    def steps_for(self, weapon: str) -> tuple[PlannedStep, ...] | None:
        for name, steps in self.weapons:
            if name == weapon:
                return steps
        return None


def readiness_of(state: State, who: Combatant) -> Readiness:
    left = economy.payments_left(state, who)
    can_act, free = economy.can_act(state, who), len(left) - left.count("strain")
    has_room = state.turn.maneuvers + free < economy.most_maneuvers(who) and not stats.flagged(who, "no maneuver")
    return Readiness(
        can_act=can_act,
        free=free,
        in_a_hurry=free + (can_act and has_room),
        may_strain="strain" in left,
        moves=max(0, 1 - state.turn.moves) if is_marked_as(state, who, "one move") else economy.MOST_MANEUVERS,
        is_rooted=is_marked_as(state, who, "no move"),
        is_slowed=is_slowed(state, who),
        is_prone=stats.has(who, "prone"),
        is_flying=stats.has(who, "flying"),
        pace=pace_of(state, who),
        can_aim=not is_marked_as(state, who, "no aim"),
        cannot_shoot=bool(stats.flagged(who, "no ranged attack")),
        has_lost_an_arm=bool(stats.flagged(who, "lost arm")),
        has_a_ranged_defense=bool(stats.defense_against(state.setting, who, "ranged")),
        weapons=tuple([(weapon.name, readying(state, who, weapon)) for weapon in arsenal(state, who)]),
    )


def what_it_depends_on(state: State, who: Combatant, is_engaged: bool) -> tuple[object, ...]:
    """Of all that changes in a play, for someone on foot."""
    key: tuple[object, ...] = who.name, who.effects, state.turn, is_engaged, bool(who.wounds)
    for weapon in who.weapons:
        key += weapon.dropped, weapon.empty, weapon.fired, weapon.prepared, weapon.ready_in_round > state.round
    return (*key, *who.wear.items(), *who.stock.items()) if who.wear or who.stock else key
