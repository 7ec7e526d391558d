"""Spec Ops on screen."""

from rules.core.draft import Command
from rules.core.names import counted
from rules.core.roster import Rest
from rules.specops.combat import attack, blows, explosives, harm
from rules.specops.combat.power import AddStar, Kevlar
from rules.specops.field.grid import tile_of
from rules.specops.model import CLASSES, TRAITS, Soldier, State
from rules.specops.turn import movement, order
from tracker.ui.board.actions import end_turns
from tracker.ui.board.questions import AskAboutChosen, turn_picker
from tracker.ui.controller import IN_A_TURN, PREPARING, RUNNING, menu_action, options_named
from tracker.ui.game_ui import GameUI
from tracker.ui.kit.prompt import Prompt
from tracker.ui.specops import cards, editor, idle_strip, menus, move_strip, tile_strips, traces
from tracker.ui.specops.map import Overlay, picture_of
from tracker.ui.specops.panes import SpecOpsLayout
from tracker.ui.specops.roll_strip import TraitRoll, chips
from tracker.ui.specops.shot_strip import ReactionPrompt, ShotPrompt
from tracker.ui.specops.table import Action, Controller


def _damage(controller: Controller) -> AskAboutChosen:
    return AskAboutChosen(controller, "Damage to", "One hit, after cover: 3 or more is grave.", "damage")


def _life(controller: Controller) -> AskAboutChosen:
    return AskAboutChosen(controller, "Life of", "2 gives two back; -2 takes two, with no tier.", "life", signed=True)


def _reopen(controller: Controller, command: Command) -> bool:
    state = controller.state
    match command:
        case attack.Attack() if command.who == state.active:
            controller.ask(ShotPrompt.of(controller, command))
        case explosives.Use() if command.who == state.active and command.tile:
            controller.ask(tile_strips.ThrowPrompt.of(controller, command))
        case movement.Move(dash) if dash.who == state.active and dash.to and state.combatants[dash.who].at:
            controller.ask(prompt := move_strip.MovePrompt(controller, state.combatants[dash.who]))
            prompt.go(tile_of(dash.to))
        case blows.Damage():
            controller.ask(_damage(controller).filled(command.who, str(command.amount)))
        case harm.AdjustLife():
            controller.ask(_life(controller).filled(command.who, f"{command.amount:+d}"))
        case order.TakeTurn() if ready := order.candidates(state):
            controller.ask(turn_picker(controller, "Who acts?", (who.name for who in ready)))
    return controller.prompt is not None


def _dice_strip(controller: Controller, title: str, command: Command) -> Prompt | None:
    if isinstance(command, attack.Reaction):
        return ReactionPrompt(controller)
    return TraitRoll(controller, title, command) if isinstance(command, Kevlar) else None


_THROWS = options_named("frag", "flashbang", "smoke", "rocket", "grenade", "plant", "detonate")
ACTIONS = (
    Action(
        "move",
        "m",
        "Move; before the start, place the selected soldier",
        menus.move,
        (IN_A_TURN,),
        options_named("move", "run"),
    ),
    Action(
        "attack",
        "a",
        "Shoot the selected soldier, or the last target",
        lambda d: d.ask(ShotPrompt(d, False)),
        (IN_A_TURN,),
        options_named("attack"),
    ),
    Action("door", "D", "Open or close a door", menus.door, (IN_A_TURN,), options_named("open", "close")),
    Action(
        "suppress",
        "s",
        "Pin a target that has cover",
        lambda d: d.ask(ShotPrompt(d, True)),
        (IN_A_TURN,),
        options_named("suppress"),
    ),
    menu_action("throw", "t", "Frag, flashbang, smoke, launcher, C4", menus.explosive, (IN_A_TURN,), _THROWS),
    Action("side", "N", "End all the turns that this side has left", lambda d: end_turns(d, order.NextSide())),
    Action("gear", "g", "A weapon from the library, or a new one", menus.gear),
    Action("start", "i", "Start the fight", menus.start, (PREPARING,)),
    Action("map", "M", "The map editor", editor.begin, (PREPARING,)),
    menu_action("aid", "h", "Stabilize, or first aid", menus.helping, (IN_A_TURN,), options_named("stabilize", "aid")),
    menu_action("reload", "r", "Reload", menus.reload, (IN_A_TURN,), options_named("reload", "quick")),
    menu_action("power", "x", "Spend a power point", menus.power_points),
    menu_action("check", "c", "Roll a trait of the selected soldier", menus.check),
    Action("damage", "d", "A hit from anywhere", lambda d: d.ask(_damage(d)), (RUNNING,)),
    Action("life", "w", "Give or take Life", lambda d: d.ask(_life(d))),
    menu_action("condition", "o", "Unaware, a status, fatal; take one off", menus.conditions),
)


