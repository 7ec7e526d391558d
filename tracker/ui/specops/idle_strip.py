"""What the strip shows while nothing is being asked: the next thing that the table needs."""

from functools import partial

from rules.core.names import listed, possessive
from rules.core.options import Option
from rules.core.roster import Reveal
from rules.core.words import quote
from rules.specops.combat import alarm, blows, power
from rules.specops.combat import options as combat_options
from rules.specops.combat.harm import BLEEDING, Fatal
from rules.specops.model import Soldier, State
from rules.specops.turn import dice, order, terrain
from rules.specops.turn.options import going_on
from tracker.ui.board.actions import after_the_end
from tracker.ui.board.log import happened, last_turn
from tracker.ui.board.questions import command_item, pick_who, turn_picker, verdict
from tracker.ui.kit.lines import Line, Span, joined
from tracker.ui.kit.prompt import Menu, MenuItem, Prompt
from tracker.ui.specops import menus
from tracker.ui.specops.roll_strip import TraitRoll
from tracker.ui.specops.shot_strip import ReactionPrompt
from tracker.ui.specops.table import Controller, View


def _reactions(controller: Controller, id_: str) -> dict[str, Option]:
    """Those of one kind that are not blocked, by whose they are."""
    state = controller.state
    involved = [*(roll.who for roll in dice.open_rolls(state)), *(who.name for who in power.can_save(state))]
    offers = ((name, each) for name in involved for each in combat_options.reactions(state, state.combatants[name]))
    options = {name: controller.option(offer) for name, offer in offers if offer.id == id_}
    return {name: option for name, option in options.items() if not option.blocked}


def _kevlar(controller: Controller) -> list[MenuItem]:
    options = _reactions(controller, "kevlar")

    def save(name: str) -> None:
        controller.ask(TraitRoll(controller, f"{name}: kevlar save", options[name].command))

    label, run = (
        f"kevlar save for {' or '.join(options)}",
        partial(pick_who, controller, "Whose kevlar?", options, save),
    )
    return [MenuItem(each.offer.key, label, run, each.price_in_words()) for each in options.values()][:1]


def _stars(controller: Controller) -> list[MenuItem]:
    options = _reactions(controller, "star")
    run = partial(pick_who, controller, "A star for whom?", options, lambda name: controller.do(options[name].command))
    label = f"{' or '.join(options)} adds a star"
    return [MenuItem(each.offer.key, label, run, each.price_in_words()) for each in options.values()][:1]


def _answers(controller: Controller) -> list[MenuItem]:
    """What can still be done about the rolls that are open."""
    state, choices = controller.state, []
    if state.dash:
        choices.append(
            MenuItem("enter", "the reaction shot that is owed", lambda: controller.ask(ReactionPrompt(controller)))
        )
    for offer in going_on(state, state.combatants[state.active]) if state.active else ():
        choices.append(command_item(controller, offer.key, offer.label, offer.made({})))
    choices += _kevlar(controller) + _stars(controller)
    if bleeding := [name for name in blows.gravely_hit(state) if state.combatants[name].effect(BLEEDING)]:
        fatal = partial(pick_who, controller, "Fatal for whom?", bleeding, lambda name: controller.do(Fatal(name)))
        status = partial(
            pick_who,
            controller,
            "A status for whom?",
            bleeding,
            lambda name: menus.ask_status(controller, "status", quote(name)),
        )
        choices += [MenuItem("F", "make it fatal", fatal), MenuItem("S", "a status instead", status)]
    roll = state.roll
    if (
        roll
        and roll.open == "blow"
        and (shooter := state.combatants[roll.who]).hidden
        and state.blow
        and state.blow.kind != "aid"
    ):
        choices.append(
            command_item(controller, "V", f"reveal {shooter.name}", Reveal((shooter.name,)), "who has attacked")
        )
    return choices + verdict(controller)


def _reminder(state: State, who: Soldier) -> Line:
    parts = [
        [Span(f"{part.source}: {part.dice:+d} dice", "effect")] for part in dice.trait_parts(state, who, "might")[1:]
    ]
    if bleeding := who.effect(BLEEDING):
        parts.append([Span("bleeding: dies as this turn ends" if bleeding.turns == 1 else "bleeding", "bold bad")])
    if who.suppressing:
        parts.append([Span(f"pins {who.suppressing}, until moving or acting", "effect")])
    return joined([*parts, [Span("primary empty", "warn")] if not who.ammo("primary") else []], " · ")


