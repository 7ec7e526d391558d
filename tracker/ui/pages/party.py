"""The parties of all campaigns, between fights."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rules.core.game import Game
from rules.core.names import folded, valid_name
from rules.core.state import Fighter
from tracker.games import GAMES, game_named
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.lines import Line, Span, bar, beside, paragraph, spread
from tracker.ui.kit.prompt import Cursor, Keys, Prompt
from tracker.ui.look import look_of
from tracker.ui.pages import sessions
from tracker.ui.pages.editor import Doubts, editor, new_sheet, read_pasted
from tracker.ui.pages.library import Picker
from tracker.ui.shell import Shell


def game_field() -> Field:
    titles = [game_named(key).title for key in GAMES]
    return Field("game", "Game", titles[0], choices=titles)


class _Row(NamedTuple):
    game: Game
    campaign: str
    # None in the campaign's own row.
    member: Fighter | None = None


class PartyPage(Prompt):
    title = "Parties"
    frame = "page"

    def __init__(self, shell: Shell) -> None:
        self.shell, self.parties, self.cursor = shell, shell.store.parties, Cursor()
        self._undo: Callable[[], None] | None = None
        self.shown_again()

    def shown_again(self) -> None:
        self.rows: list[_Row] = []
        self._sessions = {}
        for party in self.parties.all():
            game = game_named(party.ruleset)
            self.rows += [_Row(game, party.campaign, each) for each in (None, *party.combatants())]
            self._sessions[game, party.campaign] = f" · session {party.session.number}" if party.session else ""

    def _row(self, width: int, at: int) -> Line:
        game, campaign, member = self.rows[at]
        if member is None:
            return [
                Span(campaign or "No campaign", "bold"),
                Span(f" · {game.title}{self._sessions[game, campaign]}", "muted"),
            ]
        taken, most = game.hurt(member)
        health = (
            [Span(" dead", "bad")] if member.state == "dead" else [*bar(taken, most, 6), Span(f" {taken:2}/{most:<2}")]
        )
        return spread([Span(f"  {member.name}", "party")], health, width - 2)

    def lines(self, width: int, height: int) -> list[Line]:
        if not self.rows:
            text = "No party yet. Press n to begin a campaign; or just fight, and the PCs are kept at the end."
            return paragraph(text, width, "muted")
        left = min(44, width * 2 // 5)
        rows = self.cursor.rows(len(self.rows), partial(self._row, left), left, height)
        row, right = self.rows[self.cursor.at], width - left - 3
        hint = paragraph("+ adds a member. In a fight of this campaign, p brings them all in.", right, "muted")
        block = look_of(row.game).stat_block(row.game.state(), row.member, right) if row.member else hint
        return beside([(rows + [[]] * (height - len(rows)), left), (block, right)])

    def hints(self) -> Keys:
        keys = [
            ("+", "add"),
            ("enter", "edit"),
            ("r", "rest"),
            ("x", "remove"),
            ("S", "session"),
            *([("u", "undo")] if self._undo else []),
        ]
        return [*(keys if self.rows else []), ("n", "new campaign")]

    def _add(self, game: Game, campaign: str) -> None:
        def keep(member: Fighter) -> None:
            self.parties.add(game, campaign, game.enlisted(member))
            picker.close()

        def edit(member: Fighter, doubts: Doubts | None = None) -> Form:
            form = new_sheet(self.shell, game, "New member", game.enlisted(member), keep, doubts)
            self.shell.show(form)
            return form

        picker: Picker = Picker(
            self.shell,
            game,
            chosen=lambda entry: edit(entry.combatant()),
            new=lambda kind, name: edit(game.created(name or "New", {"kind": kind})),
            pasted=lambda text: edit(*read_pasted(game, text)),
        )
        self.shell.show(picker)

    def _new(self, values: dict[str, str]) -> None:
        game, campaign = game_named(values["game"]), valid_name(values["name"])
        self.parties.update(game, campaign, list)
        self.shown_again()
        self.cursor.at = next(
            at for at, row in enumerate(self.rows) if row.game is game and folded(row.campaign) == folded(campaign)
        )

    def _rest(self, game: Game, campaign: str) -> None:
        back: list[tuple[Fighter, Fighter]] = []

        def rest(members: list[Fighter]) -> list[Fighter]:
            back.extend((game.rested(member), member) for member in members)
            return [rested for rested, _ in back]

        self.parties.update(game, campaign, rest)
        self._undo = partial(self.parties.edit, game, campaign, back)
        self.shell.say("The party has had a night's rest.", "good")

    def _remove(self, game: Game, campaign: str, name: str) -> None:
        def put_back(at: int, member: Fighter) -> None:
            self.parties.update(game, campaign, lambda now: [*now[:at], member, *now[at:]])

        def remove(members: list[Fighter]) -> list[Fighter]:
            for at, member in enumerate(members):
                if member.name == name:
                    self._undo = partial(put_back, at, member)
                    return members[:at] + members[at + 1 :]
            return members

        self.parties.update(game, campaign, remove)
        self.shell.say(f"{name} has left the party.", "good")

    def _edit(self, game: Game, campaign: str, member: Fighter) -> None:
        def keep(edited: Fighter) -> None:
            self.parties.edit(game, campaign, [(member, edited)])

        self.shell.show(editor(self.shell, game, f"Edit {member.name}", member, keep, current=True))

    def _change(self, key: str, row: _Row) -> None:
        game, campaign, member = row
        if key == "u" and (undo := self._undo):
            self._undo = None
            undo()
        elif key == "S":
            sessions.toggle(self.shell, game, campaign)
        elif key == "r":
            self._rest(game, campaign)
        elif key == "x" and member:
            self._remove(game, campaign, member.name)
        self.shown_again()

    def press(self, key: str) -> bool:
        if key == "n":
            form = Form("New campaign", [Field("name", "Name", wide=True), game_field()], self._new)
            self.shell.show(form, "small")
        elif self.rows and key in ("+", "enter", "e"):
            game, campaign, member = self.rows[self.cursor.at]
            if key == "+" or member is None:
                self._add(game, campaign)
            else:
                self._edit(game, campaign, member)
        elif self.rows and key in ("r", "x", "u", "S"):
            self._change(key, self.rows[self.cursor.at])
        else:
            return self.cursor.press(key, len(self.rows))
        return True
