"""Whose turn it is, and what a turn allows: one move and one action."""

from collections.abc import Iterable, Iterator
from itertools import filterfalse

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact, RoundBegan, TurnBegan
from rules.core.names import listed, possessive
from rules.core.price import Price
from rules.core.refusal import Advised, Refusal
from rules.core.roster import require_running, require_startable
from rules.core.state import Who
from rules.specops.model import SIDES, UNAWARE, Draft, Soldier, State, Turn
from rules.specops.turn import dice
from rules.specops.turn.dice import StarsRolled


class SmokeCleared(Fact, frozen=True, tag="smoke cleared"):
    SAYS = "The smoke at {tile} clears"
    tile: str

    def tiles(self) -> tuple[str, ...]:
        return (self.tile,)


class PassedOver(Fact, frozen=True, tag="passed over"):
    who: tuple[Who, ...]

    def words(self) -> str:
        return f"Unaware, and passed over: {listed(self.who, 'and', 4)}"


def _grouped(state: State, everyone: Iterable[Soldier]) -> Iterator[list[Soldier]]:
    present = [soldier for soldier in everyone if not soldier.waiting]
    if state.house.initiative == "sides":
        return ([soldier for soldier in present if soldier.side == side] for side in SIDES)
    return ([soldier] for soldier in sorted(present, key=lambda s: (-(s.initiative or 0), s.side != "squad")))


def groups(state: State) -> list[list[Soldier]]:
    """The groups that act one after another; within a group, any order will do."""
    return list(_grouped(state, state.combatants.values()))


def _still_to_act(state: State) -> Iterator[list[Soldier]]:
    names = filterfalse(set(state.acted).__contains__, state.combatants)
    return _grouped(state, map(state.combatants.__getitem__, names))


def _act_together(state: State, one: Soldier, other: Soldier) -> bool:
    return one.side == other.side if state.house.initiative == "sides" else one.name == other.name


def candidates(state: State) -> list[Soldier]:
    if not state.running or state.active:
        return []
    ready = ([soldier for soldier in group if soldier.fighting] for group in _still_to_act(state))
    return next(filter(None, ready), [])


def is_idle(soldier: Soldier) -> bool:
    return soldier.effect(UNAWARE) is not None


def _pass(draft: Draft, soldiers: list[Soldier]) -> None:
    """Their turns come and go with nothing done."""
    for soldier in soldiers:
        draft.change(soldier.name, given_away=False)
        draft.happen("turn ends", soldier.name)
        draft.set(acted=(*draft.state.acted, soldier.name))


def pass_the_unaware(draft: Draft) -> None:
    """For as long as only they could act, and at most into the next round."""
    first = draft.state.round
    while (ready := candidates(draft.state)) and all(map(is_idle, ready)) and draft.state.round == first:
        draft.log(PassedOver(tuple(soldier.name for soldier in ready)))
        _pass(draft, ready)
        advance(draft)


def next_to_act(state: State) -> list[Soldier]:
    """The candidates; and if all of them are unaware, also those who come after them."""
    ready = candidates(state)
    if not ready or not all(map(is_idle, ready)):
        return ready
    for group in (*_still_to_act(state), *groups(state)):
        if awake := [soldier for soldier in group if soldier.fighting and not is_idle(soldier)]:
            return ready + awake
    return ready


def _pass_the_fallen(draft: Draft) -> bool:
    """The turns of those who are out still count. True if someone is left to act."""
    for waiting in _still_to_act(draft.state):
        if any(soldier.fighting for soldier in waiting):
            return True
        for soldier in waiting:
            if soldier.state == "out":
                draft.happen("turn ends", soldier.name)
                draft.set(acted=(*draft.state.acted, soldier.name))
    return False


def advance(draft: Draft) -> None:
    if _pass_the_fallen(draft):
        return
    state = draft.state
    for smoke in state.smoke:
        if smoke.rounds == 1:
            draft.announce(SmokeCleared(smoke.at))
    thinner = tuple(replace(smoke, rounds=smoke.rounds - 1) for smoke in state.smoke if smoke.rounds > 1)
    draft.set(round=state.round + 1, acted=(), smoke=thinner)
    draft.announce(RoundBegan(draft.state.round))
    if any(soldier.fighting for soldier in draft.combatants.values()):
        _pass_the_fallen(draft)


def end_turn(draft: Draft) -> None:
    if draft.state.active:
        draft.happen("turn ends", draft.state.active)
    dice.close_all(draft)
    draft.set(active=None, turn=Turn())


