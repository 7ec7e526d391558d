"""A copy of someone beside them, and someone else in their place."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.refusal import Refusal
from rules.core.roster import Add, Remove, name_for_another
from rules.genesys.model import tracks
from rules.genesys.model.state import Combatant, Draft
from rules.genesys.sheets.carrying import carried
from rules.genesys.turn import ranges


def _put_beside(draft: Draft, newcomer: Combatant, model: Combatant) -> None:
    if model.aboard or model.traits.is_vehicle or newcomer.traits.is_vehicle:
        raise Refusal("A vehicle and its crew are added one by one, with `add` and `board`.")
    name = name_for_another(draft.state, newcomer.name)
    place = {field: getattr(model, field) for field in ("side", "hidden", "waiting", "engagement")}
    Add((tracks.restated(replace(newcomer, name=name, **place)),)).resolve(draft)
    for other, apart in model.ranges.items():
        ranges.remember(draft, name, other, apart)


class Twin(Command, frozen=True):
    who: str
    count: int = 1

    def resolve(self, draft: Draft) -> None:
        model = draft[self.who]
        unhurt = replace(carried(model), state="up", wounds=0, strain=0, injuries=(), owed=(), effects=(), used=())
        for _ in range(self.count):
            _put_beside(draft, replace(unhurt, alias="", summoner="", wear={}, painkillers=0), model)


class Swap(Command, frozen=True):
    who: str
    newcomer: Combatant

    def resolve(self, draft: Draft) -> None:
        old = draft[self.who]
        both_groups = old.traits.is_group and self.newcomer.traits.is_group
        Remove((self.who,)).resolve(draft)
        _put_beside(draft, replace(self.newcomer, count=max(1, old.members)) if both_groups else self.newcomer, old)
