"""Finding stat blocks by their names, and then by their tags and texts."""

import re
from collections.abc import Iterable
from functools import cached_property

from rules.core.names import folded
from tracker.store.entries import Entry

# Texts are searched for words of this length, where fewer names than this hold them.
_SHORTEST_IN_TEXTS, _ENOUGH_NAMES = 4, 200


def _in_a_text(word: str) -> re.Pattern[bytes]:
    """In a stat block's JSON: at the start of a word, which is no field's name."""
    return re.compile(rb"(?<![a-z_])" + re.escape(word.encode()) + rb'(?![a-z_]*":)')


def _text_of(entry: Entry) -> bytes:
    return (bytes(entry.block) + bytes(entry.edits)).lower()


def mentions(entry: Entry, words: str) -> bool:
    """Whether its tags or texts have these very words."""
    return re.search(rb"\b" + re.escape(folded(words).strip().encode()) + rb'\b(?!":)', _text_of(entry)) is not None


class Index:
    def __init__(self, entries: list[Entry]) -> None:
        self.entries, self.names = entries, [folded(entry.name) for entry in entries]

    @cached_property
    def _texts(self) -> list[bytes]:
        return list(map(_text_of, self.entries))

    def _by_name(self, wanted: str) -> list[int]:
        """An Imperial Stormtrooper is a stormtrooper, so it comes before a Stormtrooper Sergeant."""
        names = self.names
        holding: Iterable[int] = range(len(names))
        for word in wanted.split():
            holding = [at for at in holding if word in names[at]]
        ending, ranks = f" {wanted}", {}
        for at in holding:
            name = names[at]
            is_one = name == wanted or name.endswith(ending)
            ranks[at] = name.count(" ") if is_one else 99 if name.startswith(wanted) else 100
        return sorted(ranks, key=ranks.__getitem__)

    def _by_text(self, wanted: str) -> list[int]:
        """Those that have it as a tag come first."""
        holding: Iterable[int] = range(len(self.names))
        for word in wanted.split():
            plain, pattern, texts = word.encode(), _in_a_text(word), self._texts
            holding = [at for at in holding if plain in texts[at] and pattern.search(texts[at])]
        as_a_tag = f'{wanted}"'.encode()
        return sorted(holding, key=lambda at: as_a_tag not in self._texts[at])

    def search(self, text: str, most: int) -> list[Entry]:
        """Names that hold its words; then tags and texts that do; then names that are near it."""
        wanted = folded(" ".join(text.split()))
        found = self._by_name(wanted)
        if len(found) < _ENOUGH_NAMES and len(wanted) >= _SHORTEST_IN_TEXTS:
            found += self._by_text(wanted)
        if len(found) < 10 and len(wanted) > 2:
            from rapidfuzz import fuzz, process

            near = process.extract(wanted, self.names, scorer=fuzz.partial_ratio, limit=10, score_cutoff=79)
            found += [at for name, _, at in near if len(name) >= len(wanted) - 2]
        return [self.entries[at] for at in list(dict.fromkeys(found))[:most]]
