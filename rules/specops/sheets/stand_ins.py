"""A copy of someone near them, and someone else in their place."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.roster import Add, Remove, name_for_another
from rules.specops.field import paths
from rules.specops.field.cover import cover_at
from rules.specops.field.grid import Tile, distance, name_of, tile_of
from rules.specops.field.sight import sees
from rules.specops.model import UNAWARE, Draft, Soldier, State
from rules.specops.sheets import edit

# Not so near that one blast catches both.
_APART = 3


def _put(draft: Draft, newcomer: Soldier, model: Soldier, at: str) -> None:
    place = {field: getattr(model, field) for field in ("side", "alias", "hidden", "waiting", "due", "cover")}
    unaware = tuple(effect for effect in model.effects if effect.name == UNAWARE)
    name = name_for_another(draft.state, newcomer.name)
    Add((replace(newcomer, name=name, at=at, effects=unaware, **place),)).resolve(draft)


def _tile_near(state: State, model: Soldier) -> str:
    """Return a free tile within a move of them: sheltered from the other side, and no nearer to it if that can be."""
    home = tile_of(model.at)
    threats = [
        tile_of(who.at) for who in state.combatants.values() if who.at and who.fighting and who.side != model.side
    ]

    def to_the_nearest(tile: Tile) -> int:
        return min((distance(tile, threat) for threat in threats), default=0)

    from_home = to_the_nearest(home)

    def drawbacks(tile: Tile) -> tuple[int, bool, int]:
        in_the_open = [threat for threat in threats if sees(state.map, tile, threat)]
        in_the_open = [threat for threat in in_the_open if cover_at(state, tile, threat).kind == "none"]
        return len(in_the_open), to_the_nearest(tile) < from_home, abs(distance(tile, home) - _APART)

    free = [tile for tile in paths.reach(state, model) if tile != home]
    return name_of(min(free, key=drawbacks)) if free else ""


class Twin(Command, frozen=True):
    who: str
    count: int = 1

    def resolve(self, draft: Draft) -> None:
        model = draft[self.who]
        for _ in range(self.count):
            at = _tile_near(draft.state, model) if model.at else ""
            _put(draft, edit.created(model.name, edit.sheet(model)), model, at)


class Swap(Command, frozen=True):
    who: str
    newcomer: Soldier

    def resolve(self, draft: Draft) -> None:
        old = draft[self.who]
        Remove((self.who,)).resolve(draft)
        _put(draft, self.newcomer, old, old.at)
