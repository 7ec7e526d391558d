"""The form for a new fight: its name, its game and its campaign."""

from contextlib import suppress
from functools import partial

from rules.core.names import folded, valid_name
from rules.core.refusal import Refusal
from tracker.data_folder import DataFolder
from tracker.fight.script import house_line, new_fight
from tracker.games import GAMES, game_named
from tracker.store import Store
from tracker.store.party import Party
from tracker.ui.kit.form import Field, Form
from tracker.ui.pages.new_campaign import found, game_called, game_field
from tracker.ui.shell import Shell


def _begin(shell: Shell, values: dict[str, str]) -> None:
    campaign = values["campaign"] and valid_name(values["campaign"])
    game, rules = game_called(values["game"])
    if campaign:
        found(shell.store, game, campaign, rules)
    encounter = new_fight(game, values["name"] or "New fight", campaign, DataFolder(shell.store))
    if rules and not rules.items() <= game.house(encounter.state).items():
        encounter.play(house_line(rules))
    shell.play_new(encounter)


def _game_of(store: Store, ruleset: str, campaign: str) -> Field:
    game = game_named(ruleset)
    return game_field(game, DataFolder(store).house(game, campaign))


def _with_its_game(store: Store, parties: list[Party], changed: str, values: dict[str, str]) -> dict[str, str]:
    """A name that campaigns of two games have leaves the game as it is."""
    named = [party for party in parties if party.campaign and folded(party.campaign) == folded(values["campaign"])]
    if changed != "campaign" or len(named) != 1:
        return {}
    return {"game": _game_of(store, named[0].ruleset, named[0].campaign).value}


def new_fight_form(shell: Shell) -> Form:
    """It begins with the campaign whose session is on, or else with that of the latest fight."""
    store = shell.store
    last = next((fight.header for fight in store.fights.list() if fight.header and fight.header.carries), None)
    parties: list[Party] = []
    with suppress(Refusal):
        parties = store.parties.all()
    playing = [party.campaign for party in parties if party.session]
    known = list(dict.fromkeys([*playing, *([last.campaign] if last else []), *(party.campaign for party in parties)]))
    usual = next(filter(None, known), "")
    rulesets = [party.ruleset for party in parties if party.session and party.campaign == usual]
    ruleset = (rulesets or [last.ruleset if last else parties[0].ruleset if parties else GAMES[0]])[0]
    hint = "Its party is kept from fight to fight. Type a name, or ←→ for those that you have."
    campaign = Field("campaign", "Campaign", usual, hint, wide=True, choices=known)
    fields = [Field("name", "Name", wide=True), _game_of(store, ruleset, usual), campaign]
    form = Form("New fight", fields, partial(_begin, shell))
    form.follows = partial(_with_its_game, store, parties)
    return form
