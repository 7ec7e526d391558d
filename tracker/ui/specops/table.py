"""The shell's view and controller, with this game's state in them."""

from rules.specops.model import Soldier, State
from tracker.ui import controller

View = controller.View[State, Soldier]
Controller = controller.Controller[State, Soldier]
Action = controller.Action[State, Soldier]
