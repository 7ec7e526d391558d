"""What scenes bring to the game."""

from rules.core.draft import Command
from rules.core.game import Json, Subject
from rules.core.verbs import Verbs
from rules.genesys.model.state import Combatant, Draft, State, Words
from rules.genesys.scenes.group import GroupCheck
from rules.genesys.turn import rolls
from rules.genesys.turn.reading import read_difficulty, read_extras, read_skill

verb = Verbs[State, Combatant]()


@verb(
    "group SKILL DIFFICULTY WHO [and WHO]... [+DICE] [=R/R/...]",
    "The same check for several, at no cost. A result that is left empty is rolled.",
)
def _group(words: Words) -> Command:
    skill, difficulty = read_skill(words), read_difficulty(words)
    return GroupCheck(skill=skill, difficulty=difficulty, who=words.several(), extras=read_extras(words))


def _report(state: State) -> Json:
    return {"last_group": {roll.who: rolls.reported(roll) for roll in state.group}}


def _leaves(draft: Draft, who: str) -> None:
    draft.set(group=tuple(roll for roll in draft.state.group if roll.who != who))


SUBJECT = Subject(verbs=verb, on={"leaves": _leaves}, report=_report)
