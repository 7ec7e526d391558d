"""Targeting: attacks, suppression and reaction shots."""

from fractions import Fraction

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.names import counted, possessive
from rules.core.refusal import Refusal
from rules.specops.combat import attack
from rules.specops.combat.attack import Shot
from rules.specops.combat.cover_fire import FireAtCover, stars_to_destroy
from rules.specops.combat.options import fire_at_cover, shots
from rules.specops.field import cover, grid, paths, sight
from rules.specops.field.grid import tile_of
from rules.specops.model import COVERS, Soldier
from rules.specops.turn import dice
from rules.specops.turn.dice import Part
from tracker.ui.kit.lines import Line, Span, joined
from tracker.ui.kit.prompt import Keys, Pointed, cycled
from tracker.ui.specops import traces
from tracker.ui.specops.map import Overlay
from tracker.ui.specops.roll_strip import DICE_KEYS, RollPrompt, chances_line
from tracker.ui.specops.table import Controller

TIERS = ("miss", "1 limb", "2 body", "3+ grave")


def _line_of_fire(who: Soldier, target: Soldier, plan: Shot) -> Overlay | None:
    if not (who.at and target.at):
        return None
    marks = dict.fromkeys(
        sight.line(tile_of(who.at), tile_of(target.at)), traces.BLOCKED if plan.problems else traces.FIRE
    )
    return Overlay(tile_of(target.at), marks | ({tile_of(plan.cover.tile): traces.FIRE} if plan.cover.tile else {}))


class ShotPrompt(RollPrompt):
    def __init__(self, controller: Controller, suppress: bool) -> None:
        super().__init__(controller)
        self.who = controller.state.combatants[controller.actor]
        shot, suppression = shots(controller.state, self.who)
        self.suppress, self.offer = suppress, suppression if suppress else shot
        # With nobody in cover, suppression shows why it cannot be done.
        self.targets, self.weapon = self.offer.values_of("target") or shot.values_of("target"), ""
        selected = controller.state.combatants[controller.selected]
        picked = selected.side != self.who.side and selected.fighting
        if not (picked or self.targets):
            raise Refusal(f"{self.who.name} can see no enemy from here.")
        self.point(controller.selected if picked else self.targets[0])

    @classmethod
    def of(cls, controller: Controller, shot: attack.Attack) -> "ShotPrompt":
        controller.select(shot.target)
        prompt = cls(controller, shot.suppress)
        prompt.weapon, prompt.cover, prompt.range, prompt.flanked = shot.weapon, shot.cover, shot.range, shot.flanked
        prompt.extra, prompt.before = shot.extra, shot.result or ""
        prompt.aim_at(shot.target)
        return prompt

    def takes_tile(self, key: str) -> bool:
        return key.isupper()

    def aim_at(self, name: str) -> None:
        self.target = name
        self.controller.select(name)
        self._refresh()

    def point(self, at: Pointed) -> None:
        if not isinstance(at, str):
            if not self.suppress and grid.terrain(self.controller.state.map, at) == grid.HALF:
                self.close()
                self.controller.ask(CoverShotPrompt(self.controller, grid.name_of(at)))
                return
            there = paths.occupant(self.controller.state, grid.name_of(at))
            at = there.name if there else self.who.name
        if at != self.who.name:
            self.cover, self.range, self.flanked = "", "", False
            self.aim_at(at)

    def _plan(self) -> Shot:
        return self.head().plan(self.controller.state)

    def _refresh(self) -> None:
        self.overlay = _line_of_fire(self.who, self.controller.state.combatants[self.target], self._plan())
        slot = self.head().weapon
        weapon = "melee" if slot == "melee" else f"{self.who.gun(slot).name} ({self.who.ammo(slot)} left)"
        self.title = f"{self.who.name} {'suppresses' if self.suppress else 'attacks'} {self.target} · {weapon}"

    def head(self) -> attack.Attack:
        shot = self.offer.made({"target": [self.target], "weapon": [self.weapon]})
        assert isinstance(shot, attack.Attack)
        return replace(shot, cover=self.cover, range=self.range, flanked=self.flanked, extra=self.extra)

    def preview(self) -> tuple[list[Part], list[Line], list[str]]:
        state, plan = self.controller.state, self._plan()
        stopped = cover.stars_stopped(plan.cover, state.house)
        shield = (
            cover.in_words(plan.cover)
            + (f" at {plan.cover.tile}" if plan.cover.tile else "")
            + (f", −{stopped} star" if stopped else "")
        )
        about = joined(
            [[Span(plan.why)], [Span(shield, "good" if plan.cover.flanked else ("warn" if stopped else ""))]], " · "
        )
        if self.suppress:
            pins = 1 - dice.star_chances(dice.pool(plan.parts, state.house), state.house)[0]
            return plan.parts, [about, chances_line(["pins"], [pins])], plan.problems
        return plan.parts, [about, chances_line(TIERS, attack.damage_chances(state, plan))], plan.problems

    def hints(self) -> Keys:
        return [
            ("↑↓", "target"),
            *([("w", "weapon")] if not self.suppress else []),
            ("c", "cover"),
            ("f", "flanked"),
            ("r", "range"),
            *DICE_KEYS,
        ]

    def press(self, key: str) -> bool:
        match key:
            case "up" | "down" | "left" | "right" | "tab" if self.targets:
                self.point(cycled(self.targets, self.target, -1 if key in ("up", "left") else 1))
            case "w" if not self.suppress:
                self.weapon = cycled(attack.WEAPONS, self.head().weapon)
            case "c":
                self.cover, self.flanked = cycled(COVERS, self._plan().cover.kind), False
            case "f":
                self.flanked = not self.flanked
            case "r":
                self.range = "long" if self._plan().parts[0].source == "Might" else "close"
            case _:
                return super().press(key)
        self._refresh()
        return True


