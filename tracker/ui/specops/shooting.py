"""Targeting: attacks, suppression and reaction shots."""

from rules.core.names import possessive
from rules.core.refusal import Refusal
from rules.core.words import quote
from rules.specops.combat import attack, positions
from rules.specops.combat.attack import Shot
from rules.specops.field import cover, grid, paths, sight
from rules.specops.field.grid import distance, tile_of
from rules.specops.model import COVERS, Soldier
from rules.specops.turn import dice
from rules.specops.turn.dice import Part
from tracker.ui.board.asking import targets_for
from tracker.ui.kit.lines import Line, Span, joined
from tracker.ui.kit.prompt import Keys, Pointed, cycled
from tracker.ui.specops.map import Overlay
from tracker.ui.specops.rolling import DICE_KEYS, RollPrompt, chances_line
from tracker.ui.specops.table import Controller

TIERS = ("miss", "1 limb", "2 body", "3+ grave")


def _line_of_fire(who: Soldier, target: Soldier, plan: Shot) -> Overlay | None:
    if not (who.at and target.at):
        return None
    marks = dict.fromkeys(
        sight.line(tile_of(who.at), tile_of(target.at)), ("•", "tint-bad" if plan.problems else "tint-warn")
    )
    return Overlay(
        tile_of(target.at), marks | ({tile_of(plan.cover.tile): ("", "tint-good")} if plan.cover.tile else {})
    )


def in_sight(controller: Controller, who: Soldier) -> list[str]:
    """Nearest first."""
    everyone = [controller.state.combatants[name] for name in targets_for(controller, who.name)]
    seen = [target for target in everyone if attack.in_sight(controller.state, who, target)]
    return [
        c.name for c in sorted(seen, key=lambda c: distance(tile_of(who.at), tile_of(c.at)) if who.at and c.at else 0)
    ]


class ShotPrompt(RollPrompt):
    def __init__(self, controller: Controller, suppress: bool) -> None:
        super().__init__(controller)
        self.who = controller.state.combatants[controller.actor]
        self.suppress, self.targets = suppress, in_sight(controller, self.who)
        if suppress:
            covered = (
                n
                for n in self.targets
                if cover.cover_from(controller.state, controller.state.combatants[n], self.who.at).kind != "none"
            )
            self.targets = list(covered) or self.targets
        self.weapon: str = self.who.suppressing_gun.slot if suppress else positions.usual_weapon(self.who)
        picked = controller.selected != self.who.name and controller.state.combatants[controller.selected].fighting
        if not (picked or self.targets):
            raise Refusal(f"{self.who.name} can see no enemy from here.")
        usual = self.who.last_target if self.who.last_target in self.targets else "".join(self.targets[:1])
        self.point(controller.selected if picked else usual)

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
            there = paths.occupant(self.controller.state, grid.name_of(at))
            at = there.name if there else self.who.name
        if at != self.who.name:
            self.cover, self.range, self.flanked = "", "", False
            self.aim_at(at)

    def _plan(self) -> Shot:
        return self.controller.command(self.line(result=False), attack.Attack).plan(self.controller.state)

    def _weapon_name(self) -> str:
        return next((gun.name for gun in self.who.guns if gun.slot == self.weapon), self.weapon)

    def _refresh(self) -> None:
        self.overlay = _line_of_fire(self.who, self.controller.state.combatants[self.target], self._plan())
        ammo = f" ({self.who.ammo(self.weapon)} left)" if self.weapon != "melee" else ""
        verb = "suppresses" if self.suppress else "attacks"
        self.title = f"{self.who.name} {verb} {self.target} · {self._weapon_name()}{ammo}"

    def head(self) -> str:
        stated = [f" with {self.weapon}" if self.weapon != "primary" else "", " flanked" if self.flanked else ""]
        stated += [f" {key}={value}" for key, value in (("cover", self.cover), ("range", self.range)) if value]
        return f"{'suppress' if self.suppress else 'attack'} {quote(self.target)}{''.join(stated)}"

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
                self.weapon = cycled(attack.WEAPONS, self.weapon)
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

    def head(self) -> str:
        return "reaction"

    def preview(self) -> tuple[list[Part], list[Line], list[str]]:
        chances = chances_line(TIERS, attack.damage_chances(self.controller.state, self.plan))
        return self.plan.parts, [[Span(f"{self.plan.why} · no cover, no ammunition")], chances], []

    def hints(self) -> Keys:
        return [("h", "hold fire"), *super().hints()]

    def press(self, key: str) -> bool:
        if key != "h":
            return super().press(key)
        self.controller.do("reaction hold")
        self.close()
        self.then()
        return True
