"""What the GM's screen may be asking of the players. The screens make these, so it imports no server."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.core.draft import Command


class Call(NamedTuple):
    """A roll that the GM is collecting from several players on one screen, such as initiative."""

    title: str
    names: Sequence[str]
    # Each takes a name, and the value that was picked of the `choices`. Players may know of the `command`.
    command: Callable[[str, str], Command]
    dice: Callable[[str, str], str]
    enter: Callable[[str, str, str], None]
    # What a player picks before the roll, such as a skill.
    choices: Sequence[str] = ()
    # The one that the GM's screen has for someone, which their phone begins with.
    chosen: Callable[[str], str] = lambda name: ""

    def as_put_to(self, name: str) -> tuple[str, str]:
        """Return the title and someone's dice. Their answer counts for as long as these stay the same."""
        return self.title, self.dice(name, self.chosen(name)) if name in self.names else ""


class Declared(NamedTuple):
    """An attack that is about to be rolled."""

    attacker: str
    target: str
    weapon: str = ""
