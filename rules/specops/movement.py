"""Moving on the grid, and placing soldiers and terrain."""

from collections import deque
from functools import lru_cache

from msgspec.structs import replace

from rules.draft import Command
from rules.refusal import Refusal
from rules.specops import grid, turns
from rules.specops.blows import arrived
from rules.specops.grid import FLOOR, HALF, Rows, Tile, terrain, tile_of
from rules.specops.model import Dash, Soldier, State, Step

# Straight steps first, so that a path bends only where it must.
_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))


@lru_cache(maxsize=32768)
def _steps_from(rows: Rows, tile: Tile) -> tuple[Tile, ...]:
    x, y = tile
    return tuple(
        (x + dx, y + dy)
        for dx, dy in _WAYS
        if terrain(rows, (x + dx, y + dy)) in FLOOR + HALF
        and (not (dx and dy) or (terrain(rows, (x + dx, y)) in FLOOR and terrain(rows, (x, y + dy)) in FLOOR))
    )


@lru_cache(maxsize=256)
def flood(rows: Rows, start: Tile, most: int, barred: frozenset[Tile] = frozenset()) -> dict[Tile, tuple[int, Tile]]:
    """Every tile within so many steps: how many, and the tile before it."""
    found, queue = {start: (0, start)}, deque([start])
    while queue and (steps := found[tile := queue.popleft()][0]) < most:
        for other in _steps_from(rows, tile):
            if other not in found and other not in barred:
                found[other] = steps + 1, tile
                queue.append(other)
    return found


def _flood_for(state: State, who: Soldier, most: int) -> dict[Tile, tuple[int, Tile]]:
    """Friends let one pass; enemies who are up do not."""
    enemies = frozenset(tile_of(c.at) for c in state.combatants.values() if c.at and c.side != who.side and c.fighting)
    return flood(state.map, tile_of(who.at), most, enemies)


def occupant(state: State, tile: str) -> Soldier | None:
    return next((c for c in state.combatants.values() if c.at == tile and c.present), None)


def reach(state: State, who: Soldier) -> list[Tile]:
    """Where one move can end."""
    taken = {tile_of(c.at) for c in state.combatants.values() if c.at and c.present}
    near = _flood_for(state, who, state.house.move)
    return [tile for tile in near if tile not in taken and state.map[tile[1]][tile[0]] in FLOOR]


def path(state: State, who: Soldier, to: Tile) -> list[Tile]:
    """The steps to a tile in reach, or none."""
    near, steps = _flood_for(state, who, state.house.move), []
    while to in near and near[to][0]:
        steps.append(to)
        to = near[to][1]
    return steps[::-1]


def require_room(state: State, who: str, tile: str) -> None:
    ground = terrain(state.map, grid.on_map(state.map, tile))
    if ground not in FLOOR:
        raise Refusal(f"{tile} is {grid.NOUNS[ground]}, and nobody stands on that.")
    if (other := occupant(state, tile)) and other.name != who:
        raise Refusal(f"{other.name} is at {tile}.")


def complete(step: Step, dash: Dash) -> None:
    soldier = step.combatants[dash.who] = arrived(step.state, step[dash.who], dash)
    cover = "into the open" if dash.cover == "none" else f"into {dash.cover} cover"
    step.tell(f"{dash.who} moves {f'to {soldier.at}' if dash.to else cover}", dash.who)


class Move(Command, frozen=True):
    dash: Dash

    def resolve(self, step: Step) -> None:
        who, to, state = self.dash.who, self.dash.to, step.state
        turns.require_able(step, who, "move")
        if state.dash:
            raise Refusal(f"A reaction shot at {state.dash.who} is owed first. `reaction` rolls it.")
        if state.active == who and not state.turn.moves:
            step.forbid(f"{who} has no move left this turn." + " `pp run` buys a second." * (not state.turn.ran))
        if to:
            require_room(state, who, to)
            if to == step[who].at:
                raise Refusal(f"{who} is already at {to}.")
            if step[who].at and not path(state, step[who], tile_of(to)):
                far = _flood_for(state, step[who], 10_000).get(tile_of(to))
                how = f"is {far[0]} steps away, and a move is {state.house.move}" if far else "cannot be reached"
                step.forbid(f"{to} {how}.")
        if state.active == who:
            step.set(turn=replace(state.turn, moves=max(0, state.turn.moves - 1), moved=True))
        turns.close_roll(step)
        step.change(who, suppressing="")
        if step[who].pinned_by:
            step.set(dash=self.dash)
            step.tell(f"{who} breaks cover, and a reaction shot is owed", who)
        else:
            complete(step, self.dash)


class Place(Command, frozen=True):
    """The GM's hand: no move is used, and no shot is drawn."""

    who: str
    tile: str

    def resolve(self, step: Step) -> None:
        require_room(step.state, self.who, self.tile)
        step.change(self.who, at=self.tile)
        step.tell(f"{self.who} is placed at {self.tile}", self.who)


def _lay(step: Step, rows: Rows) -> None:
    old = step.state.map

    def fits(name: str) -> bool:
        x, y = tile_of(name)
        return y < len(rows) and x < len(rows[0])

    for name, soldier in step.combatants.items():
        if soldier.at and terrain(rows, tile_of(soldier.at)) not in FLOOR:
            if soldier.state != "dead":
                step.forbid(f"{name} stands at {soldier.at}, which would have no floor. Move them first.")
            step.change(name, at="")
    state = step.state
    step.set(
        map=rows,
        wear={name: n for name, n in state.wear.items() if terrain(rows, tile_of(name)) == terrain(old, tile_of(name))},
        smoke=tuple(smoke for smoke in state.smoke if fits(smoke.at)),
        charges=tuple(charge for charge in state.charges if not charge.at or fits(charge.at)),
        dash=state.dash if state.dash and (not state.dash.to or fits(state.dash.to)) else None,
    )
    turns.close_roll(step)


class SetMap(Command, frozen=True):
    rows: Rows

    def resolve(self, step: Step) -> None:
        _lay(step, self.rows)
        step.tell(f"The map is {len(self.rows[0])} x {len(self.rows)}")


class Paint(Command, frozen=True):
    corner: Tile
    opposite: Tile
    ground: str

    def resolve(self, step: Step) -> None:
        _lay(step, grid.painted(step.state.map, dict.fromkeys(grid.rectangle(self.corner, self.opposite), self.ground)))
        where = " to ".join(dict.fromkeys(map(grid.name_of, (self.corner, self.opposite))))
        step.tell(f"{where} is now {grid.NOUNS[self.ground]}")
