"""Screens that take keys the moment that they arrive, and the one that holds a single prompt."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.screen import Screen

from rules.core.names import counted, one_line
from rules.core.refusal import Refusal
from tracker.ui.kit.canvas import Canvas
from tracker.ui.kit.lines import Line, Span, fit, flow, inked, key_hint, paragraph, width_of
from tracker.ui.kit.menu import Menu
from tracker.ui.kit.pane import BOX, Click, Drawn, Placed
from tracker.ui.kit.prompt import Keys, Prompt
from tracker.ui.kit.reader import KeyHelp


def key_bar(keys: Keys, last: Keys, width: int) -> Line:
    """As many of the keys as fit, and always the last ones."""
    tail = [span for key, label in last for span in (Span("  "), *key_hint(key, label))]
    head = flow((key_hint(key, label) for key, label in keys), width - 1 - width_of(tail))[:1]
    return inked(fit([Span(" "), *head[0], *tail] if head else [Span(" "), *tail[1:]], width), "panel")


class KeyScreen(Screen[None]):
    """The app hands each key to `press`. Whatever is refused becomes the message, until the next key."""

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.message: tuple[str, str] | None = None
        self.canvases: list[Canvas] = []

    def compose(self) -> ComposeResult:
        yield from self.canvases

    def press(self, key: str) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        pass

    def say(self, text: str, ink: str = "warn") -> None:
        self.message = one_line(text), ink

    def refused(self, refusal: Refusal) -> None:
        self.say(refusal.why, "bad")

    def guarded(self, act: Callable[[], object]) -> None:
        try:
            act()
        except Refusal as refusal:
            self.refused(refusal)
        except OSError as error:
            self.say(f"Cannot use {error.filename or 'the data folder'}: {error.strerror}.", "bad")

    def attempt(self, act: Callable[[], object]) -> None:
        self.message = None
        self.guarded(act)
        self.after_attempt()

    def after_attempt(self) -> None:
        self.repaint()

    def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        self.attempt(partial(self.press, message.click) if isinstance(message.click, str) else message.click)

    def on_canvas_selected(self, message: Canvas.Selected) -> None:
        self.attempt(partial(self.copy, message.text))

    def copy(self, text: str) -> None:
        """The terminal is asked to put it on its own clipboard, so this works over SSH too."""
        self.app.copy_to_clipboard(text)
        self.say(f"Copied {counted(len(text.splitlines()), 'line')}.", "good")

    def on_screen_resume(self) -> None:
        self.repaint()

    def repaint(self) -> None:
        for canvas in self.canvases:
            if canvas.is_mounted:
                canvas.sync()

    def with_message(self, draw: Callable[[int, int], list[Line]], width: int, height: int) -> list[Line]:
        said = paragraph(self.message[0], width, self.message[1])[: max(1, height - 1)] if self.message else []
        lines = draw(width, height - len(said))[: height - len(said)]
        return lines + [[]] * (height - len(said) - len(lines)) + said


class _PromptPane(Drawn):
    def wheel(self, rows: int) -> Click:
        return "down" if rows > 0 else "up"


class PromptScreen(KeyScreen):
    def __init__(self, prompt: Prompt, frame: str, tidy: Callable[[], None], show: Callable[[Prompt], None]) -> None:
        super().__init__(classes=frame)
        self.prompt, self._tidy, self._show = prompt, tidy, show
        self._frame, keys = _PromptPane(self._draw), Drawn(self._keys)
        self.canvases = [
            Canvas("frame", lambda area: [Placed(self._frame, area, BOX._replace(ink="edge"))]),
            Canvas("keys", lambda area: [Placed(keys, area)]),
        ]

    def _draw(self, width: int, height: int) -> list[Line]:
        lines = self.with_message(self.prompt.lines, width, height)
        self._frame.title = self.prompt.title
        return lines

    def _keys(self, width: int, height: int) -> list[Line]:
        keys = self.prompt.footer() if isinstance(self.prompt, Menu) else self.prompt.hints()
        more = [("?", "keys")] if len(keys) > 4 and not self.prompt.takes_question_mark else []
        return [key_bar(keys, [*more, ("escape", "back")] if len(self.app.screen_stack) > 2 else more, width)]

    def press(self, key: str) -> None:
        if key == "?" and not self.prompt.takes_question_mark:
            keys = dict([*self.prompt.hints(), *self.prompt.other_keys, ("escape", "back"), ("ctrl+q", "quit")])
            self._show(KeyHelp(f"Keys: {self.prompt.title}".removesuffix(": "), list(keys.items())))
        elif not self.prompt.press(key) and key == "escape":
            self.prompt.close()

    def paste(self, text: str) -> None:
        self.prompt.paste(text)

    def after_attempt(self) -> None:
        self._tidy()

    def on_unmount(self) -> None:
        """Work that the prompt has begun, such as a forecast, stops with it."""
        self.prompt.close()

    def on_screen_resume(self) -> None:
        self.guarded(self.prompt.shown_again)
