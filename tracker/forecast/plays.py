"""One play of a fight through the real rules, with both sides played by its game's tactics."""

from collections import Counter
from collections.abc import Callable
from operator import attrgetter

from rules.core.briefing import reinforcements_due
from rules.core.dice import Dice
from rules.core.draft import Command, Force, play
from rules.core.facts import Fact
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.roster import Reveal
from rules.core.state import Fight
from rules.core.tactics import Plan, Player, Tactics

ROUND_LIMIT = 30
_STATE = attrgetter("state")
# How often each thing befell: a result, a length in rounds, or a fate with the name of whoever met it.
Counts = Counter[tuple[str, str | int]]


class Cancelled(Exception):
    pass


class _Play:
    """It keeps no history."""

    def __init__(self, game: Game, state: Fight, dice: Dice) -> None:
        self.game, self.state, self.dice = game, state, dice
        self.facts: list[Fact] = []

    def now(self) -> Fight:
        return self.state

    def attempt(self, command: Command) -> bool:
        try:
            draft = play(self.game, self.state, command, self.dice)
        except Refusal:
            return False
        self.state = draft.state
        self.facts += draft.facts
        return True

    def injured(self) -> set[str]:
        return {name for fact in self.facts if fact.TONE == "critical" for name in fact.names()}


def next_plan(tactics: Tactics, state: Fight) -> Plan | None:
    """A slot goes to the first who may take it. Weighing them all, as a suggestion does, would cost too much here."""
    actors = tactics.actors(state)
    return next(tactics.plans(state, actors[0])) if actors else None


def play_out(
    game: Game, tactics: Tactics, state: Fight, dice: Dice, cancelled: Callable[[], bool] = lambda: False
) -> Counts:
    """One play, as counts: its result, its length, and what befell each member of the party."""
    first, last, party = max(1, state.round), state.round, party_of(game, state)
    table = _Play(game, state, dice)
    player: Player = Player(tactics, table.now, table.attempt)
    if not state.round:
        table.attempt(Force(tactics.start()))
    fallen: set[str] = set()
    states: list[str] = []
    standing, is_reinforced = game.sides_left(state), any(who.due for who in state.combatants.values())
    while all(standing) and table.state.round < first + ROUND_LIMIT:
        if cancelled():
            raise Cancelled
        if is_reinforced and (due := reinforcements_due(table.state)):
            table.attempt(Reveal(tuple(due)))
        state = table.state
        player.play_through(next_plan(tactics, state))
        if table.state is state:
            break
        last = state.round
        everyone = table.state.combatants
        before, states = states, list(map(_STATE, everyone.values()))
        if states != before or is_reinforced:
            standing = game.sides_left(table.state)
            fallen.update([name for name in party if name in everyone and everyone[name].state != "up"])
    everyone, injured = table.state.combatants, table.injured()
    fates = [("down", name) for name in fallen] + [("critical", name) for name in party if name in injured]
    fates += [("dies", name) for name in party if name in everyone and everyone[name].state == "dead"]
    result = "stalemate" if all(standing) else "wins" if standing[0] else "loses"
    return Counter([("result", result), ("rounds", max(1, last - first + 1)), *fates])


def party_of(game: Game, state: Fight) -> list[str]:
    return [name for name, who in state.combatants.items() if who.side == game.party and (who.due or not who.waiting)]
