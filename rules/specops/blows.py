"""What a roll's stars do to those it is aimed at.

A PP can add a star after the roll, and a kevlar save can take some off, so a blow is always worked out from how things
stood before it.
"""

from msgspec.structs import replace

from rules.events import Harmed
from rules.refusal import Refusal
from rules.specops import grid, harm
from rules.specops.cover import in_words, stars_stopped
from rules.specops.model import GRAVE_HIT, Blow, Cover, Dash, Effect, Hit, Soldier, State, Step

FLASHED = Effect("flashed", dice=-1, turns=1)
_TOUCHED = ("life", "state", "effects", "at", "suppressing", "cover", "cover_wear")


def terrain_of(state: State, tiles: list[str]) -> dict[str, tuple[str, int]]:
    found = {name: grid.terrain(state.map, grid.tile_of(name)) for name in tiles if name}
    return {
        name: (ground, state.wear.get(name, 0)) for name, ground in found.items() if ground in grid.HALF + grid.FULL
    }


def arrived(state: State, soldier: Soldier, dash: Dash) -> Soldier:
    """The soldier at the end of a move, unless someone has taken that tile since."""
    others = (c for c in state.combatants.values() if c.name != soldier.name and c.state != "dead")
    if dash.to and (
        any(c.at == dash.to for c in others) or grid.terrain(state.map, grid.tile_of(dash.to)) not in grid.FLOOR
    ):
        return soldier
    return replace(soldier, at=dash.to, cover=dash.cover, cover_wear=0, suppressing="")


def _damage(state: State, blow: Blow, hit: Hit) -> int:
    if blow.kind not in ("shot", "blast"):
        return 0
    return max(0, blow.stars - stars_stopped(hit.cover, state.house) - (hit.saved or 0))


def _stated_cover(state: State, blow: Blow, soldier: Soldier, cover: Cover) -> Soldier:
    """Off the map, cover wears down just as a tile does."""
    if cover.tile or cover.kind not in ("half", "full") or not blow.stars:
        return soldier
    if blow.kind == "blast":
        return replace(soldier, cover="half" if cover.kind == "full" else "none", cover_wear=0)
    wear = soldier.cover_wear + (cover.kind == "half")
    return (
        replace(soldier, cover="none", cover_wear=0)
        if wear >= state.house.cover_hits
        else replace(soldier, cover_wear=wear)
    )


def _outcome(step: Step, blow: Blow, hit: Hit) -> Soldier:
    soldier = hit.before
    if blow.kind == "aid":
        soldier = harm.healed(soldier, blow.stars)
        return soldier if soldier.name == blow.by else harm.without(soldier, harm.BLEEDING)
    if blow.kind == "flash":
        return replace(harm.with_effect(step, soldier, FLASHED), suppressing="") if blow.stars else soldier
    if blow.kind == "suppress":
        return soldier
    soldier = harm.after_hit(step, _stated_cover(step.state, blow, soldier, hit.cover), _damage(step.state, blow, hit))
    return arrived(step.state, soldier, blow.then) if blow.then and soldier.state == "up" else soldier


def _wear_down(step: Step, blow: Blow) -> None:
    for name, (ground, wear) in blow.terrain.items() if blow.stars else ():
        state, tile = step.state, grid.tile_of(name)
        wear += ground == grid.HALF
        if blow.kind == "blast" or wear >= state.house.cover_hits:
            wear, ground = 0, grid.HALF if ground == grid.FULL else grid.floor_under(state.map, tile)
        if ground != (now := grid.terrain(state.map, tile)) and now not in grid.FLOOR:
            step.set(map=grid.painted(state.map, {tile: ground}))
            step.tell(f"The cover at {name} is {'broken to half cover' if ground == grid.HALF else 'destroyed'}")
        step.set(wear={other: stars for other, stars in {**state.wear, name: wear}.items() if stars})


def _tell(step: Step, blow: Blow, hit: Hit, after: Soldier, first: bool) -> None:
    name, damage, was = after.name, _damage(step.state, blow, hit), step[after.name]
    if blow.kind in ("shot", "blast") and (damage != hit.damage or (first and blow.stars)):
        less = [(stars_stopped(hit.cover, step.state.house), in_words(hit.cover)), (hit.saved, "kevlar")]
        sum_ = " − ".join([str(blow.stars), *(f"{stars} {why}" for stars, why in less if stars)])
        step.log.append(
            Harmed(name, damage - hit.damage, "damage", blow.by, blow.cause, f"{sum_}: {harm.tier(damage)}")
        )
    elif blow.kind == "aid" and after.life != was.life:
        step.tell(f"{name} regains {after.life - was.life} Life", name, secret=after.side != "squad")
    elif blow.kind == "flash" and after.effects != was.effects:
        step.tell(f"{name} is flashed", name, detail="one die fewer until the end of their next turn")
    elif blow.kind == "suppress" and blow.stars and step[blow.by].suppressing != name:
        step.change(blow.by, suppressing=name)
        step.tell(f"{name} is pinned by {blow.by}", name, blow.by)
    if after.at != was.at:
        step.tell(f"{name} reaches {after.at}", name)


def _touched(soldier: Soldier) -> dict[str, object]:
    return {field: getattr(soldier, field) for field in _TOUCHED}


def _require_unchanged(step: Step, blow: Blow) -> None:
    for hit in blow.hits:
        name = hit.before.name
        expected = _touched(_outcome(step, blow, hit)) | {"suppressing": step[name].suppressing}
        if _touched(step[name]) != expected:
            raise Refusal(f"It is too late for that: {name} has changed since the roll. `undo` goes back to it.")


def gravely_hit(state: State) -> list[str]:
    return [hit.before.name for hit in state.blow.hits if hit.damage >= GRAVE_HIT] if state.blow else []


def land(step: Step, blow: Blow, instead_of: Blow | None = None) -> None:
    """Carry out a blow, or put it in the place of an earlier reading of itself."""
    if instead_of:
        _require_unchanged(step, instead_of)
    hits = []
    for hit in blow.hits:
        after = replace(step[hit.before.name], **_touched(_outcome(step, blow, hit)))
        _tell(step, blow, hit, after, first=instead_of is None)
        harm.become(step, after)
        hits.append(replace(hit, damage=_damage(step.state, blow, hit)))
    _wear_down(step, blow)
    step.set(blow=replace(blow, hits=tuple(hits)))
