"""A sentence as far as it has been read, and the table of phrases that read it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from rules.genesys.features.prose.text import LEVELS
from rules.genesys.model.feature_rows import FeatureRow, Use
from rules.genesys.model.features import skill_tag
from rules.genesys.model.modifier import Effect, Modifier
from rules.genesys.model.outcome_rows import Outcome
from rules.genesys.model.state import BANDS, CHARACTERISTICS

_ONE_KIND = (
    r"(?:\{[^}]+\}|melee|ranged|social|magic|fear|initiative|unarmed|combat"
    rf"|(?:{'|'.join(CHARACTERISTICS)})(?:-\w+)?)"
)
# What stands for a word in capitals in a phrase's pattern.
_WORDS = {
    "CHECKS": r"(?:(?:all|any|an?|the|their|its|his|her|self|your|each) )*"
    r"(?P<next>next )?(?:first )?(?:(?P<kinds>KINDS) )?"
    r"(?:skill |(?P<combat>combat) )?(?P<noun>checks?|rolls?|attacks?|spells?|(?<=magic )actions)"
    r"(?: (?:that )?(?:they|it|he|she|self|you)(?:'re required to| are required to)? (?:makes?|casts?))?",
    "KINDS": rf"{_ONE_KIND}(?:(?:,? and |,? or |, ){_ONE_KIND})*",
    "DICE": r"<[a-z]+>",
    "SKILL": r"\{[^}]+\}",
    "LEVEL": f"(?:{'|'.join(LEVELS)})",
    "BAND": f"(?:{'|'.join(BANDS)})",
    "STAT": f"(?:{'|'.join(CHARACTERISTICS)})",
    "CONDITION": r"(?:(?:knocked )?prone|staggered|immobilized|disoriented)",
    "THEIR": r"(?:their|its|his|her|self|your)",
    "THEM": r"(?:self|it|them|him|her)",
    "WHEN": r"(?:when|whenever|if|after|each time)",
    "SOMEONE": r"(?:character|target|opponent|enemy|foe|attacker|adversary|creature|victim|individual|pc)",
    "NUMBER": r"\+?[0-9]{1,2}",
}


class NotUnderstood(Exception):
    """The words fit a phrase, and what they say cannot be told for sure."""


@dataclass
class Sentence:
    # The row as the sentences before this one have left it, and whether the text names its owner as "self".
    row: FeatureRow
    names_its_owner: bool = False
    # When it is used, at what price, with which check and on whom.
    at: str = ""
    use: Use = field(default_factory=Use)
    # What comes of it, with a modifier as the effect of an outcome; and what the next of those starts from.
    parts: list[Outcome] = field(default_factory=list)
    context: Outcome = field(default_factory=lambda: Outcome(on="self"))
    # The circumstances that were named before any modifier.
    scope: Modifier = field(default_factory=Modifier)
    is_a_choice: bool = False
    # Whether it names a circumstance that the engine cannot see; and whether "they" is all that says who is meant.
    is_unseen: bool = False
    is_they: bool = False
    has_a_subject: bool = False

    def opens(self, **fields: Any) -> None:
        self.use = replace(self.use, **fields)

    def now_about(self, **fields: Any) -> None:
        self.context = replace(self.context, **fields)

    def require_their_own(self) -> None:
        if self.context.on != "self":
            raise NotUnderstood

    def add(self, **fields: Any) -> None:
        self.parts.append(replace(self.context, **fields))

    def change_last(self, **fields: Any) -> None:
        if not self.parts:
            raise NotUnderstood
        self.parts[-1] = replace(self.parts[-1], **fields)

    def modify(self, *modifiers: Modifier) -> None:
        scope = self.scope
        scoped = [replace(m, when=scope.when + m.when, against=m.against or scope.against) for m in modifiers]
        self.add(effect=Effect(modifiers=tuple(scoped)))

    def narrow(self, when: tuple[str, ...] = (), unless: tuple[str, ...] = (), against: bool = False) -> None:
        """The modifier that was read last; or with none yet, all that follow."""

        def narrowed(each: Modifier) -> Modifier:
            wanted = tuple(dict.fromkeys(each.when + when))
            return replace(each, when=wanted, unless=each.unless + unless, against=each.against or against)

        if not self.parts:
            self.scope = narrowed(self.scope)
        elif (effect := self.parts[-1].effect) and effect.modifiers:
            self.change_last(effect=replace(effect, modifiers=tuple(map(narrowed, effect.modifiers))))
        elif when or unless or against:
            raise NotUnderstood


Read = Callable[[Sentence, re.Match[str]], None]


@dataclass(frozen=True)
class Phrase:
    written: str
    # A whole text in which it is needed.
    example: str
    read: Read

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        pattern = self.written
        for word, meaning in _WORDS.items():
            pattern = re.sub(rf"(?<![A-Z<]){word}(?![A-Z>])", meaning.replace("\\", "\\\\"), pattern)
        return re.compile(rf"(?:{pattern})(?![\w'-])")


PHRASES: list[Phrase] = []


def phrase(pattern: str, example: str) -> Callable[[Read], Read]:
    """Where several fit, the one that takes the most words is read."""

    def listed(read: Read) -> Read:
        PHRASES.append(Phrase(pattern, example, read))
        return read

    return listed


def _tag(kind: str) -> str:
    if kind.startswith("{"):
        return skill_tag(kind.strip("{}"))
    return {"combat": "attack", "unarmed": "skill brawl"}.get(kind, kind.partition("-")[0])


def kinds_in(found: re.Match[str]) -> tuple[str, ...]:
    """The circumstances of the CHECKS in a phrase."""
    if not found["noun"]:
        return ()
    kinds = "|".join(dict.fromkeys(map(_tag, re.findall(_ONE_KIND, found["kinds"] or ""))))
    is_an_attack = found["combat"] or found["noun"].startswith("attack") or kinds in ("melee", "ranged")
    of_the_noun = "attack" if is_an_attack else "magic" if found["noun"].startswith("spell") else ""
    return tuple(dict.fromkeys(filter(None, (of_the_noun, kinds))))


def band_in(word: str | None) -> int:
    return BANDS.index(word) if word else len(BANDS) - 1
