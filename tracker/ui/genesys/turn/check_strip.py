"""Skill checks: choosing the skill, and the strip with its difficulty."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from rules.core.names import folded, possessive
from rules.core.refusal import Refusal
from rules.genesys.dice.pools import Part
from rules.genesys.turn.checks import Check
from rules.genesys.turn.pool_parts import difficulty_part, skill_part
from tracker.ui.board.questions import pick_who
from tracker.ui.genesys.dice.roll_strip import DICE_KEYS, RollPrompt
from tracker.ui.genesys.dice.symbols import chips
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.lines import Line, Span, clickable, flow
from tracker.ui.kit.prompt import Keys, Pointed, Prompt
from tracker.ui.kit.textbox import TextBox


class PickSkill(Prompt):
    """Their own skills come first."""

    def __init__(self, controller: Controller, who: str, chosen: Callable[[str], object]) -> None:
        self.controller, self.who, self.chosen = controller, who, chosen
        self.title, self.box, self.at = f"{who}: which skill?", TextBox(), 0

    def _found(self) -> list[str]:
        state, typed = self.controller.state, folded(self.box.text)
        skills = dict.fromkeys([*state.combatants[self.who].skills, *state.house.offered_skills()])
        return sorted(
            (skill for skill in skills if typed in folded(skill)), key=lambda skill: not folded(skill).startswith(typed)
        )

    def _option(self, at: int, skill: str) -> Line:
        try:
            dice = skill_part(self.controller.state, self.controller.state.combatants[self.who], skill)[0].change[1:]
        except Refusal:
            dice = ""
        return clickable(
            [Span(skill, "key reverse" if at == self.at else ""), Span(" "), *chips(dice)], partial(self._take, skill)
        )

    def lines(self, width: int, height: int) -> list[Line]:
        first = max(0, self.at - 5)
        options = (self._option(at, skill) for at, skill in enumerate(self._found()[first : first + 30], first))
        return [[Span("› ", "key"), *self.box.line(width - 2, "type its first letters")], *flow(options, width)]

    def hints(self) -> Keys:
        return [("enter", "choose"), ("←→", "another")]

    def _take(self, skill: str) -> None:
        self.close()
        self.chosen(skill)

    def press(self, key: str) -> bool:
        found = self._found()
        if key == "enter" and found:
            self._take(found[self.at])
        elif key in ("left", "right", "up", "down", "tab"):
            self.at = (self.at + (-1 if key in ("left", "up") else 1)) % max(1, len(found))
        else:
            self.at = 0
            return self.box.press(key)
        return True


class CheckPrompt(RollPrompt):
    targets_keys = "VXZ"

    def __init__(self, controller: Controller, who: str, skill: str) -> None:
        super().__init__(controller)
        self.who, self.skill = who, skill
        self.difficulty, self.against, self.free = 2, ("", ""), False

    @classmethod
    def of(cls, controller: Controller, check: Check) -> "CheckPrompt":
        prompt = cls(controller, check.who, check.skill)
        prompt.difficulty, prompt.against, prompt.free = check.difficulty, (check.opponent, check.opposing), check.free
        prompt.fill(check.extras)
        return prompt

    def takes_card(self, name: str) -> bool:
        return True

    def head(self) -> Check:
        opponent, opposing = self.against
        check = Check(who=self.who, skill=self.skill, opponent=opponent, opposing=opposing, free=self.free)
        return check if opponent else replace(check, difficulty=self.difficulty)

    def preview(self) -> tuple[list[Part], list[Line], Line]:
        against = (
            f"against {possessive(self.against[0])} {self.against[1]}"
            if self.against[0]
            else difficulty_part(self.controller.state.setting, self.difficulty).source
        )
        cost = "the action" if self.who == self.controller.state.active and not self.free else "no action"
        self.title = f"{self.who}: {self.skill} · {against} · {cost}"
        return super().preview()

    def hints(self) -> Keys:
        return [("←→", "difficulty"), ("v", "opposed"), ("i", "not an action"), ("c", "skill"), *DICE_KEYS]

    def _use_skill(self, skill: str) -> None:
        self.skill = skill
        self.controller.ask(self)

    def _oppose(self, opponent: str, skill: str) -> None:
        self.against = opponent, skill
        self.controller.ask(self)

    def press(self, key: str) -> bool:
        controller = self.controller
        if key in ("left", "right"):
            self.difficulty = max(
                0,
                min(
                    len(self.controller.state.setting.sheet.difficulties) - 1,
                    self.difficulty + (1 if key == "right" else -1),
                ),
            )
            self.against = "", ""
        elif key == "c":
            controller.ask(PickSkill(controller, self.who, self._use_skill))
        elif key == "i":
            self.free = not self.free
        elif key == "v":
            others = (name for name in controller.state.combatants if name != self.who)
            pick_who(
                controller,
                "Who resists?",
                others,
                lambda name: controller.ask(PickSkill(controller, name, partial(self._oppose, name))),
            )
        else:
            return super().press(key)
        return True

    def point(self, at: Pointed) -> None:
        if isinstance(at, str):
            self.who = at


def begin(controller: Controller) -> None:
    who = controller.who
    controller.ask(PickSkill(controller, who, lambda skill: controller.ask(CheckPrompt(controller, who, skill))))
