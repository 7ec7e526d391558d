"""Reading a text sentence by sentence. What is not understood is kept as the row's `rest`."""

import re
from contextlib import suppress
from copy import copy
from functools import lru_cache

from msgspec.structs import replace

from rules.genesys.features.prose import changes, harms, subjects, timings
from rules.genesys.features.prose.row_builder import placed
from rules.genesys.features.prose.sentence import PHRASES, NotUnderstood, Sentence, band_in
from rules.genesys.features.prose.text import holds_a_rule, sentences
from rules.genesys.model.feature_rows import FeatureRow, Use
from rules.genesys.model.state import BANDS

# Importing these fills the table of phrases.
TABLES = (timings, subjects, changes, harms)
# Words that only say when a modifier counts, such as "in deep snow". The GM then switches it on for a roll.
_A_CIRCUMSTANCE = re.compile(
    r"(?:when|whenever|while|if|unless|in|within|during|due to|from|against|to|for|on|of|with|using|related to"
    r"|involving"
    r"|imposed|added|caused|made|that|regarding|concerning) [^,<>{}0-9()]+(?:, (?:or |such as )?[a-z -]+(?=,|$))*"
)
_MORE_THAN_A_CIRCUMSTANCE = re.compile(
    r"\b(?:suffers?|adds?|gains?|removes?|upgrades?|downgrades?|heals?|may|must|can|instead|per|each|every|equal|spends?"
    r"|(?:in|de)creases?|reduces?|wounds?|strain|maneuvers?|actions?|incidental|minimum|maximum|times|once|twice|until"
    r"|rounds?|made by|assist\w*|allies|ally|all other|enemy|owner|handler|self)\b"
)
# What a use looks like in the story, such as "to let out a roar".
_NARRATION = re.compile(r"[a-z' -]+?(?=,| once per | as an? |$)")
_A_CONDITION = r"(?:when|whenever|while|if|unless|after|before|at|during)\b"
# With no subject, dice that hinder, or that go on handling a beast, are as often another's as the owner's.
_WHOSE_CHECK_IS_NOT_PLAIN = (
    r"(?:adds?|gains?) <[kh]|(?:upgrade|increase)s? the difficulty|\b(?:handl|domesticat|train|tam)(?:e|ing)?\b"
)
# What follows such words is one of several things, of which a creature has only one.
_A_MENU = re.compile(r"\b(?:of the following|select 1|choose between|the following (?:change|abilities|effects))\b")
_OF_THE_OPENING = (
    timings.limit,
    timings.time,
    timings.story_point,
    timings.strain,
    timings.opposed_check,
    timings.check,
)
_A_RANGE = rf"(?:within|in|at) (?:\w+ or )?({'|'.join(BANDS)}) range|\b(engaged) (?:target|opponent|character|enemy)"
_TARGETING_A_NAME = re.compile(r"\btargeting the (?:[a-z]+ ){0,2}?[a-z]+(?= once| twice| add| by|,|$)")
_A_CLAUSE_BEFORE = r"(?:^|(?<=,)) ?(?:when|whenever|while|if|after|before|upon|once|as|at|during|in|on|for)\b[^,]*,"


def _copied(sentence: Sentence) -> Sentence:
    twin = copy(sentence)
    twin.parts = list(sentence.parts)
    return twin


def _next_phrase(sentence: Sentence, form: str, at: int) -> tuple[Sentence, int]:
    fitting = [(found, each) for each in PHRASES if (found := each.pattern.match(form, at)) and found.end() > at]
    unseen = _A_CIRCUMSTANCE.match(form, at)
    for found, each in sorted(fitting, key=lambda pair: -pair[0].end()):
        after = _copied(sentence)
        if each.read is timings.symbols and (after.parts or after.use.skill):
            after = Sentence(placed(after), after.names_its_owner, context=replace(after.context, rounds="", until=""))
        with suppress(NotUnderstood):
            each.read(after, found)
            return after, found.end()
    told = _NARRATION.match(form, at)
    is_a_use = sentence.at in ("action", "maneuver") or sentence.use.skill or sentence.use.story or " once per " in form
    if told and is_a_use and not sentence.parts and not holds_a_rule(told[0]) and not re.match(_A_CONDITION, told[0]):
        return sentence, told.end()
    is_after_an_outcome = any(part.does != "effect" for part in sentence.parts)
    if unseen is None or is_after_an_outcome or _MORE_THAN_A_CIRCUMSTANCE.search(unseen[0]):
        raise NotUnderstood
    sentence = _copied(sentence)
    sentence.is_unseen = True
    return sentence, unseen.end()


