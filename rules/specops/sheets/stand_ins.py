"""A copy of someone near them, and someone else in their place."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.roster import Add, Remove, name_for_another
from rules.specops.field import paths
from rules.specops.field.grid import distance, name_of, tile_of
from rules.specops.model import UNAWARE, Draft, Soldier
from rules.specops.sheets import edit

# Not so near that one blast catches both.
_APART = 3


def _put(draft: Draft, newcomer: Soldier, model: Soldier, at: str) -> None:
    place = {field: getattr(model, field) for field in ("side", "alias", "hidden", "waiting", "due", "cover")}
    unaware = tuple(effect for effect in model.effects if effect.name == UNAWARE)
    name = name_for_another(draft.state, newcomer.name)
    Add((replace(newcomer, name=name, at=at, effects=unaware, **place),)).resolve(draft)


class Twin(Command, frozen=True):
    who: str
    count: int = 1

    def resolve(self, draft: Draft) -> None:
        model = draft[self.who]
        for _ in range(self.count):
            free = paths.reach(draft.state, model) if model.at else []
            free.sort(key=lambda tile: distance(tile, tile_of(model.at)) != _APART)
            _put(draft, edit.created(model.name, edit.sheet(model)), model, next(map(name_of, free), ""))


class Swap(Command, frozen=True):
    who: str
    newcomer: Soldier

    def resolve(self, draft: Draft) -> None:
        old = draft[self.who]
        Remove((self.who,)).resolve(draft)
        _put(draft, self.newcomer, old, old.at)