def _status(state: State) -> str:
    return ", ".join(f"smoke at {each.at} for {counted(each.rounds, 'round')}" for each in state.smoke[:1])


GAME_UI: GameUI[State, Soldier] = GameUI(
    layout=SpecOpsLayout,
    actions=ACTIONS,
    take_turn=order.TakeTurn,
    end_turn=order.Next(),
    rest=Rest(),
    resting=idle_strip.resting,
    status=_status,
    card=cards.card,
    headings=cards.headings,
    begin=menus.begin,
    consequences=lambda before, after, who: [],
    warning_before=idle_strip.warning_before,
    key_of_an_answer=lambda command: (
        "k" if isinstance(command, Kevlar) else "*" if isinstance(command, AddStar) else ""
    ),
    stat_block=cards.stat_block,
    dice=chips,
    kinds=tuple(CLASSES),
    fields=cards.fields,
    row_of_numbers=TRAITS,
    remarks=lambda state, soldier, key: [],
    dice_strip=_dice_strip,
    reopen=_reopen,
    house_hints={
        "die": "The faces of an action die; or d6, on which 4 to 6 is a star.",
        "min_dice": "The fewest dice that penalties leave.",
        "initiative": "sides: the squad, then the enemy. agility: everyone rolls for a place.",
        "move": "Tiles in one move.",
        "full_cover_stars": "Stars that full cover takes off.",
        "cover_hits": "Stars that half cover stops before it is gone.",
        "smoke_rounds": "Rounds that smoke lasts.",
        "small_hits": "nonlethal: at Life 0 their target is out. lethal: an enemy dies, and one of the squad bleeds.",
        "grave_hits": "bleed: a hit of 3 kills only at Life 0. fatal: it always kills. enemies: it always kills them.",
        "corners": "true or false: whether a wall directly beside someone is full cover.",
        "fog": "true or false: whether the players see only what the squad has seen.",
        "indoors": "either: a shot is Might if either end is indoors. both: only if both are.",
        "flank_open": "true or false: whether a target in the open gives the flanking dice too.",
        "throw": "Tiles that a throw reaches.",
    },
    house_values={
        "initiative": ("sides", "agility"),
        "small_hits": ("nonlethal", "lethal"),
        "grave_hits": ("bleed", "fatal", "enemies"),
        "indoors": ("either", "both"),
    },
    traced=lambda steps: Overlay(None, traces.of_steps(steps)),
    how_to=(
        ("alarm", "Those who saw the fight are offered as their phase begins. {condition} w wakes everyone."),
        ("darkness", "And night or weather: {condition} o gives a condition with dice. {house} has fog of war."),
        ("healing potion", "There is none: {aid} stabilizes, and a Support gives first aid. Also: medkit, heal."),
        ("grenade", "{throw} throws a frag, a flashbang or smoke, fires a launcher, and plants C4."),
        ("stealth", "{condition} u makes a sentry unaware. Also: ambush, surprise."),
    ),
    between_fights=(),
    gear=(),
    editors={"map": editor.open_from_the_library},
    pictures={"map": picture_of},
    health=cards.health,
    amend_hint="On an attack, cover=none or flanked states what the map had wrong.",
    joined=tile_strips.place,
    pasted=None,
    arrivals={"unaware": " unaware=yes"},
    keys_for={
        "reload": ("reload", ""),
        "pp reload": ("power", "r"),
        "pp run": ("power", "m"),
        "stabilize": ("aid", "s"),
        "reaction": ("", "Enter"),
        "map FILE": ("map", ""),
        "house initiative=agility": ("house", ""),
    },
    banner=idle_strip.banner,
    for_players=idle_strip.for_players,
)
