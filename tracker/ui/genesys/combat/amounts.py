"""Asking for an amount of damage, wounds or strain."""

from tracker.ui.board.asking import AskAboutChosen
from tracker.ui.genesys.table import Controller

_HINTS = {"wounds": "3 adds three, with no soak; -3 heals three.", "strain": "2 adds two; -2 heals two."}


def damage(controller: Controller) -> AskAboutChosen:
    return AskAboutChosen(
        controller, "Damage to", "Soak is taken off. Add the word strain for strain damage.", "damage"
    )


def adjust(controller: Controller, track: str) -> AskAboutChosen:
    return AskAboutChosen(controller, f"{track.title()} of", _HINTS[track], track, signed=True)
