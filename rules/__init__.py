"""The games, as pure functions over immutable values.

`decide` turns a command into events or raises a `Refusal`; `apply` turns an event into the next state.
Only `Refusal` is public: see docs/architecture.md.
"""

from rules.dice import Dice as Dice
from rules.draft import decide as decide
from rules.events import apply as apply
from rules.refusal import Refusal

__all__ = ["Refusal"]
