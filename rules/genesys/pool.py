"""Building a pool out of parts, each of which names its source, and rolling it."""

from functools import lru_cache, partial
from typing import NamedTuple

from rules.events import Rolled
from rules.genesys import dice, effects
from rules.genesys.model import Combatant, Roll, State, Step
from rules.genesys.odds import can_show
from rules.genesys.stats import base_skill, characteristic, flagged, rank, stat_of
from rules.genesys.story import pass_point
from rules.genesys.tables import SHEET
from rules.state import Value


class Part(NamedTuple):
    change: str
    source: str


class Extras(Value, frozen=True):
    """What the GM may put on any check."""

    dice: str = ""
    # Who spends a story point on it: "own" upgrades the check, "foe" its difficulty, or "both".
    story: str = ""
    secret: bool = False
    result: str | None = None


@lru_cache(maxsize=512)
def tags(skill: str, stat: str, attack: str = "") -> frozenset[str]:
    """The scopes of `Effect.dice` that apply to a check. `attack` is "melee", "ranged" or ""."""
    base = base_skill(skill).lower()
    found = {"check", stat, skill.lower()} | ({"attack", attack, "arm"} if attack else {base})
    return frozenset(found | {"arm"} if base in SHEET.arm_skills else found) | (
        {"leg"} if base in SHEET.leg_skills else set()
    )


@lru_cache(maxsize=1024)
def _ability(skill: str, ranks: int, stat: str, value: int) -> Part:
    return Part("+" + dice.skill_dice(ranks, value), f"{skill} {ranks}, {stat.title()} {value}")


def skill_part(state: State, who: Combatant, *skills: str) -> tuple[Part, str, str]:
    """The ability dice, with the skill and characteristic used: for two skills, the lower of each."""
    skill = skills[0]
    stat = stat_of(who, skill, state.house)
    if len(skills) > 1:
        skill = min(skills, key=partial(rank, who))
        stat = min([stat_of(who, each, state.house) for each in skills], key=partial(characteristic, who))
    return _ability(skill, rank(who, skill), stat, characteristic(who, stat)), skill, stat


def effect_parts(
    bearer: Combatant, scopes: frozenset[str], roller: Combatant, lasting_only: bool = False
) -> list[Part]:
    parts, seen = [], set()
    for effect in bearer.effects:
        if not effect.dice or effect.condition in seen or (lasting_only and "check" in effect.ends):
            continue
        if "environment" in effect.flags and flagged(roller, "no environment"):
            continue
        if effect.condition:
            seen.add(effect.condition)
        source = effect.name if bearer is roller else f"target {effect.name}"
        parts += [Part(change, source) for scope, change in effect.dice.items() if scope in scopes]
    return parts


def _passed_to(state: State, who: Combatant) -> list[str]:
    """Those whose passed boost this check takes. Nobody takes their own while an ally could."""
    givers = [name for name in state.passed_boosts if state.combatants[name].side == who.side]
    if who.name in givers and sum(c.fighting and c.side == who.side for c in state.combatants.values()) > 1:
        return [name for name in givers if name != who.name]
    return givers


def common_parts(state: State, who: Combatant, scopes: frozenset[str], extras: Extras) -> list[Part]:
    parts = effect_parts(who, scopes, who)
    parts += [Part("+b", f"from {giver}") for giver in _passed_to(state, who)]
    if extras.story in ("own", "both"):
        parts.append(Part("^g", "story point"))
    if extras.story in ("foe", "both"):
        parts.append(Part("^p", "story point against"))
    return [*parts, Part(extras.dice, "GM")] if extras.dice else parts


def assemble(parts: list[Part]) -> tuple[str, str]:
    return dice.assemble([part.change for part in parts])


_in_words = lru_cache(maxsize=1024)(str)


@lru_cache(maxsize=4096)
def _explained(parts: tuple[Part, ...]) -> tuple[str, str, str, float]:
    """The pool, its automatic symbols, the source of each die, and its mean successes."""
    pool, automatic = assemble(list(parts))
    sources = " · ".join([f"{part.change.lstrip('+')} {part.source}" for part in parts if len(part.change) > 1])
    return pool, automatic, sources, dice.mean_successes(pool)


def throw(step: Step, who: str, what: str, parts: list[Part], typed: str | None, secret: bool = False) -> Roll:
    """Roll a pool, or take the table's result for it, and log it."""
    pool, automatic, sources, mean = _explained(tuple(parts))
    faces = step.dice.roll("check", partial(dice.throw, pool)) if typed is None else dice.read_symbols(typed) or "-"
    shown = dice.cancel(faces)
    result = dice.cancel(faces + automatic) if automatic else shown
    step.log.append(
        Rolled(
            who, what, "check", pool, faces, _in_words(result), typed is not None, shown.success, mean, sources, secret
        )
    )
    if typed is not None and not can_show(pool, shown):
        step.warn(f"{pool or 'An empty pool'} cannot show {faces}; taken as typed.")
    success, advantage, triumph, despair = result
    return Roll(
        who=who,
        pool=pool,
        automatic=automatic,
        secret=secret,
        success=success,
        advantage=advantage,
        triumph=triumph,
        despair=despair,
    )


def spendable(roll: Roll) -> str:
    return "a" * roll.advantage + "t" * roll.triumph + "h" * -roll.advantage + "d" * roll.despair


def make_check(step: Step, who: str, what: str, parts: list[Part], extras: Extras) -> Roll:
    """Throw a pool that was built with `common_parts`, and use up what went into it."""
    side = step[who].side
    taken = _passed_to(step.state, step[who])
    if extras.story in ("own", "both"):
        pass_point(step, side)
    if extras.story in ("foe", "both"):
        pass_point(step, "npc" if side == "pc" else "pc")
    roll = throw(step, who, what, parts, extras.result, extras.secret)
    if taken:
        step.set(passed_boosts=tuple(name for name in step.state.passed_boosts if name not in taken))
    effects.trigger(step, who, "check")
    return roll
