"""The question of which game is played. A setting of a game counts as one, and brings its house rules."""

from collections.abc import Mapping

from rules.core.game import Game
from rules.core.names import folded, pick
from tracker.games import GAMES, game_named
from tracker.store import Store, campaigns
from tracker.ui.kit.form import Field


def _games() -> dict[str, tuple[Game, Mapping[str, str]]]:
    games = [game_named(key) for key in GAMES]
    plain: dict[str, tuple[Game, Mapping[str, str]]] = {game.title: (game, {}) for game in games}
    return plain | {title: (game, rules) for game in games for title, rules in game.settings.items()}


def game_field(title: str = "") -> Field:
    titles = list(_games())
    return Field("game", "Game", title or titles[0], choices=titles)


def game_called(title: str) -> tuple[Game, dict[str, str]]:
    typed = folded(title.replace(" ", ""))
    begun = [each for each in _games() if folded(each.replace(" ", "")).startswith(typed)]
    game, rules = _games()[begun[0] if len(begun) == 1 else pick(title, _games(), "game")]
    return game, dict(rules)


def found(store: Store, game: Game, campaign: str, rules: dict[str, str]) -> None:
    """A campaign that is there already, if only by its fights, keeps the setting that it has."""
    party = store.parties.of(game, campaign)
    if rules and not (party.house or party.history or campaigns.fights_of(store, party)):
        store.parties.keep_house(game, campaign, rules)