def require_able(draft: Draft, who: str, doing: str) -> None:
    require_running(draft)
    if draft[who].state != "up":
        draft.forbid(f"{who} cannot {doing}: they are {draft[who].state}.")
    if draft.state.active != who:
        draft.forbid(f"{who} cannot {doing}: it is not their turn.")
    if draft.state.dash and draft.state.dash.who == who:
        draft.forbid(Advised(f"{who} cannot {doing}: a reaction shot is owed first.", "`reaction` rolls it."))


def use_action(draft: Draft, who: str, doing: str) -> None:
    """Any action ends the soldier's suppressing."""
    require_able(draft, who, doing)
    if draft.state.active == who:
        if not draft.state.turn.action:
            draft.forbid(Advised(f"{who} cannot {doing}: this turn's action is used.", "`next` ends the turn."))
        draft.paid.append(Price(actions=1))
        draft.set(turn=replace(draft.state.turn, action=False, halted_for=""))
    draft.change(who, suppressing="")
    dice.close_all(draft)


class Initiative(Command, frozen=True):
    LINE = "init {who} ={result}"
    who: str
    result: str | None = None

    def resolve(self, draft: Draft) -> None:
        if draft.state.house.initiative == "sides":
            raise Refusal("The squad acts first, with no roll. `house initiative=agility` rolls for an order.")
        parts = dice.trait_parts(draft.state, draft[self.who], "agility")
        about = StarsRolled(who=self.who, thing="initiative")
        draft.change(self.who, initiative=dice.roll(draft, about, parts, self.result, ""))


def roll_missing_initiative(draft: Draft) -> None:
    for name, soldier in draft.combatants.items() if draft.state.house.initiative == "agility" else ():
        if soldier.initiative is None and not soldier.waiting:
            Initiative(name).resolve(draft)


def refill(draft: Draft) -> None:
    for name in draft.combatants:
        draft.change(name, fired={})


def off_the_map(state: State) -> list[str]:
    return [name for name, soldier in state.combatants.items() if state.map and soldier.fighting and not soldier.at]


class Start(Command, frozen=True):
    LINE = "start"

    def resolve(self, draft: Draft) -> None:
        require_startable(draft)
        if unplaced := off_the_map(draft.state):
            if not any(soldier.at for soldier in draft.combatants.values() if soldier.fighting):
                draft.forbid(f"Nobody is on the map yet: place {listed(unplaced, 'and')} first.")
            else:
                draft.warn(f"Not on the map: {listed(unplaced, 'and')}. Cover and range are then as you state them.")
        refill(draft)
        roll_missing_initiative(draft)
        draft.set(round=1)
        draft.announce(RoundBegan(1))


class TakeTurn(Command, frozen=True):
    LINE = "turn {who}"
    who: str

    def resolve(self, draft: Draft) -> None:
        require_running(draft)
        if draft[self.who].waiting:
            raise Refusal(f"{self.who} is waiting out of the fight: `reveal` them first.")
        if draft.state.active:
            draft.forbid(f"It is {possessive(draft.state.active)} turn: `next` ends it.")
            end_turn(draft)
            advance(draft)
        ready = candidates(draft.state)
        if draft[self.who] not in ready and draft[self.who].state == "up":
            pass_the_unaware(draft)
            ready = candidates(draft.state)
        draft.change(self.who, given_away=False)
        state, who = draft.state, draft[self.who]
        if self.who in state.acted:
            draft.forbid(f"{self.who} has already acted this round.")
        elif who.state == "dead":
            draft.forbid(f"{self.who} cannot take a turn: they are dead.")
        elif not (ready and _act_together(state, who, ready[0])):
            draft.forbid(f"{self.who} must wait: {listed(soldier.name for soldier in ready) or 'nobody'} can act now.")
        dice.close_all(draft)
        draft.set(active=self.who, acted=tuple(dict.fromkeys((*state.acted, self.who))), turn=Turn())
        draft.announce(TurnBegan(self.who))


class Next(Command, frozen=True):
    LINE = "next"

    def resolve(self, draft: Draft) -> None:
        require_running(draft)
        ready = candidates(draft.state)
        if ready and all(map(is_idle, ready)):
            pass_the_unaware(draft)
            return
        if ready:
            raise Refusal(f"It is nobody's turn. `turn WHO` begins one: {listed(soldier.name for soldier in ready)}.")
        end_turn(draft)
        advance(draft)


class NextSide(Command, frozen=True):
    LINE = "next side"

    def resolve(self, draft: Draft) -> None:
        require_running(draft)
        state = draft.state
        side = draft[state.active].side if state.active else "".join(each.side for each in candidates(state)[:1])
        end_turn(draft)
        _pass(
            draft,
            [
                who
                for who in draft.combatants.values()
                if who.side == side and who.fighting and who.name not in state.acted
            ],
        )
        advance(draft)
