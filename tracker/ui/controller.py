"""What the panes show, and what prompts work with."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, Protocol

from rules.core.draft import Command, Force
from rules.core.facts import Fact, Rolled
from rules.core.names import agreeing
from rules.core.options import Offer, Option
from rules.core.refusal import Refusal
from rules.core.state import C, S
from rules.core.words import quote
from tracker.data_folder import DataFolder
from tracker.fight.encounter import Encounter, Order
from tracker.fight.script import follow_in_library, run_line, warnings_of
from tracker.phones.calls import Call
from tracker.ui.kit.lines import Span
from tracker.ui.kit.menu import Menu
from tracker.ui.kit.prompt import Pointed, Prompt, cycled
from tracker.ui.shell import Shell

PREPARING, RUNNING, IN_A_TURN, ENDED = "preparing", "running", "in a turn", "ended"


def forced(order: Order) -> Order:
    return f"force {order}" if isinstance(order, str) else Force(order)


class View(Generic[S, C]):
    """A fight as it is being looked at. Panes read this, and change nothing but the selection."""

    def __init__(self, encounter: Encounter[S, C]) -> None:
        self.encounter, self.game = encounter, encounter.game
        self.marked: tuple[str, ...] = ()
        # In a replay: whose entries the log shows, and whether the current step is highlighted.
        self.only = ""
        self.highlights = False
        self.for_players = False
        self._selected = ""
        self._active: str | None = None

    @property
    def state(self) -> S:
        return self.encounter.state

    @property
    def moment(self) -> tuple[object, ...]:
        """Differs whenever the state or the log that is shown does."""
        return id(self.encounter), self.encounter.head, self.encounter.step, self.only

    @property
    def overlay(self) -> object:
        return None

    @property
    def selected(self) -> str:
        """The selection goes to each new turn's combatant by itself."""
        state = self.state
        if state.active != self._active:
            self._active, self._selected = state.active, state.active or self._selected
        if self._selected not in state.combatants:
            self._selected = next(iter(state.combatants), "")
        return self._selected

    def select(self, name: str) -> None:
        self._active, self._selected = self.state.active, name

    def select_actor(self) -> None:
        if self.state.active:
            self.select(self.state.active)

    def card(self, number: str) -> str:
        """The name on the card of this number, or ""."""
        names = list(self.state.combatants)
        return (
            names[int(number) - 1] if number.isdecimal() and len(number) < 4 and 1 <= int(number) <= len(names) else ""
        )

    def select_by(self, steps: int) -> None:
        if names := list(self.state.combatants):
            self.select(cycled(names, self.selected, steps))

    def point(self, at: Pointed) -> None:
        if isinstance(at, str):
            self.select(at)

    def edit_link(self, name: str, field: str) -> Callable[[], object] | None:
        """What a click on a value of a card does."""
        return None

    def tip(self, action: str, text: str) -> str:
        """For an empty pane: what a key would do about it. There are no keys outside play."""
        return ""

    def key_for(self, action: str) -> str:
        return ""

    def explain(self, text: str) -> None:
        """Say what the GM has pointed at, where there is a strip to say it in."""

    @property
    def foreseen(self) -> S | None:
        """The fight as the highlighted entry of a menu would leave it."""
        return None

    def changed(self, name: str) -> bool:
        before = self.encounter.state_at(self.encounter.step - 1).combatants
        return self.highlights and before.get(name) != self.state.combatants[name]

    def last_facts(self) -> list[Fact]:
        return self.encounter.step_at(self.encounter.step).facts

    def name(self, name: str, ink: str = "") -> Span:
        combatant = self.state.combatants.get(name)
        side = "" if combatant is None else "party" if combatant.side == self.game.party else "foe"
        return Span(name, f"{side} {ink}")


@dataclass(frozen=True)
class Action(Generic[S, C]):
    """One entry behind a key, the footer, the palette, the help and the manual."""

    name: str
    key: str
    help: str
    run: Callable[["Controller[S, C]"], object]
    # The stages of a fight in which the footer offers it.
    footer: tuple[str, ...] = ()
    # The options of the rules that it leads to. The footer then offers it only while one of those is allowed.
    leads_to: Callable[[Option], bool] | None = None
    # Opens its menu, and does nothing else. The palette lists that menu's entries.
    menu: Callable[["Controller[S, C]"], object] | None = None


