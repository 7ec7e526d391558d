"""Following the guide to a first evening, key for key. Its test and its pictures both come from here."""

import re
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

from tracker.store import Store
from tracker.ui.app import Roundkeeper

GUIDE = Path(__file__).parents[1] / "docs" / "first-evening.md"
_NAMED_KEYS = {"Enter": "enter", "Esc": "escape"}


class Step(NamedTuple):
    keys: list[str]
    # The words that the guide promises on the screen, and the name of the picture that follows the step.
    shows: str
    picture: str = ""


def steps() -> list[Step]:
    found: list[Step] = []
    for line in GUIDE.read_text(encoding="utf-8").splitlines():
        if row := re.fullmatch(r"\| (.*) \| .*\*\*(.+)\*\*.* \|", line):
            parts = re.findall(r"`([^`]+)`|(Enter|Esc)", row[1])
            found.append(Step([key for typed, name in parts for key in typed or [_NAMED_KEYS[name]]], row[2]))
        elif picture := re.fullmatch(r"!\[.*\]\(\.\./screenshots/(.+)\.svg\)", line):
            found[-1] = found[-1]._replace(picture=picture[1])
    return found


async def followed(store: Store) -> AsyncIterator[tuple[Step, Roundkeeper]]:
    """Yield after each step. The guide's book must be in the working folder, where the replay is written too."""
    app = Roundkeeper(store, seed=1)
    async with app.run_test(size=(80, 24)) as pilot:
        for step in steps():
            await pilot.pause()
            await pilot.press(*step.keys)
            if app.fight:
                app.fight.autosave.settle()
                app.fight.repaint()
            await pilot.pause()
            yield step, app
