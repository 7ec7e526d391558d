"""A group check on one screen: the skill and the difficulty once, and the results down a column."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.core.draft import Command
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.genesys.dice.odds import odds_of
from rules.genesys.dice.pools import Part, assemble
from rules.genesys.scenes.group import GroupCheck
from rules.genesys.turn.checks import Check, prepared
from rules.genesys.turn.feature_use import FeatureUse
from rules.genesys.turn.pool_parts import difficulty_part
from rules.genesys.turn.rolls import Extras, open_rolls
from tracker.phones.calls import Call
from tracker.ui.genesys.dice.results import TypedResult, topic, with_result
from tracker.ui.genesys.dice.symbols import chips
from tracker.ui.genesys.dice.used_features import Usings
from tracker.ui.genesys.table import Controller
from tracker.ui.genesys.turn.check_strip import PickSkill
from tracker.ui.kit.lines import Line, Span, cell, fit, flow, paragraph, percent
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Cursor, Keys, Prompt

_USUAL = {
    "v": "Vigilance",
    "p": "Perception",
    "s": "Stealth",
    "d": "Discipline",
    "c": "Cool",
    "a": "Athletics",
    "r": "Resilience",
    "o": "Coordination",
    "u": "Survival",
    "k": "Knowledge",
}
_DICE = {"b": "+b", "k": "+k", "}": "^p", "*": "+w"}


class GroupPrompt(Prompt):
    """It begins with those who are marked, or else the party. Everyone else is listed, and left out."""

    def __init__(self, controller: Controller, skill: str, difficulty: int = 2) -> None:
        self.controller, self.skill, self.difficulty = controller, skill, difficulty
        everyone = [who for who in controller.state.combatants.values() if who.fighting and who.takes_a_slot]
        if not everyone:
            raise Refusal(f"There is nobody here. {controller.key('add')} adds someone.")
        party = [who.name for who in everyone if who.side == "pc"] or [who.name for who in everyone]
        self.choose([who.name for who in everyone], controller.marked or party)
        self.changes: list[str] = []
        self.usings = Usings()
        self._sent: dict[str, str] = {}
        self.cursor = Cursor()
        controller.calling = self

    def call(self) -> Call:
        """Phones are told the skill and the difficulty, and not what calls for it."""

        def command(name: str, _: str) -> Command:
            return GroupCheck(skill=self.skill, difficulty=self.difficulty, who=(name,), extras=self.extras())

        def enter(name: str, _: str, result: str) -> None:
            if self.typed[name].text not in ("", self._sent.get(name)):
                raise Refusal("The GM has typed in your result already.")
            self.typed[name].text = self._sent[name] = result

        names = [name for name in self.names if name in self.taking_part]
        return Call(GroupPrompt.heading(self), names, command, lambda name, _: self._pool(name), enter)

    def choose(self, names: Sequence[str], taking_part: Sequence[str]) -> None:
        self.taking_part = set(taking_part)
        self.names = sorted(names, key=lambda name: name not in self.taking_part)
        self.typed = {name: TypedResult() for name in self.names}

    def extras(self) -> Extras:
        return self.usings.added_to(Extras(" ".join(self.changes)))

    def head(self, names: Sequence[str]) -> Any:
        """Return the command for these, with no result."""
        return GroupCheck(skill=self.skill, difficulty=self.difficulty, who=tuple(names), extras=self.extras())

    def check_of(self, name: str) -> Check:
        check: Check = self.head([name]).check_of(self.controller.state, name)
        return check

    def _parts(self, name: str) -> list[Part]:
        check = self.check_of(name)
        return check.parts(prepared(self.controller.game, self.controller.state, check).state)

    def _pool(self, name: str) -> str:
        return assemble(self._parts(name))[0]

    def _features(self, name: str) -> dict[str, FeatureUse]:
        """Return what they could use on their own check, by its key."""
        if name not in self.taking_part:
            return {}
        offered = self.usings.keyed(self.check_of(name).situation(self.controller.state))
        return {key: way for key, way in offered.items() if way.use.at == "check"}

    def _feature_lines(self, width: int) -> list[Line]:
        """The features of whoever is under the cursor."""
        name = self.names[self.cursor.at]
        hints = [self.usings.hint(key, way) for key, way in self._features(name).items()]
        return [[], *flow([[Span(f"{name}:", "muted")], *hints], width, "  ")] if hints else []

    def _row(self, width: int, at: int) -> Line:
        name = self.names[at]
        row = fit([self.controller.name(name)], min(28, width // 5))
        if name not in self.taking_part:
            return [*row, Span(" left out", "faint")]
        pool, typed = self._pool(name), self.typed[name]
        row += [
            Span(" "),
            *fit(chips(pool), 10),
            *cell(percent(float(odds_of(self._parts(name)).success)), 5, "muted"),
        ]
        sent = [Span(" · from their phone", "muted")] if self._sent.get(name) == typed.text else []
        if not typed.text:
            return [*row, Span(" ", "reverse" if at == self.cursor.at else ""), Span(" to be rolled", "faint"), *sent]
        return row + [span for span in typed.line(pool) if at == self.cursor.at or span.ink != "reverse"] + sent

    def heading(self) -> str:
        return f"{self.skill} · {difficulty_part(self.controller.state.setting, self.difficulty).source}"

    def lines(self, width: int, height: int) -> list[Line]:
        self.title = self.heading()
        head = [*paragraph("Type each result (ssa), or leave it empty to roll, and press Enter.", width, "muted"), []]
        foot = self._feature_lines(width)
        rows = self.cursor.rows(len(self.names), partial(self._row, width), width, height - len(head) - len(foot))
        return head + rows + foot

    def hints(self) -> Keys:
        own = [("enter", "next"), ("←→", "difficulty"), ("r", "roll the rest"), (" ", "in or out"), ("N", "NPCs")]
        return [*own, ("b k", "dice")]

    def _submit(self) -> None:
        names = [name for name in self.names if name in self.taking_part]
        if not names:
            raise Refusal("Nobody takes part. Space brings someone in.")
        self.usings.keep_only(way for name in names for way in self._features(name).values())
        for name in names:
            if not self.typed[name].confirmed(self._pool(name)):
                self.cursor.at = self.names.index(name)
                return
        results = "/".join(self.typed[name].text for name in names)
        self.controller.do(with_result(self.head(names), results if results.strip("/") else ""))
        self.close()
        self.controller.marked = ()
        self.controller.put_away |= set(map(topic, self.controller.state.group))
        self.done()

    def done(self) -> None:
        passed = [roll.who for roll in self.controller.state.group if roll.success > 0]
        failed = [roll.who for roll in self.controller.state.group if roll.success <= 0]
        said = [
            f"{word}: {listed(names, 'and')}." for word, names in (("Success", passed), ("Failure", failed)) if names
        ]
        if any(roll.left for roll in open_rolls(self.controller.state)):
            said.append(f"{self.controller.key('spend')} spends their symbols.")
        self.controller.say(" ".join(said), "good")

    def _enter(self, name: str) -> None:
        if not self.typed[name].confirmed(self._pool(name)):
            return
        later = [at for at in range(self.cursor.at + 1, len(self.names)) if self.names[at] in self.taking_part]
        if later:
            self.cursor.at = later[0]
        else:
            self._submit()

    def press(self, key: str) -> bool:
        pools = {name: self._pool(name) for name in self._sent}
        is_taken = self._press(key)
        if changed := [name for name, pool in pools.items() if pool != self._pool(name)]:
            for name in changed:
                if self._sent.pop(name) == self.typed[name].text:
                    self.typed[name].text = ""
            self.controller.say(f"The dice have changed, so the phones of {listed(changed, 'and')} are asked again.")
        return is_taken

    def _press(self, key: str) -> bool:
        name = self.names[self.cursor.at]
        if self.typed[name].press(key):
            self.taking_part.add(name)
        elif key == "enter":
            self._enter(name)
        elif key == "r":
            self._submit()
        elif key in ("left", "right"):
            self.difficulty = max(0, min(5, self.difficulty + (1 if key == "right" else -1)))
        elif key == " ":
            self.taking_part ^= {name}
        elif key == "N":
            self.taking_part ^= {other for other in self.names if self.controller.state.combatants[other].side != "pc"}
        elif key in _DICE:
            self.changes.append(_DICE[key])
        elif way := self._features(name).get(key):
            self.usings.cycle(way)
        elif key == "backspace":
            self.changes = self.changes[:-1]
        else:
            return self.cursor.press(key, len(self.names))
        return True


def begin(controller: Controller) -> None:
    def open_for(skill: str) -> None:
        controller.show(GroupPrompt(controller, skill))

    choices = [
        MenuItem(key, skill, partial(open_for, skill), text=f"Each of them rolls {skill}, on one page.")
        for key, skill in _USUAL.items()
    ]
    other = MenuItem(
        "/",
        "another skill",
        lambda: controller.ask(PickSkill(controller, controller.who, open_for)),
        text="Type its first letters.",
    )
    controller.ask(Menu("A group check of", [*choices, other]))
