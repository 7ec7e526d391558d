"""The forecast on screen. It runs on a thread and in other processes, so no key waits for it."""

from __future__ import annotations

from copy import deepcopy
from threading import Thread
from typing import TYPE_CHECKING

from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.state import Fight
from tracker.ui.desk import Desk
from tracker.ui.kit.lines import Line, Span, bar, beside, paragraph
from tracker.ui.kit.prompt import Reader

if TYPE_CHECKING:
    from tracker.forecast import Forecast

PLAYS = 2000


class Forecasting(Reader):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Forecast", self._text)
        self.shell = desk.shell
        self.found: Forecast | None = None
        self.problem = ""
        self.thread = Thread(target=self._work, args=(desk.game, desk.state), name="forecast", daemon=True)
        self.thread.start()

    def _work(self, game: Game, state: Fight) -> None:
        from tracker.forecast import forecast

        try:
            for found in forecast(game, state, PLAYS, self.shell.seed or 0, cancelled=lambda: self.closed):
                # Twenty pictures of it are enough, over a slow link too.
                if found.progress == 1 or not self.found or found.progress - self.found.progress >= 0.05:
                    self.found = deepcopy(found)
                    self.shell.wake()
        except (Refusal, OSError, RuntimeError) as error:
            self.problem = str(error)
            self.shell.wake()

    def _text(self, width: int) -> list[Line]:
        found = self.found
        if self.problem or found is None:
            return paragraph(self.problem or "Playing it out…", width, "bad" if self.problem else "muted")
        first, *others = found.verdict()
        wins = [
            *bar(round(100 * found.party_wins), 100, min(50, width - 22), "party"),
            Span(f" {found.party_wins:.0%}", "bold"),
        ]
        firming = [Span(f"  {found.progress:.0%} played…", "muted")] if found.progress < 1 else []
        rounds = [
            [Span("Rounds", "bold")],
            *([Span(row[:9], "muted"), Span(row[9:], "effect")] for row in found.histogram(9)),
        ]
        fates = [[Span(row, "" if at else "bold")] for at, row in enumerate(found.fates())]
        both = beside([(rounds, 30), (fates, width - 33)]) if width >= 70 else [*rounds, [], *fates]
        method = paragraph("Both sides use the simple tactics that the manual states.", width, "muted")
        return [
            wins + firming,
            *paragraph(first, width, "bold"),
            *paragraph("\n".join(others), width),
            [],
            *both,
            [],
            *method,
        ]
