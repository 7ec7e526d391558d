"""The tactics of Spec Ops, as the application asks them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.line_ups import share_of_the_fight
from rules.core.names import listed
from rules.core.tactics import Plan, Response, Strength, Tactics
from rules.specops.combat import alarm, attack, explosives, power
from rules.specops.combat.blows import HARMING, damage_of
from rules.specops.model import GRAVE_HIT, Blow, Soldier, State
from rules.specops.tactics import outlook
from rules.specops.tactics.turns import Planner
from rules.specops.turn import dice, order


def _a_star_decides(state: State, blow: Blow) -> bool:
    """Whether one more would fell an enemy, or make their wound grave."""
    with_the_star = replace(blow, stars=blow.stars + 1)
    for hit in blow.hits:
        is_an_enemy = hit.before.side != state.combatants[blow.by].side
        if is_an_enemy and hit.damage < min(GRAVE_HIT, hit.before.life) <= damage_of(state, with_the_star, hit):
            return True
    return False


class Tactician(Tactics[State, Soldier]):
    def start(self) -> Command:
        return order.Start()

    def take_turn(self, who: str) -> Command:
        return order.TakeTurn(who)

    def end_turn(self) -> Command:
        return order.Next()

    def ready(self, state: State) -> Sequence[Soldier]:
        ready = order.candidates(state)
        waking = alarm.due(state) if any(map(order.is_idle, ready)) else ()
        acting = ready if waking else order.next_to_act(state)
        return [soldier for soldier in acting if soldier.name in waking or not order.is_idle(soldier)]

    def plans(self, state: State, who: Soldier) -> Iterator[Plan]:
        return Planner(state, who).plans()

    def chance(self, state: State, command: Command) -> float | None:
        if isinstance(command, attack.Attack):
            plan = command.plan(state)
            if command.suppress:
                return outlook.a_star(state.house, dice.pool(plan.parts, state.house))
            return float(1 - attack.damage_chances(state, plan)[0])
        if isinstance(command, power.Aid) or (isinstance(command, explosives.Use) and command.what != "smoke"):
            parts = dice.trait_parts(state, state.combatants[command.who], "wisdom")
            return outlook.a_star(state.house, dice.pool(parts, state.house))
        return None

    def answers(self, state: State) -> Iterator[Response]:
        if not state.active and (waking := alarm.due(state)):
            yield Response("", alarm.Wake(waking), f"wake {listed(waking, 'and')}")
        if state.dash:
            by = attack.reaction_plan(state, state.dash)[0].name
            yield Response(by, attack.Reaction(), "take the reaction shot")
        blow = state.blow
        if blow is None or blow.kind not in HARMING:
            return
        # A suggestion announces one star, so a kevlar save is not answered with another.
        is_saved = any(hit.saved is not None for hit in blow.hits)
        if blow.by and state.combatants[blow.by].pp and not is_saved and _a_star_decides(state, blow):
            yield Response(blow.by, power.AddStar(blow.by), "a star (1 PP)", paid=True)
        for hit in blow.hits:
            soldier = state.combatants[hit.before.name]
            if hit.awaits_a_save and soldier.pp:
                wanted = hit.damage >= min(GRAVE_HIT, hit.before.life)
                yield Response(soldier.name, power.Kevlar(soldier.name), "a kevlar save (1 PP)", wanted, paid=True)

    def may_follow(self, state: State, plan: Plan) -> list[str]:
        who = state.combatants[plan.who]
        return ["1 PP on a star, if that decides it"] if plan.target and who.pp else []

    def caveats(self, state: State) -> list[str]:
        found = []
        if not state.map:
            found.append("There is no map, so nobody moves or throws, and cover and range stay as you stated them.")
        elif unplaced := order.off_the_map(state):
            found.append(f"Not on the map, and so in sight of everyone: {listed(unplaced, 'and')}.")
        return found

    def strength(self, state: State) -> Strength:
        enemies = [soldier for soldier in state.combatants.values() if soldier.side != "squad" and soldier.takes_part]
        harm = sum(outlook.threat(soldier) * share_of_the_fight(state, soldier) for soldier in enemies)
        return Strength(harm, sum(min(soldier.life, 6) + soldier.pp + 1 for soldier in enemies))
