"""The map editor. Every stroke is a step, so it can be undone, in mid-fight too."""

from functools import partial

from rules.core.words import quote
from rules.specops.field import grid
from rules.specops.field.grid import Tile, name_of, tile_of
from tracker.ui.kit.lines import Line, Span, flow, key_hint
from tracker.ui.kit.prompt import Ask, Choice, Keys, Menu, Pointed, Prompt
from tracker.ui.pages.files import FilePicker, write_file
from tracker.ui.specops.map import Overlay
from tracker.ui.specops.pointing import pointed, stepped
from tracker.ui.specops.table import Desk

_BRUSHES = {".": "outdoors", ",": "indoors", "h": "half", "f": "full", "#": "wall"}


def _load(desk: Desk) -> None:
    def chosen(path: object) -> None:
        desk.do(f"map {quote(str(path))}")
        desk.ask(MapEditor(desk))

    desk.show(FilePicker("Load a map", chosen))


def _resize(desk: Desk) -> None:
    def answer(text: str) -> None:
        desk.do(f"map {text}")
        desk.ask(MapEditor(desk))

    rows = desk.state.map
    desk.ask(
        Ask(
            "The map's size",
            "Columns x rows, up to 100x100.",
            answer,
            f"{len(rows[0])}x{len(rows)}" if rows else "18x10",
        )
    )


class MapEditor(Prompt):
    title = "Map editor"

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.anchor: Tile | None = None
        self._go(tile_of((desk.selected and desk.state.combatants[desk.selected].at) or "A1"))

    def _go(self, tile: Tile) -> None:
        self.tile = tile
        area = grid.rectangle(self.anchor, tile) if self.anchor else ()
        self.overlay = Overlay(tile, dict.fromkeys(area, ("•", "tint-warn")))

    @property
    def _area(self) -> str:
        return ":".join(name_of(corner) for corner in (self.anchor, self.tile) if corner)

    def lines(self, width: int, height: int) -> list[Line]:
        brushes = [key_hint(key, name) for key, name in _BRUSHES.items()]
        tools = [key_hint(" ", "drop the corner" if self.anchor else "corner of a rectangle"), key_hint("o", "room")]
        placing = (
            [key_hint("p", f"place {self.desk.selected}"), key_hint("tab", "next soldier")]
            if self.desk.selected
            else []
        )
        return flow([[Span(self._area.ljust(7), "bold")], *brushes, *tools, *placing], width)

    def hints(self) -> Keys:
        return [("←↑↓→", "move"), ("u", "undo"), ("r", "resize"), ("l", "load"), ("s", "save")]

    def _paint(self, terrain: str) -> None:
        self.desk.do(f"paint {self._area} {terrain}")
        self.anchor = None

    def _room(self) -> None:
        """Walls around the rectangle, and a floor inside. A door is one more stroke."""
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(self.anchor or self.tile, self.tile, strict=True))
        self._paint("wall")
        if right - left > 1 and bottom - top > 1:
            self.desk.do(f"paint {name_of((left + 1, top + 1))}:{name_of((right - 1, bottom - 1))} indoors")

    def press(self, key: str) -> bool:
        desk = self.desk
        match key:
            case _ if key.lower() in _BRUSHES:
                self._paint(_BRUSHES[key.lower()])
            case " ":
                self.anchor = None if self.anchor else self.tile
            case "o":
                self._room()
            case "p":
                desk.do(f"place {quote(desk.who)} {name_of(self.tile)}")
            case "tab" | "shift+tab":
                desk.select_by(1 if key == "tab" else -1)
            case "u" | "U":
                desk.do("undo" if key == "u" else "redo")
            case "r" | "l":
                (_resize if key == "r" else _load)(desk)
            case "s":
                write_file(
                    desk.shell,
                    "Save the map",
                    desk.encounter.name,
                    "map",
                    partial(grid.write_map, desk.state.map),
                )
            case "enter":
                self.close()
            case _ if tile := stepped(desk.state, self.tile, key):
                self.tile = tile
            case _:
                return False
        rows = desk.state.map
        if not rows:
            self.close()
        elif self.anchor and (self.anchor[0] >= len(rows[0]) or self.anchor[1] >= len(rows)):
            self.anchor = None
        self._go((min(self.tile[0], len(rows[0]) - 1), min(self.tile[1], len(rows) - 1)) if rows else self.tile)
        return True

    def point(self, at: Pointed) -> None:
        self._go(pointed(self.desk.state, at, self.tile))


def begin(desk: Desk) -> None:
    choices = [Choice("n", "draw a new one", partial(_resize, desk)), Choice("l", "load a file", partial(_load, desk))]
    desk.ask(MapEditor(desk) if desk.state.map else Menu("There is no map yet", choices))
