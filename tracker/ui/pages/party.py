"""The parties of all campaigns, between fights."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rules.core.game import Game
from rules.core.items import Item, written_options
from rules.core.names import counted, folded, valid_name
from rules.core.state import Fighter
from tracker.data_folder import StoreLookup
from tracker.games import game_named
from tracker.store import campaigns
from tracker.store.party_history import Question, Replay
from tracker.ui.game_ui import PartyLine, game_ui_of
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.lines import Line, Span, beside, key_hint, paragraph, spread
from tracker.ui.kit.prompt import Ask, Cursor, Keys, Prompt
from tracker.ui.pages import characters, party_questions, sessions
from tracker.ui.pages.editor import Doubts, editor, new_sheet, read_pasted
from tracker.ui.pages.items import ItemPicker
from tracker.ui.pages.library import Picker
from tracker.ui.pages.new_fight import found, game_called, game_field
from tracker.ui.shell import Shell

_PAGE = 10


class _Row(NamedTuple):
    game: Game
    campaign: str
    # Both are None in the campaign's own row.
    member: Fighter | None = None
    question: Question | None = None


def _can_be_equipped(row: _Row) -> bool:
    return bool(row.member and game_ui_of(row.game).gear and "gear" in row.game.sheet(row.member))


class PartyPage(Prompt):
    title = "Parties"
    frame = "page"
    other_keys = (("↑↓", "choose"), ("PgUp PgDn", "scroll the sheet"))

    def __init__(self, shell: Shell) -> None:
        self.shell, self.parties, self.cursor = shell, shell.store.parties, Cursor()
        self._scrolled = 0
        self._undo: Callable[[], None] | None = None
        self.shown_again()

    def shown_again(self) -> None:
        self.rows: list[_Row] = []
        self._sessions, self._house, self._lines = {}, {}, {}
        for party in self.parties.all():
            game = game_named(party.ruleset)
            self.rows.append(_Row(game, party.campaign))
            self.rows += [_Row(game, party.campaign, question=each) for each in Replay(party).questions]
            self.rows += [_Row(game, party.campaign, each) for each in party.combatants()]
            self._house[game, party.campaign] = party.house_rules()
            self._lines[game, party.campaign] = party_questions.wanted(self.shell, game, party.campaign)
            self._sessions[game, party.campaign] = f" · session {party.session.number}" if party.session else ""
        self.cursor.at = max(0, min(self.cursor.at, len(self.rows) - 1))

    def _lines_for(self, row: _Row) -> dict[str, PartyLine]:
        return {
            each.key: each for each in self._lines[row.game, row.campaign] if row.member or not each.is_for_a_member
        }

    def _row(self, width: int, at: int) -> Line:
        game, campaign, member, question = self.rows[at]
        if question:
            return [Span(f"  ? {question.text}", "warn")]
        if member is None:
            title = game.title_under(self._house[game, campaign])
            return [
                Span(campaign or "No campaign", "bold"),
                Span(f" · {title}{self._sessions[game, campaign]}", "muted"),
            ]
        health = game_ui_of(game).health(member)
        if member.state != "up":
            health = [Span(f" {member.state}", "bad")]
        return spread([Span(f"  {member.name}", "party")], health, width - 2)

    def _about(self, row: _Row, width: int) -> list[Line]:
        if row.question:
            for_now = f"Enter settles it. Until then: {row.question.for_now}."
            return [*paragraph(row.question.text, width), [], *paragraph(for_now, width, "muted")]
        if row.member:
            setting = self.shell.store.parties.of(row.game, row.campaign).setting
            member = row.game.joined(row.member, StoreLookup(self.shell.store, row.game), setting)
            return game_ui_of(row.game).stat_block(row.game.state(), member, width)
        said = "i takes a player's file, from OggDude's generator or Hyperdrive, and + adds a member by hand."
        lines = paragraph(f"{said} In a fight of this campaign, p brings them all in.", width, "muted")
        rules = written_options(self._house[row.game, row.campaign])
        return [*lines, [], *paragraph(f"House rules: {rules}", width)] if rules else lines

    def lines(self, width: int, height: int) -> list[Line]:
        if not self.rows:
            text = "No party yet. Press n to begin a campaign; or just fight, and the PCs are kept at the end."
            return paragraph(text, width, "muted")
        left = min(44, width * 2 // 5)
        rows = self.cursor.rows(len(self.rows), partial(self._row, left), left, height)
        row, right = self.rows[self.cursor.at], width - left - 3
        block = self._about(row, right)
        self._scrolled = max(0, min(self._scrolled, len(block) - height))
        block = block[self._scrolled :]
        if len(block) > height:
            block[height - 1 :] = [key_hint("pagedown", "more")]
        return beside([(rows + [[]] * (height - len(rows)), left), (block, right)])

    def hints(self) -> Keys:
        undo = [("u", "undo")] if self._undo else []
        if not self.rows:
            return [*undo, ("n", "new campaign")]
        row = self.rows[self.cursor.at]
        own = [("enter", "edit"), ("x", "remove")] if row.member else [("e", "rename"), ("x", "delete")]
        own += [("g", "equip")] if _can_be_equipped(row) else []
        own = [("enter", "settle")] if row.question else own
        more = [(key, each.label) for key, each in self._lines_for(row).items()]
        return [
            *undo,
            ("+", "add"),
            ("i", "import"),
            *own,
            ("Z", "rest"),
            ("@", "session"),
            *more,
            ("n", "new campaign"),
        ]

    def _add(self, game: Game, campaign: str) -> None:
        def keep(member: Fighter) -> None:
            self.parties.add(game, campaign, game.enlisted(member))
            self._undo = lambda: self.parties.remove(game, campaign, self.parties.members(game, campaign)[-1])
            picker.close()

        def edit(member: Fighter, doubts: Doubts | None = None) -> Form:
            form = new_sheet(self.shell, game, "New member", game.enlisted(member), keep, doubts, equips=True)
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
        (game, rules), campaign = game_called(values["game"]), valid_name(values["name"])
        found(self.shell.store, game, campaign, rules)
        self.parties.update(game, campaign, list)
        self._undo = None
        self.shown_again()
        self.cursor.at = next(
            at for at, row in enumerate(self.rows) if row.game is game and folded(row.campaign) == folded(campaign)
        )

    def _done(self, undo: Callable[[], None]) -> None:
        self._undo = undo
        self.shown_again()

    def _remove(self, game: Game, campaign: str, member: Fighter) -> None:
        self.parties.remove(game, campaign, member)
        self._undo = partial(self.parties.bring_back, game, campaign, member)
        self.shell.say(f"{member.name} is in the bin, which b opens on the home screen. u brings them back.", "good")

    def _keep(self, game: Game, campaign: str, member: Fighter, edited: Fighter) -> None:
        self.parties.edit(game, campaign, [(member, edited)])
        self._undo = partial(self.parties.edit, game, campaign, [(edited, member)])

    def _equip(self, game: Game, campaign: str, member: Fighter) -> None:
        def give(item: Item) -> None:
            gear = f"{game.sheet(member)['gear']} | {item.name}"
            lookup = StoreLookup(self.shell.store, game)
            self._keep(game, campaign, member, game.equipped(game, member, game.edited(member, {"gear": gear}), lookup))

        self.shell.show(ItemPicker(self.shell, game, f"Equip {member.name}", game_ui_of(game).gear, give))

    def _edit(self, game: Game, campaign: str, member: Fighter) -> None:
        keep = partial(self._keep, game, campaign, member)
        self.shell.show(editor(self.shell, game, f"Edit {member.name}", member, keep, current=True, equips=True))

    def _settle(self, game: Game, campaign: str, question: Question) -> None:
        def settled() -> None:
            self._undo = partial(self.parties.answer, game, campaign, question, None)

        party_questions.ask(self.shell, game, campaign, question, settled)

    def _rename(self, game: Game, campaign: str) -> None:
        def rename(name: str) -> None:
            campaigns.rename(self.shell.store, self.parties.of(game, campaign), name)
            self._undo = None

        self.shell.show(Ask("Rename the campaign", "Its fights follow.", rename, campaign), "small")

    def _delete(self, game: Game, campaign: str) -> None:
        binned = campaigns.delete(self.shell.store, self.parties.of(game, campaign))
        self._undo = partial(campaigns.restore, self.shell.store, binned)
        fights = counted(len(binned.binned_fights), "fight")
        self.shell.say(f"{campaign or 'The party'} is in the bin, with {fights}. u brings it back.")

    def _on_row(self, key: str, row: _Row) -> None:
        game, campaign, member, question = row
        match key:
            case "@":
                self._undo = None
                sessions.toggle(self.shell, game, campaign, self._done)
            case "Z":
                self._done(party_questions.do(self.shell, game, campaign, "rest"))
            case "i":
                characters.import_into(self.shell, game, campaign, self._done)
            case "enter" | "e" | "x" if question:
                self._settle(game, campaign, question)
            case "enter" | "e" if member:
                self._edit(game, campaign, member)
            case "g" if member and _can_be_equipped(row):
                self._equip(game, campaign, member)
            case "x" if member:
                self._remove(game, campaign, member)
            case "+" | "enter":
                self._add(game, campaign)
            case "e":
                self._rename(game, campaign)
            case "x":
                self._delete(game, campaign)

    def press(self, key: str) -> bool:
        if key == "n":
            form = Form("New campaign", [Field("name", "Name", wide=True), game_field()], self._new)
            self.shell.show(form, "small")
        elif key == "u" and (undo := self._undo):
            undo()
            self._undo = None
        elif self.rows and key in ("+", "enter", "e", "Z", "x", "@", "g", "i"):
            self._on_row(key, self.rows[self.cursor.at])
        elif self.rows and (what := self._lines_for(row := self.rows[self.cursor.at]).get(key)):
            party_questions.ask_for(
                self.shell, row.game, row.campaign, what, row.member.name if row.member else "", self._done
            )
        elif key in ("pageup", "pagedown"):
            self._scrolled = max(0, self._scrolled + (_PAGE if key == "pagedown" else -_PAGE))
        else:
            self._scrolled = 0
            return self.cursor.press(key, len(self.rows))
        self.shown_again()
        return True
