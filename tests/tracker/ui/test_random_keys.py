"""No run of keys crashes the app. MONKEYS=100 in the environment tries more of them."""

import os
from functools import partial
from random import Random

import pytest

from tracker.games import GAMES
from tracker.ui.kit.screens import KeyScreen

KEYS = [
    *"abcdefghiklmnoprstuvwxyz0123456789 ABCDEFHKLMNPRSUVWX+-*$#.,:/?![]{}=^'",
    *"aann12sm",
    *["enter"] * 14,
    *["escape"] * 6,
    *["up", "down", "left", "right"] * 2,
    *("tab", "backspace", "home", "end", "pagedown", "ctrl+s", "ctrl+d", "ctrl+g", "ctrl+x", "ctrl+z"),
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEYS", 2))))
@pytest.mark.parametrize("game", [*GAMES, "chase", "magic", "raid", None])
async def test_random_keys(screen, game, seed, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    # No stray key may write or import outside the test's own folder.
    monkeypatch.setattr(
        "tracker.ui.pages.files.located", lambda path: tmp_path / "here" / path.replace("/", "").replace("..", "")
    )
    monkeypatch.setattr("tracker.ui.app.Roundkeeper.leave", lambda app: app.go_home())
    monkeypatch.setattr("tracker.ui.pages.forecast_page.Forecasting._work", lambda *_: None)
    random = Random(seed)
    size = random.choice([(80, 24), (160, 48), (40, 12), (120, 36)])
    async with screen(game, size=size) as app:
        screens, steps = set(), set()
        for count in range(700):
            top = app.app.screen
            assert isinstance(top, KeyScreen)
            top.attempt(partial(top.press, random.choice(KEYS)))
            screens.add(type(app.app.screen))
            steps.add(app.app.fight and app.app.fight.controller.encounter.head)
            if app.app.screen is not top or count % 50 == 0:
                await app.pilot.pause(0)
        assert len(screens) > 1 or len(steps) > 1
        assert app.app.fight is None or app.app.fight.autosave.settle()
