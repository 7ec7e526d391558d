"""Matching a feature's bare name to the text that a book has for it, and to the GM's own row."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.items import OWN, Item
from rules.core.names import key_of, times_in_words
from rules.core.words import Lookup
from rules.genesys.features import own
from rules.genesys.features.names import read_feature, with_its_row, with_text
from rules.genesys.model import stats, totals
from rules.genesys.model.state import CHARACTERISTICS, Combatant, Feature

KINDS_OF_FEATURE = ("talent", "ability")
STAR_WARS_ADVERSARIES, OGGDUDE = "Star Wars Adversaries", "OggDude"
_IN_WORDS = ("zero", "one", "two", "three", "four", "five")


def _by_rank(how: str, rank: int) -> str:
    verb, _, number = how.partition("-")
    if number.isdecimal():
        return str(rank * int(number) if verb == "multiply" else rank + int(number))
    if how == "times":
        return times_in_words(rank)
    if how == "words" and rank < len(_IN_WORDS):
        return _IN_WORDS[rank]
    return str(rank) if how in ("", "words") else f"[{rank} {how}]"


def filled_in(text: str, rank: int, who: Combatant) -> str:
    """Star Wars Adversaries leaves gaps in its texts, such as `{ranks|boost}` and `{Agility}`."""

    def filled(gap: re.Match[str]) -> str:
        what, _, how = gap[1].partition("|")
        if what in ("rank", "ranks"):
            return _by_rank(how, rank)
        if what.lower() in CHARACTERISTICS:
            return _by_rank(how, totals.total(who, what.lower()))
        return _by_rank(how, stats.rank(who, what)) if stats.standard_stat(what) else what

    return re.sub(r"\{([^{}]{1,40})\}", filled, text)


def names_of(feature: Feature) -> list[str]:
    """What a book may call it, the most exact first."""
    return [f"{feature.name} ({', '.join(feature.choices)})", feature.name] if feature.choices else [feature.name]


def best_text(items: Sequence[Item], who: Combatant, source: str = "") -> Item | None:
    """Their own version, then that of their own book, then a general one. Another's version will not do."""
    fitting = [item for item in items if item.text and item.kind in KINDS_OF_FEATURE]
    owned = [item for item in fitting if item.owner and key_of(item.owner) in key_of(who.name)]
    general = [item for item in fitting if not item.owner] or (fitting if len(fitting) == 1 else [])
    return min(
        owned or general, key=lambda item: (item.source != OWN, item.source != source, item.source), default=None
    )


def with_book_text(feature: Feature, item: Item, who: Combatant) -> Feature:
    """A text that the stat block has of its own stays."""
    bare = read_feature(feature.written)
    if bare.text:
        return feature
    has_rank = any(map(str.isdecimal, feature.written))
    joined = with_text(bare, filled_in(item.text, bare.rank, who), has_rank, is_a_books=item.source != OWN)
    return replace(with_its_row(joined, who.name), own=feature.own, off=feature.off)


def _of_the_setting(items: Sequence[Item], world: str) -> list[Item]:
    """Where the library has a version for each setting, leave the other setting's out."""
    books = [item for item in items if item.source != OWN and item.kind in KINDS_OF_FEATURE]
    foreign = [item for item in books if (item.source in (STAR_WARS_ADVERSARIES, OGGDUDE)) != (world == "starwars")]
    has_both = any(item not in foreign and not item.owner for item in books)
    return [item for item in items if not (has_both and item in foreign and not item.owner)]


def joined(feature: Feature, who: Combatant, lookup: Lookup, world: str) -> Feature:
    """`world` is the fight's setting, or "" where there is no fight."""
    everything = [item for name in names_of(feature) for item in lookup.items(name)]
    items = _of_the_setting(everything, world) if world else everything
    item = best_text(items, who)
    # A talent follows the fight's setting. An ability is the creature's own, whatever else has the same name.
    foreign_talents = [each for each in everything if each not in items and each.kind == "talent"]
    if item and feature.text in [filled_in(each.text, feature.rank, who) for each in foreign_talents]:
        feature = with_book_text(feature, item, who)
    if item and item.source == OWN and any(feature.text == book.text for book in items):
        # The stat block only repeats a book's text, which the GM has corrected.
        feature = replace(with_text(feature, filled_in(item.text, feature.rank, who)), key=feature.key)
    elif item and (not feature.text or item.source == OWN):
        feature = with_book_text(feature, item, who)
    return with_own_row(with_its_row(feature, who.name), items)


def with_own_row(feature: Feature, items: Sequence[Item]) -> Feature:
    rows = [item for item in items if item.kind in KINDS_OF_FEATURE and item.options]
    rows = [item for item in rows if ("spell" in item.options) == feature.key.startswith("spell ")]
    if rows and feature.own is None:
        best = min(rows, key=lambda item: item.source != OWN)
        return replace(feature, own=own.row_from(feature.name, best.options))
    return feature
