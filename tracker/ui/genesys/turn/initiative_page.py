"""The start of a fight: the speeds of its vehicles, and initiative on one screen."""

from collections.abc import Callable
from functools import partial

from rules.core.names import counted
from rules.core.refusal import Refusal
from rules.core.words import quote
from rules.genesys.dice.pools import assemble
from rules.genesys.model import crews
from rules.genesys.model.features import force_dice
from rules.genesys.model.state import Combatant
from rules.genesys.turn import initiative
from rules.genesys.turn.feature_use import FeatureUse
from rules.genesys.turn.rolls import Extras
from tracker.phones.calls import Call
from tracker.ui.board import session
from tracker.ui.genesys.dice.results import TypedResult
from tracker.ui.genesys.dice.symbols import chips
from tracker.ui.genesys.dice.used_features import Usings
from tracker.ui.genesys.force import settle_destiny
from tracker.ui.genesys.table import Controller
from tracker.ui.genesys.turn.check_strip import PickSkill
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.lines import Line, Span, cell, fit, joined, paragraph
from tracker.ui.kit.prompt import Cursor, Keys, Prompt


def ask_for_speeds(controller: Controller, then: Callable[[], object]) -> None:
    """Where getting up to speed takes rounds, a fight can begin at any."""
    state = controller.state
    standing = [
        who for who in state.combatants.values() if who.craft.pilot and who.craft.max_speed and not who.craft.speed
    ]
    if not standing or state.setting.vehicles.most_change > 1:
        then()
        return

    def submit(speeds: dict[str, str]) -> None:
        for name, speed in speeds.items():
            if speed.strip() not in ("", str(controller.state.combatants[name].craft.speed)):
                controller.enter(f"edit {quote(name)} speed_now={quote(speed.strip())}")
        then()

    fields = [Field(who.name, who.name, "0", f"Its top speed is {crews.top_speed(who)}.") for who in standing]
    controller.show(Form("At what speed do they begin?", fields, submit))


_SKILLS = ("Vigilance", "Cool")


