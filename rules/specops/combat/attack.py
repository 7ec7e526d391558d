"""Shooting: attacks, suppression and reaction shots."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import ConditionEnded, Fact
from rules.core.names import counted
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import Writer
from rules.specops.combat import blows, harm
from rules.specops.combat.ammunition import fire, why_empty
from rules.specops.field.cover import cover_from, stars_stopped
from rules.specops.field.grid import distance, is_indoors, tile_of
from rules.specops.field.paths import beside
from rules.specops.field.sight import sees
from rules.specops.model import (
    CLOSE_RANGE,
    FLANKING_DICE,
    GRAVE_HIT,
    GUNS,
    UNAWARE,
    Blow,
    Cover,
    Dash,
    Draft,
    Gun,
    Hit,
    Soldier,
    State,
)
from rules.specops.turn import dice, movement, order
from rules.specops.turn.dice import Part, StarsRolled

WEAPONS = ("primary", "sidearm", "melee")
_FISTS = Gun(name="melee", magazine=0)


class HeldFire(Fact, frozen=True, tag="held fire"):
    SAYS = "{who} holds fire"
    who: Who


class Shot(NamedTuple):
    """A shot before it is rolled."""

    parts: list[Part]
    # Why this trait: "indoors", "3 tiles"...
    why: str
    cover: Cover
    problems: list[str]
    # What the weapon adds to a hit.
    more: int = 0


def gun_parts(gun: Gun, pinning: bool) -> list[Part]:
    more = gun.dice + (gun.pins if pinning else 0)
    return [Part(more, gun.name)] if more else []


def trait_for(state: State, who: Soldier, target: Soldier, stated: str = "") -> tuple[str, str]:
    if stated or not (who.at and target.at):
        close = stated == "close" if stated else target.name in who.close_to
        return ("might", "close range") if close else ("agility", "long range")
    ends = tile_of(who.at), tile_of(target.at)
    inside = [is_indoors(state.map, end) for end in ends]
    if all(inside) if state.house.indoors == "both" else any(inside):
        return "might", "indoors"
    tiles = distance(*ends)
    return "might" if tiles <= CLOSE_RANGE else "agility", counted(tiles, "tile")


def in_sight(state: State, who: Soldier, target: Soldier) -> bool:
    return not (who.at and target.at) or sees(state.map, tile_of(who.at), tile_of(target.at))


def damage_chances(state: State, plan: Shot) -> list[Fraction]:
    """Of no damage, 1, 2, and 3 or more."""
    chances = [Fraction(0)] * (GRAVE_HIT + 1)
    for stars, chance in enumerate(dice.star_chances(dice.pool(plan.parts, state.house), state.house)):
        through = stars - stars_stopped(plan.cover, state.house)
        chances[min(GRAVE_HIT, through + plan.more) if through > 0 else 0] += chance
    return chances


class Attack(Command, frozen=True, kw_only=True):
    who: str
    target: str
    weapon: str = "primary"
    suppress: bool = False
    # What the GM states, in place of the map or for want of one.
    cover: str = ""
    flanked: bool = False
    range: str = ""
    extra: int = 0
    result: str | None = None

    def words(self, write: Writer) -> Iterable[str]:
        yield from ("suppress" if self.suppress else "attack", write.who(self.target))
        yield from (write.flag(f"with {self.weapon}", self.weapon != "primary"), write.flag("flanked", self.flanked))
        yield from (write.option("cover", self.cover), write.option("range", self.range), write.by(self.who))
        yield from (write.flag(f"{self.extra:+d}", self.extra), write.result(self.result))

    def cost(self, who: Soldier) -> int:
        if self.weapon == "melee":
            return 0
        if not self.suppress:
            return 1
        return who.gun(self.weapon).suppress or GUNS["primary"].suppress

    def _cover(self, state: State, who: Soldier, target: Soldier) -> Cover:
        if self.flanked:
            return Cover(flanked=True)
        is_melee = self.weapon == "melee"
        cover = cover_from(replace(state, smoke=()) if is_melee else state, target, who.at)
        if self.cover and self.cover != cover.kind:
            cover = Cover(self.cover)
        # Smoke does nothing in melee.
        if cover.kind == "none" or (is_melee and cover.kind == "smoke"):
            return Cover(flanked=cover.flanked or state.house.flank_open)
        return cover

    def plan(self, state: State) -> Shot:
        who, target = state.combatants[self.who], state.combatants[self.target]
        trait, why = ("might", "melee") if self.weapon == "melee" else trait_for(state, who, target, self.range)
        cover = self._cover(state, who, target)
        parts = dice.trait_parts(state, who, trait, self.extra)
        if cover.flanked or target.effect(UNAWARE):
            parts.append(Part(FLANKING_DICE, "flanking" if cover.flanked else "surprise"))
        gun = _FISTS if self.weapon == "melee" else who.gun(self.weapon)
        parts += gun_parts(gun, self.suppress)
        problems = [why_empty(who, self.weapon, self.cost(who))]
        if not target.present:
            problems.append(f"{target.name} is not in the fight.")
        if not in_sight(state, who, target):
            problems.append(f"{who.name} cannot see {target.name}.")
        if self.weapon == "melee" and not beside(who, target):
            problems.append(f"Melee needs a neighbouring tile, and {target.name} is at {target.at}.")
        if self.suppress and not gun.suppress:
            problems.append(
                "Only the primary weapon can suppress."
                if gun in (_FISTS, GUNS["sidearm"])
                else f"The {gun.name} cannot suppress."
            )
        if gun.reach and who.at and target.at and (tiles := distance(tile_of(who.at), tile_of(target.at))) > gun.reach:
            problems.append(f"{target.name} is {tiles} tiles away, and the {gun.name} reaches {gun.reach}.")
        if self.suppress and cover.kind == "none":
            problems.append(f"{target.name} has no cover from {who.name}, so cannot be suppressed: shoot at them.")
        return Shot(parts, why, cover, [problem for problem in problems if problem], gun.damage)

    def _remember(self, draft: Draft) -> None:
        who, target = draft[self.who], draft[self.target]
        draft.change(self.who, last_target=self.target)
        if who.at and target.at:
            return
        if self.cover and self.cover != target.cover:
            draft.change(self.target, cover=self.cover, cover_wear=0)
        for one, other in ((who, target), (target, who)) if self.range else ():
            others = tuple(name for name in one.close_to if name != other.name)
            draft.change(one.name, close_to=(*others, other.name) if self.range == "close" else others)

    def resolve(self, draft: Draft) -> None:
        who, verb = self.who, "suppress" if self.suppress else "attack"
        if who == self.target:
            raise Refusal(f"{who} cannot {verb} themselves.")
        order.use_action(draft, who, verb)
        plan = self.plan(draft.state)
        for problem in plan.problems:
            draft.forbid(problem)
        self._remember(draft)
        harm.give_away(draft, who)
        fire(draft, who, self.weapon, self.cost(draft[who]))
        cause = "suppression" if self.suppress else self.weapon
        about = StarsRolled(who=who, purpose="attack", targets=(self.target,), thing=cause)
        stars = dice.roll(draft, about, plan.parts, self.result, "blow")
        target = harm.wake(draft, self.target)
        blow = Blow(by=who, kind="suppress", cause=cause, stars=stars, hits=(Hit(before=target, cover=plan.cover),))
        worn = blows.terrain_of(draft.state, [plan.cover.tile])
        blows.land(draft, blow if self.suppress else replace(blow, kind="shot", more=plan.more, terrain=worn))


def reaction_plan(state: State, dash: Dash) -> tuple[Soldier, Shot]:
    """Who would take the shot at a pinned soldier who moves, and with what."""
    target, plans = state.combatants[dash.who], []
    for name in movement.reacting(state, target, dash.to) or target.pinned_by:
        by = state.combatants[name]
        trait, why = trait_for(state, by, target)
        parts = dice.trait_parts(state, by, trait) + gun_parts(by.suppressing_gun, True)
        plans.append((by, Shot(parts, why, Cover(), [], by.suppressing_gun.damage)))
    return max(plans, key=lambda found: dice.pool(found[1].parts, state.house))


class Reaction(Command, frozen=True):
    result: str | None = None
    hold: bool = False

    def words(self, write: Writer) -> Iterable[str]:
        return "reaction", write.flag("hold", self.hold), write.result(self.result)

    def resolve(self, draft: Draft) -> None:
        dash = draft.state.dash
        if dash is None:
            raise Refusal("No reaction shot is owed. One is drawn when a pinned soldier moves.")
        by, plan = reaction_plan(draft.state, dash)
        for name in draft[dash.who].pinned_by:
            draft.change(name, suppressing="")
        draft.set(dash=None)
        if self.hold:
            draft.announce(HeldFire(by.name))
            movement.complete(draft, dash)
            return
        harm.give_away(draft, by.name)
        about = StarsRolled(who=by.name, purpose="attack", targets=(dash.who,), thing="reaction shot")
        stars = dice.roll(draft, about, plan.parts, self.result, "blow")
        hit = Hit(before=draft[dash.who])
        blows.land(
            draft,
            Blow(by=by.name, kind="shot", cause="reaction shot", stars=stars, more=plan.more, hits=(hit,), then=dash),
        )


class Stop(Command, frozen=True):
    LINE = "stop {who}"
    who: str

    def resolve(self, draft: Draft) -> None:
        if not draft[self.who].suppressing:
            raise Refusal(f"{self.who} is not suppressing anyone.")
        draft.change(self.who, suppressing="")


def settle_suppression(draft: Draft) -> None:
    """End each suppression that can no longer last, and let a move go on that nobody is left to shoot at."""
    pinned: dict[str, tuple[str, ...]] = {}
    if not draft.state.dash and not [who for who in draft.combatants.values() if who.suppressing or who.pinned_by]:
        return
    for name, by in draft.combatants.items():
        if target := draft.combatants.get(by.suppressing):
            can_go_on = by.fighting and target.fighting and in_sight(draft.state, by, target)
            if can_go_on and cover_from(draft.state, target, by.at).kind != "none":
                pinned[target.name] = (*pinned.get(target.name, ()), name)
                continue
        if by.suppressing:
            draft.change(name, suppressing="")
    for name, soldier in draft.combatants.items():
        if soldier.pinned_by != pinned.get(name, ()):
            draft.change(name, pinned_by=pinned.get(name, ()))
            if name not in pinned and soldier.fighting:
                draft.announce(ConditionEnded(name, "pinned"))
    if (dash := draft.state.dash) and dash.who not in pinned:
        draft.set(dash=None)
        if dash.who in draft.combatants and draft[dash.who].fighting:
            movement.complete(draft, dash)
