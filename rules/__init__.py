"""The games, as pure functions over immutable values.

`decide` turns a command into events or raises a `Refusal`; `apply` turns an event into the next state.
Only `Refusal` is public: see docs/architecture.md.
"""

from rules.core.dice import Dice as Dice
from rules.core.draft import decide as decide
from rules.core.events import apply as apply
from rules.core.refusal import Refusal

__all__ = ["Refusal"]
