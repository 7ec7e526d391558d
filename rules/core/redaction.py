"""What a game takes out of its state before players see it."""

from typing import ClassVar, Generic

from msgspec.structs import replace

from rules.core.state import C, S


class Redaction(Generic[S, C]):
    """Made for one state, it serves later ones too, for as long as the same combatants are in sight.

    That is until someone joins or leaves, or a field in `DEPENDS_ON` changes.
    """

    DEPENDS_ON: ClassVar[frozenset[str]] = frozenset({"hidden", "side", "house", "health_hidden", "round"})

    def __init__(self, state: S) -> None:
        self.first = state
        # Whom players know of.
        self.shown: dict[str, C] = {n: c for n, c in state.combatants.items() if not c.hidden}  # type: ignore[misc]

    @property
    def lasts(self) -> bool:
        """False where any step may change who is in sight."""
        return True

    def combatant(self, who: C) -> C:  # type: ignore[misc]
        """One of those who are shown."""
        raise NotImplementedError

    def fight(self, state: S) -> S:  # type: ignore[misc]
        """All but its combatants."""
        raise NotImplementedError

    def whole(self) -> S:
        return replace(self.fight(self.first), combatants={n: self.combatant(c) for n, c in self.shown.items()})
