"""Whose turn it is, and what a turn allows: one move and one action."""

from msgspec.structs import replace

from rules.draft import Command
from rules.names import listed
from rules.refusal import Refusal
from rules.roster import require_running, require_startable
from rules.specops import dice, harm
from rules.specops.model import SIDES, Soldier, State, Step, Turn


def order(state: State) -> list[list[Soldier]]:
    """The groups that act one after another; within a group, any order will do."""
    everyone = [soldier for soldier in state.combatants.values() if not soldier.waiting]
    if state.house.initiative == "sides":
        return [[soldier for soldier in everyone if soldier.side == side] for side in SIDES]
    return [[soldier] for soldier in sorted(everyone, key=lambda s: (-(s.initiative or 0), s.side != "squad"))]


def candidates(state: State) -> list[Soldier]:
    if not state.running or state.active:
        return []
    ready = ([s for s in group if s.fighting and s.name not in state.acted] for group in order(state))
    return next(filter(None, ready), [])


def _pass_the_fallen(step: Step) -> bool:
    """The turns of those who are out still count. True if someone is left to act."""
    for group in order(step.state):
        waiting = [soldier for soldier in group if soldier.name not in step.state.acted]
        if any(soldier.fighting for soldier in waiting):
            return True
        for soldier in waiting:
            if soldier.state == "out":
                harm.turn_ends(step, soldier.name)
                step.set(acted=(*step.state.acted, soldier.name))
    return False


def advance(step: Step) -> None:
    if _pass_the_fallen(step):
        return
    state = step.state
    for smoke in state.smoke:
        if smoke.rounds == 1:
            step.tell(f"The smoke at {smoke.at} clears")
    thinner = tuple(replace(smoke, rounds=smoke.rounds - 1) for smoke in state.smoke if smoke.rounds > 1)
    step.set(round=state.round + 1, acted=(), smoke=thinner)
    step.tell(f"Round {step.state.round}", kind="round")
    if any(soldier.fighting for soldier in step.combatants.values()):
        _pass_the_fallen(step)


def close_roll(step: Step) -> None:
    roll = step.state.roll
    step.set(blow=None, roll=roll and replace(roll, open=""))


def end_turn(step: Step) -> None:
    if step.state.active:
        harm.turn_ends(step, step.state.active)
    close_roll(step)
    step.set(active=None, turn=Turn())


def require_able(step: Step, who: str, doing: str) -> None:
    require_running(step)
    if step[who].state != "up":
        step.forbid(f"{who} cannot {doing}: they are {step[who].state}.")
    if step.state.active != who:
        step.forbid(f"{who} cannot {doing}: it is not their turn.")
    if step.state.dash and step.state.dash.who == who:
        step.forbid(f"{who} cannot {doing}: a reaction shot is owed first. `reaction` rolls it.")


def use_action(step: Step, who: str, doing: str) -> None:
    """Any action ends the soldier's suppressing."""
    require_able(step, who, doing)
    if step.state.active == who:
        if not step.state.turn.action:
            step.forbid(f"{who} cannot {doing}: this turn's action is used. `next` ends the turn.")
        step.set(turn=replace(step.state.turn, action=False))
    step.change(who, suppressing="")
    close_roll(step)


class Initiative(Command, frozen=True):
    who: str
    result: str | None = None

    def resolve(self, step: Step) -> None:
        if step.state.house.initiative == "sides":
            raise Refusal("The squad acts first, with no roll. `house initiative=agility` rolls for an order.")
        parts = dice.trait_parts(step.state, step[self.who], "agility")
        step.change(self.who, initiative=dice.roll(step, self.who, f"{self.who}, initiative", parts, self.result, ""))


def roll_missing_initiative(step: Step) -> None:
    for name, soldier in step.combatants.items():
        if step.state.house.initiative == "agility" and soldier.initiative is None and not soldier.waiting:
            Initiative(name).resolve(step)


def refill(step: Step) -> None:
    for name in step.combatants:
        step.change(name, fired={})


class Start(Command, frozen=True):
    def resolve(self, step: Step) -> None:
        require_startable(step)
        refill(step)
        roll_missing_initiative(step)
        step.set(round=1)
        step.tell("Round 1", kind="round")


class TakeTurn(Command, frozen=True):
    who: str

    def resolve(self, step: Step) -> None:
        require_running(step)
        if step[self.who].waiting:
            raise Refusal(f"{self.who} is waiting out of the fight: `reveal` them first.")
        if step.state.active:
            step.forbid(f"It is {step.state.active}'s turn: `next` ends it.")
            end_turn(step)
            advance(step)
        state, who = step.state, step[self.who]
        ready = [soldier.name for soldier in candidates(state)]
        if self.who in state.acted:
            step.forbid(f"{self.who} has already acted this round.")
        elif who.state == "dead":
            step.forbid(f"{self.who} cannot take a turn: they are dead.")
        elif self.who not in ready and not any(
            who in group and ready and step[ready[0]] in group for group in order(state)
        ):
            step.forbid(f"{self.who} must wait: {listed(ready) or 'nobody'} can act now.")
        close_roll(step)
        step.set(active=self.who, acted=tuple(dict.fromkeys((*state.acted, self.who))), turn=Turn())
        step.tell(f"{self.who}'s turn", self.who, kind="turn")


class Next(Command, frozen=True):
    def resolve(self, step: Step) -> None:
        require_running(step)
        if ready := candidates(step.state):
            raise Refusal(f"It is nobody's turn. `turn WHO` begins one: {listed(soldier.name for soldier in ready)}.")
        end_turn(step)
        advance(step)
