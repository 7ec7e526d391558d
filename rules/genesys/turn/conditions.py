"""Putting a condition on and taking it off: by the GM's word, or by a check that escapes a fire or a net."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import ConditionEnded, Fact
from rules.core.names import whole
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import Writer
from rules.genesys.model import effects, stats
from rules.genesys.model.crews import control_skill, is_a_control_check
from rules.genesys.model.features import with_a_rank
from rules.genesys.model.modifier import Effect
from rules.genesys.model.rows import Escape
from rules.genesys.model.setting import Setting
from rules.genesys.model.state import Combatant, Draft, State


def called(setting: Setting, name: str) -> Effect:
    """Return a condition of the rules, which may have a rating as "encumbered 2" has; or else one with just a name."""
    plain, _, rating = name.rpartition(" ")
    known = setting.conditions.get(plain)
    if known and rating.isdecimal() and any(modifier.per == "rank" for modifier in known.modifiers):
        rank = whole(rating, f"the rating of {plain}", 1, 20)
        return replace(known, rank=rank, text=with_a_rank(known.text, "N", rank))
    known = setting.conditions.get(name) or Effect(name=name, condition=name)
    return replace(known, text=with_a_rank(known.text, "N", 1))


class Inflict(Command, frozen=True):
    """Put a condition, known or made up, on anyone."""

    who: tuple[str, ...]
    effect: Effect

    def words(self, write: Writer) -> Iterable[str]:
        """The line names only the condition, so one that the GM makes up is typed."""
        effect = self.effect
        return (
            "condition",
            write.several(self.who),
            write.text(f"{effect.condition} {effect.rank}" if effect.rank > 1 else effect.condition),
        )

    def resolve(self, draft: Draft) -> None:
        for name in self.who:
            effects.afflict(draft, name, self.effect)


class Clear(Command, frozen=True):
    LINE = "clear {who} {name}"
    who: str
    name: str

    def resolve(self, draft: Draft) -> None:
        ended = effects.drop(draft, self.who, lambda effect: self.name in (effect.condition, effect.name))
        if not ended:
            raise Refusal(f"{self.who} is not {self.name}.")
        is_a_secret = any(self.name != each.condition and effects.is_an_enemys(draft.state, each) for each in ended)
        public = not is_a_secret and effects.is_public(draft, self.who, self.name)
        draft.log(ConditionEnded(self.who, self.name), public=public)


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
    """Ensnare can be a part of another effect. A fire is put out as Burn is, unless it is their vehicle that burns."""
    if effect.escape:
        skills, difficulty = effect.escape
        for skill in skills.split("|"):
            label = f"shake off {effect.condition or 'the effect'}" + f" with {skill}" * ("|" in skills)
            yield Escape(label, skill, difficulty)
    for name, quality in state.setting.qualities.items():
        ensnares = any(outcome.effect and "escape" in outcome.effect.ends for outcome in quality.outcomes)
        burns = effect.name == "fire" and not effect.by and name == "Burn"
        if name == effect.name or burns or (ensnares and "escape" in effect.ends):
            yield from quality.escapes


def ways_out(state: State, who: Combatant) -> list[WayOut]:
    found, vehicle = [], state.carrier(who)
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
