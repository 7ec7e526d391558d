"""An app that is a stack of key screens, drawn to suit the terminal."""

import os
import sys
from collections.abc import Sequence
from functools import partial

from rich.segment import Segment
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.color import Color
from textual.driver import Driver
from textual.filter import LineFilter
from textual.message import Message

from tracker.glyphs import in_ascii
from tracker.ui.kit.escape import keep_escapes
from tracker.ui.kit.ink import THEMES
from tracker.ui.kit.prompt import Prompt
from tracker.ui.kit.screens import KeyScreen, PromptScreen
from tracker.ui.kit.short_frames import ShortFrames

_KEYS_THAT_QUIT = ("ctrl+q", "ctrl+c")


class _Ascii(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [s if s.text.isascii() else Segment(in_ascii(s.text), s.style, s.control) for s in segments]


class Stack(App[str]):
    """Its result is a line to print once the terminal is restored."""

    # A canvas selects its own text, and the palette is one of our prompts, which takes keys that are typed ahead.
    ALLOW_SELECT = ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+q,ctrl+c", "quit", "Quit", priority=True, show=False)]

    class Woken(Message):
        """Work on another thread has something new to show."""

    def __init__(self, ascii: bool, theme: str) -> None:
        keep_escapes()
        self.is_ascii = ascii
        self._frames = ShortFrames()
        self._ascii = [_Ascii()] if ascii else []
        # Textual turns colours to greys under NO_COLOR, unless it is told to use the terminal's own.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.animation_level = "none"
        for own in THEMES:
            self.register_theme(own)
        self.theme = theme if theme in self.available_themes and not self.no_color else self._usual_theme()

    def _usual_theme(self) -> str:
        shade = "light" if os.environ.get("COLORFGBG", "").endswith((";7", ";15")) else "dark"
        term = os.environ.get("TERM", "256")
        many_colours = os.environ.get("COLORTERM") or any(sign in term for sign in ("256", "kitty", "direct"))
        return f"roundkeeper-{shade}" if many_colours and not self.no_color else f"ansi-{shade}"

    def get_driver_class(self) -> type[Driver]:
        """On Windows, Textual writes a frame in pieces that may end in the middle of a sequence."""
        frames, usual = self._frames, super().get_driver_class()

        class WithShortFrames(usual):  # type: ignore[misc, valid-type]
            def write(self, data: str) -> None:
                super().write(frames.shortened(data))

        return usual if sys.platform == "win32" else WithShortFrames

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii]

    async def on_event(self, event: events.Event) -> None:
        """Keys go straight to the screen that is up now, and not through a queue that a new screen would miss."""
        if isinstance(event, events.Resize):
            self._frames.resize(*event.size)
        screen = self.screen if isinstance(event, events.Key | events.Paste) and self.screen_stack else None
        if isinstance(screen, KeyScreen) and isinstance(event, events.Paste):
            screen.attempt(partial(screen.paste, event.text))
        elif isinstance(screen, KeyScreen) and isinstance(event, events.Key) and event.key not in _KEYS_THAT_QUIT:
            screen.attempt(partial(screen.press, (event.is_printable and event.character) or event.key))
        else:
            await super().on_event(event)
        if screen:
            self.tell_notices()

    def notices(self) -> list[str]:
        """What has come up beside the key that was pressed, and has not been said yet."""
        return []

    def tell_notices(self) -> None:
        if notices := self.notices():
            self.say(" ".join(notices))
            self.tidy()

    def show(self, prompt: Prompt, frame: str = "") -> None:
        """Over whatever is up. A prompt that has closed gives up its place first."""
        self._drop_closed()
        self.push_screen(PromptScreen(prompt, frame or prompt.frame, self.tidy, self.show))

    def cover(self, screen: KeyScreen) -> None:
        self._drop_closed()
        self.push_screen(screen)

    def clear(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def back(self) -> None:
        self.pop_screen()
        self.tidy()

    def say(self, text: str, ink: str = "warn") -> None:
        """On every screen that is up, since the one that asked may be about to close."""
        for screen in self.screen_stack:
            if isinstance(screen, KeyScreen):
                screen.say(text, ink)

    def wake(self) -> None:
        """Safe from any thread."""
        if self.is_running:
            self.post_message(self.Woken())

    def on_stack_woken(self) -> None:
        self.tell_notices()
        self.tidy()

    def _drop_closed(self) -> None:
        while isinstance(self.screen, PromptScreen) and self.screen.prompt.closed:
            self.pop_screen()
            if isinstance(self.screen, PromptScreen):
                self.screen.guarded(self.screen.prompt.shown_again)

    def tidy(self) -> None:
        self._drop_closed()
        if len(self.screen_stack) == 1:
            self.leave()
        elif isinstance(self.screen, KeyScreen):
            self.screen.repaint()

    def leave(self) -> None:
        self.exit()

    async def action_quit(self) -> None:
        self.leave()
