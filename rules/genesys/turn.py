"""What a turn allows: one action, and two maneuvers of which the first is free."""

from msgspec.structs import replace

from rules.genesys import effects, harm
from rules.genesys.model import Combatant, Flag, State, Step
from rules.genesys.stats import flagged
from rules.refusal import Refusal


def _hindrance(combatant: Combatant, flag: Flag) -> str:
    """Such as "they are immobilized (Ensnare, 1 turn)", or ""."""
    for effect in combatant.effects:
        if flag in effect.flags:
            source = "" if effect.name == effect.condition else effect.name
            why = ", ".join(filter(None, [source, effects.time_left(effect)]))
            return f"they are {effect.condition or 'hindered'}" + (f" ({why})" if why else "")
    return ""


def require_up(step: Step, who: str, doing: str) -> None:
    if step[who].state != "up":
        step.forbid(f"{who} cannot {doing}: they are {step[who].state}.")


def can_act(state: State, who: Combatant) -> bool:
    return not state.turn.action and not flagged(who, "no action")


def use_action(step: Step, who: str, doing: str) -> None:
    require_up(step, who, doing)
    if why := _hindrance(step[who], "no action"):
        step.forbid(f"{who} cannot {doing}: {why}.")
    if step.state.active != who:
        step.forbid(f"{who} cannot {doing}: it is not their turn.")
        return
    if step.state.turn.action:
        step.forbid(f"{who} cannot {doing}: this turn's action is used. `next` ends the turn.")
    step.set(turn=replace(step.state.turn, action=True))


def after_action(step: Step, who: str) -> None:
    effects.trigger(step, who, "action")
    for effect in step[who].effects:
        if effect.action_strain:
            harm.suffer(step, who, effect.action_strain, "strain", cause=effect.name)


def maneuver_price(state: State, who: Combatant) -> str:
    """What the next maneuver of the turn costs: "free", "bought", "strain", "action", or "" if none is left."""
    turn = state.turn
    if turn.maneuvers >= 2 or flagged(who, "no maneuver"):
        return ""
    if not turn.free_used and not flagged(who, "no free maneuver"):
        return "free"
    if turn.bought:
        return "bought"
    if not turn.strained and not harm.why_no_strain(who):
        return "strain"
    return "action" if can_act(state, who) else ""


def use_maneuver(step: Step, who: str, doing: str, pay: str = "") -> None:
    require_up(step, who, doing)
    if why := _hindrance(step[who], "no maneuver"):
        step.forbid(f"{who} cannot {doing}: {why}.")
    turn = step.state.turn
    if step.state.active != who:
        # One that is granted outside one's turn does not count toward the two.
        if not effects.use_up(step, who, "extra maneuver") and step.state.running:
            step.forbid(f"{who} cannot {doing}: it is not their turn.")
        return
    if turn.maneuvers >= 2:
        step.forbid(f"{who} cannot {doing}: two maneuvers is the most in a turn.")
    elif pay == "action":
        use_action(step, who, f"{doing} in place of the action")
        turn = step.state.turn
    elif not turn.free_used and not flagged(step[who], "no free maneuver"):
        turn = replace(turn, free_used=True)
    elif turn.bought and pay != "strain":
        turn = replace(turn, bought=turn.bought - 1)
    else:
        advice = " End the line with pay=action to give up the action." if can_act(step.state, step[who]) else ""
        if turn.strained:
            step.forbid(f"{who} cannot {doing}: strain buys one maneuver in a turn.{advice}")
        harm.pay_strain(step, who, 2, "a maneuver", advice)
        turn = replace(turn, strained=True)
    step.set(turn=replace(turn, maneuvers=turn.maneuvers + 1))


def require_other(who: str, other: str, doing: str) -> None:
    if who == other:
        raise Refusal(f"{who} cannot {doing} themselves.")
