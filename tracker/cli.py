"""The `roundkeeper` command. Textual is imported only by the commands that open the app."""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from rules import limits
from rules.names import one_line, safe_text
from rules.refusal import Refusal
from tracker import printing
from tracker.encounter import Encounter, described
from tracker.files import decoded, located, read_text
from tracker.games import GAMES, game_named
from tracker.glyphs import in_ascii, locale_is_utf8
from tracker.players import projection
from tracker.script import run_script
from tracker.store import Store, own_toml
from tracker.store.fights import Save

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

    @property
    def store(self) -> Store:
        return Store(self.saves)

    def say(self, text: str, err: bool = False) -> None:
        click.echo(in_ascii(safe_text(text)) if self.ascii else safe_text(text), err=err)

    def answer(self, as_json: bool, data: Any, text: str) -> None:
        self.say(json.dumps(data, indent=2) if as_json else text)


def _remember(context: click.Context, option: click.Parameter, value: Any) -> None:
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


def _fight_names(context: click.Context, _: click.Parameter, begun: str) -> list[str]:
    folder = os.environ.get("ROUNDKEEPER_SAVES")
    names = [fight.name for fight in Store(Path(folder) if folder else None).fights.list()]
    return [name for name in names if name.lower().startswith(begun.lower())]


_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_players = click.option("--players", is_flag=True, help="Only what the players may see.")
_name = click.argument("name", shell_complete=_fight_names)


@click.group(invoke_without_command=True, epilog=EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="roundkeeper", message="roundkeeper %(version)s")
@_shared
@click.pass_context
def cli(context: click.Context) -> None:
    """An encounter tracker for Genesys and Spec Ops. With no command, it opens the home screen."""
    if context.invoked_subcommand is None:
        _app(context.ensure_object(Options), "home")


def command(name: str) -> Callable[[Callable[..., None]], click.Command]:
    return lambda function: cli.command(name)(_shared(click.make_pass_decorator(Options, ensure=True)(function)))


def _app(options: Options, opening: str, *arguments: Any) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The app needs a terminal. Over SSH, use `ssh -t`; for scripts, see `roundkeeper run`.")
    from tracker.ui.launch import launch

    sys.exit(launch(options.store, opening, arguments, ascii=options.ascii, seed=options.seed))


def _saved(options: Options, name: str, players: bool = False) -> Encounter:
    fights = options.store.fights
    encounter = fights.read(fights.find(name))
    return projection(encounter) if players else encounter


@command("demo")
@click.argument("game", type=click.Choice(GAMES, case_sensitive=False), default=GAMES[0])
def _demo(options: Options, game: str) -> None:
    """Play an example fight."""
    _app(options, "demo", game)


@command("open")
@_name
def _open(options: Options, name: str) -> None:
    """Carry on with a saved fight."""
    _app(options, "open", options.store.fights.find(name))


@command("replay")
@_name
@_players
def _replay(options: Options, name: str, players: bool) -> None:
    """Replay a saved fight, or any save file. It never writes."""
    _app(options, "replay", _saved(options, name, players), players)


@command("watch")
@click.argument("name", required=False, shell_complete=_fight_names)
def _watch(options: Options, name: str | None) -> None:
    """The players' view of the fight that is being played."""
    _app(options, "watch", options.store.fights.find(name) if name else None)


@command("run")
@click.argument("file", type=click.Path(allow_dash=True))
@click.option("--save", is_flag=True, help="Keep the fight under its name.")
@_json
def _run(options: Options, file: str, save: bool, as_json: bool) -> None:
    """Run a script with no UI; - reads standard input."""
    store, path = options.store, None if file == "-" else located(file)
    text = read_text(path) if path else decoded(sys.stdin.buffer.read(limits.FILE_BYTES + 1), "The input")[0]
    encounters, remarks = run_script(text, store, options.seed, path.parent if path else None)
    for encounter in encounters if save else ():
        name = encounter.name
        store.keep(Save(store.fights, encounter))
        remarks += [f"{name} is taken, so this is saved as {encounter.name}."] * (encounter.name != name)
    for remark in remarks:
        options.say(remark, err=True)
    last = encounters[-1]
    options.answer(as_json, last.report(), "" if as_json else f"{printing.log(last)}\n\n{printing.standing(last)}")


@command("show")
@_name
@click.option("--at", type=int, metavar="STEP", help="As it was after this step.")
@_json
def _show(options: Options, name: str, at: int | None, as_json: bool) -> None:
    """A saved fight's state."""
    encounter = _saved(options, name)
    encounter.seek(at)
    options.answer(as_json, encounter.report(), printing.standing(encounter))


