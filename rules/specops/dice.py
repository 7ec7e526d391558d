"""Action dice: stars, moons and skulls."""

import re
from fractions import Fraction
from functools import partial
from math import comb
from random import Random
from typing import NamedTuple

from rules import limits
from rules.events import Rolled
from rules.names import counted
from rules.refusal import Refusal
from rules.specops.cover import cover_from
from rules.specops.model import House, Roll, Soldier, State, Step


class Part(NamedTuple):
    dice: int
    source: str


def pinned_dice(state: State, who: Soldier, by: Soldier) -> int:
    return (1 if cover_from(state, who, by.at).kind == "full" else 2) + (by.kind == "heavy")


def worst_suppressor(state: State, who: Soldier) -> Soldier | None:
    suppressors = (state.combatants[name] for name in who.pinned_by)
    return max(suppressors, key=lambda by: (pinned_dice(state, who, by), by.kind == "heavy"), default=None)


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


def sources(parts: list[Part]) -> str:
    return " · ".join([f"{parts[0].source} {parts[0].dice}", *(f"{p.dice:+d} {p.source}" for p in parts[1:])])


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


def roll(step: Step, who: str, what: str, parts: list[Part], typed: str | None, open_: str) -> int:
    """Roll a pool, or take the table's result for it, and log it. Returns the stars."""
    house = step.state.house
    dice = pool(parts, house)
    result = step.dice.roll("check", partial(throw, dice, house)) if typed is None else typed.lower()
    stars, moons, skulls = shown = read_result(result)
    mean, summary = round(dice * house.die[0] / sum(house.die), 4), in_words(*shown)
    step.log.append(
        Rolled(who, what, "check", f"{dice}d", result, summary, typed is not None, stars, mean, sources(parts))
    )
    if typed is not None and sum(shown) > dice:
        step.warn(f"{counted(dice, 'die', 'dice')} cannot show {summary}; taken as typed.")
    if who:
        trait = parts[0].source.lower()
        step.set(roll=Roll(who=who, trait=trait, dice=dice, stars=stars, moons=moons, skulls=skulls, open=open_))
    if open_ != "save":
        step.set(blow=None)
    return stars
