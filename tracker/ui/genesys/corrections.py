"""From an earlier command back to the strip that it came from."""

from rules.core.draft import Command
from rules.genesys.combat.attack import Attack
from rules.genesys.combat.hits import Adjust, Damage
from rules.genesys.combat.injuries import Critical
from rules.genesys.combat.spend import Spend
from rules.genesys.force.powers import Power
from rules.genesys.magic.cast import Cast
from rules.genesys.scenes.social import Sway
from rules.genesys.turn import order, rolls
from rules.genesys.turn.checks import Check
from rules.genesys.turn.maneuvers import Maneuver
from rules.genesys.turn.order import TakeTurn
from rules.genesys.vehicles.stations import ConcentratedBarrage
from tracker.ui.board.questions import turn_picker
from tracker.ui.genesys import maneuver_menu, menus, spend_menu
from tracker.ui.genesys.attack_strip import AttackPrompt
from tracker.ui.genesys.force import PowerPrompt
from tracker.ui.genesys.social_strip import SwayPrompt
from tracker.ui.genesys.spell_strip import SpellPrompt
from tracker.ui.genesys.table import Controller
from tracker.ui.genesys.turn.check_strip import CheckPrompt
from tracker.ui.kit.prompt import Prompt


def _strip(controller: Controller, command: Command) -> Prompt | None:
    match command:
        case ConcentratedBarrage():
            return None
        case Power():
            return PowerPrompt.of(controller, command)
        case Attack():
            return AttackPrompt.of(controller, command)
        case Cast():
            return SpellPrompt.of(controller, command)
        case Sway():
            return SwayPrompt.of(controller, command)
        case Check():
            return CheckPrompt.of(controller, command)
        case Damage():
            return menus.damage(controller).filled(
                command.who, f"{command.amount} {command.track}".removesuffix(" wounds")
            )
        case Adjust():
            return menus.adjust(controller, command.track).filled(command.who, f"{command.amount:+d}")
        case Critical() if not command.modifier:
            return menus.critical_prompt(controller, controller.state.combatants[command.who], command.result or "")
        case TakeTurn() if ready := order.candidates(controller.state):
            return turn_picker(controller, "Who takes the slot?", (who.name for who in ready))
        case Spend() if roll := rolls.open_roll(controller.state, command.who):
            return spend_menu.menu(controller, roll)
    return None


def reopen(controller: Controller, command: Command) -> bool:
    if isinstance(command, Maneuver) and command.who == controller.state.active:
        maneuver_menu.menu(controller)
    elif strip := _strip(controller, command):
        controller.ask(strip)
    return controller.prompt is not None
