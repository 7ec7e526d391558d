"""A Force power's strip and the menu that leads to it, and rolling destiny."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import cast

from msgspec.structs import replace

from rules.core.names import counted, listed
from rules.core.refusal import Refusal
from rules.genesys.combat.attack_preview import chances
from rules.genesys.dice.pools import Part
from rules.genesys.force import known_powers, options
from rules.genesys.force.commitments import Release, commitments
from rules.genesys.force.points import Destiny, owing_destiny
from rules.genesys.force.powers import Power
from rules.genesys.model.features import force_dice
from rules.genesys.model.state import Combatant, State
from rules.genesys.turn.checks import prepared
from rules.genesys.turn.feature_use import FeatureUse
from rules.genesys.turn.story import SetStoryPoints
from tracker.phones.calls import Call
from tracker.ui.board import session
from tracker.ui.board.options import with_keys
from tracker.ui.board.questions import command_item
from tracker.ui.genesys.dice.roll_strip import DICE_KEYS, FixedRoll, RollPrompt, figures
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.lines import Line, Span, flow, key_hint, paragraph, percent
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Keys, Pointed, cycled

# Keys that the dice leave free.
_UPGRADE_KEYS = "cimquvxz"
_POWER_KEYS = {"Harm": "H", "Battle Meditation": "B"}
_LARGEST = 10


class PowerPrompt(RollPrompt):
    targets_keys = "N"

    def __init__(self, controller: Controller, who: str, name: str) -> None:
        super().__init__(controller)
        user, self._explained = controller.state.combatants[who], ""
        self.known = known_powers.power_called(user, name)
        is_pointed = controller.marked or controller.selected != who
        targets = controller.chosen if is_pointed else options.usual_targets(controller.state, user, self.known)
        self.power = Power(who=who, name=name, targets=tuple(targets), upgrades=options.usual_upgrades(self.known))

    @classmethod
    def of(cls, controller: Controller, power: Power) -> "PowerPrompt":
        prompt = cls(controller, power.who, power.name)
        prompt.power = replace(
            prompt.power, targets=power.targets, upgrades=power.upgrades, silhouette=power.silhouette
        )
        prompt.fill(power.extras)
        return prompt

    @property
    def user(self) -> Combatant:
        return self.controller.state.combatants[self.power.who]

    def _offered(self) -> dict[str, str]:
        return dict(zip(_UPGRADE_KEYS, known_powers.to_choose(self.known), strict=False))

    def features(self) -> dict[str, FeatureUse]:
        return {key: way for key, way in super().features().items() if way.feature.key != "force rating"}

    def takes_card(self, name: str) -> bool:
        return True

    def point(self, at: Pointed) -> None:
        if isinstance(at, str):
            self.power = replace(self.power, targets=tuple(dict.fromkeys([*self.power.targets[:-1], at])))

    def close(self) -> None:
        super().close()
        self.controller.marked = ()
        self.controller.select_actor()

    def head(self) -> Power:
        return self.power

    def preview(self) -> tuple[list[Part], list[Line], Line]:
        power = replace(self.power, extras=self.extras())
        state = prepared(self.controller.game, self.controller.state, power).state
        on = f" on {listed(power.targets, 'and', 3)}" if power.targets else ""
        self.title = f"{power.who}: {power.name}{on}"
        problem = [Span(f"{problem} ! allows it.", "bad") for problem in list(power.problems(state))[:1]]
        if power.commits(state):
            return [], [key_hint("enter", "commits a die")], problem
        use, works = power.use(state), power.chances(state)
        needed = [name for name in dict.fromkeys(use.upgrades) if name not in power.upgrades]
        self.title += f" · {counted(use.price, 'point')}" + (f", with {listed(needed, 'and')}" if needed else "")
        shown = [("works", percent(works.own)), ("with the other side", percent(works.both))]
        if attack := power.attack(state):
            shown.append(("damage", f"{chances(state, attack, attack.plan(state)).damage:.1f}"))
        return power.parts(state), figures(*shown), problem

    def choice_lines(self, width: int) -> list[Line]:
        hints = []
        for key, name in self._offered().items():
            times, points = self.power.upgrades.count(name), known_powers.points_for(self.known, name)
            label = f"{name} ×{times}" if times > 1 else name
            if points:
                label += f" ({points})"
            hints.append(
                [Span(key, "key", key), Span(f" ✓{label}", "bold good", key)] if times else key_hint(key, label)
            )
        if self.known.row.lifts:
            hints.append(key_hint("←→", f"silhouette {self.power.use(self.controller.state).silhouette}"))
        name = self._explained or "".join(self.power.upgrades[-1:])
        text = f"{name}: {known_powers.upgrade_in_words(self.user, self.known, name)}." if name else self.known.row.text
        return [*flow(hints, width), *paragraph(text, width, "italic")]

    def hints(self) -> Keys:
        upgrades = [
            (key, f"{name}: {known_powers.upgrade_in_words(self.user, self.known, name)}")
            for key, name in self._offered().items()
        ]
        return [("↑↓", "target"), ("+", "another target"), ("l n", "type light and dark points"), *upgrades, *DICE_KEYS]

    def _toggle(self, name: str) -> None:
        """One that repeats is bought again for as long as the dice could pay. A commitment stands by itself."""
        rows, state = self.known.row.upgrades, self.controller.state
        others = tuple(
            each for each in self.power.upgrades if each != name and not (rows[each].commits or rows[name].commits)
        )
        more = replace(self.power, upgrades=(*others, *[name] * (self.power.upgrades.count(name) + 1)))
        could_pay = more.use(state).price <= 2 * force_dice(state, self.user)
        repeats = (rows[name].repeats or rows[name].as_needed) and name not in self.known.once
        is_added = name not in self.power.upgrades or (repeats and could_pay)
        self.power = more if is_added else replace(self.power, upgrades=others)

    def _aim(self, key: str) -> None:
        kept = self.power.targets if key == "+" else self.power.targets[:-1]
        others = [each.name for each in options.candidates(self.controller.state, self.user, self.known)]
        others = [name for name in others if name not in kept] + [""] * (self.known.row.on in ("anyone", "nobody"))
        if others:
            now = "".join(self.power.targets[-1:])
            new = others[0] if key == "+" or now not in others else cycled(others, now, -1 if key == "up" else 1)
            self.power = replace(self.power, targets=(*kept, new) if new else kept)

    def press(self, key: str) -> bool:
        if name := self._offered().get(key):
            self.take_card()
            self._toggle(name)
            self._explained = name
        elif key in ("up", "down", "tab", "+"):
            self._aim(key)
        elif key in ("left", "right") and self.known.row.lifts:
            size = self.power.use(self.controller.state).silhouette + (1 if key == "right" else -1)
            self.power = replace(self.power, silhouette=max(0, min(_LARGEST, size)))
        else:
            return super().press(key)
        return True


def items(controller: Controller, who: Combatant, taken: str = "") -> list[MenuItem]:
    """A key for each power, and one that ends the latest commitment."""
    powers = options.usable(who)
    keys = with_keys([_POWER_KEYS.get(each.row.name, each.row.name[0].lower()) for each in powers], taken)

    def begin(name: str) -> None:
        controller.ask(PowerPrompt(controller, who.name, name))

    found = [
        MenuItem(key, each.row.name, partial(begin, each.row.name), counted(each.row.points, "point"), each.row.text)
        for key, each in zip(keys, powers, strict=True)
    ]
    if held := commitments(who):
        found.append(command_item(controller, "-", f"end {held[-1].name}", Release(who.name, held[-1].name)))
    return found


class DestinyPrompt(FixedRoll):
    def __init__(self, controller: Controller, who: str, then: Callable[[], object]) -> None:
        super().__init__(controller, f"{who} rolls destiny: l is light, n is dark", Destiny(who), "w")
        self.who, self.then = who, then
        controller.calling = self

    def call(self) -> Call:
        """Each player's die counts as soon as their phone sends it."""

        def enter(name: str, _: str, result: str) -> None:
            self.controller.do(Destiny(name, result or None))
            if name == self.who:
                self.close()
                roll_destiny(self.controller, self.then)

        owing = owing_destiny(self.controller.state)
        return Call("Destiny", owing, lambda name, _: Destiny(name), lambda name, _: "w", enter)

    def hints(self) -> Keys:
        return [*super().hints(), ("tab", "go on without")]

    def press(self, key: str) -> bool:
        if key == "tab":
            self.close()
            self.then()
            return True
        taken = super().press(key)
        if self.closed:
            roll_destiny(self.controller, self.then)
        return taken


