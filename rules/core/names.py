"""Users' names and numbers: making them safe, and finding the one that was meant."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rules.core import limits
from rules.core.refusal import Refusal

# Colour codes, control codes, direction overrides and lone surrogates: none of them may reach a terminal or a file.
_UNSAFE = re.compile(
    "\x1b\\[[0-9;?]{0,40}[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)


TIERS = ("improved", "supreme")
# Letters and symbols that are drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"

_IRREGULAR_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go"}
_IRREGULAR_VERBS |= {"carries": "carry", "flies": "fly", "parries": "parry", "readies": "ready", "tries": "try"}


def safe_text(text: str) -> str:
    return _UNSAFE.sub("", text).replace("\t", " ")


def one_line(text: str) -> str:
    return " ".join(safe_text(text).split())


def valid_name(text: str) -> str:
    name = unicodedata.normalize("NFC", one_line(text))
    if not name:
        raise Refusal("A name cannot be empty.")
    if all(unicodedata.category(letter) in ("Cf", "Mn", "Me", "Zs") or letter in _BLANKS for letter in name):
        raise Refusal("A name needs a character that can be seen.")
    if len(name) > limits.NAME:
        raise Refusal(f"A name has at most {limits.NAME} characters; this one has {len(name)}.")
    return name


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def unused(name: str, taken: Iterable[str], pattern: str = "{} {}") -> str:
    """The name itself if it is free, else its first free numbered copy."""
    used = {folded(other) for other in taken}
    candidate, number = name, 1
    while folded(candidate) in used:
        number += 1
        candidate = pattern.format(name[: limits.NAME - 8], number)
    return candidate


def listed(items: Iterable[str], joint: str = "or", most: int = 8) -> str:
    words = list(items)
    if len(words) > most:
        return f"{', '.join(words[:most])} {joint} {len(words) - most} more"
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def possessive(name: str) -> str:
    """Most names that end in s are those of groups, as in "Bandits' turn"."""
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def _in_the_plural(verb: str) -> str:
    if verb in _IRREGULAR_VERBS:
        return _IRREGULAR_VERBS[verb]
    return verb[:-2] if verb.endswith(("ches", "shes", "sses", "xes")) else verb[:-1]


def agreeing(text: str, plural_names: Iterable[str]) -> str:
    """Put the verb in the plural wherever a sentence or a clause begins with one of these names."""
    for name in plural_names:
        clause = rf"(^|[.:;] |, and )({re.escape(name)} )([a-z]+s)\b"
        text = re.sub(clause, lambda found: found[1] + found[2] + _in_the_plural(found[3]), text)
    return text


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def times_in_words(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def closest(word: str, options: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    by_fold = {folded(option): option for option in options}
    near = get_close_matches(folded(word), by_fold, 1, cutoff)
    return by_fold[near[0]] if near else None


def did_you_mean(word: str, options: Iterable[str]) -> str:
    """A sentence to end a refusal with, or nothing."""
    near = closest(word, options)
    return f" Did you mean {near}?" if near else ""


def pick(word: str, options: Iterable[str], what: str) -> str:
    """The option that `word` is, or is the unique beginning of, in any letter case."""
    if isinstance(options, dict) and word in options:
        return word
    names, wanted = list(dict.fromkeys(options)), folded(" ".join(word.split()))
    found = [name for name in names if name == word] or [name for name in names if folded(name) == wanted]
    found = found or [name for name in names if wanted and folded(name).startswith(wanted)]
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f'"{word}" could be {listed(found)}. Type more of it.')
    near = closest(word, names) or next((name for name in names if wanted and wanted in folded(name)), None)
    hint = f" Did you mean {near}?" if near else f" Choose {listed(names)}." if 0 < len(names) <= 40 else ""
    raise Refusal(f'There is no {what} "{word[: limits.NAME]}".{hint}')


def no_such_field(option: str, fields: Iterable[str]) -> Refusal:
    return Refusal(f'There is no field "{option[:30]}".{did_you_mean(option, fields)}')


def whole(text: str, what: str, low: int = 0, high: int = limits.NUMBER) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text.strip()) or not low <= int(text) <= high:
        called = (what[:1].upper() + what[1:]).replace("_", " ")
        raise Refusal(f'{called} must be a whole number from {low} to {high}, not "{text[:20]}".')
    return int(text)


def yes_or_no(text: str, what: str) -> bool:
    if text.lower() not in ("true", "yes", "on", "false", "no", "off"):
        raise Refusal(f'{what} must be true or false, not "{text[:20]}".')
    return text.lower() in ("true", "yes", "on")


@lru_cache(maxsize=8192)
def key_of(name: str) -> str:
    """The same for `Parry (Improved)` and `improved parry`, and whatever the apostrophe."""
    words = re.sub(r"\W+", " ", re.sub("['’`\u00ad]", "", name.casefold())).split()
    return " ".join([word for word in words if word in TIERS] + [word for word in words if word not in TIERS])


_DEPTH = {"(": 1, "[": 1, ")": -1, "]": -1}


def split_list(text: str, separators: str = ",\n") -> list[str]:
    """Split at the separators that stand outside brackets."""
    items, depth, start = [], 0, 0
    for at, letter in enumerate(text):
        depth = max(0, depth + _DEPTH.get(letter, 0))
        if letter in separators and not depth:
            items.append(text[start:at])
            start = at + 1
    return [item for item in map(one_line, [*items, text[start:]]) if item]
