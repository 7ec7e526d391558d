"""Replay: the same panes, at any step. It never writes."""

from bisect import bisect_left, bisect_right
from functools import cached_property, partial

from textual.timer import Timer

from rules.core.events import touched
from rules.core.names import folded, whole
from rules.core.refusal import Refusal
from rules.core.state import Fight, Fighter
from tracker.fight import branches
from tracker.fight.encounter import Encounter
from tracker.ui.board.base import Board
from tracker.ui.board.steps import StepPicker
from tracker.ui.controller import View
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.lines import Line, Span, spread
from tracker.ui.kit.prompt import Ask, Prompt
from tracker.ui.kit.reader import KeyHelp, Reader
from tracker.ui.kit.screens import key_bar

SPEEDS = (0.5, 1, 2, 4, 8)
# Where two fall on one cell of the timeline, the later one here is shown.
_MARKS = {"critical": ("♦", "bad"), "fall": ("✗", "warn"), "death": ("†", "bad")}
KEYS = (
    ("←→", "step"),
    ("[ ]", "turn"),
    ("{ }", "round"),
    (" ", "play"),
    ("g", "go to"),
    ("/", "search"),
    ("l", "steps"),
    ("v", "sheet"),
    ("f", "fork"),
    ("w", "only the selected"),
    ("n", "next match"),
    ("N", "previous match"),
    ("+ -", "speed"),
    ("Home End", "first and last step"),
    ("1-9 ↑↓", "select"),
    ("O", "rematch"),
    ("z", "one pane at a time"),
)


