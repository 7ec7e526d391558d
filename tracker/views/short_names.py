"""Long names, shortened to the words that tell them apart."""

import re
from functools import lru_cache
from itertools import combinations

from rich.cells import cell_len

# A name with more words than this keeps only its first and its last ones, which bounds the search.
_MOST_WORDS = 7
_SMALL_WORDS = {"of", "the", "a", "an", "and", "with", "in", "on"}


def _shorter_forms(name: str) -> list[list[str]]:
    """Return selections of its words, longest first. A number at the end always stays, and never stands alone."""
    words = [word.strip("(),") for word in name.split() if word.lower() not in _SMALL_WORDS] or name.split()
    number = [words.pop()] if len(words) > 1 and words[-1].isdecimal() else []
    words = words if len(words) <= _MOST_WORDS else words[:3] + words[-4:]
    forms = [[*kept, *number] for size in range(len(words), 0, -1) for kept in combinations(words, size)]
    # The last word is most often the noun, as in "Imperial Army Officer".
    return sorted(forms, key=lambda form: (words[-1] not in form, form != [*words, *number][-len(form) :], -len(form)))


def _forms_of(name: str) -> list[list[str]]:
    """A title after a comma goes first, so that "Pim, Queen of All Rats" is "Pim"."""
    own_name, comma, title = name.partition(", ")
    number = [word for word in title.split()[-1:] if word.isdecimal()]
    return [*(_shorter_forms(" ".join([own_name, *number])) if comma else ()), *_shorter_forms(name)]


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=16)
def short_names(names: tuple[str, ...], width: int) -> dict[str, str]:
    """No word is ever cut. If no form that fits tells a name from the others, it gets the shortest one that does."""
    words_of = {name: {word.strip("(),") for word in name.split()} for name in names}
    found = {name: name for name in names if cell_len(name) <= width}
    for name in (name for name in names if name not in found):
        # A name that is part of a longer one, as "Guard" is of "Guard Captain", cannot differ from it by a word.
        others = [words for other, words in words_of.items() if other != name and not words_of[name] <= words]
        forms = (form for form in _forms_of(name) if not any(words.issuperset(form) for words in others))
        free = [
            text
            for form in forms
            if (text := _capitalized(" ".join(form))) not in found.values() and text not in words_of
        ]
        stem, _, number = name.rpartition(" ")
        if number.isdecimal() and stem in found and (copy := f"{found[stem]} {number}") in free:
            # A copy is called as its original is, even if its number then sticks out.
            found[name] = copy
            continue
        found[name] = next((text for text in free if cell_len(text) <= width), min([name, *free], key=cell_len))
    return found


@lru_cache(maxsize=8)
def _pattern_of(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(names, key=len, reverse=True)))


def with_short_names(text: str, names: tuple[str, ...], width: int) -> str:
    short = short_names(names, width)
    return _pattern_of(names).sub(lambda found: short[found[0]], text) if names else text
