from contextlib import asynccontextmanager

import pytest

from tests.tracker.ui.driving import Driver, app_for


@pytest.fixture
def screen(store):
    """Opens the app: on the home screen, on a game's demo, or on a fight of the test's own."""

    @asynccontextmanager
    async def opened(what=None, size=(80, 24), **options):
        async with app_for(store, what, **options).run_test(size=size) as pilot:
            await pilot.pause()
            yield Driver(pilot)

    return opened