def roll_destiny(controller: Controller, then: Callable[[], object] = lambda: None) -> None:
    """For those who have not rolled it in this session. Tab passes over the rest."""
    if owing := owing_destiny(controller.state):
        controller.ask(DestinyPrompt(controller, owing[0], then))
    else:
        then()


def _last_pool(controller: Controller) -> tuple[str, tuple[int, int]] | None:
    """Return the name and the destiny pool of the campaign's last fight that had one."""
    fights, state = controller.shell.store.fights, controller.state
    for fight in fights.list():
        header = fight.header
        if header and header.round and header.campaign == state.campaign and header.ruleset == controller.game.key:
            with suppress(Refusal, OSError):
                if any(pool := cast(State, fights.read(fight).state).story_points):
                    return fight.name, pool
    return None


def settle_destiny(controller: Controller, then: Callable[[], object]) -> None:
    """Before a fight: it is rolled once in a session, so a later fight takes over the pool of the one before it."""
    state = controller.state
    is_missing = state.house.world == "starwars" and not any(state.story_points) and not owing_destiny(state)
    last = _last_pool(controller) if is_missing and any(who.is_a_player for who in state.combatants.values()) else None
    if last is None:
        roll_destiny(controller, then)
        return

    def keep() -> None:
        controller.do(SetStoryPoints(*last[1]))
        then()

    def begin_anew() -> None:
        session.toggle_session(controller)
        roll_destiny(controller, then)

    pool = "players {}, GM {}".format(*last[1])
    choices = [MenuItem("enter", f"keep the pool of {last[0]}", keep, pool, "Destiny lasts for the whole session.")]
    if not controller.shell.store.parties.of(controller.game, state.campaign).session:
        text = "If that fight was on another evening. Each player then rolls for a new pool."
        choices.append(MenuItem(controller.key("session"), "begin a new session", begin_anew, text=text))
    controller.ask(Menu("Destiny has been rolled already", choices))
