from contextlib import asynccontextmanager

import pytest

from rules.core.dice import Dice
from rules.core.draft import Command, decide
from tests.tracker.ui.driving import Driver, app_for
from tracker import Encounter
from tracker.fight.language import parse


@pytest.fixture
def screen(store):
    """Opens the app: on the home screen, on a game's demo, or on a fight of the test's own."""

    @asynccontextmanager
    async def opened(what=None, size=(80, 24), **options):
        async with app_for(store, what, **options).run_test(size=size) as pilot:
            await pilot.pause()
            yield Driver(pilot)

    return opened


@pytest.fixture(autouse=True)
def saved_lines_mean_their_commands(monkeypatch):
    """A screen's command is never parsed. So each one that a test plays is compared here with its saved line."""
    play = Encounter.play

    def checked(encounter, order, undo_to=0):
        state = encounter.state
        facts = play(encounter, order, undo_to)
        if isinstance(order, Command):
            line = order.line(state)
            parsed = parse(line, encounter.game, state, encounter.lookup)
            assert decide(encounter.game, state, parsed, Dice(1)) == decide(encounter.game, state, order, Dice(1)), line
        return facts

    monkeypatch.setattr(Encounter, "play", checked)
