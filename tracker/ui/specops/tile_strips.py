"""Choosing a tile: to move to, to throw at, or to stand on."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.names import listed
from rules.core.options import Offer
from rules.specops.combat import explosives
from rules.specops.combat.options import explosive_offers
from rules.specops.field import grid
from rules.specops.field.grid import Tile, name_of, tile_of
from rules.specops.model import State
from rules.specops.turn import dice
from rules.specops.turn.dice import Part
from rules.specops.turn.terrain import Place
from tracker.ui.kit.lines import Line, Span, joined, key_hint, wrap
from tracker.ui.kit.prompt import Keys, Pointed, Prompt
from tracker.ui.specops import traces
from tracker.ui.specops.map import Overlay, tile_in_words
from tracker.ui.specops.roll_strip import DICE_KEYS, RollPrompt
from tracker.ui.specops.table import Controller

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_LEAP = 5


def stepped(state: State, tile: Tile, key: str) -> Tile | None:
    """Where a key takes the cursor, if it is a key that does. Page and Home keys go five tiles."""
    leaps = {"home": "left", "end": "right", "pageup": "up", "pagedown": "down"}
    if (way := _ARROWS.get(leaps.get(key, key.removeprefix("shift+")))) is None:
        return None
    x, y = (at + step * (1 if key in _ARROWS else _LEAP) for at, step in zip(tile, way, strict=True))
    return max(0, min(len(state.map[0]) - 1, x)), max(0, min(len(state.map) - 1, y))


def pointed(state: State, at: Pointed, otherwise: Tile) -> Tile:
    name = state.combatants[at].at if isinstance(at, str) else name_of(at)
    return tile_of(name) if name else otherwise


class TilePrompt(Prompt):
    """The cursor goes by the arrows, by a click, or by typing a tile's name. A second click is Enter."""

    def __init__(self, controller: Controller, title: str, start: Tile, chosen: Callable[[str], object]) -> None:
        self.controller, self.title, self.chosen, self.typed = controller, title, chosen, ""
        self.go(start)

    def marks(self) -> traces.Marks:
        return {}

    def go(self, tile: Tile) -> None:
        self.tile = tile
        self.overlay = Overlay(tile, self.marks())

    def about(self, width: int) -> list[Line]:
        return []

    def lines(self, width: int, height: int) -> list[Line]:
        where = [
            Span(name_of(self.tile), "bold"),
            Span(f" {grid.NOUNS[grid.terrain(self.controller.state.map, self.tile)]}", "muted"),
        ]
        about = self.about(width)
        if not about or grid.terrain(self.controller.state.map, self.tile) not in grid.FLOOR:
            where[1] = Span(f" {tile_in_words(self.controller.state, self.tile)}", "muted")
            return wrap(where, width)
        return [joined([where, *about[:1]], " · "), *about[1:]]

    def hints(self) -> Keys:
        return [("enter", "here"), ("←↑↓→", "or type a tile, or click")]

    def _take(self) -> None:
        self.chosen(name_of(self.tile))
        self.close()

    def press(self, key: str) -> bool:
        state = self.controller.state
        if tile := stepped(state, self.tile, key):
            self.typed = ""
            self.go(tile)
        elif key == "enter":
            self._take()
        elif len(key) == 1 and key.isascii() and key.isalnum():
            self.typed = key if key.isalpha() and self.typed[-1:].isdigit() else self.typed + key
            if grid.is_tile(self.typed):
                self.go(grid.on_map(state.map, self.typed))
        else:
            return False
        return True

    def point(self, at: Pointed) -> None:
        tile = pointed(self.controller.state, at, self.tile)
        self._take() if tile == self.tile and not isinstance(at, str) else self.go(tile)