class CoverShotPrompt(RollPrompt):
    """A shot at half cover itself."""

    def __init__(self, controller: Controller, tile: str = "") -> None:
        super().__init__(controller)
        self.who = controller.state.combatants[controller.actor]
        self.offer = fire_at_cover(controller.state, self.who)
        self.tiles = self.offer.values_of("tile")
        if not (tile or self.tiles):
            raise Refusal(f"{self.who.name} can see no half cover from here.")
        self.point(tile_of(tile or self.tiles[0]))

    def takes_tile(self, key: str) -> bool:
        return key.isupper()

    def point(self, at: Pointed) -> None:
        if not isinstance(at, str):
            self.tile, self.title = grid.name_of(at), f"{self.who.name} fires at the cover at {grid.name_of(at)}"
            self.overlay = Overlay(at, dict.fromkeys(sight.line(tile_of(self.who.at), at), traces.FIRE))

    def head(self) -> FireAtCover:
        shot = self.offer.made({"tile": [self.tile]})
        assert isinstance(shot, FireAtCover)
        return replace(shot, extra=self.extra)

    def preview(self) -> tuple[list[Part], list[Line], list[str]]:
        state = self.controller.state
        plan, needed = self.head().plan(state), stars_to_destroy(state, self.tile)
        chances = dice.star_chances(dice.pool(plan.parts, state.house), state.house)
        about = [Span(f"{plan.why} · {counted(needed, 'star')} will destroy it")]
        return plan.parts, [about, chances_line(["destroys it"], [sum(chances[needed:], Fraction(0))])], plan.problems

    def hints(self) -> Keys:
        return [("↑↓", "other cover"), *DICE_KEYS]

    def press(self, key: str) -> bool:
        if key not in ("up", "down") or not self.tiles:
            return super().press(key)
        self.point(tile_of(cycled(self.tiles, self.tile, 1 if key == "down" else -1)))
        return True


class ReactionPrompt(RollPrompt):
    takes_dice = False

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        if controller.state.dash is None:
            raise Refusal("No reaction shot is owed.")
        target = controller.state.combatants[controller.state.dash.who]
        by, self.plan = attack.reaction_plan(controller.state, controller.state.dash)
        self._dash, self._by = controller.state.dash, by.name
        self.title, self.overlay = (
            f"{possessive(by.name)} reaction shot at {target.name}",
            _line_of_fire(by, target, self.plan),
        )

    def is_outdated(self) -> bool:
        """A phone may have answered in the GM's place."""
        state = self.controller.state
        return state.dash != self._dash or attack.reaction_plan(state, self._dash)[0].name != self._by

    def head(self) -> Command:
        return attack.Reaction()

    def preview(self) -> tuple[list[Part], list[Line], list[str]]:
        chances = chances_line(TIERS, attack.damage_chances(self.controller.state, self.plan))
        return self.plan.parts, [[Span(f"{self.plan.why} · it ignores cover and uses no ammunition")], chances], []

    def hints(self) -> Keys:
        return [("h", "hold fire"), *super().hints()]

    def press(self, key: str) -> bool:
        if key != "h":
            return super().press(key)
        self.controller.do(attack.Reaction(hold=True))
        self.close()
        self.then()
        return True
