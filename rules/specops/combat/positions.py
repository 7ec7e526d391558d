"""The tiles that matter for a shot, and what it would be from each."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.specops.combat.attack import Attack, Shot
from rules.specops.field import paths
from rules.specops.field.cover import cover_at
from rules.specops.field.grid import Tile, distance, name_of, tile_of
from rules.specops.field.sight import sees
from rules.specops.model import Soldier, State
from rules.specops.turn import movement


class Vantage(NamedTuple):
    tile: Tile
    covered: bool
    flanks: bool


def shot_from(state: State, who: Soldier, tile: Tile, target: str) -> Shot:
    """With the weapon that they would use. Having moved, they are no longer pinned, unless they kept to cover."""
    pinned_by = who.pinned_by if not movement.reacting(state, who, name_of(tile)) or tile == tile_of(who.at) else ()
    there = replace(
        state, combatants=state.combatants | {who.name: replace(who, at=name_of(tile), pinned_by=pinned_by)}
    )
    return Attack(who=who.name, target=target, weapon=usual_weapon(who)).plan(there)


def usual_weapon(who: Soldier) -> str:
    return "sidearm" if not who.ammo("primary") and who.ammo("sidearm") else "primary"


def vantages(state: State, who: Soldier, target: Soldier) -> list[Vantage]:
    """The tiles in reach from which the target can be shot, best first: those that flank it and have cover from it,
    those that do one of the two, and if there is none the nearest."""
    there, gun = tile_of(target.at), who.gun(usual_weapon(who))
    near = paths.flood_for(state, who, state.house.move)
    found = [
        Vantage(tile, cover_at(state, tile, there).kind != "none", cover_at(state, there, tile).flanked)
        for tile in paths.reach(state, who)
        if sees(state.map, tile, there) and (not gun.reach or distance(tile, there) <= gun.reach)
    ]
    found.sort(
        key=lambda each: (not (each.covered and each.flanks), not each.flanks, not each.covered, near[each.tile][0])
    )
    # Of the many that only flank, a few will do.
    flanking = [each for each in found if each.flanks and not each.covered][3:]
    return [each for each in found if (each.covered or each.flanks) and each not in flanking] or found[:1]
