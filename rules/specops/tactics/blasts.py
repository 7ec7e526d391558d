"""Weighing frags, flashbangs, launchers and C4."""

from collections.abc import Iterator

from rules.core.names import listed
from rules.core.stock import why_none_left
from rules.core.tactics import PlannedStep
from rules.specops.combat.explosives import RADII, Detonate, Plant, Use, charges_of, why_not_issued
from rules.specops.field import grid
from rules.specops.field.cover import cover_from, stars_stopped
from rules.specops.field.grid import Tile, distance, name_of, tile_of
from rules.specops.field.sight import blast_area
from rules.specops.model import Soldier
from rules.specops.tactics.outlook import Action, Outlook, a_star, share
from rules.specops.tactics.places import Footing
from rules.specops.turn import order

# What a flashbang takes of its victim's threat.
_DAZING = 0.1
# What is left of a charge's worth, which takes a second action: behind a wall, and if its victims are unaware.
_BEHIND_A_WALL, _UNNOTICED = 0.25, 0.7
# What it is worth to open a wall.
_A_WAY_IN = 0.1
# Only so many places are weighed for a charge.
_MOST_PLACES = 4


def _area_of(outlook: Outlook, use: Use) -> list[Tile]:
    return blast_area(use.once_breached(outlook.state).map, tile_of(use.tile), RADII[use.what])


def _catches_a_friend(outlook: Outlook, area: list[Tile]) -> bool:
    return any(each.at and each is not outlook.who and tile_of(each.at) in area for each in outlook.friends)


def _harm_of(outlook: Outlook, use: Use, area: list[Tile]) -> tuple[list[Soldier], float]:
    """The enemies whom a blast would catch, and what that is worth. Nobody, if it would catch a friend."""
    state, who = use.once_breached(outlook.state), outlook.who
    if _catches_a_friend(outlook, area):
        return [], 0
    caught, value = [each for each in outlook.enemies if each.at and tile_of(each.at) in area], 0.0
    wisdom = who.wisdom + outlook.more_dice
    for each in caught:
        stopped = stars_stopped(cover_from(state, each, use.tile), state.house)
        if use.what != "flashbang":
            value += outlook.prize(each) * share(state.house, wisdom, each, stopped)
        elif not each.effects:
            value += outlook.prize(each) * _DAZING * a_star(state.house, wisdom)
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
        use = Use(who=who.name, what=what, tile=enemy.at)
        caught, value = _harm_of(outlook, use, _area_of(outlook, use)) if tiles else ([], 0)
        if not caught:
            continue
        if what in ("frag", "flashbang"):
            step = PlannedStep(use, f"throw a {what} at {enemy.name}")
        else:
            # There is one shot in it, so it has to do better than a frag.
            step, value = PlannedStep(use, f"fire the {what} at {enemy.name}"), 0.95 * value
        reason = f"it catches {len(caught)}" if len(caught) > 1 else outlook.why(enemy, "cover is no help against it")
        yield Action(value, step, tiles, reason, enemy.name)


def _opens_a_way(outlook: Outlook, tile: str) -> bool:
    return grid.terrain(outlook.state.map, tile_of(tile)) in grid.WALL


def in_the_way_of_a_charge(outlook: Outlook) -> int:
    """The tiles that their side's charges would reach."""
    state, who, footing = outlook.state, outlook.who, outlook.footing
    uses = [Use(who=who.name, what="C4", tile=charge.at) for charge in charges_of(state, who) if charge.at]
    return sum(map(footing.ground.one, {tile for use in uses for tile in _area_of(outlook, use)})) if footing else 0


