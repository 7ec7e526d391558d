"""The commands that open the app."""

import click

from tracker.cli.options import Options, command, fight_names, name_argument, open_app, players_option, saved_fight
from tracker.games import GAMES
from tracker.store import examples


@command("demo")
@click.argument("game", type=click.Choice([*GAMES, *examples.FURTHER], case_sensitive=False), default=GAMES[0])
def _demo(options: Options, game: str) -> None:
    """Play an example fight."""
    open_app(options, "demo", game)


@command("open")
@name_argument
def _open(options: Options, name: str) -> None:
    """Carry on with a saved fight."""
    open_app(options, "open", options.store.fights.find(name))


@command("replay")
@name_argument
@players_option
def _replay(options: Options, name: str, players: bool) -> None:
    """Replay a saved fight, or any save file. It never writes."""
    open_app(options, "replay", saved_fight(options, name, players), players)


@command("watch")
@click.argument("name", required=False, shell_complete=fight_names)
def _watch(options: Options, name: str | None) -> None:
    """The players' view of the fight that is being played."""
    open_app(options, "watch", options.store.fights.find(name) if name else None)
