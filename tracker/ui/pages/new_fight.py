"""The form for a new fight: its name, its game and its campaign."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rules.core.game import Game
from rules.core.names import folded, pick, valid_name
from rules.core.refusal import Refusal
from tracker.data_folder import DataFolder
from tracker.fight.script import house_line, new_fight
from tracker.games import GAMES, game_named
from tracker.store import Store, campaigns
from tracker.store.layout import Header
from tracker.store.party import Party
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.lines import Span
from tracker.ui.shell import Shell


class _Campaign(NamedTuple):
    name: str
    # The title of its game or setting.
    game: str


def _title_by_house(store: Store, game: Game, campaign: str) -> str:
    return game.title_under(DataFolder(store).house(game, campaign))


def _campaigns(store: Store) -> list[_Campaign]:
    """Those whose session is on, and then by their latest fight, which tells the setting if no house rule does."""
    headers = [fight.header for fight in store.fights.list() if fight.header and fight.header.carries]
    parties: list[Party] = []
    with suppress(Refusal):
        parties = store.parties.all()
    sources: list[Party | Header] = [*(party for party in parties if party.session), *headers, *parties]
    settings = {(header.ruleset, folded(header.campaign)): header.setting for header in reversed(headers)}
    found: dict[tuple[str, str], _Campaign] = {}
    for each in sources:
        if (key := (each.ruleset, folded(each.campaign))) not in found:
            game = game_named(each.ruleset)
            title = _title_by_house(store, game, each.campaign)
            if title == game.title:
                title = settings.get(key) or title
            found[key] = _Campaign(each.campaign, title)
    return list(found.values())


def _called(known: list[_Campaign], name: str) -> list[_Campaign]:
    return [each for each in known if each.name and folded(each.name) == folded(name)]


def _begin(shell: Shell, known: list[_Campaign], values: dict[str, str]) -> None:
    campaign = values["campaign"] and valid_name(values["campaign"])
    campaign = next((each.name for each in _called(known, campaign)), campaign)
    game, rules = game_called(values["game"])
    if not rules and (title := _title_by_house(shell.store, game, campaign)) != game.title:
        raise Refusal(
            f"The house rules of {campaign or 'your fights'} say {title}. Choose that game, or another campaign."
        )
    if campaign:
        found(shell.store, game, campaign, rules)
    encounter = new_fight(game, values["name"] or "New fight", campaign, DataFolder(shell.store))
    if rules and not rules.items() <= game.house(encounter.state).items():
        encounter.play(house_line(rules))
    shell.play_new(encounter)


def _with_its_game(known: list[_Campaign], changed: str, values: dict[str, str]) -> dict[str, str]:
    """A name that campaigns of two games have leaves the game as it is."""
    games = [each.game for each in _called(known, values["campaign"])]
    return {"game": games[0]} if changed == "campaign" and len(games) == 1 else {}


def _if_new(known: list[_Campaign], values: dict[str, str], _: str) -> list[Span]:
    """A slip would otherwise begin a campaign unnoticed."""
    name = values["campaign"]
    is_new = name and any(each.name for each in known) and not _called(known, name)
    return [Span(f"{name} would be a new campaign.", "warn")] if is_new else []


def new_fight_form(shell: Shell) -> Form:
    known = _campaigns(shell.store)
    usual = next((each for each in known if each.name), known[0] if known else _Campaign("", ""))
    hint = "It keeps a party between fights. Type a name, or ←→ to pick one."
    names = list(dict.fromkeys(each.name for each in known))
    fields = [
        Field("name", "Name", wide=True),
        game_field(usual.game),
        Field("campaign", "Campaign", usual.name, hint, wide=True, choices=names),
    ]
    form = Form("New fight", fields, partial(_begin, shell, known))
    form.follows = partial(_with_its_game, known)
    form.remarks = partial(_if_new, known)
    return form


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
