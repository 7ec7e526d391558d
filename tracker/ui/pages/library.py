"""The library: search as you type, with the stat block beside the list."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from rules.core import limits
from rules.core.game import Game
from rules.core.names import unused
from rules.core.refusal import Refusal
from rules.core.state import Fighter
from tracker.games import GAMES, game_named
from tracker.store import own_toml
from tracker.store.library import Entry
from tracker.ui.kit.lines import Line, Span, beside, paragraph, spread
from tracker.ui.kit.prompt import Cursor, Keys, Prompt, cycled
from tracker.ui.kit.textbox import TextBox
from tracker.ui.look import look_of
from tracker.ui.pages.editor import editor, read_pasted
from tracker.ui.pages.files import import_files, write_file
from tracker.ui.shell import Shell


class Browser(Prompt):
    """The list ends in a row for each kind of combatant that can be made new."""

    title = "Library"
    frame = "page"

    def __init__(self, shell: Shell, game: Game) -> None:
        self.shell, self.library, self.game = shell, shell.store.library, game
        self.search, self.cursor = TextBox(), Cursor()
        self.kind = self.source = ""
        self.found: list[Entry] = []
        self._find()

    def _find(self) -> None:
        self.found = self.library.search(self.search.text, self.game.key, self.kind, self.source, limits.ENTRIES)

    def shown_again(self) -> None:
        self._find()

    @property
    def current(self) -> Entry:
        if self.cursor.at >= len(self.found):
            raise Refusal("Choose an entry first.")
        return self.found[self.cursor.at]

    def _row(self, width: int, at: int) -> Line:
        if at >= len(self.found):
            return [
                Span(f"new {look_of(self.game).kinds[at - len(self.found)]} ", "good"),
                Span(self.search.text.strip()),
            ]
        return spread([Span(self.found[at].name)], [Span(f" {self.found[at].kind}", "muted")], width - 2)

    def _block(self, width: int) -> list[Line]:
        if self.cursor.at >= len(self.found):
            pasting = " Or paste a whole stat block here." if look_of(self.game).pasted else ""
            return paragraph(f"Enter opens a blank sheet; a name is all that it needs.{pasting}", width, "muted")
        combatant = self.current.combatant()
        edited = " · with your edits" if combatant != self.current.imported() else ""
        return [
            *look_of(self.game).stat_block(self.game.state(), combatant, width),
            [],
            [Span(self.current.source + edited, "muted")],
        ]

    def lines(self, width: int, height: int) -> list[Line]:
        filters = [
            Span(f" {self.kind or 'all kinds'} · {self.source[:24] or 'all sources'} · {len(self.found):,}", "muted")
        ]
        top = spread([Span("Search ", "muted"), *self.search.line(max(10, width - 52), "type a name")], filters, width)
        left = min(44, width * 2 // 5) if width >= 60 else width
        count = len(self.found) + len(look_of(self.game).kinds)
        rows = self.cursor.rows(count, partial(self._row, left), left, height - 2)
        rows += [[]] * (height - 2 - len(rows))
        body = beside([(rows, left), (self._block(width - left - 3), width - left - 3)]) if left < width else rows
        return [top, [Span("─" * width, "faint")], *body]

    def hints(self) -> Keys:
        return [("tab", "kind"), ("ctrl+s", "source"), ("ctrl+o", "import")]

    def choose(self, chosen: Entry) -> None:
        raise NotImplementedError

    def make_new(self, kind: str, name: str) -> None:
        raise NotImplementedError

    def paste_block(self, text: str) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        if "\n" in text.strip() or "\r" in text.strip() or ":" in text:
            self.paste_block(text)
        else:
            self.search.insert(text.strip())
            self._find()

    def press(self, key: str) -> bool:
        kinds = look_of(self.game).kinds
        if key == "enter":
            if self.cursor.at < len(self.found):
                self.choose(self.current)
            else:
                self.make_new(kinds[self.cursor.at - len(self.found)], self.search.text.strip()[: limits.NAME])
            return True
        if key == "ctrl+o":
            import_files(self.shell)
            return True
        if self.cursor.press(key, len(self.found) + len(kinds)):
            return True
        if key == "tab":
            self.kind = cycled([*kinds, ""], self.kind)
        elif key == "ctrl+s":
            sources = {e.source for e in self.library.entries() if e.ruleset == self.game.key}
            self.source = cycled([*sorted(sources), ""], self.source)
        elif not self.search.press(key):
            return False
        self.cursor.at = 0
        self._find()
        return True


class Picker(Browser):
    """Choosing someone to add to a fight or a party."""

    title = "Add"

    def __init__(
        self,
        shell: Shell,
        game: Game,
        chosen: Callable[[Entry], object],
        new: Callable[[str, str], object],
        pasted: Callable[[str], object],
    ) -> None:
        super().__init__(shell, game)
        self._chosen, self._new, self._pasted = chosen, new, pasted

    def hints(self) -> Keys:
        return [("enter", "add"), ("End", "new"), *super().hints()]

    def choose(self, chosen: Entry) -> None:
        self._chosen(chosen)

    def make_new(self, kind: str, name: str) -> None:
        self._new(kind, name)

    def paste_block(self, text: str) -> None:
        self._pasted(text)


class LibraryPage(Browser):
    removed: Entry | None = None

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, game_named(GAMES[0]))
        self.title = f"Library · {self.game.title}"

    def hints(self) -> Keys:
        own = [("ctrl+d", "duplicate"), ("ctrl+g", "game"), ("ctrl+x", "remove"), ("ctrl+t", "export TOML")]
        return [("enter", "edit"), *super().hints(), *own]

    def _show(self, kept: Entry) -> None:
        self._find()
        if kept not in self.found:
            self.search.set(kept.name)
            self.kind = self.source = ""
            self._find()
        self.cursor.at = next((at for at, other in enumerate(self.found) if other.key == kept.key), 0)

    def _add(self, title: str, combatant: Fighter, doubts: list[tuple[str, str]] | None = None) -> None:
        self.shell.show(
            editor(self.game, title, combatant, lambda c: self._show(self.library.add(self.game.key, c)), doubts=doubts)
        )

    def choose(self, chosen: Entry) -> None:
        self.shell.show(
            editor(
                self.game, f"Edit {chosen.name}", chosen.combatant(), lambda c: self._show(self.library.edit(chosen, c))
            )
        )

    def make_new(self, kind: str, name: str) -> None:
        self._add("New entry", self.game.created(name or kind.title(), {"kind": kind}))

    def paste_block(self, text: str) -> None:
        self._add("Pasted: check the fields marked ?", *read_pasted(self.game, text))

    def press(self, key: str) -> bool:
        match key:
            case "ctrl+d":
                name = unused(self.current.name, (other.name for other in self.library.entries()))
                self._add(f"A copy of {self.current.name}", replace(self.current.combatant(), name=name))
            case "ctrl+g":
                self.game = game_named(cycled(GAMES, self.game.key))
                self.title, self.kind, self.source, self.cursor.at = f"Library · {self.game.title}", "", "", 0
            case "ctrl+x":
                self.removed = self.current
                self.library.remove(self.removed)
                self.shell.say(f"{self.removed.name} is removed. Ctrl+Z puts it back.")
            case "ctrl+z" if self.removed:
                self.library.put_back(self.removed)
            case "ctrl+t":
                write_file(
                    self.shell,
                    f"Export {len(self.found)} entries",
                    "library",
                    "toml",
                    partial(own_toml.written, self.found),
                )
            case _:
                return super().press(key)
        self._find()
        return True
