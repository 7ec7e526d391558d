"""The tactics of Genesys, as the application asks them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.line_ups import share_of_the_fight
from rules.core.names import listed, possessive
from rules.core.options import RulesWithOptions
from rules.core.tactics import Plan, Response, Strength, Tactics
from rules.genesys.combat.attack_preview import chances
from rules.genesys.combat.injuries import Critical
from rules.genesys.dice.odds import odds_of
from rules.genesys.features import timing
from rules.genesys.features.use import UseFeature
from rules.genesys.features.waiting import Apply, is_due
from rules.genesys.force.powers import Power
from rules.genesys.model import stats
from rules.genesys.model.features import features_of
from rules.genesys.model.state import Combatant, Roll, State
from rules.genesys.tactics import answers, caveats
from rules.genesys.tactics.matchups import Sheets, as_an_attack
from rules.genesys.tactics.support import Helping
from rules.genesys.tactics.turns import Planner
from rules.genesys.turn import initiative, order
from rules.genesys.turn.checks import PoolCommand
from rules.genesys.turn.feature_use import ways_of
from rules.genesys.vehicles import chase


class Tactician(Tactics[State, Combatant]):
    def __init__(self, game: RulesWithOptions[State, Combatant], state: State, lasting: bool) -> None:
        super().__init__(game, state, lasting)
        self.sheets = Sheets(game, state, lasting)
        self._helping = Helping(self.sheets)
        timings = {name: features_of(state, who).timings for name, who in state.combatants.items()}
        self._dodging = {name for name in timings if "against" in timings[name]}
        self._answering = {name for name in timings if timings[name] & timing.ANSWERS}

    def start(self) -> Command:
        return initiative.Start()

    def take_turn(self, who: str) -> Command:
        return order.TakeTurn(who)

    def end_turn(self) -> Command:
        return order.Next()

    def with_no_story_points(self, state: State) -> State:
        return replace(state, story_points=(0, 0))

    def ready(self, state: State) -> Sequence[Combatant]:
        return order.candidates(state)

    def plans(self, state: State, who: Combatant) -> Iterator[Plan]:
        return Planner(self._helping, state, who).plans()

    def chance(self, state: State, command: Command) -> float | None:
        if isinstance(command, Power):
            return None if command.commits(state) else command.chances(state).own
        if attack := as_an_attack(state, command):
            return chances(state, attack, attack.plan(state)).hit
        if isinstance(command, UseFeature) and (command.way.use.resisted or not command.way.use.skill):
            return None
        return float(odds_of(command.parts(state)).success) if isinstance(command, PoolCommand) else None

    def has_defenses(self, who: str) -> bool:
        return who in self._dodging or who in self.sheets.conjured

    def _could_be_answered(self, roll: Roll) -> bool:
        """Nothing is known beforehand of those who are conjured."""
        if not (self._answering or self.sheets.conjured):
            return False
        for name in (roll.who, roll.target):
            if name in self._answering or name in self.sheets.conjured:
                return True
        return False

    def is_anything_open(self, state: State) -> bool:
        if state.rolls and (roll := state.rolls[-1]).open and roll.who == state.active:
            if roll.left or self._could_be_answered(roll):
                return True
        for who in state.combatants.values():
            if who.owed:
                return True
        return bool(state.pending or state.chase)

    def defenses(self, state: State, plan: Plan) -> Iterator[Response]:
        if plan.rolled and (attack := as_an_attack(state, plan.rolled)):
            yield from answers.defenses(state, plan, attack)

    def answers(self, state: State) -> Iterator[Response]:
        roll = state.rolls[-1] if state.rolls else None
        if roll and roll.open and roll.who == state.active:
            if self._could_be_answered(roll):
                yield from answers.features(state, roll)
            if roll.left:
                yield from answers.spends(state, roll)
        if state.chase and chase.is_due(state):
            on = state.chase
            yield Response(
                "", chase.ChaseRound(quarry=on.quarry, pursuers=on.pursuers, difficulty=on.difficulty), "roll the chase"
            )
        if due := dict.fromkeys(each.source for each in state.pending if is_due(each)):
            yield Response("", Apply(), f"apply {listed(due, 'and')}")
        for who in state.combatants.values():
            if who.owed:
                yield Response("", Critical(who.name), f"roll {possessive(who.name)} critical")

    def may_follow(self, state: State, plan: Plan) -> list[str]:
        ways = ways_of(state, state.combatants[plan.who])
        on_a_roll = [way for way in ways if way.use.at in ("rolled", "hit") and way.price()]
        is_read = isinstance(plan.rolled, UseFeature) and plan.rolled.way.row.is_read
        first = "applies its outcome as it was read, and spends its symbols" if is_read else "spends its symbols"
        return [first, *(f"{way.row.name} ({way.price()}) if it helps" for way in on_a_roll)]

    def caveats(self, state: State) -> list[str]:
        return caveats.caveats(self.sheets, state)

    def strength(self, state: State) -> Strength:
        enemies = [who for who in state.combatants.values() if who.side != "pc" and who.takes_part]
        party = [who for who in state.combatants.values() if who.side == "pc" and who.holds_the_field][:3]
        # A group does less as its members fall.
        harm = sum(
            self.sheets.threat(who) * (0.8 if who.members > 1 else 1) * share_of_the_fight(state, who)
            for who in enemies
            if who.takes_a_slot
        )
        rounds = 0.0
        for enemy in (who for who in enemies if who.exposed or not who.aboard):
            usual = [self.sheets.usual_strike(who, enemy.name) for who in party]
            rounds += (stats.room(enemy, "wounds") + 3) / (0.5 + sum(each[0].estimate.harm for each in usual if each))
        return Strength(harm, rounds)
