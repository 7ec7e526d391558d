"""Getting rid of what a weapon's quality has left: a fire, a net, a tractor beam."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.facts import ConditionEnded, Fact
from rules.core.state import Who
from rules.genesys.model import effects, stats
from rules.genesys.model.crews import carrier, control_skill, is_a_control_check
from rules.genesys.model.modifier import Effect
from rules.genesys.model.rows import Escape
from rules.genesys.model.state import Combatant, Draft, State


class BrokeFree(Fact, frozen=True, tag="broke free"):
    SAYS = "{who} breaks free"
    who: Who


class WayOut(NamedTuple):
    """A check that would end an effect on `bearer`: whoever makes it, or the vehicle that they pilot."""

    label: str
    skill: str
    difficulty: int
    bearer: str
    effect: Effect


def _escapes_from(state: State, effect: Effect) -> Iterator[Escape]:
    """Ensnare can be a part of another effect, to whose time it has added."""
    if effect.escape:
        yield Escape(f"shake off {effect.condition or 'the effect'}", *effect.escape)
    for name, quality in state.setting.qualities.items():
        ensnares = any(outcome.effect and "escape" in outcome.effect.ends for outcome in quality.outcomes)
        if name == effect.name or (ensnares and "escape" in effect.ends):
            yield from quality.escapes


def ways_out(state: State, who: Combatant) -> list[WayOut]:
    found, vehicle = [], carrier(state, who)
    for bearer in (who, vehicle) if vehicle.craft.pilot == who.name else (who,):
        for effect in bearer.effects:
            for escape in _escapes_from(state, effect):
                skill = escape.skill if bearer is who else control_skill(who, vehicle)
                if bearer is who or escape.skill == "Piloting":
                    difficulty = effect.rank if escape.difficulty is None else escape.difficulty
                    found.append(WayOut(escape.label, skill, difficulty, bearer.name, effect))
    return found


def escape(draft: Draft, who: str, skill: str, difficulty: int) -> None:
    """After a check that has succeeded."""
    for way in ways_out(draft.state, draft[who]):
        is_its_skill = stats.base_skill(skill) == stats.base_skill(way.skill)
        if way.bearer != who:
            is_its_skill = is_a_control_check(draft.state, draft[who], skill)
        if is_its_skill and difficulty >= way.difficulty and effects.drop(draft, way.bearer, way.effect.__eq__):
            is_held = way.effect.condition == "immobilized"
            draft.announce(
                BrokeFree(way.bearer) if is_held else ConditionEnded(way.bearer, way.effect.condition or "held")
            )
