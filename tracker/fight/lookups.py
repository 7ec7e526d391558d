"""What a line took from outside the fight is kept with its step, so that amending needs no library and no file."""

from collections.abc import Callable, Sequence

from msgspec import convert, to_builtins

from rules.core.items import Item
from rules.core.names import key_of
from rules.core.state import Fighter, T
from rules.core.words import Lookup


class RecordingLookup:
    """Answers as it did before where it can, and otherwise from the real lookup. `given` holds all its answers."""

    def __init__(self, lookup: Lookup, combatant: type[Fighter], before: dict[str, object]) -> None:
        self._lookup, self._combatant, self._before = lookup, combatant, before
        self.given: dict[str, object] = {}

    def _answer(self, question: str, kind: type[T], ask: Callable[[], T]) -> T:
        answer = convert(self._before[question], kind) if question in self._before else ask()
        self.given[question] = to_builtins(answer)
        return answer

    def names(self) -> Sequence[str]:
        return self._lookup.names()

    def names_in_the_books(self, kind: str) -> Sequence[str]:
        return self._lookup.names_in_the_books(kind)

    def entry(self, name: str, source: str) -> Fighter:
        return self._answer(f"entry:{source}:{name}", self._combatant, lambda: self._lookup.entry(name, source))

    def party(self, campaign: str) -> Sequence[Fighter]:
        kind = list[self._combatant]  # type: ignore[name-defined]
        return self._answer(f"party:{campaign}", kind, lambda: list(self._lookup.party(campaign)))

    def shared(self, campaign: str) -> dict[str, tuple[int, ...]]:
        if self._before and f"shared:{campaign}" not in self._before:
            # The step is older than sessions.
            return {}
        return self._answer(f"shared:{campaign}", dict[str, tuple[int, ...]], lambda: self._lookup.shared(campaign))

    def read(self, path: str) -> str:
        return self._answer(f"file:{path}", str, lambda: self._lookup.read(path))

    def item_names(self, *kinds: str) -> Sequence[str]:
        return self._lookup.item_names(*kinds)

    def items(self, name: str) -> Sequence[Item]:
        question = f"items:{key_of(name)}"
        found = self._answer(question, list[Item], lambda: list(self._lookup.items(name)))
        if not found:
            del self.given[question]
        return found