def _whole(sentence: Sentence, form: str, understood: list[Sentence]) -> FeatureRow:
    """`understood` is given the sentence as it stood before each "and"."""
    at = 0
    while at < len(form):
        if sentence.parts and form.startswith(("and ", ", and "), at):
            understood.append(sentence)
        sentence, at = _next_phrase(sentence, form, at)
        at += form.startswith(" ", at)
    if not (sentence.parts or sentence.at or sentence.use != Use() or sentence.row.uses):
        raise NotUnderstood
    if (
        not sentence.parts
        and not sentence.use.skill
        and not (sentence.use.outcomes or sentence.use.is_a_fear_check)
        and (sentence.is_unseen or sentence.use.symbols)
    ):
        raise NotUnderstood
    if sentence.is_unseen and not sentence.has_a_subject and re.search(_WHOSE_CHECK_IS_NOT_PLAIN, form):
        raise NotUnderstood
    return placed(sentence)


def _who_does(form: str, at: int) -> str:
    """The words before a phrase that could say who does it."""
    before = re.sub(_A_CLAUSE_BEFORE, "", form[:at].rpartition(": ")[2])
    return (
        before if re.search(r"\bmust\b", form[: at + 5]) else re.split(r"\b(?:may|can|chooses?|selects?)\b", before)[0]
    )


def _its_opening(row: FeatureRow, form: str) -> FeatureRow:
    """Of a sentence that is not understood: its time, its price and its check, where it is plain whose they are."""
    sentence = Sentence(row)
    for each in (each for read in _OF_THE_OPENING for each in PHRASES if each.read is read):
        if found := each.pattern.search(form):
            doer = _who_does(form, found.start())
            is_anothers = re.search(rf"{subjects.OTHERS}|\b(?:must|allows?|causes?|forces?|not|cannot|no)\b", doer)
            is_single = (
                re.search(r"\b(?:the|that|1|an?) (?:target|victim|character|opponent)\b", doer)
                and "fear" not in found[0]
            )
            sentence.now_about(on="self" if not is_anothers else "target" if is_single else subjects.side_in(doer))
            is_conditional = each.read is timings.time and re.search(
                r"\b(?:when|whenever|if|after|while)\b[^,]*$", form[: found.start()]
            )
            with suppress(NotUnderstood):
                if not is_conditional:
                    each.read(sentence, found)
    if sentence.use.resisted and sentence.use.is_a_fear_check and sentence.use.on == "anyone":
        sentence.opens(on="enemies")
    if (sentence.use.opposed or sentence.use.resisted) and (near := re.search(_A_RANGE, form)):
        sentence.opens(reach=band_in(near[1] or near[2]))
    if sentence.use == Use() and sentence.at not in ("action", "maneuver"):
        return row
    sentence.at = "any time" if sentence.at == "turn" else sentence.at
    with suppress(NotUnderstood):
        return placed(sentence)
    return row


@lru_cache(maxsize=4096)
def read(name: str, text: str) -> FeatureRow:
    return _read(FeatureRow(name=name, is_read=True), sentences(text))


def read_plain(name: str, form: str, begun: Use) -> FeatureRow:
    """One sentence in the plain form, which goes on from a use."""
    return _read(FeatureRow(name=name, is_read=True, uses=(begun,)), [(form, form)])


def _read(row: FeatureRow, found: list[tuple[str, str]]) -> FeatureRow:
    rest = []
    names_its_owner = any(re.search(r"\bself\b", form) for _, form in found)
    for number, (written, form) in enumerate(found):
        understood: list[Sentence] = []
        if (name := _TARGETING_A_NAME.search(form)) and not (names_its_owner or re.search(subjects.OTHERS, name[0])):
            form = form.replace(name[0], "targeting self")
        try:
            if _A_MENU.search(form):
                rest += [each for each, _ in found[number:]]
                row = _its_opening(row, form) if not row.uses else row
                break
            row = _whole(Sentence(row, names_its_owner), form, understood)
        except NotUnderstood:
            if holds_a_rule(form):
                rest.append(written)
                row = _the_most_that_is_sure(row, form, understood, may_open=number < 3)
    return replace(row, rest=" ".join(each if each[-1] in ".!?" else f"{each}." for each in rest))


def _the_most_that_is_sure(row: FeatureRow, form: str, understood: list[Sentence], may_open: bool) -> FeatureRow:
    for sentence in reversed(understood) if "instead" not in form else ():
        with suppress(NotUnderstood):
            if any(part.does != "effect" for part in sentence.parts):
                return placed(sentence)
    is_conditional = re.match(r"if |(?:up)?on (?:a )?(?:success|failure)|for (?:each|every) <", form) and row.uses
    has_a_check = any(use.skill or use.outcomes for use in row.uses)
    if not may_open or is_conditional or has_a_check:
        return row
    opened = _its_opening(row, form)
    # A later sentence may name the check of an action that an earlier one has begun, and nothing else.
    return opened if not row.uses or len(opened.uses) == len(row.uses) else row
