"""From a line to a command."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from rules.core import limits
from rules.core.draft import Command, Force
from rules.core.game import Game
from rules.core.names import did_you_mean, folded, one_line, valid_name
from rules.core.refusal import Refusal
from rules.core.state import Fight
from rules.core.verbs import Verb
from rules.core.words import Chosen, Lookup, Words, tokens
from tracker.fight.language import verbs
from tracker.games import GAMES, game_named


@cache
def _verbs(game: Game) -> dict[str, Verb]:
    return {**verbs.verb.by_word, **game.verbs}


def usages(game: Game | None) -> dict[str, tuple[str, str]]:
    """How each word is written and what it does: a game's own, or with no game the shared ones."""
    table = game.verbs if game else verbs.verb.by_word
    return ({} if game else verbs.ABOUT_THE_FIGHT) | {word: (verb.usage, verb.help) for word, verb in table.items()}


def first_word(line: str) -> tuple[str, str]:
    if len(line) > limits.LINE:
        raise Refusal(f"A line has at most {limits.LINE:,} characters; this one has {len(line):,}.")
    word, rest = [*line.split(None, 1), "", ""][:2]
    return word.lower(), rest


def read_new(line: str, lookup: Lookup) -> tuple[Game, str, str]:
    """The game, name and campaign of a `new` line."""
    words: Words = Words(first_word(line)[1], Fight(), lookup)
    game = game_named(words.choice(GAMES, "game"))
    name, campaign = words.name(), words.option("campaign")
    words.finish()
    return game, name, valid_name(campaign) if campaign else ""


class Reading(NamedTuple):
    command: Command
    # With their places in the whole line.
    chosen: list[Chosen]


def parse(line: str, game: Game, state: Fight, lookup: Lookup) -> Command:
    return read(line, game, state, lookup).command


def read(line: str, game: Game, state: Fight, lookup: Lookup) -> Reading:
    word, rest = first_word(line)
    forced = word == "force"
    if forced:
        word, rest = first_word(rest)
    table = _verbs(game)
    if word not in table:
        if word in verbs.ABOUT_THE_FIGHT or not word:
            raise Refusal(f"`{word}` cannot stand here." if word else "The line is empty.")
        hint = did_you_mean(word, [*table, *verbs.ABOUT_THE_FIGHT])
        raise Refusal(f'"{one_line(word)[:30]}" is not a command of {game.title}.{hint}')
    words = Words(rest, state, lookup)
    command = table[word].read(words)
    words.finish()
    before = len(line) - len(rest)
    chosen = [
        each._replace(start=each.start + before, end=each.end + before) if each.end else each for each in words.chosen
    ]
    return Reading(Force(command) if forced else command, chosen)


def completions(line: str, game: Game, state: Fight, lookup: Lookup) -> tuple[int, list[str]]:
    """Where the word being typed starts, and what it could become."""
    start = next((token.start for token in tokens(line)[-1:] if token.end == len(line)), len(line))
    if line.count('"') % 2:
        start = line.rindex('"')
    word, rest = first_word(line[:start])
    if word == "force":
        word, rest = first_word(rest)
    table = _verbs(game)
    options = [] if word else [*table, *verbs.ABOUT_THE_FIGHT]
    if word in table:
        words = Words(rest, state, lookup)
        with suppress(Refusal):
            table[word].read(words)
        options = words.expected + [f"{key}=" for key in game.house(state) if word in ("house", "campaign")]
    typed = folded(line[start:].lstrip('"'))
    found = [option for option in dict.fromkeys(options) if folded(option.lstrip('"')).startswith(typed)]
    # A word that the line needs comes before any option that it may have, and the commonest verb before the others.
    return start, sorted(found, key=lambda option: (option.endswith("="), option != "attack"))
