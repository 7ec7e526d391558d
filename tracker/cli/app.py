"""The commands that open the app."""

from contextlib import suppress

import click

from rules.core.refusal import Refusal
from tracker.cli.options import Options, command, fight_names, name_argument, open_app, players_option, saved_fight
from tracker.games import GAMES
from tracker.store import examples

# What its address is kept under, beside those of the campaigns.
_OF_THE_TV = "tv"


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


@command("serve")
@click.argument("name", required=False, shell_complete=fight_names)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), help="0 takes any free one.")
def _serve(options: Options, name: str | None, host: str, port: int | None) -> None:
    """The players' view as a web page, for a TV or a stream. With no name, of whichever fight is being played."""
    import asyncio

    from tracker.phones import networks
    from tracker.phones.room import Room
    from tracker.phones.server import Server
    from tracker.views.live_fight import Follower

    fights, address = options.store.fights, options.store.addresses.get(_OF_THE_TV)
    fight = fights.find(name) if name else None
    if fight:
        fights.read(fight)
    room = Room(address.token, Follower(fights, fight).poll, seconds=0.05)
    with networks.listen(host, port, address.port) as listening:
        address.port = listening.getsockname()[1]
        try:
            options.store.addresses.keep(_OF_THE_TV, address)
        except (OSError, Refusal):
            options.say("The data folder cannot be written to, so the address will be another next time.", err=True)
        options.say(networks.address_of(host, address.port, room.token))
        options.say(f"Listening on {networks.Network(host)}. Ctrl+C stops it.", err=True)
        with suppress(KeyboardInterrupt):
            asyncio.run(Server(room, listening, [host]).run())
