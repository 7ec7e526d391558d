"""The games, as pure functions over immutable values.

`decide` turns a command into events or raises a `Refusal`; `apply` turns an event into the next state.
Only the names in `__all__`, here and in `tracker`, are public.
"""

from rules.dice import Dice
from rules.draft import decide
from rules.events import apply
from rules.refusal import Refusal

__all__ = ["Dice", "Refusal", "apply", "decide"]