class ThrowPrompt(RollPrompt):
    """It shows the area, and who is in it, before anything is thrown."""

    def __init__(self, controller: Controller, offer: Offer) -> None:
        super().__init__(controller)
        self.offer, self.fixed = offer, not offer.choices
        self.who = controller.state.combatants[controller.actor]
        # Off the map it is aimed at those who are marked or selected.
        self.tile: Tile | None = None
        self.what = self._use().what
        self.title = f"{self.who.name}: {self.what}"
        pointed_at = controller.state.combatants[controller.who].at if controller.selected != self.who.name else ""
        likeliest = [each.value for choice in offer.choices for each in choice.values if each.note]
        at = (
            self._use().tile
            if self.fixed
            else self.who.at and next(filter(None, [pointed_at, *likeliest, self.who.at]))
        )
        self._go(tile_of(at) if at else None)

    @classmethod
    def of(cls, controller: Controller, use: explosives.Use) -> "ThrowPrompt":
        offers = explosive_offers(controller.state, controller.state.combatants[use.who])
        prompt = cls(controller, next(offer for offer in offers if offer.id == use.what))
        prompt.extra, prompt.before = use.extra, use.result or ""
        prompt.point(tile_of(use.tile))
        return prompt

    def head(self) -> Command:
        command = self.offer.made({"tile": [name_of(self.tile)]} if self.tile else {"target": self.controller.chosen})
        if isinstance(command, explosives.Detonate):
            return explosives.Detonate(replace(command.use, extra=self.extra))
        return replace(command, extra=self.extra)

    def _use(self) -> explosives.Use:
        command = self.head()
        use = command.use if isinstance(command, explosives.Detonate) else command
        assert isinstance(use, explosives.Use)
        return use

    def takes_tile(self, key: str) -> bool:
        return bool(self.tile) and not self.fixed

    def _go(self, tile: Tile | None) -> None:
        self.tile = tile
        mark = traces.SMOKE_TO_COME if self.what == "smoke" else traces.BLAST
        self.overlay = Overlay(tile, dict.fromkeys(self._use().area(self.controller.state).tiles, mark))

    def preview(self) -> tuple[list[Part], list[Line], list[str]]:
        area, parts = (
            self._use().area(self.controller.state),
            dice.trait_parts(self.controller.state, self.who, "wisdom", self.extra),
        )
        friends, foes = ([c.name for c in area.caught if (c.side == self.who.side) == ours] for ours in (True, False))
        ink = "good" if self.what == "smoke" else "alarm"
        caught = [
            [Span(f"friends in it: {listed(friends, 'and')}", ink)] if friends else [],
            [Span(listed(foes, "and"), "foe")] if foes else [],
        ]
        where = [Span(name_of(self.tile), "bold")] if self.tile else key_hint(" ", "marks several")
        return (
            parts,
            [
                joined([where, *caught] if area.caught else [where, [Span("nobody in it", "muted")]], " · "),
                [Span("It lands whatever is rolled.", "muted")] if self.what == "smoke" else self.star_chances(parts),
            ],
            area.problems,
        )

    def hints(self) -> Keys:
        aiming = ("←↑↓→", "aim, or type a tile") if self.tile else ("↑↓", "target")
        return DICE_KEYS if self.fixed else [aiming, *DICE_KEYS]

    def press(self, key: str) -> bool:
        controller = self.controller
        if self.tile and not self.fixed and (tile := stepped(controller.state, self.tile, key)):
            self._go(tile)
        elif not self.tile and key in ("up", "down"):
            controller.select_by(1 if key == "down" else -1)
        elif not self.tile and key == " ":
            controller.mark()
        else:
            return super().press(key)
        return True

    def point(self, at: Pointed) -> None:
        if isinstance(at, str) and not self.tile:
            self.controller.select(at)
        elif self.tile and not self.fixed:
            self._go(pointed(self.controller.state, at, self.tile))


def place(controller: Controller, names: list[str]) -> None:
    """Ask for a tile for each of these who has none, one after another."""
    waiting = [name for name in names if not controller.state.combatants[name].at]
    if not waiting or not controller.state.map:
        return

    def chosen(tile: str) -> None:
        controller.do(Place(waiting[0], tile))
        place(controller, waiting[1:])

    side = controller.state.combatants[waiting[0]].side
    near = [c.at for c in controller.state.combatants.values() if c.at and c.side == side]
    controller.select(waiting[0])
    controller.ask(
        TilePrompt(controller, f"Where does {waiting[0]} stand?", tile_of(near[-1] if near else "A1"), chosen)
    )
