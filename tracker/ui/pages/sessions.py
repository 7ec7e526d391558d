"""Beginning and ending a game session, with one key wherever a campaign is in view."""

from functools import partial

from rules.core.game import Game
from tracker.ui.kit.prompt import MenuItem, Reader
from tracker.ui.pages import exporting
from tracker.ui.pages.files import write_file
from tracker.ui.shell import Shell
from tracker.views.players import projection


def _recap(shell: Shell, game: Game, campaign: str, number: int) -> Reader:
    from tracker.views import recap
    from tracker.views.recap import summary

    fights = shell.store.fights_of(shell.store.parties.of(game, campaign), number)
    title = recap.session_title(campaign, number)

    def write(form: str, for_players: bool) -> None:
        seen = [projection(fight) for fight in fights] if for_players else fights
        stem = title if for_players else f"{title} gm"
        write_file(shell, f"Export {title}", stem, form, partial(recap.SESSION_FORMATS[form], title, seen))

    def reopen() -> None:
        shell.store.parties.reopen_session(game, campaign)
        shell.say(f"Session {number} goes on.", "good")

    choices = [
        MenuItem("h", "web page", partial(write, "html", True)),
        MenuItem("m", "Markdown", partial(write, "md", True)),
        MenuItem("H", "GM's page", partial(write, "html", False)),
        MenuItem("M", "GM's Markdown", partial(write, "md", False)),
        MenuItem("u", "not over yet", reopen),
    ]
    sections = summary.of_session(fights) or [summary.Section("No fight ended in this session.", [])]
    return Reader(f"{title} has ended", partial(exporting.section_lines, sections), choices)


def toggle(shell: Shell, game: Game, campaign: str) -> bool:
    """True if a session has begun."""
    parties = shell.store.parties
    if parties.of(game, campaign).session:
        shell.show(_recap(shell, game, campaign, parties.end_session(game, campaign).number))
        return False
    number = parties.begin_session(game, campaign).number
    shell.say(f"Session {number}{f' of {campaign}' if campaign else ''} begins. The same key ends it.", "good")
    return True
