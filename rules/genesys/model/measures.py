"""The numbers that a row can name, such as "rank", "twice presence", "skill Leadership" or "2 + half advantage"."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.core.names import did_you_mean
from rules.core.refusal import Refusal

BANDS = ("engaged", "short", "medium", "long", "extreme", "strategic")
CHARACTERISTICS = ("brawn", "agility", "intellect", "cunning", "willpower", "presence")
# Of the roll that an outcome follows from: its symbols after cancelling, the wounds that its hit has dealt, and
# the Force points of their own side and of each. Of a rest, its nights.
COUNTS = (
    "success",
    "failure",
    "advantage",
    "threat",
    "triumph",
    "despair",
    "dealt",
    "points",
    "light",
    "dark",
    "nights",
)
Kind = Literal[
    "figure",
    # Of the feature or the quality; and that less the Force dice which are committed.
    "rank",
    "force",
    # One of the `COUNTS`; a number of the weapon or the spell, as in "its rating"; or an upgrade, as in "with range".
    "count",
    # One that is named, or with "best" the highest.
    "characteristic",
    # Each point by which a characteristic falls short of the rank, as in "brawn short".
    "short",
    # The ranks in one that is named, or with none in the one being rolled.
    "skill",
    # Their rank in another feature, as in "ranks in parry" or "ranks in force rating".
    "feature",
    # How many critical injuries they have, and how many stand in their group.
    "injuries",
    "members",
    # That of their latest critical injury, from 1 for Easy.
    "severity",
    "silhouette",
    # The "wounds" or the "strain" that they have suffered.
    "track",
    # Their "wound threshold", "strain threshold", "soak" or "speed".
    "sheet",
    # The rating of a condition on them, as in "rating of inspired".
    "rating",
    # One of the `OF_THE_SCENE`; a number of their vehicle's, as in "vehicle speed"; or a `HeadCount`.
    "scene",
]
# The number of this round, their moves in this turn, each side's story points, and their best defense.
OF_THE_SCENE = ("round", "moves", "story points", "enemy story points", "defense")
_PLAIN: dict[str, Kind] = {
    "rank": "rank",
    "force": "force",
    "best": "characteristic",
    "skill": "skill",
    "injuries": "injuries",
    "members": "members",
    "severity": "severity",
    "silhouette": "silhouette",
}


class Term(NamedTuple):
    kind: Kind
    of: str = ""
    times: int = 1
    divided_by: int = 1
    rounds_up: bool = False
    # With "target" before it, as in "target brawn", it is the other party's number.
    is_the_targets: bool = False
    # With "rank x" before it, it counts once for each rank.
    is_for_each_rank: bool = False


class HeadCount(NamedTuple):
    """As in "number of allies within short who are called orc". With "members of", each minion of a group counts."""

    is_of_members: bool
    # True stands for their own side.
    sides: tuple[bool, ...]
    reach: int
    who_are: tuple[str, ...]


_SIDES = {"allies": (True,), "enemies": (False,), "others": (True, False)}
_HEAD_COUNT = re.compile(rf"(number|members) of ({'|'.join(_SIDES)})(?: within ({'|'.join(BANDS)}))?(?: who are (.+))?")


@lru_cache(maxsize=256)
def read_head_count(text: str) -> HeadCount:
    found = _HEAD_COUNT.fullmatch(text)
    if not found:
        raise Refusal(f'"{text[:40]}" is not a count such as "number of allies within short who are wounded".')
    what, side, band, states = found.groups()
    who_are = tuple(states.split(" and ")) if states else ()
    return HeadCount(what == "members", _SIDES[side], BANDS.index(band or "strategic"), who_are)


def _term(text: str) -> Term:
    first, _, rest = text.partition(" ")
    if text in _PLAIN:
        return Term(_PLAIN[text])
    if text in COUNTS or first in ("its", "with"):
        return Term("count", text)
    if re.fullmatch("-?[0-9]{1,3}", text):
        return Term("figure", times=int(text))
    if first == "twice" or (first.isdecimal() and rest.startswith("x ")):
        once = _term(rest.removeprefix("x "))
        return once._replace(times=once.times * (2 if first == "twice" else int(first[:3])))
    if text.startswith("rank x "):
        return _term(text.removeprefix("rank x "))._replace(is_for_each_rank=True)
    if text.startswith("half up "):
        return _term(rest.removeprefix("up "))._replace(divided_by=2, rounds_up=True)
    if first == "half":
        return _term(rest)._replace(divided_by=2)
    if first == "minus":
        return _term(rest)._replace(times=-_term(rest).times)
    if first == "third":
        return _term(rest)._replace(divided_by=3)
    if first == "target":
        return _term(rest)._replace(is_the_targets=True)
    if text.startswith(("number of ", "members of ")):
        read_head_count(text)
        return Term("scene", text)
    if text in OF_THE_SCENE or (first == "vehicle" and _term(rest)):
        return Term("scene", text)
    if text in ("wounds", "strain"):
        return Term("track", text)
    if text in ("wound threshold", "strain threshold", "soak", "speed"):
        return Term("sheet", text)
    if text.startswith("rating of "):
        return Term("rating", text.removeprefix("rating of "))
    if first == "skill":
        return Term("skill", rest)
    if text.startswith("ranks in "):
        return Term("feature", text.removeprefix("ranks in "))
    if first in CHARACTERISTICS and rest in ("", "short"):
        return Term("short" if rest else "characteristic", first)
    hint = did_you_mean(text, [*_PLAIN, *COUNTS, *CHARACTERISTICS])
    raise Refusal(f'per = "{text[:30]}" is nothing that can be counted.{hint}')


@lru_cache(maxsize=1024)
def read_measure(text: str) -> tuple[Term, ...]:
    return tuple(map(_term, text.split(" + ")))
