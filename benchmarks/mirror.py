"""The tactics against themselves held to weapons alone, with the same line-up on both sides."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from benchmarks.line_ups import MIRRORS
from benchmarks.rows import Row
from rules.core.dice import Dice
from rules.core.draft import Command, play
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.state import Fight
from rules.core.tactics import Plan, Player, Tactics
from tracker.data_folder import DataFolder
from tracker.fight.script import run_script
from tracker.forecast.plays import ROUND_LIMIT, next_plan
from tracker.store import Store

PLAYS = 400
# What is neither a weapon's use nor a way to it.
_BEYOND_WEAPONS = (
    *("UseFeature", "UseOnRoll", "Cast", "Concentrate", "Power", "Painkiller", "Medicine", "DirectFire", "Repair"),
    *("Counterspell", "Plant"),
    *("Use", "Detonate", "Aid", "Stabilize", "AddStar", "Kevlar", "QuickReload"),
)


def _is_beyond_weapons(command: Command | None) -> bool:
    return type(command).__name__ in _BEYOND_WEAPONS


class _Duel:
    """Both sides have the same tactics. The other one passes over whatever is beyond its weapons."""

    def __init__(self, game: Game, tactics: Tactics, state: Fight, ours: str, seed: int) -> None:
        self.game, self.tactics, self.state, self.ours, self.dice = game, tactics, state, ours, Dice(seed)
        self.theirs = [name for name, who in state.combatants.items() if who.side != ours]

    def take(self, command: Command) -> bool:
        with suppress(Refusal):
            self.state = play(self.game, self.state, command, self.dice).state
            return True
        return False

    def _plan(self) -> Plan | None:
        actors = self.tactics.actors(self.state)
        if not actors or actors[0].side == self.ours:
            return next_plan(self.tactics, self.state)
        plan = next(each for each in self.tactics.plans(self.state, actors[0]) if not _is_beyond_weapons(each.rolled))
        return replace(plan, steps=tuple(step for step in plan.steps if not _is_beyond_weapons(step.command)))

    def is_won(self) -> bool:
        player: Player = Player(self.tactics, lambda: self.state, self.take, self.theirs)
        self.take(self.tactics.start())
        while all(standing := self.game.standing(self.state)):
            if self.state.round > ROUND_LIMIT:
                return False
            for choices in player.turn(self._plan()):
                for choice in choices:
                    if choice.wanted and not _is_beyond_weapons(choice.command):
                        self.take(choice.command)
        return standing[0] if self.ours == self.game.party else standing[1]


def share_won(script: str, folder: Path, plays: int) -> float:
    """The tactics play each side in half of the fights. A stalemate counts against them."""
    encounter = run_script(script, DataFolder(Store(folder)))[0][0]
    game, state = encounter.game, encounter.state
    tactics, sides = game.tactics(state, lasting=True), sorted({who.side for who in state.combatants.values()})
    return sum(_Duel(game, tactics, state, sides[seed % 2], seed).is_won() for seed in range(plays)) / plays


def measure(folder: Path) -> Iterator[Row]:
    for name, script in MIRRORS.items():
        won = 100 * share_won(script, folder, PLAYS)
        yield Row(f"mirror fights won in 100, against weapons alone: {name}", won, 60, f"{PLAYS} fights", True)
