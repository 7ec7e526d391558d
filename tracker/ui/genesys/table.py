"""The shell's view and desk, with this game's state in them."""

from rules.genesys.model.state import Combatant, State
from tracker.ui import desk

View = desk.View[State, Combatant]
Desk = desk.Desk[State, Combatant]
Action = desk.Action[State, Combatant]