class ReplayScreen(Board):
    strip_rows = 4

    def __init__(self, encounter: Encounter, for_players: bool = False) -> None:
        view = View(encounter)
        view.highlights, view.for_players = True, for_players
        super().__init__(view)
        self.encounter, self.last = encounter, len(encounter.path)
        self.facts = list(encounter.log())
        self.marks: dict[str, list[int]] = {}
        for number, fact in self.facts:
            if fact.tone():
                self.marks.setdefault(fact.tone(), []).append(number)
        self.amended = branches.amended_steps(encounter)
        self.asking: Prompt | None = None
        self.wanted, self.speed = "", 1
        self._player: Timer | None = None
        encounter.seek(self.marks.get("round", [1])[0])

    def corner(self) -> Line:
        return [Span("replay ", "effect"), Span(f"step {self.encounter.step} of {self.last}", "muted")]

    def _timeline(self, width: int) -> list[Line]:
        def x(number: int) -> int:
            return (number - 1) * (width - 1) // max(1, self.last - 1)

        here, above = x(self.encounter.step), [" "] * (width + 9)
        cells = [("━", "party") if at <= here else ("─", "faint") for at in range(width)]
        for number in self.marks.get("round", ()):
            at, state = x(number), self.encounter.state_at(number)
            cells[at] = "┼", cells[at][1]
            if not state.outcome and above[max(0, at - 1)] == above[at] == " ":
                above[at : at + len(f"R{state.round}")] = f"R{state.round}"
        for kind, mark in _MARKS.items():
            for number in self.marks.get(kind, ()):
                cells[x(number)] = mark
        cells[here] = "●", "key"
        steps = (1 + -(-at * (self.last - 1) // max(1, width - 1)) for at in range(width))
        track = [Span(*cell, partial(self.go, number)) for cell, number in zip(cells, steps, strict=True)]
        return [[Span("".join(above[:width]), "muted")], track]

    def _strip(self, width: int, height: int) -> list[Line]:
        playing = Span(
            f"{'▶ playing' if self._player else 'paused'} {SPEEDS[self.speed]}×", "good" if self._player else ""
        )
        line = self.encounter.step_at(self.encounter.step).line
        legend = [
            span for kind, (mark, ink) in _MARKS.items() for span in (Span(f"  {mark}", ink), Span(f" {kind}", "muted"))
        ]
        mark = Span("  amended" if self.encounter.step in self.amended else "", "effect")
        return [*self._timeline(width), spread([playing, mark, Span(f"  {line}", "muted")], legend, width)]

    def strip_lines(self, width: int, height: int) -> list[Line]:
        self.strip.title = self.asking.title if self.asking else "Timeline"
        return self.with_message(self.asking.lines if self.asking else self._strip, width, height)

    def key_line(self, width: int) -> Line:
        if self.asking:
            return key_bar(self.asking.hints(), [("escape", "back")], width)
        return key_bar(KEYS, [("?", "keys"), ("q", "leave")], width)

    def go(self, number: int) -> None:
        self.encounter.seek(max(1, min(self.last, number)))

    def _jump(self, stops: list[int], by: int) -> None:
        here = self.encounter.step
        at = bisect_right(stops, here) if by > 0 else bisect_left(stops, here) - 1
        self.go(stops[at] if 0 <= at < len(stops) else self.last if by > 0 else 1)

    def _step(self, by: int) -> None:
        if only := self.view.only:
            self._jump([number for number, fact in self.facts if only in fact.names()], by)
        else:
            self.go(self.encounter.step + by)

    def _go_to(self, text: str) -> None:
        if text[:1].lower() == "r":
            rounds = [n for n in self.marks.get("round", []) if not self.encounter.state_at(n).outcome]
            self.go(rounds[whole(text.lower().lstrip("round "), "the round", 1, len(rounds)) - 1])
        else:
            self.go(whole(text, "the step", 1, self.last))

    @cached_property
    def _searched(self) -> list[tuple[int, str]]:
        """The log, and each word that a card shows at the step where it first does."""
        found = [(number, fact.sentence()) for number, fact in self.facts]
        for number in range(2, self.last + 1):
            before, after = self.encounter.state_at(number - 1), self.encounter.state_at(number)
            for who in touched(before, after):
                was = self._on_the_card(before, before.combatants[who.name]) if who.name in before.combatants else set()
                found += [(number, f"{who.name} is {word}") for word in self._on_the_card(after, who) - was]
        return [(number, folded(said)) for number, said in found]

    def _on_the_card(self, state: Fight, who: Fighter) -> set[str]:
        conditions = self.encounter.game.describe(state, who).get("conditions", ())
        return {who.state, who.veiled, *map(str, conditions)} - {"up", ""}

    def _sheet(self) -> None:
        who = self.view.state.combatants.get(self.view.selected)
        if who is None or who.veiled:
            raise Refusal("The players' replay has no sheet of an enemy." if who else "Nobody is here yet.")
        self.shell.show(Reader(who.name, partial(game_ui_of(self.view.game).stat_block, self.view.state, who)))

    def _search(self, text: str, by: int = 1) -> None:
        self.wanted = text
        words = folded(text).split()
        found = sorted({n for n, said in self._searched if words and all(word in said for word in words)})
        if not found:
            raise Refusal(f'"{text}" is not in the log.' if text else "/ searches the log.")
        later = [number for number in found[::by] if by * number > by * self.encounter.step]
        self.go((later or found[::by])[0])
        self.say(
            f'"{text}": {found.index(self.encounter.step) + 1} of {len(found)}. n and N go to the others.', "muted"
        )

    def _play(self, playing: bool) -> None:
        if self._player:
            self._player.stop()
        self._player = self.set_interval(1 / SPEEDS[self.speed], partial(self.attempt, self._tick)) if playing else None

    def _tick(self) -> None:
        self._step(1)
        if self.encounter.step == self.last:
            self._play(False)

    def _play_on(self, key: str) -> None:
        if self.view.for_players:
            raise Refusal("The players' replay lacks the enemies' numbers, so it cannot be played on.")
        self.shell.play_new(
            branches.fork(self.encounter, self.encounter.step) if key == "f" else branches.rematch(self.encounter)
        )

    def press(self, key: str) -> None:
        if asking := self.asking:
            if not asking.press(key) and key == "escape":
                asking.close()
            self.asking = None if asking.closed else asking
            return
        match key:
            case "left" | "right":
                self._step(1 if key == "right" else -1)
            case "[" | "]" | "{" | "}":
                self._jump(self.marks.get("turn" if key in "[]" else "round", []), 1 if key in "]}" else -1)
            case "home" | "end":
                self.go(1 if key == "home" else self.last)
            case " ":
                if self.encounter.step == self.last:
                    self.go(1)
                self._play(not self._player)
            case "+" | "=" | "-":
                self.speed = max(0, min(len(SPEEDS) - 1, self.speed + (-1 if key == "-" else 1)))
                self._play(bool(self._player))
            case "g":
                self.asking = Ask("Go to", f"A step from 1 to {self.last}, or a round, as in r2.", self._go_to)
            case "/":
                self.asking = Ask("Search the log", "A name, a weapon, an injury...", self._search)
            case "n" | "N":
                self._search(self.wanted, 1 if key == "n" else -1)
            case "w":
                self.view.only = "" if self.view.only else self.view.selected
            case "f" | "O":
                self._play_on(key)
            case "l":
                self.shell.show(StepPicker(self.view, self.amended, self.go))
            case "v":
                self._sheet()
            case "z":
                self.zoom()
            case "?":
                self.shell.show(KeyHelp("Replay", KEYS))
            case "q" | "escape":
                self.shell.back()
            case _:
                self.look_around(key)

    def paste(self, text: str) -> None:
        if self.asking:
            self.asking.paste(text)