def _who_acts(controller: Controller, ready: list[Soldier]) -> Menu:
    """The unaware come last. If only they are left, those who come after them are offered first."""
    idle = [who for who in ready if order.is_idle(who)]
    first = [who for who in order.next_to_act(controller.state) if who not in idle] or idle
    names = dict.fromkeys(who.name for who in (*first, *idle))
    picker = turn_picker(controller, f"{'Squad' if first[0].side == 'squad' else 'Enemy'}: who acts?", names)
    unaware = [who.name for who in idle]
    picker.choices = [
        each._replace(note="unaware") if each.label in unaware and each.key != "enter" else each
        for each in picker.choices
    ]
    if first[0] in ready:
        picker.choices.insert(-1, command_item(controller, controller.key("side"), "nobody else", order.NextSide()))
    if waking := alarm.due(controller.state):
        label, wake = f"wake {listed(waking, 'and', 4)}", alarm.Wake(waking)
        picker.title = f"{idle[0].side.title()}: the alarm"
        picker.choices = [command_item(controller, "enter", label, wake, "(saw the fight)"), *picker.choices[:-1]]
    elif first[0] not in ready:
        picker.title += f" · the {idle[0].side} is unaware, and is passed over"
    return picker


def _debrief(controller: Controller) -> Menu:
    """The squad as the mission has left it."""
    squad = [who for who in controller.state.combatants.values() if who.side == "squad"]
    living = [who for who in squad if who.state != "dead"]
    restore = command_item(controller, "b", "restore all Life and PP", power.RestoreSquad())
    menu = after_the_end(controller, [restore] if power.in_need_of_restoring(controller.state) else [])
    marks = [
        [
            Span(who.name, "party"),
            Span(
                f" ♥{who.life}/{who.most_life} ★{who.pp}" + (" out" if not who.life else ""),
                "bad" if not who.life else "",
            ),
        ]
        for who in living
    ]
    if dead := [who.name for who in squad if who.state == "dead"]:
        marks.insert(0, [Span(f"Dead: {listed(dead, 'and')}.", "bold bad")])
    menu.head = [*filter(None, [joined(marks)]), *menu.head]
    return menu


def resting(controller: Controller) -> Prompt:
    state = controller.state
    if state.outcome:
        return _debrief(controller)
    answers = _answers(controller)
    if state.active:
        who = state.combatants[state.active]
        left = (
            (["move"] if state.turn.moves else []) + (["action"] if state.turn.action else []) if who.fighting else []
        )
        hints = (
            ([("move", "moves")] if "move" in left else [])
            + ([("attack", "attacks")] if "action" in left else [])
            + ([("door", "door")] if terrain.doors_beside(state, who) and not state.turn.door else [])
            + [("next", "ends the turn")]
        )
        hint = joined([Span(controller.key(name), "key"), Span(f" {text}", "muted")] for name, text in hints)
        head = [line for line in (happened(controller), _reminder(state, who), hint) if line]
        return Menu(f"{possessive(who.name)} turn · {' and '.join(left) or 'nothing'} left", answers, head)
    if ready := order.candidates(state):
        picker = _who_acts(controller, ready)
        picker.choices, picker.head = [*answers, *picker.choices], list(filter(None, [last_turn(controller)]))
        return picker
    return Menu(
        "Nobody can act", [command_item(controller, controller.key("next"), "next round", order.Next()), *answers]
    )


def banner(state: State) -> str:
    return state.active or next((who.side.title() for who in order.candidates(state)), "Hold")


def for_players(view: View, width: int) -> list[Line]:
    state = view.state
    roll = state.roll
    if roll is None:
        return [[Span("No roll to show.", "muted")]]
    head = [
        view.name(roll.who, "bold"),
        Span(f"  {'★ ' * roll.stars}", "key"),
        Span(dice.in_words(roll.stars, roll.moons, roll.skulls), "bold"),
    ]
    can_add = roll.open and state.combatants[roll.who].pp
    return [head, [Span("1 PP would add a star.", "muted")] if can_add else []]
