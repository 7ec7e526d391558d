"""From an earlier command back to the strip that it came from."""

from rules.core.draft import Command
from rules.genesys.combat.attack import Attack
from rules.genesys.combat.harm import Adjust, Damage
from rules.genesys.combat.injuries import Critical
from rules.genesys.combat.spending import Spend
from rules.genesys.magic.casting import Cast
from rules.genesys.scenes.talking import Sway
from rules.genesys.turn import order, rolls
from rules.genesys.turn.checks import Check
from rules.genesys.turn.maneuvers import Maneuver
from rules.genesys.turn.order import TakeTurn
from tracker.ui.board.asking import turn_picker
from tracker.ui.genesys import amounts, maneuvers, menus, spending
from tracker.ui.genesys.attacking import AttackPrompt
from tracker.ui.genesys.casting import SpellPrompt
from tracker.ui.genesys.checking import CheckPrompt
from tracker.ui.genesys.table import Desk
from tracker.ui.genesys.talking import SwayPrompt
from tracker.ui.kit.prompt import Prompt


def _strip(desk: Desk, command: Command) -> Prompt | None:
    match command:
        case Attack():
            return AttackPrompt.of(desk, command)
        case Cast():
            return SpellPrompt.of(desk, command)
        case Sway():
            return SwayPrompt.of(desk, command)
        case Check():
            return CheckPrompt.of(desk, command)
        case Damage():
            return amounts.damage(desk).filled(command.who, f"{command.amount} {command.track}".removesuffix(" wounds"))
        case Adjust():
            return amounts.adjust(desk, command.track).filled(command.who, f"{command.amount:+d}")
        case Critical() if not command.modifier:
            return menus.critical_prompt(desk, desk.state.combatants[command.who], command.result or "")
        case TakeTurn() if ready := order.candidates(desk.state):
            return turn_picker(desk, "Who takes the slot?", (who.name for who in ready))
        case Spend() if roll := rolls.open_roll(desk.state, command.who):
            return spending.menu(desk, roll)
    return None


def reopen(desk: Desk, command: Command) -> bool:
    if isinstance(command, Maneuver) and command.who == desk.state.active:
        maneuvers.menu(desk)
    elif strip := _strip(desk, command):
        desk.ask(strip)
    return desk.prompt is not None
