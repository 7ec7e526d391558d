"""One line of text being typed."""

from rich.cells import cell_len

from rules.core import limits
from rules.core.names import safe_text
from tracker.ui.kit.lines import Line, Span, fit


class TextBox:
    def __init__(self, text: str = "", replace: bool = False) -> None:
        self.text, self.at = text, len(text)
        # Whether the first letter typed takes the place of all that is there.
        self.replace = replace

    def set(self, text: str) -> None:
        self.text, self.at, self.replace = text, len(text), False

    def insert(self, text: str) -> None:
        if self.replace:
            self.set("")
        text = safe_text(text.replace("\r", "\n")).replace("\n", " ")[: max(0, limits.LINE - len(self.text))]
        self.text, self.at = self.text[: self.at] + text + self.text[self.at :], self.at + len(text)

    def _cut(self, start: int, end: int) -> None:
        self.text, self.at = self.text[:start] + self.text[end:], start

    def _word_start(self) -> int:
        return self.text[: self.at].rstrip().rfind(" ") + 1

    def _word_end(self) -> int:
        rest = self.text[self.at :].lstrip()
        return len(self.text) - len(rest) + len(rest.partition(" ")[0])

    def press(self, key: str) -> bool:
        match key:
            case _ if len(key) == 1:
                self.insert(key)
            case "backspace":
                self._cut(max(0, self.at - 1), self.at)
            case "delete":
                self._cut(self.at, self.at + 1)
            case "ctrl+u":
                self._cut(0, self.at)
            case "ctrl+k":
                self._cut(self.at, len(self.text))
            case "ctrl+w" | "ctrl+backspace":
                self._cut(self._word_start(), self.at)
            case "ctrl+delete" | "alt+delete":
                self._cut(self.at, self._word_end())
            case "ctrl+left" | "alt+left":
                self.at = self._word_start()
            case "ctrl+right" | "alt+right":
                self.at = self._word_end()
            case "left" | "right":
                self.at = max(0, min(len(self.text), self.at + (1 if key == "right" else -1)))
            case "home" | "ctrl+a" | "end" | "ctrl+e":
                self.at = 0 if key in ("home", "ctrl+a") else len(self.text)
            case _:
                return False
        self.replace = False
        return True

    def line(self, width: int, hint: str = "") -> Line:
        """With the cursor in view."""
        before, after = self.text[max(0, self.at - width) : self.at], self.text[self.at : self.at + width]
        while before and cell_len(before) > width - 3:
            before = before[1:]
        rest = Span(after[1:]) if self.text else Span(hint, "muted")
        return fit([Span(before, "reverse" if self.replace else ""), Span(after[:1] or " ", "reverse"), rest], width)
