"""Genesys, as the application sees it."""

from msgspec.structs import replace

from rules.game import Game
from rules.genesys import effects, house, initiative, recovery, reference, report, sheets, tactics, verbs
from rules.genesys.model import Combatant, State, Step


def _points(step: Step, combatant: Combatant, change: int) -> None:
    """Each player brings one story point."""
    if combatant.kind == "pc" and combatant.side == "pc":
        players, gm = step.state.story_points
        step.set(story_points=(max(0, players + change), gm))


def _join(step: Step, combatant: Combatant) -> None:
    step.combatants[combatant.name] = combatant
    _points(step, combatant, 1)


def _leave(step: Step, who: str) -> None:
    """The slot stays, as it does when someone falls."""
    if step.state.active == who:
        initiative.end_turn(step)
    if not step.state.round:
        _points(step, step[who], -1)
    for name, other in step.combatants.items():
        effects.drop(step, name, lambda effect: effect.by == who and "source down" in effect.ends)
        ranges = {far: apart for far, apart in other.ranges.items() if far != who}
        step.change(name, ranges=ranges, last_target="" if other.last_target == who else other.last_target)
    state, roll = step.state, step.state.roll
    if roll and who in (roll.who, *roll.targets, *(hit.target for hit in roll.hits)):
        secret = roll.secret or step[who].hidden
        roll = replace(roll, open=False, left="", hits=(), targets=(), secret=secret)
    # The slot of someone whom the players never saw would give them away.
    keep = [at for at, slot in enumerate(state.slots) if slot.roller != who or not step[who].hidden or at == state.slot]
    step.set(
        roll=roll,
        slots=tuple(replace(s, roller="") if s.roller == who else s for s in map(state.slots.__getitem__, keep)),
        slot=sum(at < state.slot for at in keep),
        passed_boosts=tuple(name for name in state.passed_boosts if name != who),
        guided=tuple(shot for shot in state.guided if who not in (shot.who, shot.target)),
    )


def _finish(step: Step) -> None:
    initiative.end_turn(step)
    for name, combatant in step.combatants.items():
        step.change(name, effects=recovery.carried(combatant).effects)
    step.set(passed_boosts=(), guided=())


def _settle(step: Step) -> None:
    for combatant in step.combatants.values():
        for effect in combatant.effects:
            if effect.by and "source down" in effect.ends and not step[effect.by].fighting:
                effects.drop(step, combatant.name, effect.__eq__)
    initiative.pass_over(step)


GAME: Game[State, Combatant] = Game(
    key="genesys",
    title="Genesys",
    state=State,
    combatant=Combatant,
    verbs=verbs.verb,
    party="pc",
    track="wounds",
    join=_join,
    arrive=initiative.arrive,
    leave=_leave,
    finish=_finish,
    settle=_settle,
    house=lambda state: house.settings(state.house),
    with_house=lambda state, settings: replace(state, house=house.with_rules(state.house, settings)),
    report=report.report,
    describe=report.describe,
    kind=lambda combatant: combatant.kind,
    hurt=report.hurt,
    created=sheets.created,
    sheet=sheets.sheet,
    edited=sheets.edited,
    redact=report.redact,
    reference=reference.reference,
    lasts=lambda combatant: combatant.kind == "pc" and combatant.side == "pc",
    carried=recovery.carried,
    rested=recovery.rested,
    rejoined=recovery.rejoined,
    fresh=recovery.fresh,
    tactics=tactics.tactics,
    what_ifs=tactics.what_ifs,
)
