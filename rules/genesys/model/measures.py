"""The numbers that a row can name, such as "rank", "twice presence" or "skill Leadership"."""

from functools import lru_cache
from typing import Literal, NamedTuple

from rules.core.names import did_you_mean
from rules.core.refusal import Refusal

CHARACTERISTICS = ("brawn", "agility", "intellect", "cunning", "willpower", "presence")
Kind = Literal[
    "figure",
    # Of the feature or the quality; and that less the Force dice which are committed.
    "rank",
    "force",
    # One for each success of the hit.
    "success",
    # One that is named, or with none the best.
    "characteristic",
    # Each point by which a characteristic falls short of the rank.
    "short",
    # The ranks in one that is named, or with none in the one being rolled.
    "skill",
]
_PLAIN: dict[str, Kind] = {
    "rank": "rank",
    "force": "force",
    "success": "success",
    "best": "characteristic",
    "skill": "skill",
}


class Measure(NamedTuple):
    kind: Kind
    of: str = ""
    times: int = 1


@lru_cache(maxsize=1024)
def read_measure(text: str) -> Measure:
    first, _, rest = text.partition(" ")
    if text in _PLAIN:
        return Measure(_PLAIN[text])
    if text.isdecimal() and len(text) <= 3:
        return Measure("figure", times=int(text))
    if first == "twice":
        once = read_measure(rest)
        return once._replace(times=2 * once.times)
    if first == "skill":
        return Measure("skill", rest)
    if first in CHARACTERISTICS and rest in ("", "short"):
        return Measure("short" if rest else "characteristic", first)
    hint = did_you_mean(text, [*_PLAIN, *CHARACTERISTICS])
    raise Refusal(f'per = "{text[:30]}" is nothing that can be counted.{hint}')
