"""Frags, flashbangs, smoke, launchers and C4."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import possessive
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.stock import use_one, why_none_left
from rules.core.words import Writer
from rules.specops.combat import blows, harm
from rules.specops.combat.ammunition import fire, why_empty
from rules.specops.field import grid
from rules.specops.field.cover import IN_SMOKE, SMOKE_SPREAD, cover_from
from rules.specops.field.grid import Tile, distance, tile_of
from rules.specops.field.sight import blast_area, doors_in_a_blast, sees, walled_off
from rules.specops.field.view import view_from
from rules.specops.model import Blow, Charge, Draft, Effect, Hit, Smoke, Soldier, State
from rules.specops.turn import dice, order
from rules.specops.turn.dice import StarsRolled

RADII = {"frag": 1, "flashbang": 1, "grenade": 1, "rocket": 2, "C4": 2}
THROWN = ("frag", "flashbang", "smoke")


class Dud(Fact, frozen=True, tag="dud"):
    SAYS = "The {what} is a dud"
    who: Who
    what: str


class SmokeSpread(Fact, frozen=True, tag="smoke spread"):
    tile: str = ""
    around: tuple[Who, ...] = ()

    def words(self) -> str:
        return f"Smoke spreads around {self.tile or ', '.join(self.around)}"

    def tiles(self) -> tuple[str, ...]:
        return (self.tile,) if self.tile else ()


class Planted(Fact, frozen=True, tag="planted"):
    who: Who
    tile: str = ""

    def words(self) -> str:
        return f"{self.who} plants C4 at {self.tile}" if self.tile else f"{self.who} plants C4"


class Area(NamedTuple):
    """What a throw would reach, before it is made."""

    tiles: list[Tile]
    caught: list[Soldier]
    problems: list[str]


def why_not_issued(who: Soldier, what: str) -> str:
    if who.own_kit:
        has = {"smoke": who.kit.smoke, "flashbang": True, "rocket": who.kit.launcher, "grenade": who.kit.launcher}
        return "" if has.get(what, who.kit.explosives) else f"{possessive(who.name)} class does not carry that."
    if what == "smoke":
        return "" if who.kit.smoke else "Only a Support carries smoke."
    return "Only a Heavy or a Support may use explosives." if not who.kit.explosives and what != "flashbang" else ""


def launcher_of(who: Soldier) -> str:
    return who.kit.launcher or "grenade"


def tiles_in_reach(state: State, who: Soldier, what: str) -> list[Tile]:
    """Where someone on the map could put it."""
    start, rows = tile_of(who.at), state.map
    if what in THROWN:
        near = [
            tile for tile in grid.around(rows, start, *[state.house.throw] * 2) if not walled_off(rows, start, tile)
        ]
    else:
        view = view_from(rows, frozenset([start]))
        near = [tile for tile in grid.rectangle((0, 0), (len(rows[0]) - 1, len(rows) - 1)) if view.holds(tile)]
    return [tile for tile in near if grid.terrain(rows, tile) not in grid.SOLID]


class Use(Command, frozen=True, kw_only=True):
    """Throw, launch or set off something: at a tile, or with no map at those whom the GM names."""

    who: str
    what: str
    tile: str = ""
    targets: tuple[str, ...] = ()
    extra: int = 0
    result: str | None = None

    def words(self, write: Writer) -> Iterable[str]:
        verb = f"throw {self.what}" if self.what in THROWN else "detonate" if self.what == "C4" else "launch"
        yield from (verb, self.tile or write.several(self.targets), write.by(self.who))
        yield from (write.flag(f"{self.extra:+d}", self.extra), write.result(self.result))

    def breaches(self, state: State) -> bool:
        if self.what != "C4" or not self.tile or not grid.holds(state.map, tile_of(self.tile)):
            return False
        return grid.terrain(state.map, tile_of(self.tile)) in grid.SOLID

    def once_breached(self, state: State) -> State:
        return (
            replace(state, map=grid.painted(state.map, {tile_of(self.tile): grid.OUTDOORS}))
            if self.breaches(state)
            else state
        )

    def area(self, state: State) -> Area:
        who, state = state.combatants[self.who], self.once_breached(state)
        problems = [why_not_issued(who, self.what)]
        if self.what in ("rocket", "grenade") and not problems[0]:
            problems.append(why_empty(who, "launcher", 1))
        if who.stock and self.what != "C4":
            problems.append(why_none_left(who.name, who.stock, self.what))
        tiles: list[Tile] = []
        if self.tile:
            centre, smoke = tile_of(self.tile), self.what == "smoke"
            tiles = (
                list(grid.around(state.map, centre, *SMOKE_SPREAD))
                if smoke
                else blast_area(state.map, centre, RADII[self.what])
            )
            problems.append(self._out_of_reach(state, who, centre))
        present = (c for c in state.combatants.values() if c.present)
        caught = [c for c in present if c.name in self.targets or (c.at and tile_of(c.at) in tiles)]
        return Area(tiles, caught, [problem for problem in problems if problem])

    def _out_of_reach(self, state: State, who: Soldier, centre: Tile) -> str:
        if self.what == "C4" or not who.at:
            return ""
        if (ground := grid.terrain(state.map, centre)) in grid.SOLID:
            return f"{self.tile} is {grid.NOUNS[ground]}."
        if self.what not in THROWN:
            return "" if sees(state.map, tile_of(who.at), centre) else f"{who.name} cannot see {self.tile}."
        if (far := distance(tile_of(who.at), centre)) > state.house.throw:
            return f"{self.tile} is {far} tiles away, and a throw reaches {state.house.throw}."
        return (
            f"A wall stands between {who.name} and {self.tile}."
            if walled_off(state.map, tile_of(who.at), centre)
            else ""
        )

    def resolve(self, draft: Draft) -> None:
        who = self.who
        order.use_action(draft, who, "detonate" if self.what == "C4" else f"use a {self.what}")
        area = self.area(draft.state)
        for problem in area.problems:
            draft.forbid(problem)
        if self.what in ("rocket", "grenade"):
            fire(draft, who, "launcher", 1)
        if self.what != "C4" and not why_none_left(who, draft[who].stock, self.what):
            use_one(draft, who, self.what)
        about = StarsRolled(who=who, purpose="attack", targets=self.targets, place=self.tile, thing=self.what)
        parts = dice.trait_parts(draft.state, draft[who], "wisdom", self.extra)
        stars = dice.roll(draft, about, parts, self.result, "" if self.what == "smoke" else "blow")
        if self.what == "smoke":
            self._smoke(draft)
            return
        harm.give_away(draft, who)
        if not stars:
            draft.announce(Dud(who, self.what))
        opened = self.once_breached(draft.state)
        hits = tuple(Hit(before=draft[c.name], cover=cover_from(opened, c, self.tile)) for c in area.caught)
        tiles = tuple(map(grid.name_of, area.tiles))
        blow = Blow(by=who, kind="flash", cause=self.what, stars=stars, hits=hits, area=tiles)
        if self.what != "flashbang":
            terrain = blows.terrain_of(draft.state, list(tiles))
            breach = self.tile if self.breaches(draft.state) else ""
            doors = doors_in_a_blast(opened.map, tile_of(self.tile), RADII[self.what]) if self.tile else []
            for name in filter(None, (breach, *map(grid.name_of, doors))):
                terrain[name] = grid.terrain(draft.state.map, tile_of(name)), 0
            blow = replace(blow, kind="blast", terrain=terrain, breach=breach)
        blows.land(draft, blow)

    def _smoke(self, draft: Draft) -> None:
        rounds = draft.state.house.smoke_rounds
        if self.tile:
            draft.set(smoke=(*draft.state.smoke, Smoke(self.tile, rounds)))
        for name in self.targets:
            draft.put(name, harm.with_effect(draft, draft[name], Effect(IN_SMOKE, turns=rounds)))
        draft.announce(SmokeSpread(self.tile, self.targets))


class Plant(Command, frozen=True):
    LINE = "plant {tile} {by}"
    who: str
    tile: str = ""

    def resolve(self, draft: Draft) -> None:
        who = draft[self.who]
        if why := why_not_issued(who, "C4"):
            draft.forbid(why)
        if self.tile and who.at and distance(tile_of(who.at), tile_of(self.tile)) != 1:
            draft.forbid(f"C4 is placed on a tile next to {who.name}, who is at {who.at}.")
        order.use_action(draft, self.who, "plant C4")
        use_one(draft, self.who, "C4")
        draft.set(charges=(*draft.state.charges, Charge(self.tile, self.who)))
        draft.log(Planted(self.who, self.tile), public=draft.in_party(self.who))


def charges_of(state: State, who: Soldier) -> list[Charge]:
    """The side's charges: the soldier's own first, and the oldest first."""
    ours = [charge for charge in state.charges if state.combatants[charge.by].side == who.side]
    return sorted(ours, key=lambda charge: charge.by != who.name)


class Detonate(Command, frozen=True):
    use: Use

    def words(self, write: Writer) -> Iterable[str]:
        return self.use.words(write)

    def resolve(self, draft: Draft) -> None:
        who, charges = draft[self.use.who], list(draft.state.charges)
        charge = next((c for c in charges_of(draft.state, who) if self.use.tile in ("", c.at)), None)
        if charge is None:
            raise Refusal(
                f"{possessive(who.name)} side has no C4 {f'at {self.use.tile}' if self.use.tile else 'placed'}."
            )
        if not charge.at and not self.use.targets:
            raise Refusal("With no map, name those whom it catches: detonate WHO and WHO.")
        charges.remove(charge)
        draft.set(charges=tuple(charges))
        replace(self.use, tile=charge.at).resolve(draft)
