"""One play of a fight through the real rules, with both sides played by its game's tactics."""

from collections import Counter

from rules.core.dice import Dice
from rules.core.draft import Draft, play
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.roster import standing_sides
from rules.core.state import Fight

ROUND_LIMIT = 30
# How often each thing befell: a result, a length in rounds, or a fate with the name of whoever met it.
Counts = Counter[tuple[str, str | int]]


def _next_step(game: Game, state: Fight, dice: Dice) -> Draft | None:
    for command in game.tactics(state):
        try:
            return play(game, state, command, dice)
        except Refusal:
            continue
    return None


def play_out(game: Game, state: Fight, dice: Dice) -> Counts:
    """One play, as counts: its result, its length, and what befell each member of the party."""
    first, last = max(1, state.round), state.round
    party = [name for name, c in state.combatants.items() if c.side == game.party and not c.waiting]
    fates: set[tuple[str, str]] = set()
    standing = standing_sides(game.party, state.combatants.values())
    while all(standing) and state.round < first + ROUND_LIMIT and (draft := _next_step(game, state, dice)):
        last, state = state.round, draft.state
        for fact in draft.facts:
            if fact.TONE == "critical":
                fates.update(("critical", name) for name in fact.names() if name in party)
        # Only between turns: until then a save or a parry may bring back someone who has fallen.
        if state.active is None:
            standing = standing_sides(game.party, state.combatants.values())
            fates.update([("down", name) for name in party if state.combatants[name].state != "up"])
    fates.update(("dies", name) for name in party if state.combatants[name].state == "dead")
    result = "stalemate" if all(standing) else "wins" if standing[0] else "loses"
    return Counter([("result", result), ("rounds", max(1, last - first + 1)), *fates])
