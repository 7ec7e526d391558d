"""A forecast: the fight as it stands, and with one enemy more and one fewer."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from rules.core.dice import Dice
from rules.core.draft import play
from rules.core.game import Game
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.roster import standing_sides
from rules.core.state import Fight
from rules.core.words import Lookup, NoLookup
from tracker.fight.language import parse
from tracker.forecast.figures import Forecast
from tracker.forecast.plays import Cancelled, party_of
from tracker.forecast.workers import Job, Workers

# The what-ifs only have to show a direction, so each gets this share of the plays.
WHAT_IF_SHARE = 4


def changed(game: Game, state: Fight, lines: Iterable[str], lookup: Lookup | None = None) -> Fight:
    for line in lines:
        state = play(game, state, parse(line, game, state, lookup or NoLookup()), Dice(0)).state
    return state


def require_a_fight(game: Game, state: Fight) -> None:
    if state.outcome:
        raise Refusal("This fight has ended. A rematch of it can be forecast.")
    if not all(standing_sides(game.party, state.combatants.values())):
        raise Refusal("A forecast needs someone standing on each side.")


def caveats(game: Game, state: Fight) -> list[str]:
    found = game.tactics(state, lasting=True).caveats(state)
    if waiting := [name for name, who in state.combatants.items() if who.waiting]:
        found.append(f"Waiting, and so left out: {listed(waiting, 'and')}.")
    return found


def growing(workers: Workers, state: Fight, plays: int, seed: int) -> Iterator[Forecast]:
    game = workers.game
    require_a_fight(game, state)
    bare = game.bare(state)
    counts, rest = workers.first_plays(Job("", bare, str(seed), range(plays)))
    if workers.cancelled():
        raise Cancelled
    found, jobs = Forecast(party_of(game, state), plays, {"": counts}, caveats(game, state)), [rest]
    for label, lines, _, _ in game.what_ifs(state):
        with suppress(Refusal):
            jobs.append(Job(label, changed(game, bare, lines), str(seed), range(-(-plays // WHAT_IF_SHARE))))
            found.counts[label], found.wanted = Counter(), found.wanted + len(jobs[-1].plays)
    if counts:
        yield found
    for label, counts in workers.play(jobs):
        found.counts[label].update(counts)
        yield found


def forecast(
    game: Game,
    state: Fight,
    plays: int = 2000,
    seed: int = 0,
    workers: int | None = None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Iterator[Forecast]:
    """The figures so far, each time that they grow. The last are the same for any number of workers."""
    with Workers(game, workers, cancelled) as started, suppress(Cancelled):
        yield from growing(started, state, plays, seed)
