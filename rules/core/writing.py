"""Writing a command as a script line. Lines are for people and for the save: code passes commands."""

from collections.abc import Iterable, Mapping
from string import Formatter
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

    def _value(self, value: Any) -> object:
        if hasattr(value, "words"):
            return " ".join(filter(None, value.words(self)))
        if isinstance(value, tuple):
            return self.several(value)
        return value if isinstance(value, int) else self.who(value or "")

    def filled(self, template: str, command: Any) -> list[str]:
        """Fill the gaps of a line from a command's fields. `{by}` names its actor, and an empty option is left out."""
        if not template:
            raise NotImplementedError(f"{type(command).__name__} has no line.")
        gaps = {name for _, name, _, _ in Formatter().parse(template) if name}
        values = {gap: self.by(command.who) if gap == "by" else self._value(getattr(command, gap)) for gap in gaps}
        words = (word.format_map(values) for word in template.split())
        return [word for word in words if not word.endswith("=")]

    def result(self, typed: str | None) -> str:
        return f"={typed}" if typed else ""
