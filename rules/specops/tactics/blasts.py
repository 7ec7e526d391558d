"""Weighing frags, flashbangs, launchers and C4."""

from collections.abc import Iterator

from rules.core.names import listed
from rules.core.stock import why_none_left
from rules.core.tactics import PlannedStep
from rules.specops.combat.explosives import RADII, Detonate, Plant, Use, charges_of
from rules.specops.field import grid
from rules.specops.field.cover import cover_from, stars_stopped
from rules.specops.field.grid import Tile, distance, name_of, tile_of
from rules.specops.field.sight import blast_area
from rules.specops.model import Soldier
from rules.specops.tactics import worth
from rules.specops.tactics.outlook import Action, Outlook
from rules.specops.tactics.standing import Footing
from rules.specops.turn import order

# What a flashbang takes of its victim's threat.
_DAZING = 0.1
# What is left of a charge's worth, which takes a second action: behind a wall, and if its victims are unaware.
_BEHIND_A_WALL, _UNNOTICED = 0.25, 0.7
# Only so many places are weighed for a charge.
_MOST_PLACES = 4


def _harm_of(outlook: Outlook, use: Use) -> tuple[list[Soldier], float]:
    """The enemies whom a blast would catch, and what that is worth. Nobody, if it would catch a friend."""
    state, who = use.once_breached(outlook.state), outlook.who
    area = blast_area(state.map, tile_of(use.tile), RADII[use.what])
    if any(each.at and each is not who and tile_of(each.at) in area for each in outlook.friends):
        return [], 0
    caught, value = [each for each in outlook.enemies if each.at and tile_of(each.at) in area], 0.0
    wisdom = who.wisdom + outlook.more_dice
    for each in caught:
        stopped = stars_stopped(cover_from(state, each, use.tile), state.house)
        if use.what != "flashbang":
            value += outlook.prize(each) * worth.share(state.house, wisdom, each, stopped)
        elif not each.effects:
            value += outlook.prize(each) * _DAZING * worth.a_star(state.house, wisdom)
    return caught, value


def at(outlook: Outlook, enemy: Soldier) -> Iterator[Action]:
    """None that would catch a friend."""
    state, who, footing = outlook.state, outlook.who, outlook.footing
    carried = (["frag", "flashbang"] if who.kit.explosives else []) + (
        [who.kit.launcher] if who.ammo("launcher") else []
    )
    carried = [what for what in carried if not (who.stock and why_none_left(who.name, who.stock, what))]
    if footing is None or not enemy.at or not carried:
        return
    there, ground = tile_of(enemy.at), footing.ground
    sighted = footing.reach & ground.around(there).sees
    for what in carried if sighted else ():
        tiles = sighted & ~ground.within(there, RADII[what])
        if what in ("frag", "flashbang"):
            tiles &= ground.within(there, state.house.throw)
        caught, value = _harm_of(outlook, Use(who=who.name, what=what, tile=enemy.at)) if tiles else ([], 0)
        if not caught:
            continue
        use = Use(who=who.name, what=what, tile=enemy.at)
        if what in ("frag", "flashbang"):
            step = PlannedStep(use, f"throw a {what} at {enemy.name}")
        else:
            # There is one shot in it, so it has to do better than a frag.
            step, value = PlannedStep(use, f"fire the {what} at {enemy.name}"), 0.95 * value
        reason = f"it catches {len(caught)}" if len(caught) > 1 else outlook.why(enemy, "cover is no help against it")
        yield Action(value, step, tiles, reason, enemy.name)


def setting_off(outlook: Outlook) -> Iterator[Action]:
    """From outside its blast."""
    state, who, footing = outlook.state, outlook.who, outlook.footing
    for tile in dict.fromkeys(charge.at for charge in charges_of(state, who) if charge.at):
        use = Use(who=who.name, what="C4", tile=tile)
        caught, value = _harm_of(outlook, use)
        if caught and footing:
            outside = footing.reach & ~sum(map(footing.ground.one, use.area(state).tiles))
            step = PlannedStep(Detonate(use), f"set off the C4 at {tile}")
            yield Action(value, step, outside, f"it catches {len(caught)}", caught[0].name)


def _is_walled_in(footing: Footing, enemy: Soldier) -> bool:
    """Whether there is neither a way to them nor a shot at them."""
    there = tile_of(enemy.at)
    return not footing.reach & footing.ground.around(there).sees and not footing.has_a_way_to(there)


def planting(outlook: Outlook) -> Iterator[Action]:
    """One charge at a time: beside someone unaware, or on a wall that there is no way round."""
    state, who, footing = outlook.state, outlook.who, outlook.footing
    if footing is None or not who.kit.explosives or why_none_left(who.name, who.stock, "C4") or charges_of(state, who):
        return
    radius, ground = RADII["C4"], footing.ground
    near = [each for each in outlook.enemies if each.at and outlook.how_far(each) <= state.house.move + radius + 1]
    places = {tile for each in near for tile in grid.around(state.map, tile_of(each.at), radius, radius)}
    beside = {tile: footing.reach & ground.within(tile, 1) & ~ground.one(tile) for tile in places}
    here = tile_of(who.at)

    def walls_first(tile: Tile) -> tuple[bool, int, Tile]:
        return grid.terrain(state.map, tile) not in grid.SOLID, distance(here, tile), tile

    for tile in sorted([tile for tile in places if beside[tile]], key=walls_first)[:_MOST_PLACES]:
        caught, value = _harm_of(outlook, Use(who=who.name, what="C4", tile=name_of(tile)))
        is_unnoticed = all(map(order.is_idle, caught))
        # Anyone else would walk away from it.
        if caught and (is_unnoticed or all(_is_walled_in(footing, each) for each in caught)):
            value *= _UNNOTICED if is_unnoticed else _BEHIND_A_WALL
            step = PlannedStep(Plant(who.name, name_of(tile)), f"plant C4 at {name_of(tile)}")
            yield Action(value, step, beside[tile], f"it would catch {listed([each.name for each in caught], 'and')}")
