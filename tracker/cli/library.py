"""The commands of the library."""

import sys

import click

from rules.core import limits
from rules.core.items import OWN
from rules.core.refusal import Refusal
from tracker.cli.options import Options, command, json_option
from tracker.files import located
from tracker.games import GAMES, game_named
from tracker.store import own_toml
from tracker.store.entries import STARTER
from tracker.views import plain_text


@command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path())
@click.option("--encoding", default="", metavar="NAME", help="Such as cp1251, for files that are not Unicode.")
@json_option
def _import(options: Options, files: tuple[str, ...], encoding: str, as_json: bool) -> None:
    """Read files, folders or zips of characters, adversaries, talents and gear into the library."""
    from tracker.importers import import_files

    def progress(done: int, total: int, name: str) -> None:
        if total > 1 and sys.stderr.isatty():
            options.say(f"{done + 1}/{total} {name}", err=True)

    report = import_files(
        [located(file) for file in files], options.store.library, progress, encoding, options.store.parties
    )
    if as_json:
        imported = [entry.described() for entry in report.imported]
        skipped = [each._asdict() for each in report.skipped]
        counts = {
            "features": report.count_of("talent", "ability", "spell"),
            "gear": report.count_of("weapon", "armor", "implement", "attachment", "gear"),
        }
        found = {
            "imported": imported,
            "vehicles": [entry.described() for entry in report.vehicles],
            **counts,
            "runs": report.runs,
            "replaced": report.replaced,
            "left_out": report.left_out,
        }
        options.answer(True, found | {"skipped": skipped, "warnings": report.warnings}, "")
    elif len(report.refused) < len(files):
        options.say("\n".join([*report.lines(), report.summary()]))
    if report.refused or not (report.imported or report.vehicles or report.items or report.parts):
        raise Refusal(" ".join(report.refused) or f"Nothing could be imported. {''.join(report.lines()[:1])}")


@command("library")
@click.argument("search", nargs=-1)
@click.option("--toml", is_flag=True, help="Print all that it holds, in a form that `import` reads.")
def _library(options: Options, search: tuple[str, ...], toml: bool) -> None:
    """List or export the library."""
    found = options.store.library.search(" ".join(search), most=limits.ENTRIES)
    items = {key: options.store.library.items(key, text=" ".join(search)) for key in GAMES}
    if toml:
        items = {key: [item for item in held if search or item.source != STARTER] for key, held in items.items()}
        texts = [own_toml.written(found), *(own_toml.items_written(key, held) for key, held in items.items())]
        sys.stdout.buffer.write("\n".join(filter(None, texts)).encode())
        return
    # Unasked, a list of stat blocks is not lengthened by all that the books hold.
    items = {key: [item for item in held if search or item.source == OWN] for key, held in items.items()}
    rows = [(entry.name, entry.kind, game_named(entry.ruleset).title, entry.source) for entry in found]
    rows += [(item.name, item.kind, game_named(key).title, item.source) for key, held in items.items() for item in held]
    options.say(plain_text.table(rows))
