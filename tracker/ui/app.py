"""The app: opening and closing fights, and how one screen leads to the next."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rules.core.dice import Dice
from rules.core.refusal import Refusal
from tracker.fight.encounter import Encounter
from tracker.files import located
from tracker.games import GAMES, game_named
from tracker.store import Store, examples
from tracker.store.claim import Busy
from tracker.store.fights import Listing, Save
from tracker.store.storage import Damaged
from tracker.ui.board import session
from tracker.ui.board.fight import FightScreen, unknown_keys
from tracker.ui.board.guide import Guide
from tracker.ui.board.replay import ReplayScreen
from tracker.ui.board.watch import Waiting, WatchScreen
from tracker.ui.controller import Controller
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Span
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Ask
from tracker.ui.kit.stack import Stack
from tracker.ui.pages.home import Home
from tracker.ui.settings import Config, Memory, read_config
from tracker.views.live_fight import Follower

if TYPE_CHECKING:
    from tracker.ui.board.phone_host import Hosting

WATCH_SECONDS = 0.05


class Roundkeeper(Stack):
    TITLE = "Roundkeeper"
    CSS_PATH = "app.tcss"

    def __init__(
        self,
        store: Store,
        opening: str = "home",
        arguments: Sequence[Any] = (),
        ascii: bool = False,
        seed: int | None = None,
    ) -> None:
        self.memory = Memory(store.folder / "memory.json", store.notices)
        super().__init__(ascii, self.memory.theme)
        self.store, self.seed = store, seed
        self._opening, self._arguments = opening, arguments
        self.fight: FightScreen | None = None
        self.phones: Hosting | None = None
        self._follower: Follower | None = None
        # Where a fight went that could not be saved in its place.
        self._rescued = ""

    def on_mount(self) -> None:
        openers: dict[str, Callable[..., None]] = {
            "home": self.go_home,
            "demo": self.demo,
            "open": self.open_fight,
            "replay": self.replay,
            "watch": self.watch_fight,
        }
        try:
            openers[self._opening](*self._arguments)
        except Refusal as refusal:
            self.exit(refusal.why, return_code=1)
        self.tell_notices()

    def notices(self) -> list[str]:
        return self.store.take_notices()

    def themes(self) -> list[str]:
        return sorted(self.available_themes, key=lambda name: (not name.startswith("roundkeeper"), name))

    def use_theme(self, name: str) -> None:
        self.theme = name
        self.memory.keep(theme=name)

    def _put_away(self, then: Callable[[], object]) -> None:
        """Close the fight that is open. If it cannot be saved, offer another place first."""
        fight = self.fight
        if fight is None or fight.autosave.settle():
            self._close_fight()
            then()
            return

        def elsewhere(folder: str) -> None:
            if folder == "discard":
                self._rescued = fight.rescue()
            else:
                self._rescued = f"Saved as {fight.save_in(located(folder))}. `roundkeeper open` takes that path."
            self._close_fight()
            then()
            self.say(self._rescued)

        hint = f"It cannot be saved here ({fight.autosave.problem}). Name a folder, or type discard to go on without."
        ask = Ask("Save the fight somewhere else", hint, elsewhere, str(Path.home()))
        self.show(ask, "small")

    def _close_fight(self) -> None:
        if self.fight:
            self.fight.autosave.close()
            self.fight = None
            if self.memory.history:
                self.memory.keep(history=self.memory.history)

    def go_home(self) -> None:
        def home() -> None:
            self.clear()
            self.show(Home(self))

        self._put_away(home)

    def leave(self) -> None:
        self._put_away(lambda: self.exit(self._rescued or None))

    def _play(self, save: Save, guide: Guide | None = None) -> None:
        config, problem = Config(), ""
        try:
            config = read_config(self.store.folder / "config.toml")
            problem = unknown_keys(config.keys, [game_ui_of(game_named(key)) for key in GAMES]) if config.keys else ""
        except Refusal as refusal:
            problem = refusal.why
        save.encounter.dice = Dice(self.seed)
        self.fight = FightScreen(self.store, save, config, self.seed or 0, guide)
        if problem:
            self.fight.say(problem)
        self.clear()
        self.cover(self.fight)
        session.catch_up(self.fight.controller)
        if not (self.phones or problem):
            session.offer_phones(self.fight.controller)

    def play_new(
        self, encounter: Encounter, then: Callable[[Controller], object] | None = None, guide: Guide | None = None
    ) -> None:
        def play() -> None:
            self._play(Save(self.store.fights, encounter), guide)
            if then and self.fight:
                then(self.fight.controller)

        self._put_away(play)

    def demo(self, game: str) -> None:
        self.play_new(examples.load(f"{game}-demo"))

    def tutorial(self) -> None:
        self.play_new(examples.load("guided"), guide=Guide())

    def open_fight(self, fight: Listing, take_over: bool = False) -> None:
        try:
            self._play(self.store.open(fight, take_over))
        except Busy as busy:
            take = MenuItem("t", "take it over", partial(self.open_fight, fight, True), "(the other stops saving)")
            replay = MenuItem("r", "replay it", lambda: self.replay(self.store.fights.read(fight)))
            self._offer(
                busy, [take, MenuItem("w", "watch it as the players do", partial(self.watch_fight, fight)), replay]
            )
        except Damaged:
            mend = MenuItem("enter", "set it aside, and open the last good copy", partial(self._recover, fight))
            self._offer(Refusal(f"The save of {fight.name} is damaged or missing. Nothing is written over it."), [mend])

    def _recover(self, fight: Listing) -> None:
        good, said = self.store.fights.recover(fight)
        self.open_fight(good)
        self.say(said)

    def _offer(self, trouble: Refusal, choices: list[MenuItem]) -> None:
        menu = Menu("Cannot open it yet", choices, [[Span(trouble.why, "bold")], []])
        if len(self.screen_stack) == 1:
            self.go_home()
        self.show(menu, "small")

    def show_phones(self) -> None:
        from tracker.ui.board.join_page import Joining
        from tracker.ui.board.phone_host import Hosting

        if self.phones is None:
            settings = read_config(self.store.folder / "config.toml").phones
            self.phones = Hosting(self, settings, lambda: self.fight.controller if self.fight else None)
        self.phones.take_up_this_campaign()
        self.show(Joining(self.phones, self._stop_phones, draws_blocks=not self.is_ascii))

    def _stop_phones(self) -> None:
        if self.phones:
            self.phones.stop()
            self.phones = None

    def on_unmount(self) -> None:
        self._stop_phones()

    def replay(self, encounter: Encounter, for_players: bool = False) -> None:
        self.cover(ReplayScreen(encounter, for_players))

    def watch_fight(self, fight: Listing | None) -> None:
        self._follower = Follower(self.store.fights, fight)
        self.clear()
        self.show(Waiting())
        self._follow()
        self.set_interval(WATCH_SECONDS, self._follow)

    def _follow(self) -> None:
        if self._follower and (seen := self._follower.poll()):
            watching = next((screen for screen in self.screen_stack if isinstance(screen, WatchScreen)), None)
            if watching and watching.view.game is seen.game:
                watching.follow(seen)
            else:
                self.clear()
                self.cover(WatchScreen(seen))
