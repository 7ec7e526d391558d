"""What a roll's stars do to those it is aimed at.

A PP can add a star after the roll, and a kevlar save can take some off, so a blow is always worked out from how things
stood before it.
"""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact, Harmed
from rules.core.names import counted
from rules.core.refusal import Advised, Refusal
from rules.core.state import Who
from rules.specops.combat import alarm, harm
from rules.specops.field import grid
from rules.specops.field.cover import in_words, stars_stopped
from rules.specops.field.paths import arrived
from rules.specops.model import GRAVE_HIT, UNAWARE, Blow, Cover, Draft, Effect, Hit, Soldier, State
from rules.specops.turn import dice

FLASHED = Effect("flashed", dice=-1, turns=1)
HARMING = ("shot", "blast", "hit")
_TOUCHED = ("life", "state", "effects", "at", "suppressing", "cover", "cover_wear")


class CoverBroken(Fact, frozen=True, tag="cover broken"):
    tile: str
    to_half: bool = False

    def words(self) -> str:
        return f"The cover at {self.tile} is {'broken to half cover' if self.to_half else 'destroyed'}"

    def tiles(self) -> tuple[str, ...]:
        return (self.tile,)


class CoverWorn(Fact, frozen=True, tag="cover worn"):
    tile: str
    left: int

    def words(self) -> str:
        return f"The cover at {self.tile} is worn, and stops {counted(self.left, 'more star')}"

    def tiles(self) -> tuple[str, ...]:
        return (self.tile,)


class BlownOpen(Fact, frozen=True, tag="blown open"):
    TONE = "breakthrough"
    tile: str
    breached: bool

    def words(self) -> str:
        return f"{self.tile} is breached" if self.breached else f"The door at {self.tile} is blown open"

    def tiles(self) -> tuple[str, ...]:
        return (self.tile,)


class Flashed(Fact, frozen=True, tag="flashed"):
    SAYS = "{who} is flashed"
    DETAIL = "one die fewer until the end of their next turn"
    who: Who


class Pinned(Fact, frozen=True, tag="pinned"):
    SAYS = "{who} is pinned by {by}"
    who: Who
    by: Who


class Reached(Fact, frozen=True, tag="reached"):
    SAYS = "{who} reaches {tile}"
    who: Who
    tile: str

    def tiles(self) -> tuple[str, ...]:
        return (self.tile,)


def terrain_of(state: State, tiles: list[str]) -> dict[str, tuple[str, int]]:
    found = {name: grid.terrain(state.map, grid.tile_of(name)) for name in tiles if name}
    return {
        name: (ground, state.wear.get(name, 0)) for name, ground in found.items() if ground in grid.HALF + grid.FULL
    }


def damage_of(state: State, blow: Blow, hit: Hit) -> int:
    if blow.kind not in HARMING:
        return 0
    through = blow.stars - stars_stopped(hit.cover, state.house)
    return max(0, through + blow.more - (hit.saved or 0)) if through > 0 else 0


def _stated_cover(state: State, blow: Blow, soldier: Soldier, cover: Cover) -> Soldier:
    """Off the map, cover wears down just as a tile does."""
    if cover.tile or cover.kind not in ("half", "full") or not blow.stars:
        return soldier
    if blow.kind == "blast":
        return replace(soldier, cover="half" if cover.kind == "full" else "none", cover_wear=0)
    wear = soldier.cover_wear + 1 if cover.kind == "half" else soldier.cover_wear
    return (
        replace(soldier, cover="none", cover_wear=0)
        if wear >= state.house.cover_hits
        else replace(soldier, cover_wear=wear)
    )


def _outcome(draft: Draft, blow: Blow, hit: Hit) -> Soldier:
    soldier = hit.before
    if blow.kind == "aid":
        soldier = harm.healed(soldier, blow.stars)
        return soldier if soldier.name == blow.by else harm.without(soldier, harm.BLEEDING)
    if blow.kind in ("blast", "flash") and blow.stars:
        soldier = harm.without(soldier, UNAWARE)
    if blow.kind == "flash":
        return replace(harm.with_effect(draft, soldier, FLASHED), suppressing="") if blow.stars else soldier
    if blow.kind == "suppress":
        return soldier
    soldier = harm.after_hit(
        draft, _stated_cover(draft.state, blow, soldier, hit.cover), damage_of(draft.state, blow, hit)
    )
    return arrived(draft.state, soldier, blow.then) if blow.then and soldier.state == "up" else soldier


def _blow_open(draft: Draft, name: str, breaches: bool) -> None:
    state, tile = draft.state, grid.tile_of(name)
    if name in state.blown or grid.terrain(state.map, tile) in grid.OUTDOORS + grid.INDOORS:
        return
    draft.set(map=grid.painted(state.map, {tile: grid.floor_under(state.map, tile) if breaches else grid.DOORWAY}))
    draft.set(blown=state.blown if breaches else (*state.blown, name))
    draft.announce(BlownOpen(name, breaches))


