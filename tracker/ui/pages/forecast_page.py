"""The forecast on screen. It runs on a thread and in other processes, so no key waits for it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from copy import copy, deepcopy
from functools import partial
from threading import Event, Thread
from time import monotonic
from typing import TYPE_CHECKING

from rules.core.names import whole
from rules.core.refusal import Refusal
from rules.core.tactics import LineUpChange
from tracker.ui.controller import Controller
from tracker.ui.kit.lines import Line, Span, bar, beside, key_hint, paragraph, wrap
from tracker.ui.kit.menu import MenuItem
from tracker.ui.kit.prompt import Ask, Keys
from tracker.ui.kit.reader import Reader

if TYPE_CHECKING:
    from tracker.forecast import Forecast
    from tracker.forecast.tuning import Tuning

# Over a slow link too, a picture so often is enough.
_SECONDS_A_PICTURE = 0.2
_MOST_CAVEATS = 4


class Forecasting(Reader):
    def __init__(self, controller: Controller) -> None:
        super().__init__("Forecast", self._text)
        self.controller, self.shell, self.state = controller, controller.shell, controller.state
        self.found: Forecast | None = None
        self.tuning: Tuning | None = None
        self.problem = ""
        self.all_caveats = False
        # The chance that the GM has asked for, until the search for it begins.
        self._target, self._goes_on = 0.0, False
        self._changes_thresholds = False
        self._asked = Event()
        self._shown = 0.0
        self.thread = Thread(target=self._work, name="forecast", daemon=True)
        self.thread.start()

    def _is_time_to_show(self, progress: float) -> bool:
        if progress < 1 and monotonic() < self._shown + _SECONDS_A_PICTURE:
            return False
        self._shown = monotonic()
        return True

    def _grow(self, figures: Iterator[Forecast]) -> Forecast:
        for found in figures:
            if self._is_time_to_show(found.progress):
                self.found = deepcopy(found)
                self.shell.wake()
        return found

    def _go_on(self) -> None:
        self._goes_on = True
        self._asked.set()

    def _work(self) -> None:
        from tracker.forecast.forecasts import PLAYS, SURE_WITHIN, growing
        from tracker.forecast.plays import Cancelled
        from tracker.forecast.tuning import Goal, Tuner
        from tracker.forecast.workers import Workers

        game, seed = self.controller.game, self.shell.seed or 0
        try:
            with suppress(Cancelled), Workers(game, cancelled=lambda: self.closed) as workers:
                found = self._grow(growing(workers, self.state, PLAYS, seed, SURE_WITHIN))
                while self._asked.wait() and not self.closed:
                    self._asked.clear()
                    if self._goes_on and found.plays < PLAYS:
                        found = self._grow(growing(workers, self.state, PLAYS, seed, so_far=found))
                    if not self._target or (self.tuning and self.tuning.progress == 1):
                        continue
                    tuner = Tuner(workers, self.shell.store.library, self.controller.encounter.lookup, PLAYS, seed)
                    for tuning in tuner.tune(self.state, found, Goal(self._target, self._changes_thresholds)):
                        if self._asked.is_set():
                            break
                        self.tuning = copy(tuning)
                        self.shell.wake()
        except (Refusal, OSError, RuntimeError) as error:
            self.problem = str(error)
            self.shell.wake()

    def close(self) -> None:
        super().close()
        self._asked.set()

    def _tune(self, typed: str) -> None:
        self._target, self.tuning = whole(typed.rstrip("% "), "the chance", 1, 99) / 100, None
        self._asked.set()

    def _allow_thresholds(self) -> None:
        self._changes_thresholds, self.tuning = True, None
        self._asked.set()

    def _apply(self, change: LineUpChange) -> None:
        self.close()
        self.controller.do_together(change.lines)
        self.controller.say(f"Now {change.label}. {self.controller.key('undo')} takes it back.", "muted")

    def _choices(self) -> list[MenuItem]:
        from tracker.forecast.forecasts import PLAYS

        ask = Ask("Tune the fight", "How often should the party win, in percent?", self._tune, "75")
        choices = []
        for number, (change, _) in enumerate(self.tuning.suggestions if self.tuning else (), 1):
            if change.lines:
                choices.append(MenuItem(str(number), "apply", partial(self._apply, change)))
        choices.append(MenuItem("t", "tune to a chance", partial(self.shell.show, ask, "small")))
        if self.found and self.found.progress == 1 and self.found.plays < PLAYS and not self._goes_on:
            choices.append(MenuItem("g", f"go on to {PLAYS:,} plays", self._go_on))
        if self.tuning and self.tuning.progress == 1 and not self._changes_thresholds:
            choices.append(MenuItem("w", "thresholds too", self._allow_thresholds))
        if self.found and len(self.found.caveats) > _MOST_CAVEATS:
            choices.append(MenuItem("c", "all caveats", partial(setattr, self, "all_caveats", not self.all_caveats)))
        return [] if self.problem else choices

    def hints(self) -> Keys:
        return [*((choice.key, choice.label) for choice in self._choices()), *super().hints()]

    def press(self, key: str) -> bool:
        for choice in self._choices():
            if choice.key == key:
                choice.run()
                return True
        return super().press(key)

    def _caveats(self, caveats: list[str], width: int) -> list[Line]:
        if len(caveats) > _MOST_CAVEATS and not self.all_caveats:
            caveats = [*caveats[: _MOST_CAVEATS - 1], f"And {len(caveats) - _MOST_CAVEATS + 1} more: c shows them."]
        return [line for caveat in caveats for line in paragraph(f"! {caveat}", width, "warn", 2)]

    def _line_ups(self, width: int) -> list[Line]:
        tuning = self.tuning
        if not self._target:
            return []
        if tuning is None or tuning.progress < 1:
            done = f" {tuning.progress:.0%}" if tuning else ""
            return [
                [],
                [Span(f"Looking for line-ups that the party beats {self._target:.0%} of the time…{done}", "muted")],
            ]
        lines = [[], *paragraph(tuning.verdict(), width, "bold")]
        for number, (change, wins) in enumerate(tuning.suggestions, 1):
            said = f"{wins:4.0%}  {change.label}"
            lines += wrap(key_hint(str(number), said) if change.lines else [Span(f"  {said}")], width, 8)
        return lines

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
        fates = [[Span(row, "" if at else "bold")] for at, row in enumerate(found.fates(max(12, width - 56)))]
        both = beside([(rounds, 30), (fates, width - 33)]) if width >= 70 else [*rounds, [], *fates]
        return [
            wins + firming,
            *paragraph(first, width, "bold"),
            *(paragraph("\n".join(others), width) if others else ()),
            *self._line_ups(width),
            [],
            *both,
            *([[], *self._caveats(found.caveats, width)] if found.caveats else ()),
        ]