def options_named(*words: str) -> Callable[[Option], bool]:
    """Match the options whose id begins with one of these words."""
    return lambda option: option.id.partition(" ")[0] in words


def menu_action(
    name: str,
    key: str,
    help_: str,
    menu: Callable[["Controller[S, C]"], object],
    footer: tuple[str, ...] = (),
    leads_to: Callable[[Option], bool] | None = None,
) -> Action[S, C]:
    """Make an action that does nothing but open a menu."""
    return Action(name, key, help_, menu, footer, leads_to, menu)


class Stage(Protocol):
    """What a controller asks of the screen that it is on."""

    actions: dict[str, Action]
    keys_for: dict[str, tuple[str, str]]

    @property
    def shell(self) -> Shell: ...
    @property
    def prompt(self) -> Prompt: ...
    def say(self, text: str, ink: str = "warn") -> None: ...
    def require_ours(self) -> None: ...
    def edit(self, name: str, field: str) -> None: ...
    def zoom(self) -> None: ...
    def copy(self, text: str) -> None: ...
    def attempt(self, act: Callable[[], object]) -> None: ...
    def settle(self) -> None: ...
    def is_at_rest(self) -> bool: ...
    def with_own_keys(self, prompt: Prompt) -> Prompt: ...


class Calling(Protocol):
    closed: bool

    def call(self) -> Call: ...


