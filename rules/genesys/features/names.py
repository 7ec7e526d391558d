"""Reading a feature's name, rank and text from what a stat block says. It is done once, as the block comes in."""

import re

from rules.core.lists import split_list
from rules.genesys.model.state import Feature

_ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5}
_RANK = r"(?:(?i:ranks?) ?|[x×])?([0-9]{1,2}|I{1,3}|IV|V)(?: (?i:ranks?))?"
_BRACKET = r"\((?:[^()]|\([^()]*\))*\)"
_TIERS = ("improved", "supreme")
# The name ends after its rank; or with none at a bracket, a colon, a dash or a full stop.
_HEAD = re.compile(
    rf"(?P<name>.+?)(?:(?: |(?<=[a-z])(?=[0-9])){_RANK}(?![\w'’%-]))?"
    r"(?(2)|(?= ?[(:—]| [-–] |\. |\.?$))"
    rf"(?P<brackets>(?: ?{_BRACKET})*)"
)
# More words than this in a bracket are a description, and not a choice such as a skill.
_LONGEST_CHOICE = 6


def key_of(name: str) -> str:
    """The same for `Parry (Improved)` and `improved parry`, and whatever the apostrophe."""
    words = re.sub(r"\W+", " ", re.sub("['’`]", "", name.casefold())).split()
    tiers = [word for word in words if word in _TIERS]
    return " ".join(tiers + [word for word in words if word not in _TIERS])


def _rank(written: str) -> int:
    return _ROMAN.get(written) or int(written)


def read_feature(written: str) -> Feature:
    """`Parry 2`, `Knack for It (Stealth, Cool)`, `Durable (takes 10 off)` or `Night eyes: Sees in the dark.`

    A number is the rank only where it stands alone, straight after the name or its brackets.
    """
    head = _HEAD.match(written)
    if head is None:
        return Feature(name=written, key=key_of(written), written=written)
    name, rank, choices, text = head["name"].strip(), head[2], [], written[head.end() :].lstrip(" :.-–—")
    for bracket in re.findall(_BRACKET, head["brackets"]):
        inside = bracket[1:-1].strip()
        if alone := re.fullmatch(_RANK, inside):
            rank = rank or alone[1]
        elif inside.lower() in _TIERS:
            name = f"{name} ({inside})"
        elif len(inside.split()) > _LONGEST_CHOICE:
            text = f"{inside} {text}".strip()
        else:
            choices += split_list(re.sub(r" (and|or|&) ", ",", inside), ",/;")
    if not rank and (after := re.match(rf"{_RANK}(?:: |$)", text)):
        rank, text = after[1], text[after.end() :]
    return Feature(
        name=name, rank=_rank(rank) if rank else 1, key=key_of(name), choices=tuple(choices), text=text, written=written
    )
