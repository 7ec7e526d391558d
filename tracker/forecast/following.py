"""The party's chance in a fight that is being prepared. It follows each change, in a process of its own."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from threading import Event

from rules.core.game import Game
from rules.core.state import Fight
from tracker.forecast.figures import Forecast
from tracker.forecast.forecasts import PLAYS, SURE_WITHIN, is_sure
from tracker.forecast.plays import Cancelled
from tracker.forecast.workers import Job, Workers

# A first figure is told after so many plays, and then no other until it is sure, which spares a slow link.
_FIRST_FIGURE = 40


def follow(
    game: Game,
    seed: int,
    next_fight: Callable[[], Fight | None],
    changed: Event,
    tell: Callable[[Fight, float, bool], None],
) -> None:
    """Play each fight that `next_fight` returns, until it is `changed`, and stop at None.

    `tell` gets the fight, the party's chance in it, and whether that is sure.
    """
    with Workers(game, 1, changed.is_set) as workers:
        while (state := next_fight()) is not None:
            found, is_told = Forecast([], PLAYS, {"": Counter()}), False
            with suppress(Cancelled):
                for _, counts in workers.play([Job("", state, str(seed), range(PLAYS))]):
                    found.counts[""].update(counts)
                    if is_sure(found, SURE_WITHIN):
                        break
                    if found.plays >= _FIRST_FIGURE and not is_told:
                        tell(state, found.party_wins, False)
                        is_told = True
                tell(state, found.party_wins, True)
