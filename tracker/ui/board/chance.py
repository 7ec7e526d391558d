"""The party's chance in the header, while a fight is being prepared. No key waits for it."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import NamedTuple

from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.state import Fight
from tracker.ui.kit.lines import Line, Span

# Nothing is played until the fight has been left alone for so long.
QUIET_SECONDS = 0.5


class _Figure(NamedTuple):
    state: Fight
    party_wins: float
    is_sure: bool


class Chance:
    def __init__(self, game: Game, seed: int, wake: Callable[[], None]) -> None:
        self._game, self._seed, self._wake = game, seed, wake
        # The fight whose chance is wanted, or None once there is nothing to work out.
        self._state: Fight | None = None
        self._figure: _Figure | None = None
        self._changed = Event()
        self.thread: Thread | None = None

    @property
    def is_sure(self) -> bool:
        return self._figure is not None and self._figure.state is self._state and self._figure.is_sure

    def words_for(self, state: Fight) -> Line:
        """Return what the header says of this fight, and have it played if it is new."""
        is_wanted = not state.round and not state.outcome and all(self._game.sides_left(state))
        if not is_wanted:
            self.stop()
            return []
        if state is not self._state:
            self._state = state
            self._changed.set()
            if not (self.thread and self.thread.is_alive()):
                self.thread = Thread(target=self._work, name="chance", daemon=True)
                self.thread.start()
        figure = self._figure
        if figure is None or figure.state is not state:
            return []
        about = "" if figure.is_sure else "about "
        return [Span(f"party wins {about}{figure.party_wins:.0%} ", "bold" if figure.is_sure else "muted")]

    def stop(self) -> None:
        if self._state is not None:
            self._state = None
            self._changed.set()

    def _next_fight(self) -> Fight | None:
        """Wait for a change, and then for a quiet moment."""
        self._changed.wait()
        while self._state is not None:
            self._changed.clear()
            if self._state is not None and not self._changed.wait(QUIET_SECONDS):
                break
        return self._state

    def _tell(self, state: Fight, party_wins: float, is_sure: bool) -> None:
        self._figure = _Figure(state, party_wins, is_sure)
        self._wake()

    def _work(self) -> None:
        if self._next_fight() is None:
            return
        from tracker.forecast.following import follow

        self._changed.set()
        # The header then stays without a figure. The forecast's own page says what is wrong.
        with suppress(Refusal, OSError, RuntimeError):
            follow(self._game, self._seed, self._next_fight, self._changed, self._tell)
