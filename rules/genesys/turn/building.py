"""What goes into anyone's pool: their skill, what lasts on them, boosts passed on, and story points."""

from functools import lru_cache, partial

from rules.genesys.dice.pools import Part, skill_dice
from rules.genesys.model import effects, moments
from rules.genesys.model.moments import Situation
from rules.genesys.model.setting import Setting
from rules.genesys.model.state import Combatant, Draft, Roll, State
from rules.genesys.model.stats import base_skill, characteristic, rank, stat_of
from rules.genesys.turn import rolls
from rules.genesys.turn.rolls import Extras, PoolRolled
from rules.genesys.turn.story import pass_point


@lru_cache(maxsize=512)
def tags(setting: Setting, skill: str, stat: str, attack: str = "") -> frozenset[str]:
    """The plain circumstances of a check. `attack` is "melee", "ranged" or ""."""
    base = base_skill(skill).lower()
    found = {stat, skill.lower(), base, f"skill {base}"}
    if attack:
        # Here these two are kinds of attack. The skills of the same names are "skill melee" and "skill ranged".
        found = (found - {"melee", "ranged"}) | {"attack", attack, "arm"}
    if base in setting.sheet.arm_skills:
        found.add("arm")
    if base in setting.sheet.leg_skills:
        found.add("leg")
    return frozenset(found)


@lru_cache(maxsize=1024)
def _ability(skill: str, ranks: int, stat: str, value: int) -> Part:
    return Part("+" + skill_dice(ranks, value), f"{skill} {ranks}, {stat.title()} {value}")


def skill_part(state: State, who: Combatant, *skills: str) -> tuple[Part, str, str]:
    """The ability dice, with the skill and characteristic used: for two skills, the lower of each."""
    skill = skills[0]
    stat = stat_of(state.setting, who, skill)
    if len(skills) > 1:
        skill = min(skills, key=partial(rank, who))
        stat = min([stat_of(state.setting, who, each) for each in skills], key=partial(characteristic, who))
    return _ability(skill, rank(who, skill), stat, characteristic(who, stat)), skill, stat


def difficulty_part(setting: Setting, level: int) -> Part:
    names = setting.sheet.difficulties
    return Part("+" + "p" * level, names[level] if level < len(names) else "difficulty")


def _passed_to(state: State, who: Combatant) -> list[str]:
    """Those whose passed boost this check takes. Nobody takes their own while an ally could."""
    givers = [name for name in state.passed_boosts if state.combatants[name].side == who.side]
    if who.name in givers and sum(c.fighting and c.side == who.side for c in state.combatants.values()) > 1:
        return [name for name in givers if name != who.name]
    return givers


def own_parts(situation: Situation, extras: Extras) -> list[Part]:
    parts = moments.parts_of(moments.of_features(situation, "pool") + moments.of_effects(situation, "pool"))
    parts += [Part("+b", f"from {giver}") for giver in _passed_to(situation.state, situation.who)]
    if extras.story in ("own", "both"):
        parts.append(Part("^g", "story point"))
    if extras.story in ("foe", "both"):
        parts.append(Part("^p", "story point against"))
    if extras.dice:
        parts.append(Part(extras.dice, "GM"))
    return parts


def make_check(draft: Draft, about: PoolRolled, parts: list[Part], extras: Extras) -> Roll:
    """Throw a pool that was built with `own_parts`, and use up what went into it."""
    who = draft[about.who]
    taken = _passed_to(draft.state, who)
    if extras.story in ("own", "both"):
        pass_point(draft, who.side)
    if extras.story in ("foe", "both"):
        pass_point(draft, "npc" if who.side == "pc" else "pc")
    roll = rolls.throw(draft, about, parts, extras.result, extras.secret)
    if taken:
        draft.set(passed_boosts=tuple(name for name in draft.state.passed_boosts if name not in taken))
    effects.trigger(draft, who.name, "check")
    return rolls.opened(roll)
