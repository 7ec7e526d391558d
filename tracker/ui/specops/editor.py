"""The map editor. Every stroke is a step, so it can be undone, in mid-fight too."""

from functools import partial

from rules.core.items import Item
from rules.core.words import quote
from rules.specops.field import grid
from rules.specops.field.grid import Tile, name_of, tile_of
from rules.specops.turn.terrain import Place
from tracker.fight.encounter import Encounter
from tracker.ui.kit.lines import Line, Span, flow, key_hint
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Ask, Keys, Pointed, Prompt
from tracker.ui.pages.files import FilePicker, write_file
from tracker.ui.pages.items import ItemPicker
from tracker.ui.shell import Shell
from tracker.ui.specops import traces
from tracker.ui.specops.map import Overlay
from tracker.ui.specops.table import Controller
from tracker.ui.specops.tile_strips import pointed, stepped

_BRUSHES = {".": "outdoors", ",": "indoors", "h": "half", "f": "full", "#": "wall", "+": "door", "-": "doorway"}


def _load(controller: Controller) -> None:
    def chosen(path: object) -> None:
        controller.enter(f"map {quote(str(path))}")
        controller.ask(MapEditor(controller))

    controller.show(FilePicker("Load a map", chosen))


def _resize(controller: Controller) -> None:
    def answer(text: str) -> None:
        controller.enter(f"map {text}")
        controller.ask(MapEditor(controller))

    rows = controller.state.map
    controller.ask(
        Ask(
            "The map's size",
            "Columns x rows, up to 100x100.",
            answer,
            f"{len(rows[0])}x{len(rows)}" if rows else "18x9",
        )
    )


class MapEditor(Prompt):
    title = "Map editor"
    other_keys = (
        *((key, f"paint {name} on the tile, or on the whole rectangle") for key, name in _BRUSHES.items()),
        (" ", "set one corner of a rectangle; the cursor is the other"),
        ("o", "make the rectangle a room, with walls and a floor"),
        ("i", "draw a line from the corner to the cursor"),
        ("a", "fill all the like tiles that touch this one"),
        ("c", "copy the rectangle"),
        ("v", "paste it, with its top left at the cursor"),
        ("p", "place the selected soldier here, and go on to the next"),
        ("tab", "select the next soldier"),
        ("k", "keep the map on the library's shelf"),
        ("l", "take another map from the shelf or from a file"),
        ("s", "save the map as a file"),
        ("enter", "close the editor"),
    )

    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.anchor: Tile | None = None
        # A tile's name as far as it is typed, and the rectangle that has been copied.
        self.spelled = self.copied = ""
        self._go(tile_of((controller.selected and controller.state.combatants[controller.selected].at) or "A1"))

    def _go(self, tile: Tile) -> None:
        self.tile = tile
        area = grid.rectangle(self.anchor, tile) if self.anchor else ()
        self.overlay = Overlay(tile, dict.fromkeys(area, traces.CHOSEN))

    @property
    def _area(self) -> str:
        return ":".join(name_of(corner) for corner in (self.anchor, self.tile) if corner)

    def lines(self, width: int, height: int) -> list[Line]:
        brushes = [key_hint(key, name) for key, name in _BRUSHES.items()]
        tools = [key_hint(" ", "drop the corner" if self.anchor else "corner")]
        tools += [key_hint(key, name) for key, name in (("o", "room"), ("i", "line"), ("a", "fill"), ("c", "copy"))]
        tools += [key_hint("v", f"paste {self.copied}")] if self.copied else []
        placing = (
            [key_hint("p", f"place {self.controller.selected}"), key_hint("tab", "next soldier")]
            if self.controller.selected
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
        self.controller.enter(line)
        self.anchor = None

    def _with_a_brush(self, title: str, head: str) -> None:
        def draw(terrain: str) -> None:
            self.controller.ask(self)
            self._draw(f"{head} {terrain}")
            self._go(self.tile)

        self.controller.ask(Menu(title, [MenuItem(key, name, partial(draw, name)) for key, name in _BRUSHES.items()]))

    def _keep(self, name: str) -> None:
        self.controller.enter(f"keep {quote(name)}")
        self.controller.say(f"{name} is on the library's shelf.", "good")

    def _spell(self, key: str) -> bool:
        if len(key) == 1 and key.isascii() and key.isupper():
            self.spelled = (self.spelled[-1:] if self.spelled.isalpha() else "") + key
        elif key.isdecimal() and self.spelled:
            spelled, self.spelled = self.spelled + key, ""
            self.tile, self.spelled = grid.on_map(self.controller.state.map, spelled), spelled
        else:
            self.spelled = ""
        return bool(self.spelled)

    def press(self, key: str) -> bool:
        controller, has_spelled = self.controller, bool(self.spelled)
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
                controller.ask(
                    Ask(
                        "Keep this map as",
                        "With its enemies, and the squad's tiles as its entry.",
                        self._keep,
                        controller.encounter.name,
                    )
                )
            case " ":
                self.anchor = None if self.anchor else self.tile
            case "o":
                self._draw(f"room {self._area}")
            case "p":
                controller.do(Place(controller.who, name_of(self.tile)))
                controller.select_by(1)
            case "tab" | "shift+tab":
                controller.select_by(1 if key == "tab" else -1)
            case "u" | "y":
                (controller.undo if key == "u" else controller.redo)()
            case "r" | "l":
                (_resize if key == "r" else _sources)(controller)
            case "s":
                write_file(
                    controller.shell,
                    "Save the map",
                    controller.encounter.name,
                    "map",
                    partial(grid.write_map, controller.state.map),
                )
            case "enter" if has_spelled:
                pass
            case "enter":
                self.close()
            case _ if tile := stepped(controller.state, self.tile, key):
                self.tile = tile
            case _:
                return False
        rows = controller.state.map
        if not rows:
            self.close()
        elif self.anchor and (self.anchor[0] >= len(rows[0]) or self.anchor[1] >= len(rows)):
            self.anchor = None
        self._go((min(self.tile[0], len(rows[0]) - 1), min(self.tile[1], len(rows) - 1)) if rows else self.tile)
        return True

    def point(self, at: Pointed) -> None:
        self._go(pointed(self.controller.state, at, self.tile))


def _from_the_shelf(controller: Controller) -> None:
    controller.show(
        ItemPicker(
            controller.shell,
            controller.game,
            "Maps",
            ("map",),
            lambda item: controller.enter(f"mission {quote(item.name)}"),
        )
    )


def _sources(controller: Controller) -> None:
    choices = [
        MenuItem("n", "draw a new one", partial(_resize, controller)),
        MenuItem("b", "from the library's shelf", partial(_from_the_shelf, controller)),
        MenuItem("l", "load a file", partial(_load, controller)),
    ]
    controller.ask(Menu("Another map", choices[1:]) if controller.state.map else Menu("There is no map yet", choices))


def begin(controller: Controller) -> None:
    if controller.state.map:
        controller.ask(MapEditor(controller))
    else:
        _sources(controller)


def open_from_the_library(shell: Shell, item: Item) -> None:
    """A map is drawn in a fight, so this begins one that has it."""

    def load(controller: Controller) -> None:
        controller.enter(f"mission {quote(item.name)}")
        controller.ask(MapEditor(controller))
        controller.say("k keeps your changes in the library.", "good")

    shell.play_new(Encounter.new("specops", item.name), load)