class Controller(View[S, C]):
    """A fight as it is being played. A key ends in `do` with a command, and what the GM has typed in `enter`."""

    def __init__(self, encounter: Encounter[S, C], screen: Stage) -> None:
        super().__init__(encounter)
        self.screen = screen
        self.prompt: Prompt | None = None
        # What `!` would force.
        self.forcible: Order | None = None
        self._forcing = False
        self._options: tuple[S | None, list[Option]] = None, []
        # Topics that Esc has put away, each a kind of roll and its owner. They come back with that roll.
        self.put_away: frozenset[str] = frozenset()
        # The spare keys that a menu has handed out since the latest roll, by the label of their entry.
        self.spare_keys: dict[str, str] = {}
        # While an earlier step is being corrected: what takes its new command, in place of the fight.
        self.amending: Callable[[Order], object] | None = None
        # The screen that last collected a roll from several players. While it is open, their phones can fill it in.
        self.calling: Calling | None = None
        # Something that was done outside the fight's steps: the step that it followed, and what takes it back.
        self.undo_first: tuple[int, Callable[[], None]] | None = None

    @property
    def overlay(self) -> object:
        return self.prompt.overlay if self.prompt else None

    @property
    def shell(self) -> Shell:
        return self.screen.shell

    @property
    def who(self) -> str:
        if not self.selected:
            raise Refusal(f"Nobody is here yet. {self.key('add')} adds someone.")
        return self.selected

    @property
    def actor(self) -> str:
        if self.state.active is None:
            first = (
                "Give the turn to someone first." if self.state.running else f"{self.key('start')} starts the fight."
            )
            raise Refusal("This fight has ended." if self.state.outcome else f"It is nobody's turn. {first}")
        return self.state.active

    @property
    def chosen(self) -> tuple[str, ...]:
        """Those who are marked, or else the one who is selected."""
        return tuple(name for name in self.marked if name in self.state.combatants) or (self.who,)

    @property
    def chosen_words(self) -> str:
        return " and ".join(map(quote, self.chosen))

    def mark(self) -> None:
        others = tuple(name for name in self.marked if name != self.who)
        self.marked = others if others != self.marked else (*others, self.who)

    def key(self, action: str) -> str:
        return self.screen.actions[action].key

    def key_for(self, action: str) -> str:
        return self.key(action)

    def explain(self, text: str) -> None:
        if self.prompt is None:
            self.say(text, "italic")

    @property
    def foreseen(self) -> S | None:
        entry = self.prompt.highlighted if isinstance(self.prompt, Menu) else None
        return entry.option.state_after if entry and entry.option else None

    def in_keys(self, text: str) -> str:
        """Return a refusal, with each script word that it names given as the keys that do the same."""

        def keys(found: re.Match[str]) -> str:
            action, then = self.screen.keys_for.get(found[1], (None, ""))
            if action is None:
                return found[0]
            return f"[{' '.join(filter(None, [action and self.key(action), then]))}]"

        plurals = [who.name for who in self.state.combatants.values() if who.is_plural]
        return agreeing(re.sub("`([^`]+)`", keys, text), plurals)

    def tip(self, action: str, text: str) -> str:
        return f" Press {self.key(action)} to {text}."

    @contextmanager
    def forcing(self) -> Iterator[None]:
        self._forcing = True
        try:
            yield
        finally:
            self._forcing = False

    def do(self, command: Command) -> None:
        self.play(command)

    def enter(self, line: str) -> None:
        """Play a line that holds what the GM typed, or names something of the library, which its step then keeps."""
        self.play(line)

    def play(self, order: Order) -> None:
        self.screen.require_ours()
        if self._forcing and (refusal := self.encounter.why_not(order)) and refusal.forcible:
            order = forced(order)
        before, known = self.state, len(self.encounter.steps)
        try:
            if self.amending:
                self.amending(order)
                return
            if isinstance(order, str):
                remarks = run_line(self.encounter, order, DataFolder(self.shell.store))
            else:
                remarks = warnings_of(self.encounter.play(order))
        except Refusal as refused:
            self.forcible = order if refused.forcible else None
            raise
        if len(self.encounter.steps) == known + 1:
            if rolled := {f"{fact.kind} {fact.who}" for fact in self.last_facts() if isinstance(fact, Rolled)}:
                self.put_away, self.spare_keys = self.put_away - rolled, {}
            if unspent := self.game.unspent(before, self.state):
                remarks.append(f"{unspent} To get it back: {self.key('undo')}, then {self.key('spend')}.")
        if remarks:
            self.say(self.in_keys(" ".join(remarks)))

    def change_history(self, change: Callable[[], object]) -> None:
        """An amendment, or getting steps back. The library follows."""
        self.screen.require_ours()
        path = self.encounter.path[:]
        change()
        if remarks := follow_in_library(self.encounter, path, DataFolder(self.shell.store)):
            self.say(" ".join(remarks))

    def do_together(self, orders: Iterable[Order]) -> None:
        """One undo takes them all back."""
        self.screen.require_ours()
        before = self.encounter.head
        for order in orders:
            self.encounter.play(order, undo_to=before)

    def options(self, who: str, *groups: str) -> list[Option]:
        return self.game.options(self.state, who, *groups)

    def options_of_the_actor(self) -> list[Option]:
        """They are kept until the fight changes, since the strip and the footer both ask."""
        if self._options[0] is not self.state:
            self._options = self.state, self.options(self.state.active) if self.state.active else []
        return self._options[1]

    def option(self, offer: Offer) -> Option:
        return Option(self.game, self.state, offer)

    def enter_for_chosen(self, verb: str, typed: str) -> None:
        self.enter(f"{verb} {self.chosen_words} {typed}".strip())
        self.marked = ()

    def do_for_chosen(self, *commands: Command) -> None:
        """Play commands that are about those who are marked, and take the marks off."""
        if len(commands) == 1:
            self.do(commands[0])
        else:
            self.do_together(commands)
        self.marked = ()

    def undo(self) -> None:
        self.change_history(self.encounter.undo)

    def redo(self) -> None:
        self.change_history(self.encounter.redo)

    def ask(self, prompt: Prompt) -> None:
        """In the strip."""
        self.prompt = self.screen.with_own_keys(prompt)

    def drop_closed_prompt(self) -> None:
        if self.prompt and (self.prompt.closed or self.prompt.is_outdated()):
            self.prompt = None
        if self.amending and not self.prompt:
            self.amending = None
            self.encounter.seek(None)

    def show(self, prompt: Prompt, frame: str = "") -> None:
        """In a dialog."""
        self.shell.show(prompt, frame)

    def say(self, text: str, ink: str = "warn") -> None:
        self.screen.say(text, ink)

    def point(self, at: Pointed) -> None:
        super().point(at)
        if self.prompt:
            self.prompt.point(at)

    def edit_link(self, name: str, field: str) -> Callable[[], object] | None:
        if self.prompt or name != self.selected:
            return None
        return lambda: self.screen.edit(name, field)
