"""The library: search as you type, with the stat block beside the list."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from rules.core import limits
from rules.core.game import Game
from rules.core.items import Item
from rules.core.names import folded, unused
from rules.core.refusal import Refusal
from rules.core.state import Fighter
from tracker.data_folder import StoreLookup
from tracker.games import GAMES, game_named
from tracker.store import own_toml
from tracker.store.entries import Entry
from tracker.store.search import mentions
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.form import Form
from tracker.ui.kit.lines import Line, Span, beside, paragraph, spread
from tracker.ui.kit.prompt import Cursor, Keys, Prompt, cycled
from tracker.ui.kit.textbox import TextBox
from tracker.ui.pages import versions
from tracker.ui.pages.editor import Doubts, editor, new_sheet, read_pasted
from tracker.ui.pages.files import import_files, write_file
from tracker.ui.pages.items import ItemsPage, item_lines, open_item
from tracker.ui.shell import Shell

_FEWEST_OF_A_KIND, _MOST_OF_A_KIND = 3, 200
_SEEN_AT_ONCE = 8


class _New(NamedTuple):
    """A row that opens a sheet: a blank one of some kind, or a draft."""

    kind: str
    draft: dict[str, str] | None = None


def _is_meant(text: str, name: str, shortest_part: int) -> bool:
    """Each typed word begins a word of the name, or is a part of it that is too long to be there by chance."""
    words = re.findall(r"\w+", folded(name))
    return all(
        any(word.startswith(typed) or (len(typed) >= shortest_part and typed in word) for word in words)
        for typed in re.findall(r"\w+", folded(text))
    )


class Browser(Prompt):
    """There is a row for each kind of combatant that can be made new: first, or after the matches of a search."""

    title = "Library"
    frame = "page"
    shortest_part = 1
    makes_new = True

    def __init__(self, shell: Shell, game: Game) -> None:
        self.shell, self.library, self.game = shell, shell.store.library, game
        self.search, self.cursor = TextBox(), Cursor()
        self.kind = self.source = ""
        self.by_strength = False
        self._might: dict[int, tuple[Entry, float]] = {}
        self.found: list[Entry] = []
        self._find()

    def _find(self) -> None:
        text = self.search.text
        self.found = self.entries()
        drafts = self.shell.memory.drafts.get(self.game.key, {}) if self.makes_new else {}
        # The best matches come first, so the doubtful ones are at the end. They stand below the new rows: a new name
        # is never taken for one of them.
        sure = len(self.found)
        while sure and not _is_meant(text, self.found[sure - 1].name, self.shortest_part):
            sure -= 1
        # But a word that several stat blocks use is a kind of foe.
        of_a_kind = list(takewhile(partial(mentions, words=text), self.found[sure : sure + _MOST_OF_A_KIND]))
        sure += len(of_a_kind) if len(of_a_kind) >= _FEWEST_OF_A_KIND else 0
        if self.by_strength:
            self.found = [*self._strongest_first(self.found[:sure]), *self._strongest_first(self.found[sure:])]
        new = list(map(_New, self.kinds() if self.makes_new else ()))
        # Under a long list of matches, the row for a new PC would be out of sight.
        early = _SEEN_AT_ONCE if text.strip() and sure > 2 * _SEEN_AT_ONCE else sure
        self.rows: list[Entry | Item | _New] = [
            *(_New(values["kind"], values) for name, values in drafts.items() if folded(text.strip()) in folded(name)),
            *(() if text.strip() else new),
            *self.found[:early],
            *new[: early < sure],
            *self.found[early:sure],
            *self.items(),
            *(new[early < sure :] if text.strip() else ()),
            *self.found[sure:],
        ]
        self.cursor.at = max(0, min(self.cursor.at, len(self.rows) - 1))

    def _strongest_first(self, entries: list[Entry]) -> list[Entry]:
        for entry in entries:
            if id(entry) not in self._might:
                self._might[id(entry)] = entry, self.game.might(entry.combatant())
        return sorted(entries, key=lambda entry: -self._might[id(entry)][1])

    def kinds(self) -> Sequence[str]:
        return game_ui_of(self.game).kinds

    def entries(self) -> list[Entry]:
        return self.library.search(self.search.text, self.game.key, self.kind, self.source, limits.ENTRIES)

    def items(self) -> list[Item]:
        """Talents, gear and the like, where they are wanted beside the stat blocks."""
        return []

    def shown_again(self) -> None:
        self._find()

    @property
    def current(self) -> Entry:
        row = self.rows[self.cursor.at]
        if not isinstance(row, Entry):
            raise Refusal("Choose a stat block first.")
        return row

    def _row(self, width: int, at: int) -> Line:
        row = self.rows[at]
        if isinstance(row, Entry | Item):
            return spread([Span(row.name)], [Span(f" {row.kind}", "muted")], width - 3)
        if row.draft:
            return [Span("draft ", "warn"), Span(row.draft["name"])]
        return [Span(f"new {row.kind.replace('pc', 'PC')} ", "good"), Span(self.search.text.strip())]

    def _open(self, row: Entry | Item | _New) -> None:
        if isinstance(row, Entry):
            self.choose(row)
        elif isinstance(row, Item):
            open_item(self.shell, self.game, row, lambda item: None)
        elif row.draft:
            kinds = game_ui_of(self.game).kinds
            self.make_new(row.kind if row.kind in kinds else kinds[0], row.draft["name"]).fill(row.draft)
        else:
            self.make_new(row.kind, self.search.text.strip()[: limits.NAME])

    def _block(self, width: int) -> list[Line]:
        if not self.rows:
            return paragraph("Nothing in the library matches.", width, "muted")
        row = self.rows[self.cursor.at]
        if isinstance(row, Item):
            return item_lines(self.game, row, width)
        if isinstance(row, _New) and row.draft:
            return paragraph("Enter carries on with this sheet, and Delete drops it.", width, "muted")
        if isinstance(row, _New):
            pasting = " Or paste a whole stat block here." if game_ui_of(self.game).pasted else ""
            return paragraph(f"Enter opens a blank sheet; a name is all that it needs.{pasting}", width, "muted")
        combatant = self.current.combatant()
        edited = " · with your edits" if self.current.is_edited else ""
        lookup = StoreLookup(self.shell.store, self.game)
        return [
            *game_ui_of(self.game).stat_block(self.game.state(), self.game.joined(combatant, lookup, ""), width),
            [],
            [Span(self.current.source + edited, "muted")],
        ]

    def lines(self, width: int, height: int) -> list[Line]:
        count_ = f"{len(self.found):,}{', strongest first' if self.by_strength else ''}"
        filters = [Span(f" {self.kind or 'all kinds'} · {self.source[:24] or 'all sources'} · {count_}", "muted")]
        top = spread(
            [Span("Search ", "muted"), *self.search.line(max(10, width - 52), "a name, or a tag")], filters, width
        )
        left = min(44, width * 2 // 5) if width >= 60 else width
        count = len(self.rows)
        rows = self.cursor.rows(count, partial(self._row, left), left, height - 2)
        rows += [[]] * (height - 2 - len(rows))
        body = beside([(rows, left), (self._block(width - left - 3), width - left - 3)]) if left < width else rows
        return [top, [Span("─" * width, "faint")], *body]

    def hints(self) -> Keys:
        return [("tab", "kind"), ("ctrl+s", "source"), ("ctrl+l", "by strength"), ("ctrl+o", "import")]

    def choose(self, chosen: Entry) -> None:
        raise NotImplementedError

    def make_new(self, kind: str, name: str) -> Form:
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
        kinds = self.kinds()
        if key in ("enter", "delete") and not self.rows:
            return True
        if key == "enter":
            self._open(self.rows[self.cursor.at])
            return True
        if key == "delete" and isinstance(row := self.rows[self.cursor.at], _New) and row.draft:
            self.shell.memory.keep_draft(self.game.key, row.draft["name"], None)
            self._find()
            return True
        if key == "end" and self.makes_new:
            self.cursor.at = self.rows.index(_New(kinds[0]))
            return True
        if key == "ctrl+o":
            import_files(self.shell)
            return True
        if self.cursor.press(key, len(self.rows)):
            return True
        if key == "tab":
            self.kind = cycled([*kinds, ""], self.kind)
        elif key == "ctrl+l":
            self.by_strength = not self.by_strength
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
    # Here a short word is likelier to be a new name: Ann is no Cannoneer.
    shortest_part = 5

    def __init__(
        self,
        shell: Shell,
        game: Game,
        chosen: Callable[[Entry], object],
        new: Callable[[str, str], Form],
        pasted: Callable[[str], object],
    ) -> None:
        super().__init__(shell, game)
        self._chosen, self._new, self._pasted = chosen, new, pasted

    def hints(self) -> Keys:
        return [("enter", "add"), *([("End", "new")] if self.search.text else []), *super().hints()]

    def choose(self, chosen: Entry) -> None:
        self._chosen(chosen)

    def make_new(self, kind: str, name: str) -> Form:
        return self._new(kind, name)

    def paste_block(self, text: str) -> None:
        self._pasted(text)


class LibraryPage(Browser):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, game_named(GAMES[0]))
        self.title = f"Library · {self.game.title}"

    def hints(self) -> Keys:
        own = [
            ("ctrl+d", "duplicate"),
            ("ctrl+g", "game"),
            ("ctrl+x", "remove"),
            ("ctrl+z", "undo"),
            ("ctrl+r", "earlier versions"),
            ("ctrl+t", "export TOML"),
        ]
        return [("enter", "edit"), ("ctrl+b", ", ".join(list(self.game.item_kinds)[:2])), *super().hints(), *own]

    def items(self) -> list[Item]:
        text = self.search.text.strip()
        return self.library.items(self.game.key, text=text) if text and not (self.kind or self.source) else []

    def _show(self, kept: Entry) -> None:
        self._find()
        if kept not in self.found:
            self.search.set(kept.name)
            self.kind = self.source = ""
            self._find()
        keys = [row.key if isinstance(row, Entry) else None for row in self.rows]
        self.cursor.at = keys.index(kept.key) if kept.key in keys else 0

    def _add(self, title: str, combatant: Fighter, doubts: Doubts | None = None) -> Form:
        def keep(made: Fighter) -> None:
            self._show(self.library.add(self.game.key, made))

        form = new_sheet(self.shell, self.game, title, combatant, keep, doubts)
        self.shell.show(form)
        return form

    def choose(self, chosen: Entry) -> None:
        self.shell.show(
            editor(
                self.shell,
                self.game,
                f"Edit {chosen.name}",
                chosen.combatant(),
                lambda c: self._show(self.library.edit(chosen, c)),
            )
        )

    def make_new(self, kind: str, name: str) -> Form:
        return self._add("New entry", self.game.created(name or kind.title(), {"kind": kind}))

    def paste_block(self, text: str) -> None:
        self._add("Pasted: check the fields marked ?", *read_pasted(self.game, text))

    def press(self, key: str) -> bool:
        match key:
            case "ctrl+b":
                self.shell.show(ItemsPage(self.shell, self.game, self.search.text))
            case "ctrl+d":
                name = unused(self.current.name, (other.name for other in self.library.entries()))
                self._add(f"A copy of {self.current.name}", replace(self.current.combatant(), name=name))
            case "ctrl+g":
                self.game = game_named(cycled(GAMES, self.game.key))
                self.title, self.kind, self.source, self.cursor.at = f"Library · {self.game.title}", "", "", 0
            case "ctrl+x":
                self.library.remove(self.current)
                self.shell.say(f"{self.current.name} is removed. Ctrl+Z puts it back.")
            case "ctrl+z":
                versions.undo(self.shell)
            case "ctrl+r":
                self.shell.show(versions.VersionsPage(self.shell, partial(item_lines, self.game)))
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
