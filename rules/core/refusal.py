"""The one error that a user is meant to read."""


class Advised(str):
    """A reason, and after it advice on what to type. The advice is for the GM alone."""

    reason: str

    def __new__(cls, reason: str, advice: str = "") -> "Advised":
        advised = super().__new__(cls, f"{reason} {advice}".strip())
        advised.reason = reason
        return advised


class Refusal(Exception):
    """Something was not done, and why, in one line.

    `forcible` is true when only a rule stands in the way, so that the GM may overrule it.
    """

    def __init__(self, why: str, *, forcible: bool = False) -> None:
        super().__init__(str(why))
        self.why = str(why)
        self.forcible = forcible
        # What players may hear of it, if it came from their own view of the fight.
        self.for_players = why.reason if isinstance(why, Advised) else why
