"""Moments of the real app, with seeded dice. The screenshots and the snapshot tests are both made from these."""

from dataclasses import dataclass
from typing import Any

from textual.pilot import Pilot

from tracker.store import Store, examples
from tracker.store.fights import Save
from tracker.ui.app import Roundkeeper
from tracker.ui.kit.screens import PromptScreen
from tracker.ui.pages.forecast_page import Forecasting


@dataclass(frozen=True)
class Scene:
    opening: str
    example: str = ""
    keys: tuple[str, ...] = ()
    # Lines that are played before the app opens.
    lines: tuple[str, ...] = ()
    size: tuple[int, int] = (140, 40)

    def app(self, store: Store) -> Roundkeeper:
        if not self.example:
            return Roundkeeper(store, seed=1)
        encounter = examples.load(self.example)
        for line in self.lines:
            encounter.do(line)
        store.keep(Save(store.fights, encounter))
        return Roundkeeper(
            store, self.opening, [encounter if self.opening == "replay" else store.fights.list()[0]], seed=1
        )

    async def play(self, pilot: Pilot[Any]) -> None:
        await pilot.pause()
        await pilot.press(*self.keys)
        app = pilot.app
        if isinstance(app.screen, PromptScreen) and isinstance(forecast := app.screen.prompt, Forecasting):
            while not (forecast.problem or (forecast.found and forecast.found.progress == 1)):
                await pilot.pause(0.1)
        if isinstance(app, Roundkeeper) and app.fight:
            app.fight.autosave.settle()
            app.fight.repaint()
        await pilot.pause()


_UNDER_FIRE = (
    *("suppress Sentry =2", "next", "turn Wren", "move C7", "throw smoke E7 =2", "next", "turn Fox", "move G8", "next"),
    *("turn Marksman", "attack Fox =4", "next", "turn Gunner", "move L3", "next", "turn Sergeant", "next"),
    *("turn Sentry", "next", "turn Fox"),
)
SCENES = {
    "genesys": Scene("open", "genesys-demo", ("4", "a", "b"), size=(160, 48)),
    "spend-menu": Scene("open", "genesys-demo", ("4", "a", *"ssaaa", "enter"), size=(80, 24)),
    "specops": Scene("open", "specops-demo", ("6", "a"), _UNDER_FIRE, (150, 48)),
    "specops-move": Scene("open", "specops-demo", ("m", "right", "right", "right", "down"), size=(80, 24)),
    "raid": Scene("open", "raid-demo", ("D", "m", "tab"), size=(120, 36)),
    "spell": Scene("open", "magic-demo", ("C", "a", "4", "v"), size=(120, 36)),
    "chase": Scene("open", "chase-demo", ("V",), size=(120, 36)),
    "force": Scene("open", "freighter-demo", ("C", "m", "right"), size=(80, 24)),
    "suggestion": Scene("open", "genesys-demo", ("n", "A"), size=(80, 24)),
    "replay": Scene("replay", "genesys-finished", ("/", *"despair s", "enter")),
    "home": Scene("home", size=(80, 24)),
    "library": Scene("home", keys=("l", "down"), size=(100, 28)),
    "forecast": Scene("open", "genesys-demo", ("f",), size=(80, 24)),
    "players": Scene("watch", "genesys-demo", lines=("attack Captain =ssaaa",), size=(120, 36)),
}
