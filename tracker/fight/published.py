"""The log as other programs get it, from `Encounter.do` and in an exported recap.

These three shapes are public, and stay as they are whatever kinds of fact come to be.
"""

from rules.core.facts import Fact, Harmed, Rolled, Sentence
from rules.core.state import Value


class PublishedSentence(Value, frozen=True, tag="told"):
    text: str
    who: tuple[str, ...] = ()
    kind: str = ""
    detail: str = ""
    secret: bool = False


class PublishedRoll(Value, frozen=True, tag="rolled"):
    who: str
    what: str
    kind: str
    pool: str
    result: str
    summary: str = ""
    typed: bool = False
    score: int = 0
    expected: float | None = None
    detail: str = ""
    secret: bool = False


class PublishedHarm(Value, frozen=True, tag="harmed"):
    who: str
    amount: int
    track: str
    by: str = ""
    cause: str = ""
    detail: str = ""


Published = PublishedSentence | PublishedRoll | PublishedHarm


def published(fact: Fact) -> Published:
    secret = fact.audience == "gm"
    if isinstance(fact, Harmed):
        return PublishedHarm(fact.who, fact.amount, fact.track, fact.by, fact.cause, fact.detail())
    if isinstance(fact, Rolled):
        dice = fact.kind, fact.pool, fact.result, fact.summary(), fact.typed, fact.score, fact.expected
        return PublishedRoll(fact.who, fact.what(), *dice, fact.detail(), secret)
    who = fact.who if isinstance(fact, Sentence) else fact.names()
    return PublishedSentence(fact.words(), who, fact.tone(), fact.detail(), secret)
