"""Actions other than attacks: skill checks and abilities."""

from msgspec.structs import replace

from rules.draft import Command
from rules.genesys import effects, pool
from rules.genesys.model import Roll, State, Step
from rules.genesys.pool import Extras, Part
from rules.genesys.tables import SHEET
from rules.genesys.turn import after_action, use_action

_HARD = 3


def difficulty_part(level: int) -> Part:
    return Part("+" + "p" * level, SHEET.difficulties[level] if level < len(SHEET.difficulties) else "difficulty")


def check_parts(state: State, who: str, skill: str, against: list[Part], extras: Extras) -> list[Part]:
    roller = state.combatants[who]
    ability, skill, stat = pool.skill_part(state, roller, skill)
    return [ability, *against, *pool.common_parts(state, roller, pool.tags(skill, stat), extras)]


def roll_check(
    step: Step, who: str, what: str, parts: list[Part], extras: Extras, *, free: bool = False, target: str = ""
) -> Roll:
    """A check is the action of whoever's turn it is. Anyone else makes it as the GM calls for it, at no cost."""
    is_action = step.state.active == who and not free
    if is_action:
        use_action(step, who, "make a check")
    roll = pool.make_check(step, who, what, parts, extras)
    roll = replace(roll, open=True, left=pool.spendable(roll), targets=(target,) if target else ())
    step.set(roll=roll)
    if is_action:
        after_action(step, who)
    return roll


class Check(Command, frozen=True, kw_only=True):
    who: str
    skill: str
    difficulty: int = 0
    # For an opposed check: who resists, and with which skill.
    opponent: str = ""
    opposing: str = ""
    free: bool = False
    extras: Extras = Extras()

    def parts(self, state: State) -> list[Part]:
        against = difficulty_part(self.difficulty)
        if self.opponent:
            theirs = pool.skill_part(state, state.combatants[self.opponent], self.opposing)[0]
            against = Part(theirs.change.translate(str.maketrans("yg", "rp")), f"{self.opponent}'s {theirs.source}")
        return check_parts(state, self.who, self.skill, [against], self.extras)

    def resolve(self, step: Step) -> None:
        what = f"{self.who}, {self.skill}" + (f" against {self.opponent}" if self.opponent else "")
        roll = roll_check(
            step, self.who, what, self.parts(step.state), self.extras, free=self.free, target=self.opponent
        )
        escapes = self.skill == "Athletics" and self.difficulty >= _HARD and roll.success > 0
        if escapes and effects.trigger(step, self.who, "escape"):
            step.tell(f"{self.who} breaks free", self.who)


class Ability(Command, frozen=True):
    who: str
    text: str

    def resolve(self, step: Step) -> None:
        use_action(step, self.who, "use an ability")
        step.tell(f"{self.who} uses {self.text or 'an ability'}", self.who)
        after_action(step, self.who)


class LooseRoll(Command, frozen=True):
    """A pool that is nobody's check."""

    dice: str
    result: str | None = None

    def resolve(self, step: Step) -> None:
        pool.throw(step, "", "Roll", [Part("+" + self.dice, "GM")], self.result)
