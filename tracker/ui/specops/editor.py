"""The map editor. Every stroke is a step, so it can be undone, in mid-fight too."""

from functools import partial

from rules.core.words import quote
from rules.specops.field import grid
from rules.specops.field.grid import Tile, name_of, tile_of
from tracker.ui.kit.lines import Line, Span, flow, key_hint
from tracker.ui.kit.prompt import Ask, Keys, Menu, MenuItem, Pointed, Prompt
from tracker.ui.pages.files import FilePicker, write_file
from tracker.ui.pages.items import ItemPicker
from tracker.ui.specops.map import Overlay
from tracker.ui.specops.pointing import pointed, stepped
from tracker.ui.specops.table import Desk

_BRUSHES = {".": "outdoors", ",": "indoors", "h": "half", "f": "full", "#": "wall", "+": "door", "-": "doorway"}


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
        # A tile's name as far as it is typed, and the rectangle that has been copied.
        self.spelled = self.copied = ""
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
        tools = [key_hint(" ", "drop the corner" if self.anchor else "corner")]
        tools += [key_hint(key, name) for key, name in (("o", "room"), ("i", "line"), ("a", "fill"), ("c", "copy"))]
        tools += [key_hint("v", f"paste {self.copied}")] if self.copied else []
        placing = (
            [key_hint("p", f"place {self.desk.selected}"), key_hint("tab", "next soldier")]
            if self.desk.selected
            else []
        )
        return flow([[Span(self._area.ljust(7), "bold")], *brushes, *tools, *placing], width)

    def hints(self) -> Keys:
        return [
            ("←↑↓→", "or a tile in capitals"),
            ("u", "undo"),
            ("k", "keep"),
            ("r", "resize"),
            ("l", "load"),
            ("s", "save"),
            ("y", "redo"),
        ]

    def _draw(self, line: str) -> None:
        self.desk.do(line)
        self.anchor = None

    def _with_a_brush(self, title: str, head: str) -> None:
        def draw(terrain: str) -> None:
            self.desk.ask(self)
            self._draw(f"{head} {terrain}")
            self._go(self.tile)

        self.desk.ask(Menu(title, [MenuItem(key, name, partial(draw, name)) for key, name in _BRUSHES.items()]))

    def _keep(self, name: str) -> None:
        self.desk.do(f"keep {quote(name)}")
        self.desk.say(f"{name} is on the library's shelf.", "good")

    def _spell(self, key: str) -> bool:
        if len(key) == 1 and key.isascii() and key.isupper():
            self.spelled = (self.spelled[-1:] if self.spelled.isalpha() else "") + key
        elif key.isdecimal() and self.spelled:
            spelled, self.spelled = self.spelled + key, ""
            self.tile, self.spelled = grid.on_map(self.desk.state.map, spelled), spelled
        else:
            self.spelled = ""
        return bool(self.spelled)

    def press(self, key: str) -> bool:
        desk = self.desk
        match key:
            case _ if self._spell(key):
                pass
            case _ if key in _BRUSHES:
                self._draw(f"paint {self._area} {_BRUSHES[key]}")
            case "i" | "a":
                self._with_a_brush(
                    *(
                        ("A line of", f"line {self._area}")
                        if key == "i"
                        else ("Fill with", f"fill {name_of(self.tile)}")
                    )
                )
            case "c":
                self.copied, self.anchor = self._area, None
            case "v" if self.copied:
                self._draw(f"copy {self.copied} {name_of(self.tile)}")
            case "k":
                desk.ask(
                    Ask(
                        "Keep this map as",
                        "With its enemies, and the squad's tiles as its entry.",
                        self._keep,
                        desk.encounter.name,
                    )
                )
            case " ":
                self.anchor = None if self.anchor else self.tile
            case "o":
                self._draw(f"room {self._area}")
            case "p":
                desk.do(f"place {quote(desk.who)} {name_of(self.tile)}")
            case "tab" | "shift+tab":
                desk.select_by(1 if key == "tab" else -1)
            case "u" | "y":
                desk.do("undo" if key == "u" else "redo")
            case "r" | "l":
                (_resize if key == "r" else _sources)(desk)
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


def _from_the_shelf(desk: Desk) -> None:
    desk.show(ItemPicker(desk.shell, desk.game, "Maps", ("map",), lambda item: desk.do(f"mission {quote(item.name)}")))


def _sources(desk: Desk) -> None:
    choices = [
        MenuItem("n", "draw a new one", partial(_resize, desk)),
        MenuItem("b", "from the library's shelf", partial(_from_the_shelf, desk)),
        MenuItem("l", "load a file", partial(_load, desk)),
    ]
    desk.ask(Menu("Another map", choices[1:]) if desk.state.map else Menu("There is no map yet", choices))


def begin(desk: Desk) -> None:
    if desk.state.map:
        desk.ask(MapEditor(desk))
    else:
        _sources(desk)