@command("list")
@_json
def _list(options: Options, as_json: bool) -> None:
    """All saved fights, last played first."""
    fights = options.store.fights.list()
    options.answer(as_json, list(map(printing.listing_json, fights)), printing.listings(fights))


@command("recover")
@_name
def _recover(options: Options, name: str) -> None:
    """Set a damaged save aside, and bring back its last good copy."""
    fights = options.store.fights
    good, aside = fights.recover(fights.find(name))
    options.say(f"{good.name} is back, at step {good.header and good.header.steps}. The damaged file is {aside}.")


@command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path())
@_json
def _import(options: Options, files: tuple[str, ...], as_json: bool) -> None:
    """Read files or folders of adversaries into the library."""
    from tracker.importers import import_files

    def progress(done: int, total: int, name: str) -> None:
        if total > 1 and sys.stderr.isatty():
            options.say(f"{done + 1}/{total} {name}", err=True)

    report = import_files([located(file) for file in files], options.store.library, progress)
    if as_json:
        imported = [described(game_named(entry.ruleset), entry.combatant()) for entry in report.imported]
        skipped = [each._asdict() for each in report.skipped]
        options.answer(True, {"imported": imported, "skipped": skipped, "warnings": report.warnings}, "")
    elif len(report.refused) < len(files):
        options.say("\n".join([*report.lines(), report.summary()]))
    if report.refused or not (report.imported or report.parts):
        raise Refusal(" ".join(report.refused) or f"Nothing could be imported. {''.join(report.lines()[:1])}")


@command("library")
@click.argument("search", nargs=-1)
@click.option("--toml", is_flag=True, help="Print the stat blocks, in a form that `import` reads.")
def _library(options: Options, search: tuple[str, ...], toml: bool) -> None:
    """List or export the library."""
    found = options.store.library.search(" ".join(search), most=limits.ENTRIES)
    if toml:
        sys.stdout.buffer.write(own_toml.written(found).encode())
    else:
        options.say(printing.table([(e.name, e.kind, game_named(e.ruleset).title, e.source) for e in found]))


@command("roll")
@click.argument("pool", nargs=-1, required=True)
@_json
def _roll(options: Options, pool: tuple[str, ...], as_json: bool) -> None:
    """Roll a pool (yygpp, 2 ability 1 setback) or plain dice (2d10+3)."""
    from tracker.pools import rolled

    options.answer(as_json, *rolled(" ".join(pool), options.seed))


@command("odds")
@click.argument("pool", nargs=-1, required=True)
@_json
def _odds(options: Options, pool: tuple[str, ...], as_json: bool) -> None:
    """The exact chances of a pool."""
    from tracker.pools import chances

    options.answer(as_json, *chances(" ".join(pool)))


@command("export")
@_name
@click.option("--format", "form", type=click.Choice(["md", "html", "csv", "json"], case_sensitive=False), default="md")
@_players
def _export(options: Options, name: str, form: str, players: bool) -> None:
    """A recap of a fight, on standard output."""
    from tracker.recap import FORMATS

    sys.stdout.buffer.write(FORMATS[form](_saved(options, name, players)).encode())


@command("forecast")
@_name
@click.option("--plays", type=click.IntRange(1, 100_000), default=2000, show_default=True, help="How often to play.")
@click.option("--workers", type=click.IntRange(1, 256), help="Processes to use; all cores if left out.")
@_json
def _forecast(options: Options, name: str, plays: int, workers: int | None, as_json: bool) -> None:
    """How a fight is likely to go."""
    from tracker.forecast import forecast

    encounter = _saved(options, name)
    for found in forecast(encounter.game, encounter.state, plays, options.seed or 0, workers):
        if sys.stderr.isatty():
            click.echo(
                f"\r\x1b[K{found.progress:.0%} played; the party wins {found.party_wins:.0%}", err=True, nl=False
            )
    if sys.stderr.isatty():
        click.echo("\r\x1b[K", err=True, nl=False)
    options.answer(as_json, found.report(), "\n".join(found.lines()))


@command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def _completion(options: Options, shell: str) -> None:
    """Shell completion: eval "$(roundkeeper completion bash)"."""
    from click.shell_completion import shell_complete

    shell_complete(cli, {}, "roundkeeper", "_ROUNDKEEPER_COMPLETE", f"{shell}_source")


def main(arguments: list[str] | None = None) -> None:
    options = Options(ascii=not locale_is_utf8())
    try:
        cli.main(arguments, "roundkeeper", obj=options, standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        options.say(one_line(error.format_message()) + " See `roundkeeper --help`.", err=True)
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(130)
    except Refusal as refusal:
        options.say(one_line(refusal.why), err=True)
        sys.exit(1)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        options.say(f"Cannot {f'use {error.filename}' if error.filename else 'write'}: {error.strerror}.", err=True)
        sys.exit(1)
