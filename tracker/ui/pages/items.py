"""The library's talents, gear and other things that are not stat blocks."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from rules.core import limits
from rules.core.game import Game
from rules.core.items import OWN, Item
from rules.core.names import valid_name
from rules.core.refusal import Refusal
from tracker.store import own_toml
from tracker.store.entries import BRING_BACK
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.lines import Line, Span, beside, fit, paragraph, spread, wrap
from tracker.ui.kit.prompt import Cursor, Keys, Prompt, cycled
from tracker.ui.kit.textbox import TextBox
from tracker.ui.pages import versions
from tracker.ui.pages.files import import_files, write_file
from tracker.ui.shell import Shell


def item_lines(game: Game, item: Item, width: int) -> list[Line]:
    lines = [fit([Span(item.name, "bold"), Span(f" {item.kind}", "muted")], width)]
    picture = game_ui_of(game).pictures.get(item.kind)
    lines += picture(item, width) if picture else []
    for key, text in item.options.items():
        for at, part in enumerate([] if key == "rows" else text.split(" ; ")):
            lines += wrap([Span("" if at else f"{key} ", "muted"), Span(part, "effect")], width, 2)
    lines += paragraph(item.text, width) if item.text else []
    return [*lines, [], [Span(" · ".join(filter(None, [item.source, item.owner])), "muted")]]


def item_form(shell: Shell, game: Game, item: Item, kept: Callable[[Item], object]) -> Form:
    """A change to a book's item is kept as the GM's own, which comes before it."""
    kind = game.item_kinds[item.kind]

    def submit(values: dict[str, str]) -> None:
        name, text = valid_name(values.pop("name")), values.pop("text")
        given = {key: value for key, value in values.items() if value}
        made = replace(item, name=name, source=OWN, text=text, options=given, owner="")
        if not (text or given):
            raise Refusal("Give it a text or some values.")
        kind.read(made)
        for old in shell.store.library.keep_item(game.key, made, item if item.source == OWN else None):
            shell.say(f"This replaces your earlier {old.name}. {BRING_BACK}")
        kept(made)

    fields = [Field(key, key.title(), item.options.get(key, ""), hint) for key, hint in kind.options.items()]
    fields = [Field("name", "Name", item.name, wide=True), *fields, Field("text", "Text", item.text, wide=True)]
    return Form(f"Your own {item.kind}", fields, submit)


def open_item(shell: Shell, game: Game, item: Item, kept: Callable[[Item], object]) -> None:
    if own_editor := game_ui_of(game).editors.get(item.kind):
        own_editor(shell, item)
    else:
        shell.show(item_form(shell, game, item, kept))


class ItemPicker(Prompt):
    """The list ends in a row for each kind that can be made new."""

    frame = "page"

    def __init__(
        self, shell: Shell, game: Game, title: str, kinds: Sequence[str], chosen: Callable[[Item], object]
    ) -> None:
        self.shell, self.game, self.title, self.kinds, self._chosen = shell, game, title, kinds, chosen
        self.search, self.cursor, self.kind = TextBox(), Cursor(), ""
        self.find()

    def find(self) -> None:
        kinds = [self.kind] if self.kind else self.kinds
        self.found = self.shell.store.library.items(self.game.key, *kinds, text=self.search.text)
        self.rows = [*self.found, *(Item(kind=kind, name="") for kind in kinds)]
        self.cursor.at = min(self.cursor.at, len(self.rows) - 1)

    def shown_again(self) -> None:
        self.find()

    def _row(self, width: int, at: int) -> Line:
        item = self.rows[at]
        if not item.name:
            return [Span(f"new {item.kind} ", "good"), Span(self.search.text.strip())]
        return spread([Span(item.name)], [Span(f" {item.kind}", "muted")], width - 2)

    def lines(self, width: int, height: int) -> list[Line]:
        counts = [Span(f" {self.kind or 'all kinds'} · {len(self.found):,}", "muted")]
        top = spread([Span("Search ", "muted"), *self.search.line(max(10, width - 32), "type a name")], counts, width)
        left = min(44, width * 2 // 5)
        rows = self.cursor.rows(len(self.rows), partial(self._row, left), left, height - 2)
        item, right = self.rows[self.cursor.at], width - left - 3
        about = (
            item_lines(self.game, item, right) if item.name else paragraph("Enter opens a blank form.", right, "muted")
        )
        return [
            top,
            [Span("─" * width, "faint")],
            *beside([(rows + [[]] * (height - 2 - len(rows)), left), (about, right)]),
        ]

    def hints(self) -> Keys:
        return [("enter", "choose"), ("tab", "kind"), ("End", "new"), ("ctrl+o", "import")]

    def show(self, item: Item) -> None:
        self.search.set(item.name)
        self.find()
        self.cursor.at = self.rows.index(item) if item in self.rows else 0

    def choose(self, item: Item) -> None:
        self._chosen(item)
        self.close()

    def press(self, key: str) -> bool:
        item = self.rows[self.cursor.at]
        if key == "enter" and item.name:
            self.choose(item)
        elif key == "enter":
            blank = replace(item, name=self.search.text.strip()[: limits.NAME])
            self.shell.show(item_form(self.shell, self.game, blank, self.show))
        elif key == "ctrl+o":
            import_files(self.shell)
        elif key == "tab":
            self.kind, self.cursor.at = cycled([*self.kinds, ""], self.kind), 0
        elif not self.cursor.press(key, len(self.rows)):
            if not self.search.press(key):
                return False
            self.cursor.at = 0
        self.find()
        return True

    def paste(self, text: str) -> None:
        self.search.insert(text.strip())
        self.find()


class ItemsPage(ItemPicker):
    def __init__(self, shell: Shell, game: Game, search: str = "") -> None:
        kinds = list(game.item_kinds)
        super().__init__(shell, game, f"Library · {game.title} · {', '.join(kinds)}", kinds, lambda item: None)
        self.paste(search)

    def hints(self) -> Keys:
        own = [
            ("ctrl+x", "remove"),
            ("ctrl+r", "earlier versions"),
            ("ctrl+t", "export TOML"),
            ("ctrl+e", "edit as text"),
        ]
        return [("enter", "edit"), *super().hints()[1:], *own]

    def choose(self, item: Item) -> None:
        open_item(self.shell, self.game, item, self.show)

    def press(self, key: str) -> bool:
        library, item = self.shell.store.library, self.rows[self.cursor.at]
        if key == "ctrl+x" and item.name:
            library.remove_item(self.game.key, item)
            self.shell.say(f"{item.name} is removed. Ctrl+Z puts it back.")
        elif key == "ctrl+e" and item.name:
            self.shell.show(item_form(self.shell, self.game, item, self.show))
        elif key == "ctrl+z":
            versions.undo(self.shell)
        elif key == "ctrl+r":
            self.shell.show(versions.VersionsPage(self.shell, partial(item_lines, self.game)))
        elif key == "ctrl+t":
            written = partial(own_toml.items_written, self.game.key, self.found)
            write_file(self.shell, f"Export {len(self.found)} things", "library", "toml", written)
        else:
            return super().press(key)
        self.find()
        return True
