"""The commands of the library."""

import sys

import click

from rules.core import limits
from rules.core.refusal import Refusal
from tracker.cli.options import Options, command, json_option
from tracker.files import located
from tracker.games import game_named
from tracker.store import own_toml
from tracker.views import printing


@command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path())
@json_option
def _import(options: Options, files: tuple[str, ...], as_json: bool) -> None:
    """Read files or folders of adversaries into the library."""
    from tracker.importers import import_files

    def progress(done: int, total: int, name: str) -> None:
        if total > 1 and sys.stderr.isatty():
            options.say(f"{done + 1}/{total} {name}", err=True)

    report = import_files([located(file) for file in files], options.store.library, progress)
    if as_json:
        imported = [entry.described() for entry in report.imported]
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
