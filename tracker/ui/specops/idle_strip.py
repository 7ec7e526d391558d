"""What the strip shows while nothing is being asked: the next thing that the table needs."""

from collections.abc import Iterable
from functools import partial

from rules.core.dice import Dice
from rules.core.draft import Command, play
from rules.core.names import listed, possessive
from rules.core.options import Option
from rules.core.roster import Reveal
from rules.core.words import quote
from rules.specops.combat import alarm, blows, power
from rules.specops.combat import options as combat_options
from rules.specops.combat.harm import BLEEDING, Fatal
from rules.specops.field import paths
from rules.specops.model import Soldier, State
from rules.specops.turn import dice, order
from rules.specops.turn.options import going_on
from tracker.ui.board.actions import after_the_end
from tracker.ui.board.explanations import explanation
from tracker.ui.board.questions import action_item, command_item, pick_who, turn_picker, verdict
from tracker.ui.kit.lines import Line, Span, joined
from tracker.ui.kit.menu import Menu, MenuItem, Offers
from tracker.ui.kit.prompt import Prompt
from tracker.ui.specops import menus
from tracker.ui.specops.cards import states_of
from tracker.ui.specops.roll_strip import TraitRoll
from tracker.ui.specops.shot_strip import ReactionPrompt
from tracker.ui.specops.table import Controller, View

_MOST_IN_SIGHT = 6
_KEVLAR = "They roll Might, and each star takes 1 off the damage."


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
    return [MenuItem(each.offer.key, label, run, each.price_in_words(), _KEVLAR) for each in options.values()][:1]


def _stars(controller: Controller) -> list[MenuItem]:
    options = _reactions(controller, "star")
    run = partial(pick_who, controller, "A star for whom?", options, lambda name: controller.do(options[name].command))
    label = f"{' or '.join(options)} adds a star"
    return [
        MenuItem(each.offer.key, label, run, each.price_in_words(), partial(explanation, controller, each))
        for each in options.values()
    ][:1]


def _rescue(controller: Controller) -> list[MenuItem]:
    """Whoever acts may be beside someone who is bleeding."""
    state = controller.state
    if not any(who.effect(BLEEDING) for who in state.combatants.values()):
        return []
    allowed = [each for each in controller.options_of_the_actor() if each.id == "stabilize" and not each.blocked]
    patients = [state.combatants[each.picks.one("target")] for each in allowed]
    ours = [each for each in patients if each.side == state.combatants[controller.actor].side]
    return [
        action_item(
            controller, "aid", f"stabilize {each.name}", text=f"{each.name} {states_of(state, each)[BLEEDING]}."
        )
        for each in ours
    ]


def warning_before(controller: Controller, command: Command) -> str:
    """Say who would bleed to death as these turns end, if one of their side who is beside them could still act."""
    state = controller.state
    if not any(who.effect(BLEEDING) for who in state.combatants.values()) or controller.encounter.why_not(command):
        return ""
    after = play(controller.game, state, command, Dice(0)).state
    can_act = [
        who
        for who in state.combatants.values()
        if who.fighting and (state.turn.action if who.name == state.active else who.name not in state.acted)
    ]
    for dying in (who for who in state.combatants.values() if who.state != "dead" == after.combatants[who.name].state):
        for helper in (
            who for who in can_act if who.side == dying.side and who is not dying and paths.beside(who, dying)
        ):
            return f"{dying.name} will bleed to death, and {helper.name} could still stabilize them with `stabilize`."
    return ""


