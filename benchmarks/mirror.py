"""The tactics against those of commit f8ade7b, with the same line-up on both sides."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from benchmarks.line_ups import MIRRORS
from benchmarks.rows import Row
from benchmarks.simple import genesys, specops
from rules.core.dice import Dice
from rules.core.draft import Command, play
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.roster import standing_sides
from rules.core.state import Fight
from rules.core.tactics import Player, Response, Tactics
from tracker.data_folder import DataFolder
from tracker.fight.script import run_script
from tracker.forecast.plays import ROUND_LIMIT, next_plan
from tracker.store import Store

PLAYS = 400
_SIMPLE: dict[str, Callable[[Any], Iterator[Command]]] = {"genesys": genesys.tactics, "specops": specops.tactics}


class _Duel:
    """In the other's turn, each side answers a hit as its own tactics would."""

    def __init__(self, game: Game, tactics: Tactics, state: Fight, ours: str, seed: int) -> None:
        self.game, self.tactics, self.state, self.ours, self.dice = game, tactics, state, ours, Dice(seed)
        self.theirs = [name for name, who in state.combatants.items() if who.side != ours]

    def take(self, command: Command) -> bool:
        with suppress(Refusal):
            self.state = play(self.game, self.state, command, self.dice).state
            return True
        return False

    def simple_answers(self, choices: list[Response]) -> None:
        """They know a parry and a kevlar save."""
        for command in _SIMPLE[self.game.key](self.state):
            if type(command).__name__ in ("Parry", "Kevlar") and getattr(command, "who", choices[0].who) in self.theirs:
                self.take(command)
                return

    def our_answers(self) -> None:
        for answer in self.tactics.answers(self.state):
            if answer.who and answer.who not in self.theirs and answer.wanted and self.take(answer.command):
                return

    def simple_turn(self) -> None:
        for _ in range(50):
            command = next(each for each in _SIMPLE[self.game.key](self.state) if self.take(each))
            if type(command).__name__ == "Next":
                return
            self.our_answers()

    def is_won(self) -> bool:
        player: Player = Player(self.tactics, lambda: self.state, self.take, self.theirs)
        self.take(self.tactics.start())
        while all(standing := standing_sides(self.ours, self.state.combatants.values())):
            if self.state.round > ROUND_LIMIT:
                return False
            actors = self.tactics.actors(self.state)
            if actors and actors[0].side != self.ours:
                self.simple_turn()
                continue
            for choices in player.turn(next_plan(self.tactics, self.state)):
                self.simple_answers(choices)
        return standing[0]


def share_won(script: str, folder: Path, plays: int) -> float:
    """The tactics play each side in half of the fights. A stalemate counts against them."""
    encounter = run_script(script, DataFolder(Store(folder)))[0][0]
    game, state = encounter.game, encounter.state
    tactics, sides = game.tactics(state, lasting=True), sorted({who.side for who in state.combatants.values()})
    return sum(_Duel(game, tactics, state, sides[seed % 2], seed).is_won() for seed in range(plays)) / plays


def measure(folder: Path) -> Iterator[Row]:
    for name, script in MIRRORS.items():
        won = 100 * share_won(script, folder, PLAYS)
        yield Row(f"mirror fights won in 100, against f8ade7b's tactics: {name}", won, 60, f"{PLAYS} fights", True)
