"""Searchable tables: the rules reference, and the help."""

from collections.abc import Callable, Collection

from rules.core.game import Game, Page
from rules.core.items import Item, written_options
from rules.core.names import folded
from tracker.fight.language import usages
from tracker.ui.controller import Action
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Line, Span, cell, key_name, paragraph, wrap
from tracker.ui.kit.prompt import Keys, Prompt
from tracker.ui.kit.reader import Reader
from tracker.ui.kit.textbox import TextBox

_MOST_ITEMS = 40
EVERYWHERE = (
    ("1-9 ↑↓", "Select a card; two digits in a row are one number"),
    ("!", "Allow what a rule has just refused"),
    ("Esc", "Cancel; put the strip's menu away"),
    ("PgUp PgDn", "Scroll the log, or the one pane that is shown"),
    ("←→ Enter", "Choose in the strip's menu, and do it"),
    ("Mouse", "Click anything; drag over text to copy it"),
    ("Ctrl+Q", "Quit; all is saved"),
)


# What GMs ask, in their own words. A name in braces stands for that action's key.
_HOW_TO = (
    ("reinforcements", "Add them, then {more} w and their round. {reinforce} brings them in. Also: waves, backup."),
    ("recap", "{end} W writes one, or shows it; p there adds your own paragraph. Also: summary, report."),
    ("read aloud", "{page} is your own page: boxed text, objectives, treasure and loot, reminders and timers."),
    ("a mistake", "{undo} takes the last step back. {steps} corrects an earlier one. Also: fix, wrong, oops."),
    ("what happened", "{read} shows the last turns in full, and PgUp scrolls the log."),
)


def help_pages(game: Game, actions: Collection[Action], strip: Prompt) -> list[Page]:
    key_of = {action.name: key_name(action.key) for action in actions}
    how_to = tuple((topic, text.format_map(key_of)) for topic, text in (*game_ui_of(game).how_to, *_HOW_TO))
    keys = tuple((key_name(action.key), action.help) for action in actions if action.key)
    commands = tuple((word, f"{usage}\n{help_}") for word, (usage, help_) in (usages(None) | usages(game)).items())
    now = tuple((key_name(key), label) for key, label in strip.hints())
    return [
        Page(f"Now: {strip.title}", now),
        Page("Keys", keys + EVERYWHERE),
        Page("How to", how_to),
        Page("Commands, after :", commands),
    ]


class Reference(Reader):
    """`look_up` gives further things by name, once something is typed."""

    takes_question_mark = True

    def __init__(self, title: str, pages: list[Page], look_up: Callable[[str], list[Item]] = lambda text: []) -> None:
        super().__init__(title, self._found)
        self.pages, self.look_up, self.box = pages, look_up, TextBox()

    def _from_the_library(self) -> Page:
        items = self.look_up(self.box.text)[:_MOST_ITEMS] if len(self.box.text.strip()) > 1 else []
        said = [". ".join(filter(None, [written_options(item.options), item.text])) for item in items]
        rows = [(item.name, f"{text}\n{item.kind}, {item.source}") for item, text in zip(items, said, strict=True)]
        return Page("In your library", tuple(rows))

    def _found(self, width: int) -> list[Line]:
        words = folded(self.box.text).split()
        lines: list[Line] = []
        for page in (*self.pages, self._from_the_library()):
            rows = [row for row in page.rows if all(word in folded(" ".join((page.title, *row))) for word in words)]
            pad = min(28, max((len(name) for name, _ in rows), default=0) + 2)
            if rows:
                lines.append([Span(page.title, "bold")])
            for name, text in rows:
                for at, part in enumerate(text.split("\n")):
                    lines += wrap(
                        [*cell("" if at else name, pad, "key"), Span(part, "muted" if at else "")], width, pad
                    )
            if rows:
                lines.append([])
        return lines or paragraph("Nothing has those words in it.", width, "muted")

    def lines(self, width: int, height: int) -> list[Line]:
        return [
            [Span("Search ", "muted"), *self.box.line(width - 7, "type a word")],
            *super().lines(width, height - 1),
        ]

    def hints(self) -> Keys:
        return [("↑↓", "scroll"), ("pagedown", "page")]

    def press(self, key: str) -> bool:
        if key not in ("home", "end", "?") and self.box.press(key):
            return super().press("home")
        return super().press(key)

    def paste(self, text: str) -> None:
        self.box.insert(text.strip())
