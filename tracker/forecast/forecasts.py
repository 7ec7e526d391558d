"""A forecast: the fight as it stands, and with one enemy more and one fewer."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from math import ceil

from rules.core.dice import Dice
from rules.core.draft import play
from rules.core.game import Game
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.state import Fight
from rules.core.words import Lookup, NoLookup
from tracker.fight.language import parse
from tracker.forecast.figures import Forecast
from tracker.forecast.plays import Cancelled, party_of
from tracker.forecast.workers import FIRST_PLAYS, Job, Workers

PLAYS = 2000
# On the screen, a forecast stops once its figure is good to so much either way.
SURE_WITHIN = 0.05
# The what-ifs only have to show a direction, so each gets this share of the plays.
WHAT_IF_SHARE = 4
# But a figure that stops early would leave them so few that they could point the wrong way.
_FEWEST_FOR_A_WHAT_IF = 100


def changed(game: Game, state: Fight, lines: Iterable[str], lookup: Lookup | None = None) -> Fight:
    for line in lines:
        state = play(game, state, parse(line, game, state, lookup or NoLookup()), Dice(0)).state
    return state


def require_a_fight(game: Game, state: Fight) -> None:
    if state.outcome:
        raise Refusal("This fight has ended. A rematch of it can be forecast.")
    if not all(game.sides_left(state)):
        raise Refusal("A forecast needs someone on each side who can fight.")


def caveats(game: Game, state: Fight) -> list[str]:
    found = game.tactics(state, lasting=True).caveats(state)
    if waiting := [name for name, who in state.combatants.items() if who.waiting and not who.due]:
        found.append(f"Waiting with no round set, and so left out: {listed(waiting, 'and')}.")
    return found


def is_sure(found: Forecast, within: float) -> bool:
    """Asked after each batch. How many of the first plays are made at once varies, so it is never asked of those."""
    low, high = found.interval
    return found.plays > 2 * FIRST_PLAYS and high - low <= 2 * within


def growing(
    workers: Workers, state: Fight, plays: int, seed: int, within: float = 0, so_far: Forecast | None = None
) -> Iterator[Forecast]:
    """With `within`, it stops once the interval is no more than that either way. It can go on from `so_far`."""
    game = workers.game
    require_a_fight(game, state)
    counts, rest = workers.first_plays(Job("", state, str(seed), range(so_far.plays if so_far else 0, plays)))
    if workers.cancelled():
        raise Cancelled
    found = so_far or Forecast(party_of(game, state), plays, {"": Counter()}, caveats(game, state), game.critical)
    what_ifs = {}
    for label, lines, _, _ in game.what_ifs(state):
        with suppress(Refusal):
            what_ifs[label] = changed(game, state, lines)
            found.counts.setdefault(label, Counter())
    found.counts[""].update(counts)
    most_each = ceil(plays / WHAT_IF_SHARE)
    found.wanted = plays + len(what_ifs) * most_each
    if counts:
        yield found
    for _, counts in workers.play([rest]):
        found.counts[""].update(counts)
        if within and is_sure(found, within):
            break
        yield found
    each = min(most_each, max(_FEWEST_FOR_A_WHAT_IF, ceil(found.plays / WHAT_IF_SHARE)))
    found.wanted = found.plays + len(what_ifs) * each
    yield found
    jobs = [Job(label, other, str(seed), range(found.plays_of(label), each)) for label, other in what_ifs.items()]
    for label, counts in workers.play(jobs):
        found.counts[label].update(counts)
        yield found


def forecast(
    game: Game,
    state: Fight,
    plays: int = PLAYS,
    seed: int = 0,
    workers: int | None = None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Iterator[Forecast]:
    """The figures so far, each time that they grow. The last are the same for any number of workers."""
    with Workers(game, workers, cancelled) as started, suppress(Cancelled):
        yield from growing(started, state, plays, seed)
