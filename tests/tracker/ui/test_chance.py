import asyncio

import pytest

from tests.table import Table

LINE_UP = ('add pc Ann agility=5 soak=20 skills="Ranged 3" weapons="Bow, 20, crit 3, long"', "add rival Imp wounds=1")


@pytest.fixture(autouse=True)
def with_no_wait(surroundings, monkeypatch):
    monkeypatch.setattr("tracker.ui.board.chance.QUIET_SECONDS", 0.01)


async def header_once_it_says(app, words):
    for _ in range(600):
        if words in (header := app.text.splitlines()[0]):
            return header
        await asyncio.sleep(0.05)
    raise AssertionError(f"The header never said {words!r}: {header}")


async def test_the_header_follows_each_change_and_stops_when_the_fight_begins(screen):
    async with screen(None, size=(80, 24)) as app:
        app.app.play_new(Table("genesys").play(*LINE_UP).encounter)
        await app.pilot.pause()
        fight = app.app.fight
        await header_once_it_says(app, "party wins 100%")
        fight.controller.do_together(
            ["edit Imp soak=99 wounds=99 weapons='Ray, 90, crit 1, long' skills='Ranged 5' agility=5"]
        )
        await app.pilot.pause()
        assert "party wins 100%" not in app.text
        await header_once_it_says(app, "party wins 0%")
        fight.controller.do_together(["start"])
        await app.pilot.pause()
        await asyncio.to_thread(fight.chance.thread.join, 10)
        assert "party wins" not in app.text and not fight.chance.thread.is_alive()
