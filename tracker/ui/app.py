"""The app: which screen is up, and how one leads to the next."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from rich.segment import Segment
from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.color import Color
from textual.filter import LineFilter
from textual.message import Message
from textual.screen import Screen

from rules.dice import Dice
from rules.refusal import Refusal
from tracker import branches, examples
from tracker.encounter import Encounter
from tracker.files import located
from tracker.following import Follower
from tracker.games import GAMES, game_named
from tracker.glyphs import in_ascii
from tracker.store import Store
from tracker.store.claim import Busy
from tracker.store.fights import Fights, Listing, Save
from tracker.store.storage import Damaged
from tracker.ui.board.fight import FightScreen, unknown_keys
from tracker.ui.board.guide import Guide
from tracker.ui.board.replay import ReplayScreen
from tracker.ui.board.watch import Waiting, WatchScreen
from tracker.ui.kit.lines import Span
from tracker.ui.kit.prompt import Ask, Choice, Menu, Prompt
from tracker.ui.kit.screens import KeyScreen, PromptScreen
from tracker.ui.look import look_of
from tracker.ui.pages.home import Home
from tracker.ui.settings import Memory, read_keys

WATCH_SECONDS = 0.05


class _Ascii(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [s if s.text.isascii() else Segment(in_ascii(s.text), s.style, s.control) for s in segments]


class Roundkeeper(App[str]):
    """Its result is a line to print once the terminal is restored."""

    TITLE = "Roundkeeper"
    CSS_PATH = ["app.tcss", *(f"{key}/layout.tcss" for key in GAMES)]
    ALLOW_SELECT = False
    BINDINGS = [Binding("ctrl+q,ctrl+c", "quit", "Quit", priority=True, show=False)]

    class Woken(Message):
        """Work on another thread has something new to show."""

    def __init__(
        self,
        store: Store,
        opening: str = "home",
        arguments: Sequence[Any] = (),
        ascii: bool = False,
        seed: int | None = None,
    ) -> None:
        self._ascii = [_Ascii()] * ascii
        # Textual turns colours to greys under NO_COLOR, unless it is told to use the terminal's own.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.store, self.seed = store, seed
        self._opening, self._arguments = opening, arguments
        self.memory = Memory(store.folder / "memory.json")
        self.fight: FightScreen | None = None
        self._follower: Follower | None = None
        # Where a fight went that could not be saved in its place.
        self._rescued = ""
        self.animation_level = "none"
        remembered = self.memory.theme in self.available_themes and not self.no_color
        self.theme = self.memory.theme if remembered else self._usual_theme()

    def _usual_theme(self) -> str:
        shade = "light" if os.environ.get("COLORFGBG", "").endswith((";7", ";15")) else "dark"
        term = os.environ.get("TERM", "256")
        many_colours = os.environ.get("COLORTERM") or any(sign in term for sign in ("256", "kitty", "direct"))
        return f"textual-{shade}" if many_colours and not self.no_color else f"ansi-{shade}"

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii]

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, self._keep_theme)
        self._theme_kept = self.theme
        openers = {
            "home": self.go_home,
            "demo": self.demo,
            "open": self.open_fight,
            "replay": self.replay,
            "watch": self.watch_fight,
        }
        try:
            openers[self._opening](*self._arguments)  # type: ignore[operator]
        except Refusal as refusal:
            self.exit(refusal.why, return_code=1)

    def _keep_theme(self, _: object) -> None:
        if self.theme != self._theme_kept and not self._follower:
            self._theme_kept = self.theme
            self.memory.keep(theme=self.theme)

    async def on_event(self, event: events.Event) -> None:
        """Keys go straight to the screen that is up now, and not through a queue that a new screen would miss."""
        screen = self.screen if isinstance(event, events.Key | events.Paste) and self.screen_stack else None
        if not isinstance(screen, KeyScreen) or (
            isinstance(event, events.Key) and event.key in ("ctrl+p", "ctrl+q", "ctrl+c")
        ):
            await super().on_event(event)
        elif isinstance(event, events.Key):
            screen.attempt(
                partial(screen.press, event.character if event.is_printable and event.character else event.key)
            )
        elif isinstance(event, events.Paste):
            screen.attempt(partial(screen.paste, event.text))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, FightScreen):
            for action in screen.actions.values():
                run = partial(screen.attempt, partial(action.run, screen.desk))
                yield SystemCommand(
                    action.name.capitalize(), f"{action.help} ({action.key.replace(' ', 'Space')})", run
                )
        yield from (command for command in super().get_system_commands(screen) if command.title in ("Theme", "Quit"))

    def show(self, prompt: Prompt) -> None:
        """Over whatever is up. A prompt that has closed gives up its place first."""
        self._drop_closed()
        self.push_screen(PromptScreen(prompt))

    def say(self, text: str, ink: str = "warn") -> None:
        """On every screen that is up, since the one that asked may be about to close."""
        for screen in self.screen_stack[-3:]:
            if isinstance(screen, KeyScreen):
                screen.say(text, ink)

    def wake(self) -> None:
        """Safe from any thread."""
        if self.is_running:
            self.post_message(self.Woken())

    def on_roundkeeper_woken(self) -> None:
        self.tidy()

    def _drop_closed(self) -> None:
        while isinstance(self.screen, PromptScreen) and self.screen.prompt.closed:
            self.pop_screen()
            if isinstance(self.screen, PromptScreen):
                self.screen.prompt.shown_again()

    def tidy(self) -> None:
        self._drop_closed()
        if len(self.screen_stack) == 1:
            self.leave()
        elif isinstance(self.screen, KeyScreen):
            self.screen.repaint()

    def back(self) -> None:
        self.pop_screen()
        self.tidy()

    def _replace_all(self, screen: KeyScreen) -> None:
        while len(self.screen_stack) > 1:
            if isinstance(self.screen, PromptScreen):
                self.screen.prompt.close()
            self.pop_screen()
        self.push_screen(screen)

    def _put_away(self, then: Callable[[], object]) -> None:
        """Close the fight that is open. If it cannot be saved, offer another place first."""
        fight = self.fight
        if fight is None or fight.autosave.settle():
            self._close_fight()
            then()
            return

        def elsewhere(folder: str) -> None:
            if folder != "discard":
                with Save(Fights(located(folder)), branches.duplicate(fight.desk.encounter)) as save:
                    save.write()
                self._rescued = f"Saved as {save.path}. `roundkeeper open` takes that path."
            self._close_fight()
            then()

        hint = f"It cannot be saved here ({fight.autosave.problem}). Name a folder, or type discard to lose it."
        ask = Ask("Save the fight somewhere else", hint, elsewhere, str(Path.home()))
        ask.frame = "small"
        self.show(ask)

    def _close_fight(self) -> None:
        if self.fight:
            self.fight.autosave.close()
            self.fight = None
            if self.memory.history:
                self.memory.keep(history=self.memory.history)

    def go_home(self) -> None:
        self._put_away(lambda: self._replace_all(PromptScreen(Home(self))))

    def leave(self) -> None:
        self._put_away(lambda: self.exit(self._rescued or None))

    async def action_quit(self) -> None:
        self.leave()

    def _play(self, save: Save, guide: Guide | None = None) -> None:
        keys, problem = {}, ""
        try:
            keys = read_keys(self.store.folder / "config.toml")
            problem = unknown_keys(keys, [look_of(game_named(key)) for key in GAMES]) if keys else ""
        except Refusal as refusal:
            problem = refusal.why
        save.encounter.dice = Dice(self.seed)
        self.fight = FightScreen(self.store, save, keys, guide)
        if problem:
            self.fight.say(problem)
        self._replace_all(self.fight)

    def play_new(self, encounter: Encounter, guide: Guide | None = None) -> None:
        self._put_away(partial(self._play, Save(self.store.fights, encounter), guide))

    def demo(self, game: str) -> None:
        self.play_new(examples.load(f"{game}-demo"))

    def tutorial(self) -> None:
        self.play_new(examples.load("guided"), Guide())

    def open_fight(self, fight: Listing, take_over: bool = False) -> None:
        try:
            self._play(self.store.fights.open(fight, take_over))
        except Busy as busy:
            take = Choice("t", "take it over", partial(self.open_fight, fight, True), "(the other stops saving)")
            look = Choice("r", "replay it", lambda: self.replay(self.store.fights.read(fight)))
            self._offer(busy, [take, Choice("w", "watch it as the players do", partial(self.watch_fight, fight)), look])
        except Damaged:
            mend = Choice("enter", "set it aside, and open the last good copy", partial(self._recover, fight))
            self._offer(Refusal(f"The save of {fight.name} is damaged. Nothing is written over it."), [mend])

    def _recover(self, fight: Listing) -> None:
        good, aside = self.store.fights.recover(fight)
        self.open_fight(good)
        self.say(f"This is the last good copy. The damaged file is {aside.name}.")

    def _offer(self, trouble: Refusal, choices: list[Choice]) -> None:
        menu = Menu("Cannot open it yet", choices, [[Span(trouble.why, "bold")], []])
        menu.frame = "small"
        if len(self.screen_stack) == 1:
            self.go_home()
        self.show(menu)

    def replay(self, encounter: Encounter, for_players: bool = False) -> None:
        self._drop_closed()
        self.push_screen(ReplayScreen(encounter, for_players))

    def replay_live(self, encounter: Encounter) -> None:
        self.replay(branches.duplicate(encounter))

    def watch_fight(self, fight: Listing | None) -> None:
        self._follower = Follower(self.store.fights, fight)
        self._replace_all(PromptScreen(Waiting()))
        self._follow()
        self.set_interval(WATCH_SECONDS, self._follow)

    def _follow(self) -> None:
        if self._follower and (seen := self._follower.poll()):
            watching = next((screen for screen in self.screen_stack if isinstance(screen, WatchScreen)), None)
            if watching and watching.view.game is seen.game:
                watching.follow(seen)
            else:
                self._replace_all(WatchScreen(seen))