class InitiativePrompt(Prompt):
    title = "Initiative"

    def __init__(self, controller: Controller) -> None:
        self.controller, self.typed = controller, TypedResult()
        present = initiative.rollers(controller.state)
        self.names = [c.name for c in sorted(present, key=lambda c: c.side != "pc")]
        if not self.names:
            raise Refusal(f"There is nobody here to fight. {controller.key('add')} adds someone.")
        self.skills = dict.fromkeys(self.names, "Vigilance")
        self.force_dice = dict.fromkeys(self.names, "")
        self.usings = {name: Usings() for name in self.names}
        self.cursor = Cursor(
            self.names.index(controller.selected) if controller.state.round and controller.selected in self.names else 0
        )
        # What phones have sent. It counts where the GM types nothing.
        self._sent: dict[str, str] = {}
        controller.calling = self

    def call(self) -> Call:
        def dice(name: str, skill: str) -> str:
            state = self.controller.state
            who, added = state.combatants[name], self.force_dice[name]
            return assemble(initiative.initiative_parts(state, who, skill or "Vigilance", added))[0]

        def enter(name: str, skill: str, result: str) -> None:
            self._sent[name] = result
            self.skills[name] = skill or "Vigilance"

        names = [name for name in self.names if not self.controller.state.combatants[name].initiative]
        return Call("Initiative", names, initiative.Initiative, dice, enter, _SKILLS, self._skill)

    def _who(self, at: int) -> Combatant:
        return self.controller.state.combatants[self.names[at]]

    def _skill(self, name: str) -> str:
        return self.skills[name]

    def _pool(self, who: Combatant) -> str:
        skill, added = self._skill(who.name), self.force_dice[who.name]
        return assemble(initiative.initiative_parts(self.controller.state, who, skill, added))[0]

    def _features(self, who: Combatant) -> dict[str, FeatureUse]:
        situation = initiative.taking_initiative(self.controller.state, who, self._skill(who.name))
        return {} if who.initiative else self.usings[who.name].keyed(situation)

    def _row(self, width: int, at: int) -> Line:
        if at == len(self.names):
            return [Span("Done" if self.controller.state.round else "Start the fight", "bold good")]
        who = self._who(at)
        dice = self._pool(who)
        rolled = [
            Span("; ".join(f"{counted(s, 'success', 'successes')}, {a} advantage" for s, a in who.initiative), "good")
        ]
        if (sent := self._sent.get(who.name)) is not None:
            rolled = [Span(f"={sent}" if sent else "to be rolled", "bold"), Span(" · from their phone ", "muted")]
        typed = [Span(" ", "reverse"), Span(" ")] if at == self.cursor.at else []
        if at == self.cursor.at and self.typed.text:
            typed, rolled = self.typed.line(dice), []
        return [
            *fit([self.controller.name(who.name)], min(28, width // 5)),
            *cell(f" {self._skill(who.name)}", 14),
            *fit(chips(dice), 8),
            *typed,
            *rolled,
            *joined([self.usings[who.name].hint(key, way) for key, way in self._features(who).items()]),
        ]

    def lines(self, width: int, height: int) -> list[Line]:
        text = "Type each result (ssa), or leave it empty to roll, and press Enter. Cool is for those who were ready."
        head = [*paragraph(text, width, "muted"), []]
        return head + self.cursor.rows(len(self.names) + 1, partial(self._row, width), width, height - len(head))

    def hints(self) -> Keys:
        keys = [("enter", "next"), ("r", "roll the NPCs"), ("c", "Cool"), ("C", "Cool for the side"), ("g", "go")]
        keys.append(("/", "another skill"))
        return [*keys, ("*", "their Force dice")] if self.cursor.at < len(self.names) and self._force_rating() else keys

    def _force_rating(self) -> int:
        return force_dice(self.controller.state, self._who(self.cursor.at))

    def _roll(self, name: str, typed: str = "") -> None:
        sent = self._sent.pop(name, "")
        extras = self.usings[name].added_to(Extras(self.force_dice[name], result=typed or sent or None))
        self.controller.do(initiative.Initiative(name, self._skill(name), extras))
        self.usings[name] = Usings()

    def _roll_the_rest(self, sides: tuple[str, ...]) -> None:
        for who in map(self._who, range(len(self.names))):
            if who.side in sides and not who.initiative:
                self._roll(who.name)

    def _to_next_open(self) -> None:
        later = range(self.cursor.at, len(self.names))
        self.cursor.at, self.typed.text = (
            next((at for at in later if not self._who(at).initiative), len(self.names)),
            "",
        )

    def press(self, key: str) -> bool:
        who = self._who(self.cursor.at) if self.cursor.at < len(self.names) else None
        if who and (key == "enter" or (key in ("g", "down") and self.typed.text)):
            if not self.typed.confirmed(self._pool(who)):
                return True
            self._roll(who.name, self.typed.text)
            self._to_next_open()
            if key != "g":
                return True
        if key == "g" or key == "enter":
            self._roll_the_rest(("pc", "npc"))
            if not self.controller.state.round:
                self.controller.do(initiative.Start())
            self.close()
        elif key == "escape":
            for name in [name for name, result in self._sent.items() if result]:
                self._roll(name)
            self.close()
        elif key == "r":
            self._roll_the_rest(("npc",))
            if not self.typed.text:
                self._to_next_open()
        elif who and key in ("c", "C"):
            names = {
                name
                for name in self.names
                if name == who.name or (key == "C" and self.controller.state.combatants[name].side == who.side)
            }
            self.skills |= dict.fromkeys(names, "Vigilance" if self._skill(who.name) == "Cool" else "Cool")
        elif who and key == "/":
            self.controller.show(
                PickSkill(self.controller, who.name, partial(self.skills.__setitem__, who.name)), "small"
            )
        elif who and key == "*" and self._force_rating():
            self.force_dice[who.name] = "" if self.force_dice[who.name] else "+" + "w" * self._force_rating()
        elif who and (way := self._features(who).get(key)):
            self.usings[who.name].cycle(way)
        elif who and self.typed.press(key):
            pass
        elif self.cursor.press(key, len(self.names) + 1):
            self.typed.text = ""
        else:
            return False
        return True


def begin(controller: Controller) -> None:
    session.catch_up(controller)
    if controller.state.round:
        controller.show(InitiativePrompt(controller))
    else:
        settle_destiny(
            controller, partial(ask_for_speeds, controller, lambda: controller.show(InitiativePrompt(controller)))
        )
