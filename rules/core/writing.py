"""Writing a command as a script line. Lines are for people and for the save: code passes commands."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.core.words import quote


class Writer:
    """The parts that lines share. `real_names` is for a command that names combatants as the players know them."""

    def __init__(self, state: Any, real_names: Mapping[str, str] | None = None) -> None:
        self.state, self._real_names = state, real_names or {}

    def who(self, name: str) -> str:
        return quote(self._real_names.get(name, name)) if name else ""

    def several(self, names: Iterable[str]) -> str:
        return " and ".join(map(self.who, names))

    def real_name(self, name: str) -> str:
        return self._real_names.get(name, name)

    def by(self, name: str) -> str:
        """Whoever's turn it is needs no naming."""
        return "" if name in ("", self.state.active) else f"by={self.who(name)}"

    def text(self, text: str) -> str:
        return quote(text) if text else ""

    def option(self, key: str, value: object) -> str:
        return f"{key}={quote(str(value))}" if value else ""

    def flag(self, word: str, is_set: object) -> str:
        return word if is_set else ""

    def result(self, typed: str | None) -> str:
        return f"={typed}" if typed else ""
