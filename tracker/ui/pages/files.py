"""Choosing a file, importing it, and writing one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Thread

from rules.core.names import one_line
from rules.core.refusal import Refusal
from tracker.files import located
from tracker.store.storage import write_whole
from tracker.ui.kit.lines import Line, Span, bar, paragraph
from tracker.ui.kit.prompt import Ask, Cursor, Keys, Prompt, Reader
from tracker.ui.kit.textbox import TextBox
from tracker.ui.shell import Shell


def matching_paths(typed: str) -> list[str]:
    """The folders, then the files, whose path begins like this."""
    folder, slash, begun = typed.rpartition("/")
    try:
        found = [
            path for path in located(folder + slash or ".").iterdir() if path.name.lower().startswith(begun.lower())
        ]
        names = [path.name + ("/" if path.is_dir() else "") for path in found if begun or not path.name.startswith(".")]
    except (OSError, ValueError, Refusal):
        return []
    return [folder + slash + name for name in sorted(names, key=lambda name: (name[-1] != "/", name.lower()))]


class FilePicker(Prompt):
    """Type a path, or walk to it. The first row of a folder is the folder itself."""

    def __init__(self, title: str, chosen: Callable[[Path], object], folders: bool = False) -> None:
        self.title, self.chosen, self.folders = title, chosen, folders
        self.box, self.cursor = TextBox(), Cursor()
        self._list()

    def _list(self) -> None:
        text = self.box.text
        self.paths = matching_paths(text)
        if not text or text.endswith("/"):
            self.paths = [*([text or "./"] if self.folders else []), f"{text}../", *self.paths]
        self.cursor.at = 0

    def _label(self, at: int) -> Line:
        path = self.paths[at]
        if path == (self.box.text or "./") and path.endswith("/"):
            return [Span("everything in this folder", "good")]
        return [
            Span(
                one_line(path[len(self.box.text.rpartition("/")[0]) :].lstrip("/")),
                "party" if path.endswith("/") else "",
            )
        ]

    def lines(self, width: int, height: int) -> list[Line]:
        rows = self.cursor.rows(len(self.paths), self._label, width, height - 2)
        return [[Span("Path ", "muted"), *self.box.line(width - 5, "type it, or choose below")], [], *rows]

    def hints(self) -> Keys:
        return [("enter", "choose"), ("tab", "complete"), ("↑↓", "move")]

    def press(self, key: str) -> bool:
        path = self.paths[self.cursor.at] if self.paths else self.box.text
        if key == "enter" and (not path.endswith("/") or path == (self.box.text or "./")):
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


class _Importing(Reader):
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

    def _work(self, path: Path) -> None:
        from tracker import importers

        try:
            report = importers.import_files([path], self.shell.store.library, self._advance)
            self.said = [
                (report.summary(), "bold bad" if report.refused else "bold good"),
                *((x, "") for x in report.lines()[:500]),
            ]
        except (Refusal, OSError) as error:
            self.said = [(str(error), "bad")]
        self.shell.wake()

    def _text(self, width: int) -> list[Line]:
        done, total, name = self.progress
        if not self.said:
            return [[*bar(done, total, 20, "good"), Span(f" {done + 1} of {total}: {name}")]]
        return [line for text, ink in self.said for line in paragraph(one_line(text), width, ink, 2)]


def import_files(shell: Shell) -> None:
    shell.show(FilePicker("Import a file or a folder", lambda path: shell.show(_Importing(shell, path)), folders=True))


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
    names = (f"{plain}-{number}.{suffix}" if number > 1 else f"{plain}.{suffix}" for number in range(1, 1000))
    ask = Ask(
        title, "The file to write.", partial(_write, shell, text), next((n for n in names if not Path(n).exists()), "")
    )
    shell.show(ask, "small")
