"""Planning one soldier's turn: each thing that they could do, from the safest place that allows it."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.names import listed
from rules.core.stock import why_none_left
from rules.core.tactics import Plan, PlannedStep
from rules.specops.combat.ammunition import Reload
from rules.specops.combat.attack import Attack
from rules.specops.combat.explosives import Plant, Use
from rules.specops.combat.harm import BLEEDING
from rules.specops.combat.power import Aid, QuickReload, Stabilize
from rules.specops.field import grid
from rules.specops.field.cover import SMOKE_SPREAD, in_smoke, in_words, stars_stopped
from rules.specops.field.grid import name_of, tile_of
from rules.specops.model import FLANKING_DICE, UNAWARE, Dash, Soldier
from rules.specops.tactics import blasts, outlook
from rules.specops.tactics.outlook import ANYWHERE, Action, Outlook
from rules.specops.turn import dice, order
from rules.specops.turn.movement import Move
from rules.specops.turn.terrain import UseDoor

# What each point of danger at the turn's end costs.
_DANGER = 0.07
# What pinning takes of its target's threat, what smoke saves of each friend's, and what a life saved is worth of it.
_PINNING, _SMOKE, _SAVING = 0.3, 0.13, 0.9
# What a blow is worth beside a shot, since it leaves them next to the enemy.
_IN_MELEE = 0.9


class Planner(Outlook):
    def _weapon(self) -> tuple[str, tuple[PlannedStep, ...]] | None:
        who = self.who
        for weapon in ("primary", "sidearm"):
            if who.ammo(weapon):
                return weapon, ()
        return ("primary", (PlannedStep(QuickReload(who.name), "reload for a PP"),)) if who.pp else None

    def _shots(self, enemy: Soldier, weapon: str, first: tuple[PlannedStep, ...]) -> Iterator[Action]:
        state, who, footing = self.state, self.who, self.footing
        shot = Attack(who=who.name, target=enemy.name, weapon=weapon)
        step, gun, prize = PlannedStep(shot, f"shoot {enemy.name}"), who.gun(weapon), self.prize(enemy)
        if footing is None or not enemy.at:
            plan = shot.plan(state)
            stopped = stars_stopped(plan.cover, state.house)
            share = outlook.share(state.house, dice.pool(plan.parts, state.house), enemy, stopped, plan.more)
            yield Action(prize * share, step, ANYWHERE, self.why(enemy, in_words(plan.cover)), enemy.name, first)
            return
        there, ground = tile_of(enemy.at), footing.ground
        around = ground.around(there)
        sighted = footing.reach & around.sees & (ground.within(there, gun.reach) if gun.reach else ANYWHERE)
        if not sighted:
            return
        close = around.close
        if ground.one(there) & ground.indoors:
            close |= ground.indoors if state.house.indoors == "both" else ANYWHERE
        elif state.house.indoors != "both":
            close |= ground.indoors
        clear = 0 if state.smoke and in_smoke(state, there) else around.open_to
        surprised = bool(enemy.effects and enemy.effect(UNAWARE))
        flanks = around.has_cover or state.house.flank_open
        for is_clear, exposed in ((True, sighted & clear), (False, sighted & ~clear)):
            more = gun.dice + self.more_dice + (FLANKING_DICE if surprised or (is_clear and flanks) else 0)
            usual = (
                f"{enemy.name} {'is flanked' if flanks else 'has no cover'}" if is_clear else "in spite of the cover"
            )
            for tiles, trait, liking in (
                (exposed & close, who.might, self.temper.close),
                (exposed & ~close, who.agility, self.temper.far),
            ):
                if tiles:
                    share = outlook.share(state.house, trait + more, enemy, 0 if is_clear else 1, gun.damage)
                    yield Action(prize * share * liking, step, tiles, self.why(enemy, usual), enemy.name, first)
        if gun.suppress and who.ammo(weapon) >= gun.suppress and not enemy.pinned_by and not surprised:
            if tiles := sighted & ~clear:
                chance = outlook.a_star(state.house, min(who.might, who.agility) + gun.dice + gun.pins + self.more_dice)
                step = PlannedStep(replace(shot, suppress=True), f"suppress {enemy.name}")
                value = prize * chance * _PINNING * self.temper.helping
                yield Action(value, step, tiles, f"{enemy.name} is behind cover", holds_still=True)

    def _blow(self, enemy: Soldier) -> Iterator[Action]:
        """In melee, where smoke is no cover."""
        state, who, footing = self.state, self.who, self.footing
        if not (footing and enemy.at and self.how_far(enemy) <= state.house.move + 1):
            return
        around = footing.ground.around(there := tile_of(enemy.at))
        if tiles := footing.reach & footing.ground.within(there, 1) & around.open_to & around.sees:
            has_the_edge = around.has_cover or state.house.flank_open or enemy.effect(UNAWARE)
            share = outlook.share(
                state.house, who.might + self.more_dice + FLANKING_DICE * bool(has_the_edge), enemy, 0
            )
            step = PlannedStep(Attack(who=who.name, target=enemy.name, weapon="melee"), f"strike {enemy.name}")
            why = "smoke is no cover against it" if in_smoke(state, there) else "it takes no ammunition"
            yield Action(self.prize(enemy) * share * _IN_MELEE * self.temper.close, step, tiles, why, enemy.name)

    def _care(self, friend: Soldier) -> Iterator[Action]:
        who, footing = self.who, self.footing
        tiles = footing.ground.within(tile_of(friend.at), 1) if footing and friend.at else ANYWHERE
        prize = 2 * outlook.threat(friend) if friend.effect(BLEEDING) else outlook.threat(friend)
        saved = _SAVING if friend is not who and friend.effect(BLEEDING) else 0
        if saved:
            step = PlannedStep(Stabilize(who.name, friend.name), f"stabilize {friend.name}")
            # One who is out will not fight again, but the squad looks after its own.
            value = saved * (0.6 if friend.life else 0.3 if who.side == "squad" else 0)
            yield Action(prize * value * self.temper.helping, step, tiles, f"{friend.name} is bleeding")
        if who.kit.first_aid and who.pp:
            chances = outlook.stars(max(0, who.wisdom + self.more_dice), self.state.house.die)
            healed = (min(count, friend.most_life - friend.life) for count in range(len(chances)))
            value = sum(p * more / (friend.life + more + 1.5) for p, more in zip(chances, healed, strict=True))
            step = PlannedStep(Aid(who.name, friend.name), f"give {friend.name} first aid for a PP")
            reason = f"{friend.name} is {'hurt' if friend.life else 'down'}"
            yield Action(prize * (value + 0.6 * saved) * self.temper.helping, step, tiles, reason)

    def _smoke(self) -> Iterator[Action]:
        state, who, footing = self.state, self.who, self.footing
        if footing is None or in_smoke(state, here := tile_of(who.at)):
            return
        ground, exposed = footing.ground, 0
        before, after = SMOKE_SPREAD
        cloud = ground.box(here[0] - before, here[1] - before, here[0] + after, here[1] + after)
        for enemy in self.enemies:
            if enemy.at and not order.is_idle(enemy):
                if ground.one(tile_of(enemy.at)) & cloud:
                    return
                around = ground.around(tile_of(enemy.at))
                exposed |= around.sees & ~around.sheltered
        saved = [f for f in self.friends if f.fighting and f.at and ground.one(tile_of(f.at)) & cloud & exposed]
        if saved:
            value = _SMOKE * sum(map(outlook.threat, saved)) * self.temper.helping
            reason = f"{listed([each.name for each in saved], 'and')} {'is' if len(saved) == 1 else 'are'} in the open"
            step = PlannedStep(Use(who=who.name, what="smoke", tile=who.at), "throw smoke")
            yield Action(value, step, footing.here, reason, holds_still=True)

    def _actions(self) -> Iterator[Action]:
        weapon, attacks = self._weapon(), list[Action]()
        for enemy in self.enemies:
            if weapon:
                attacks += self._shots(enemy, *weapon)
            attacks += self._blow(enemy)
            attacks += blasts.at(self, enemy)
        yield from attacks
        if self.state.charges:
            yield from blasts.setting_off(self)
        yield from blasts.planting(self, is_in_a_firefight=bool(attacks))
        for friend in self.friends:
            if friend.life < friend.most_life or friend.effects:
                yield from self._care(friend)
        if self.who.kit.smoke and not why_none_left(self.who.name, self.who.stock, "smoke"):
            yield from self._smoke()

    def _going(self, tiles: int) -> tuple[PlannedStep, ...]:
        assert self.footing
        tile = name_of(self.footing.nearest(tiles))
        return () if tile == self.who.at else (PlannedStep(Move(Dash(self.who.name, tile)), f"move to {tile}"),)

    def _placed(self, action: Action, refuge: tuple[int, int]) -> tuple[float, Action, int, bool] | None:
        """What it is worth from the best place, the tiles to go to, and whether the move comes after it."""
        if self.footing is None:
            return action.worth, action, 0, False
        cost = _DANGER * self.temper.shelter
        if action.tiles & self.footing.here and not action.holds_still:
            return action.worth - cost * refuge[0], action, refuge[1], True
        danger, tiles = self.footing.safest(action.tiles)
        return (action.worth - cost * danger, action, tiles, False) if tiles else None

    def _advancing(self) -> Iterator[Plan]:
        state, who, footing, goal = self.state, self.who, self.footing, self.goal
        if footing is None or goal is None:
            return
        ground = footing.ground
        tiles, doors = footing.toward(ground.one(tile_of(goal.at)))
        if tiles == footing.here and not doors and (places := blasts.places_for_a_breach(self, footing, goal)):
            tiles, doors = footing.toward(places)
        if state.charges and tiles & (blast := blasts.in_the_way_of_a_charge(self)):
            tiles = tiles & ~blast or footing.reach & ~blast or tiles
        _, safest = footing.safest(tiles)
        steps, there = self._going(safest), footing.nearest(safest)
        doors &= footing.ground.within(there, 1)
        if doors and not state.turn.door:
            door = footing.ground.first(doors)
            moved = replace(who, at=name_of(there))
            opened = replace(
                state,
                map=grid.painted(state.map, {door: grid.DOORWAY}),
                combatants=state.combatants | {who.name: moved},
                turn=replace(state.turn, door=True, moves=state.turn.moves - len(steps), moved=bool(steps)),
            )
            then = next(Planner(opened, moved).plans())
            opening = PlannedStep(UseDoor(who.name, name_of(door), True), f"open the door at {name_of(door)}")
            why = then.reason if then.rolled else f"it is the way to {goal.name}"
            yield replace(then, steps=(*steps, opening, *then.steps), reason=why)
        elif steps:
            yield Plan(0, who.name, steps, "nobody is in sight yet")

    def plans(self) -> Iterator[Plan]:
        state, who = self.state, self.who
        refuge = self.footing.refuge() if self.footing else (0, 0)
        is_scared = self.temper.backs_off_when_hurt and 2 * who.life < who.most_life
        if who.fighting and is_scared and self.footing and refuge[1] & self.footing.unseen:
            if steps := self._going(refuge[1]):
                yield Plan(10, who.name, steps, "a coward who is badly hurt gets out of sight")
        if who.fighting and state.turn.action:
            placed = [
                found for action in self._actions() if action.worth > 0 and (found := self._placed(action, refuge))
            ]
            planned = set()
            for value, action, tiles, moves_after in sorted(placed, key=lambda each: -each[0]):
                if action.step not in planned:
                    planned.add(action.step)
                    move, doing = self._going(tiles) if tiles else (), (*action.first, action.step)
                    steps = doing + move if moves_after else move + doing
                    # Even a poor shot comes before anyone else's doing nothing.
                    plan = Plan(1 + value, who.name, steps, action.reason, action.step.command, action.target)
                    if isinstance(action.step.command, Plant):
                        # A door may lead to something better at once.
                        yield from (each for each in self._advancing() if each.worth > plan.worth and len(planned) == 1)
                        plan = replace(plan, rolled=None)
                    yield plan
            if not (who.ammo("primary") or who.ammo("sidearm") or state.turn.moved):
                yield Plan(0.5, who.name, (PlannedStep(Reload(who.name), "reload"),), "both weapons are empty")
            yield from self._advancing()
        elif who.fighting and self.footing and (steps := self._going(refuge[1])):
            yield Plan(0, who.name, steps, "it is safer there")
        yield Plan(0, who.name, (), "nothing else would do any good")
