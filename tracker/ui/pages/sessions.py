"""Beginning and ending a game session, with one key wherever a campaign is in view."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from rules.core.game import Game
from tracker.ui.game_ui import PartyLine
from tracker.ui.kit.menu import MenuItem
from tracker.ui.kit.prompt import Keys
from tracker.ui.kit.reader import Reader
from tracker.ui.pages import party_questions, recap_export
from tracker.ui.pages.files import write_file
from tracker.ui.shell import Shell
from tracker.views.players import projection


class _Recap(Reader):
    """It stays open while XP is awarded and the party rests, and then has those in it."""

    def __init__(
        self,
        title: str,
        sections: Callable[[], Any],
        choices: list[MenuItem],
        asks: Mapping[str, tuple[str, Callable[[], None]]],
    ) -> None:
        self._sections, self._shown, self._asks = sections, sections(), asks
        # While there are any, `u` takes back the latest, and does not reopen the session.
        self.undos: list[party_questions.Undo] = []
        super().__init__(title, lambda width: recap_export.section_lines(self._shown, width), choices)

    def shown_again(self) -> None:
        self._shown = self._sections()

    def hints(self) -> Keys:
        usual = [(key, "undo" if key == "u" and self.undos else label) for key, label in super().hints()]
        return [*((key, label) for key, (label, _) in self._asks.items()), *usual]

    def press(self, key: str) -> bool:
        if key == "u" and self.undos:
            self.undos.pop()()
            self.shown_again()
        elif key in self._asks:
            self._asks[key][1]()
        else:
            return super().press(key)
        return True


def _recap(shell: Shell, game: Game, campaign: str, number: int) -> Reader:
    from tracker.views import recap
    from tracker.views.recap import summary

    fights = shell.store.fights_of(shell.store.parties.of(game, campaign), number)
    title = recap.session_title(campaign, number)

    def notes() -> list[str]:
        return shell.store.parties.of(game, campaign).sessions[number - 1].notes

    def ask(what: PartyLine) -> None:
        party_questions.ask_for(shell, game, campaign, what, "", reader.undos.append)

    def write(form: str, for_players: bool) -> None:
        seen = [projection(fight) for fight in fights] if for_players else fights
        stem = title if for_players else f"{title} gm"
        write_file(shell, f"Export {title}", stem, form, partial(recap.SESSION_FORMATS[form], title, seen, notes()))

    def reopen() -> None:
        shell.store.parties.reopen_session(game, campaign)
        shell.say(f"Session {number} goes on.", "good")

    offered = [each for each in party_questions.wanted(shell, game, campaign) if each.is_offered_as_a_session_ends]
    choices = [
        MenuItem("h", "web page", partial(write, "html", True)),
        MenuItem("m", "Markdown", partial(write, "md", True)),
        *([MenuItem("r", "replay", partial(recap_export.write_replay, shell, title, fights, True))] if fights else []),
        MenuItem("H", "GM's page", partial(write, "html", False)),
        MenuItem("M", "GM's Markdown", partial(write, "md", False)),
        MenuItem("u", "not over yet", reopen),
    ]

    def sections() -> list[summary.Section]:
        return summary.of_session(fights, notes()) or [
            summary.Section("No fight ended in this session, examples and copies aside.", [])
        ]

    asks = {each.key: (each.label, partial(ask, each)) for each in offered}
    reader: _Recap = _Recap(f"{title} has ended", sections, choices, asks)
    return reader


def toggle(shell: Shell, game: Game, campaign: str, changed: Callable[[party_questions.Undo], object]) -> None:
    """Whenever a session's beginning has changed the party, `changed` is given what takes all of it back."""
    parties = shell.store.parties
    if parties.of(game, campaign).session:
        shell.show(_recap(shell, game, campaign, parties.end_session(game, campaign).number))
        return
    undos: list[party_questions.Undo] = [
        partial(parties.take_back_session, game, campaign, parties.of(game, campaign).combatants())
    ]
    number = parties.begin_session(game, campaign).number
    shell.say(f"Session {number}{f' of {campaign}' if campaign else ''} begins. The same key ends it.", "good")
    asks = [each for each in party_questions.wanted(shell, game, campaign) if each.is_asked_as_a_session_begins]

    def take_back() -> None:
        while undos:
            undos.pop()()
        shell.say(f"Session {number} has not begun after all.", "muted")

    def answered(undo: party_questions.Undo) -> None:
        undos.append(undo)
        go_on()

    def go_on() -> None:
        changed(take_back)
        if asks:
            party_questions.ask_for(shell, game, campaign, asks.pop(0), "", answered)

    go_on()
