"""Exporting a recap from the screen."""

from functools import partial

from tracker.fight.encounter import Encounter
from tracker.ui.kit.prompt import Choice, Menu
from tracker.ui.pages.files import write_file
from tracker.ui.shell import Shell
from tracker.views.players import projection

_FORMATS = {"html": "web page", "md": "Markdown", "csv": "rolls as CSV", "json": "JSON"}


def _write(shell: Shell, encounter: Encounter, form: str, for_players: bool) -> None:
    from tracker.views.recap import FORMATS

    seen = projection(encounter) if for_players else encounter
    write_file(
        shell,
        f"Export {encounter.name}",
        encounter.name + (" players" if for_players else ""),
        form,
        partial(FORMATS[form], seen),
    )


def export(shell: Shell, encounter: Encounter) -> None:
    choices = [
        Choice(form[0], label, partial(_write, shell, encounter, form, False)) for form, label in _FORMATS.items()
    ]
    choices += [
        Choice(form[0].upper(), f"{_FORMATS[form]} for the players", partial(_write, shell, encounter, form, True))
        for form in ("html", "md")
    ]
    menu = Menu(f"Export {encounter.name}", choices)
    shell.show(menu, "small")
