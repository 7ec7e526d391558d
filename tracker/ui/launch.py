"""Running the app so that no way of ending it loses a step."""

import codecs
import gc
import os
import signal
import sys
import tempfile
import traceback
from asyncio import get_running_loop
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tracker.glyphs import in_ascii
from tracker.store import Store
from tracker.ui.app import Roundkeeper

CRASHED = 70
_SECONDS_BEFORE_READING_AHEAD = 0.3
# The events of a Windows console that end the process: its closing, logging off, and shutting down.
_CONSOLE_ENDS = (2, 5, 6)


class _Guarded(Roundkeeper):
    def on_mount(self) -> None:
        if sys.platform == "win32":
            self._console_handler = on_console_closing(self.save_at_once)
        for name in ("SIGHUP", "SIGTERM"):
            with suppress(AttributeError, NotImplementedError):
                get_running_loop().add_signal_handler(getattr(signal, name), self._signalled, name)

    def on_ready(self) -> None:
        # The modules are there for good: a full collection need not walk them in the middle of a key.
        gc.freeze()
        gc.enable()
        if self._opening not in ("replay", "watch"):
            self.set_timer(_SECONDS_BEFORE_READING_AHEAD, self.store.library.read_ahead)

    def save_at_once(self) -> str:
        """With nobody to ask. Says where the fight went, if not to its own place."""
        fight = self.fight
        if fight is None or fight.autosave.close():
            return ""
        self.fight = None
        return fight.rescue()

    def _signalled(self, name: str) -> None:
        said = self.save_at_once()
        if name == "SIGHUP":
            # There is no terminal left to restore, and writing to it could block.
            os._exit(128 + signal.SIGHUP)
        self.exit(said or None, return_code=128 + signal.SIGTERM)

    def _write_crash_log(self, error: Exception) -> str:
        for folder in (self.store.folder, Path(tempfile.gettempdir())):
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                with (folder / "roundkeeper-crash.log").open("a", encoding="utf-8") as log:
                    log.write("".join(traceback.format_exception(error)) + "\n")
                return f"The details are in {log.name}."
        return "".join(traceback.format_exception(error))

    def _handle_exception(self, error: Exception) -> None:
        """In place of Textual's page of locals, which would show the GM's secrets."""
        saved = self.save_at_once() or "Everything is saved."
        self.exit(
            f"Roundkeeper has stopped on a fault of its own. {saved} {self._write_crash_log(error)}",
            return_code=CRASHED,
        )
        self._close_messages_no_wait()


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


def _forgive_bad_bytes() -> None:
    """Textual reads the keyboard as strict UTF-8, and would stop at the first é from a Latin-1 terminal."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        codecs.register_error("latin-1", _as_latin_1)
        forgiving = partial(codecs.getincrementaldecoder("utf-8"), "latin-1")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: forgiving


def on_console_closing(save: Callable[[], object]) -> object:
    """Windows sends no signal when its console is closed. It calls a handler, and ends the process once that returns.

    The caller must hold on to the result for as long as the handler is to work.
    """
    import ctypes

    system = vars(ctypes)
    if "windll" not in system:
        return None

    def handle(event: int) -> bool:
        if event in _CONSOLE_ENDS:
            save()
        return False

    handler = system["WINFUNCTYPE"](ctypes.c_int, ctypes.c_uint)(handle)
    system["windll"].kernel32.SetConsoleCtrlHandler(handler, True)
    return handler


def launch(store: Store, opening: str, arguments: Sequence[Any], ascii: bool, seed: int | None) -> int:
    _forgive_bad_bytes()
    store.remove_leftovers()
    app = _Guarded(store, opening, arguments, ascii, seed)
    try:
        said = app.run()
    finally:
        unsaved = app.save_at_once()
    for line in filter(None, (said, unsaved)):
        print(in_ascii(line) if ascii else line, file=sys.stderr)
    return app.return_code or 0
