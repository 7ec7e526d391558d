"""The shell's view and controller, with this game's state in them."""

from rules.genesys.model.state import Combatant, State
from tracker.ui import controller

View = controller.View[State, Combatant]
Controller = controller.Controller[State, Combatant]
Action = controller.Action[State, Combatant]
