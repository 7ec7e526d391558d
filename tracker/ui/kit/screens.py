"""Screens that take keys the moment that they arrive, and the one that holds a single prompt."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.screen import Screen

from rules.core.names import one_line
from rules.core.refusal import Refusal
from tracker.ui.kit.lines import Line, Span, flow, key_hint, paragraph, width_of
from tracker.ui.kit.pane import Drawn, Pane
from tracker.ui.kit.prompt import KeyHelp, Keys, Menu, Prompt


def key_bar(keys: Keys, last: Keys, width: int) -> Line:
    """As many of the keys as fit, and always the last ones."""
    tail = [span for key, label in last for span in (Span("  "), *key_hint(key, label))]
    head = flow((key_hint(key, label) for key, label in keys), width - 1 - width_of(tail))[:1]
    return [Span(" "), *head[0], *tail] if head else [Span(" "), *tail[1:]]


class KeyScreen(Screen[None]):
    """The app hands each key to `press`. Whatever is refused becomes the message, until the next key."""

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.message: tuple[str, str] | None = None
        self.panes: list[Pane] = []

    def compose(self) -> ComposeResult:
        yield from self.panes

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

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        self.attempt(partial(self.press, message.click) if isinstance(message.click, str) else message.click)

    def on_screen_resume(self) -> None:
        self.repaint()

    def repaint(self) -> None:
        for pane in self.panes:
            if pane.is_mounted and pane.display:
                pane.sync()

    def with_message(self, draw: Callable[[int, int], list[Line]], width: int, height: int) -> list[Line]:
        said = paragraph(self.message[0], width, self.message[1])[: max(1, height - 1)] if self.message else []
        lines = draw(width, height - len(said))[: height - len(said)]
        return lines + [[]] * (height - len(said) - len(lines)) + said


class _Frame(Drawn):
    """The pane around a prompt: its title is the prompt's, and the wheel is its arrow keys."""

    def scroll_by(self, rows: int) -> None:
        self.post_message(self.Clicked("down" if rows > 0 else "up"))


class PromptScreen(KeyScreen):
    def __init__(self, prompt: Prompt, frame: str, tidy: Callable[[], None], show: Callable[[Prompt], None]) -> None:
        super().__init__(classes=frame)
        self.prompt, self._tidy, self._show = prompt, tidy, show
        self._frame = _Frame("frame", self._draw, "framed")
        self.panes = [self._frame, Drawn("keys", self._keys)]

    def _draw(self, width: int, height: int) -> list[Line]:
        lines = self.with_message(self.prompt.lines, width, height)
        self._frame.title = self.prompt.title
        return lines

    def _keys(self, width: int, height: int) -> list[Line]:
        keys = () if isinstance(self.prompt, Menu) else self.prompt.hints()
        more = [("?", "keys")] if len(keys) > 4 and not self.prompt.takes_question_mark else []
        return [key_bar(keys, [*more, ("escape", "back")] if len(self.app.screen_stack) > 2 else more, width)]

    def press(self, key: str) -> None:
        if key == "?" and not self.prompt.takes_question_mark:
            keys = dict([*self.prompt.hints(), *self.prompt.other_keys, ("escape", "back"), ("ctrl+q", "quit")])
            self._show(KeyHelp(f"Keys: {self.prompt.title}", list(keys.items())))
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
