"""What all commands share: their options, and how they answer."""

import gc
import json
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import click

from rules.core.names import safe_text
from rules.core.refusal import Refusal
from tracker.fight.encounter import Encounter
from tracker.glyphs import in_ascii
from tracker.store import Store
from tracker.views.players import projection

EXAMPLES = """\b
Examples:
  roundkeeper                        the home screen; Enter resumes
  roundkeeper demo genesys           an example fight to play with
  roundkeeper import book.json       adversaries into the library
  roundkeeper watch                  the players' view, in a second terminal
  roundkeeper odds yygpp             exact chances of a pool
  roundkeeper export Toll --format html > recap.html
"""


@dataclass
class Options:
    """Those that may stand before or after any command."""

    saves: Path | None = None
    ascii: bool = False
    seed: int | None = None

    @cached_property
    def store(self) -> Store:
        return Store(self.saves)

    def say(self, text: str, err: bool = False) -> None:
        click.echo(in_ascii(safe_text(text)) if self.ascii else safe_text(text), err=err)

    def answer(self, as_json: bool, data: object, text: str) -> None:
        self.say(json.dumps(data, indent=2) if as_json else text)


def _remember(context: click.Context, option: click.Parameter, value: object) -> None:
    typed = context.get_parameter_source(option.name or "") == click.core.ParameterSource.COMMANDLINE
    if value is not None and value is not False and (typed or context.parent is None):
        setattr(context.ensure_object(Options), option.name or "", value)


def _shared(function: Callable[..., None]) -> Callable[..., None]:
    kept: dict[str, Any] = {"expose_value": False, "callback": _remember}
    folder = click.Path(path_type=Path, file_okay=False)
    for option in (
        click.option("--seed", type=int, metavar="N", help="Make the dice repeatable.", **kept),
        click.option("--ascii", is_flag=True, help="Draw with plain ASCII.", **kept),
        click.option(
            "--saves", type=folder, metavar="DIR", envvar="ROUNDKEEPER_SAVES", help="The data folder.", **kept
        ),
    ):
        function = option(function)
    return function


def fight_names(context: click.Context, _: click.Parameter, begun: str) -> list[str]:
    folder = os.environ.get("ROUNDKEEPER_SAVES")
    names = [fight.name for fight in Store(Path(folder) if folder else None).fights.list()]
    return [name for name in names if name.lower().startswith(begun.lower())]


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
players_option = click.option("--players", is_flag=True, help="Only what the players may see.")
name_argument = click.argument("name", shell_complete=fight_names)


@click.group(invoke_without_command=True, epilog=EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="roundkeeper", message="roundkeeper %(version)s")
@_shared
@click.pass_context
def cli(context: click.Context) -> None:
    """An encounter tracker for Genesys and Spec Ops. With no command, it opens the home screen."""
    if context.invoked_subcommand is None:
        open_app(context.ensure_object(Options), "home")


def command(name: str) -> Callable[[Callable[..., None]], click.Command]:
    return lambda function: cli.command(name)(_shared(click.make_pass_decorator(Options, ensure=True)(function)))


def open_app(options: Options, opening: str, *arguments: object) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The app needs a terminal. Over SSH, use `ssh -t`; for scripts, see `roundkeeper run`.")
    # Until the first frame is drawn: all that is made before it stays.
    gc.disable()
    from tracker.ui.launch import launch

    sys.exit(launch(options.store, opening, arguments, ascii=options.ascii, seed=options.seed))


def saved_fight(options: Options, name: str, players: bool = False) -> Encounter:
    fights = options.store.fights
    encounter = fights.read(fights.find(name))
    return projection(encounter) if players else encounter
