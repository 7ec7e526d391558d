"""The screen on which a fight is played."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from textual.message import Message

from rules.core.names import closest, counted, did_you_mean, listed
from rules.core.refusal import Refusal
from tracker.data_folder import StoreLookup
from tracker.fight import branches
from tracker.fight.encounter import Order
from tracker.store import Store
from tracker.store.autosave import Autosave
from tracker.store.fights import Fights, Save
from tracker.ui.board import actions, briefing, roster
from tracker.ui.board.base import Board
from tracker.ui.board.chance import Chance
from tracker.ui.board.command_line import CommandLine
from tracker.ui.board.footer import footer_keys
from tracker.ui.board.suggested_turns import waiting_reaction
from tracker.ui.controller import Action, Controller
from tracker.ui.game_ui import GameUI, game_ui_of
from tracker.ui.kit.lines import Line, Span, key_hint, spread, width_of, wrap
from tracker.ui.kit.menu import Menu, rebound
from tracker.ui.kit.pane import Drawn, Pane
from tracker.ui.kit.prompt import Keys, Prompt
from tracker.ui.kit.reader import KeyHelp
from tracker.ui.kit.screens import key_bar
from tracker.ui.settings import Config

Guide = Callable[[Controller], Line]


_KEYS_FOR = {
    **{word: (word, "") for word in ("next", "undo", "start", "add")},
    "end": ("end", "E"),
    "rest": ("end", "Z"),
    "reveal": ("more", "r"),
    "stock": ("more", "k"),
    "turn WHO": ("", "their number"),
    "allow": ("allow", ""),
    "refuse": ("refuse", ""),
}


def action_table(game_ui: GameUI, keys: dict[str, str]) -> dict[str, Action]:
    """The game's actions and the shared ones, with the user's keys. Two actions never share a key.

    One whose key the user has taken gets a key that was given up. So a new action breaks nobody's config.toml.
    """
    usual = (*game_ui.actions, *actions.SHARED)
    chosen = {action.name: keys[action.name] for action in usual if action.name in keys}
    for name, key in chosen.items():
        if other := next((each for each in chosen if chosen[each] == key and each != name), None):
            raise Refusal(f'In config.toml, {name} and {other} would both be on "{key}".')
    given_up = [action.key for action in usual if action.name in chosen and action.key not in chosen.values()]
    for action in usual:
        if action.name not in chosen and action.key in chosen.values():
            chosen[action.name] = given_up.pop(0)
    return {action.name: replace(action, key=chosen.get(action.name, action.key)) for action in usual}


class FightScreen(Board):
    class ChangedElsewhere(Message):
        pass

    def __init__(self, store: Store, save: Save, config: Config, seed: int, guide: Guide | None = None) -> None:
        save.encounter.lookup = StoreLookup(store, save.encounter.game)
        self.controller: Controller = Controller(save.encounter, self)
        super().__init__(self.controller)
        self.autosave = Autosave(store, save, self._changed_elsewhere)
        self.chance = Chance(save.encounter.game, seed, self._changed_elsewhere)
        self._resting: tuple[object, Prompt] | None = None
        self.keys_for = _KEYS_FOR | game_ui_of(self.controller.game).keys_for
        self._forcible: Order | None = None
        self._menu_keys = config.menus
        try:
            self.actions = action_table(game_ui_of(self.controller.game), config.keys)
        except Refusal as refusal:
            self.actions = action_table(game_ui_of(self.controller.game), {})
            self.refused(refusal)
        self._guide = Drawn(lambda width, height: wrap(guide(self.controller), width)) if guide else None
        self._footer: tuple[Prompt | None, Keys] = None, ()
        save.encounter.subscribe(self.repaint_soon)

    def _changed_elsewhere(self) -> None:
        if self.is_attached:
            self.post_message(self.ChangedElsewhere())

    def on_fight_screen_changed_elsewhere(self) -> None:
        self.repaint()
        if self.shell.store.notices:
            self.shell.wake()

    def repaint_soon(self) -> None:
        """For a change that did not come from a key."""
        self.call_later(self.repaint)

    def above_the_panes(self, is_roomy: bool) -> list[tuple[Pane, int]]:
        return [(self._guide, 2)] if self._guide else []

    def strip_wants(self, width: int) -> tuple[int, bool]:
        return self.prompt.rows_wanted(width), self.controller.prompt is None

    def corner(self) -> Line:
        if self.controller.amending:
            return [Span(f"as it was before step {self.controller.encounter.step + 1}", "effect")]
        if self.autosave.problem:
            return [Span(f" NOT SAVING: {self.autosave.problem} ", "alarm")]
        if self.autosave.is_apart:
            return [Span(" SAVED IN A NEW FOLDER ", "alarm")]
        return [
            *self.chance.words_for(self.controller.state),
            *self._phones(),
            Span(f"step {self.controller.encounter.step}", "muted"),
            Span(" saved", "good") if self.autosave.saved else Span(" saving", "muted"),
        ]

    def _phones(self) -> Line:
        if not (phones := self.shell.phones):
            return []
        if waiting := phones.waiting():
            return [Span(f"{len(waiting)} waiting ", "bold key")]
        if rolling := phones.rolling():
            return [Span(f"{listed(rolling, 'and', 2)} rolling ", "key")]
        return [Span(f"{counted(phones.joined(), 'phone')} ", "muted")]

    def is_at_rest(self) -> bool:
        """Whether the GM is in the middle of nothing."""
        self.controller.drop_closed_prompt()
        return (
            self.is_current
            and not self.controller.prompt
            and not self.controller.amending
            and not self.app.screen_stack[2:]
        )

    def save_in(self, folder: Path) -> Path | None:
        """A copy of the fight, for when it cannot be saved in its place."""
        with Save(Fights(folder), branches.duplicate(self.controller.encounter)) as save:
            save.write()
        return save.path

    def rescue(self) -> str:
        """With no other place named, steps that could not be saved go to a temporary folder. Says what happened."""
        try:
            path = self.save_in(Path(tempfile.mkdtemp(prefix="roundkeeper-")))
        except (OSError, Refusal):
            return f"The last steps could not be saved: {self.autosave.problem}."
        return f"The fight could not be saved in its place, and is in {path}."

    def settle(self) -> None:
        """Wait until the party has what this fight has left it."""
        self.autosave.settle()

    def require_ours(self) -> None:
        if self.autosave.save.taken_over:
            raise Refusal(f"This fight was taken over in another terminal. {self.controller.key('leave')} leaves it.")

    @property
    def prompt(self) -> Prompt:
        """What the strip shows: the question being asked, or else what the game has to offer now."""
        controller = self.controller
        controller.drop_closed_prompt()
        if controller.prompt:
            return controller.prompt
        moment = controller.moment, controller.put_away, controller.selected
        if not self._resting or self._resting[0] != moment or self._resting[1].closed:
            resting = actions.before_the_start(controller) or game_ui_of(controller.game).resting(controller)
            self._resting = moment, self._with_free_keys(self.with_own_keys(resting))
        return self._resting[1]

    def _with_free_keys(self, resting: Prompt) -> Prompt:
        """A menu that comes up by itself takes no key that works without it, whatever config.toml says."""
        if isinstance(resting, Menu):
            taken, choices = {action.key for action in self.actions.values()}, []
            for each in resting.choices:
                choices.append(each if each.action or each.key not in taken else each._replace(key=""))
                taken.add(each.key)
            resting.choices, resting.was_asked_for = choices, False
        return resting

    def with_own_keys(self, prompt: Prompt) -> Prompt:
        if isinstance(prompt, Menu) and self._menu_keys:
            prompt.choices = rebound(prompt.choices, self._menu_keys)
            labels = [choice.label.lower() for choice in prompt.choices]
            for written in self._menu_keys.keys() - set(labels):
                near = closest(written, labels, 0.85)
                if near and near not in self._menu_keys:
                    self.say(f'config.toml has a menu key for "{written}". Did you mean {near}?')
        return prompt

    def on_screen_resume(self) -> None:
        """A screen that covered this one may have changed the party."""
        if self.controller.state.outcome:
            self._resting = None

    def repaint(self) -> None:
        self.controller.drop_closed_prompt()
        super().repaint()

    def _with_notice(self, width: int, height: int) -> list[Line]:
        notice = [] if self.controller.prompt or height < 2 else briefing.notice(self.controller)
        return [notice, *self.prompt.lines(width, height - 1)] if notice else self.prompt.lines(width, height)

    def strip_lines(self, width: int, height: int) -> list[Line]:
        lines = self.with_message(self._with_notice, width, height)
        self.strip.title = f"Correcting: {self.prompt.title}" if self.controller.amending else self.prompt.title
        return lines

    def _is_asked_for_a_reaction(self) -> bool:
        """Whether a phone's Dodge, Parry or the like needs the GM's word, though a strip is up."""
        prompt = self.controller.prompt
        if prompt and (prompt.takes_question_mark or prompt.answers_phones):
            return False
        return bool(waiting_reaction(self.controller))

    def key_line(self, width: int) -> Line:
        prompt = self.prompt
        if self.controller.prompt and not self._is_asked_for_a_reaction():
            keys = prompt.footer() if isinstance(prompt, Menu) else prompt.hints()
            return key_bar(keys, [*([("?", "keys")] if len(keys) > 5 else []), ("escape", "back")], width)
        if waiting := self.shell.phones and self.shell.phones.waiting():
            (name, asks, price, _), *others = waiting
            said = [
                Span(" "),
                self.controller.name(name, "bold"),
                Span(f": {asks}" + (f" (+{len(others)})" if others else "")),
            ]
            answers = [*key_hint(self.controller.key("allow"), "allow"), Span("  ")]
            answers += [*key_hint(self.controller.key("refuse"), "no"), Span(" ")]
            # A long price gives way first, so that the request and its two keys are always there.
            room = width - width_of(answers) - min(width_of(said), width // 3) - 4
            if len(price) > room and "passes over" in price:
                price = price.partition("passes over")[0] + "passes over a choice"
            return spread(said, [Span(f" ({price}) " if price else " ", "warn"), *answers], width)
        if self._footer[0] is not prompt:
            self._footer = prompt, footer_keys(self.controller, prompt)
        zoom = [(self.actions["zoom"].key, "next pane")] if self.cramped else []
        own = prompt.footer() if isinstance(prompt, Menu) else ()
        usual = [(key, label) for key, label in self._footer[1] if label not in dict(own).values()]
        last = [("undo", "undo"), ("palette", "anything"), ("help", "help")]
        return key_bar([*zoom, *own, *usual], [(self.actions[name].key, label) for name, label in last], width)

    def refused(self, refusal: Refusal) -> None:
        why = refusal.why if isinstance(self.controller.prompt, CommandLine) else self.controller.in_keys(refusal.why)
        self.say(why + (" Press ! to allow it." if self.controller.forcible is not None else ""), "bad")

    def attempt(self, act: Callable[[], object]) -> None:
        self._forcible, self.controller.forcible = self.controller.forcible, None
        super().attempt(act)

    def press(self, key: str) -> None:
        controller, prompt, phones = self.controller, self.prompt, self.shell.phones
        if key == "!" and self._forcible is not None:
            with controller.forcing():
                controller.play(self._forcible)
            prompt.close()
        elif phones and self._is_asked_for_a_reaction() and key in (controller.key("allow"), controller.key("refuse")):
            phones.answer(key == controller.key("allow"))
        elif prompt.press(key):
            return
        elif prompt.gives_way:
            prompt.close()
            if key != "escape":
                self.press(key)
        elif controller.prompt:
            if key == "escape":
                prompt.close()
            elif key == "!":
                with controller.forcing():
                    prompt.press("enter")
            elif key in ("pageup", "pagedown"):
                self.look_around(key)
            elif key == "?":
                controller.show(KeyHelp(prompt.title, list(dict([*prompt.hints(), *prompt.other_keys]).items())))
            elif key == controller.key("palette") and not controller.amending:
                prompt.close()
                self.press(key)
        elif action := next((action for action in self.actions.values() if key and action.key == key), None):
            action.run(controller)
        elif key == "escape":
            controller.marked, controller.put_away = (), controller.put_away | set(prompt.topics)
        else:
            self.look_around(key)

    def paste(self, text: str) -> None:
        if self.controller.prompt:
            self.controller.prompt.paste(text)
        else:
            roster.add_pasted(self.controller, text)

    def edit(self, name: str, field: str) -> None:
        roster.edit(self.controller, name, field)

    def on_unmount(self) -> None:
        self.chance.stop()
        self.autosave.close()


def unknown_keys(keys: dict[str, str], games: list[GameUI]) -> str:
    names = {action.name for action in (*actions.SHARED, *(action for game_ui in games for action in game_ui.actions))}
    unknown = sorted(keys.keys() - names)
    return " ".join(
        f'config.toml has a key for "{name}", which is no action.{did_you_mean(name, names)}' for name in unknown
    )
