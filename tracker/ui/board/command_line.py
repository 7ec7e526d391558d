"""The `:` line, with completion and history."""

import re
from itertools import takewhile

from rules.core.words import quote, tokens
from tracker.data_folder import DataFolder
from tracker.fight.language import completions, first_word, usages
from tracker.fight.script import begin
from tracker.ui.controller import Controller
from tracker.ui.kit.lines import Line, Span, flow, paragraph
from tracker.ui.kit.prompt import Keys, Prompt
from tracker.ui.kit.textbox import TextBox
from tracker.ui.pages.files import matching_paths

HISTORY = 200


class CommandLine(Prompt):
    title = "Command"

    def __init__(self, controller: Controller, text: str = "") -> None:
        self.controller, self.box = controller, TextBox(text)
        self._history = controller.shell.memory.history
        self._back, self._draft = 0, ""
        # While Tab goes round the options: where the word starts, the options, and which one is in the line.
        self._round: tuple[int, list[str], int] | None = None

    def _options(self) -> tuple[int, list[str]]:
        text, encounter = self.box.text, self.controller.encounter
        word, rest = first_word(text)
        if (
            word == "import" or (word in ("map", "house") and re.match(r"[./~\\]|[A-Za-z]:", rest))
        ) and " " in text.lstrip():
            last = tokens(text)[-1] if rest and not text.endswith(" ") else None
            return last.start if last else len(text), list(
                map(quote, matching_paths(last.text.strip('"') if last else ""))
            )
        return completions(text, encounter.game, encounter.state, encounter.lookup)

    def lines(self, width: int, height: int) -> list[Line]:
        _, options, at = self._round or (*self._options(), -1)
        word = first_word(self.box.text.removeprefix("force "))[0]
        usage, help_ = (usages(None) | usages(self.controller.game)).get(word, ("", ""))
        start = max(0, at - 3)
        spans = (
            [Span(option, "reverse" if n == at else "party")]
            for n, option in enumerate(options[start : start + 60], start)
        )
        about = paragraph(usage, width, "bold muted") + paragraph(help_, width, "muted") if usage else []
        return [[Span(": ", "key"), *self.box.line(width - 2)], *flow(spans, width)[: 1 if usage else height], *about]

    def hints(self) -> Keys:
        return [("enter", "run"), ("tab", "complete"), ("↑↓", "history")]

    def _complete(self, by: int) -> None:
        start, options, at = self._round or (*self._options(), -1 if by > 0 else 0)
        shared = "".join(
            letters[0] for letters in takewhile(lambda each: len(set(each)) == 1, zip(*options, strict=False))
        )
        if len(options) == 1:
            self.box.set(
                self.box.text[:start] + shared + (" " if not shared.rstrip('"').endswith(("=", "/", "\\")) else "")
            )
        elif not self._round and len(shared.strip('"')) > len(self.box.text[start:].strip('"')):
            self.box.set(self.box.text[:start] + shared)
        elif options:
            self._round = start, options, (at + by) % len(options)
            self.box.set(self.box.text[:start] + options[self._round[2]])

    def _run(self, line: str) -> None:
        shell = self.controller.shell
        self._history[:] = [*(old for old in self._history if old != line), line][-HISTORY:]
        if first_word(line)[0] == "new":
            shell.play_new(begin(line, DataFolder(shell.store), shell.seed))
        elif line in ("q", "quit", "wq"):
            shell.leave()
        elif not line.startswith("#"):
            self.controller.enter(line)

    def press(self, key: str) -> bool:
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
            return True
        self._round = None
        if key == "enter":
            if line := self.box.text.strip():
                self._run(line)
            self.close()
        elif key in ("up", "down"):
            self._draft = self._draft if self._back else self.box.text
            self._back = max(0, min(len(self._history), self._back + (1 if key == "up" else -1)))
            self.box.set(self._history[-self._back] if self._back else self._draft)
        else:
            return self.box.press(key)
        return True

    def paste(self, text: str) -> None:
        self.box.insert(text.strip())
