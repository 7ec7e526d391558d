"""Genesys on screen."""

from functools import partial

from rules.core.options import Option
from rules.genesys.combat.recovery import Rest
from rules.genesys.magic.spell_builds import is_a_caster
from rules.genesys.model.kinds import KINDS
from rules.genesys.model.state import CHARACTERISTICS, Combatant, State
from rules.genesys.sheets.equipment import GEAR
from rules.genesys.turn import order
from rules.genesys.turn.checks import PoolCommand
from rules.genesys.vehicles.actions import CrewAction
from tracker.ui.board.questions import AskAboutChosen as AskAboutChosen
from tracker.ui.controller import ENDED, IN_A_TURN, PREPARING, RUNNING, menu_action, options_named
from tracker.ui.game_ui import GameUI
from tracker.ui.genesys import (
    attack_strip,
    between_fights,
    cards,
    corrections,
    force,
    idle_strip,
    maneuver_menu,
    menus,
    option_strips,
    social_strip,
    spell_strip,
    spend_menu,
)
from tracker.ui.genesys.dice.roll_strip import PlainCheck
from tracker.ui.genesys.dice.symbols import chips
from tracker.ui.genesys.features import feature_menus
from tracker.ui.genesys.panes import GenesysLayout
from tracker.ui.genesys.scenes import group_check, hazards
from tracker.ui.genesys.sheets import sheet
from tracker.ui.genesys.stat_block import stat_block
from tracker.ui.genesys.table import Action
from tracker.ui.genesys.table import Controller as Controller
from tracker.ui.genesys.turn import check_strip, initiative_page, ranges
from tracker.ui.genesys.turn.initiative_page import InitiativePrompt as InitiativePrompt
from tracker.ui.genesys.vehicles import vehicle_menus
from tracker.ui.kit.menu import Menu, MenuItem


def _pasted(text: str) -> tuple[Combatant, list[tuple[str, str]]]:
    from tracker.importers import pasted

    block = pasted.read(text)
    return block.finish(), block.doubts


def _cast(controller: Controller) -> None:
    who = controller.state.combatants[controller.state.active or controller.who]
    found = force.items(controller, who, taken="C")
    if not found:
        spell_strip.menu(controller)
        return
    if is_a_caster(controller.state.setting, who):
        found.append(MenuItem("C", "a spell", partial(spell_strip.menu, controller), text="Pick the spell next."))
    controller.ask(Menu(f"{who.name} uses the Force", found))


def _is_a_vehicles(option: Option) -> bool:
    return isinstance(option.offer.make, CrewAction) or option.id in ("repair", "outfly")


ACTIONS = (
    Action(
        "attack",
        "a",
        "Attack the selected card, or the last target",
        attack_strip.begin,
        (IN_A_TURN,),
        options_named("attack"),
    ),
    menu_action("cast", "C", "Cast a spell, or use a Force power", _cast, (IN_A_TURN,), options_named("cast", "power")),
    menu_action(
        "maneuver",
        "m",
        "Aim, move, take cover, guard, use an ability...",
        maneuver_menu.menu,
        (IN_A_TURN,),
        lambda option: option.offer.group == "maneuver",
    ),
    menu_action(
        "vehicle",
        "V",
        "Board, pilot, crew, repair or collide a vehicle; a chase",
        vehicle_menus.menu,
        (IN_A_TURN,),
        _is_a_vehicles,
    ),
    menu_action(
        "features",
        "t",
        "Use, read or correct the selected combatant's talents and abilities",
        feature_menus.menu,
        (IN_A_TURN,),
        options_named("use"),
    ),
    menu_action("talk", "T", "Sway someone; motives", social_strip.begin),
    menu_action("hazard", "F", "Fear, a fall, fire, acid, suffocation, a vacuum", hazards.menu),
    Action("damage", "d", "Damage through soak", lambda d: d.ask(menus.damage(d)), (RUNNING,)),
    Action("check", "c", "A skill check by the selected combatant", check_strip.begin, (RUNNING,)),
    Action("start", "i", "Initiative, and the start of the fight", initiative_page.begin, (PREPARING,)),
    menu_action("group", "G", "A check for the whole party, or for those who are marked", group_check.begin),
    Action("crit", "x", "A critical: roll one that is owed, buy one, or roll a new one", menus.critical),
    menu_action("condition", "o", "Put a condition on, or take one off", menus.conditions),
    menu_action("heal", "h", "Painkillers, Medicine, injuries, recovery", menus.healing, (ENDED,)),
    Action("wounds", "w", "Add or heal wounds", lambda d: d.ask(menus.adjust(d, "wounds"))),
    Action("strain", "s", "Add or heal strain", lambda d: d.ask(menus.adjust(d, "strain"))),
    menu_action("range", "r", "Set ranges, or see them all", ranges.menu, (PREPARING,)),
    menu_action("gear", "g", "Weapons, armor, attachments, stock, learning, item damage, split a group", menus.weapons),
    Action("closer", "<", "A vehicle's move at its speed, toward the selected card", vehicle_menus.travel(-1)),
    Action("away", ">", "The same, away from them", vehicle_menus.travel(1)),
    menu_action("story", "*", "The pool of points that the players and the GM pass between them", menus.story),
    Action("spend", "$", "Bring the spend menu back", spend_menu.reopen),
)


