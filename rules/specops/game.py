"""Spec Ops, as the application sees it."""

from msgspec.structs import replace

from rules.game import Game
from rules.specops import attack, grid, harm, house, movement, reference, report, sheets, tactics, turns, verbs
from rules.specops.model import Soldier, State, Step


def _join(step: Step, soldier: Soldier) -> None:
    step.combatants[soldier.name] = soldier


def _arrive(step: Step, who: str) -> None:
    """A reinforcement's tile may have been taken while they waited."""
    if step[who].at and step[who].state != "dead":
        others = replace(step.state, combatants={n: c for n, c in step.combatants.items() if n != who})
        if movement.occupant(others, step[who].at):
            step.change(who, at=next(map(grid.name_of, movement.reach(others, step[who])), ""))


def _leave(step: Step, who: str) -> None:
    turns.close_roll(step)
    for name, other in step.combatants.items():
        close_to = tuple(near for near in other.close_to if near != who)
        step.change(name, close_to=close_to, last_target="" if other.last_target == who else other.last_target)
    state = step.state
    step.set(
        charges=tuple(charge for charge in state.charges if charge.by != who),
        roll=None if state.roll and state.roll.who == who else state.roll,
    )


def _finish(step: Step) -> None:
    """The squad looks after its own once the shooting stops."""
    turns.close_roll(step)
    turns.refill(step)
    for name, soldier in step.combatants.items():
        step.combatants[name] = replace(harm.without(soldier, harm.BLEEDING), suppressing="")
    step.set(dash=None, smoke=())


def _settle(step: Step) -> None:
    attack.settle_suppression(step)
    if step.state.running:
        turns.roll_missing_initiative(step)
        if not step.state.active and step.state.acted and any(s.fighting for s in step.combatants.values()):
            turns.advance(step)
            attack.settle_suppression(step)


def _carried(soldier: Soldier) -> Soldier:
    kept = {field: getattr(soldier, field) for field in ("state", "life", "pp")}
    return replace(sheets.created(soldier.name, sheets.sheet(soldier) | {"at": ""}), **kept)


def _rested(soldier: Soldier) -> Soldier:
    """The rules give back only PP. Whoever is out comes round with 1 Life."""
    return replace(harm.healed(soldier, not soldier.life), pp=soldier.most_pp)


def _rejoined(member: Soldier, placed: Soldier) -> Soldier:
    kept = ("at", "effects", "initiative", "cover", "close_to")
    return replace(member, **{field: getattr(placed, field) for field in kept})


def _fresh(state: State) -> State:
    everyone = {
        name: replace(s, state="up", life=s.most_life, pp=s.most_pp, fired={}, initiative=None)
        for name, s in state.combatants.items()
    }
    return State(campaign=state.campaign, house=state.house, map=state.map, combatants=everyone)


GAME: Game[State, Soldier] = Game(
    key="specops",
    title="Spec Ops",
    state=State,
    combatant=Soldier,
    verbs=verbs.verb,
    party="squad",
    track="damage",
    join=_join,
    arrive=_arrive,
    leave=_leave,
    finish=_finish,
    settle=_settle,
    house=lambda state: house.settings(state.house),
    with_house=lambda state, settings: replace(state, house=house.with_rules(state.house, settings)),
    report=report.report,
    describe=report.describe,
    kind=lambda soldier: soldier.kind,
    hurt=report.hurt,
    created=sheets.created,
    sheet=sheets.sheet,
    edited=sheets.edited,
    redact=report.redact,
    reference=reference.reference,
    lasts=lambda soldier: soldier.side == "squad",
    carried=_carried,
    rested=_rested,
    rejoined=_rejoined,
    fresh=_fresh,
    tactics=tactics.tactics,
    what_ifs=tactics.what_ifs,
)