def _answers(controller: Controller) -> list[MenuItem]:
    """What can still be done about the rolls that are open."""
    state, choices = controller.state, []
    if state.dash:
        choices.append(
            MenuItem(
                "enter",
                "the reaction shot that is owed",
                lambda: controller.ask(ReactionPrompt(controller)),
                text="Roll it, or hold fire.",
            )
        )
    for offer in going_on(state, state.combatants[state.active]) if state.active else ():
        choices.append(command_item(controller, offer.key, offer.label, offer.made({})))
    choices += _kevlar(controller) + _stars(controller) + _rescue(controller)
    if bleeding := [name for name in blows.gravely_hit(state) if state.combatants[name].effect(BLEEDING)]:
        fatal = partial(pick_who, controller, "Fatal for whom?", bleeding, lambda name: controller.do(Fatal(name)))
        status = partial(
            pick_who,
            controller,
            "A status for whom?",
            bleeding,
            lambda name: menus.ask_status(controller, "status", quote(name)),
        )
        choices += [
            MenuItem("F", "make it fatal", fatal, text="The grave hit kills at once."),
            MenuItem(
                "I", "a status instead", status, text="A status in your own words takes the place of the bleeding."
            ),
        ]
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


def _states_explained(state: State, names: Iterable[str]) -> list[Line]:
    return [
        [Span(f"{name}, ", "bold"), Span(word, "effect"), Span(f": {means}" if means else "", "muted")]
        for name in dict.fromkeys(names)
        if state.combatants[name].state != "dead"
        for word, means in states_of(state, state.combatants[name]).items()
    ]


def _in_sight(controller: Controller) -> list[Line]:
    shots = [each.offer for each in controller.options_of_the_actor() if each.id == "attack"]
    seen = [
        [controller.name(each.value), Span(f" ({each.note})", "muted")]
        for offer in shots
        for each in offer.choices[0].values[:_MOST_IN_SIGHT]
    ]
    return [[Span("In sight: ", "muted"), *joined(seen, ", ")] if seen else [Span("No enemy is in sight.", "muted")]]


def _who_acts(controller: Controller, ready: list[Soldier]) -> Menu:
    """The unaware come last. If only they are left, those who come after them are offered first."""
    idle = [who for who in ready if order.is_idle(who)]
    first = [who for who in order.next_to_act(controller.state) if who not in idle] or idle
    names = dict.fromkeys(who.name for who in (*first, *idle))
    picker = turn_picker(controller, f"{'Squad' if first[0].side == 'squad' else 'Enemy'}: who acts?", names)
    unaware = [who.name for who in idle]
    picker.choices = [each._replace(note="unaware") if each.label in unaware else each for each in picker.choices]
    if first[0] in ready:
        picker.choices.append(action_item(controller, "side", "nobody else"))
    if waking := alarm.due(controller.state):
        label, wake = f"wake {listed(waking, 'and', 4)}", alarm.Wake(waking)
        picker.title = f"{idle[0].side.title()}: the alarm"
        picker.choices = [command_item(controller, "enter", label, wake, "(saw the fight)"), *picker.choices]
    elif first[0] not in ready:
        picker.title += f" · the {idle[0].side} is unaware, and is passed over"
    return picker


def _debrief(controller: Controller) -> Menu:
    """The squad as the mission has left it."""
    squad = [who for who in controller.state.combatants.values() if who.side == "squad"]
    living = [who for who in squad if who.state != "dead"]
    restore = command_item(controller, "B", "restore all Life and PP", power.RestoreSquad())
    menu = after_the_end(controller, [restore] if power.in_need_of_restoring(controller.state) else [])
    marks = [
        [
            Span(who.name, "party"),
            Span(
                f" Life {who.life}/{who.most_life}, PP {who.pp}" + (" out" if not who.life else ""),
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
        head = _states_explained(state, [controller.selected, who.name])
        head += _in_sight(controller) if "action" in left else []
        if not who.ammo("primary"):
            head.append([Span(f"The {who.gun('primary').name} is empty. {controller.key('reload')} reloads.", "warn")])
        if not left:
            head.append([Span(controller.key("next"), "key"), Span(" ends the turn.", "muted")])
        return Offers(f"{possessive(who.name)} turn · {' and '.join(left) or 'nothing'} left", answers, head)
    if ready := order.candidates(state):
        picker = _who_acts(controller, ready)
        picker.choices, picker.head = [*answers, *picker.choices], _states_explained(state, [controller.selected])
        return picker
    return Menu("Nobody can act", [action_item(controller, "next", "next round"), *answers])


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
