"""Pressing keys through Textual's Pilot, and reading the screen."""

from textual import events

from tracker.store.fights import Save
from tracker.ui.app import Roundkeeper


def app_for(store, what=None, **options):
    if what is None or isinstance(what, str):
        return Roundkeeper(store, "demo" if what else "home", [what] if what else [], seed=1, **options)
    store.keep(Save(store.fights, what.encounter))
    return Roundkeeper(store, "open", [store.fights.find(what.encounter.name)], seed=1, **options)


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        """Keys that the design counts go through Pilot one by one."""
        await self.pilot.press(*keys)

    async def type(self, *texts):
        """All at once, as they come over a slow link. A name in angle brackets is one key."""
        for text in texts:
            for key in [text[1:-1]] if text.startswith("<") and len(text) > 2 else text:
                self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.pilot.pause()
        await self.pilot.pause()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()

    async def until(self, text):
        for _ in range(1500):
            if text in self.text:
                return
            await self.pilot.pause(0.02)
        raise AssertionError(f"{text!r} never came:\n{self.text}")

    async def click(self, text, dx=0):
        y, row = next((y, row) for y, row in enumerate(self.text.split("\n")) if text in row)
        await self.pilot.click(offset=(row.index(text) + dx, y))
        await self.pilot.pause()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def encounter(self):
        return self.app.fight.controller.encounter

    @property
    def state(self):
        return self.encounter.state

    @property
    def last_line(self):
        return self.encounter.step_at(self.encounter.step).line

    def __getitem__(self, name):
        return self.state.combatants[name]
