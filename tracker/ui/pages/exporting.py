"""Exporting a recap from the screen."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from tracker.encounter import Encounter
from tracker.players import projection
from tracker.ui.kit.prompt import Choice, Menu
from tracker.ui.pages.files import write_file

if TYPE_CHECKING:
    from tracker.ui.app import Roundkeeper

_FORMATS = {"html": "web page", "md": "Markdown", "csv": "rolls as CSV", "json": "JSON"}


def _write(shell: Roundkeeper, encounter: Encounter, form: str, for_players: bool) -> None:
    from tracker.recap import FORMATS

    seen = projection(encounter) if for_players else encounter
    write_file(
        shell, f"Export {encounter.name}", encounter.name + " players" * for_players, form, partial(FORMATS[form], seen)
    )


def export(shell: Roundkeeper, encounter: Encounter) -> None:
    choices = [
        Choice(form[0], label, partial(_write, shell, encounter, form, False)) for form, label in _FORMATS.items()
    ]
    choices += [
        Choice(form[0].upper(), f"{_FORMATS[form]} for the players", partial(_write, shell, encounter, form, True))
        for form in ("html", "md")
    ]
    menu = Menu(f"Export {encounter.name}", choices)
    shell.show(menu, "small")