def setting_off(outlook: Outlook) -> Iterator[Action]:
    """From outside its blast."""
    state, who, footing = outlook.state, outlook.who, outlook.footing
    if footing is None or why_not_issued(who, "C4"):
        return
    for tile in dict.fromkeys(charge.at for charge in charges_of(state, who) if charge.at):
        use = Use(who=who.name, what="C4", tile=tile)
        area = _area_of(outlook, use)
        if _catches_a_friend(outlook, area):
            continue
        caught, value = _harm_of(outlook, use, area)
        outside = footing.reach & ~sum(map(footing.ground.one, area))
        step = PlannedStep(Detonate(use), f"set off the C4 at {tile}")
        if caught:
            yield Action(value, step, outside, f"it catches {len(caught)}", caught[0].name)
        elif _opens_a_way(outlook, tile):
            yield Action(_A_WAY_IN, step, outside, "it opens the wall")


def can_plant(outlook: Outlook) -> bool:
    """One charge at a time."""
    who = outlook.who
    return who.kit.explosives and not why_none_left(who.name, who.stock, "C4") and not charges_of(outlook.state, who)


def walls_to_breach(footing: Footing, enemy: Soldier) -> int:
    """Those that part them from an enemy to whom there is no other way."""
    ground = footing.ground
    theirs = ground.joined_to(ground.one(tile_of(enemy.at)))
    if theirs & footing.here:
        return 0
    return ground.walls & ground.beside(theirs) & ground.beside(ground.joined_to(footing.here))


def places_for_a_breach(outlook: Outlook, footing: Footing, enemy: Soldier) -> int:
    """Beside the wall for whoever plants the charge, and just outside its blast for the others."""
    ground = footing.ground
    if not any(each.kit.explosives and each.fighting for each in outlook.friends):
        return 0
    walls, ours = walls_to_breach(footing, enemy), ground.joined_to(footing.here)
    if can_plant(outlook):
        return ours & ground.beside(walls)
    blast = near = 0
    for tile in ground.each(walls):
        blast |= ground.within(tile, RADII["C4"])
        near |= ground.within(tile, RADII["C4"] + 2)
    return ours & near & ~blast


def _planting_at(outlook: Outlook, footing: Footing, tile: Tile, is_a_way_in: bool) -> Iterator[Action]:
    who = outlook.who
    use = Use(who=who.name, what="C4", tile=name_of(tile))
    caught, value = _harm_of(outlook, use, _area_of(outlook, use))
    is_unnoticed = bool(caught) and all(map(order.is_idle, caught))
    # Anyone else would walk away from it.
    if is_unnoticed or is_a_way_in:
        value = value * (_UNNOTICED if is_unnoticed else _BEHIND_A_WALL) + _A_WAY_IN * is_a_way_in
        why = (
            f"it would catch {listed([each.name for each in caught], 'and')}" if caught else "there is no other way in"
        )
        beside = footing.reach & footing.ground.within(tile, 1) & ~footing.ground.one(tile)
        yield Action(value, PlannedStep(Plant(who.name, name_of(tile)), f"plant C4 at {name_of(tile)}"), beside, why)


def planting(outlook: Outlook, is_in_a_firefight: bool) -> Iterator[Action]:
    """Beside someone unaware; or, with nobody to attack, on a wall that there is no way round."""
    footing, goal = outlook.footing, outlook.goal
    if footing is None or goal is None or not can_plant(outlook):
        return
    ground, places = footing.ground, 0
    for enemy in filter(order.is_idle, outlook.enemies):
        places |= ground.within(tile_of(enemy.at), RADII["C4"]) if enemy.at else 0
    walls = 0 if is_in_a_firefight else walls_to_breach(footing, goal)

    def walls_first(tile: Tile) -> tuple[bool, int, Tile]:
        return not ground.one(tile) & ground.walls, distance(tile_of(goal.at), tile), tile

    to_hand = [
        tile for tile in ground.each(places | walls) if footing.reach & ground.within(tile, 1) & ~ground.one(tile)
    ]
    for tile in sorted(to_hand, key=walls_first)[:_MOST_PLACES]:
        yield from _planting_at(outlook, footing, tile, is_a_way_in=bool(walls & ground.one(tile)))
