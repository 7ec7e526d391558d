"""Choosing the creature that a spell conjures."""

from collections.abc import Callable, Sequence

from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.genesys.magic.conjuring import CONJURED_KINDS
from tracker.store.entries import Entry
from tracker.ui.kit.prompt import Keys
from tracker.ui.pages.library import Browser
from tracker.ui.shell import Shell


class CreaturePicker(Browser):
    title = "Pick the creature"
    makes_new = False

    def __init__(self, shell: Shell, game: Game, then: Callable[[Entry], object]) -> None:
        super().__init__(shell, game)
        self._then = then

    def kinds(self) -> Sequence[str]:
        return CONJURED_KINDS

    def entries(self) -> list[Entry]:
        return [entry for entry in super().entries() if entry.kind in CONJURED_KINDS]

    def hints(self) -> Keys:
        return [("enter", "pick the creature"), *super().hints()]

    def choose(self, chosen: Entry) -> None:
        self.close()
        self._then(chosen)

    def paste_block(self, text: str) -> None:
        raise Refusal("Only what is in the library can be conjured.")
