"""Firing at half cover itself, to wear it away."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.refusal import Refusal
from rules.core.words import Writer
from rules.specops.combat import blows, harm
from rules.specops.combat.ammunition import fire, why_empty
from rules.specops.combat.attack import Shot, gun_parts, trait_for
from rules.specops.field import grid
from rules.specops.field.sight import sees
from rules.specops.model import Blow, Cover, Draft, Soldier, State
from rules.specops.turn import dice, order
from rules.specops.turn.dice import StarsRolled


def half_cover_in_sight(state: State, who: Soldier) -> list[str]:
    """Return its tiles, nearest first."""
    if not who.at:
        return []
    start = grid.tile_of(who.at)
    tiles = [(x, y) for y, row in enumerate(state.map) for x, ground in enumerate(row) if ground == grid.HALF]
    seen = [tile for tile in tiles if sees(state.map, start, tile)]
    return [grid.name_of(tile) for tile in sorted(seen, key=lambda tile: grid.distance(start, tile))]


def stars_to_destroy(state: State, tile: str) -> int:
    return max(1, state.house.cover_hits - state.wear.get(tile, 0))


class FireAtCover(Command, frozen=True, kw_only=True):
    """Every star goes into the cover, and nobody behind it is hit."""

    who: str
    tile: str
    weapon: str = "primary"
    extra: int = 0
    result: str | None = None

    def words(self, write: Writer) -> Iterable[str]:
        yield from ("attack", self.tile, write.flag(f"with {self.weapon}", self.weapon != "primary"))
        yield from (write.by(self.who), write.flag(f"{self.extra:+d}", self.extra), write.result(self.result))

    def plan(self, state: State) -> Shot:
        who, tile = state.combatants[self.who], grid.tile_of(self.tile)
        ground = grid.terrain(state.map, tile)
        if ground == grid.FULL:
            raise Refusal(f"{self.tile} is full cover, which only explosives can weaken.")
        if ground != grid.HALF:
            raise Refusal(f"There is nobody to shoot at {self.tile}, and no half cover.")
        if self.weapon == "melee" or not who.at:
            raise Refusal("It takes a gun, fired from a tile of the map, to wear cover away.")
        gun, start = who.gun(self.weapon), grid.tile_of(who.at)
        trait, why = trait_for(state, who, replace(who, at=self.tile))
        problems = [why_empty(who, self.weapon, 1)]
        if not sees(state.map, start, tile):
            problems.append(f"{who.name} cannot see {self.tile}.")
        if gun.reach and (tiles := grid.distance(start, tile)) > gun.reach:
            problems.append(f"{self.tile} is {tiles} tiles away, and the {gun.name} reaches {gun.reach}.")
        parts = dice.trait_parts(state, who, trait, self.extra) + gun_parts(gun, False)
        return Shot(parts, why, Cover("half", self.tile), [problem for problem in problems if problem])

    def resolve(self, draft: Draft) -> None:
        order.use_action(draft, self.who, "attack")
        plan = self.plan(draft.state)
        for problem in plan.problems:
            draft.forbid(problem)
        harm.give_away(draft, self.who)
        fire(draft, self.who, self.weapon, 1)
        about = StarsRolled(who=self.who, purpose="attack", place=self.tile, thing=self.weapon)
        stars = dice.roll(draft, about, plan.parts, self.result, "blow")
        cover = blows.terrain_of(draft.state, [self.tile])
        blows.land(draft, Blow(by=self.who, kind="shot", cause=self.weapon, stars=stars, hits=(), terrain=cover))
