"""Tables of script words. Parsing, completion, help and the manual are all made from them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from rules.core.draft import Command
from rules.core.state import C, S
from rules.core.words import Words

Reader = Callable[[Words[S, C]], Command]


@dataclass(frozen=True)
class Verb(Generic[S, C]):
    """One script word: how it is written, what it does, and how to read the rest of its line."""

    usage: str
    help: str
    read: Reader[S, C]


class Verbs(Generic[S, C]):
    def __init__(self) -> None:
        self.by_word: dict[str, Verb[S, C]] = {}

    def add(self, usage: str, help: str, read: Reader[S, C]) -> None:
        self.by_word[usage.split()[0]] = Verb(usage, help, read)

    def __call__(self, usage: str, help: str) -> Callable[[Reader[S, C]], Reader[S, C]]:
        def register(read: Reader[S, C]) -> Reader[S, C]:
            self.add(usage, help, read)
            return read

        return register
