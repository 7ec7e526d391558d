"""Action dice: stars, moons and skulls."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import comb
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from rules.core import limits
from rules.core.facts import Die, Rolled
from rules.core.names import counted
from rules.core.refusal import Refusal
from rules.specops.field.cover import cover_from
from rules.specops.model import Draft, House, Roll, Soldier, State

FACES = ("star", "blank", "moon", "skull")


class Part(NamedTuple):
    dice: int
    source: str


def pinned_dice(state: State, who: Soldier, by: Soldier) -> int:
    lost = 1 if cover_from(state, who, by.at).kind == "full" else 2
    return lost + by.suppressing_gun.pins


def worst_suppressor(state: State, who: Soldier) -> Soldier | None:
    suppressors = (state.combatants[name] for name in who.pinned_by)
    return max(suppressors, key=lambda by: (pinned_dice(state, who, by), by.suppressing_gun.pins), default=None)


def trait_parts(state: State, who: Soldier, trait: str, extra: int = 0) -> list[Part]:
    """The dice that any roll of this soldier's starts from."""
    parts = [Part(getattr(who, trait), trait.title())]
    if by := worst_suppressor(state, who):
        parts.append(Part(-pinned_dice(state, who, by), f"pinned by {by.name}"))
    parts += [Part(effect.dice, effect.name) for effect in who.effects if effect.dice]
    return [*parts, Part(extra, "GM")] if extra else parts


def pool(parts: list[Part], house: House) -> int:
    dice = max(house.min_dice, sum([part.dice for part in parts]))
    if dice > limits.DICE:
        raise Refusal(f"A pool holds at most {limits.DICE} dice; this one has {dice}.")
    return dice


def sources(parts: Sequence[Part]) -> str:
    return " · ".join([f"{parts[0].source} {parts[0].dice}", *(f"{p.dice:+d} {p.source}" for p in parts[1:])])


def die_in_words(house: House) -> str:
    return ", ".join(f"{count} {face}" for count, face in zip(house.die, FACES, strict=True) if count)


def star_chances(dice: int, house: House) -> list[Fraction]:
    """The exact chance of each number of stars."""
    star = Fraction(house.die[0], sum(house.die))
    return [comb(dice, stars) * star**stars * (1 - star) ** (dice - stars) for stars in range(dice + 1)]


def throw(dice: int, house: House, random: Random) -> str:
    faces = random.choices("s-mk", house.die, k=dice)
    return f"{faces.count('s')}{'m' * faces.count('m')}{'k' * faces.count('k')}"


def read_result(text: str) -> tuple[int, int, int]:
    """`2` is two stars and `-` none; an m for each moon and a k for each skull may follow."""
    found = re.fullmatch(r"([0-9]{0,2}|-)([mk]{0,40})", text.lower())
    if not found:
        raise Refusal(f'"{text[:20]}" is not a result. Type the stars, then m for a moon and k for a skull: 2, 1k, -.')
    return int(found[1].strip("-") or 0), found[2].count("m"), found[2].count("k")


def in_words(stars: int, moons: int, skulls: int) -> str:
    twists = [counted(count, name) for count, name in ((moons, "moon"), (skulls, "skull")) if count]
    return ", ".join([counted(stars, "star") if stars else "no star", *twists])


class StarsRolled(Rolled, frozen=True, kw_only=True, tag="stars rolled"):
    parts: tuple[Part, ...] = ()

    def summary(self) -> str:
        return in_words(*read_result(self.result))

    def verdict(self) -> str:
        return "" if self.thing in ("suppression", "smoke") else super().verdict()

    def dice_thrown(self, own_only: bool = False) -> tuple[Die, ...]:
        shown = self.symbols()
        return tuple(("d", face.strip()) for face in shown.ljust(int(self.pool.rstrip("d") or 0)))

    def symbols(self) -> str:
        stars, moons, skulls = read_result(self.result)
        return "s" * stars + "m" * moons + "k" * skulls

    def detail(self) -> str:
        return sources(self.parts)


def roll(draft: Draft, about: StarsRolled, parts: list[Part], typed: str | None, open_: str) -> int:
    """Roll a pool, or take the table's result for it, and log it. Returns the stars."""
    house = draft.state.house
    dice = pool(parts, house)
    result = draft.dice.roll("check", partial(throw, dice, house)) if typed is None else typed.lower()
    stars, moons, skulls = shown = read_result(result)
    mean = round(dice * house.die[0] / sum(house.die), 4)
    rolled = replace(about, pool=f"{dice}d", parts=tuple(parts), result=result, typed=typed is not None)
    draft.announce(replace(rolled, score=stars, expected=mean))
    if typed is not None and sum(shown) > dice:
        draft.warn(f"{counted(dice, 'die', 'dice')} cannot show {in_words(*shown)}; taken as typed.")
    if about.who:
        trait = parts[0].source.lower()
        _keep(draft, Roll(who=about.who, trait=trait, dice=dice, stars=stars, moons=moons, skulls=skulls, open=open_))
    return stars


def _keep(draft: Draft, new: Roll) -> None:
    """A new roll takes the place of its owner's last. There is one blow at a time, so a new one closes the old."""
    state = draft.state
    ends_the_blow = new.open == "blow" or (new.open != "save" and state.blow and state.blow.by == new.who)
    kept = ("check",) if ends_the_blow else ("check", "blow", "save")
    others = [roll for roll in state.rolls if roll.who != new.who and roll.open in kept]
    draft.set(rolls=(*others, new), blow=None if ends_the_blow else state.blow)


def open_rolls(state: State) -> list[Roll]:
    """Newest first."""
    return [roll for roll in reversed(state.rolls) if roll.open]


def close_all(draft: Draft) -> None:
    latest = draft.state.roll
    draft.set(blow=None, rolls=(replace(latest, open=""),) if latest else ())
