"""Saving after every step, off the thread that plays."""

from collections.abc import Callable
from contextlib import suppress
from threading import Condition, Thread

from rules.core.refusal import Refusal
from rules.core.state import Fight
from tracker.store import Store
from tracker.store.claim import Busy
from tracker.store.fights import Save
from tracker.store.folder_id import Whereabouts
from tracker.store.layout import Header, header_of

RETRY_SECONDS = 1.0
# The frame that shows a step is drawn first, and does not share the interpreter with the write.
HEAD_START_SECONDS = 0.025
_TAKEN_OVER = "taken over elsewhere"


class Autosave:
    """`changed` is called from the saving thread whenever `saved` or `problem` may have changed."""

    def __init__(self, store: Store, save: Save, changed: Callable[[], object] = lambda: None) -> None:
        self.store, self.save, self.changed = store, save, changed
        self.problem = ""
        # True while the fight is saved in a new folder, apart from the library and the party.
        self.is_apart = False
        self._folder = Whereabouts(store.folder)
        self._folder.hold()
        self._wanted: tuple[Header, Fight] | None = None
        self._latest = self._now()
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

    def _now(self) -> tuple[Header, Fight]:
        encounter = self.save.encounter
        return header_of(encounter), encounter.states[encounter.head]

    def request(self) -> None:
        with self._wake:
            self._wanted = self._latest = self._now()
            self._wake.notify_all()

    def _run(self) -> None:
        while True:
            with self._wake:
                if self.problem and not self._closing:
                    self._wake.wait(RETRY_SECONDS)
                self._wake.wait_for(lambda: self._wanted or self._closing, RETRY_SECONDS)
                self._wake.wait_for(lambda: self._closing, HEAD_START_SECONDS)
                self._look_for_the_file()
                wanted, last_try = self._wanted, self._closing
            if wanted:
                self._write(wanted)
            elif self.save.taken_over and not self.problem:
                self.problem = _TAKEN_OVER
                self.changed()
            if last_try:
                return

    def _look_for_the_file(self) -> None:
        """What was saved is unsaved again once someone deletes or moves the data folder."""
        if self._wanted is None and self.save.has_vanished:
            self._wanted = self._latest

    def _say_where_it_is(self) -> None:
        self._folder.hold()
        was_apart, self.is_apart = self.is_apart, self._folder.is_gone
        if self.is_apart and not was_apart:
            place = self._folder.new_place()
            gone = f"was moved to {place}" if place else "was deleted or moved"
            said = f"The data folder {gone}, with the library and the party. This fight is now in {self.save.path}."
            self.store.notices.append(said)

    def _write(self, wanted: tuple[Header, Fight]) -> None:
        header, state = wanted
        before = self.problem
        try:
            header = self.save.write_as(header)
            # The party catches up by itself when it is next read, and says then what is wrong with its file.
            with suppress(OSError, Refusal):
                self.store.parties.carry(header, state)
            self._say_where_it_is()
            self.problem = ""
        except Busy:
            self.problem = _TAKEN_OVER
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
            if not self._closing:
                self._look_for_the_file()
            self._wake.notify_all()
            if self.problem and not self.saved and not self._closing:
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
            self._folder.close()
        return self.saved
