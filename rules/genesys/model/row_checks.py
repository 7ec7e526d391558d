"""Refusing a row that names a measure, a stat or a circumstance which the rules do not know."""

from typing import get_args

from msgspec.structs import replace

from rules.core.names import closest, pick
from rules.core.refusal import Refusal
from rules.genesys.dice.notation import read_changes
from rules.genesys.model.circumstances import KINDS, STATES, read_either
from rules.genesys.model.measures import read_measure
from rules.genesys.model.modifier import Effect, Flag, Modifier
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import CHARACTERISTICS

_TRACKS = ("wounds", "strain")
_STATS = {
    "sheet": (
        *CHARACTERISTICS,
        "defense",
        "melee defense",
        "ranged defense",
        "wound threshold",
        "strain threshold",
        "soak",
        "speed",
        "handling",
        "target defense",
        "target silhouette",
        "force rating",
        *STANDARD.skills,
    ),
    **dict.fromkeys(("turn start", "action", "move", "used", "end"), _TRACKS),
    "points": ("light", "dark", "own"),
    "healing": ("painkiller", "medicine", "droids", "hull", "system", "recovery", "rest"),
    "characteristic": CHARACTERISTICS,
    "skill": tuple(STANDARD.skills),
    "weapon": (
        "range",
        "crit",
        "crit change",
        "empty",
        "no hit yet",
        "price",
        "thrown",
        "one-handed",
        *(f"skill {skill}" for skill in STANDARD.skills),
        *STANDARD.qualities,
        *(f"{change} {quality}" for change in ("more", "price", "no") for quality in STANDARD.qualities),
    ),
    "hit": tuple(STANDARD.conditions),
    "damage": ("", "base"),
    "stand-in": ("", "hit"),
}


def known_kinds() -> set[str]:
    skills = [skill.lower() for skill in STANDARD.skills]
    return {*KINDS, *CHARACTERISTICS, *STANDARD.sheet.kinds_of_check, *skills, *(f"skill {each}" for each in skills)}


def require_circumstances(*written: str) -> None:
    """A table may have skills and conditions of its own, so only what is nearly a known word counts as a mistake."""
    states = {*STATES, *get_args(Flag), *STANDARD.conditions}
    for about, what, _ in (each for either in written for each in read_either(either)):
        if about == "kind" and "(" not in what and (near := closest(what, known_kinds(), 0.85)) not in (None, what):
            raise Refusal(f'There is no kind of check "{what[:30]}". Did you mean {near}?')
        if about in ("self", "target") and (near := closest(what, states, 0.87)) not in (None, what):
            raise Refusal(f'There is no circumstance "{about} {what[:30]}". Did you mean {about} {near}?')
        if about == "quality" and (near := closest(what, STANDARD.qualities, 0.8)) not in (None, what):
            raise Refusal(f'There is no quality "{what[:30]}". Did you mean {near}?')


def checked_modifier(modifier: Modifier) -> Modifier:
    if modifier.per:
        read_measure(modifier.per)
    require_circumstances(*modifier.when, *modifier.unless)
    stats = _STATS.get(modifier.at, ("",))
    if modifier.at in ("skill", "sheet") and modifier.stat.partition(" (")[0] in STANDARD.skills:
        return modifier
    if modifier.stat and stats == ("",):
        raise Refusal(f'A modifier at "{modifier.at}" has no stat.')
    return replace(modifier, dice=read_changes(modifier.dice), stat=pick(modifier.stat, stats, "stat"))


def checked(effect: Effect, of: str) -> Effect:
    """An effect as a house file has it. `of` names its row."""
    try:
        for field in ("by", "injury", "by_source", "begun"):
            if getattr(effect, field):
                raise Refusal(f"`{field}` is filled in during play, and has no place in a file.")
        return replace(effect, modifiers=tuple(map(checked_modifier, effect.modifiers)))
    except Refusal as refusal:
        raise Refusal(f"The effect of {of}: {refusal.why}") from None