def _wear_down(draft: Draft, blow: Blow) -> None:
    for name, (ground, wear) in blow.terrain.items() if blow.stars else ():
        state, tile = draft.state, grid.tile_of(name)
        if ground in grid.SOLID + grid.DOORWAY:
            _blow_open(draft, name, breaches=name == blow.breach)
            continue
        if ground == grid.HALF:
            # Cover stops one star of a shot at someone, and every star of a shot at the cover itself.
            wear += 1 if blow.hits else blow.stars
        if blow.kind == "blast" or wear >= state.house.cover_hits:
            wear, ground = 0, grid.HALF if ground == grid.FULL else grid.floor_under(state.map, tile)
        if ground != (now := grid.terrain(state.map, tile)) and now not in grid.FLOOR:
            draft.set(map=grid.painted(state.map, {tile: ground}))
            draft.announce(CoverBroken(name, to_half=ground == grid.HALF))
        elif not blow.hits and ground == grid.HALF:
            draft.announce(CoverWorn(name, state.house.cover_hits - wear))
        draft.set(wear={other: stars for other, stars in {**state.wear, name: wear}.items() if stars})


def _tell(draft: Draft, blow: Blow, hit: Hit, after: Soldier, first: bool) -> None:
    name, damage, was = after.name, damage_of(draft.state, blow, hit), draft[after.name]
    if blow.kind in HARMING and (damage != hit.damage or (first and blow.stars)):
        less = [(stars_stopped(hit.cover, draft.state.house), in_words(hit.cover)), (hit.saved, "kevlar")]
        terms = ("", blow.stars, ""), *(("−", stars, why) for stars, why in less if stars)
        if blow.more and blow.stars > (less[0][0] or 0):
            terms = *terms, ("+", blow.more, "weapon")
        draft.announce(
            Harmed(name, damage - hit.damage, "damage", "hit", blow.by, blow.cause, terms, harm.tier(damage))
        )
    elif blow.kind == "aid" and after.life != was.life:
        draft.log(harm.LifeRegained(name, after.life - was.life), public=draft.in_party(name))
    elif blow.kind == "flash" and after.effects != was.effects:
        draft.announce(Flashed(name))
    elif blow.kind == "suppress" and blow.stars and draft[blow.by].suppressing != name:
        draft.change(blow.by, suppressing=name)
        draft.announce(Pinned(name, blow.by))
    if after.at != was.at:
        draft.announce(Reached(name, after.at))


def _touched(soldier: Soldier) -> dict[str, object]:
    return {field: getattr(soldier, field) for field in _TOUCHED}


def _require_unchanged(draft: Draft, blow: Blow) -> None:
    for hit in blow.hits:
        name = hit.before.name
        expected = _touched(_outcome(draft, blow, hit)) | {"suppressing": draft[name].suppressing}
        if _touched(draft[name]) != expected:
            why = f"It is too late for that: {name} has changed since the roll."
            raise Refusal(Advised(why, "`undo` goes back to it."))


def gravely_hit(state: State) -> list[str]:
    return [hit.before.name for hit in state.blow.hits if hit.damage >= GRAVE_HIT] if state.blow else []


def land(draft: Draft, blow: Blow, instead_of: Blow | None = None) -> None:
    """Carry out a blow, or put it in the place of an earlier reading of itself."""
    if instead_of:
        _require_unchanged(draft, instead_of)
    alarm.note_witnesses(draft, blow)
    hits = []
    for hit in blow.hits:
        after = replace(draft[hit.before.name], **_touched(_outcome(draft, blow, hit)))
        _tell(draft, blow, hit, after, first=instead_of is None)
        harm.become(draft, after)
        hits.append(replace(hit, damage=damage_of(draft.state, blow, hit)))
    _wear_down(draft, blow)
    draft.set(blow=replace(blow, hits=tuple(hits)))


def _could_be_saved(hit: Hit) -> bool:
    return hit.awaits_a_save and bool(hit.before.pp)


class Damage(Command, frozen=True):
    """A hit from anywhere, read by its tier. There is one blow at a time, so it is open to a kevlar save only if
    nobody else has one to make."""

    who: tuple[str, ...]
    amount: int

    def resolve(self, draft: Draft) -> None:
        hits = tuple(Hit(before=draft[name], damage=self.amount) for name in self.who if draft[name].state != "dead")
        for name in self.who:
            draft.announce(Harmed(name, self.amount, "damage", "hit", remark=harm.tier(self.amount)))
            harm.become(draft, harm.after_hit(draft, draft[name], self.amount))
        earlier = draft.state.blow.hits if draft.state.blow else ()
        if any(map(_could_be_saved, hits)) and not any(
            _could_be_saved(hit) and hit.before.name not in self.who for hit in earlier
        ):
            dice.close_all(draft)
            draft.set(blow=Blow(by="", kind="hit", cause="", stars=self.amount, hits=hits))
