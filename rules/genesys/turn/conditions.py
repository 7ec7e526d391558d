"""Conditions that the GM puts on and takes off."""

from collections.abc import Iterable

from rules.core.draft import Command
from rules.core.facts import ConditionEnded
from rules.core.refusal import Refusal
from rules.core.writing import Writer
from rules.genesys.model import effects
from rules.genesys.model.modifier import Effect
from rules.genesys.model.state import Draft


class Inflict(Command, frozen=True):
    """Put a condition, known or made up, on anyone."""

    who: tuple[str, ...]
    effect: Effect

    def words(self, write: Writer) -> Iterable[str]:
        """The line names only the condition, so one that the GM makes up is typed."""
        return "condition", write.several(self.who), write.text(self.effect.condition)

    def resolve(self, draft: Draft) -> None:
        for name in self.who:
            effects.afflict(draft, name, self.effect)


class Clear(Command, frozen=True):
    LINE = "clear {who} {name}"
    who: str
    name: str

    def resolve(self, draft: Draft) -> None:
        ended = effects.drop(draft, self.who, lambda effect: self.name in (effect.condition, effect.name))
        if not ended:
            raise Refusal(f"{self.who} is not {self.name}.")
        is_a_secret = any(self.name != each.condition and effects.is_an_enemys(draft.state, each) for each in ended)
        public = not is_a_secret and effects.is_public(draft, self.who, self.name)
        draft.log(ConditionEnded(self.who, self.name), public=public)
