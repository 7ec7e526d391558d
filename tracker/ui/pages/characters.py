"""From a player's file straight to the party."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rules.core.game import Game
from rules.core.names import folded, listed
from rules.core.state import Fighter
from tracker.store import character_updates
from tracker.store.character_updates import Update
from tracker.ui.kit.menu import MenuItem
from tracker.ui.pages.files import FilePicker, Importing
from tracker.ui.shell import Shell

if TYPE_CHECKING:
    from tracker.importers import Report

Undo = Callable[[], None]


class _Joining(Importing):
    """Newcomers join at once. What would change of a member is shown first."""

    def __init__(self, shell: Shell, game: Game, campaign: str, done: Callable[[Undo], object], path: Path) -> None:
        self.game, self.campaign, self.done = game, campaign, done
        self._undo: list[Undo] = []
        super().__init__(shell, path)

    def _make(self, updates: list[Update]) -> None:
        for update in updates:
            self._undo.append(character_updates.make(self.shell.store.parties, self.game, self.campaign, update))
        self.done(self._take_back)

    def _take_back(self) -> None:
        while self._undo:
            self._undo.pop()()

    def _one_of_each_name(self, sheets: list[Fighter]) -> tuple[list[Fighter], list[tuple[str, str]]]:
        """Copies of one sheet count once. Where two sheets of one name differ, the GM has to choose the file."""
        by_name: dict[str, list[Fighter]] = {}
        for sheet in sheets:
            namesakes = by_name.setdefault(folded(sheet.name), [])
            if sheet not in namesakes:
                namesakes.append(sheet)
        said = [
            (
                f"{len(namesakes)} files hold {namesakes[0].name}, and they differ, so none of them is taken. "
                "Import the one that you want by itself.",
                "bold warn",
            )
            for namesakes in by_name.values()
            if len(namesakes) > 1
        ]
        return [namesakes[0] for namesakes in by_name.values() if len(namesakes) == 1], said

    def _of_the_party(self, report: "Report") -> list[tuple[str, str]]:
        party = self.shell.store.parties.of(self.game, self.campaign)
        sheets = [entry.combatant() for entry in report.characters if entry.ruleset == self.game.key]
        sheets = sheets or [
            each
            for entry in report.imported
            if self.game.lasts(each := entry.combatant()) and entry.ruleset == self.game.key
        ]
        sheets, said = self._one_of_each_name(sheets)
        updates = [character_updates.update_from(self.game, party, sheet) for sheet in sheets]
        changing = [update for update in updates if update.member and update.changes]
        self._make([update for update in updates if update not in changing])
        if joined := [update.updated.name for update in updates if not update.member]:
            said.append(
                (f"{listed(joined, 'and', 12)} {'joins' if len(joined) == 1 else 'join'} the party.", "bold good")
            )
        if same := [update.updated.name for update in updates if update.member and not update.changes]:
            said.append((f"Nothing is new of {listed(same, 'and', 12)}.", "bold"))
        for update in changing:
            said += [
                (f"{update.updated.name} would change:", "bold key"),
                *((f"  {each}", "") for each in update.changes),
            ]
        if changing:
            self.offer([MenuItem("enter", "take the new sheet", partial(self._make, changing))])
        if not (said or report.refused or report.completed or report.items):
            said.append(("It holds no player's character, so the party is as it was.", "bold warn"))
        return said

    def told(self, report: "Report") -> list[tuple[str, str]]:
        return [*self._of_the_party(report), *super().told(report)]


def import_into(shell: Shell, game: Game, campaign: str, done: Callable[[Undo], object]) -> None:
    def chosen(path: Path) -> None:
        shell.show(_Joining(shell, game, campaign, done, path))

    shell.show(FilePicker("A character's file, or a folder of them", chosen, folders=True))
