"""What comes of using a feature: if, who, what, how much and how long. `turn/outcomes.py` applies it."""

from typing import Literal

from rules.core.state import Value
from rules.genesys.model.modifier import Effect

Whom = Literal[
    "self",
    # Whom it is used on; or the other party to the roll or the hit that it answers, who may be the attacker.
    "target",
    # Others within the outcome's `reach`, nearest first; and with "side", their allies and themselves.
    "allies",
    "side",
    "enemies",
    "anyone",
    # The one that they crew, and the one that they ride.
    "vehicle",
    "mount",
]
Does = Literal[
    # So much: through soak, of wounds or of strain; or with no soak.
    "damage",
    "stun damage",
    "wounds",
    "strain",
    "heal wounds",
    "heal strain",
    # Its `condition` is put on, or taken off. Its `effect` is put on, with the amount as its rank.
    "condition",
    "clear",
    "effect",
    # So many bands toward the feature's owner or away from them; for the owner, toward the target or away.
    "move closer",
    "move away",
    "disengage",
    # A fear check of that difficulty.
    "fear",
    # A critical roll is owed, with the amount added to it; or their latest injury is healed.
    "critical",
    "heal critical",
    # So many join their minion group.
    "join",
]
Until = Literal[
    "",
    "next check",
    "next attack",
    "this turn ends",
    "their next turn ends",
    "owner's next turn starts",
    "owner's next turn ends",
    "owner falls",
    "encounter ends",
]


class Outcome(Value, frozen=True, kw_only=True):
    """`most`, `amount` and `rounds` are measures: see `measures.py`."""

    # If: how the check came out, whoever made it; a symbol that it must show; and circumstances, in which "target" is
    # whoever the outcome would land on.
    result: Literal["", "success", "failure"] = ""
    shows: Literal["", "advantage", "threat", "triumph", "despair"] = ""
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()

    on: Whom = "target"
    # In bands from engaged, which is 0. With no `most`, it reaches all.
    reach: int = 5
    most: str = ""

    does: Does = "effect"
    amount: str = ""
    condition: str = ""
    effect: Effect | None = None

    # With neither, a condition lasts as it usually does, and an effect as it says itself.
    rounds: str = ""
    until: Until = ""
    # The check that ends it, as a skill and a difficulty.
    escape: tuple[str, int] | None = None