def _status(state: State) -> str:
    players, gm = state.story_points
    return f"{'Destiny' if state.house.world == 'starwars' else 'Story points'}: players {players}, GM {gm}"


GAME_UI: GameUI[State, Combatant] = GameUI(
    layout=GenesysLayout,
    actions=ACTIONS,
    take_turn=order.TakeTurn,
    end_turn=order.Next(),
    rest=Rest(),
    resting=idle_strip.resting,
    status=_status,
    card=cards.card,
    headings=cards.headings,
    begin=option_strips.begin,
    consequences=option_strips.consequences,
    warning_before=lambda controller, command: "",
    key_of_an_answer=option_strips.key_of_an_answer,
    stat_block=stat_block,
    dice=chips,
    kinds=tuple(KINDS),
    fields=sheet.fields,
    row_of_numbers=CHARACTERISTICS,
    remarks=sheet.remarks_on,
    dice_strip=lambda controller, title, command: (
        PlainCheck(controller, title, command) if isinstance(command, PoolCommand) else None
    ),
    reopen=corrections.reopen,
    house_hints={
        "initiative": "slots: a side fills its slots as it likes. fixed: each slot is its roller's.",
        "engaged_ranged": "sheet: shooting while engaged is two harder. book: one harder with a light weapon.",
        "guarded_vs_ranged": "true or false: whether a guarded stance also hinders ranged attacks.",
        "defense_cap": "The most setback that defense can add.",
        "setting": "genesys, or starwars: destiny for story points, and its own skills, criticals and vehicles.",
        "criticals": "standard, or starwars: many injuries hinder only until the encounter ends.",
        "vehicles": "genesys, or starwars: close range, difficulty by silhouette, zones and its own critical hits.",
        "magic_knowledge": "The kind of Knowledge that gives spells their ratings, as in Lore; or best.",
        "casts": "What each magic skill casts, as in Verse: augment, curse, heal; Runes: attack.",
        "skills": "Your own skills, as in Sailing:cunning, Psionics:willpower.",
    },
    house_values={
        "initiative": ("slots", "fixed"),
        "engaged_ranged": ("sheet", "book"),
        "setting": ("genesys", "starwars"),
        "criticals": ("standard", "starwars"),
        "vehicles": ("genesys", "starwars"),
    },
    traced=None,
    how_to=(
        (
            "darkness",
            "And fog, rain, smoke or weather: k on a roll's strip adds setback. To make it last, {condition} o.",
        ),
        ("healing potion", "It is a painkiller, as a stimpack is: {heal} p. Also: medicine, first aid, heal."),
        ("ambush", "{start} lets each roll Cool or Vigilance. {more} h hides someone. Also: surprise."),
        ("distance", "{range} sets a range, for two, for those who are marked or for both sides; and shows them all."),
        ("horse", "{maneuver} mounts an engaged ally. Also: ride, mount, fly."),
        ("poison", "{group} calls for a Resilience check, and {condition} puts on what lasts. Also: trap, save."),
    ),
    gear=GEAR,
    between_fights=between_fights.LINES,
    editors={},
    pictures={},
    health=cards.health,
    amend_hint="On an attack, damage=5 states the damage before soak.",
    joined=lambda controller, names: None,
    pasted=_pasted,
    arrivals={},
    keys_for={
        "interact": ("maneuver", "i"),
        "reload": ("maneuver", "r"),
        "prepare": ("maneuver", "e"),
        "weapon": ("gear", "n"),
        "patch": ("heal", "p"),
        "item": ("gear", "d"),
        "init": ("start", ""),
        "ability": ("maneuver", "b"),
    },
    banner=idle_strip.banner,
    for_players=idle_strip.for_players,
)
