"""Following the fight that is being played, from its file. This takes no lock and writes nothing."""

from pathlib import Path

from rules.core.refusal import Refusal
from tracker.fight.encounter import Encounter
from tracker.store import layout
from tracker.store.disk import stamp
from tracker.store.fights import Fights, Listing
from tracker.views.players import projection

LOG_STEPS, LOG_LINES = 40, 25
# The TV draws the last turn, and needs the state before each of its steps.
_STATES = 16


def latest_view(encounter: Encounter) -> Encounter:
    """The projection with the end of its log. Many steps that players do not see must not empty that."""
    steps = LOG_STEPS
    while True:
        seen = projection(encounter, steps, _STATES)
        if steps >= len(encounter.path) or len(list(seen.log())) >= LOG_LINES:
            return seen
        steps *= 4


class Follower:
    """A fight that is only being prepared is not followed unless it is named."""

    def __init__(self, fights: Fights, named: Listing | None = None) -> None:
        self.fights = fights
        self._path: Path | None = named.path if named else None
        # A named fight is kept until it has ended, or is gone.
        self._held = named is not None
        self._since = (
            max((fight.header.updated for fight in fights.list() if fight.header), default="") if named else ""
        )
        self._stamp: object = None
        self._encounter: Encounter | None = None

    def _choose(self) -> None:
        if (
            self._held
            and self._path
            and self._path.exists()
            and not (self._encounter and self._encounter.state.outcome)
        ):
            return
        started = (f for f in self.fights.list() if f.header and f.header.round and f.header.updated > self._since)
        if (latest := next(started, None)) and latest.path != self._path:
            self._path, self._held = latest.path, False
        if latest and latest.header:
            self._since = latest.header.updated

    def poll(self) -> Encounter | None:
        """The players' projection, if the fight has changed since the last call."""
        self._choose()
        now = self._path and (self._path, stamp(self._path))
        if self._path is None or now == self._stamp:
            return None
        self._stamp = now
        try:
            self._encounter = layout.load(self._path, self._encounter).encounter
        except OSError:
            # On Windows a file cannot be read while it is being replaced.
            self._stamp = None
            return None
        except Refusal:
            return None
        return latest_view(self._encounter)
