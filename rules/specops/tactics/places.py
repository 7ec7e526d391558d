"""Where a soldier could stand after the turn's move, and how safe each of those places is."""

from rules.specops.field.grid import Tile, tile_of
from rules.specops.model import Soldier, State
from rules.specops.tactics.ground import ground_of
from rules.specops.turn import order

# Only so many of the nearest enemies are kept away from.
_WATCHED = 4


class Footing:
    def __init__(self, state: State, who: Soldier, enemies: list[Soldier]) -> None:
        ground = self.ground = ground_of(state.map, state.house.corners)
        self.here = ground.one(tile_of(who.at))
        self._barred = self.taken = 0
        for other in state.combatants.values():
            if other.at and other.present and other is not who:
                one = ground.one(tile_of(other.at))
                self.taken |= one
                if other.side != who.side and other.state == "up":
                    self._barred |= one
        # Whoever is pinned stays, and does not draw the shot.
        steps = state.house.move if state.turn.moves and not who.pinned_by else 0
        step, self._rings = ground.stepping(self._barred), [self.here]
        for _ in range(steps):
            self._rings.append(step(self._rings[-1]))
        self.reach = self._rings[-1] & ground.floor & ~self.taken | self.here
        self._danger = self._by_danger([enemy for enemy in enemies if enemy.at and not order.is_idle(enemy)])

    def _by_danger(self, enemies: list[Soldier]) -> list[int]:
        """The tiles in reach with no danger, with 1 at most, and so on: 1 for each enemy who has a clear shot, and
        another if that flanks."""
        at_most = [self.reach] * 5
        self.unseen, self.sheltered = self.reach, 0
        for enemy in enemies[:_WATCHED]:
            around = self.ground.around(tile_of(enemy.at))
            self.unseen &= ~around.sees
            self.sheltered |= around.sheltered
            for tiles in (around.sees & ~around.sheltered, around.sees & around.outflanked):
                for level in (3, 2, 1):
                    at_most[level] = at_most[level] & ~tiles | at_most[level - 1]
                at_most[0] &= ~tiles
        return at_most

    def safest(self, tiles: int) -> tuple[int, int]:
        """How much danger the safest of these have, and which they are."""
        for danger, among in enumerate(self._danger):
            if found := among & tiles:
                return danger, found
        return len(self._danger), 0

    def nearest(self, tiles: int) -> Tile:
        """One that has cover, if any of them has."""
        tiles = tiles & self.sheltered or tiles
        return self.ground.first(next(found for ring in self._rings if (found := ring & tiles)))

    def refuge(self) -> tuple[int, int]:
        """The safest tiles of all; out of sight, if that can be had."""
        danger, tiles = self.safest(self.reach)
        return danger, tiles & self.unseen or tiles

    def toward(self, goal: int) -> tuple[int, int]:
        """The tiles in reach that are nearest to these by the shortest way, and a closed door that it then takes."""
        before = 0
        for near in self.ground.spreading(goal):
            if near & self.reach:
                return near & self.reach, before & self.ground.doors
            before = near
        return self.here, 0
