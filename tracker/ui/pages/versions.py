"""What the library has replaced, edited or removed, and bringing it back."""

from collections.abc import Callable
from functools import partial

from rules.core.items import Item
from rules.core.refusal import Refusal
from tracker.games import game_named
from tracker.store.entries import BRING_BACK, MADE, Version
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Line, Span, beside, paragraph, spread
from tracker.ui.kit.prompt import Cursor, Keys, Prompt
from tracker.ui.shell import Shell
from tracker.views.plain_text import local_time


def _name(version: Version) -> str:
    return version.held.name if version.held else ""


def _bring_back(shell: Shell, version: Version) -> None:
    shell.store.library.bring_back(version)
    shell.say(f"{_name(version)} is back as it was before {local_time(version.when)}.", "good")


def undo(shell: Shell) -> None:
    version = shell.store.library.last_change()
    if version is None:
        raise Refusal("Nothing in the library has been replaced or removed.")
    _bring_back(shell, version)
    if version.why == MADE:
        shell.say(f"Your {_name(version)} is taken back. {BRING_BACK}", "good")


class VersionsPage(Prompt):
    title = "Library · earlier versions"
    frame = "page"

    def __init__(self, shell: Shell, item_lines: Callable[[Item, int], list[Line]]) -> None:
        self.shell, self._item_lines, self.cursor = shell, item_lines, Cursor()
        self.versions = shell.store.library.versions()

    def _row(self, width: int, at: int) -> Line:
        version = self.versions[at]
        return spread([Span(_name(version))], [Span(f" {local_time(version.when)[5:]}", "muted")], width - 2)

    def _about(self, version: Version, width: int) -> list[Line]:
        lines = [*paragraph(version.why.capitalize(), width, "warn"), []]
        if entry := version.entry:
            game = game_named(entry.ruleset)
            block = game_ui_of(game).stat_block(game.state(), entry.combatant(), width)
            return [*lines, *block, [], [Span(entry.source, "muted")]]
        return lines + (self._item_lines(version.item.item, width) if version.item else [])

    def lines(self, width: int, height: int) -> list[Line]:
        if not self.versions:
            return paragraph("Whatever you replace, edit or remove in the library is kept here.", width, "muted")
        left = min(44, width * 2 // 5)
        rows = self.cursor.rows(len(self.versions), partial(self._row, left), left, height)
        about = self._about(self.versions[self.cursor.at], width - left - 3)
        return beside([(rows + [[]] * (height - len(rows)), left), (about, width - left - 3)])

    def hints(self) -> Keys:
        return [("enter", "bring it back"), ("↑↓", "choose")] if self.versions else []

    def press(self, key: str) -> bool:
        if key != "enter" or not self.versions:
            return self.cursor.press(key, len(self.versions))
        _bring_back(self.shell, self.versions[self.cursor.at])
        self.close()
        return True
