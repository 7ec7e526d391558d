"""Refusing a row that names a measure, a stat or a circumstance which the rules do not know."""

import re

from msgspec.structs import replace

from rules.core.names import did_you_mean, pick
from rules.core.refusal import Refusal
from rules.genesys.dice.notation import read_changes
from rules.genesys.model.modifier import Effect, Modifier
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import BANDS, CHARACTERISTICS

_TRACKS = ("wounds", "strain")
_STATS = {
    "sheet": (*CHARACTERISTICS, "defense", "melee defense", "ranged defense", "wound threshold", "strain threshold"),
    **dict.fromkeys(("turn start", "action", "move", "used", "end"), _TRACKS),
    "healing": ("painkiller", "medicine", "hull", "system", "recovery"),
    "characteristic": CHARACTERISTICS,
    "weapon": ("range", "crit", "empty", *STANDARD.qualities),
    "hit": tuple(STANDARD.conditions),
    "damage": ("", "base"),
}
_MEASURES = ("rank", "force", "success", "best", "skill", *CHARACTERISTICS, *(f"{c} short" for c in CHARACTERISTICS))


def _require_measure(per: str) -> None:
    plain = per.removeprefix("twice ")
    if plain not in _MEASURES and not re.fullmatch(r"[0-9]{1,3}|skill .+", plain):
        raise Refusal(f'per = "{per[:30]}" is nothing that can be counted.{did_you_mean(per, _MEASURES)}')


def _require_circumstance(circumstance: str) -> None:
    about, _, what = circumstance.partition(" ")
    if about in ("foes", "allies") and not re.fullmatch(r"[0-9]{1,3}\+?", what):
        raise Refusal(f'"{circumstance[:30]}" needs a number, as in {about} 2 or {about} 2+.')
    if about == "range" and what not in BANDS:
        raise Refusal(f'"{circumstance[:30]}" needs a band, as in range short.')


def _checked_modifier(modifier: Modifier) -> Modifier:
    if modifier.per:
        _require_measure(modifier.per)
    for either in (*modifier.when, *modifier.unless):
        for circumstance in either.split("|"):
            _require_circumstance(circumstance)
    stats = _STATS.get(modifier.at, ("",))
    if modifier.stat and stats == ("",):
        raise Refusal(f'A modifier at "{modifier.at}" has no stat.')
    return replace(modifier, dice=read_changes(modifier.dice), stat=pick(modifier.stat, stats, "stat"))


def checked(effect: Effect, of: str) -> Effect:
    """An effect as a house file has it. `of` names its row."""
    try:
        for field in ("by", "injury", "by_source", "begun"):
            if getattr(effect, field):
                raise Refusal(f"`{field}` is filled in during play, and has no place in a file.")
        return replace(effect, modifiers=tuple(map(_checked_modifier, effect.modifiers)))
    except Refusal as refusal:
        raise Refusal(f"The effect of {of}: {refusal.why}") from None
