"""A copy of someone beside them, someone else in their place, and a rough measure of how dangerous each is."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.refusal import Refusal
from rules.core.roster import Add, Remove, name_for_another
from rules.genesys.model import stats, totals, tracks
from rules.genesys.model.crews import change_craft, crew_of
from rules.genesys.model.state import Combatant, Draft
from rules.genesys.sheets.between_fights import carried
from rules.genesys.turn import places


def _put_beside(draft: Draft, newcomer: Combatant, model: Combatant) -> str:
    """Returns the name that they get."""
    name = name_for_another(draft.state, newcomer.name)
    place = {field: getattr(model, field) for field in ("side", "alias", "hidden", "waiting", "due", "engagement")}
    Add((tracks.restated(replace(newcomer, name=name, **place)),)).resolve(draft)
    places.stand_with(draft, name, model)
    return name


def _unhurt(model: Combatant) -> Combatant:
    unhurt = replace(carried(model), state="up", wounds=0, strain=0, injuries=(), owed=(), effects=(), used=())
    return replace(unhurt, summoner="", wear={}, painkillers=0)


class Twin(Command, frozen=True):
    """Of a vehicle, with its crew."""

    who: str
    count: int = 1

    def _crew(self, draft: Draft, model: Combatant, vehicle: str) -> None:
        change_craft(draft, vehicle, speed=model.craft.speed, terrain=model.craft.terrain)
        for member in crew_of(draft.state, model.name):
            name = _put_beside(draft, _unhurt(member), member)
            draft.change(name, aboard=vehicle, exposed=member.exposed)
            if member.name == model.craft.pilot:
                change_craft(draft, vehicle, pilot=name)
        places.carry_crews(draft)

    def resolve(self, draft: Draft) -> None:
        model = draft[self.who]
        if model.aboard:
            raise Refusal(f"{model.name} is aboard {model.aboard}, which is copied with its crew.")
        for _ in range(self.count):
            name = _put_beside(draft, _unhurt(model), model)
            if model.traits.is_vehicle:
                self._crew(draft, model, name)


class Swap(Command, frozen=True):
    who: str
    newcomer: Combatant

    def resolve(self, draft: Draft) -> None:
        old = draft[self.who]
        if old.aboard or old.traits.is_vehicle or self.newcomer.traits.is_vehicle:
            raise Refusal("A vehicle and its crew are added one by one, with `add` and `board`.")
        both_groups = old.traits.is_group and self.newcomer.traits.is_group
        Remove((self.who,)).resolve(draft)
        _put_beside(draft, replace(self.newcomer, count=max(1, old.members)) if both_groups else self.newcomer, old)


# What a usual hit deals before soak, and what a usual target soaks.
_HIT, _SOAK = 10, 3


def danger_of(who: Combatant) -> float:
    """The hits that they can take, times the harm of their best weapon and their best skill."""
    brawn, agility = totals.total(who, "brawn"), totals.total(who, "agility")
    hits = stats.wound_threshold(who) / max(1, _HIT - stats.soak(who))
    damage = max(
        (stats.base_damage(who, each) for each in totals.weapons_of(who) if each.damage is not None), default=brawn
    )
    dice = max(brawn, agility) + max((stats.rank(who, each.skill) for each in totals.weapons_of(who)), default=0)
    return hits * max(1, damage - _SOAK) * dice
