"""The tactics of commit f8ade7b: commands to try next, best first."""

from collections.abc import Iterator
from functools import lru_cache

from rules.core.draft import Command
from rules.specops.combat import ammunition, attack, blows, explosives, power
from rules.specops.combat.harm import BLEEDING
from rules.specops.field import paths
from rules.specops.field.cover import cover_at, stars_stopped
from rules.specops.field.grid import Rows, Tile, distance, name_of, tile_of
from rules.specops.field.sight import sees
from rules.specops.model import Dash, Soldier, State
from rules.specops.turn import dice, movement, order


@lru_cache(maxsize=65536)
def _nearest_in_sight(rows: Rows, tile: Tile, enemies: tuple[Tile, ...]) -> Tile | None:
    return min((foe for foe in enemies if sees(rows, tile, foe)), key=lambda foe: distance(tile, foe), default=None)


def _best_tile(state: State, who: Soldier, enemies: list[Tile]) -> Tile:
    here = tile_of(who.at)
    tiles = [here, *paths.reach(state, who)]
    watched = sorted(enemies, key=lambda tile: distance(here, tile))[:3]
    seen = {tile: foe for tile in tiles if (foe := _nearest_in_sight(state.map, tile, tuple(watched)))}
    if not seen:
        way = paths.flood(state.map, watched[0], 10_000)
        return min(tiles, key=lambda tile: way.get(tile, (10_000,))[0])

    def worth(tile: Tile) -> tuple[bool, bool, bool, int]:
        foe = seen[tile]
        covered = cover_at(state, tile, foe).kind != "none"
        return covered, cover_at(state, foe, tile).flanked, covered and tile == here, -distance(tile, foe)

    return max(seen, key=worth)


def _blasts(state: State, who: Soldier, enemies: list[Soldier]) -> Iterator[tuple[float, Command]]:
    """Each throw that catches no friend, and about how many dice it is worth."""
    strength = dice.pool(dice.trait_parts(state, who, "wisdom"), state.house)
    carried = ["frag"] if who.kit.explosives else []
    if who.ammo("launcher"):
        carried.append(who.kit.launcher)
    for what in carried:
        for use in (explosives.Use(who=who.name, what=what, tile=enemy.at) for enemy in enemies if enemy.at):
            area = use.area(state)
            if not area.problems and all(caught.side != who.side for caught in area.caught):
                yield strength * len(area.caught), use


def _shots(state: State, who: Soldier, enemies: list[Soldier], weapon: str) -> Iterator[tuple[float, Command]]:
    """Each shot, and about how many dice it is worth: a star of cover takes two. The weaker target breaks a tie."""
    for enemy in enemies:
        shot = attack.Attack(who=who.name, target=enemy.name, weapon=weapon)
        if not (plan := shot.plan(state)).problems:
            yield (
                dice.pool(plan.parts, state.house)
                - 2 * stars_stopped(plan.cover, state.house)
                + 0.5 / (1 + enemy.life),
                shot,
            )


def _act(state: State, who: Soldier) -> Iterator[Command]:
    enemies = [c for c in state.combatants.values() if c.side != who.side and c.fighting]
    for friend in state.combatants.values():
        if friend.side == who.side and friend is not who and friend.effect(BLEEDING) and paths.beside(who, friend):
            yield power.Stabilize(who.name, friend.name)
    weapon = "primary" if who.ammo("primary") else "sidearm"
    if not who.ammo(weapon):
        yield power.QuickReload(who.name) if who.pp else ammunition.Reload(who.name)
    placed = [tile_of(enemy.at) for enemy in enemies if enemy.at]
    if state.turn.moves and who.at and placed and not who.pinned_by:
        if (tile := name_of(_best_tile(state, who, placed))) != who.at:
            yield movement.Move(Dash(who.name, tile))
    if options := [*_shots(state, who, enemies, weapon), *_blasts(state, who, enemies)]:
        yield max(options, key=lambda option: option[0])[1]


def tactics(state: State) -> Iterator[Command]:
    if not state.round:
        yield order.Start()
    if state.dash:
        yield attack.Reaction()
    grave = blows.gravely_hit(state)
    yield from (power.Kevlar(s.name) for s in power.can_save(state) if s.pp and (s.name in grave or not s.life))
    yield from (order.TakeTurn(soldier.name) for soldier in order.candidates(state))
    if state.active and state.combatants[state.active].fighting and state.turn.action:
        yield from _act(state, state.combatants[state.active])
    yield order.Next()
