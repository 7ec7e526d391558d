"""From an option of the rules to the strip on which it is played, and what a command does beyond its facts."""

from functools import partial

from rules.core.draft import Command
from rules.core.options import Option
from rules.genesys.combat.attack import Attack
from rules.genesys.features import timing
from rules.genesys.features.reactions import UseOnRoll
from rules.genesys.features.use import UseFeature
from rules.genesys.force.powers import Power
from rules.genesys.magic.cast import Cast
from rules.genesys.model.effects import time_left, with_its_time
from rules.genesys.model.state import State
from rules.genesys.scenes.social import Sway
from rules.genesys.turn.checks import Check
from tracker.ui.board.options import take
from tracker.ui.genesys import attack_strip, social_strip, spell_strip
from tracker.ui.genesys.cards import what_it_does
from tracker.ui.genesys.features import feature_menus
from tracker.ui.genesys.force import PowerPrompt
from tracker.ui.genesys.positions import consequences_of_a_move
from tracker.ui.genesys.table import Controller
from tracker.ui.genesys.turn import check_strip
from tracker.ui.genesys.vehicles.vehicle_menus import at_the_selected

_MOST_EFFECTS = 2


def begin(controller: Controller, option: Option) -> None:
    match option.command:
        case Attack() if option.id == "attack":
            attack_strip.begin(controller)
        case Cast(who=who):
            spell_strip.open_strip(controller, controller.state.combatants[who], option.id.removeprefix("cast "))
        case Power(who=who, name=name):
            controller.ask(PowerPrompt(controller, who, name))
        case Sway():
            social_strip.begin(controller)
        case Check(who=who) if option.id == "check":
            controller.select(who)
            check_strip.begin(controller)
        case UseFeature(way=way):
            feature_menus.use(controller, way)
        case _:
            take(controller, at_the_selected(controller, option), partial(feature_menus.finish, controller))


def key_of_an_answer(command: Command) -> str:
    return "y" if isinstance(command, UseOnRoll) and command.way.use.at in timing.TURNING_ASIDE else ""


def consequences(before: State, after: State, who: str) -> list[str]:
    """Say what each new effect does, and how the ranges of whoever moves have changed."""
    said = []
    for name, now in after.combatants.items():
        was = before.combatants.get(name)
        for effect in now.effects if was and was.effects is not now.effects else ():
            does = what_it_does(effect)
            if (
                was
                and does
                and not any((old.name, old.modifiers) == (effect.name, effect.modifiers) for old in was.effects)
            ):
                said.append(f"For {name}: {with_its_time(does, time_left(effect), '; ')}")
    return [*said[:_MOST_EFFECTS], *consequences_of_a_move(before, after, who)]
