"""The shell's view and desk, with this game's state in them."""

from rules.specops.model import Soldier, State
from tracker.ui import desk

View = desk.View[State, Soldier]
Desk = desk.Desk[State, Soldier]
Action = desk.Action[State, Soldier]
