"""Frags, flashbangs, smoke, launchers and C4."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.draft import Command
from rules.refusal import Refusal
from rules.specops import blows, dice, grid, harm, turns
from rules.specops.ammunition import fire, why_empty
from rules.specops.cover import IN_SMOKE, SMOKE_SPREAD, cover_from
from rules.specops.grid import Tile, distance, tile_of
from rules.specops.model import Blow, Charge, Effect, Hit, Smoke, Soldier, State, Step
from rules.specops.sight import blast_area, sees, walled_off

RADII = {"frag": 1, "flashbang": 1, "grenade": 1, "rocket": 2, "C4": 2}
THROWN = ("frag", "flashbang", "smoke")


class Area(NamedTuple):
    """What a throw would reach, before it is made."""

    tiles: list[Tile]
    caught: list[Soldier]
    problems: list[str]


def why_not_issued(who: Soldier, what: str) -> str:
    if what == "smoke":
        return "" if who.kind == "support" else "Only a Support carries smoke."
    return "Only a Heavy or a Support may use explosives." if who.kind == "soldier" and what != "flashbang" else ""


def launcher_of(who: Soldier) -> str:
    return "rocket" if who.kind == "heavy" else "grenade"


class Use(Command, frozen=True, kw_only=True):
    """Throw, launch or set off something: at a tile, or with no map at those whom the GM names."""

    who: str
    what: str
    tile: str = ""
    targets: tuple[str, ...] = ()
    extra: int = 0
    result: str | None = None

    def area(self, state: State) -> Area:
        who = state.combatants[self.who]
        problems = [why_not_issued(who, self.what)]
        if self.what in ("rocket", "grenade") and not problems[0]:
            problems.append(why_empty(who, "launcher", 1))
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
        if grid.terrain(state.map, centre) == grid.WALL:
            return f"{self.tile} is a wall."
        if self.what not in THROWN:
            return "" if sees(state.map, tile_of(who.at), centre) else f"{who.name} cannot see {self.tile}."
        if (far := distance(tile_of(who.at), centre)) > state.house.throw:
            return f"{self.tile} is {far} tiles away, and a throw reaches {state.house.throw}."
        return (
            f"A wall stands between {who.name} and {self.tile}."
            if walled_off(state.map, tile_of(who.at), centre)
            else ""
        )

    def resolve(self, step: Step) -> None:
        who = self.who
        turns.use_action(step, who, "detonate" if self.what == "C4" else f"use a {self.what}")
        area = self.area(step.state)
        for problem in area.problems:
            step.forbid(problem)
        fire(step, who, "launcher", self.what in ("rocket", "grenade"))
        what = f"{who} → {self.tile or ', '.join(self.targets)}, {self.what}"
        parts = dice.trait_parts(step.state, step[who], "wisdom", self.extra)
        stars = dice.roll(step, who, what, parts, self.result, "check" if self.what == "smoke" else "blow")
        if self.what == "smoke":
            self._smoke(step)
            return
        if not stars:
            step.tell(f"The {self.what} is a dud", who)
        hits = tuple(Hit(before=step[c.name], cover=cover_from(step.state, c, self.tile)) for c in area.caught)
        if self.what == "flashbang":
            blows.land(step, Blow(by=who, kind="flash", cause=self.what, stars=stars, hits=hits))
        else:
            terrain = blows.terrain_of(step.state, list(map(grid.name_of, area.tiles)))
            blows.land(step, Blow(by=who, kind="blast", cause=self.what, stars=stars, hits=hits, terrain=terrain))

    def _smoke(self, step: Step) -> None:
        rounds = step.state.house.smoke_rounds
        if self.tile:
            step.set(smoke=(*step.state.smoke, Smoke(self.tile, rounds)))
        for name in self.targets:
            step.combatants[name] = harm.with_effect(step, step[name], Effect(IN_SMOKE, turns=rounds))
        step.tell(f"Smoke spreads around {self.tile or ', '.join(self.targets)}", *self.targets)


class Plant(Command, frozen=True):
    who: str
    tile: str = ""

    def resolve(self, step: Step) -> None:
        who = step[self.who]
        if why := why_not_issued(who, "C4"):
            step.forbid(why)
        if self.tile and grid.terrain(step.state.map, tile_of(self.tile)) == grid.WALL:
            raise Refusal(f"{self.tile} is a wall. C4 goes on the floor or on cover.")
        if self.tile and who.at and distance(tile_of(who.at), tile_of(self.tile)) != 1:
            step.forbid(f"C4 is placed on a tile next to {who.name}, who is at {who.at}.")
        turns.use_action(step, self.who, "plant C4")
        step.set(charges=(*step.state.charges, Charge(self.tile, self.who)))
        step.tell(f"{self.who} plants C4" + f" at {self.tile}" * bool(self.tile), self.who, secret=who.side != "squad")


def charges_of(state: State, who: Soldier) -> list[Charge]:
    """The side's charges: the soldier's own first, and the oldest first."""
    ours = [charge for charge in state.charges if state.combatants[charge.by].side == who.side]
    return sorted(ours, key=lambda charge: charge.by != who.name)


class Detonate(Command, frozen=True):
    use: Use

    def resolve(self, step: Step) -> None:
        who, charges = step[self.use.who], list(step.state.charges)
        charge = next((c for c in charges_of(step.state, who) if self.use.tile in ("", c.at)), None)
        if charge is None:
            raise Refusal(f"{who.name}'s side has no C4 {f'at {self.use.tile}' if self.use.tile else 'placed'}.")
        if not charge.at and not self.use.targets:
            raise Refusal("With no map, name those whom it catches: detonate WHO and WHO.")
        charges.remove(charge)
        step.set(charges=tuple(charges))
        replace(self.use, tile=charge.at).resolve(step)
