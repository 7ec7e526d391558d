"""The players' view. It is given the redacted projection, and nothing else."""

from functools import lru_cache

from rich.cells import cell_len

from tracker.fight.encounter import Encounter
from tracker.ui.board.base import Board
from tracker.ui.controller import View
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Line, Span, paragraph
from tracker.ui.kit.pane import Drawn, Pane
from tracker.ui.kit.prompt import Keys, Prompt
from tracker.views.players import OUTCOMES

_BIG_ROWS = 5


@lru_cache(maxsize=64)
def _in_big_letters(text: str) -> list[str]:
    from pyfiglet import Figlet

    return [row for row in Figlet(font="ansi_regular", width=1000).renderText(text).split("\n") if row.strip()]


class WatchScreen(Board):
    strip_rows, has_a_footer = 3, False

    def __init__(self, projection: Encounter) -> None:
        view = View(projection)
        view.for_players = True
        super().__init__(view)
        self._banner_pane = Drawn(self._banner)

    def above_the_panes(self, is_roomy: bool) -> list[tuple[Pane, int]]:
        return [(self._banner_pane, _BIG_ROWS + 2 if is_roomy else 1)]

    def follow(self, projection: Encounter) -> None:
        self.view.encounter = projection
        self.repaint()

    def _banner(self, width: int, height: int) -> list[Line]:
        state, game = self.view.state, self.view.game
        words = OUTCOMES.get(state.outcome)
        words = words or (game_ui_of(self.view.game).banner(state) if state.round else "Get ready")
        ink = self.view.name(state.active).ink if state.active else "key"
        big = (
            _in_big_letters(words)
            if height >= _BIG_ROWS and all(c.isascii() and (c.isalnum() or c == " ") for c in words)
            else []
        )
        if not big or len(big[0]) > width:
            whose = (
                ""
                if not state.active
                else (" · the party" if state.combatants[state.active].side == game.party else "")
            )
            big, ink = [*[""] * (height // 2), f"   {words.upper()}{whose}   "], f"{ink} bold reverse"
        rows = ([""] if height > len(big) >= _BIG_ROWS else []) + big
        return [[Span(" " * ((width - cell_len(row)) // 2)), Span(row, ink)] for row in rows]

    def strip_lines(self, width: int, height: int) -> list[Line]:
        self.strip.title = "Last roll"
        return game_ui_of(self.view.game).for_players(self.view, width)

    def corner(self) -> Line:
        return [Span("q", "key"), Span(" leaves", "muted")]

    def press(self, key: str) -> None:
        if key == "q":
            self.shell.back()
        elif key == "z":
            self.zoom()


class Waiting(Prompt):
    title = "Roundkeeper"
    frame = "page"

    def lines(self, width: int, height: int) -> list[Line]:
        return [[], *paragraph("Waiting for the GM to start a fight.", width, "bold")]

    def hints(self) -> Keys:
        return [("q", "leave")]

    def press(self, key: str) -> bool:
        if key == "q":
            self.close()
        return key == "q"
