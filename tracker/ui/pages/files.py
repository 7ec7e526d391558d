"""Choosing a file, importing it, and writing one."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from rules.core.names import one_line
from rules.core.refusal import Refusal
from tracker.files import located
from tracker.store.disk import write_whole
from tracker.ui.kit.lines import Line, Span, bar, paragraph
from tracker.ui.kit.prompt import Ask, Cursor, Keys, Prompt
from tracker.ui.kit.reader import Reader
from tracker.ui.kit.textbox import TextBox
from tracker.ui.shell import Shell

if TYPE_CHECKING:
    from tracker.importers import Report

# In bytes. Most file systems allow 255 for the whole name.
_LONGEST_STEM = 200


def _split(typed: str) -> tuple[str, str]:
    """The folder, with its last separator, and what follows it. Windows has two separators, and drives."""
    name = os.path.basename(typed)
    return typed.removesuffix(name), name


def is_folder(typed: str) -> bool:
    return not _split(typed)[1]


def matching_paths(typed: str) -> list[str]:
    """The folders, then the files, whose path begins like this."""
    folder, begun = _split(typed)
    separator = "\\" if folder.endswith("\\") else "/"
    try:
        found = [path for path in located(folder or ".").iterdir() if path.name.lower().startswith(begun.lower())]
        shown = sorted((not path.is_dir(), path.name.lower(), path.name) for path in found)
    except (OSError, ValueError, Refusal):
        return []
    names = [name if is_file else name + separator for is_file, _, name in shown if begun or not name.startswith(".")]
    return [folder + name for name in names]


class FilePicker(Prompt):
    """Type a path, or walk to it. The first row of a folder is the folder itself."""

    def __init__(self, title: str, chosen: Callable[[Path], object], folders: bool = False) -> None:
        self.title, self.chosen, self.folders = title, chosen, folders
        self.box, self.cursor = TextBox(), Cursor()
        self._list()

    def _list(self) -> None:
        text = self.box.text
        self.paths = matching_paths(text)
        if is_folder(text):
            self.paths = [*([text or "./"] if self.folders else []), f"{text}../", *self.paths]
        self.cursor.at = 0

    def _label(self, at: int) -> Line:
        path = self.paths[at]
        if path == (self.box.text or "./") and is_folder(path):
            return [Span("everything in this folder", "good")]
        return [Span(one_line(path.removeprefix(_split(self.box.text)[0])), "party" if is_folder(path) else "")]

    def lines(self, width: int, height: int) -> list[Line]:
        rows = self.cursor.rows(len(self.paths), self._label, width, height - 2)
        return [[Span("Path ", "muted"), *self.box.line(width - 5, "type it, or choose below")], [], *rows]

    def hints(self) -> Keys:
        return [("enter", "choose"), ("tab", "complete"), ("↑↓", "move")]

    def press(self, key: str) -> bool:
        path = self.paths[self.cursor.at] if self.paths else self.box.text
        if key == "enter" and (not is_folder(path) or path == (self.box.text or "./")):
            self.chosen(located(path))
            self.close()
        elif key in ("enter", "tab"):
            self.box.set(path)
            self._list()
        elif key not in ("home", "end") and self.cursor.press(key, len(self.paths)):
            pass
        elif self.box.press(key):
            self._list()
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        self.box.insert(text.strip().strip("'\""))
        self._list()


class Importing(Reader):
    """The work is done on a thread of its own, so keys still answer."""

    def __init__(self, shell: Shell, path: Path) -> None:
        super().__init__(f"Import {one_line(path.name)}", self._text)
        self.shell = shell
        self.progress = 0, 1, ""
        self.said: list[tuple[str, str]] = []
        Thread(target=self._work, args=(path,), name="import").start()

    def _advance(self, done: int, total: int, name: str) -> None:
        self.progress = done, total, name
        self.shell.wake()

    def told(self, report: "Report") -> list[tuple[str, str]]:
        """Each line with its ink."""
        return [
            (report.summary(), "bold bad" if report.refused else "bold good"),
            *(
                each
                for heading, lines in report.sections().items()
                for each in (("", ""), (heading, "bold"), *((line, "") for line in lines[:500]))
            ),
        ]

    def _work(self, path: Path) -> None:
        from tracker import importers

        try:
            store = self.shell.store
            self.said = self.told(importers.import_files([path], store.library, self._advance, parties=store.parties))
        except (Refusal, OSError) as error:
            self.said = [(str(error), "bad")]
        self.shell.wake()

    def _text(self, width: int) -> list[Line]:
        done, total, name = self.progress
        if not self.said:
            return [[*bar(done, total, 20, "good"), Span(f" {done + 1} of {total}: {name}")]]
        return [line for text, ink in self.said for line in paragraph(one_line(text), width, ink, 2)]


def import_files(shell: Shell) -> None:
    shell.show(FilePicker("Import a file or a folder", lambda path: shell.show(Importing(shell, path)), folders=True))


def _write(shell: Shell, text: Callable[[], str], name: str) -> None:
    path = located(name)
    if path.exists() or not name:
        raise Refusal(f"{name} is there already. Give another name." if name else "Give the file a name.")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.")
    write_whole(path, text().encode(), backup=False)
    shell.say(f"Written: {path.absolute()}", "good")


def write_file(shell: Shell, title: str, stem: str, suffix: str, text: Callable[[], str]) -> None:
    """Ask where, and never write over a file."""
    plain = "".join(letter if letter.isalnum() else "-" for letter in stem.lower()).strip("-") or "roundkeeper"
    plain = plain.encode()[:_LONGEST_STEM].decode(errors="ignore")
    names = (f"{plain}-{number}.{suffix}" if number > 1 else f"{plain}.{suffix}" for number in range(1, 1000))
    ask = Ask(
        title, "The file to write.", partial(_write, shell, text), next((n for n in names if not Path(n).exists()), "")
    )
    shell.show(ask, "small")
