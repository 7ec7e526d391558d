"""Saving after every step, off the thread that plays."""

from collections.abc import Callable
from contextlib import suppress
from threading import Condition, Thread

from rules.core.refusal import Refusal
from rules.core.state import Fight
from tracker.store import Store
from tracker.store.claim import Busy
from tracker.store.fights import Save
from tracker.store.layout import Header, header_of

RETRY_SECONDS = 1.0
# The frame that shows a step is drawn first, and does not share the interpreter with the write.
HEAD_START_SECONDS = 0.025


class Autosave:
    """`changed` is called from the saving thread whenever `saved` or `problem` may have changed."""

    def __init__(self, store: Store, save: Save, changed: Callable[[], object] = lambda: None) -> None:
        self.store, self.save, self.changed = store, save, changed
        self.problem = ""
        self._wanted: tuple[Header, Fight] | None = None
        self._closing = False
        self._wake = Condition()
        self._unsubscribe = save.encounter.subscribe(self.request)
        self._thread = Thread(target=self._run, name="autosave", daemon=True)
        self._thread.start()
        if save.path is None:
            self.request()

    @property
    def saved(self) -> bool:
        return self._wanted is None

    def request(self) -> None:
        encounter = self.save.encounter
        with self._wake:
            self._wanted = header_of(encounter), encounter.states[encounter.head]
            self._wake.notify_all()

    def _run(self) -> None:
        while True:
            with self._wake:
                if self.problem and not self._closing:
                    self._wake.wait(RETRY_SECONDS)
                self._wake.wait_for(lambda: self._wanted or self._closing)
                self._wake.wait_for(lambda: self._closing, HEAD_START_SECONDS)
                wanted, last_try = self._wanted, self._closing
            if wanted:
                self._write(wanted)
            if last_try:
                return

    def _write(self, wanted: tuple[Header, Fight]) -> None:
        header, state = wanted
        before = self.problem
        try:
            self.save.write_as(header)
            # The party catches up by itself when it is next read, and says then what is wrong with its file.
            with suppress(OSError, Refusal):
                self.store.parties.carry(header, state)
            self.problem = ""
        except Busy:
            self.problem = "taken over elsewhere"
        except Exception as error:
            # Whatever it is, the header must say so: this thread has nobody else to tell.
            self.problem = (getattr(error, "strerror", None) or str(error)).rstrip(".")
        with self._wake:
            if not self.problem and self._wanted is wanted:
                self._wanted = None
            self._wake.notify_all()
        if not self.problem or self.problem != before:
            self.changed()

    def settle(self) -> bool:
        """Wait for the write under way. False if there are steps that could not be saved."""
        with self._wake:
            self._wake.notify_all()
            if self.problem and not self._closing:
                self._wake.wait(2 * RETRY_SECONDS)
            self._wake.wait_for(lambda: self.saved or self.problem or self._closing, timeout=30)
            return self.saved

    def close(self) -> bool:
        """Write what is left, and free the lock. False if there are steps that could not be saved."""
        if not self._closing:
            self._unsubscribe()
            with self._wake:
                self._closing = True
                self._wake.notify_all()
            self._thread.join(30)
            self.save.close()
        return self.saved
