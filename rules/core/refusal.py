"""The one error that a user is meant to read."""


class Refusal(Exception):
    """Something was not done, and why, in one line.

    `forcible` is true when only a rule stands in the way, so that the GM may overrule it.
    """

    def __init__(self, why: str, *, forcible: bool = False) -> None:
        super().__init__(why)
        self.why = why
        self.forcible = forcible
