"""The home screen: the saved fights, the bin, and the examples."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rules.core.names import counted, folded
from rules.core.refusal import Refusal
from rules.core.state import Fighter
from tracker.fight import branches
from tracker.games import GAMES, game_named
from tracker.store import campaigns, examples
from tracker.store.fights import Listing
from tracker.store.party import Party
from tracker.store.party_history import Replay
from tracker.ui.kit.lines import Line, Span, cell, flow, key_hint, paragraph
from tracker.ui.kit.prompt import Ask, Cursor, Keys, Prompt
from tracker.ui.kit.textbox import TextBox
from tracker.ui.pages import recap_export, sessions
from tracker.ui.pages.files import import_files
from tracker.ui.pages.library import LibraryPage
from tracker.ui.pages.new_fight import new_fight_form
from tracker.ui.pages.party import PartyPage
from tracker.ui.shell import Shell
from tracker.views.plain_text import listing_row

_PLACES = (
    ("n", "new fight"),
    ("p", "party"),
    ("@", "session"),
    ("l", "library"),
    ("i", "import"),
    ("b", "bin"),
    ("q", "quit"),
)
_ON_A_FIGHT = (("r", "replay"), ("e", "rename"), ("c", "copy"), ("O", "rematch"), ("W", "recap"), ("x", "delete"))


_ROWS_FOR_THE_FACE = 18
_NAME = (
    "┏━┓┏━┓╻ ╻┏┓╻╺┳┓╻┏ ┏━╸┏━╸┏━┓┏━╸┏━┓",
    "┣┳┛┃ ┃┃ ┃┃┗┫ ┃┃┣┻┓┣╸ ┣╸ ┣━┛┣╸ ┣┳┛",
    "╹┗╸┗━┛┗━┛╹ ╹╺┻┛╹ ╹┗━╸┗━╸╹  ┗━╸╹┗╸",
)
_DICE = (("⬢", "yellow"), ("◆", "green"), ("■", "blue"), ("⬡", "red"), ("◇", "purple"), ("□", "black"))


def _face(width: int, is_ascii: bool) -> list[Line]:
    said = [Span("The whole fight at a glance.", "bold")], [Span("Genesys, Star Wars and Spec Ops", "muted")]
    if is_ascii or width < 2 * len(_NAME[0]):
        return [[Span("Roundkeeper  ", "key"), *said[0]], []]
    dice = [Span(f"{die} ", ink) for die, ink in _DICE]
    return [*([Span(f"{row}   ", "key"), *beside] for row, beside in zip(_NAME, (dice, *said), strict=True)), []]


class _Example(NamedTuple):
    label: str
    about: str
    run: Callable[[], object]


class _BinnedMember(NamedTuple):
    party: Party
    member: Fighter


_Row = Listing | Party | _BinnedMember | _Example


class Home(Prompt):
    title = "Roundkeeper"
    frame = "page"

    def __init__(self, shell: Shell) -> None:
        self.shell, self.fights = shell, shell.store.fights
        self.cursor, self.search = Cursor(), TextBox()
        self.searching = self.in_bin = False
        self.rows: list[_Row] = []
        self.shown_again()

    def _examples(self) -> list[_Example]:
        shell, titles = self.shell, {key: game_named(key).title for key in GAMES if examples.has(f"{key}-demo")}
        return [
            _Example("A guided first fight", "the six keys that matter, in two minutes", shell.tutorial),
            *(
                _Example(f"Play the {titles[key]} example", "a fight under way", partial(shell.demo, key))
                for key in titles
            ),
            *(_Example(title, about, partial(shell.demo, name)) for name, (title, about) in examples.FURTHER.items()),
            *(
                _Example(f"Watch a {titles[key]} fight", "a finished one, in replay", partial(self._watch_example, key))
                for key in titles
            ),
        ]

    def _watch_example(self, key: str) -> None:
        self.shell.replay(examples.load(f"{key}-finished"))

    def _binned_campaigns_and_members(self, words: list[str]) -> list[_Row]:
        named: list[tuple[str, _Row]] = []
        with suppress(Refusal):
            named += [(party.campaign, party) for party in self.shell.store.parties.all(binned=True)]
            for party in self.shell.store.parties.all():
                members = Replay(party).in_the_bin()
                named += [(f"{each.name} {party.campaign}", _BinnedMember(party, each)) for each in members]
        return [row for name, row in named if all(word in folded(name) for word in words)]

    def shown_again(self) -> None:
        words = folded(self.search.text).split()
        found = [
            f for f in self.fights.list(self.in_bin) if all(word in folded(" ".join(listing_row(f))) for word in words)
        ]
        binned = self._binned_campaigns_and_members(words) if self.in_bin else []
        self.rows = [*binned, *found, *(() if words or self.in_bin else self._examples())]
        self.cursor.at = max(0, min(self.cursor.at, len(self.rows) - 1))
        self.title = "The bin" if self.in_bin else ""

    def _row(self, width: int, at: int) -> Line:
        row = self.rows[at]
        name = max(16, min(40, width - 62))
        if isinstance(row, _Example):
            return [*cell(row.label, max(28, name + 1), "good"), Span(row.about, "muted")]
        if isinstance(row, _BinnedMember):
            about = f" a member of {row.party.campaign or 'the party'}"
            return [*cell(row.member.name, name, "party"), Span(about, "muted")]
        if isinstance(row, Party):
            held = f" the campaign: {counted(len(row.members), 'member')}, {counted(len(row.binned_fights), 'fight')}"
            return [*cell(row.campaign or "No campaign", name, "party"), Span(held, "muted")]
        title, campaign, game, when, stage = listing_row(row)
        if row.header is None:
            return [*cell(title, name), Span(f" {stage}", "bad")]
        columns = (
            cell(f" {campaign}", 14 + max(0, min(12, width - 102)), "party")
            + cell(f" {game}", 10)
            + cell(f" {when}", 18, "muted")
        )
        return [*cell(title, name), *columns, Span(stage, "" if row.header.outcome else "warn")]

    def lines(self, width: int, height: int) -> list[Line]:
        top = flow((key_hint(key, label) for key, label in _PLACES), width, "   ")
        if self.searching or self.search.text:
            top = [[Span("Search ", "muted"), *self.search.line(width - 7, "name, campaign, game or outcome")]]
        head = [
            *(_face(width, self.shell.is_ascii) if height > _ROWS_FOR_THE_FACE and not self.in_bin else []),
            *top,
            [Span("─" * width, "faint")],
        ]
        if not self.search.text and not self.in_bin and not isinstance(self.rows[0], Listing):
            head += [
                *paragraph("Welcome. Press Enter for a short guided fight, or n to prepare your own.", width, "bold"),
                [],
            ]
        rows = self.cursor.rows(len(self.rows), partial(self._row, width), width, height - len(head))
        return head + (
            rows or paragraph("No fight matches." if self.search.text else "The bin is empty.", width, "muted")
        )

    other_keys = _PLACES

    def hints(self) -> Keys:
        if self.in_bin:
            return [("enter", "restore"), ("/", "search"), ("b", "back to the fights")]
        if self.searching:
            return [("enter", "done"), ("escape", "clear")]
        on_fight = self.rows and isinstance(self.rows[self.cursor.at], Listing)
        return (
            [("enter", "resume"), *_ON_A_FIGHT, ("/", "search")] if on_fight else [("enter", "open"), ("↑↓", "choose")]
        )

    def _session(self, row: _Row | None) -> None:
        """Of the selected fight's campaign, or else of the first party."""
        if isinstance(row, Listing) and row.header:
            ruleset, campaign = row.header.ruleset, row.header.campaign
        elif parties := self.shell.store.parties.all():
            ruleset, campaign = parties[0].ruleset, parties[0].campaign
        else:
            raise Refusal("A session belongs to a campaign. Begin one under p, or make a fight with n.")
        sessions.toggle(self.shell, game_named(ruleset), campaign, lambda undo: None)

    def _on_fight(self, key: str, fight: Listing) -> None:
        shell, fights = self.shell, self.fights
        match key:
            case "enter" if self.in_bin:
                shell.say(f"{shell.store.restore(fight)} is back among the fights.", "good")
            case _ if self.in_bin:
                raise Refusal("Restore it first, with Enter.")
            case "enter":
                shell.open_fight(fight)
            case "r":
                shell.replay(fights.read(fight))
            case "e":
                ask = Ask(f"Rename {fight.name}", "", partial(fights.rename, fight), fight.name)
                shell.show(ask, "small")
            case "c":
                copy = fights.copy_of(fight)
                # A copy of a fight that is only prepared is as good as the first.
                copy.encounter.carries = not copy.encounter.state.round
                shell.store.keep(copy)
                shell.say(f"Copied as {copy.encounter.name}.", "good")
            case "O":
                shell.play_new(branches.rematch(fights.read(fight)))
            case "W":
                recap_export.export(shell, fights.read(fight))
            case "x":
                fights.delete(fight)
                shell.say(f"{fight.name} is in the bin. b opens the bin.")

    def press(self, key: str) -> bool:
        row = self.rows[self.cursor.at] if self.rows else None
        if self.cursor.press(key, len(self.rows)):
            return True
        if key == "escape":
            self.search.set("")
            self.searching = self.in_bin = False
        elif self.searching:
            self.searching = key != "enter"
            self.search.press(key)
        elif isinstance(row, _Example) and key == "enter":
            row.run()
        elif isinstance(row, _BinnedMember) and key == "enter":
            self.shell.store.parties.bring_back(game_named(row.party.ruleset), row.party.campaign, row.member)
            self.shell.say(f"{row.member.name} is back in the party.", "good")
        elif isinstance(row, Party) and key == "enter":
            campaigns.restore(self.shell.store, row)
            self.shell.say(f"{row.campaign or 'The party'} is back, with its fights.", "good")
        elif isinstance(row, Listing) and key in ("enter", *dict(_ON_A_FIGHT)):
            self._on_fight(key, row)
        elif key == "/":
            self.searching, self.cursor.at = True, 0
        elif key == "b":
            self.in_bin, self.cursor.at = not self.in_bin, 0
        elif key == "n":
            self.shell.show(new_fight_form(self.shell), "small")
        elif key in ("p", "l"):
            self.shell.show(PartyPage(self.shell) if key == "p" else LibraryPage(self.shell))
        elif key == "@":
            self._session(row)
        elif key == "i":
            import_files(self.shell)
        elif key == "q":
            self.shell.leave()
        self.shown_again()
        return True

    def paste(self, text: str) -> None:
        if self.searching:
            self.search.insert(text.strip())
            self.shown_again()
