"""A turn's move: the tiles that matter, the shot from each, and a run."""

from rules.core.draft import Command
from rules.core.names import counted, listed
from rules.core.refusal import Refusal
from rules.specops.combat import attack, positions
from rules.specops.combat.power import Run
from rules.specops.field import cover, fog, grid, paths, sight
from rules.specops.field.grid import Tile, name_of, tile_of
from rules.specops.model import Dash, Soldier, State
from rules.specops.turn import dice, movement
from tracker.ui.kit.lines import Line, Span, flow, joined
from tracker.ui.kit.prompt import Keys, cycled
from tracker.ui.specops import traces
from tracker.ui.specops.roll_strip import chances_line
from tracker.ui.specops.shot_strip import TIERS, ReactionPrompt
from tracker.ui.specops.table import Controller
from tracker.ui.specops.tile_strips import TilePrompt


def after_moving(controller: Controller, move: Command, target: str = "") -> None:
    """The target that the move was made for stays selected, so that it is the next one shot at."""
    controller.do(move)
    controller.select(target or controller.actor)
    if controller.state.dash:
        controller.ask(ReactionPrompt(controller))


_COMPASS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}


class MovePrompt(TilePrompt):
    def __init__(self, controller: Controller, who: Soldier) -> None:
        state = controller.state
        self.who, self.moves = who, max(1, state.turn.moves)
        self.reach = paths.reach(state, who, self.moves)
        can_run = who.pp and not state.turn.ran
        self.running = paths.reach(state, who, state.turn.moves + 1) if can_run else []
        self.enemies = self._enemies(state)
        self.target = next(
            (name for name in (controller.selected, who.last_target) if name in self.enemies), "".join(self.enemies[:1])
        )
        # Whether the GM has moved for the target's sake.
        self.aimed = False
        super().__init__(controller, f"{who.name} moves", tile_of(who.at), self._move)

    def _enemies(self, state: State) -> list[str]:
        """Nearest first. Under fog, the squad does not move for those whom it has not seen."""
        found = [c for c in state.combatants.values() if c.side != self.who.side and c.fighting and c.at]
        if self.who.side == "squad" and fog.is_foggy(state):
            found = [c for c in found if fog.is_seen(state, c) or c.name in state.last_seen]
        return [c.name for c in sorted(found, key=lambda c: grid.distance(tile_of(c.at), tile_of(self.who.at)))]

    @property
    def runs(self) -> bool:
        return self.tile in self.running and (self.tile not in self.reach or not self.controller.state.turn.moves)

    def _steps(self) -> list[Tile]:
        return movement.way_to(self.controller.state, self.who, self.tile, self.moves + 1 if self.runs else self.moves)

    def _move(self, tile: str) -> None:
        state = self.controller.state
        stop = None if self.controller.amending else movement.stop_at(state, self.who, self._steps())
        move = movement.Move(Dash(self.who.name, tile), stops=stop is not None)
        target = stop[1][0] if stop else self.target if self.aimed else ""
        after_moving(self.controller, Run(self.who.name, move) if self.runs else move, target)

    def marks(self) -> traces.Marks:
        return dict.fromkeys(self.reach, traces.REACH) | dict.fromkeys(self._steps(), traces.PATH)

    def _how_far(self) -> Span:
        steps = counted(len(self._steps()), "step")
        if self.runs:
            return Span(f"{steps}: a run, for 1 PP", "warn")
        if self.tile in self.reach:
            return Span(steps, "good")
        return Span("here") if self.tile == tile_of(self.who.at) else Span("not in reach", "bad")

    def _shot(self) -> Line:
        state = self.controller.state
        if not self.target or not state.turn.action or grid.terrain(state.map, self.tile) not in grid.FLOOR:
            return []
        plan, at = positions.shot_from(state, self.who, self.tile, self.target), Span(f"At {self.target}: ", "muted")
        if plan.problems:
            return [at, Span("no shot", "bad")]
        about = f"{counted(dice.pool(plan.parts, state.house), 'die', 'dice')}, {cover.in_words(plan.cover)}  "
        return [
            at,
            Span(about, "good" if plan.cover.flanked else ""),
            *chances_line(TIERS, attack.damage_chances(state, plan)),
        ]

    def about(self, width: int) -> list[Line]:
        state = self.controller.state
        sides = cover.sides_covered(state.map, self.tile, state.house.corners)
        shelter = ", ".join(f"{grid.NOUNS[ground]} {_COMPASS[way]}" for way, ground in sides.items()) or "no cover"
        tiles = {name: tile_of(state.combatants[name].at) for name in self.enemies}
        against = [
            (name, cover.cover_at(state, self.tile, at))
            for name, at in tiles.items()
            if sight.sees(state.map, self.tile, at)
        ]
        views = [
            [Span(f"From {name}: ", "muted"), Span(cover.in_words(c), "bad" if c.kind == "none" else "good")]
            for name, c in against[:12]
        ]
        lines = [joined([[self._how_far()], [Span(shelter)]], " · "), *filter(None, [self._shot()])]
        if shooters := movement.reacting(state, self.who, name_of(self.tile)):
            if self.tile != tile_of(self.who.at):
                lines.append([Span(f"Moving here draws a reaction shot from {listed(shooters)}.", "bold bad")])
        elif self.who.pinned_by:
            lines.append([Span("In cover all the way: no reaction shot, and still pinned.", "warn")])
        return lines + flow(views or [[Span("No enemy can see it.", "muted")]], width)

    def hints(self) -> Keys:
        jumps = [("tab", "cover or flank"), ("/", "target")] if self.target else []
        return [("enter", "here"), *jumps, *super().hints()[1:]]

    def _jump(self, by: int) -> None:
        state = self.controller.state
        tiles = [name_of(each.tile) for each in positions.vantages(state, self.who, state.combatants[self.target])]
        if not tiles:
            raise Refusal(f"{self.target} cannot be shot from any tile in reach.")
        self.aimed = True
        self.go(tile_of(cycled(tiles, name_of(self.tile), by)))

    def press(self, key: str) -> bool:
        if key in ("tab", "shift+tab") and self.target:
            self._jump(1 if key == "tab" else -1)
        elif key == "/" and self.target:
            self.target, self.aimed = cycled(self.enemies, self.target), True
        else:
            return super().press(key)
        return True
