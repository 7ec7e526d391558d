"""Actions other than attacks: skill checks and abilities."""

from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.draft import Command, Ruleset
from rules.core.facts import Fact, Secret
from rules.core.state import Who
from rules.genesys.dice.pools import Part, opposing
from rules.genesys.model import effects
from rules.genesys.model.moments import Situation
from rules.genesys.model.state import Combatant, Draft, Roll, State
from rules.genesys.turn import rolls
from rules.genesys.turn.building import difficulty_part, make_check, own_parts, skill_part, tags
from rules.genesys.turn.economy import after_action, use_action
from rules.genesys.turn.rolls import Extras, PoolRolled

_HARD = 3


class BrokeFree(Fact, frozen=True):
    SAYS = "{who} breaks free"
    who: Who


class AbilityUsed(Fact, frozen=True):
    who: Who
    ability: Secret = ""

    def words(self) -> str:
        return f"{self.who} uses {self.ability or 'an ability'}"


def check_parts(state: State, who: str, skill: str, against: list[Part], extras: Extras) -> list[Part]:
    roller = state.combatants[who]
    ability, skill, stat = skill_part(state, roller, skill)
    return [ability, *against, *own_parts(Situation(state, roller, tags(state.setting, skill, stat)), extras)]


def roll_check(
    draft: Draft, about: PoolRolled, parts: list[Part], extras: Extras, *, free: bool = False, target: str = ""
) -> Roll:
    """A check is the action of whoever's turn it is. Anyone else makes it as the GM calls for it, at no cost."""
    is_action = draft.state.active == about.who and not free
    if is_action:
        use_action(draft, about.who, "make a check")
    roll = replace(make_check(draft, about, parts, extras), targets=(target,) if target else ())
    rolls.keep(draft, roll)
    if is_action:
        after_action(draft, about.who)
    return roll


class PoolCommand(Command, frozen=True):
    """A command whose pool can be shown before it is rolled."""

    def prepare(self, draft: Draft) -> None:
        """Whatever it does before the pool is built."""

    def parts(self, state: State) -> list[Part]:
        raise NotImplementedError


def prepared(game: Ruleset[State, Combatant], state: State, command: PoolCommand) -> Draft:
    """The fight at the moment when a command's pool is built. What would be refused is among its facts, as forced."""
    draft = Draft(game, state, Dice(0))
    draft.forced = True
    command.prepare(draft)
    return draft


class Check(PoolCommand, frozen=True, kw_only=True):
    who: str
    skill: str
    difficulty: int = 0
    # For an opposed check: who resists, and with which skill.
    opponent: str = ""
    opposing: str = ""
    free: bool = False
    extras: Extras = Extras()

    def parts(self, state: State) -> list[Part]:
        against = difficulty_part(state.setting, self.difficulty)
        if self.opponent:
            theirs = skill_part(state, state.combatants[self.opponent], self.opposing)[0]
            against = Part(opposing(theirs.change), f"{self.opponent}'s {theirs.source}")
        return check_parts(state, self.who, self.skill, [against], self.extras)

    def resolve(self, draft: Draft) -> None:
        about = PoolRolled(who=self.who, thing=self.skill)
        if self.opponent:
            about = replace(about, purpose="opposed", targets=(self.opponent,))
        roll = roll_check(draft, about, self.parts(draft.state), self.extras, free=self.free, target=self.opponent)
        escapes = self.skill == "Athletics" and self.difficulty >= _HARD and roll.success > 0
        if escapes and effects.trigger(draft, self.who, "escape"):
            draft.announce(BrokeFree(self.who))


class Ability(Command, frozen=True):
    who: str
    text: str

    def resolve(self, draft: Draft) -> None:
        use_action(draft, self.who, "use an ability")
        draft.announce(AbilityUsed(self.who, self.text))
        after_action(draft, self.who)


class LooseRoll(Command, frozen=True):
    """A pool that is nobody's check."""

    dice: str
    result: str | None = None

    def resolve(self, draft: Draft) -> None:
        rolls.throw(draft, PoolRolled(purpose="loose"), [Part("+" + self.dice, "GM")], self.result)
